//! The storage of a grid: square chunks of cells, which its copies share until they are changed.
//!
//! The chunks are listed in pages. A clone costs one pointer, and an edit copies the list of pages, one
//! page and one chunk. The blank chunks of a new grid are all the same one.

use std::ops::Index;
use std::sync::Arc;

/// A chunk has this many cells a side, so that a row has one bit of a `u64` for each.
pub(super) const CHUNK_SIDE: i32 = 64;
/// A page has one bit of a `u64` for each of its chunks too.
const PAGE_CHUNKS: usize = 64;

/// A square block of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Chunk<T> {
    pub cells: [[T; CHUNK_SIDE as usize]; CHUNK_SIDE as usize],
    /// For each row, a bit for each cell that is not empty. The lowest is the leftmost.
    pub occupied: [u64; CHUNK_SIDE as usize],
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Page<T: Eq> {
    /// A bit for each chunk that has a cell which is not empty.
    filled: u64,
    chunks: [Arc<Chunk<T>>; PAGE_CHUNKS],
}

/// A list of chunks. The last page is padded with blank ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Chunks<T: Eq>(Arc<Vec<Arc<Page<T>>>>);

impl<T: Eq> Index<usize> for Chunks<T> {
    type Output = Chunk<T>;

    #[inline]
    fn index(&self, index: usize) -> &Chunk<T> {
        &self.0[index / PAGE_CHUNKS].chunks[index % PAGE_CHUNKS]
    }
}

impl<T: Copy + Default + Eq> Chunks<T> {
    pub fn blank(count: usize) -> Self {
        let chunk = Arc::new(Chunk { cells: [[T::default(); _]; _], occupied: [0; _] });
        let page = Arc::new(Page { filled: 0, chunks: std::array::from_fn(|_| chunk.clone()) });
        Self(Arc::new(vec![page; count.div_ceil(PAGE_CHUNKS)]))
    }

    /// Changes a chunk, after copying it if it is shared.
    pub fn edit(&mut self, index: usize, change: impl FnOnce(&mut Chunk<T>)) {
        let page = Arc::make_mut(&mut Arc::make_mut(&mut self.0)[index / PAGE_CHUNKS]);
        let chunk = Arc::make_mut(&mut page.chunks[index % PAGE_CHUNKS]);
        change(chunk);
        let bit = 1 << (index % PAGE_CHUNKS);
        if chunk.occupied.iter().any(|&row| row != 0) {
            page.filled |= bit;
        } else {
            page.filled &= !bit;
        }
    }

    /// Lists the chunks that are not blank, with their indices.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Chunk<T>)> {
        let is_filled =
            |&index: &usize| self.0[index / PAGE_CHUNKS].filled >> (index % PAGE_CHUNKS) & 1 == 1;
        (0..self.0.len() * PAGE_CHUNKS).filter(is_filled).map(|index| (index, &self[index]))
    }

    pub fn filled_count(&self) -> usize {
        self.0.iter().map(|page| page.filled.count_ones() as usize).sum()
    }

    /// Whether the other is a clone that has not been changed since.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The memory that these chunks take and `other` does not share.
    #[cfg(any(test, feature = "editor"))]
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.0, &other.0) {
            return 0;
        }
        let mut bytes = size_of_val(self.0.as_slice());
        for (number, page) in self.0.iter().enumerate().filter(|(_, page)| page.filled != 0) {
            let others = other.0.get(number);
            if others.is_some_and(|others| Arc::ptr_eq(page, others)) {
                continue;
            }
            bytes += size_of::<Page<T>>();
            for (index, chunk) in page.chunks.iter().enumerate() {
                let is_shared =
                    others.is_some_and(|others| Arc::ptr_eq(chunk, &others.chunks[index]));
                if !is_shared && page.filled >> index & 1 == 1 {
                    bytes += size_of::<Chunk<T>>();
                }
            }
        }
        bytes
    }
}
