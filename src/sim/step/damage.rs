//! Takes hit points from enemies, and pays for those that are destroyed.

use crate::math::direction;
use crate::sim::actors::Actors;
use crate::sim::actors::enemies::{Enemy, PendingDamage};
use crate::sim::actors::pickups::{PickupMotion, Pickups};
use crate::sim::env::Env;
use crate::sim::events::Event;
use crate::sim::ledger::Ledger;
use crate::sim::script::dispatcher::Dispatcher;
use crate::sim::streams;

/// A dropped pickup bursts out at this speed, and at random up to so much more.
const MIN_BURST_SPEED: f32 = 0.5;
const BURST_SPEED_RANGE: f32 = 2.0;

/// Applies the damage that the game has dealt since the last step.
pub fn apply_pending_damage(
    env: &Env<'_>,
    actors: &mut Actors,
    ledger: &mut Ledger,
    dispatcher: &mut Dispatcher<'_>,
) {
    for index in 0..actors.enemies.pending_damage.len() {
        let PendingDamage { enemy, hit_points } = actors.enemies.pending_damage[index];
        if let Some(row) = actors.enemies.row_of(enemy)
            && actors.enemies.all[row].is_alive()
        {
            apply_damage(env, row, hit_points, actors, ledger, dispatcher);
        }
    }
    actors.enemies.pending_damage.clear();
}

/// Takes hit points from the live enemy in this row, and ends its phase if they were its last.
pub fn apply_damage(
    env: &Env<'_>,
    row: usize,
    hit_points: f32,
    actors: &mut Actors,
    ledger: &mut Ledger,
    dispatcher: &mut Dispatcher<'_>,
) {
    let enemy = &mut actors.enemies.all[row];
    enemy.hit_points -= hit_points;
    if enemy.is_alive() {
        return;
    }
    let (_, kind) = env.level.placement(enemy.entity);
    if enemy.phase + 1 >= kind.phases.len() {
        reward(env, enemy, &mut actors.pickups, ledger);
    }
    dispatcher.end_enemy_phase(row, actors);
}

/// Scores an enemy that has been destroyed, and drops its pickups.
fn reward(env: &Env<'_>, enemy: &Enemy, pickups: &mut Pickups, ledger: &mut Ledger) {
    let (_, kind) = env.level.placement(enemy.entity);
    let position = enemy.circle.centre;
    ledger.score += u64::from(kind.score);
    ledger.events.push(Event::EnemyDestroyed {
        enemy: enemy.id,
        position: position.into(),
        score: kind.score,
    });

    let mut random = enemy.phase_key().stream(env).branch(streams::DROPS);
    for drop in &kind.drops {
        for _ in 0..drop.count {
            let towards = direction(random.draw() * 360.0);
            let burst = towards * (MIN_BURST_SPEED + BURST_SPEED_RANGE * random.draw());
            pickups.spawn(drop.kind, drop.amount, position, PickupMotion::Loose { burst }, ledger);
        }
    }
}
