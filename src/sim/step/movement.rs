//! Moves the playfield, the blocks, the player and the enemies.

use super::collider::Collider;
use super::hit::{Hit, Struck};
use super::inspection::Party;
use super::inspector::Inspector;
use crate::collision::tiles::CollisionMap;
use crate::collision::{Contact, Impact};
use crate::level::Level;
use crate::math::Vec2;
use crate::pattern::SourceRef;
use crate::sim::actors::Actors;
use crate::sim::actors::enemies::Enemies;
use crate::sim::actors::player::Player;
use crate::sim::bullets::pool::Pools;
use crate::sim::env::Env;
use crate::sim::flags::Flags;
use crate::sim::footprint::Footprint;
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
    let Some(scrolling) = level.map().scrolling() else { return };
    let Some(rail) = rail_of(level) else { return };
    // The speed follows the stage's clock, not the world's.
    let mut frame_context = frame_context();
    frame_context.frame = stage.clock;
    stage.scroll_by(rail, scrolling.speed_at(&frame_context, env.options.seed));
    for team in Team::ALL {
        pools[team].carry(stage.scroll);
    }
}

/// Moves the blocks, which carry and push the player, and adds a hit if one crushes them.
pub fn move_blocks(
    level: &Level,
    stage: &mut Stage,
    player: &mut Player,
    flags: &Flags,
    hits: &mut Vec<Hit>,
    inspector: &mut Inspector<'_>,
) {
    if stage.walls.blocks.is_empty() {
        return;
    }
    let from = player.centre();
    let carried = player.move_with_blocks(level, &mut stage.walls, flags);
    let half_size = player.body(&level.map().player, level.collision_map()).size() / 2.0;
    inspector.record_box_contacts(Party::Player, half_size, from, Vec2::ZERO, &carried.pushes);
    if let Some(crush) = carried.crush {
        hits.push(Hit { a: Struck::Crush(crush.surface), ..harm(level, player, crush.contact) });
    }
}

/// Takes the player along with a scrolling playfield, and adds a hit if they are crushed.
pub fn carry_player(
    level: &Level,
    stage: &Stage,
    player: &mut Player,
    hits: &mut Vec<Hit>,
    footprint: &mut Footprint,
) {
    let scroll = stage.scroll;
    if scroll == Vec2::ZERO {
        return;
    }
    let tuning = &level.map().player;
    footprint.add(stage.playfield);
    footprint.add(player.ride(tuning, &stage.walls.collision_map, stage.playfield, scroll));
    if player.is_crushed(tuning, level.collision_map(), stage.playfield, scroll) {
        let normal = -scroll.normalize();
        let contact = Contact { point: player.centre(), normal, depth: scroll.length() };
        hits.push(harm(level, player, contact));
    }
}

/// Moves the player by their input, and adds a hit if they touch a hazard. Returns the number of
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
    let was_blocked = player.blocked.as_vec2();
    let within_playfield =
        CollisionMap { bounds: stage.playfield, ..stage.walls.collision_map.clone() };
    let player_move = player.walk(tuning, &within_playfield, input);
    player.update_activity(tuning);
    if let Some(contact) = player.hazard_contact(tuning, level.collision_map()) {
        hits.push(harm(level, player, contact));
    }
    inspector.record_player_move(&player_move, was_blocked);
    player_move.moved.contacts.len()
}

/// Returns a hit of the player by the map itself, at the end of their move.
fn harm(level: &Level, player: &Player, contact: Contact) -> Hit {
    let b = Collider::player(player.sweep(level.map().player.radius));
    Hit { a: Struck::Hazard, b, impact: Impact::at(1.0, contact) }
}

/// Moves each enemy: on foot, or along its route or with its parent, and by its pattern.
pub fn move_enemies(
    env: &Env<'_>,
    frame_context: &FrameContext,
    stage: &Stage,
    actors: &mut Actors,
    problems: &mut Problems,
    footprint: &mut Footprint,
    inspector: &mut Inspector<'_>,
) {
    let player = actors.player.centre();
    let enemies = &mut actors.enemies;
    // A part has a higher id than its parent, which has thus moved already.
    for row in 0..enemies.all.len() {
        let parent = enemies.parent_of(&enemies.all[row]).map(|parent| parent.circle.centre);
        let enemy = &mut enemies.all[row];
        match parent {
            Some(parent) => enemy.follow(parent, env.level, frame_context, stage.scroll, player),
            None if let Some(walker) = &enemy.kind(env.level).walker => {
                let was_blocked = enemy.gait.map_or(Vec2::ZERO, |gait| gait.blocked.as_vec2());
                let moved = enemy.walk(walker, stage, footprint);
                let party = Party::Enemy(enemy.id);
                let half_size = Vec2::splat(enemy.circle.radius);
                inspector.record_box_contacts(
                    party,
                    half_size,
                    moved.start.as_vec2(),
                    was_blocked,
                    &moved.contacts,
                );
            }
            None => enemy.advance(env.level, frame_context, stage, player, footprint),
        }
        if let Some(pattern) = enemy.pattern {
            problems.report_fault(env, frame_context, SourceRef::Pattern(pattern));
        }
    }
}
