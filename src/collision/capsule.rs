//! A thick line, and when a turning one first meets a moving circle.

use super::sweep::sample_times;
use super::{Circle, Contact, Detection, Impact, Sweep};
use crate::math::{Aabb, Vec2, direction};

/// A swept meeting is found to within this much motion.
const FINEST_STEP_PX: f32 = 0.05;
/// Bounds the work for absurd speeds. A step is still short beside any such move.
const MAX_STEPS: f32 = 20_000.0;
/// The deepest overlap is looked for in steps of this share of the two radii.
const DEPTH_STEP: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capsule {
    pub ends: [Vec2; 2],
    pub radius: f32,
}

impl Capsule {
    /// The circle within it that is nearest to the point.
    pub fn nearest(self, point: Vec2) -> Circle {
        let from = self.ends[0];
        let arm = self.ends[1] - self.ends[0];
        let along =
            ((point - from).dot(arm) / arm.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        Circle { centre: from + arm * along, radius: self.radius }
    }

    /// The circle is A. Touching is not overlapping.
    pub fn contact(self, circle: Circle) -> Option<Contact> {
        let nearest = self.nearest(circle.centre);
        let arm = self.ends[1] - self.ends[0];
        let contact = circle.contact(nearest)?;
        // On the axis, the way out is sideways.
        let sideways = arm.perp().try_normalize().filter(|_| nearest.centre == circle.centre);
        Some(Contact { normal: sideways.unwrap_or(contact.normal), ..contact })
    }

    pub fn bounds(self) -> Aabb {
        Aabb::between(self.ends[0], self.ends[1]).grown(self.radius)
    }
}

/// A capsule over one frame. It pivots on its first end.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    /// At the end of the frame.
    pub capsule: Capsule,
    pub shift: Vec2,
    pub turn_deg: f32,
    /// It grows from nothing, rather than keeping its length.
    pub grows: bool,
}

impl Swing {
    pub fn at(&self, time: f32) -> Capsule {
        let [pivot, tip] = self.capsule.ends;
        let arm = if self.turn_deg == 0.0 {
            tip - pivot
        } else {
            direction(self.turn_deg * (time - 1.0)).rotate(tip - pivot)
        };
        let pivot = pivot + self.shift * (time - 1.0);
        Capsule { ends: [pivot, pivot + arm * if self.grows { time } else { 1.0 }], ..self.capsule }
    }

    fn length(&self) -> f32 {
        self.capsule.ends[0].distance(self.capsule.ends[1])
    }

    /// Bounds the whole sweep.
    pub fn bounds(&self) -> Aabb {
        let still =
            self.capsule.bounds().grown(self.length() * self.turn_deg.abs().to_radians().min(2.0));
        still.union(still.moved(-self.shift))
    }

    /// The first meeting with a circle, which is A. `cut` gives the part of the capsule that is there.
    pub fn impact(
        &self,
        leg: &Sweep,
        detection: Detection,
        cut: impl Fn(Capsule) -> Option<Capsule>,
    ) -> Option<Impact> {
        let contact_at = |time: f32| {
            let capsule = self.at(time);
            capsule.contact(leg.at(time)).and_then(|_| cut(capsule)?.contact(leg.at(time)))
        };
        if let Detection::Sampled(looks) = detection {
            return sample_times(looks, leg.start, leg.end)
                .find_map(|time| Some(Impact::at(time, contact_at(time)?)));
        }
        // No part of the capsule that could touch the circle closes on it faster than this, so a step of
        // the gap over this speed skips nothing.
        let reach = self.capsule.radius + leg.circle.radius;
        let relative = (leg.velocity - self.shift).length();
        let arm = self
            .length()
            .min(self.at(leg.start).ends[0].distance(leg.circle.centre) + relative + reach);
        let speed = relative
            + arm * self.turn_deg.abs().to_radians()
            + if self.grows { self.length() } else { 0.0 };
        let later = |time: f32, by_px: f32| {
            (time < leg.end).then(|| {
                (time + (by_px.max(FINEST_STEP_PX) / speed).max(1.0 / MAX_STEPS)).min(leg.end)
            })
        };
        let gap = |time: f32| {
            self.at(time).nearest(leg.at(time).centre).centre.distance(leg.at(time).centre) - reach
        };
        let mut times = std::iter::successors(Some(leg.start), |&time| later(time, gap(time)));
        let mut impact = times.find_map(|time| Some(Impact::at(time, contact_at(time)?)))?;
        if impact.time > leg.start {
            let times =
                std::iter::successors(Some(impact.time), |&time| later(time, reach * DEPTH_STEP));
            for (time, contact) in times.map_while(|time| Some((time, contact_at(time)?))) {
                if contact.depth > impact.contact.depth {
                    impact.deepest_time = time;
                    impact.contact.depth = contact.depth;
                }
            }
        }
        Some(impact)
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
        assert!(
            (impact.time * 90.0 - 44.284).abs() < 0.01 && (impact.contact.depth - 5.0).abs() < 0.1,
            "{impact:?}"
        );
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
                if let (Some(ours), Some(theirs)) = (ours, theirs) {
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
    let leg = Sweep::whole_frame(vec2(x, y), 3.0, vec2(vx, vy));
                if let Some(sampled) = swing
                    .impact(&leg, Detection::Sampled(500), Some)
                    .filter(|sampled| sampled.contact.depth > FINEST_STEP_PX)
                {
                    prop_assert!(
                        swing.impact(&leg, Detection::Swept, Some).unwrap().time <= sampled.time
                    );
                    prop_assert!(swing.bounds().overlaps(leg.bounds()));
                }
            }
        }
}
