//! The broad phase: gathers the frame's colliders, and finds the pairs whose boxes overlap.

use super::collider::{Collider, ColliderKind, Colliders, FILTERS, Filter};
use super::scratch::Deflection;
use crate::collision::Sweep;
use crate::collision::broad::{BroadPhase, Index};
use crate::collision::tiles::CollisionMap;
use crate::math::Aabb;
use crate::sim::actors::Actors;
use crate::sim::actors::guests::GuestState;
use crate::sim::bullets::Bullets;
use crate::sim::bullets::pool::BulletFlags;
use crate::sim::env::Env;
use crate::sim::ids::Team;

/// Building an index costs about as much as this many box tests, and so many more for each collider.
const INDEX_COST_TESTS: u64 = 4096;
const INDEX_COST_TESTS_PER_COLLIDER: u64 = 8;

/// Everything that collides, after it has moved.
pub struct ColliderSource<'a> {
    pub env: Env<'a>,
    pub playfield: Aabb,
    pub collision_map: &'a CollisionMap,
    pub actors: &'a Actors,
    pub bullets: &'a Bullets,
    pub deflections: &'a [Deflection],
}

impl ColliderSource<'_> {
    /// Fills the colliders and their index for a method, and returns the box tests that this took.
    ///
    /// `Auto` first scans each pool in place against one box around all of that team's targets,
    /// which is vector code and leaves few bullets. It builds an index only if many pairs remain.
    pub fn gather(&self, method: BroadPhase, colliders: &mut Colliders, index: &mut Index) -> u64 {
        let is_auto = method == BroadPhase::Auto;
        colliders.clear();
        let mut scan_tests = 0;
        if !self.env.options.free_flight {
            for team in [Team::Player, Team::Enemy] {
                let near = is_auto.then(|| self.bounds_of_targets(team));
                scan_tests += self.add_bullets(team, near, colliders);
                colliders.end_group();
            }
        }
        add_group(self.enemies(), colliders);
        self.add_bodies(colliders);
        colliders.end_group();
        add_group(self.player(), colliders);
        add_group(self.guests(Team::Player), colliders);
        add_group(self.guests(Team::Enemy), colliders);

        let index_cost =
            INDEX_COST_TESTS + INDEX_COST_TESTS_PER_COLLIDER * colliders.all.len() as u64;
        let method =
            if is_auto && colliders.pair_count() > index_cost { BroadPhase::Grid } else { method };
        index.rebuild(method, self.env.options.quadtree, self.playfield, &colliders.boxes);
        scan_tests
    }

    /// Counts the tests that each method needs for this frame, given those of the narrow phase.
    pub fn compare_methods(&self, circle_tests: u64) -> Vec<(BroadPhase, u64)> {
        let mut colliders = Colliders::default();
        let mut index = Index::default();
        let mut comparison = Vec::new();
        for method in [BroadPhase::Brute, BroadPhase::Quadtree, BroadPhase::Grid, BroadPhase::Auto]
        {
            let scan_tests = self.gather(method, &mut colliders, &mut index);
            let box_tests = if method == BroadPhase::Brute {
                colliders.pair_count()
            } else {
                find_pairs(&colliders, &mut index, |_, _| {})
            };
            comparison.push((method, scan_tests + box_tests + circle_tests));
        }
        comparison
    }

    /// Returns the player as their larger circle, if the level has one.
    fn player(&self) -> Option<Collider> {
        let level = self.env.level;
        let radius = level.map().player.radius.max(level.map().player.graze_radius);
        level.has_player().then(|| Collider::player(self.actors.player.sweep(radius)))
    }

    fn enemies(&self) -> impl Iterator<Item = Collider> {
        self.actors.enemies.all.iter().enumerate().map(|(row, enemy)| Collider {
            kind: ColliderKind::Enemy,
            id: enemy.id,
            row,
            sweep: enemy.sweep(),
        })
    }

    /// Returns the guests of a team that have a shape, and are not protected.
    fn guests(&self, team: Team) -> impl Iterator<Item = Collider> {
        let guests = self.actors.guests.all().iter().enumerate();
        let frame = self.env.frame;
        let is_exposed =
            move |state: &GuestState| state.guest.team == team && frame >= state.safe_until;
        guests.filter(move |(_, state)| is_exposed(state)).filter_map(move |(row, state)| {
            Some(Collider {
                kind: ColliderKind::Guest(team),
                id: state.id,
                row,
                sweep: state.sweep()?,
            })
        })
    }

    /// Returns the box around everything that a team's bullets can hit.
    fn bounds_of_targets(&self, team: Team) -> Aabb {
        match team {
            Team::Player => bounds_of(self.enemies().chain(self.guests(Team::Enemy))),
            Team::Enemy => bounds_of(self.player().into_iter().chain(self.guests(Team::Player))),
        }
    }

    /// Adds a team's lasers and bullets that can hurt. With an area `near`, it leaves out the
    /// straight moves that are far from it, and returns the box tests which that took.
    fn add_bullets(&self, team: Team, near: Option<Aabb>, colliders: &mut Colliders) -> u64 {
        let kind = ColliderKind::Bullet(team);
        let pool = &self.bullets.pools[team];
        for (laser, at) in self.bullets.live_lasers() {
            if at.team == team && laser.hit_radius > 0.0 {
                let collider =
                    Collider { kind, id: laser.bullet.id, row: at.row, sweep: pool.sweep(at.row) };
                colliders.push_within(laser.bounds, collider);
            }
        }

        let emitters = &self.env.level.program().emitters;
        let mut add_circle = |row: usize, sweep: Sweep| {
            if !pool.has(row, BulletFlags::LASER)
                && !emitters[pool.emitter(row)].spec.bullet.harmless
            {
                colliders.push(Collider { kind, id: pool.infos[row].id, row, sweep });
            }
        };
        for deflection in self.deflections {
            if deflection.bullet.team == team {
                add_circle(deflection.bullet.row, deflection.sweep);
            }
        }
        let mut add_if_straight = |row: usize| {
            if !pool.has(row, BulletFlags::DEFLECTED) {
                add_circle(row, pool.sweep(row));
            }
        };
        if let Some(area) = near {
            pool.scan(area, add_if_straight);
            return pool.len() as u64;
        }
        for row in 0..pool.len() {
            add_if_straight(row);
        }
        0
    }

    /// Adds each straight part of the path that each body would take if it met only walls.
    fn add_bodies(&self, colliders: &mut Colliders) {
        let detection = self.env.detection();
        for (row, body) in self.actors.bodies.iter().enumerate() {
            let mut add = |sweep| {
                colliders.push(Collider { kind: ColliderKind::Body, id: body.id, row, sweep });
            };
            let whole_move = body.sweep_until(1.0);
            if body.is_fixed() {
                add(whole_move);
            } else {
                self.collision_map
                    .travel(whole_move, body.rebound(detection), |stretch| add(stretch.sweep));
            }
        }
    }
}

fn add_group(group: impl IntoIterator<Item = Collider>, colliders: &mut Colliders) {
    for collider in group {
        colliders.push(collider);
    }
    colliders.end_group();
}

fn bounds_of(colliders: impl Iterator<Item = Collider>) -> Aabb {
    colliders.map(|collider| collider.sweep.bounds()).fold(Aabb::NOTHING, Aabb::union)
}

/// Reports the indices of each pair that the filters allow and whose boxes overlap. Returns the
/// number of box tests.
pub fn find_pairs(
    colliders: &Colliders,
    index: &mut Index,
    mut report: impl FnMut(usize, usize),
) -> u64 {
    let mut tests = 0;
    for Filter { category, mask } in FILTERS {
        let askers = colliders.group(category);
        if askers.is_empty() {
            continue;
        }
        if mask.contains(category) {
            tests += index.pairs(&colliders.boxes, askers.clone(), &mut report);
        }
        for sought in colliders.ranges(mask - category) {
            for asker in askers.clone() {
                tests += index.query(&colliders.boxes, asker, sought.clone(), &mut report);
            }
        }
    }
    tests
}
