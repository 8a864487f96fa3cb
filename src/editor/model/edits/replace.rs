//! Replacing one tile, terrain or kind of collision wherever it is.

use super::cell_selection::CellSelection;
use super::paint::Paint;
use super::raster::{Block, Run};
use super::surface::Surface;
use crate::collision::tiles::Flip;
use crate::map::renumber::remap_named_tiles;
use crate::map::{Map, PlacedLayer, Tile};
use crate::math::IVec2;

/// Paints over all that is like the cell at `place`.
pub fn replace(paint: &Paint, place: IVec2, map: &mut Map) {
    let grid = paint.surface.grid(map);
    if !grid.whole().contains(place) {
        return;
    }
    let paint = Paint { mirrors: [false; 2], ..paint.clone() };
    let shown = paint.surface.copy_as_shown(map, Block::between(place, place)).cells[0].tile;
    if shown == Tile::NONE {
        let like = CellSelection::of_like_cells(map, paint.surface, grid, place);
        paint.apply(&like.runs_in(grid), map);
    } else {
        replace_tile(&paint, shown, map);
    }
}

/// Replaces a tile on every layer that is not locked. Where it is flipped, so is what replaces it. A
/// single tile also takes its place in diagrams, rules and stamps.
fn replace_tile(paint: &Paint, old: Tile, map: &mut Map) {
    let flip_from_old = |tile: Tile| old.flip().inverse().then(tile.flip());
    for index in 0..map.layers.len() {
        if PlacedLayer::new(map, &map.layers[index]).is_locked() {
            continue;
        }
        let mut runs_by_flip: [Vec<Run>; 8] = Default::default();
        for (place, tile) in map.layers[index].tiles.0.all_occupied() {
            if tile.unflipped() != old.unflipped() {
                continue;
            }
            let runs = &mut runs_by_flip[usize::from(flip_from_old(tile).0)];
            match runs.last_mut() {
                Some(run) if run.first + IVec2::X * run.length == place => run.length += 1,
                _ => runs.push(Run { first: place, length: 1 }),
            }
        }
        for (bits, runs) in (0..).zip(runs_by_flip).filter(|(_, runs)| !runs.is_empty()) {
            let stamp =
                paint.stamp.as_ref().map(|stamp| stamp.mapped(|each| each.flipped(Flip(bits))));
            Paint { surface: Surface::Layer(index), stamp, ..paint.clone() }.apply(&runs, map);
        }
    }
    if let Some(stamp) = &paint.stamp
        && let [new] = stamp.cells[..]
    {
        remap_named_tiles(map, &mut |tile| {
            if tile.unflipped() == old.unflipped() {
                new.tile.flipped(flip_from_old(tile))
            } else {
                tile
            }
        });
    }
}
