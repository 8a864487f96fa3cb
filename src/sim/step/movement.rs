//! Moves the playfield, the player and the enemies.

use super::collider::Collider;
use super::hit::{Hit, Struck};
use super::inspector::Inspector;
use crate::collision::tiles::Terrain;
use crate::collision::{Contact, Impact};
use crate::level::Level;
use crate::math::Vec2;
use crate::pattern::SourceRef;
use crate::sim::actors::Actors;
use crate::sim::actors::enemies::Enemies;
use crate::sim::actors::player::Player;
use crate::sim::bullets::pool::Pools;
use crate::sim::env::Env;
use crate::sim::ids::Team;
use crate::sim::input::Input;
use crate::sim::problems::Problems;
use crate::sim::stage::{Stage, rail_of};
use crate::value::FrameContext;

/// Advances the stage's clock and scrolls the playfield, unless an enemy holds them. The bullets go
/// along, so the rest of the frame works as the camera sees it: rings stay round and aimed shots hit.
///
/// `frame_context` is asked for only in a scrolling stage.
pub fn scroll(
    env: &Env<'_>,
    stage: &mut Stage,
    enemies: &Enemies,
    pools: &mut Pools,
    frame_context: impl FnOnce() -> FrameContext,
) {
    let level = env.level;
    stage.scroll = Vec2::ZERO;
    if enemies.hold_scroll(level, stage) {
        return;
    }
    stage.clock = stage.clock.saturating_add(1);
    let (Some(scrolling), Some(rail)) = (level.map().scrolling(), rail_of(level)) else {
        return;
    };
    // The speed follows the stage's clock, not the world's.
    let mut frame_context = frame_context();
    frame_context.frame = stage.clock;
    stage.scroll_by(rail, scrolling.speed_at(&frame_context, env.options.seed));
    for team in Team::ALL {
        pools[team].carry(stage.scroll);
    }
}

/// Moves the player, and adds a hit if they are crushed or touch a hazard. Returns the number of
/// walls that they met.
pub fn move_player(
    level: &Level,
    stage: &Stage,
    player: &mut Player,
    input: Input,
    hits: &mut Vec<Hit>,
    inspector: &mut Inspector<'_>,
) -> usize {
    let tuning = &level.map().player;
    let mut add_harm = |player: &Player, contact: Contact| {
        let b = Collider::player(player.sweep(tuning.radius));
        hits.push(Hit { a: Struck::Hazard, b, impact: Impact::at(1.0, contact) });
    };
    let scroll = stage.scroll;
    if scroll != Vec2::ZERO {
        player.ride(tuning, level.terrain(), stage.playfield, scroll);
        if player.is_crushed(tuning, level.terrain(), stage.playfield, scroll) {
            let normal = -scroll.normalize();
            add_harm(player, Contact { point: player.centre(), normal, depth: scroll.length() });
        }
    }

    let was_blocked = player.blocked.as_vec2();
    let within_playfield = Terrain { bounds: stage.playfield, ..level.terrain().clone() };
    let player_move = player.walk(tuning, &within_playfield, input);
    if let Some(contact) = player.hazard_contact(tuning, level.terrain()) {
        add_harm(player, contact);
    }
    inspector.record_player_move(&player_move, was_blocked);
    player_move.moved.contacts.len()
}

/// Moves each enemy along its route and by its pattern.
pub fn move_enemies(
    env: &Env<'_>,
    frame_context: &FrameContext,
    scroll: Vec2,
    actors: &mut Actors,
    problems: &mut Problems,
) {
    let player = actors.player.centre();
    for enemy in &mut actors.enemies.all {
        enemy.advance(env.level, frame_context, scroll, player);
        if let Some(pattern) = enemy.pattern {
            problems.report_fault(env, frame_context, SourceRef::Pattern(pattern));
        }
    }
}
