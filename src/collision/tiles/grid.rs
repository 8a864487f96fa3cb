//! Cells in shared, copy-on-write chunks: a clone costs a pointer, and an edit one chunk.

use std::ops::Range;
use std::sync::Arc;

use super::Cell;
use crate::math::{IVec2, ivec2};

/// One bit of a `u64` for each cell of a chunk's row.
const CHUNK_SIDE: i32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Chunk<T> {
    cells: [[T; CHUNK_SIDE as usize]; CHUNK_SIDE as usize],
    /// Which cells of each row are not empty, to cross open space quickly.
    occupied: [u64; CHUNK_SIDE as usize],
}

/// The default of `T` is the empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T: Eq> {
    size: IVec2,
    chunks: Arc<Vec<Arc<Chunk<T>>>>,
}

pub type CellGrid = Grid<Cell>;

impl<T: Copy + Default + Eq> Grid<T> {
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
        let blank = Arc::new(Chunk { cells: [[T::default(); _]; _], occupied: [0; _] });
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
        let side = CHUNK_SIDE as usize;
        let [x, y] = [place.x as usize, place.y as usize];
        (y / side * (self.size.x as usize).div_ceil(side) + x / side, y % side, x % side)
    }

    /// Everything outside the grid is empty.
    pub fn get(&self, place: IVec2) -> T {
        if !self.contains(place) {
            return T::default();
        }
        let (chunk, row, column) = self.address(place);
        self.chunks[chunk].cells[row][column]
    }

    /// Does nothing outside the grid.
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
            self.size.x.min(first.x + count as i32)
        } else {
            0
        };
        let mut x = first.x.max(0);
        std::iter::from_fn(move || {
            (x < end).then(|| {
                let start = x;
                x = end.min((start / CHUNK_SIDE + 1) * CHUNK_SIDE);
                (ivec2(start, first.y), (start - first.x) as usize..(x - first.x) as usize)
            })
        })
    }

    /// `count` cells from `first` rightward.
    pub fn read(&self, first: IVec2, count: usize) -> Vec<T> {
        let mut cells = vec![T::default(); count];
        for (place, part) in self.pieces(first, count) {
            let (chunk, row, column) = self.address(place);
            cells[part.clone()]
                .copy_from_slice(&self.chunks[chunk].cells[row][column..][..part.len()]);
        }
        cells
    }

    /// Sets the cells from `first` rightward. A chunk that would not change stays shared.
    pub fn write(&mut self, first: IVec2, cells: &[T]) {
        for (place, part) in self.pieces(first, cells.len()) {
            let (chunk, row, column) = self.address(place);
            let cells = &cells[part];
            if self.chunks[chunk].cells[row][column..][..cells.len()] != *cells {
                let chunk = Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk]);
                chunk.cells[row][column..][..cells.len()].copy_from_slice(cells);
                let bits = cells
                    .iter()
                    .rev()
                    .fold(0, |bits, &cell| bits << 1 | u64::from(cell != T::default()));
                chunk.occupied[row] &= !(u64::MAX >> (CHUNK_SIDE as usize - cells.len()) << column);
                chunk.occupied[row] |= bits << column;
            }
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

    /// Whether [`Self::occupied`] has none. It is quick for a few cells within one chunk.
    #[inline]
    pub fn is_clear(&self, first: IVec2, last: IVec2) -> bool {
        if !self.contains(first) || ((first ^ last) & -CHUNK_SIDE) != IVec2::ZERO {
            return self.occupied(first, last).next().is_none();
        }
        let (chunk, row, column) = self.address(first);
        let span = last - first;
        let rows = self.chunks[chunk].occupied[row..=row + span.y as usize]
            .iter()
            .fold(0, |all, row| all | row);
        rows >> column << (CHUNK_SIDE - 1 - span.x) == 0
    }

    pub fn all_occupied(&self) -> impl Iterator<Item = (IVec2, T)> + Clone {
        self.occupied(IVec2::ZERO, self.size)
    }

    /// Of the cells that are not empty.
    pub fn count(&self) -> usize {
        self.chunks
            .iter()
            .flat_map(|chunk| chunk.occupied)
            .map(|row| row.count_ones() as usize)
            .sum()
    }

    /// The cells of the chunks that may hold anything, which is what takes memory.
    pub fn stored_cells(&self) -> usize {
        let is_stored = |chunk: &&Arc<Chunk<T>>| chunk.occupied.iter().any(|&row| row != 0);
        self.chunks.iter().filter(is_stored).count() * (CHUNK_SIDE * CHUNK_SIDE) as usize
    }

    pub fn is_blank(&self) -> bool {
        self.chunks.iter().all(|chunk| chunk.occupied == [0; CHUNK_SIDE as usize])
    }

    /// A grid of `size` that holds this one's cells, moved `by`.
    pub fn shifted(&self, size: IVec2, by: IVec2) -> Self {
        let mut shifted = Self::empty(size);
        for y in by.y.max(0)..size.y.min(self.size.y + by.y) {
            shifted.write(ivec2(0, y), &self.read(ivec2(0, y) - by, size.x as usize));
        }
        shifted
    }

    /// Repeats line `at` of an axis `count` more times, or for a negative count removes lines from
    /// there on.
    pub fn stretched(&self, axis: usize, at: i32, count: i32) -> Self {
        let mut stretched = Self::empty((self.size + IVec2::AXES[axis] * count).max(IVec2::ONE));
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

    /// The same grid with each cell that is not empty changed.
    pub fn mapped(&self, change: impl Fn(T) -> T) -> Self {
        let mut mapped = self.clone();
        for y in 0..self.size.y {
            let mut row = self.read(ivec2(0, y), self.size.x as usize);
            row.iter_mut()
                .filter(|cell| **cell != T::default())
                .for_each(|cell| *cell = change(*cell));
            mapped.write(ivec2(0, y), &row);
        }
        mapped
    }

    /// The memory that this grid holds and `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.chunks, &other.chunks) {
            return 0;
        }
        let is_own = |&(at, chunk): &(usize, &Arc<Chunk<T>>)| {
            !other.chunks.get(at).is_some_and(|theirs| Arc::ptr_eq(chunk, theirs))
                && chunk.occupied != [0; CHUNK_SIDE as usize]
        };
        self.chunks.iter().enumerate().filter(is_own).count() * size_of::<Chunk<T>>()
            + size_of_val(self.chunks.as_slice())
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
    fn an_area_is_clear_unless_it_holds_the_one_cell() {
        let mut grid = CellGrid::new(70, 70).unwrap();
        let wall = ivec2(63, 62);
        grid.set(wall, Cell::Solid);
        for (first, size) in (0..100 * 16)
            .map(|at| (ivec2(58 + at % 10, 58 + at / 10 % 10), ivec2(at / 100 % 4, at / 400)))
        {
            assert_eq!(grid.is_clear(first, first + size), wall.clamp(first, first + size) != wall);
        }
    }

    #[test]
    fn an_edit_copies_one_chunk_and_leaves_the_original() {
        let original = CellGrid::new(4096, 4096).unwrap();
        let mut edited = original.clone();
        edited.set(ivec2(100, 100), Cell::Solid);
        assert_eq!(original.get(ivec2(100, 100)), Cell::Empty);
        assert_eq!(
            edited.bytes_beyond(&original),
            size_of::<Chunk<Cell>>() + 4096 * size_of::<usize>()
        );
    }

    #[test]
    fn limits_are_named() {
        assert!(CellGrid::new(65_536, 256).is_ok());
        assert!(CellGrid::new(65_537, 1).unwrap_err().contains("65,536"));
        assert!(CellGrid::new(4097, 4096).unwrap_err().contains("4096 x 4096"));
        assert!(CellGrid::new(0, 3).is_err());
    }
}
