//! When, within a frame, two moving circles first meet.
//!
//! Seen from A, the centre of B moves in a straight line, and the two meet when it enters a circle
//! of both their radii. The sweep finds where that line passes nearest to A, and steps back from
//! there by half the chord that the circle cuts from it. This is the earlier root of the usual
//! quadratic, in a form that does not subtract two huge numbers when the circles are small and fast.

use super::{Circle, Contact};
use crate::math::{Aabb, Vec2};
use crate::schema::{Field, choice};

choice! {
    /// How fast things are kept from skipping over each other.
    #[derive(Copy, Eq)]
    pub enum Tunnelling {
        /// Finds the exact time of impact, so nothing slips through at any speed.
        Swept => Field::new("Swept"),
        /// Looks several times in each frame. Very fast things can still slip through.
        Substeps => Field::new("Sub-steps"),
        /// Looks only at the end of each frame. Fast things skip over thin ones.
        Discrete => Field::new("Discrete"),
    }
}

/// A tunnelling mode as the geometry sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detection {
    /// The exact time of impact is solved for.
    Swept,
    /// Overlaps are tested at this many evenly spaced times, the last at the end of the frame.
    Sampled(u32),
}

impl Detection {
    /// Combines a mode with its setting. Only [`Tunnelling::Substeps`] reads `substeps`.
    pub fn new(mode: Tunnelling, substeps: u32) -> Self {
        match mode {
            Tunnelling::Swept => Self::Swept,
            Tunnelling::Substeps => Self::Sampled(substeps),
            Tunnelling::Discrete => Self::Sampled(1),
        }
    }

    /// The first meeting of A and B in the time that both sweeps cover.
    pub fn impact(self, a: &Sweep, b: &Sweep) -> Option<Impact> {
        let start = a.start.max(b.start);
        let end = a.end.min(b.end);
        if start > end {
            return None;
        }
        match self {
            Self::Swept => swept_impact(a, b, start, end),
            Self::Sampled(samples) => {
                sampled_impact(samples, start, end, |time| a.at(time).contact(b.at(time)))
            }
        }
    }
}

/// The first of a frame's `samples`, after `start` and up to `end`, at which there is a contact.
pub(super) fn sampled_impact(
    samples: u32,
    start: f32,
    end: f32,
    contact_at: impl Fn(f32) -> Option<Contact>,
) -> Option<Impact> {
    for sample in 1..=samples {
        let time = sample as f32 / samples as f32;
        if start < time
            && time <= end
            && let Some(contact) = contact_at(time)
        {
            return Some(Impact::at(time, contact));
        }
    }
    None
}

/// A circle moving in a straight line for part of a frame. A bounce starts a new sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {
    /// The circle at `start`.
    pub circle: Circle,
    /// The velocity, in pixels for each whole frame.
    pub velocity: Vec2,
    /// The time at which the move begins.
    pub start: f32,
    /// The time at which the move ends.
    pub end: f32,
}

impl Sweep {
    /// Makes a sweep that leaves `centre` at the start of the frame, and lasts to its end.
    pub fn whole_frame(centre: Vec2, radius: f32, velocity: Vec2) -> Self {
        Self { circle: Circle { centre, radius }, velocity, start: 0.0, end: 1.0 }
    }

    /// The circle at `time`. Outside the sweep, it carries on along the same line.
    pub fn at(&self, time: f32) -> Circle {
        Circle { centre: self.circle.centre + self.velocity * (time - self.start), ..self.circle }
    }

    /// The same move, made by a circle of another size.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { circle: Circle { radius, ..self.circle }, ..self }
    }

    /// The box around everywhere that the circle goes.
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.circle.centre, self.at(self.end).centre).grown(self.circle.radius)
    }
}

/// The first meeting of two moving shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    /// When they first touch.
    pub time: f32,
    /// The point and normal at `time`, with the depth at `deepest_time`.
    pub contact: Contact,
    /// When the uncorrected move would have overlapped most. It equals `time` for shapes that were
    /// found already overlapping.
    pub deepest_time: f32,
}

impl Impact {
    /// Makes the impact of shapes that were found already overlapping at `time`.
    pub fn at(time: f32, contact: Contact) -> Self {
        Self { time, contact, deepest_time: time }
    }
}

/// Solves for the first meeting between the times `start` and `end`.
fn swept_impact(a: &Sweep, b: &Sweep, start: f32, end: f32) -> Option<Impact> {
    if let Some(contact) = a.at(start).contact(b.at(start)) {
        return Some(Impact::at(start, contact));
    }
    // Double precision keeps a small, very fast circle from being lost to cancellation.
    let offset = b.at(start).centre.as_dvec2() - a.at(start).centre.as_dvec2();
    let velocity = b.velocity.as_dvec2() - a.velocity.as_dvec2();
    let reach = f64::from(a.circle.radius + b.circle.radius);
    let closing = -offset.dot(velocity);
    if closing <= 0.0 {
        return None;
    }
    // These times count from `start`.
    let to_nearest = closing / velocity.length_squared();
    let to_deepest = to_nearest.min(f64::from(end - start));
    let depth = reach - (offset + velocity * to_deepest).length();
    if depth <= 0.0 {
        return None;
    }
    let half_chord_squared = reach * reach - (offset + velocity * to_nearest).length_squared();
    let half_chord_time = (half_chord_squared.max(0.0) / velocity.length_squared()).sqrt();
    let to_impact = (to_nearest - half_chord_time).max(0.0);
    let time = (start + to_impact as f32).min(end);
    let normal = (offset + velocity * to_impact).as_vec2().normalize_or(Vec2::X);
    let point = a.at(time).centre + normal * a.circle.radius;
    Some(Impact {
        time,
        contact: Contact { point, normal, depth: depth as f32 },
        deepest_time: start + to_deepest as f32,
    })
}

#[cfg(test)]
mod tests {
    use parry2d::math::{Pose, Vector};
    use parry2d::query::{ShapeCastOptions, cast_shapes};
    use parry2d::shape::Ball;
    use proptest::prelude::*;

    use super::*;
    use crate::math::vec2;
    use crate::testing::seeded;

    const TARGET: Sweep = Sweep {
        circle: Circle { centre: Vec2::ZERO, radius: 3.0 },
        velocity: Vec2::ZERO,
        start: 0.0,
        end: 1.0,
    };

    #[test]
    fn each_mode_sees_what_it_should_of_a_fast_shot() {
        // It overlaps the target from t = 0.45 to 0.55.
        let shot = Sweep::whole_frame(vec2(-50.0, 0.0), 2.0, vec2(100.0, 0.0));
        assert_eq!(Detection::Sampled(1).impact(&TARGET, &shot), None);
        assert_eq!(Detection::Sampled(3).impact(&TARGET, &shot), None);
        assert_eq!(Detection::Sampled(4).impact(&TARGET, &shot).unwrap().time, 0.5);
        let swept = Detection::Swept.impact(&TARGET, &shot).unwrap();
        assert_eq!((swept.time, swept.deepest_time), (0.45, 0.5));
        assert_eq!(swept.contact, Contact { point: vec2(-3.0, 0.0), normal: -Vec2::X, depth: 5.0 });
    }

    #[test]
    fn the_depth_of_a_slow_hit_is_that_at_the_end_of_the_move() {
        let shot = Sweep::whole_frame(vec2(0.0, -6.0), 2.0, vec2(0.0, 2.5));
        assert_eq!(Detection::Swept.impact(&TARGET, &shot).unwrap().contact.depth, 1.5);
    }

    #[test]
    fn circles_that_fly_together_never_meet() {
        let leader = Sweep::whole_frame(vec2(10.0, 0.0), 3.0, vec2(100.0, 0.0));
        let follower = Sweep::whole_frame(Vec2::ZERO, 3.0, vec2(100.0, 0.0));
        assert_eq!(Detection::Swept.impact(&leader, &follower), None);
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn times_of_impact_agree_with_parry(
            [x, y] in prop::array::uniform2(-50f32..50.0),
            [ax, ay, bx, by] in prop::array::uniform4(-80f32..80.0),
            [a_radius, b_radius] in prop::array::uniform2(1f32..20.0),
        ) {
            let a = Sweep::whole_frame(Vec2::ZERO, a_radius, vec2(ax, ay));
            let b = Sweep::whole_frame(vec2(x, y), b_radius, vec2(bx, by));
            let ours = Detection::Swept.impact(&a, &b);
            let theirs = cast_shapes(
                &Pose::translation(0.0, 0.0),
                Vector::new(ax, ay),
                &Ball::new(a_radius),
                &Pose::translation(x, y),
                Vector::new(bx, by),
                &Ball::new(b_radius),
                ShapeCastOptions::with_max_time_of_impact(1.0),
            )
            .unwrap();
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            if let Some(ours) = ours && let Some(theirs) = theirs {
                prop_assert!((ours.time - theirs.time_of_impact).abs() < 1e-4);
                if ours.time > 0.0 {
                    let normal = Vector::new(ours.contact.normal.x, ours.contact.normal.y);
                    prop_assert!(normal.distance(theirs.normal1) < 1e-3);
                }
            }
        }
    }
}
