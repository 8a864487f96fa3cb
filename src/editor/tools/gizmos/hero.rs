//! The handles that tune a hero's moves, measured from their start.

use crate::editor::tools::state::HeroMove;
use crate::map::{Map, PlayerMover};
use crate::math::{Vec2, vec2};

/// The limits on a height or a distance, and the step to which it is rounded.
const MIN_CELLS: f32 = 0.25;
const MAX_CELLS: f32 = 256.0;
const STEP_CELLS: f32 = 0.25;

/// For each move that the hero has, the point that it takes them to and that in words.
pub fn gizmos(map: &Map) -> Vec<(HeroMove, Vec2, String)> {
    let PlayerMover::Platformer(hero) = &map.player.mover else { return Vec::new() };
    let place = |cells: Vec2| Vec2::from(map.player.position) + cells * Vec2::from(map.cell_size);
    let mut gizmos = vec![(
        HeroMove::Jump,
        place(Vec2::NEG_Y * hero.jump_height),
        format!("jump {}", hero.jump_height),
    )];
    if let Some(kick) = &hero.wall_jump {
        let title = format!("wall jump {} up, {} out", kick.height, kick.push);
        gizmos.push((HeroMove::WallJump, place(vec2(kick.push, -kick.height)), title));
    }
    if let Some(dash) = &hero.dash {
        gizmos.push((
            HeroMove::Dash,
            place(Vec2::X * dash.distance),
            format!("dash {}", dash.distance),
        ));
    }
    gizmos
}

pub(super) fn move_to(tuned: HeroMove, at: Vec2, map: &mut Map) {
    let offset =
        (at - Vec2::from(map.player.position)) / Vec2::from(map.cell_size) * vec2(1.0, -1.0);
    let cells = ((offset / STEP_CELLS).round() * STEP_CELLS)
        .clamp(Vec2::splat(MIN_CELLS), Vec2::splat(MAX_CELLS));
    let PlayerMover::Platformer(hero) = &mut map.player.mover else { return };
    match tuned {
        HeroMove::Jump => hero.jump_height = cells.y,
        HeroMove::WallJump if let Some(kick) = &mut hero.wall_jump => {
            kick.push = cells.x;
            kick.height = cells.y;
        }
        HeroMove::Dash if let Some(dash) = &mut hero.dash => dash.distance = cells.x,
        HeroMove::WallJump | HeroMove::Dash => {}
    }
}
