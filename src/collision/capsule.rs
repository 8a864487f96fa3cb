//! Capsules, which are thick lines with round ends, and the time at which a turning capsule first
//! meets a moving circle.
//!
//! A capsule is all the circles of one radius whose centres lie on a segment, so a contact with it
//! is a contact with the nearest of those circles.
//!
//! A capsule that turns has no formula for its time of impact, so that is found by conservative
//! advancement. The gap between the shapes can shrink no faster than a known speed, so time can be
//! moved on by the gap over that speed without skipping a meeting. Steps are long while the shapes
//! are far apart. Near a meeting they would shrink for ever, so a step has a minimum length, which
//! makes sure that the shapes come to overlap.
//!
//! Times run from 0 at the start of the frame to 1 at its end. In every contact the circle is shape
//! A, so normals point from the circle to the capsule.

use serde::{Deserialize, Serialize};

use super::sweep::sampled_impact;
use super::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, Vec2, direction};

/// The minimum length of a step. A meeting is found to within this much motion.
const FINEST_STEP_PX: f32 = 0.05;
/// A frame is cut into no more steps than this, which bounds the work at absurd speeds.
const MAX_STEPS: f32 = 20_000.0;
/// The length of a step in the search for the deepest overlap, as a share of the sum of the radii.
const DEPTH_STEP_SHARE: f32 = 1.0 / 32.0;

/// A line segment with a radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    /// The centres of its two round ends.
    pub ends: [Vec2; 2],
    pub radius: f32,
}

impl Capsule {
    /// The vector from the first end to the second.
    fn axis(self) -> Vec2 {
        self.ends[1] - self.ends[0]
    }

    /// The circle within the capsule that is nearest to the point.
    pub fn nearest(self, point: Vec2) -> Circle {
        let from = self.ends[0];
        let axis = self.axis();
        // The lower limit saves a capsule of no length from dividing by zero.
        let fraction = (point - from).dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE);
        Circle { centre: from + axis * fraction.clamp(0.0, 1.0), radius: self.radius }
    }

    /// The contact with a circle, if they overlap. Touching is not overlapping.
    pub fn contact(self, circle: Circle) -> Option<Contact> {
        let nearest = self.nearest(circle.centre);
        let mut contact = circle.contact(nearest)?;
        // For a centre on the axis, the way out is sideways.
        if nearest.centre == circle.centre
            && let Some(sideways) = self.axis().perp().try_normalize()
        {
            contact.normal = sideways;
        }
        Some(contact)
    }

    /// The box around the capsule.
    pub fn bounds(self) -> Aabb {
        Aabb::between(self.ends[0], self.ends[1]).grown(self.radius)
    }
}

/// A capsule's motion over one frame. It pivots on its first end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swing {
    /// The capsule at the end of the frame.
    pub capsule: Capsule,
    /// How far the pivot moves during the frame.
    pub shift: Vec2,
    /// How far the capsule turns during the frame.
    pub turn_deg: f32,
    /// Whether it grows from nothing during the frame, rather than keeping its length.
    pub grows: bool,
}

impl Swing {
    /// The capsule at `time`. It is worked out backwards from the end of the frame, where `time` is
    /// 1.
    pub fn at(&self, time: f32) -> Capsule {
        let mut axis = self.capsule.axis();
        if self.turn_deg != 0.0 {
            axis = direction(self.turn_deg * (time - 1.0)).rotate(axis);
        }
        let growth = if self.grows { time } else { 1.0 };
        let pivot = self.capsule.ends[0] + self.shift * (time - 1.0);
        Capsule { ends: [pivot, pivot + axis * growth], ..self.capsule }
    }

    fn length(&self) -> f32 {
        self.capsule.ends[0].distance(self.capsule.ends[1])
    }

    /// A box around everywhere that the capsule goes.
    pub fn bounds(&self) -> Aabb {
        // Turning takes the tip no further from its final place than the length of its arc, and
        // never further than the diameter of its circle, which is 2 lengths of the capsule.
        let stray_px = self.length() * self.turn_deg.abs().to_radians().min(2.0);
        let turned = self.capsule.bounds().grown(stray_px);
        turned.union(turned.moved(-self.shift))
    }

    /// The first meeting with a moving circle.
    ///
    /// `cut` shortens a capsule to the part that can collide, such as the part before a wall, or
    /// returns `None` if nothing is left. Pass `Some` to keep the whole capsule.
    pub fn impact(
        &self,
        sweep: &Sweep,
        detection: Detection,
        cut: impl Fn(Capsule) -> Option<Capsule>,
    ) -> Option<Impact> {
        let contact_at = |time: f32| {
            let capsule = self.at(time);
            let circle = sweep.at(time);
            // Cutting is costly, and a circle that misses the whole misses any part.
            match capsule.contact(circle) {
                Some(_) => cut(capsule)?.contact(circle),
                None => None,
            }
        };
        match detection {
            Detection::Swept => self.swept_impact(sweep, contact_at),
            Detection::Sampled(samples) => {
                sampled_impact(samples, sweep.start, sweep.end, contact_at)
            }
        }
    }

    /// Advances to the first time at which there is a contact, and then on to its greatest depth.
    fn swept_impact(
        &self,
        sweep: &Sweep,
        contact_at: impl Fn(f32) -> Option<Contact>,
    ) -> Option<Impact> {
        let radii_px = self.capsule.radius + sweep.circle.radius;
        let speed = self.max_closing_speed(sweep, radii_px);
        // The earliest time after `time` at which the shapes can have come `by_px` closer.
        let time_after_closing = |time: f32, by_px: f32| {
            let step = (by_px.max(FINEST_STEP_PX) / speed).max(1.0 / MAX_STEPS);
            (time + step).min(sweep.end)
        };

        let mut time = sweep.start;
        let mut impact = loop {
            if let Some(contact) = contact_at(time) {
                break Impact::at(time, contact);
            }
            if time >= sweep.end {
                return None;
            }
            let centre = sweep.at(time).centre;
            let gap_px = self.at(time).nearest(centre).centre.distance(centre) - radii_px;
            time = time_after_closing(time, gap_px);
        };

        // Shapes that overlapped from the start keep the depth that they had then.
        if impact.time == sweep.start {
            return Some(impact);
        }
        while time < sweep.end {
            time = time_after_closing(time, radii_px * DEPTH_STEP_SHARE);
            let Some(contact) = contact_at(time) else { break };
            if contact.depth > impact.contact.depth {
                impact.deepest_time = time;
                impact.contact.depth = contact.depth;
            }
        }
        Some(impact)
    }

    /// An upper limit on how fast the gap to the circle can shrink, in pixels per frame. It adds up
    /// what shifting, turning and growing can each contribute. `radii_px` is the sum of both radii.
    fn max_closing_speed(&self, sweep: &Sweep, radii_px: f32) -> f32 {
        let shift_speed = (sweep.velocity - self.shift).length();
        // A turn moves a point faster the further it is from the pivot. Only the points that the
        // circle can reach in this frame count, which keeps the steps long for a long capsule.
        let pivot_distance = self.at(sweep.start).ends[0].distance(sweep.circle.centre);
        let lever_px = self.length().min(pivot_distance + shift_speed + radii_px);
        let turn_speed = lever_px * self.turn_deg.abs().to_radians();
        let growth_speed = if self.grows { self.length() } else { 0.0 };
        shift_speed + turn_speed + growth_speed
    }
}

#[cfg(test)]
mod tests {
    use parry2d::math::{Pose, Vector};
    use parry2d::shape::{self, Ball};
    use proptest::prelude::*;

    use super::*;
    use crate::math::vec2;
    use crate::testing::{circle, seeded};

    #[test]
    fn a_quarter_turn_in_one_frame_meets_a_circle_on_the_way() {
        let capsule = Capsule { ends: [Vec2::ZERO, vec2(0.0, 500.0)], radius: 2.0 };
        let swing = Swing { capsule, shift: Vec2::ZERO, turn_deg: 90.0, grows: false };
        let target = Sweep::whole_frame(direction(45.0) * 400.0, 3.0, Vec2::ZERO);
        assert_eq!(swing.impact(&target, Detection::Sampled(1), Some), None);
        let impact = swing.impact(&target, Detection::Swept, Some).unwrap();
        // It touches asin(5 / 400) = 0.716° before it points at the centre.
        assert!((impact.time * 90.0 - 44.284).abs() < 0.01, "{impact:?}");
        assert!((impact.contact.depth - 5.0).abs() < 0.1, "{impact:?}");
        assert!(impact.contact.normal.distance(direction(44.284 - 90.0)) < 1e-3);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn contacts_agree_with_parry(
            [ax, ay, bx, by, x, y] in prop::array::uniform6(-60f32..60.0),
            [thickness, radius] in prop::array::uniform2(0.1f32..30.0),
        ) {
            let ours = Capsule { ends: [vec2(ax, ay), vec2(bx, by)], radius: thickness }
                .contact(circle(x, y, radius));
            let capsule = shape::Capsule::new(Vector::new(ax, ay), Vector::new(bx, by), thickness);
            let theirs = parry2d::query::contact(
                &Pose::translation(x, y),
                &Ball::new(radius),
                &Pose::IDENTITY,
                &capsule,
                0.0,
            )
            .unwrap();
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            if let Some(ours) = ours && let Some(theirs) = theirs {
                prop_assert!((ours.depth + theirs.dist).abs() < 1e-3);
                prop_assert!(
                    Vector::new(ours.normal.x, ours.normal.y).distance(theirs.normal1) < 1e-2
                );
            }
        }

        #[test]
        fn a_sweep_finds_whatever_fine_sampling_does(
            [x, y, tip_x, tip_y] in prop::array::uniform4(-200f32..200.0),
            [vx, vy, shift_x, shift_y] in prop::array::uniform4(-40f32..40.0),
            turn_deg in -180f32..180.0,
            grows: bool,
        ) {
            let capsule = Capsule { ends: [Vec2::ZERO, vec2(tip_x, tip_y)], radius: 2.0 };
            let swing = Swing { capsule, shift: vec2(shift_x, shift_y), turn_deg, grows };
            let sweep = Sweep::whole_frame(vec2(x, y), 3.0, vec2(vx, vy));
            if let Some(sampled) = swing.impact(&sweep, Detection::Sampled(500), Some)
                && sampled.contact.depth > FINEST_STEP_PX
            {
                let swept = swing.impact(&sweep, Detection::Swept, Some).unwrap();
                prop_assert!(swept.time <= sampled.time);
                prop_assert!(swing.bounds().overlaps(sweep.bounds()));
            }
        }
    }
}
