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

/// A block of marks, row by row. Empty ones leave the map as it is.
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
        Self {
            size,
            cells: (0..size.element_product())
                .map(|at| contents(ivec2(at % size.x, at / size.x)))
                .collect(),
        }
    }

    pub fn row(&self, y: i32) -> &[CellContents] {
        &self.cells[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&contents| contents == CellContents::NONE)
    }

    pub fn flipped(&self, flip: Flip) -> Self {
        let undo = Flip::all().find(|&undo| flip.then(undo) == Flip::NONE).unwrap_or_default();
        let size = flip.size_after(self.size);
        Self::from_fn(size, |place| {
            let source = undo.place_after(place, size);
            self.row(source.y)[source.x as usize].flipped(flip)
        })
    }
}
