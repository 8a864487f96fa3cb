//! Cells and entities as the RON text of a small map, so that they can be pasted in any other.

use std::collections::{BTreeMap, BTreeSet};

use super::raster::Block;
use super::stamp::{CellContents, Stamp};
use super::surface::{Surface, paint_block};
use super::tilesets::{copy_embedded, copy_tileset};
use crate::collision::tiles::CellGrid;
use crate::document::Document;
use crate::file::to_ron;
use crate::map::{Entity, Layer, Map};
use crate::math::{Aabb, IVec2, Vec2};

/// The text of a block of cells, with the tilesets that it draws from.
pub fn copy_cells(map: &Map, surface: Surface, block: Block) -> String {
    let mut copied = Map { cells: CellGrid::empty(block.size), ..Map::default() };
    if let Surface::Layer(_) = surface {
        copied.layers.push(Layer::default());
    }
    let stamp = move_stamp(&surface.copy(map, block), map, &mut copied);
    let at_origin = Block { first: IVec2::ZERO, ..block };
    paint_block(surface_of(&copied), Some(stamp), at_origin, &mut copied);
    to_ron(&Document::Map(Box::new(copied)))
}

/// The text of some entities, with their types.
pub fn copy_entities(map: &Map, indices: &[usize]) -> String {
    let cells = CellGrid::empty(IVec2::ONE);
    let mut copied = Map { cells, cell_size: map.cell_size, ..Map::default() };
    add_entities(indices.iter().map(|&index| &map.entities[index]), map, Vec2::ZERO, &mut copied);
    to_ron(&Document::Map(Box::new(copied)))
}

/// The surface of a copied map that holds its cells.
pub fn surface_of(copied: &Map) -> Surface {
    if copied.layers.is_empty() { Surface::Collision } else { Surface::Layer(0) }
}

/// The cells of a copied map as a stamp for `map`, which is given the tilesets that they need.
pub fn paste_cells(copied: &Map, map: &mut Map) -> Stamp {
    let surface = surface_of(copied);
    move_stamp(&surface.copy(copied, surface.grid(copied).whole()), copied, map)
}

/// The middle of the entities of a copied map.
pub fn centre_of_entities(copied: &Map) -> Vec2 {
    let mut area = Aabb::NOTHING;
    for entity in &copied.entities {
        area = area.union(Aabb::between(entity.position(), entity.position()));
    }
    area.centre()
}

/// Makes a stamp of `source` fit `map`, by copying its tilesets and renumbering its tiles.
fn move_stamp(stamp: &Stamp, source: &Map, map: &mut Map) -> Stamp {
    let used: BTreeSet<usize> =
        stamp.cells.iter().filter_map(|contents| contents.tile.tileset()).collect();
    let mut new_indices = BTreeMap::new();
    for index in used {
        new_indices.insert(index, copy_tileset(source, index, map));
    }
    let moved = stamp.cells.iter().map(|contents| {
        let tileset = contents.tile.tileset().and_then(|index| new_indices[&index]);
        CellContents { tile: contents.tile.moved_to(tileset), ..*contents }
    });
    Stamp { size: stamp.size, cells: moved.collect() }
}

/// Adds entities of `source`, moved by `offset`, with the types and embedded patterns that they need.
/// A type that the map has by name stays as it is.
pub fn add_entities<'a>(
    entities: impl Iterator<Item = &'a Entity>,
    source: &Map,
    offset: Vec2,
    map: &mut Map,
) {
    for entity in entities {
        if let Some(enemy) = entity.enemy()
            && map.type_index(enemy).is_none()
            && let Some(index) = source.type_index(enemy)
        {
            let mut kind = source.enemy_types[index].clone();
            copy_embedded(&mut kind, source, map);
            map.enemy_types.push(kind);
        }
        map.entities.push_mut(entity.clone()).set_position(entity.position() + offset);
    }
}
