//! A list that grows without moving what it holds.
//!
//! Threads and motion states are large. A `Vec` of 50,000 would copy megabytes within one frame each
//! time that it doubled, and have the system map twice the memory that it ends up using.

use std::ops::{Index, IndexMut};

/// The number of items in a full page.
const PAGE_ITEMS: usize = 256;

/// A list in pages, all of which but the last are full.
#[derive(Clone, Debug)]
pub struct PagedList<T> {
    pages: Vec<Vec<T>>,
}

impl<T> Default for PagedList<T> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T> PagedList<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE_ITEMS + last.len())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let index = self.len();
        if index.is_multiple_of(PAGE_ITEMS) {
            // The first page grows as it is filled, since most lists stay short.
            let capacity = if index == 0 { 0 } else { PAGE_ITEMS };
            self.pages.push(Vec::with_capacity(capacity));
        }
        self.pages[index / PAGE_ITEMS].push(item);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE_ITEMS)?.get(index % PAGE_ITEMS)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.pages.get_mut(index / PAGE_ITEMS)?.get_mut(index % PAGE_ITEMS)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages.iter_mut().flatten()
    }
}

impl<T> Index<usize> for PagedList<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE_ITEMS][index % PAGE_ITEMS]
    }
}

impl<T> IndexMut<usize> for PagedList<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE_ITEMS][index % PAGE_ITEMS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_keep_their_indices_across_pages_and_copies() {
        let count = 2 * PAGE_ITEMS + 3;
        let mut list = PagedList::default();
        for number in 0..count {
            list.push(number);
            list = list.clone();
        }
        assert_eq!(list.len(), count);
        assert!(list.iter().copied().eq(0..count));
        assert!((0..count).all(|index| list[index] == index && list.get(index) == Some(&index)));
        assert_eq!(list.get(count), None);
        assert_eq!(list.get(u32::MAX as usize), None);
    }
}
