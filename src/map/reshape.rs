//! Changes to the size of a map.
//!
//! Three things lie on a map, each in its own units: the collision grid in cells, entities in
//! pixels, and each layer in cells of its own size, from an offset of its own. A change is given in
//! collision cells, so the grid and the entities follow it exactly. A layer follows by the nearest
//! whole number of its own cells. When the whole map moves, its offset takes up the remainder.
//! A layer that moves or repeats has no place on the map, and stays as it is.
//!
//! A change that fails may leave the map half changed.

use super::{Map, PlacedLayer, Rule, TerrainLayer, Tiles};
use crate::collision::tiles::CellGrid;
use crate::math::{IVec2, Vec2};

/// Gives the map another size, and moves all that is on it `by` this many cells.
pub(super) fn resize(map: &mut Map, size: IVec2, by: IVec2) -> Result<(), String> {
    CellGrid::check_size(size.x.max(0) as usize, size.y.max(0) as usize)?;
    let by_px = by.as_vec2() * Vec2::from(map.cell_size);
    map.cells = map.cells.shifted(size, by);
    for index in 0..map.layers.len() {
        if !PlacedLayer::new(map, &map.layers[index]).is_fixed() {
            continue;
        }
        if !map.layers[index].image.is_none() {
            let offset = &mut map.layers[index].offset;
            *offset = (Vec2::from(*offset) + by_px).into();
            continue;
        }
        let cell_size = map.cell_size_of(&map.layers[index]);
        let by_tiles = (by_px / cell_size).round();
        let remainder_px = by_px - by_tiles * cell_size;
        let offset = &mut map.layers[index].offset;
        *offset = (Vec2::from(*offset) + remainder_px).into();

        let layer_size = map.cells_to_cover(&map.layers[index]);
        Tiles::check_size(layer_size)?;
        let tiles = &mut map.layers[index].tiles;
        tiles.0 = tiles.0.shifted(layer_size, by_tiles.as_ivec2());
        if let Some(TerrainLayer { cells, rules, .. }) = &mut map.layers[index].terrain {
            cells.0 = cells.0.shifted(layer_size, by_tiles.as_ivec2());
            move_outcomes(rules, |place| Some(place + by_tiles.as_ivec2()));
        }
    }
    move_positions(map, |position| position + by_px);
    Ok(())
}

/// Rows or columns of cells that are inserted into a map, or removed from it.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The axis along which the map changes: 0 for columns and 1 for rows.
    pub axis: usize,
    /// The line at which the change starts.
    pub first: i32,
    /// How many lines are inserted, or if negative removed.
    pub count: i32,
}

impl Stretch {
    /// Whether this position of the unchanged map lies in the lines that are removed.
    pub fn removes(self, map: &Map, position: Vec2) -> bool {
        let cell_px = map.cell_size[self.axis];
        let first_px = self.first as f32 * cell_px;
        let end_px = first_px - self.count as f32 * cell_px;
        (first_px..end_px).contains(&position[self.axis])
    }

    /// Changes the grids, and moves everything from the first line on. No entity is removed.
    pub fn apply(self, map: &mut Map) -> Result<(), String> {
        let Self { axis, first, count } = self;
        let size = map.cells.size() + IVec2::AXES[axis] * count;
        CellGrid::check_size(size.x as usize, size.y as usize)?;
        let first_px = first as f32 * map.cell_size[axis];
        let by_px = count as f32 * map.cell_size[axis];
        for index in 0..map.layers.len() {
            let layer = &map.layers[index];
            if !PlacedLayer::new(map, layer).is_fixed() {
                continue;
            }
            let layer_size = map.grid_size_of(layer);
            let tile_px = map.cell_size_of(layer)[axis];
            let first_tile = ((first_px - layer.offset[axis]) / tile_px).round() as i32;
            let tile_count = (by_px / tile_px).round() as i32;
            Tiles::check_size((layer_size + IVec2::AXES[axis] * tile_count).max(IVec2::ONE))?;

            let tiles = &mut map.layers[index].tiles;
            tiles.grow_to(layer_size);
            tiles.0 = tiles.0.stretched(axis, first_tile.max(0), tile_count);
            if let Some(TerrainLayer { cells, rules, .. }) = &mut map.layers[index].terrain {
                cells.grow_to(layer_size);
                cells.0 = cells.0.stretched(axis, first_tile.max(0), tile_count);
                move_outcomes(rules, |place| {
                    let moved = place + IVec2::AXES[axis] * tile_count;
                    if place[axis] < first_tile {
                        Some(place)
                    } else {
                        (moved[axis] >= first_tile).then_some(moved)
                    }
                });
            }
        }
        map.cells = map.cells.stretched(axis, first, count);
        move_positions(map, |position| {
            if position[axis] < first_px { position } else { position + Vec2::AXES[axis] * by_px }
        });
        Ok(())
    }
}

fn move_outcomes(rules: &mut [Rule], to: impl Fn(IVec2) -> Option<IVec2>) {
    for outcomes in rules.iter_mut().flat_map(|rule| &mut rule.kept) {
        *outcomes = outcomes.moved(&to);
    }
}

/// Moves every entity, and the player's start.
fn move_positions(map: &mut Map, moved: impl Fn(Vec2) -> Vec2) {
    for entity in &mut map.entities {
        entity.set_position(moved(entity.position()));
    }
    map.player.position = moved(map.player.position.into()).into();
}
