//! A circle's way through one frame, from wall to wall.

use super::Terrain;
use crate::collision::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::Vec2;

/// A circle that meets this many walls in one move rests at the last, so that work is bounded.
const MAX_STRETCHES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Tile,
    Edge,
}

/// How a circle behaves at walls.
#[derive(Clone, Copy, Debug)]
pub struct Rebound {
    pub detection: Detection,
    pub restitution: f32,
    /// After this many bounces it stops at the next wall.
    pub bounces: u32,
    /// Whether the edge of the field is a wall too.
    pub is_confined: bool,
}

/// One straight part of the way.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// Ends at the wall, if there is one.
    pub leg: Sweep,
    pub wall: Option<(Surface, Impact)>,
    /// Whether it left that wall in a new direction.
    pub bounced: bool,
    /// Whether it goes on after that wall.
    pub survives: bool,
}

impl Terrain {
    /// Follows `leg` to its end, reporting each stretch. Returns the final centre and velocity.
    pub fn travel(
        &self,
        mut leg: Sweep,
        mut rebound: Rebound,
        mut report: impl FnMut(Stretch),
    ) -> (Vec2, Vec2) {
        for _ in 0..MAX_STRETCHES {
            let Some((surface, impact)) = self.first_wall(&leg, rebound) else {
                report(Stretch { leg, wall: None, bounced: false, survives: true });
                return (leg.at(leg.end).centre, leg.velocity);
            };
            let Impact { time, contact: Contact { normal, depth, .. }, deepest_time } = impact;
            let closing_speed = -leg.velocity.dot(normal);
            let survives = rebound.bounces > 0;
            let bounced = survives && closing_speed > 0.0;
            report(Stretch {
                leg: Sweep { end: time, ..leg },
                wall: Some((surface, impact)),
                bounced,
                survives,
            });
            leg.circle = leg.at(time);
            leg.start = time;
            if !survives {
                break;
            }
            if deepest_time == time {
                leg.circle.centre += normal * depth;
            }
            // A hair's breadth, so that rounding cannot leave a tiny circle behind the face.
            leg.circle.centre +=
                normal * (leg.circle.centre.abs().max_element() * 4.0 * f32::EPSILON);
            if bounced {
                leg.velocity += normal * (closing_speed * (1.0 + rebound.restitution));
                rebound.bounces -= 1;
            }
        }
        (leg.circle.centre, leg.velocity)
    }

    fn first_wall(&self, leg: &Sweep, rebound: Rebound) -> Option<(Surface, Impact)> {
        let edges =
            (0..2).filter(|_| rebound.is_confined).filter_map(|axis| self.edge_impact(leg, axis));
        let tile = self.impact(leg, rebound.detection).map(|impact| (Surface::Tile, impact));
        let walls = tile.into_iter().chain(edges.map(|impact| (Surface::Edge, impact)));
        walls.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }

    /// The edge is exact in every mode: there is nothing beyond it to tunnel to.
    fn edge_impact(&self, leg: &Sweep, axis: usize) -> Option<Impact> {
        let from = leg.circle.centre[axis];
        let to = leg.at(leg.end).centre[axis];
        let (low, high) = self.room(leg.circle.radius);
        let stop = to.clamp(low[axis], high[axis]);
        if stop == to {
            return None;
        }
        let normal = Vec2::AXES[axis] * (stop - to).signum() + Vec2::ZERO;
        let is_leaving = leg.velocity.dot(normal) < 0.0;
        let to_edge = if is_leaving { ((stop - from) / leg.velocity[axis]).max(0.0) } else { 0.0 };
        let time = (leg.start + to_edge).min(leg.end);
        let point = leg.at(time).centre - normal * leg.circle.radius;
        is_leaving.then_some(Impact {
            time,
            contact: Contact { point, normal, depth: (stop - to).abs() },
            deepest_time: leg.end,
        })
    }

    /// The least and greatest centre of a circle inside the field. One too large sits in the middle.
    fn room(&self, radius: f32) -> (Vec2, Vec2) {
        let middle = self.bounds.centre();
        ((self.bounds.min + radius).min(middle), (self.bounds.max - radius).max(middle))
    }

    /// Where a circle ends when it is pushed: it stops at walls and stays in the field.
    pub fn push(&self, circle: Circle, push: Vec2) -> Vec2 {
        let leg = Sweep::whole_frame(circle.centre, circle.radius, push);
        let time = self.impact(&leg, Detection::Swept).map_or(1.0, |impact| impact.time);
        self.confine(leg.at(time))
    }

    /// The nearest centre at which the circle is inside the field.
    pub fn confine(&self, circle: Circle) -> Vec2 {
        let (low, high) = self.room(circle.radius);
        circle.centre.clamp(low, high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::vec2;
    use crate::testing::terrain;

    const ELASTIC: Rebound = Rebound {
        detection: Detection::Swept,
        restitution: 1.0,
        bounces: u32::MAX,
        is_confined: true,
    };

    #[test]
    fn a_bounce_keeps_the_rest_of_the_move() {
        let leg = Sweep::whole_frame(vec2(20.0, 8.0), 2.0, vec2(16.0, 0.0));
        for (rows, surface) in [(["..#"], Surface::Tile), ([".."], Surface::Edge)] {
            let mut walls = Vec::new();
            let (centre, velocity) =
                terrain(&rows).travel(leg, ELASTIC, |stretch| walls.extend(stretch.wall));
            assert!(centre.distance(vec2(24.0, 8.0)) < 1e-4);
            assert_eq!(velocity, vec2(-16.0, 0.0));
            assert_eq!(
                walls
                    .iter()
                    .map(|(surface, hit)| (*surface, hit.contact.depth))
                    .collect::<Vec<_>>(),
                [(surface, 6.0)]
            );
        }
    }

    #[test]
    fn an_absurd_speed_never_leaves_a_closed_room() {
        let room = terrain(&["#####", "#F..#", "#...#", "#..J#", "#####"]);
        for radius in [0.0, 3.0] {
            let mut centre = vec2(40.0, 40.0);
            let mut velocity = vec2(9000.0, 3777.0);
            for _ in 0..2000 {
                let rebound = Rebound { is_confined: false, ..ELASTIC };
                (centre, velocity) =
                    room.travel(Sweep::whole_frame(centre, radius, velocity), rebound, |_| {});
                assert!(room.bounds.grown(-15.99).contains(centre), "{centre}");
            }
        }
    }
}
