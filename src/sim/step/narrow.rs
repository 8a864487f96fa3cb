//! The narrow phase: tests each candidate pair's true shapes.

use super::collider::{Collider, ColliderKind};
use super::hit::{Hit, Struck};
use super::inspector::{Inspector, party_of};
use super::scratch::Candidate;
use crate::collision::tiles::CollisionMap;
use crate::collision::{Detection, Impact, Solid, Sweep};
use crate::level::Level;
use crate::sim::actors::guests::Guests;
use crate::sim::bullets::Bullets;
use crate::sim::bullets::laser::Lasers;
use crate::sim::bullets::pool::BulletFlags;
use crate::sim::limits::MAX_HITS_PER_BODY;

/// Candidates are tested as soon as there are this many, which bounds their memory.
const CANDIDATE_BATCH: usize = 1 << 16;

/// Turns candidates into hits.
pub struct NarrowPhase<'a, 'i> {
    pub level: &'a Level,
    pub collision_map: &'a CollisionMap,
    pub detection: Detection,
    pub guests: &'a Guests,
    pub bullets: &'a Bullets,
    pub colliders: &'a [Collider],
    pub candidates: &'a mut Vec<Candidate>,
    /// An empty list for each body.
    pub body_hits: &'a mut [Vec<Hit>],
    pub hits: &'a mut Vec<Hit>,
    pub inspector: &'a mut Inspector<'i>,
    /// The number of shape tests so far.
    pub circle_tests: u64,
}

impl NarrowPhase<'_, '_> {
    /// Takes a pair from the broad phase.
    #[inline]
    pub fn add_candidate(&mut self, candidate: Candidate) {
        self.candidates.push(candidate);
        if self.candidates.len() == CANDIDATE_BATCH {
            self.test_candidates();
        }
    }

    /// Tests the candidates that are left, and sorts all the frame's hits with the earliest last.
    pub fn finish(&mut self) {
        self.test_candidates();
        for hits in self.body_hits.iter_mut() {
            self.hits.append(hits);
        }
        self.hits.sort_unstable_by(|a, b| b.order(a));
    }

    fn test_candidates(&mut self) {
        let colliders = self.colliders;
        while let Some(Candidate { a, b }) = self.candidates.pop() {
            self.test_pair(colliders[a], &colliders[b]);
        }
    }

    #[inline]
    fn test_pair(&mut self, mut a: Collider, b: &Collider) {
        // The parts of one bouncing body's path overlap each other.
        if a.id == b.id {
            return;
        }
        self.inspector.record_candidate(&a, b, self.bullets);
        // The player and guests come as the larger of their two circles.
        match a.kind {
            ColliderKind::Player => {
                let tuning = &self.level.map().player;
                self.test_graze(&a, tuning.graze_radius, b);
                a.sweep = a.sweep.with_radius(tuning.radius);
            }
            ColliderKind::Guest(_) => {
                let guest = self.guests.all()[a.row].guest;
                self.test_graze(&a, guest.graze_radius, b);
                if guest.hit_radius == 0.0 {
                    return;
                }
                if let Some(solid) = guest.solid {
                    return self.test_solid(solid, a, b);
                }
                a.sweep = a.sweep.with_radius(guest.hit_radius);
            }
            ColliderKind::Enemy | ColliderKind::Body | ColliderKind::Bullet(_) => {}
        }

        self.circle_tests += 1;
        let lasers = &self.bullets.lasers;
        let collision_map = self.collision_map;
        let Some(impact) = first_impact(&a.sweep, b, self.detection, lasers, collision_map) else {
            let swept_impact =
                || first_impact(&a.sweep, b, Detection::Swept, lasers, collision_map);
            let parties = || (party_of(b, self.bullets), Some(party_of(&a, self.bullets)));
            self.inspector.record_if_tunnelled(&b.sweep, swept_impact, parties);
            return;
        };
        let hit = Hit { a: Struck::Collider(a), b: *b, impact };
        if a.kind == ColliderKind::Body {
            let smaller = if a.sweep.circle.radius < b.sweep.circle.radius { &a } else { b };
            keep_if_early(hit, &mut self.body_hits[smaller.row]);
        } else {
            self.hits.push(hit);
        }
    }

    /// Tests a bullet against a guest that is a box or a capsule.
    fn test_solid(&mut self, solid: Solid, guest: Collider, bullet: &Collider) {
        self.circle_tests += 1;
        let impact = match self.bullets.lasers.get(bullet.id) {
            None => solid.impact(&guest.sweep, &bullet.sweep, self.detection),
            // The whole shape is tested as the frame ends. Its core is swept, so no beam turns past it unseen.
            Some(laser) => {
                let core = guest.sweep.with_radius(solid.inner_radius());
                let centre = guest.sweep.at(1.0).centre;
                laser
                    .impact(&core, self.detection, self.collision_map)
                    .or_else(|| laser.capsules().find_map(|capsule| solid.overlap(centre, capsule)))
            }
        };
        if let Some(impact) = impact {
            self.hits.push(Hit { a: Struck::Collider(guest), b: *bullet, impact });
        }
    }

    /// Tests a bullet that has not yet grazed against a ring of this radius around `target`.
    fn test_graze(&mut self, target: &Collider, radius: f32, other: &Collider) {
        let Some(at) = other.bullet() else {
            return;
        };
        if radius == 0.0 || self.bullets.pools[at.team].has(at.row, BulletFlags::GRAZED) {
            return;
        }
        self.circle_tests += 1;
        let ring = target.sweep.with_radius(radius);
        let impact =
            first_impact(&ring, other, self.detection, &self.bullets.lasers, self.collision_map);
        if let Some(impact) = impact {
            self.hits.push(Hit { a: Struck::GrazeRing(target.id), b: *other, impact });
        }
    }
}

/// Returns the first meeting of a moving circle with `other`, which is a circle or a laser.
fn first_impact(
    circle: &Sweep,
    other: &Collider,
    detection: Detection,
    lasers: &Lasers,
    collision_map: &CollisionMap,
) -> Option<Impact> {
    match lasers.get(other.id) {
        Some(laser) => laser.impact(circle, detection, collision_map),
        None => detection.impact(circle, &other.sweep),
    }
}

/// Inserts a hit into a body's sorted list. A full list keeps only the best.
fn keep_if_early(hit: Hit, kept: &mut Vec<Hit>) {
    if kept.len() == MAX_HITS_PER_BODY {
        if !is_better(&hit, &kept[MAX_HITS_PER_BODY - 1]) {
            return;
        }
        kept.pop();
    }
    let place = kept.partition_point(|earlier| is_better(earlier, &hit));
    kept.insert(place, hit);
}

/// Prefers the earlier hit, and then the pair of nearer ids. Otherwise a whole pile would push
/// against the same few bodies, and come apart very slowly.
fn is_better(hit: &Hit, other: &Hit) -> bool {
    let id_gap = |hit: &Hit| match hit.a {
        Struck::Collider(a) => a.id.0.abs_diff(hit.b.id.0),
        _ => 0,
    };
    let by_time = hit.impact.time.total_cmp(&other.impact.time);
    by_time.then(id_gap(hit).cmp(&id_gap(other))).then_with(|| hit.order(other)).is_lt()
}
