//! The life of an enemy: its cue, its phases and its end.

use std::sync::Arc;

use super::actors::Enemy;
use super::flight::Flight;
use super::pickups::Flying;
use super::progress::Arrival;
use super::script::Owner;
use super::{Event, Id, Team, World};
use crate::collision::Circle;
use crate::level::Scene;
use crate::map::{self, Camera, Cancel, EnemyType, Entry, PickupKind};
use crate::math::{RandomStream, Vec2};
use crate::pattern::{Motion, SourceRef};
use crate::value::{Pose, Scope, SpawnContext};

/// An enemy that has been scrolled past is removed this far behind the screen.
const LEFT_BEHIND_PX: f32 = 50.0;
const CANCEL_SCORE: u32 = 10;

impl Scene {
    /// Of an entity that is an enemy.
    pub(crate) fn placement(&self, entity: usize) -> (&map::Enemy, &EnemyType) {
        let enemy = self.map.entities[entity].enemy().expect("only enemies are cued");
        (enemy, self.map.enemy_type(self.spawn_table.spawns[entity].kind))
    }
}

impl World {
    /// Brings in everyone whose time has come. Their patterns start on the next frame.
    pub(super) fn cue_enemies(&mut self, scene: &Scene) {
        let spawn_table = &scene.spawn_table;
        while let Some(&(clock, entity)) = spawn_table
            .timed
            .get(self.progress.timed_done)
            .filter(|due| due.0 <= self.progress.clock)
        {
            self.progress.timed_done += 1;
            self.cue(
                scene,
                entity,
                spawn_table
                    .scroll_table
                    .as_ref()
                    .map(|scroll_table| scroll_table.camera_at(clock).min),
            );
        }
        let mut at = self.progress.waiting.len();
        while at > 0 {
            at -= 1;
            let (way_px, entity) = spawn_table.waiting[self.progress.waiting[at] as usize];
            let (enemy, kind) = scene.placement(entity);
            match scene.map.camera {
                Camera::Scrolling(_) if f64::from(way_px) > self.progress.way_px => break,
                Camera::Following(_)
                    if !self.progress.camera.grown(kind.radius).contains(enemy.position.into()) =>
                {
                    continue;
                }
                _ => {}
            }
            Arc::make_mut(&mut self.progress.waiting).remove(at);
            if !self.is_left_behind(scene, enemy.position.into(), kind.radius) {
                self.cue(scene, entity, None);
            }
        }
        let mut arrivals = std::mem::take(&mut self.progress.arrivals);
        let frame = self.frame;
        let count = self.enemies.len();
        let due = arrivals.extract_if(.., |arrival| arrival.frame <= frame);
        due.for_each(|arrival| self.enter(scene, arrival));
        self.progress.arrivals = arrivals;
        if self.enemies.len() > count {
            self.enemies.sort_unstable_by_key(|enemy| enemy.id);
        }
    }

    fn cue(&mut self, scene: &Scene, entity: usize, planned_field: Option<Vec2>) {
        let (enemy, _) = scene.placement(entity);
        let planned_field = planned_field.unwrap_or(self.progress.field.min);
        for member in (0..enemy.count).filter(|_| enemy.difficulties.include(self.options.rank)) {
            self.progress.arrivals.push(Arrival {
                frame: self.frame.saturating_add(member * enemy.gap),
                entity,
                member,
                planned_field,
            });
        }
    }

    fn enter(&mut self, scene: &Scene, arrival: Arrival) {
        let (placed, kind) = scene.placement(arrival.entity);
        let carried = if placed.rides_along(kind) {
            self.progress.field.min - arrival.planned_field
        } else {
            Vec2::ZERO
        };
        let centre = Vec2::from(placed.position) + carried;
        let id = Id(scene.spawn_table.spawns[arrival.entity].first_id + u64::from(arrival.member));
        let frame_context = self.frame_context(false);
        let at_rest = Pose { position: centre, ..Pose::default() };
        let mut enemy = Enemy {
            id,
            circle: Circle { centre, radius: kind.radius },
            hit_points: 0.0,
            full_hit_points: 0.0,
            entity: arrival.entity,
            phase: 0,
            age: 0,
            phase_age: 0,
            pattern: None,
            flight: Flight::new(
                &Motion::Straight,
                1.0,
                &mut Scope::new(&frame_context, SpawnContext::default(), at_rest),
            ),
            last_move: Vec2::ZERO,
        };
        self.begin_phase(scene, &mut enemy);
        self.enemies.push(enemy);
    }

    /// The same for a placement, member and phase, whatever else is on the map and whenever it starts.
    fn dice_of(&self, scene: &Scene, enemy: &Enemy) -> RandomStream {
        let member = enemy.id.0 - scene.spawn_table.spawns[enemy.entity].first_id;
        RandomStream::new(self.options.seed)
            .branch(enemy.entity as u64 + 1)
            .branch(member << 32 | enemy.phase as u64)
    }

    fn begin_phase(&mut self, scene: &Scene, enemy: &mut Enemy) {
        let (placed, kind) = scene.placement(enemy.entity);
        let frame_context = self.frame_context(false);
        let hit_points = kind
            .phases
            .get(enemy.phase)
            .map(|phase| phase.hit_points)
            .filter(|&points| points > 0.0)
            .unwrap_or(f32::INFINITY);
        (enemy.hit_points, enemy.full_hit_points, enemy.phase_age) = (hit_points, hit_points, 0);
        enemy.pattern = scene.spawn_table.spawns[enemy.entity]
            .kind
            .and_then(|kind| *scene.spawn_table.patterns[kind].get(enemy.phase)?);
        let spawn_context = self.first_spawn_context(enemy.id, self.dice_of(scene, enemy));
        let pose = Pose {
            position: enemy.circle.centre,
            heading_deg: 90.0,
            target: self.player.centre(),
            ..Pose::default()
        };
        let motion = enemy
            .pattern
            .map_or(&Motion::Straight, |pattern| &scene.program.patterns[pattern].motion);
        let home = enemy.flight.home;
        enemy.flight = Flight::new(
            motion,
            placed.handedness(),
            &mut Scope::new(&frame_context, spawn_context, pose),
        );
        enemy.flight.home = home;
        if let Some(pattern) = enemy.pattern {
            self.report_fault(&frame_context, SourceRef::Pattern(pattern));
            self.run_pattern(&scene.program, enemy.id, pattern, spawn_context);
        }
    }

    pub(super) fn wound(&mut self, scene: &Scene, row: usize, damage: f32) {
        self.enemies[row].hit_points -= damage;
        if !self.enemies[row].is_alive() {
            self.reward(scene, row);
            self.end_enemy(&scene.program, self.enemies[row].id);
        }
    }

    /// Scores an enemy whose last hit point a shot has just taken, if that was its last phase.
    fn reward(&mut self, scene: &Scene, row: usize) {
        let enemy = &self.enemies[row];
        let (_, kind) = scene.placement(self.enemies[row].entity);
        if enemy.phase + 1 < kind.phases.len() {
            return;
        }
        let position = enemy.circle.centre;
        let mut dice = self.dice_of(scene, enemy).branch(u64::MAX - 1);
        self.score += u64::from(kind.score);
        self.events.push(Event::EnemyDestroyed {
            enemy: enemy.id,
            position: position.into(),
            score: kind.score,
        });
        for loot in
            kind.drops.iter().flat_map(|loot| std::iter::repeat_n(loot, loot.count as usize))
        {
            let burst = crate::math::direction(dice.draw() * 360.0) * (0.5 + 2.0 * dice.draw());
            self.drop_pickup(loot.kind, loot.amount, position, Flying::Loose(burst));
        }
    }

    /// Moves each enemy whose phase has ended on to the next, and removes those who are done.
    pub(super) fn review_enemies(&mut self, scene: &Scene) {
        for row in 0..self.enemies.len() {
            let enemy = &self.enemies[row];
            let (_, kind) = scene.placement(self.enemies[row].entity);
            if kind
                .phases
                .get(enemy.phase)
                .and_then(|phase| phase.frames)
                .is_some_and(|frames| enemy.phase_age >= frames)
            {
                self.end_enemy(&scene.program, enemy.id);
            }
        }
        let mut enemies = std::mem::take(&mut self.enemies);
        enemies.retain_mut(|enemy| {
            let (placed, kind) = scene.placement(enemy.entity);
            let route = &scene.spawn_table.spawns[enemy.entity].route;
            if !enemy.is_alive() {
                return self.end_phase(scene, kind, enemy);
            }
            let has_left =
                route.leads_away() && enemy.age as f32 * placed.speed >= route.length_px();
            !has_left
                && (placed.rides_along(kind)
                    || !self.is_left_behind(scene, enemy.circle.centre, kind.radius))
        });
        self.enemies = enemies;
    }

    /// Says whether there is another.
    fn end_phase(&mut self, scene: &Scene, kind: &EnemyType, enemy: &mut Enemy) -> bool {
        self.cancel_bullets(
            enemy.id,
            kind.phases.get(enemy.phase).map_or(Cancel::Stay, |phase| phase.bullets),
        );
        enemy.phase += 1;
        if enemy.phase >= kind.phases.len() {
            return false;
        }
        self.stop_pattern(Owner::actor(enemy.id));
        self.begin_phase(scene, enemy);
        self.events.push(Event::PhaseChanged { enemy: enemy.id, phase: enemy.phase as u32 });
        true
    }

    fn cancel_bullets(&mut self, source: Id, cancel: Cancel) {
        if cancel == Cancel::Stay {
            return;
        }
        let pool = &mut self.pools[Team::Enemy as usize];
        let mut cancelled = Vec::new();
        for row in 0..pool.len() {
            if u64::from(pool.details[row].source) == source.0
                && pool.doom(row)
                && cancel == Cancel::Pickups
            {
                cancelled.push((pool.details[row].id, pool.positions[row]));
            }
        }
        cancelled.sort_unstable_by_key(|&(id, _)| id);
        cancelled.into_iter().for_each(|(_, position)| {
            self.drop_pickup(PickupKind::Score, CANCEL_SCORE, position, Flying::Homing(0.0))
        });
    }

    pub(super) fn is_left_behind(&self, scene: &Scene, position: Vec2, radius: f32) -> bool {
        scene.spawn_table.scroll_table.as_ref().is_some_and(|scroll_table| {
            f64::from(
                scroll_table
                    .rail
                    .way_to(position, scroll_table.rail.depth_px() + radius + LEFT_BEHIND_PX),
            ) < self.progress.way_px
        })
    }

    pub(super) fn is_scroll_held(&self, scene: &Scene) -> bool {
        self.enemies.iter().any(|enemy| {
            let (placed, kind) = scene.placement(enemy.entity);
            let is_in_place = |rail: &map::Rail| {
                f64::from(
                    rail.way_to(placed.position.into(), rail.hold_depth_px()).min(rail.length_px),
                ) <= self.progress.way_px
            };
            kind.holds_scroll
                && (placed.entry != Entry::InView
                    || placed.rides_along(kind)
                    || scene
                        .spawn_table
                        .scroll_table
                        .as_ref()
                        .is_none_or(|scroll_table| is_in_place(&scroll_table.rail)))
        })
    }

    /// Whether a scrolling stage has reached the end of its map, and has no wave or boss left.
    pub(super) fn is_stage_over(&self, scene: &Scene) -> bool {
        let is_passing = |enemy: &Enemy| scene.spawn_table.spawns[enemy.entity].route.leads_away();
        scene.spawn_table.scroll_table.as_ref().is_some_and(|scroll_table| {
            self.progress.way_px >= f64::from(scroll_table.rail.length_px)
        }) && self.progress.timed_done == scene.spawn_table.timed.len()
            && self.progress.arrivals.is_empty()
            && !self.is_scroll_held(scene)
            && !self.enemies.iter().any(is_passing)
    }
}
