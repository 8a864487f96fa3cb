//! Takes hit points from enemies, and pays for the phases that are beaten.

use crate::math::direction;
use crate::sim::actors::Actors;
use crate::sim::actors::enemies::PendingDamage;
use crate::sim::actors::enemy::Enemy;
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
            && !actors.enemies.is_guarded(row, env.level)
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
    pay_for_beaten_phase(env, enemy, &mut actors.pickups, ledger);
    dispatcher.end_enemy_phase(row, actors);
}

/// Gives any bonus for the phase that the player has beaten, and after the last the enemy's reward.
pub fn pay_for_beaten_phase(
    env: &Env<'_>,
    enemy: &Enemy,
    pickups: &mut Pickups,
    ledger: &mut Ledger,
) {
    let score = enemy.present_phase(env.level).map_or(0, |phase| phase.bonus);
    if score > 0 && enemy.is_flawless(ledger.last_mistake_frame) {
        ledger.score += u64::from(score);
        ledger.events.push(Event::BonusWon { enemy: enemy.id, score });
    }
    if enemy.kind(env.level).phase_after(enemy.phase, env.options.rank).is_none() {
        reward(env, enemy, pickups, ledger);
    }
}

/// Scores an enemy that has been destroyed, and drops its pickups.
fn reward(env: &Env<'_>, enemy: &Enemy, pickups: &mut Pickups, ledger: &mut Ledger) {
    let kind = enemy.kind(env.level);
    let position = enemy.circle.centre;
    ledger.score += u64::from(kind.score);
    ledger.events.push(Event::EnemyDestroyed {
        enemy: enemy.id,
        position: position.into(),
        score: kind.score,
    });

    let mut random = enemy.stream(env).branch(streams::DROPS);
    for drop in &kind.drops {
        for _ in 0..drop.count {
            let towards = direction(random.draw() * 360.0);
            let burst = towards * (MIN_BURST_SPEED + BURST_SPEED_RANGE * random.draw());
            pickups.spawn(drop.kind, drop.amount, position, PickupMotion::Loose { burst }, ledger);
        }
    }
}
