//! The longest jump of a hero, as the real mover makes it.

use super::player::Player;
use crate::collision::tiles::CollisionMap;
use crate::map::{self, Hero, PlayerMover};
use crate::math::Vec2;
use crate::sim::input::{Button, Input};

const MAX_POINTS: usize = 300;
/// Between two walls a hero could go on kicking for ever.
const MAX_WALL_JUMPS: u32 = 4;

/// The path of a jump.
#[derive(Debug, Default)]
pub struct JumpArc {
    /// Where the hero is on each frame.
    pub points: Vec<Vec2>,
    /// Where each further move begins, and what it is called.
    pub moves: Vec<(Vec2, &'static str)>,
}

/// Plays a full running jump from `from`. The hero kicks off any wall that they meet, and at the top of
/// each rise takes an air jump, or with none left dashes. A ship has no arc.
pub fn jump_arc(
    tuning: &map::Player,
    collision_map: &CollisionMap,
    from: Vec2,
    facing: f32,
) -> JumpArc {
    let mut arc = JumpArc::default();
    let PlayerMover::Platformer(hero) = &tuning.mover else { return arc };
    let mut player = Player::running(from, hero, facing);
    player.facing = facing;
    player.get_clear(tuning, collision_map, collision_map.bounds);
    arc.points.push(player.centre());
    let mut wall_jumps = 0;
    let mut was_jump_let_go = false;
    while arc.points.len() < MAX_POINTS && player.blocked.y <= 0 {
        let mut input = Input::default().stick([player.facing, 0.0]).button(Button::Jump, true);
        let is_past_top = arc.points.len() > 1 && player.own_move.y >= 0.0;
        if is_past_top && !was_jump_let_go && !player.agility().has_lost_control() {
            if let Some(name) = next_jump(hero, &player, &mut wall_jumps) {
                arc.moves.push((player.centre(), name));
                input = input.button(Button::Jump, false);
            } else if hero.dash.is_some()
                && player.agility().is_dash_ready()
                && player.blocked.x == 0
            {
                arc.moves.push((player.centre(), "dash"));
                input = input.button(Button::Dash, true);
            }
        }
        was_jump_let_go = !input.is_held(Button::Jump);
        player.walk(tuning, collision_map, input);
        arc.points.push(player.centre());
    }
    arc
}

/// The name of the jump that a hero in the air could make now, if any.
fn next_jump(hero: &Hero, player: &Player, wall_jumps: &mut u32) -> Option<&'static str> {
    if hero.wall_jump.is_some() && player.agility().can_kick() {
        *wall_jumps += 1;
        return (*wall_jumps <= MAX_WALL_JUMPS).then_some("wall jump");
    }
    (player.agility().air_jumps_used < hero.air_jumps).then_some("air jump")
}
