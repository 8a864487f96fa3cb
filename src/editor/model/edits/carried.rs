//! Keeps the collision grid in line with what tiles and terrains carry.
//!
//! Painting such a tile on a layer that is aligned with the collision grid paints its cell too. Erasing it
//! takes the cell away again, unless that has been changed by hand since.

use super::surface::Surface;
use crate::collision::tiles::Cell;
use crate::map::{Map, Tile, TileCollision};
use crate::math::{IVec2, ivec2};

/// Returns the cell of each tile. It is quick on the long runs of one tile that maps are made of.
pub fn of_row(carried: &TileCollision, tiles: &[Tile]) -> Vec<Cell> {
    // A row that equals itself moved by one is all one tile.
    if let Some(&first) = tiles.first()
        && tiles[1..] == tiles[..tiles.len() - 1]
    {
        return vec![carried.by(first); tiles.len()];
    }
    let mut cells = vec![Cell::Empty; tiles.len()];
    let mut last_tile = Tile::NONE;
    let mut last_cell = Cell::Empty;
    for (cell, &tile) in cells.iter_mut().zip(tiles) {
        if tile != last_tile {
            last_tile = tile;
            last_cell = carried.by(tile);
        }
        *cell = last_cell;
    }
    cells
}

/// Returns what the topmost tile at a place carries, of those that carry anything.
fn topmost_at(carried: &TileCollision, map: &Map, place: IVec2) -> Cell {
    let cells = map.layers.iter().rev().map(|layer| (layer, carried.by(layer.tiles.0.get(place))));
    cells
        .into_iter()
        .find(|&(layer, cell)| cell != Cell::Empty && map.is_aligned(layer))
        .map_or(Cell::Empty, |(_, cell)| cell)
}

/// Makes a row of the collision grid follow a layer whose tiles carried `before`, and now carry `after`.
/// Only the cells for which `is_affected` holds are touched.
pub fn update_row(
    carried: &TileCollision,
    map: &mut Map,
    first: IVec2,
    [before, after]: [&[Cell]; 2],
    is_affected: impl Fn(usize) -> bool,
) {
    let mut cells = map.cells.read(first, after.len());
    for (x, cell) in cells.iter_mut().enumerate() {
        if !is_affected(x) {
            continue;
        }
        if after[x] != Cell::Empty {
            *cell = after[x];
        } else if before[x] != Cell::Empty && *cell == before[x] {
            *cell = topmost_at(carried, map, first + ivec2(x as i32, 0));
        }
    }
    map.cells.write(first, &cells);
}

/// Has the tiles that are painted already follow a change in what they carry.
pub fn follow_tiles(map: &mut Map, previous: &Map) {
    let new = TileCollision::of(map);
    let old = TileCollision::of(previous);
    if new == old || map.tilesets.len() != previous.tilesets.len() {
        return;
    }
    let whole = Surface::Collision.grid(map).whole();
    for index in 0..map.layers.len() {
        if !previous.layers.get(index).is_some_and(|layer| previous.is_aligned(layer)) {
            continue;
        }
        for run in whole.runs() {
            let tiles = map.layers[index].tiles.0.read(run.first, run.length as usize);
            let before = of_row(&old, &tiles);
            let after = of_row(&new, &tiles);
            update_row(&new, map, run.first, [&before, &after], |x| before[x] != after[x]);
        }
    }
}

/// Has the terrains that are painted already follow a change in what they carry. A cell whose collision
/// has been changed by hand keeps that.
pub fn follow_terrains(map: &mut Map, previous: &Map) {
    let changes: Vec<[Cell; 2]> = previous
        .terrains
        .iter()
        .zip(&map.terrains)
        .map(|(old, new)| [old.collision, new.collision])
        .collect();
    if map.terrains.len() != previous.terrains.len() || changes.iter().all(|[old, new]| old == new)
    {
        return;
    }
    let mut cells = map.cells.clone();
    for layer in map.layers.iter().filter(|layer| map.is_aligned(layer)) {
        for (place, terrain) in
            layer.terrain.iter().flat_map(|terrain| terrain.cells.0.all_occupied())
        {
            if let Some(&[old, new]) = terrain.index().and_then(|index| changes.get(index))
                && cells.get(place) == old
            {
                cells.set(place, new);
            }
        }
    }
    map.cells = cells;
}
