//! Cells in shared, copy-on-write chunks: a clone costs a pointer, and an edit one chunk.

use std::sync::Arc;

use super::Cell;
use crate::math::{IVec2, ivec2};

/// One bit of a `u64` for each cell of a chunk's row.
const CHUNK_SIDE: i32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Chunk {
    cells: [[Cell; CHUNK_SIDE as usize]; CHUNK_SIDE as usize],
    /// Which cells of each row are not empty, to cross open space quickly.
    occupied: [u64; CHUNK_SIDE as usize],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGrid {
    size: IVec2,
    chunks: Arc<Vec<Arc<Chunk>>>,
}

impl CellGrid {
    pub const MAX_SIDE: i32 = 65_536;
    pub const MAX_CELLS: i32 = 4096 * 4096;

    /// An empty grid, or the limit that this size breaks.
    pub fn new(columns: usize, rows: usize) -> Result<Self, String> {
        Self::check_size(columns, rows)?;
        Ok(Self::empty(ivec2(columns as i32, rows as i32)))
    }

    pub fn check_size(columns: usize, rows: usize) -> Result<(), String> {
        if !(1..=Self::MAX_SIDE as usize).contains(&columns.max(rows)) || columns.min(rows) == 0 {
            return Err(format!("a map has from 1 to 65,536 cells a side, not {columns} x {rows}"));
        }
        if columns.saturating_mul(rows) > Self::MAX_CELLS as usize {
            return Err(format!(
                "a map has at most 4096 x 4096 cells in all, not {columns} x {rows}"
            ));
        }
        Ok(())
    }

    /// For sizes that are known to be within the limits.
    pub fn empty(size: IVec2) -> Self {
        let blank = Arc::new(Chunk { cells: [[Cell::Empty; _]; _], occupied: [0; _] });
        let chunks = ((size + CHUNK_SIDE - 1) / CHUNK_SIDE).element_product();
        Self { size, chunks: Arc::new(vec![blank; chunks as usize]) }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn contains(&self, place: IVec2) -> bool {
        (place.cmpge(IVec2::ZERO) & place.cmplt(self.size)).all()
    }

    /// The chunk, row and column of a cell within the grid.
    fn address(&self, place: IVec2) -> (usize, usize, usize) {
        let (chunk, within) = (place / CHUNK_SIDE, place % CHUNK_SIDE);
        let chunks_across = (self.size.x + CHUNK_SIDE - 1) / CHUNK_SIDE;
        ((chunk.y * chunks_across + chunk.x) as usize, within.y as usize, within.x as usize)
    }

    /// Everything outside the grid is empty.
    pub fn get(&self, place: IVec2) -> Cell {
        if !self.contains(place) {
            return Cell::Empty;
        }
        let (chunk, row, column) = self.address(place);
        self.chunks[chunk].cells[row][column]
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, place: IVec2, cell: Cell) {
        if !self.contains(place) || self.get(place) == cell {
            return;
        }
        let (chunk, row, column) = self.address(place);
        let chunk = Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk]);
        chunk.cells[row][column] = cell;
        chunk.occupied[row] &= !(1 << column);
        chunk.occupied[row] |= u64::from(cell != Cell::Empty) << column;
    }

    /// The cells from `first` to `last` inclusive that are not empty, row by row.
    pub fn occupied(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size - 1));
        let mut next = first;
        std::iter::from_fn(move || {
            while next.y <= last.y && first.x <= last.x {
                if next.x > last.x {
                    next = ivec2(first.x, next.y + 1);
                    continue;
                }
                let (chunk, row, column) = self.address(next);
                let ahead = self.chunks[chunk].occupied[row] >> column;
                if ahead & 1 == 1 {
                    next.x += 1;
                    return Some((next - IVec2::X, self.chunks[chunk].cells[row][column]));
                }
                next.x += (ahead.trailing_zeros() as i32).min(CHUNK_SIDE - column as i32);
            }
            None
        })
    }

    pub fn all_occupied(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.occupied(IVec2::ZERO, self.size)
    }

    /// The same cells on a grid of another size, anchored at the top left.
    pub fn resized(&self, columns: usize, rows: usize) -> Result<Self, String> {
        let mut resized = Self::new(columns, rows)?;
        self.all_occupied().for_each(|(place, cell)| resized.set(place, cell));
        Ok(resized)
    }

    /// The memory that this grid holds and `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.chunks, &other.chunks) {
            return 0;
        }
        let is_shared = |at: usize| {
            other.chunks.get(at).is_some_and(|theirs| Arc::ptr_eq(&self.chunks[at], theirs))
        };
        let own = (0..self.chunks.len()).filter(|&at| !is_shared(at)).count();
        own * size_of::<Chunk>() + size_of_val(self.chunks.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn occupied_cells_are_found_across_chunk_borders() {
        let mut grid = CellGrid::new(200, 70).unwrap();
        let places = [ivec2(0, 0), ivec2(63, 0), ivec2(64, 0), ivec2(199, 63), ivec2(130, 69)];
        places.iter().for_each(|&place| grid.set(place, Cell::Ladder));
        grid.set(ivec2(5, 5), Cell::Solid);
        grid.set(ivec2(5, 5), Cell::Empty);
        assert!(grid.all_occupied().map(|(place, _)| place).eq(places));
        assert!(
            grid.occupied(ivec2(1, -9), ivec2(130, 900))
                .map(|(place, _)| place)
                .eq([places[1], places[2], places[4]])
        );
    }

    #[test]
    fn an_edit_copies_one_chunk_and_leaves_the_original() {
        let original = CellGrid::new(4096, 4096).unwrap();
        let mut edited = original.clone();
        edited.set(ivec2(100, 100), Cell::Solid);
        assert_eq!(original.get(ivec2(100, 100)), Cell::Empty);
        assert_eq!(edited.bytes_beyond(&original), size_of::<Chunk>() + 4096 * size_of::<usize>());
    }

    #[test]
    fn limits_are_named() {
        assert!(CellGrid::new(65_536, 256).is_ok());
        assert!(CellGrid::new(65_537, 1).unwrap_err().contains("65,536"));
        assert!(CellGrid::new(4097, 4096).unwrap_err().contains("4096 x 4096"));
        assert!(CellGrid::new(0, 3).is_err());
    }
}
