//! A circle's way through one frame, from wall to wall.
//!
//! The circle is swept to the first wall, bounces there, and is swept again for the time that is
//! left. A bounce thus loses none of the move, and the straight parts are reported so that each can
//! be tested against whatever else the circle might meet.

use super::CollisionMap;
use crate::collision::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, Vec2};

/// A circle that meets this many walls in one move rests at the last, so that work is bounded.
const MAX_STRETCHES: usize = 8;

/// The kind of wall that was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A cell of the grid.
    Tile,
    /// The edge of the playfield.
    Edge,
    /// The block with this id.
    Block(u32),
}

/// How a circle behaves at walls.
#[derive(Clone, Copy, Debug)]
pub struct Rebound {
    pub detection: Detection,
    /// The share of its speed into a wall that it keeps, from 0 to 1.
    pub restitution: f32,
    /// After this many bounces it stops at the next wall.
    pub bounces: u32,
    /// Whether the edge of the playfield is a wall too.
    pub is_confined: bool,
}

/// One straight part of a circle's way.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// The move, which ends at the wall if there is one.
    pub sweep: Sweep,
    /// The wall that ended the stretch.
    pub wall: Option<(Surface, Impact)>,
    /// Whether the circle left that wall in a new direction.
    pub bounced: bool,
    /// Whether the circle goes on after that wall.
    pub survives: bool,
}

impl CollisionMap {
    /// Follows `sweep` to its end, reporting each stretch. Returns the final centre and velocity.
    pub fn travel(
        &self,
        mut sweep: Sweep,
        mut rebound: Rebound,
        mut report: impl FnMut(Stretch),
    ) -> (Vec2, Vec2) {
        for _ in 0..MAX_STRETCHES {
            let Some((surface, impact)) = self.first_wall(&sweep, rebound) else {
                report(Stretch { sweep, wall: None, bounced: false, survives: true });
                return (sweep.at(sweep.end).centre, sweep.velocity);
            };
            let Contact { normal, depth, .. } = impact.contact;
            let closing_speed = -sweep.velocity.dot(normal);
            let survives = rebound.bounces > 0;
            let bounced = survives && closing_speed > 0.0;
            report(Stretch {
                sweep: Sweep { end: impact.time, ..sweep },
                wall: Some((surface, impact)),
                bounced,
                survives,
            });
            sweep.circle = sweep.at(impact.time);
            sweep.start = impact.time;
            if !survives {
                break;
            }
            let was_overlapping = impact.deepest_time == impact.time;
            if was_overlapping {
                sweep.circle.centre += normal * depth;
            }
            // A few times the rounding error, so that a tiny circle cannot be left behind the face.
            let clearance_px = sweep.circle.centre.abs().max_element() * 4.0 * f32::EPSILON;
            sweep.circle.centre += normal * clearance_px;
            if bounced {
                sweep.velocity += normal * (closing_speed * (1.0 + rebound.restitution));
                rebound.bounces -= 1;
            }
        }
        (sweep.circle.centre, sweep.velocity)
    }

    /// The earliest tile, block or edge that the circle meets. The edge loses a tie.
    fn first_wall(&self, sweep: &Sweep, rebound: Rebound) -> Option<(Surface, Impact)> {
        let mut first = self.surface_impact(sweep, rebound.detection);
        if !rebound.is_confined {
            return first;
        }
        for axis in 0..2 {
            if let Some(edge) = self.edge_impact(sweep, axis)
                && first.is_none_or(|(_, known)| edge.time.total_cmp(&known.time).is_lt())
            {
                first = Some((Surface::Edge, edge));
            }
        }
        first
    }

    /// When the circle leaves the playfield along one axis. This is exact in every mode, since there
    /// is nothing beyond the edge to tunnel to.
    fn edge_impact(&self, sweep: &Sweep, axis: usize) -> Option<Impact> {
        let from = sweep.circle.centre[axis];
        let to = sweep.at(sweep.end).centre[axis];
        let room = self.room_for_centre(sweep.circle.radius);
        let stop = to.clamp(room.min[axis], room.max[axis]);
        if stop == to {
            return None;
        }
        // Adding zero turns -0 on the other axis into 0.
        let normal = Vec2::AXES[axis] * (stop - to).signum() + Vec2::ZERO;
        let is_leaving = sweep.velocity.dot(normal) < 0.0;
        if !is_leaving {
            return None;
        }
        let time_to_edge = ((stop - from) / sweep.velocity[axis]).max(0.0);
        let time = (sweep.start + time_to_edge).min(sweep.end);
        let point = sweep.at(time).centre - normal * sweep.circle.radius;
        let contact = Contact { point, normal, depth: (stop - to).abs() };
        Some(Impact { time, contact, deepest_time: sweep.end })
    }

    /// The centres at which a circle is inside the playfield. One too large sits in the middle.
    fn room_for_centre(&self, radius: f32) -> Aabb {
        let middle = self.bounds.centre();
        Aabb {
            min: (self.bounds.min + radius).min(middle),
            max: (self.bounds.max - radius).max(middle),
        }
    }

    /// Where a circle ends when it is pushed: it stops at walls and stays in the playfield.
    pub fn push(&self, circle: Circle, push: Vec2) -> Vec2 {
        let sweep = Sweep::whole_frame(circle.centre, circle.radius, push);
        let time = self.impact(&sweep, Detection::Swept).map_or(1.0, |impact| impact.time);
        self.confine(sweep.at(time))
    }

    /// The nearest centre at which the circle is inside the playfield.
    pub fn confine(&self, circle: Circle) -> Vec2 {
        let room = self.room_for_centre(circle.radius);
        circle.centre.clamp(room.min, room.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::vec2;
    use crate::testing::collision_map;

    const ELASTIC: Rebound = Rebound {
        detection: Detection::Swept,
        restitution: 1.0,
        bounces: u32::MAX,
        is_confined: true,
    };

    #[test]
    fn a_bounce_keeps_the_rest_of_the_move() {
        let sweep = Sweep::whole_frame(vec2(20.0, 8.0), 2.0, vec2(16.0, 0.0));
        for (rows, surface) in [(["..#"], Surface::Tile), ([".."], Surface::Edge)] {
            let mut walls = Vec::new();
            let (centre, velocity) =
                collision_map(&rows).travel(sweep, ELASTIC, |stretch| walls.extend(stretch.wall));
            assert!(centre.distance(vec2(24.0, 8.0)) < 1e-4);
            assert_eq!(velocity, vec2(-16.0, 0.0));
            let depths: Vec<_> = walls.iter().map(|(met, hit)| (*met, hit.contact.depth)).collect();
            assert_eq!(depths, [(surface, 6.0)]);
        }
    }

    #[test]
    fn an_absurd_speed_never_leaves_a_closed_room() {
        let room = collision_map(&["#####", "#F..#", "#...#", "#..J#", "#####"]);
        for radius in [0.0, 3.0] {
            let rebound = Rebound { is_confined: false, ..ELASTIC };
            let mut sweep = Sweep::whole_frame(vec2(40.0, 40.0), radius, vec2(9000.0, 3777.0));
            for _ in 0..2000 {
                let (centre, velocity) = room.travel(sweep, rebound, |_| {});
                assert!(room.bounds.grown(-15.99).contains(centre), "{centre}");
                sweep = Sweep::whole_frame(centre, radius, velocity);
            }
        }
    }
}
