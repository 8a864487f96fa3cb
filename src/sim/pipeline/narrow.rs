//! Tests each candidate pair's true shapes.

use super::Frame;
use super::collider::{Collider, Colliders, Layer, Struck, Touch};
use crate::collision::{Detection, Impact, Sweep};
use crate::sim::MAX_DRAWN;
use crate::sim::pool::Flag;

/// A body answers this many touches with larger ones in a frame, the earliest first. No more than
/// six fit around it, so this only bounds the work when thousands lie on top of each other.
const MAX_TOUCHES_PER_BODY: usize = 12;

impl Frame<'_> {
    /// From circle tests to touches, walls included.
    pub(super) fn narrow_phase(&mut self) -> (u64, u64) {
        let colliders = std::mem::take(&mut self.scratch.colliders);
        self.test_candidates(&colliders);
        let scratch = &mut *self.scratch;
        scratch.colliders = colliders;
        scratch.body_touches.iter_mut().for_each(|touches| scratch.touches.append(touches));
        scratch.touches.sort_unstable_by(|a, b| b.order(a));
        (self.circle_tests, scratch.touches.len() as u64)
    }

    pub(super) fn test_candidates(&mut self, colliders: &Colliders) {
        while let Some((a, b)) = self.scratch.candidates.pop() {
            let mut a = colliders.all[a];
            let b = colliders.all[b];
            if a.id == b.id {
                continue;
            }
            if let Some(inspection) =
                self.geometry().filter(|inspection| inspection.candidates.len() < MAX_DRAWN)
            {
                inspection
                    .candidates
                    .push([a, b].map(|collider| collider.leg.at(collider.leg.end).centre));
            }
            match a.layer {
                Layer::Player => {
                    self.test_graze(&a, self.scene.map.player.graze_radius, &b);
                    a.leg = a.leg.with_radius(self.scene.map.player.radius);
                }
                Layer::Allies | Layer::Foes => {
                    let guest = self.world.guests.all[a.row].guest;
                    self.test_graze(&a, guest.graze_radius, &b);
                    if guest.hit_radius == 0.0 {
                        continue;
                    }
                    a.leg = a.leg.with_radius(guest.hit_radius);
                }
                _ => {}
            }
            self.circle_tests += 1;
            match self.impact(&a.leg, &b, self.detection) {
                Some(impact) if a.layer == Layer::Bodies => {
                    self.keep_if_early(&a, Touch { a: Struck::Collider(a), b, impact })
                }
                Some(impact) => {
                    self.scratch.touches.push(Touch { a: Struck::Collider(a), b, impact })
                }
                None if self.detection != Detection::Swept && self.inspection.is_some() => {
                    let missed = self.impact(&a.leg, &b, Detection::Swept);
                    self.note_if_tunnelled(&b.leg, || missed);
                }
                None => {}
            }
        }
    }

    /// With `other` as its circle, or as its laser.
    fn impact(&self, leg: &Sweep, other: &Collider, detection: Detection) -> Option<Impact> {
        match self.world.rays.get(other.id) {
            Some(ray) => ray.impact(leg, detection, &self.scene.terrain),
            None => detection.impact(leg, &other.leg),
        }
    }

    fn test_graze(&mut self, target: &Collider, radius: f32, other: &Collider) {
        let is_fresh = self
            .pool_of(other)
            .is_some_and(|pool| !pool.details[other.row].flags.has(Flag::Grazed));
        if radius == 0.0 || !is_fresh {
            return;
        }
        self.circle_tests += 1;
        if let Some(impact) = self.impact(&target.leg.with_radius(radius), other, self.detection) {
            self.scratch.touches.push(Touch { a: Struck::GrazeRing(target.id), b: *other, impact });
        }
    }

    fn keep_if_early(&mut self, a: &Collider, touch: Touch) {
        let smaller = if a.leg.circle.radius < touch.b.leg.circle.radius { a } else { &touch.b };
        let kept = &mut self.scratch.body_touches[smaller.row];
        if kept.len() == MAX_TOUCHES_PER_BODY
            && kept.pop_if(|last| is_better(&touch, last)).is_none()
        {
            return;
        }
        kept.insert(kept.partition_point(|earlier| is_better(earlier, &touch)), touch);
    }
}

/// The earlier wins, and then the pair of nearer ids: otherwise a whole pile would push against
/// the same few bodies, and come apart very slowly.
fn is_better(touch: &Touch, other: &Touch) -> bool {
    let id_gap = |touch: &Touch| {
        if let Struck::Collider(a) = touch.a { a.id.0.abs_diff(touch.b.id.0) } else { 0 }
    };
    let by_time = touch.impact.time.total_cmp(&other.impact.time);
    by_time.then(id_gap(touch).cmp(&id_gap(other))).then_with(|| touch.order(other)).is_lt()
}
