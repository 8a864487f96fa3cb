//! The collision that tiles carry.

use std::collections::BTreeMap;

use super::{Map, Tile};
use crate::collision::tiles::Cell;

/// The collision that each tile of a map carries.
#[derive(Debug, PartialEq)]
pub struct TileCollision(BTreeMap<Tile, Cell>);

impl TileCollision {
    pub fn of(map: &Map) -> Self {
        let mut cells = BTreeMap::new();
        for (index, tileset) in map.tilesets.iter().enumerate() {
            for info in tileset.tiles.iter().filter(|info| info.collision != Cell::Empty) {
                cells.insert(Tile::new(index, info.place()), info.collision);
            }
        }
        Self(cells)
    }

    /// Whether no tile carries any.
    #[cfg(feature = "editor")]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the cell that a tile carries, flipped as the tile is.
    pub fn by(&self, tile: Tile) -> Cell {
        self.0.get(&tile.unflipped()).map_or(Cell::Empty, |cell| cell.flipped(tile.flip()))
    }
}
