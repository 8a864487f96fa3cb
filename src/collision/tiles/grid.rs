//! A grid of cells in shared, copy-on-write chunks.
//!
//! An edit copies little more than the one chunk that it changes, which is what lets undo keep a snapshot
//! of a large map for every stroke. Each row of a chunk also has a bit for each cell that is not empty,
//! so that a query crosses 64 cells of open space at a time.

use std::ops::Range;

use super::Cell;
use super::chunks::{CHUNK_SIDE, Chunks};
use crate::math::{IVec2, ivec2};

/// Returns a bit for each of up to 64 cells that is not empty. The lowest is the first.
fn occupied_bits<T: Copy + Default + Eq>(cells: &[T]) -> u64 {
    // One multiplication moves the lowest bit of each of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; CHUNK_SIDE as usize];
    for (flag, &cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(cell != T::default());
    }
    let (eights, _) = flags.as_chunks::<8>();
    u64::from_le_bytes(std::array::from_fn(|index| {
        (u64::from_le_bytes(eights[index]).wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// Where a cell is stored.
struct Address {
    chunk: usize,
    row: usize,
    column: usize,
}

/// A rectangle of cells. The default of `T` is the empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T: Eq> {
    size: IVec2,
    /// The chunks, row by row.
    chunks: Chunks<T>,
}

/// The collision grid of a map.
pub type CellGrid = Grid<Cell>;

impl<T: Copy + Default + Eq> Grid<T> {
    /// The most cells that a grid may have across or down.
    pub const MAX_SIDE: i32 = 65_536;
    /// The most cells that a grid may have in all.
    pub const MAX_CELLS: i32 = 4096 * 4096;

    /// Makes an empty grid, or names the limit that this size breaks.
    pub fn new(columns: usize, rows: usize) -> Result<Self, String> {
        Self::check_size(columns, rows)?;
        Ok(Self::empty(ivec2(columns as i32, rows as i32)))
    }

    /// Names the limit that a size breaks, if any.
    pub fn check_size(columns: usize, rows: usize) -> Result<(), String> {
        if columns.min(rows) == 0 || columns.max(rows) > Self::MAX_SIDE as usize {
            return Err(format!("a map has from 1 to 65,536 cells a side, not {columns} x {rows}"));
        }
        if columns.saturating_mul(rows) > Self::MAX_CELLS as usize {
            return Err(format!(
                "a map has at most 4096 x 4096 cells in all, not {columns} x {rows}"
            ));
        }
        Ok(())
    }

    /// Makes an empty grid of a size that is known to be within the limits.
    pub fn empty(size: IVec2) -> Self {
        let chunks = ((size + CHUNK_SIDE - 1) / CHUNK_SIDE).element_product();
        Self { size, chunks: Chunks::blank(chunks as usize) }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether a place is within the grid.
    pub fn contains(&self, place: IVec2) -> bool {
        (place.cmpge(IVec2::ZERO) & place.cmplt(self.size)).all()
    }

    /// Finds a cell, which must be within the grid.
    fn address(&self, place: IVec2) -> Address {
        let side = CHUNK_SIDE as usize;
        let x = place.x as usize;
        let y = place.y as usize;
        let chunks_per_row = (self.size.x as usize).div_ceil(side);
        Address { chunk: y / side * chunks_per_row + x / side, row: y % side, column: x % side }
    }

    /// The cell at a place. Everything outside the grid is empty.
    pub fn get(&self, place: IVec2) -> T {
        if !self.contains(place) {
            return T::default();
        }
        let Address { chunk, row, column } = self.address(place);
        self.chunks[chunk].cells[row][column]
    }

    /// Changes one cell. It does nothing outside the grid.
    #[cfg(any(test, feature = "cli"))]
    pub fn set(&mut self, place: IVec2, cell: T) {
        self.write(place, &[cell]);
    }

    /// Cuts `count` cells from `first` rightward at the borders of chunks, and at the grid's edges.
    /// Gives the first place of each piece, and which of the cells it holds.
    fn pieces(
        &self,
        first: IVec2,
        count: usize,
    ) -> impl Iterator<Item = (IVec2, Range<usize>)> + use<T> {
        let end = if (0..self.size.y).contains(&first.y) {
            self.size.x.min(first.x.saturating_add(count as i32))
        } else {
            0
        };
        let mut x = first.x.max(0);
        std::iter::from_fn(move || {
            if x >= end {
                return None;
            }
            let start = x;
            let next_chunk_x = (start / CHUNK_SIDE + 1) * CHUNK_SIDE;
            x = end.min(next_chunk_x);
            let part = (start - first.x) as usize..(x - first.x) as usize;
            Some((ivec2(start, first.y), part))
        })
    }

    /// Copies out `count` cells from `first` rightward.
    pub fn read(&self, first: IVec2, count: usize) -> Vec<T> {
        let mut cells = vec![T::default(); count];
        for (place, part) in self.pieces(first, count) {
            let Address { chunk, row, column } = self.address(place);
            let stored = &self.chunks[chunk].cells[row][column..column + part.len()];
            cells[part].copy_from_slice(stored);
        }
        cells
    }

    /// Sets the cells from `first` rightward. A chunk that would not change stays shared.
    pub fn write(&mut self, first: IVec2, cells: &[T]) {
        for (place, part) in self.pieces(first, cells.len()) {
            let Address { chunk, row, column } = self.address(place);
            let cells = &cells[part];
            let columns = column..column + cells.len();
            if self.chunks[chunk].cells[row][columns.clone()] == *cells {
                continue;
            }
            self.chunks.edit(chunk, |chunk| {
                chunk.cells[row][columns].copy_from_slice(cells);
                let written_bits = u64::MAX >> (CHUNK_SIDE as usize - cells.len());
                chunk.occupied[row] &= !(written_bits << column);
                chunk.occupied[row] |= occupied_bits(cells) << column;
            });
        }
    }

    /// The cells from `first` to `last` inclusive that are not empty, row by row.
    pub fn occupied(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, T)> + Clone {
        let first = first.max(IVec2::ZERO);
        let last = last.min(self.size - 1);
        let mut next = first;
        std::iter::from_fn(move || {
            while next.y <= last.y && first.x <= last.x {
                if next.x > last.x {
                    next = ivec2(first.x, next.y + 1);
                    continue;
                }
                let Address { chunk, row, column } = self.address(next);
                let ahead = self.chunks[chunk].occupied[row] >> column;
                if ahead & 1 == 1 {
                    next.x += 1;
                    return Some((next - IVec2::X, self.chunks[chunk].cells[row][column]));
                }
                // Skip to the next occupied cell, or else to the next chunk.
                next.x += (ahead.trailing_zeros() as i32).min(CHUNK_SIDE - column as i32);
            }
            None
        })
    }

    /// Whether all the cells from `first` to `last` inclusive are empty. It is quick for a few cells
    /// within one chunk.
    #[inline]
    pub fn is_clear(&self, first: IVec2, last: IVec2) -> bool {
        // Two places in one chunk differ only in their lowest bits.
        let is_in_one_chunk = ((first ^ last) & -CHUNK_SIDE) == IVec2::ZERO;
        if !self.contains(first) || !is_in_one_chunk {
            return self.occupied(first, last).next().is_none();
        }
        let Address { chunk, row, column } = self.address(first);
        let span = last - first;
        let rows = &self.chunks[chunk].occupied[row..=row + span.y as usize];
        let occupied_columns = rows.iter().fold(0, |all, row| all | row);
        // The shifts drop the columns on either side.
        (occupied_columns >> column) << (CHUNK_SIDE - 1 - span.x) == 0
    }

    /// All the cells that are not empty, row by row.
    pub fn all_occupied(&self) -> impl Iterator<Item = (IVec2, T)> + Clone {
        self.occupied(IVec2::ZERO, self.size)
    }

    /// The number of cells that are not empty.
    #[cfg(feature = "cli")]
    pub fn count(&self) -> usize {
        let rows = self.chunks.filled().flat_map(|(_, chunk)| chunk.occupied);
        rows.map(|row| row.count_ones() as usize).sum()
    }

    /// The number of cells in the chunks that hold anything, which is what takes memory.
    pub fn stored_cells(&self) -> usize {
        self.chunks.filled_count() * (CHUNK_SIDE * CHUNK_SIDE) as usize
    }

    /// The fewest columns and rows that hold every cell that is not empty.
    pub fn extent(&self) -> IVec2 {
        let mut extent = IVec2::ZERO;
        for (index, chunk) in self.chunks.filled() {
            let rows = chunk.occupied.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
            let columns = chunk.occupied.iter().fold(0, |all, row| all | row);
            let within = ivec2(CHUNK_SIDE - columns.leading_zeros() as i32, rows as i32);
            extent = extent.max(self.corner_of_chunk(index) + within);
        }
        extent
    }

    /// The place of the first cell of the chunk with this index.
    fn corner_of_chunk(&self, index: usize) -> IVec2 {
        let chunks_per_row = (self.size.x + CHUNK_SIDE - 1) / CHUNK_SIDE;
        ivec2(index as i32 % chunks_per_row, index as i32 / chunks_per_row) * CHUNK_SIDE
    }

    /// Copies out the cells where some columns cross some rows, row by row.
    ///
    /// Those lie far apart in memory. Reading them all before any is used lets the processor fetch many at once.
    pub fn read_crossings(&self, columns: &[i32], rows: &[i32]) -> Vec<T> {
        let mut cells = vec![T::default(); columns.len() * rows.len()];
        if cells.is_empty() || self.is_blank() {
            return cells;
        }
        for (&y, row) in rows.iter().zip(cells.chunks_mut(columns.len())) {
            for (&x, cell) in columns.iter().zip(row) {
                *cell = self.get(ivec2(x, y));
            }
        }
        cells
    }

    /// Whether another grid has the same size, and the same cells from `first` to `last` inclusive.
    /// It is quick where the two share their chunks.
    pub fn agrees_within(&self, other: &Self, first: IVec2, last: IVec2) -> bool {
        if self.size != other.size {
            return false;
        }
        let first = first.max(IVec2::ZERO);
        let last = last.min(self.size - 1);
        let count = (last.x - first.x + 1).max(0) as usize;
        let mut rows = first.y..=last.y;
        self.chunks.is_clone_of(&other.chunks)
            || rows.all(|y| {
                self.pieces(ivec2(first.x, y), count).all(|(place, part)| {
                    let Address { chunk, row, column } = self.address(place);
                    let columns = column..column + part.len();
                    let own = &self.chunks[chunk];
                    let others = &other.chunks[chunk];
                    std::ptr::eq(own, others)
                        || own.cells[row][columns.clone()] == others.cells[row][columns]
                })
            })
    }

    /// Whether every cell is empty.
    pub fn is_blank(&self) -> bool {
        self.chunks.filled_count() == 0
    }

    /// Whether any cell that is not empty passes a test.
    #[cfg(feature = "cli")]
    pub fn has_any(&self, is_sought: impl Fn(T) -> bool) -> bool {
        let mut rows = self.chunks.filled().flat_map(|(_, chunk)| &chunk.cells);
        let is_found = |cell: T| (cell != T::default()) & is_sought(cell);
        // Within a row `any` would stop early, and so not be vector code.
        rows.any(|row| row.iter().fold(false, |so_far, &cell| so_far | is_found(cell)))
    }

    /// The same grid with each cell that is not empty changed.
    #[cfg(feature = "cli")]
    pub fn mapped(&self, change: impl Fn(T) -> T) -> Self {
        let mut mapped = self.clone();
        for y in 0..self.size.y {
            let mut row = self.read(ivec2(0, y), self.size.x as usize);
            for cell in &mut row {
                if *cell != T::default() {
                    *cell = change(*cell);
                }
            }
            mapped.write(ivec2(0, y), &row);
        }
        mapped
    }

    /// The first and last place of the block that holds every cell in which another grid of the same
    /// size differs.
    #[cfg(feature = "editor")]
    pub fn differing_block(&self, other: &Self) -> Option<[IVec2; 2]> {
        let mut first = IVec2::MAX;
        let mut last = IVec2::MIN;
        for index in 0..((self.size + CHUNK_SIDE - 1) / CHUNK_SIDE).element_product() as usize {
            let own = &self.chunks[index];
            let others = &other.chunks[index];
            if std::ptr::eq(own, others) || own == others {
                continue;
            }
            let corner = self.corner_of_chunk(index);
            for (y, (own_row, other_row)) in (0..).zip(own.cells.iter().zip(&others.cells)) {
                for (x, (own_cell, other_cell)) in (0..).zip(own_row.iter().zip(other_row)) {
                    if own_cell != other_cell {
                        first = first.min(corner + ivec2(x, y));
                        last = last.max(corner + ivec2(x, y));
                    }
                }
            }
        }
        (first.x <= last.x).then_some([first, last])
    }

    /// A grid of `size` that holds this one's cells, moved `by`.
    #[cfg(feature = "editor")]
    pub fn shifted(&self, size: IVec2, by: IVec2) -> Self {
        let mut shifted = Self::empty(size);
        for y in by.y.max(0)..size.y.min(self.size.y + by.y) {
            let row = self.read(ivec2(0, y) - by, size.x as usize);
            shifted.write(ivec2(0, y), &row);
        }
        shifted
    }

    /// Repeats line `at` of an axis `count` more times, or for a negative count removes lines from
    /// there on.
    #[cfg(feature = "editor")]
    pub fn stretched(&self, axis: usize, at: i32, count: i32) -> Self {
        let size = (self.size + IVec2::AXES[axis] * count).max(IVec2::ONE);
        let mut stretched = Self::empty(size);
        let source = |line: i32| if line < at { line } else { (line - count).max(at) };
        for y in 0..stretched.size.y {
            let row = match axis {
                0 => (0..stretched.size.x).map(|x| self.get(ivec2(source(x), y))).collect(),
                _ => self.read(ivec2(0, source(y)), self.size.x as usize),
            };
            stretched.write(ivec2(0, y), &row);
        }
        stretched
    }

    /// The memory that this grid holds and `other` does not share.
    #[cfg(any(test, feature = "editor"))]
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.chunks.bytes_beyond(&other.chunks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn occupied_cells_are_found_across_chunk_borders() {
        let mut grid = CellGrid::new(200, 70).unwrap();
        let places = [ivec2(0, 0), ivec2(63, 0), ivec2(64, 0), ivec2(199, 63), ivec2(130, 69)];
        for place in places {
            grid.set(place, Cell::Ladder);
        }
        grid.set(ivec2(5, 5), Cell::Solid);
        grid.set(ivec2(5, 5), Cell::Empty);
        assert!(grid.all_occupied().map(|(place, _)| place).eq(places));
        let found = grid.occupied(ivec2(1, -9), ivec2(130, 900)).map(|(place, _)| place);
        assert!(found.eq([places[1], places[2], places[4]]));
    }

    #[test]
    fn every_mix_of_eight_cells_gives_its_own_bits() {
        for mix in 0..=255_u64 {
            for shift in [0, 3, 24, 56] {
                let bits = mix << shift;
                let cells: Vec<bool> = (0..shift + 8).map(|bit| bits >> bit & 1 == 1).collect();
                assert_eq!(occupied_bits(&cells), bits);
            }
        }
    }

    #[test]
    fn an_area_is_clear_unless_it_holds_the_one_cell() {
        let mut grid = CellGrid::new(70, 70).unwrap();
        let wall = ivec2(63, 62);
        grid.set(wall, Cell::Solid);
        let square = |side: i32| (0..side * side).map(move |at| ivec2(at % side, at / side));
        for size in square(4) {
            for offset in square(10) {
                let first = ivec2(58, 58) + offset;
                let last = first + size;
                let holds_wall = wall.clamp(first, last) == wall;
                assert_eq!(grid.is_clear(first, last), !holds_wall);
            }
        }
    }

    #[test]
    fn an_edit_copies_one_chunk_and_leaves_the_original() {
        let original = CellGrid::new(4096, 4096).unwrap();
        let mut edited = original.clone();
        edited.set(ivec2(100, 100), Cell::Solid);
        assert_eq!(original.get(ivec2(100, 100)), Cell::Empty);
        // A chunk has a byte and a bit for each cell. A page has 64 pointers and a mask, and there are 64 pages.
        assert_eq!(edited.bytes_beyond(&original), 4096 + 512 + (64 + 1 + 64) * 8);
        assert_eq!((edited.stored_cells(), edited.extent()), (4096, ivec2(101, 101)));
        edited.set(ivec2(100, 100), Cell::Empty);
        assert!(edited.is_blank() && edited == original);
    }

    #[test]
    fn limits_are_named() {
        assert!(CellGrid::new(65_536, 256).is_ok());
        assert!(CellGrid::new(65_537, 1).unwrap_err().contains("65,536"));
        assert!(CellGrid::new(4097, 4096).unwrap_err().contains("4096 x 4096"));
        assert!(CellGrid::new(0, 3).is_err());
    }
}
