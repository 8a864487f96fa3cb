//! The life of an enemy: its entry, its phases and its end.

use super::damage::pay_for_beaten_phase;
use super::parts;
use super::phases::{Arrival, Phases};
use crate::level::Level;
use crate::map::{Cancel, PickupKind};
use crate::math::Vec2;
use crate::sim::actors::Actors;
use crate::sim::actors::enemy::{Enemy, Stance};
use crate::sim::actors::pickups::{PickupMotion, Pickups};
use crate::sim::bullets::pool::{BulletFlags, Pool};
use crate::sim::env::Env;
use crate::sim::events::Event;
use crate::sim::ids::Id;
use crate::sim::ledger::Ledger;
use crate::sim::script::control::PatternControl;
use crate::sim::script::dispatcher::Dispatcher;
use crate::sim::stage::Stage;
use crate::sim::stage::schedule::QueuedSpawn;

/// The score of the pickup that a cancelled bullet turns into.
const CANCEL_SCORE: u32 = 10;

/// Brings in every enemy and part whose time has come. Their patterns start on the next frame.
pub fn spawn_enemies(
    stage: &mut Stage,
    actors: &mut Actors,
    ledger: &mut Ledger,
    patterns: &mut PatternControl<'_>,
) {
    let env = patterns.env;
    stage.schedule_spawns(&env, &ledger.flags);
    let origin = stage.playfield.min;
    let mut phases =
        Phases { patterns, origin, player: actors.player.centre(), power: ledger.power };
    let enemies = &mut actors.enemies.all;
    let count_before = enemies.len();
    for spawn in stage.schedule.take_due(env.frame) {
        if let Some(mut enemy) = phases.enter(arrival_of(spawn, origin, env.level)) {
            phases.fight(&mut enemy);
            ledger.events.push(enemy.entry_event());
            enemies.push(enemy);
        }
    }
    if enemies.len() > count_before {
        enemies.sort_unstable_by_key(|enemy| enemy.id);
    }
    parts::update(&mut actors.enemies, &mut phases, &mut ledger.events);
}

/// Works out where a member of a formation enters. `origin` is the playfield's top left corner.
fn arrival_of(spawn: QueuedSpawn, origin: Vec2, level: &Level) -> Arrival {
    let (placed, kind) = level.placement(spawn.entity);
    let carried = if placed.rides_along(kind) { origin - spawn.planned_origin } else { Vec2::ZERO };
    Arrival {
        id: Id(level.spawn_table().spawns[spawn.entity].first_id + u64::from(spawn.member)),
        entity: spawn.entity,
        mount: None,
        centre: Vec2::from(placed.position) + carried,
        handedness: placed.handedness(),
    }
}

/// Ends the phases that have reached their time limit.
pub fn time_out_phases(env: &Env<'_>, actors: &mut Actors, dispatcher: &mut Dispatcher<'_>) {
    for row in 0..actors.enemies.all.len() {
        if actors.enemies.all[row].frames_left(env.level) == Some(0) {
            dispatcher.end_enemy_phase(row, actors);
        }
    }
}

/// Moves each enemy whose phase, pause or entrance has ended on to what is next, and removes those
/// that have no more phases or have left.
pub fn advance_phases(
    stage: &Stage,
    actors: &mut Actors,
    enemy_bullets: &mut Pool,
    ledger: &mut Ledger,
    patterns: &mut PatternControl<'_>,
) {
    let env = patterns.env;
    let level = env.level;
    let player = actors.player.centre();
    let mut phases = Phases { patterns, origin: stage.playfield.min, player, power: ledger.power };
    actors.enemies.all.retain_mut(|enemy| {
        if enemy.is_alive() {
            if enemy.has_left(level, stage) {
                ledger.events.push(enemy.exit_event());
                return false;
            }
        } else {
            end_phase(&env, enemy, enemy_bullets, &mut actors.pickups, ledger);
            let Some(next) = enemy.kind(level).phase_after(enemy.phase, env.options.rank) else {
                ledger.events.push(enemy.exit_event());
                return false;
            };
            phases.change_phase(enemy, next);
            ledger.events.push(Event::PhaseChanged { enemy: enemy.id, phase: next as u32 });
        }
        if enemy.stance != Stance::Fighting {
            phases.get_ready(enemy, stage);
            // A part waits for its parent.
            if enemy.mount.is_none() {
                phases.fight(enemy);
            }
        }
        true
    });
}

/// Pays for a phase that has been survived, and deals with the bullets of any that has ended.
fn end_phase(
    env: &Env<'_>,
    enemy: &Enemy,
    pool: &mut Pool,
    pickups: &mut Pickups,
    ledger: &mut Ledger,
) {
    let Some(phase) = enemy.present_phase(env.level) else { return };
    if phase.survival {
        pay_for_beaten_phase(env, enemy, pickups, ledger);
    }
    if phase.bullets == Cancel::Stay {
        return;
    }
    let part_ids = match enemy.mount {
        Some(_) => 0..0,
        None => env.level.spawn_table().part_ids(enemy.entity, enemy.id.0),
    };
    let is_own = |source: u64| source == enemy.id.0 || part_ids.contains(&source);
    cancel_bullets(is_own, phase.bullets, pool, pickups, ledger);
}

/// Removes the bullets whose source `is_own`, or turns them into pickups.
fn cancel_bullets(
    is_own: impl Fn(u64) -> bool,
    cancel: Cancel,
    pool: &mut Pool,
    pickups: &mut Pickups,
    ledger: &mut Ledger,
) {
    let mut rows_to_convert = Vec::new();
    for row in 0..pool.len() {
        if !is_own(pool.infos[row].source.into()) || pool.has(row, BulletFlags::DEAD) {
            continue;
        }
        pool.mark_dead(row);
        if cancel == Cancel::Pickups {
            rows_to_convert.push(row);
        }
    }
    // The pickups take their ids in the order of the bullets' ids, not of their rows.
    rows_to_convert.sort_unstable_by_key(|&row| pool.infos[row].id);
    for row in rows_to_convert {
        let motion = PickupMotion::Homing { speed: 0.0 };
        pickups.spawn(PickupKind::Score, CANCEL_SCORE, pool.positions[row], motion, ledger);
    }
}
