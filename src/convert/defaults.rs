//! What a map needs in order to play, and that neither Tiled nor LDtk describes.

use super::common::collision_sources::CollisionSource;
use super::common::names::{best_start, is_like, label_of};
use super::common::notes::Notes;
use crate::collision::tiles::Cell;
use crate::map::{Camera, Following, Hero, Map, OnHit, PlayerMover, Ship};
use crate::math::{IVec2, Vec2, ivec2, vec2};

/// A map of more cells than this gets a camera that follows the player.
const WHOLE_MAP_CELLS: Vec2 = vec2(60.0, 40.0);
/// How much such a camera shows.
const SCREEN_CELLS: Vec2 = vec2(32.0, 18.0);
/// The height of cell for which the default speeds are tuned.
const TUNED_CELL_PX: f32 = 16.0;
/// How far from the middle of a map the player's start is looked for.
const START_SEARCH_CELLS: i32 = 128;

/// Guesses whether a map is seen from the side. Ladders, one-way platforms and slopes that can be
/// walked on make sense only under gravity.
pub fn looks_like_a_platformer(map: &Map, sources: &[CollisionSource]) -> bool {
    let is_floor_slope = |cell: &Cell| cell.slope().is_some_and(|slope| slope.corner.y > 0);
    let needs_gravity = |source: &CollisionSource| {
        matches!(source.kind, Cell::Ladder | Cell::OneWay)
            || source.tiles.values().any(is_floor_slope)
            || is_like(&source.name, &["platform"])
    };
    sources.iter().any(needs_gravity) || is_like(&map.name, &["platform"])
}

/// Gives a foreign map a player and a camera that suit its cells.
pub fn add_defaults(map: &mut Map, is_platformer: bool, notes: &mut Notes) {
    let scale = map.cell_size[1] / TUNED_CELL_PX;
    if is_platformer {
        map.player.mover = PlayerMover::Platformer(scaled_hero(scale));
        map.player.on_hit = OnHit::Respawn;
        notes.guessed("the player is a platformer hero");
    } else {
        let ship = Ship { speed: 2.0 * scale, focus_speed: scale, ..Ship::default() };
        map.player.mover = PlayerMover::Ship(ship);
        notes.guessed("the player is a ship, which moves in all directions");
    }

    if let Some(start) = best_start(&map.entities) {
        notes.guessed(format!("the player starts at the object {:?}", label_of(start)));
        map.player.position = start.position().into();
    } else {
        notes.guessed("no object is called player or spawn, so the player starts in a free cell");
        let cell = free_cell(map, is_platformer);
        map.player.position = ((cell.as_vec2() + 0.5) * Vec2::from(map.cell_size)).into();
    }

    if map.cells.size().as_vec2().cmpgt(WHOLE_MAP_CELLS).any() {
        let size = SCREEN_CELLS * Vec2::from(map.cell_size);
        map.camera = Camera::Following(Following { size: size.into() });
    }
    map.shows_collision = map.layers.iter().all(|layer| !layer.visible);
}

fn scaled_hero(scale: f32) -> Hero {
    let mut hero = Hero::default();
    hero.run_speed *= scale;
    hero.acceleration *= scale;
    hero.fall_speed *= scale;
    hero.climb_speed *= scale;
    hero
}

/// Finds the empty cell that is nearest to the middle, if possible one on a floor for a hero.
fn free_cell(map: &Map, wants_floor: bool) -> IVec2 {
    let middle = map.cells.size() / 2;
    let offsets = || -START_SEARCH_CELLS..=START_SEARCH_CELLS;
    let nearby = offsets().flat_map(|y| offsets().map(move |x| middle + ivec2(x, y)));
    let free =
        nearby.filter(|&place| map.cells.contains(place) && map.cells.get(place) == Cell::Empty);
    let best = free.min_by_key(|&place| {
        let lacks_floor = wants_floor && map.cells.get(place + IVec2::Y) != Cell::Solid;
        (lacks_floor, place.distance_squared(middle))
    });
    best.unwrap_or(middle)
}
