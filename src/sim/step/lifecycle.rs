//! The life of an enemy: its entry, its phases and its end.

use crate::collision::Circle;
use crate::map::{Cancel, PickupKind};
use crate::math::Vec2;
use crate::pattern::{Motion, SourceRef};
use crate::sim::actors::Actors;
use crate::sim::actors::enemies::{Enemy, PhaseKey};
use crate::sim::actors::pickups::{PickupMotion, Pickups};
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::pool::{BulletFlags, Pool};
use crate::sim::env::Env;
use crate::sim::events::Event;
use crate::sim::ids::{Handle, Id};
use crate::sim::ledger::Ledger;
use crate::sim::script::control::PatternControl;
use crate::sim::script::dispatcher::Dispatcher;
use crate::sim::script::shooter::DOWN_DEG;
use crate::sim::stage::Stage;
use crate::sim::stage::schedule::QueuedSpawn;
use crate::value::{Pose, Scope};

/// The score of the pickup that a cancelled bullet turns into.
const CANCEL_SCORE: u32 = 10;

/// What a phase sees of the world when it begins.
#[derive(Clone, Copy)]
struct Surroundings {
    /// The top left corner of the playfield.
    origin: Vec2,
    player: Vec2,
    power: u32,
}

/// Brings in every enemy whose time has come. Their patterns start on the next frame.
pub fn spawn_enemies(
    stage: &mut Stage,
    actors: &mut Actors,
    power: u32,
    patterns: &mut PatternControl<'_>,
) {
    let env = patterns.env;
    stage.schedule_spawns(&env);
    let surroundings =
        Surroundings { origin: stage.playfield.min, player: actors.player.centre(), power };
    let enemies = &mut actors.enemies.all;
    let count_before = enemies.len();
    for spawn in stage.schedule.take_due(env.frame) {
        enemies.push(spawn_enemy(spawn, surroundings, patterns));
    }
    if enemies.len() > count_before {
        enemies.sort_unstable_by_key(|enemy| enemy.id);
    }
}

fn spawn_enemy(
    spawn: QueuedSpawn,
    surroundings: Surroundings,
    patterns: &mut PatternControl<'_>,
) -> Enemy {
    let level = patterns.env.level;
    let (placed, kind) = level.placement(spawn.entity);
    let carried = if placed.rides_along(kind) {
        surroundings.origin - spawn.planned_origin
    } else {
        Vec2::ZERO
    };
    let id = Id(level.spawn_table().spawns[spawn.entity].first_id + u64::from(spawn.member));
    let key = PhaseKey { enemy: id, entity: spawn.entity, phase: 0 };
    begin_phase(key, Vec2::from(placed.position) + carried, surroundings, patterns)
}

/// Starts a phase's pattern, and returns an enemy that has just entered at `centre` in that phase.
fn begin_phase(
    key: PhaseKey,
    centre: Vec2,
    surroundings: Surroundings,
    patterns: &mut PatternControl<'_>,
) -> Enemy {
    let env = patterns.env;
    let level = env.level;
    let (placed, kind) = level.placement(key.entity);
    let hit_points = match kind.phases.get(key.phase) {
        Some(phase) if phase.hit_points > 0.0 => phase.hit_points,
        _ => f32::INFINITY,
    };
    let type_index = level.spawn_table().spawns[key.entity].kind;
    let pattern =
        type_index.and_then(|index| *level.spawn_table().patterns[index].get(key.phase)?);

    let owner = Handle::Enemy(key.enemy);
    let random = key.stream(&env);
    let frame_context =
        patterns.scripts.frame_context(&env, surroundings.origin, surroundings.power);
    let pose = Pose {
        position: centre,
        heading_deg: DOWN_DEG,
        target: surroundings.player,
        ..Pose::default()
    };
    let mut scope = Scope::new(&frame_context, patterns.root_context(owner, random), pose);
    let path =
        pattern.map_or(&Motion::Straight, |pattern| &level.program().patterns[pattern].motion);
    let motion = MotionState::new(path, placed.handedness(), &mut scope);
    if let Some(pattern) = pattern {
        patterns.problems.report_fault(&env, &frame_context, SourceRef::Pattern(pattern));
        patterns.start(owner, pattern, random);
    }
    Enemy {
        id: key.enemy,
        circle: Circle { centre, radius: kind.radius },
        hit_points,
        full_hit_points: hit_points,
        entity: key.entity,
        phase: key.phase,
        age: 0,
        phase_age: 0,
        pattern,
        motion,
        last_move: Vec2::ZERO,
    }
}

/// Ends the phases that have reached their time limit.
pub fn time_out_phases(env: &Env<'_>, actors: &mut Actors, dispatcher: &mut Dispatcher<'_>) {
    for row in 0..actors.enemies.all.len() {
        if actors.enemies.all[row].is_out_of_time(env.level) {
            dispatcher.end_enemy_phase(row, actors);
        }
    }
}

/// Moves each enemy whose phase has ended on to the next, and removes those that have no more
/// phases or have left.
pub fn advance_phases(
    stage: &Stage,
    actors: &mut Actors,
    enemy_bullets: &mut Pool,
    ledger: &mut Ledger,
    patterns: &mut PatternControl<'_>,
) {
    let level = patterns.env.level;
    let player = actors.player.centre();
    actors.enemies.all.retain_mut(|enemy| {
        if enemy.is_alive() {
            return !enemy.has_left(level, stage);
        }
        let (_, kind) = level.placement(enemy.entity);
        if let Some(phase) = kind.phases.get(enemy.phase) {
            cancel_bullets(enemy.id, phase.bullets, enemy_bullets, &mut actors.pickups, ledger);
        }
        if enemy.phase + 1 >= kind.phases.len() {
            return false;
        }
        let surroundings =
            Surroundings { origin: stage.playfield.min, player, power: ledger.power };
        begin_next_phase(enemy, surroundings, patterns);
        ledger.events.push(Event::PhaseChanged { enemy: enemy.id, phase: enemy.phase as u32 });
        true
    });
}

/// Swaps an enemy's pattern and hit points for those of its next phase. Its age, its last move
/// and its home carry over.
fn begin_next_phase(
    enemy: &mut Enemy,
    surroundings: Surroundings,
    patterns: &mut PatternControl<'_>,
) {
    patterns.stop(Handle::Enemy(enemy.id));
    let key = PhaseKey { phase: enemy.phase + 1, ..enemy.phase_key() };
    let mut next = begin_phase(key, enemy.circle.centre, surroundings, patterns);
    next.age = enemy.age;
    next.last_move = enemy.last_move;
    next.motion.home = enemy.motion.home;
    *enemy = next;
}

/// Does to an enemy's bullets what the phase that has just ended asks for.
fn cancel_bullets(
    source: Id,
    cancel: Cancel,
    pool: &mut Pool,
    pickups: &mut Pickups,
    ledger: &mut Ledger,
) {
    if cancel == Cancel::Stay {
        return;
    }
    let mut rows_to_convert = Vec::new();
    for row in 0..pool.len() {
        if u64::from(pool.infos[row].source) != source.0 || pool.has(row, BulletFlags::DEAD) {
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
