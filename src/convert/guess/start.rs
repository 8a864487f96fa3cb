//! Where the player starts in a foreign map.

use std::cmp::Reverse;

use super::Genre;
use crate::collision::tiles::{Cell, CellGrid, Grid};
use crate::convert::common::names::{best_start, doubt_as_start, label_of};
use crate::map::{Map, Tile};
use crate::math::{DVec2, IVec2, Vec2, ivec2};

/// A start is looked for in at most so many columns and rows.
const MAX_SIDE_CELLS: i32 = 512;

/// The index of the room whose start is the plainest.
pub fn start_room(maps: &[Map]) -> usize {
    let doubt = |map: &Map| best_start(&map.entities).and_then(doubt_as_start).unwrap_or(u8::MAX);
    (0..maps.len()).min_by_key(|&index| doubt(&maps[index])).unwrap_or(0)
}

/// Puts the player at the object that marks the start, or else in a likely place. Returns which it was.
pub fn place_start(map: &mut Map, genre: Genre) -> String {
    if let Some(start) = best_start(&map.entities) {
        let note = format!("the player starts at the object {:?}", label_of(start));
        map.player.position = start.position().into();
        return note;
    }
    let size = map.cells.size();
    let (wanted, place_name) = match genre {
        Genre::Platformer => (ivec2(0, size.y - 1), "on a floor near the left"),
        Genre::Stage => (ivec2(size.x / 2, (size.y - 3).max(0)), "at the bottom"),
        Genre::TopDown => (middle_of_walls(&map.cells), "near the middle"),
    };
    let cell = free_cell(map, genre, wanted);
    map.player.position = ((cell.as_vec2() + 0.5) * Vec2::from(map.cell_size)).into();
    format!("no object is called player or spawn, so the player starts {place_name}")
}

/// The mean place of the cells that collide, or else the middle. A map may be far larger than what is on it.
fn middle_of_walls(cells: &CellGrid) -> IVec2 {
    let sum: DVec2 = cells.all_occupied().map(|(place, _)| place.as_dvec2() + 0.5).sum();
    if cells.is_blank() { cells.size() / 2 } else { (sum / cells.count() as f64).as_ivec2() }
}

/// The free cell that is nearest to `wanted`, in the part of the map where the game most likely is.
fn free_cell(map: &Map, genre: Genre, wanted: IVec2) -> IVec2 {
    let cells = &map.cells;
    let size = cells.size().min(IVec2::splat(MAX_SIDE_CELLS));
    let first = (wanted - size / 2).clamp(IVec2::ZERO, cells.size() - size);
    let mut things = Grid::<bool>::empty(cells.size());
    for entity in &map.entities {
        things.set((entity.position() / Vec2::from(map.cell_size)).floor().as_ivec2(), true);
    }
    let has_floor =
        |place: IVec2| matches!(cells.get(place + IVec2::Y), Cell::Solid | Cell::OneWay);
    // The void around a room has no things in it, and no floor under a hero.
    let main_space = open_spaces(cells, first, size).into_iter().max_by_key(|space| {
        let has_footing = genre == Genre::Platformer && space.iter().any(|&place| has_floor(place));
        (has_footing, space.iter().filter(|&&place| things.get(place)).count(), space.len())
    });
    let free = main_space.into_iter().flatten().filter(|&place| cells.get(place) == Cell::Empty);
    let best = free.min_by_key(|&place| {
        if genre != Genre::Platformer {
            let has_art = map.layers.iter().any(|layer| layer.tiles.0.get(place) != Tile::NONE);
            return (
                genre == Genre::TopDown && !has_art,
                place.distance_squared(wanted),
                Reverse(0),
            );
        }
        let has_room = has_floor(place) && cells.get(place - IVec2::Y) == Cell::Empty;
        // The very first column is mostly under the edge of the screen.
        (!has_room, (place.x - 1).abs(), Reverse(place.y))
    });
    best.unwrap_or(wanted)
}

/// Lists the cells of each connected space that has no wall, within a rectangle.
fn open_spaces(cells: &CellGrid, first: IVec2, size: IVec2) -> Vec<Vec<IVec2>> {
    let mut is_seen = Grid::<bool>::empty(size);
    let mut claim = |place: IVec2| {
        let is_new = is_seen.contains(place - first)
            && !is_seen.get(place - first)
            && !cells.get(place).is_wall();
        is_seen.set(place - first, true);
        is_new
    };
    let mut spaces = Vec::new();
    for index in 0..size.element_product() {
        let seed = first + ivec2(index % size.x, index / size.x);
        if !claim(seed) {
            continue;
        }
        let mut space = vec![seed];
        let mut done = 0;
        while let Some(&place) = space.get(done) {
            done += 1;
            let neighbours =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| place + step);
            space.extend(neighbours.into_iter().filter(|&next| claim(next)));
        }
        spaces.push(space);
    }
    spaces
}
