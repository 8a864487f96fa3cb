//! What a map needs in order to play, and that neither Tiled nor LDtk describes.

mod genre;
mod roles;
mod start;

use std::ops::RangeInclusive;

pub use genre::Genre;
pub use roles::{give_roles, give_terrains_collision};
pub use start::{place_start, start_room};

use super::common::names::{best_start, is_like};
use crate::map::{Camera, Following, Hero, Map, OnHit, Player, PlayerMover, Scrolling, Ship};
use crate::math::{Vec2, vec2};

/// A map of more cells than this gets a camera that follows the player.
const WHOLE_MAP_CELLS: Vec2 = vec2(60.0, 40.0);
/// How much such a camera shows.
const SCREEN_CELLS: Vec2 = vec2(32.0, 18.0);
/// The height of cell for which the default speeds are tuned.
const TUNED_CELL_PX: f32 = 16.0;
/// The heights of a start's picture that a hero takes on, and how many of those such a hero jumps.
const GIANT_CELLS: RangeInclusive<f32> = 3.0..=16.0;
const GIANT_JUMP_HEIGHTS: f32 = 2.0;
/// Keeps the speeds within their fields.
const MAX_SCALE: f32 = 100.0;
/// The height of a stage's screen, as a share of its width.
const STAGE_ASPECT: f32 = 4.0 / 3.0;

/// A player for a kind of game, who suits the cells of the map in which it starts. Where the object at the
/// start is far taller than a cell, a hero takes its size and its picture.
pub fn player_for(genre: Genre, map: &Map) -> Player {
    let cell_px = map.cell_size[1];
    if genre != Genre::Platformer {
        let scale = cell_px / TUNED_CELL_PX;
        let ship = Ship { speed: 2.0 * scale, focus_speed: scale, ..Ship::default() };
        return Player { mover: PlayerMover::Ship(ship), ..Player::default() };
    }
    let start_type = best_start(&map.entities).and_then(|start| map.entity_type_of(start));
    let model = start_type
        .filter(|kind| kind.sprite.is_some() && GIANT_CELLS.contains(&(kind.size[1] / cell_px)));
    let height_cells = model.map_or(1.0, |kind| kind.size[1] / cell_px);
    let mut hero = Hero::default();
    if model.is_some() {
        hero.size = [height_cells / 2.0, height_cells];
        hero.jump_height = GIANT_JUMP_HEIGHTS * height_cells;
    }
    let scale =
        (cell_px * hero.jump_height / Hero::default().jump_height / TUNED_CELL_PX).min(MAX_SCALE);
    hero.run_speed *= scale;
    hero.acceleration *= scale;
    hero.fall_speed *= scale;
    hero.climb_speed *= scale;
    let sprite = model.and_then(|kind| kind.sprite.clone());
    let pickup_radius = Player::default().pickup_radius.max(height_cells * cell_px / 2.0);
    Player {
        mover: PlayerMover::Platformer(hero),
        on_hit: OnHit::Respawn,
        sprite,
        pickup_radius,
        ..Player::default()
    }
}

/// Gives a map a camera that suits its size and its kind of game.
pub fn set_camera(map: &mut Map, genre: Genre, parallax_centre: Option<Vec2>) {
    if genre == Genre::Stage {
        let width_px = map.bounds().size().x;
        map.camera = Camera::Scrolling(Scrolling {
            size: [width_px, (width_px * STAGE_ASPECT).round()],
            ..Scrolling::default()
        });
    } else if map.cells.size().as_vec2().cmpgt(WHOLE_MAP_CELLS).any() {
        let size = SCREEN_CELLS * Vec2::from(map.cell_size);
        map.camera = Camera::Following(Following { size: size.into() });
    }
    if let Some(centre) = parallax_centre {
        map.parallax_origin = (centre - map.screen_size() / 2.0).into();
    }
}

/// Draws the topmost layers over the player if they are named so.
pub fn put_foreground_in_front(map: &mut Map) {
    let from_the_top = map.layers.iter_mut().rev().filter(|layer| layer.visible);
    for layer in from_the_top {
        if !is_like(
            &layer.name,
            &["foreground", "fg", "front", "above", "over", "overhead", "roof"],
        ) {
            break;
        }
        layer.in_front = true;
    }
}
