//! A set of lattice points with a bit for each, so that a ship's moves are tried 64 places at a time.
//!
//! The places that a ship can be in on the next frame are those it can be in now, spread by every
//! move, less those that something hits. Spreading is a few shifts and ORs for each word, and removing
//! a circle is an AND with a ready-made mask for each row. The cost is thus the same however many
//! paths lead to a place.

use std::ops::{Range, RangeInclusive};

use super::stencil::{Stencil, Stencils};
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// A ship at full speed crosses this many lattice cells in a frame.
pub const CELLS_PER_MOVE: i32 = 3;
/// Each row ends in at least this many unused bits, so that no move spills into another row.
const SPARE_BITS: usize = CELLS_PER_MOVE as usize;

/// The moves that a plan may make on one frame.
#[derive(Clone, Copy, Debug)]
pub enum Moves {
    /// Up to three cells straight, or two on both axes. Keys can keep up with any run of these.
    Usual,
    /// Up to three cells on one axis and two on the other, which is faster than the ship.
    Wide,
}

impl Moves {
    /// How far across a move can go, for each number of rows that it goes up or down.
    fn widths(self) -> [usize; CELLS_PER_MOVE as usize + 1] {
        match self {
            Self::Usual => [3, 2, 2, 0],
            Self::Wide => [3, 3, 3, 2],
        }
    }

    /// Lists them all.
    pub fn offsets(self) -> impl Iterator<Item = IVec2> {
        (-CELLS_PER_MOVE..=CELLS_PER_MOVE).flat_map(move |y| {
            let width = self.widths()[y.unsigned_abs() as usize] as i32;
            (-width..=width).map(move |x| ivec2(x, y))
        })
    }
}

/// A set of the points of a lattice. All coordinates and lengths are in lattice cells.
#[derive(Clone, Debug)]
pub struct Bitmap {
    size: IVec2,
    words_per_row: usize,
    /// The rows, from the top. A word's lowest bit is its leftmost point.
    words: Vec<u64>,
}

impl Bitmap {
    /// Makes a set on a lattice of `size` that holds only `place`.
    pub fn only(place: IVec2, size: IVec2) -> Self {
        let words_per_row = (size.x as usize + SPARE_BITS).div_ceil(64);
        let words = vec![0; words_per_row * size.y as usize];
        let mut bitmap = Self { size, words_per_row, words };
        let index = bitmap.word_index(place);
        bitmap.words[index] = 1 << (place.x % 64);
        bitmap
    }

    fn word_index(&self, place: IVec2) -> usize {
        place.y as usize * self.words_per_row + place.x as usize / 64
    }

    /// Whether `place` is in the set. No place outside the lattice is.
    pub fn contains(&self, place: IVec2) -> bool {
        let is_on_lattice = place.cmpge(IVec2::ZERO).all() && place.cmplt(self.size).all();
        is_on_lattice && (self.words[self.word_index(place)] >> (place.x % 64)) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The place in the set that is nearest to `wanted`, unless the set is empty.
    pub fn nearest(&self, wanted: IVec2) -> Option<IVec2> {
        let mut best: Option<IVec2> = None;
        let mut rows: Vec<i32> = (0..self.size.y).collect();
        rows.sort_by_key(|y| y.abs_diff(wanted.y));
        for y in rows {
            if best.is_some_and(|best| best.distance_squared(wanted) <= (y - wanted.y).pow(2)) {
                break;
            }
            let row = (0..self.size.x).map(|x| ivec2(x, y)).filter(|&place| self.contains(place));
            best = best.into_iter().chain(row).min_by_key(|place| place.distance_squared(wanted));
        }
        best
    }

    /// The set of all places that one of the moves leads to from this set.
    pub fn spread(&self, moves: Moves) -> Self {
        let by_two = self.widened(&self.words, 1..=2);
        let by_three = self.widened(&by_two, 3..=3);
        let mut words = vec![0; self.words.len()];
        for (rows, width) in moves.widths().into_iter().enumerate() {
            let source = match width {
                0 => &self.words,
                2 => &by_two,
                _ => &by_three,
            };
            let shift = (rows * self.words_per_row).min(words.len());
            add_bits(&mut words[shift..], source);
            add_bits(&mut words, &source[shift..]);
        }
        let mut spread = Self { words, ..*self };
        let last_spare_bit = self.words_per_row as i32 * 64 - 1;
        for y in 0..self.size.y {
            spread.clear_span(y, self.size.x, last_spare_bit);
        }
        spread
    }

    /// Returns `base` with this set added, moved left and right by each of the distances. What passes
    /// either end of a row lands in spare bits.
    fn widened(&self, base: &[u64], distances: RangeInclusive<u32>) -> Vec<u64> {
        let mut words = base.to_vec();
        for by in distances {
            for (word, own) in words.iter_mut().zip(&self.words) {
                *word |= (own << by) | (own >> by);
            }
            for (word, before) in words[1..].iter_mut().zip(&self.words) {
                *word |= before >> (64 - by);
            }
            for (word, after) in words.iter_mut().zip(&self.words[1..]) {
                *word |= after << (64 - by);
            }
        }
        words
    }

    /// Removes the places inside a circle.
    #[inline]
    pub fn clear_circle(&mut self, centre: Vec2, radius: f32, stencils: &mut Stencils) {
        match stencils.circle(centre, radius) {
            Some(stencil) => self.clear_stencil(stencil),
            None => self.clear_large_circle(centre, radius),
        }
    }

    #[inline]
    fn clear_stencil(&mut self, Stencil { corner, rows }: Stencil<'_>) {
        let first_row = (-corner.y).clamp(0, rows.len() as i32);
        let end_row = (self.size.y - corner.y).clamp(0, rows.len() as i32);
        if first_row == end_row || corner.x <= -64 || corner.x >= self.size.x {
            return;
        }
        // A row of the stencil straddles two words, either of which may be off the lattice.
        let left_word = corner.x >> 6;
        let shift = corner.x & 63;
        let first_word = (corner.y + first_row) as usize * self.words_per_row;
        let own_rows = self.words[first_word..].chunks_exact_mut(self.words_per_row);
        for (words, &mask) in own_rows.zip(&rows[first_row as usize..end_row as usize]) {
            if let Some(word) = words.get_mut(left_word as usize) {
                *word &= !(mask << shift);
            }
            if let Some(word) = words.get_mut((left_word + 1) as usize) {
                // Two shifts, since one by 64 would overflow.
                *word &= !(mask >> 1 >> (63 - shift));
            }
        }
    }

    /// Removes a circle that has no stencil, by working out its chord on each row.
    fn clear_large_circle(&mut self, centre: Vec2, radius: f32) {
        for y in self.rows_between(centre.y - radius, centre.y + radius) {
            let rise = y as f32 - centre.y;
            let half_width = (radius * radius - rise * rise).max(0.0).sqrt();
            self.clear_between(y, centre.x - half_width, centre.x + half_width);
        }
    }

    /// Removes the places inside a box.
    pub fn clear_box(&mut self, area: Aabb) {
        for y in self.rows_between(area.min.y, area.max.y) {
            self.clear_between(y, area.min.x, area.max.x);
        }
    }

    fn rows_between(&self, top: f32, bottom: f32) -> Range<i32> {
        first_after(top)..first_after(bottom).min(self.size.y)
    }

    fn clear_between(&mut self, y: i32, left: f32, right: f32) {
        self.clear_span(y, first_after(left), first_after(right).min(self.size.x) - 1);
    }

    /// Clears the bits of row `y` from `first` to `last` inclusive, a word at a time.
    fn clear_span(&mut self, y: i32, mut first: i32, last: i32) {
        while first <= last {
            let last_in_word = last.min(first | 63);
            let ones = u64::MAX >> (63 - (last_in_word - first));
            let index = self.word_index(ivec2(first, y));
            self.words[index] &= !(ones << (first % 64));
            first = last_in_word + 1;
        }
    }
}

fn add_bits(words: &mut [u64], more: &[u64]) {
    for (word, more) in words.iter_mut().zip(more) {
        *word |= more;
    }
}

/// The first whole number above `coordinate` that is not negative.
fn first_after(coordinate: f32) -> i32 {
    ((coordinate + 1.0) as i32).max(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_circle_clears_what_is_inside_it_to_a_sixth_of_a_cell(
            x in -40f32..170.0,
            y in -40f32..60.0,
            radius in 0f32..36.0,
        ) {
            let mut bitmap = Bitmap::only(IVec2::ZERO, ivec2(130, 20));
            let centre = Vec2::new(x, y);
            bitmap.words.fill(u64::MAX);
            bitmap.clear_circle(centre, radius, &mut Stencils::default());
            for place in (0..20).flat_map(|y| (0..130).map(move |x| ivec2(x, y))) {
                let gap = place.as_vec2().distance(centre) - radius;
                prop_assert!(gap.abs() < 1.0 / 6.0 || bitmap.contains(place) == (gap > 0.0));
            }
        }

        #[test]
        fn a_point_spreads_by_just_the_moves(
            width in prop::sample::select(vec![1, 60, 61, 62, 63, 64, 126, 130]),
            x in prop::sample::select(vec![0, 1, 62, 63, 64, 129]),
            y in 0..8,
            moves in prop::sample::select(vec![Moves::Usual, Moves::Wide]),
        ) {
            let size = ivec2(width, 8);
            let place = ivec2(x.min(width - 1), y);
            let spread = Bitmap::only(place, size).spread(moves);
            let expected: Vec<IVec2> = moves
                .offsets()
                .map(|by| place + by)
                .filter(|to| to.cmpge(IVec2::ZERO).all() && to.cmplt(size).all())
                .collect();
            prop_assert!(expected.iter().all(|&to| spread.contains(to)));
            let set_bits: u32 = spread.words.iter().map(|word| word.count_ones()).sum();
            prop_assert_eq!(set_bits as usize, expected.len());
        }
    }
}
