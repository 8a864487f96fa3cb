//! What a brush is loaded with.

use std::sync::Arc;

use crate::collision::tiles::{Cell, Flip};
use crate::map::{TerrainId, Tile, TileBlock};
use crate::math::{IVec2, ivec2};

/// What goes in one cell. The collision grid takes its cell, a layer its tile, and a terrain
/// layer its terrain and its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellContents {
    pub cell: Cell,
    pub terrain: TerrainId,
    pub tile: Tile,
}

impl CellContents {
    pub const NONE: Self = Self { cell: Cell::Empty, terrain: TerrainId::NONE, tile: Tile::NONE };

    pub fn flipped(self, flip: Flip) -> Self {
        Self { cell: self.cell.flipped(flip), tile: self.tile.flipped(flip), ..self }
    }
}

impl From<Cell> for CellContents {
    fn from(cell: Cell) -> Self {
        Self { cell, ..Self::NONE }
    }
}

impl From<Tile> for CellContents {
    fn from(tile: Tile) -> Self {
        Self { tile, ..Self::NONE }
    }
}

/// A block of cells' contents, row by row. Empty ones leave the map as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub size: IVec2,
    pub cells: Arc<[CellContents]>,
}

impl Stamp {
    pub fn single(contents: impl Into<CellContents>) -> Self {
        Self { size: IVec2::ONE, cells: [contents.into()].into() }
    }

    pub fn from_fn(size: IVec2, contents: impl Fn(IVec2) -> CellContents) -> Self {
        let places = (0..size.element_product()).map(|index| ivec2(index % size.x, index / size.x));
        Self { size, cells: places.map(contents).collect() }
    }

    pub fn of_tiles(block: &TileBlock) -> Self {
        Self::from_fn(block.size(), |place| block.get(place).into())
    }

    /// Its tiles, unless it is too large to be saved.
    pub fn to_tiles(&self) -> Result<TileBlock, String> {
        TileBlock::from_fn(self.size, |place| self.get(place).tile)
    }

    pub fn get(&self, place: IVec2) -> CellContents {
        self.row(place.y)[place.x as usize]
    }

    /// The same stamp with each cell that is not empty changed.
    pub fn mapped(&self, mut change: impl FnMut(CellContents) -> CellContents) -> Self {
        let changed =
            |&old: &CellContents| if old == CellContents::NONE { old } else { change(old) };
        Self { size: self.size, cells: self.cells.iter().map(changed).collect() }
    }

    pub fn row(&self, y: i32) -> &[CellContents] {
        &self.cells[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&contents| contents == CellContents::NONE)
    }

    /// Flips or turns the stamp as a whole, and each of its cells with it.
    pub fn flipped(&self, flip: Flip) -> Self {
        let inverse = flip.inverse();
        let size = flip.size_after(self.size);
        Self::from_fn(size, |place| self.get(inverse.place_after(place, size)).flipped(flip))
    }
}
