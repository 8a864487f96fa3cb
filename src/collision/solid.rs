//! Boxes and capsules that move without turning, and when a moving circle first meets one.
//!
//! The gap between a convex shape and a point that moves in a straight line is a convex function of
//! time. So it never shrinks faster than it does now, and moving time on by the gap over that rate
//! cannot skip a meeting. That is Newton's method, which here closes in from one side. Once the gap
//! has stopped shrinking, it never will again.

use serde::{Deserialize, Serialize};

use super::sweep::sampled_impact;
use super::{Capsule, Circle, Detection, Impact, Sweep};
use crate::math::Vec2;

/// A gap this small is a meeting.
const TOUCH_PX: f32 = 1e-3;
/// A circle that only brushes a corner halves its gap with each step, and a head-on one takes one step.
const MAX_STEPS: u32 = 32;

/// A shape around a centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Solid {
    /// An upright box.
    Box { half_size: Vec2 },
    /// All points within `radius` of the line from `-half_axis` to `half_axis`.
    Capsule { half_axis: Vec2, radius: f32 },
}

impl Solid {
    /// The radius of the smallest circle around its centre that holds it.
    pub fn outer_radius(self) -> f32 {
        match self {
            Self::Box { half_size } => half_size.length(),
            Self::Capsule { half_axis, radius } => half_axis.length() + radius,
        }
    }

    /// The radius of the largest circle around its centre that it holds.
    pub fn inner_radius(self) -> f32 {
        match self {
            Self::Box { half_size } => half_size.min_element(),
            Self::Capsule { radius, .. } => radius,
        }
    }

    /// The circle within it that is nearest to a point. For a box, that has no radius.
    fn nearest(self, centre: Vec2, point: Vec2) -> Circle {
        match self {
            Self::Box { half_size } => {
                Circle { centre: point.clamp(centre - half_size, centre + half_size), radius: 0.0 }
            }
            Self::Capsule { half_axis, radius } => {
                Capsule { ends: [centre - half_axis, centre + half_axis], radius }.nearest(point)
            }
        }
    }

    /// Its first meeting with a moving circle, while its own centre follows `own`. The normal points
    /// out of it.
    pub fn impact(self, own: &Sweep, other: &Sweep, detection: Detection) -> Option<Impact> {
        let start = own.start.max(other.start);
        let end = own.end.min(other.end);
        let approach_at = |time: f32| {
            let circle = other.at(time);
            self.nearest(own.at(time).centre, circle.centre).approach(circle)
        };
        if let Detection::Sampled(samples) = detection {
            let contact_at = |time| Some(approach_at(time)).filter(|contact| contact.depth >= 0.0);
            return sampled_impact(samples, start, end, contact_at);
        }
        let mut time = start;
        for _ in 0..MAX_STEPS {
            if time > end {
                return None;
            }
            let contact = approach_at(time);
            let closing_speed = (own.velocity - other.velocity).dot(contact.normal);
            let next_time = time - contact.depth / closing_speed;
            // At a great speed, the next time may round to this one.
            if contact.depth > -TOUCH_PX || next_time == time {
                return Some(Impact::at(time, contact));
            }
            if closing_speed <= 0.0 {
                return None;
            }
            time = next_time;
        }
        None
    }

    /// Its contact with a capsule at the end of the frame, when its own centre is at `centre`.
    pub fn overlap(
        self,
        centre: Vec2,
        Capsule { ends: [from, to], radius }: Capsule,
    ) -> Option<Impact> {
        // A capsule is the path of a circle.
        let at_rest = Sweep::whole_frame(centre, 0.0, Vec2::ZERO);
        let along = Sweep::whole_frame(from, radius, to - from);
        Some(Impact::at(1.0, self.impact(&at_rest, &along, Detection::Swept)?.contact))
    }
}

#[cfg(test)]
mod tests {
    use parry2d::math::{Pose, Vector};
    use parry2d::shape::{self, Ball, Cuboid, Shape};
    use proptest::prelude::*;

    use super::*;
    use crate::math::vec2;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_first_meeting_is_where_parry_finds_the_gap_closed(
            is_box: bool,
            [width, height, radius] in prop::array::uniform3(0.5f32..40.0),
            [x, y, to_x, to_y, own_x, own_y] in prop::array::uniform6(-150f32..150.0),
        ) {
            let half = vec2(width, height);
            let corner = Vector::new(width, height);
            let solid = if is_box { Solid::Box { half_size: half } } else { Solid::Capsule { half_axis: half, radius: 5.0 } };
            let peer: Box<dyn Shape> = if is_box { Box::new(Cuboid::new(corner)) } else { Box::new(shape::Capsule::new(-corner, corner, 5.0)) };
            let own = Sweep::whole_frame(Vec2::ZERO, 0.0, vec2(own_x, own_y));
            let other = Sweep::whole_frame(vec2(x, y), radius, vec2(to_x - x, to_y - y));
            let gap_at = |time: f32| {
                let offset = other.at(time).centre - own.at(time).centre;
                let pose = Pose::translation(offset.x, offset.y);
                parry2d::query::distance(&Pose::IDENTITY, &*peer, &pose, &Ball::new(radius)).unwrap().distance
            };
            let impact = solid.impact(&own, &other, Detection::Swept);
            if let Some(impact) = impact {
                prop_assert!(gap_at(impact.time) < 0.01);
            }
            let clear_until = impact.map_or(1.0, |impact| impact.time - 0.002);
            for time in (0..=200).map(|step| step as f32 / 200.0).filter(|&time| time <= clear_until) {
                prop_assert!(gap_at(time) > 0.0, "at {time}");
            }
        }
    }
}
