//! Gathers the frame's colliders and finds the pairs whose boxes overlap.

use super::Frame;
use super::collider::{Collider, Colliders, Layer, MEETS};
use crate::collision::Sweep;
use crate::collision::broad::{BroadPhase, Index};
use crate::math::Aabb;
use crate::sim::pool::Flag;
use crate::sim::{Depth, Id, MAX_DRAWN, Team};

/// Up to this many box tests, building an index costs more than it saves.
const CHEAP_BRUTE_FORCE_TESTS: u64 = 4096;
/// The narrow phase takes candidates in batches of this many, which bounds their memory.
const CANDIDATE_BATCH: usize = 1 << 16;

impl Frame<'_> {
    /// From box tests to candidates.
    pub(super) fn broad_phase(&mut self) -> (u64, u64) {
        // Taken out so that the narrow phase can run while they are being read.
        let mut colliders = std::mem::take(&mut self.scratch.colliders);
        let mut index = std::mem::take(&mut self.scratch.index);
        let scan_tests = self.prepare(self.world.options.broad_phase, &mut colliders, &mut index);
        self.scratch.body_touches.resize_with(self.world.bodies.len(), Vec::new);
        let mut candidates = 0;
        let box_tests = find_pairs(&colliders, &mut index, |a, b| {
            candidates += 1;
            self.scratch.candidates.push((a, b));
            if self.scratch.candidates.len() == CANDIDATE_BATCH {
                self.test_candidates(&colliders);
            }
        });
        if let Some(inspection) = self.geometry() {
            let player_query =
                colliders.boxes[colliders.range(Layer::Player..=Layer::Player)].first().copied();
            let query = player_query.unwrap_or_default();
            inspection.cells = index.cells(query, colliders.range(Layer::Bullets..=Layer::Bodies));
            inspection.player_query = player_query;
            let is_fast = |leg: &&Sweep| leg.velocity.length() > 2.0 * leg.circle.radius;
            let legs = colliders.all.iter().map(|collider| &collider.leg);
            inspection.fast_moves.extend(legs.filter(is_fast).take(MAX_DRAWN));
        }
        self.scratch.colliders = colliders;
        self.scratch.index = index;
        (scan_tests + box_tests, candidates)
    }

    /// Counts the tests that every method needs for this frame's boxes.
    pub(super) fn compare_broad_phases(&mut self) {
        if self.inspection.as_ref().is_none_or(|inspection| inspection.depth < Depth::Comparison) {
            return;
        }
        let mut colliders = Colliders::default();
        let mut index = Index::default();
        let methods = [BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid, BroadPhase::Auto];
        let comparison = methods.map(|method| {
            let scan_tests = self.prepare(method, &mut colliders, &mut index);
            let box_tests = match method {
                BroadPhase::Brute => brute_force_tests(&colliders),
                _ => find_pairs(&colliders, &mut index, |_, _| {}),
            };
            (method, scan_tests + box_tests + self.circle_tests)
        });
        if let Some(inspection) = &mut self.inspection {
            inspection.comparison = comparison.into();
        }
    }

    /// Fills the colliders and their index. Returns the box tests that this took.
    fn prepare(&self, method: BroadPhase, colliders: &mut Colliders, index: &mut Index) -> u64 {
        let world = &*self.world;
        let tuning = &self.scene.map.player;
        let player = world.player.leg(tuning.radius.max(tuning.graze_radius));
        let enemies = world.enemies.iter().enumerate().map(|(row, enemy)| Collider {
            layer: Layer::Enemies,
            id: enemy.id,
            row,
            leg: enemy.leg(),
        });
        let player = self.scene.has_player.then_some(Collider {
            layer: Layer::Player,
            id: Id::PLAYER,
            row: 0,
            leg: player,
        });
        let guests = |team: Team, layer: Layer| {
            let own = world
                .guests
                .all
                .iter()
                .enumerate()
                .filter(move |(_, visitor)| visitor.guest.team == team);
            own.filter_map(move |(row, visitor)| {
                Some(Collider { layer, id: visitor.id, row, leg: visitor.leg()? })
            })
        };
        let players = player.into_iter().chain(guests(Team::Player, Layer::Allies));
        let foes = guests(Team::Enemy, Layer::Foes);

        // Auto scans the pools in place, and indexes only the bullets near their targets.
        let is_auto = method == BroadPhase::Auto;
        colliders.clear();
        let scan_tests = self.gather_bullets(
            Team::Player,
            is_auto.then(|| bounds_of(enemies.clone().chain(foes.clone()))),
            colliders,
        ) + self.gather_bullets(
            Team::Enemy,
            is_auto.then(|| bounds_of(players.clone())),
            colliders,
        );
        enemies.for_each(|enemy| colliders.push(enemy));
        self.gather_bodies(colliders);
        players.chain(foes).for_each(|collider| colliders.push(collider));

        let is_crowded =
            brute_force_tests(colliders) > CHEAP_BRUTE_FORCE_TESTS + 8 * colliders.all.len() as u64;
        let method = if is_auto && is_crowded { BroadPhase::Grid } else { method };
        index.rebuild(method, world.options.quadtree, world.progress.field, &colliders.boxes);
        scan_tests
    }

    /// Returns the box tests that keeping only those `near` took.
    fn gather_bullets(&self, team: Team, near: Option<Aabb>, colliders: &mut Colliders) -> u64 {
        if self.world.options.free_flight {
            return 0;
        }
        let pool = &self.world.pools[team as usize];
        for (ray, _, row) in
            self.world.live_rays().filter(|&(ray, own, _)| own == team && ray.hit_radius > 0.0)
        {
            colliders.push_within(
                ray.bounds,
                Collider { layer: Layer::of(team), id: ray.owner.id, row, leg: pool.leg(row) },
            );
        }
        let mut add = |row: usize, leg: Sweep| {
            let detail = &pool.details[row];
            if !detail.flags.has(Flag::Laser)
                && !self.scene.program.emitters[detail.emitter as usize].spec.bullet.harmless
            {
                colliders.push(Collider { layer: Layer::of(team), id: detail.id, row, leg });
            }
        };
        self.scratch.deflected[team as usize].iter().for_each(|&(row, leg)| add(row, leg));
        let add_straight = |row: usize| {
            if !pool.details[row].flags.has(Flag::Deflected) {
                add(row, pool.leg(row));
            }
        };
        match near {
            Some(area) => pool.scan(area, add_straight),
            None => (0..pool.len()).for_each(add_straight),
        }
        near.map_or(0, |_| pool.len() as u64)
    }
}

fn bounds_of(colliders: impl Iterator<Item = Collider>) -> Aabb {
    colliders.fold(Aabb::NOTHING, |area, collider| area.union(collider.leg.bounds()))
}

/// Reports each candidate pair by the layer table, and returns the number of box tests.
fn find_pairs(
    colliders: &Colliders,
    index: &mut Index,
    mut report: impl FnMut(usize, usize),
) -> u64 {
    let mut tests =
        index.pairs(&colliders.boxes, colliders.range(Layer::Bodies..=Layer::Bodies), &mut report);
    for (seekers, sought) in MEETS {
        let among = colliders.range(sought);
        for seeker in colliders.range(seekers..=seekers).filter(|_| !among.is_empty()) {
            tests += index.query(&colliders.boxes, seeker, among.clone(), &mut report);
        }
    }
    tests
}

fn brute_force_tests(colliders: &Colliders) -> u64 {
    let count = |layers| colliders.range(layers).len() as u64;
    let bodies = count(Layer::Bodies..=Layer::Bodies);
    let queries: u64 =
        MEETS.into_iter().map(|(seekers, sought)| count(seekers..=seekers) * count(sought)).sum();
    queries + bodies * bodies.saturating_sub(1) / 2
}
