//! What a brush is loaded with.

use std::sync::Arc;

use crate::collision::tiles::{Cell, Flip};
use crate::map::Tile;
use crate::math::{IVec2, ivec2};

/// What goes in one cell. The collision grid takes its cell, and a layer its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellContents {
    pub cell: Cell,
    pub tile: Tile,
}

impl CellContents {
    pub const NONE: Self = Self { cell: Cell::Empty, tile: Tile::NONE };

    pub fn flipped(self, flip: Flip) -> Self {
        Self { cell: self.cell.flipped(flip), tile: self.tile.flipped(flip) }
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

    pub fn row(&self, y: i32) -> &[CellContents] {
        &self.cells[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&contents| contents == CellContents::NONE)
    }

    /// Flips or turns the stamp as a whole, and each of its cells with it.
    pub fn flipped(&self, flip: Flip) -> Self {
        let inverse =
            Flip::all().find(|&inverse| flip.then(inverse) == Flip::NONE).unwrap_or_default();
        let size = flip.size_after(self.size);
        Self::from_fn(size, |place| {
            let source = inverse.place_after(place, size);
            self.row(source.y)[source.x as usize].flipped(flip)
        })
    }
}
