//! What a brush is loaded with.

use std::sync::Arc;

use crate::collision::tiles::{Cell, Flip};
use crate::map::Tile;
use crate::math::{IVec2, ivec2};

/// What goes in one cell. The collision grid takes its cell, and a layer its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub cell: Cell,
    pub tile: Tile,
}

impl Mark {
    pub const NONE: Self = Self { cell: Cell::Empty, tile: Tile::NONE };

    pub fn flipped(self, flip: Flip) -> Self {
        Self { cell: self.cell.flipped(flip), tile: self.tile.flipped(flip) }
    }
}

impl From<Cell> for Mark {
    fn from(cell: Cell) -> Self {
        Self { cell, ..Self::NONE }
    }
}

impl From<Tile> for Mark {
    fn from(tile: Tile) -> Self {
        Self { tile, ..Self::NONE }
    }
}

/// A block of marks, row by row. Empty ones leave the map as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub size: IVec2,
    pub marks: Arc<[Mark]>,
}

impl Stamp {
    pub fn single(mark: impl Into<Mark>) -> Self {
        Self { size: IVec2::ONE, marks: [mark.into()].into() }
    }

    pub fn from_fn(size: IVec2, mark: impl Fn(IVec2) -> Mark) -> Self {
        Self {
            size,
            marks: (0..size.element_product())
                .map(|at| mark(ivec2(at % size.x, at / size.x)))
                .collect(),
        }
    }

    pub fn row(&self, y: i32) -> &[Mark] {
        &self.marks[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    pub fn is_blank(&self) -> bool {
        self.marks.iter().all(|&mark| mark == Mark::NONE)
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
