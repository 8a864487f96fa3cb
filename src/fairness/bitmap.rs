//! A set of lattice points, a bit for each, so that a ship's every move is tried 64 places at a time.

use super::stencil::Stencils;
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// What a ship can do in a frame, on a lattice of half its speed. Standing still comes first.
pub const MOVES: [IVec2; 13] = [
    ivec2(0, 0),
    ivec2(1, 0),
    ivec2(-1, 0),
    ivec2(0, 1),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(1, -1),
    ivec2(-1, -1),
    ivec2(2, 0),
    ivec2(-2, 0),
    ivec2(0, 2),
    ivec2(0, -2),
];

#[derive(Clone, Debug)]
pub struct Bitmap {
    size: IVec2,
    /// Each row has at least two spare bits, so that no shift spills into the next.
    words_per_row: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn only(place: IVec2, size: IVec2) -> Self {
        let words_per_row = (size.x as usize + 2).div_ceil(64);
        let mut bitmap =
            Self { size, words_per_row, words: vec![0; words_per_row * size.y as usize] };
        bitmap.words[place.y as usize * words_per_row + place.x as usize / 64] =
            1 << (place.x % 64);
        bitmap
    }

    pub fn has(&self, place: IVec2) -> bool {
        place.cmpge(IVec2::ZERO).all()
            && place.cmplt(self.size).all()
            && self.words[place.y as usize * self.words_per_row + place.x as usize / 64]
                >> (place.x % 64)
                & 1
                == 1
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn places(&self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y)
            .flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y)))
            .filter(|&place| self.has(place))
    }

    /// Everywhere that one of [`MOVES`] leads to.
    pub fn spread(&self) -> Self {
        let mut spread = self.grown().grown();
        (0..self.size.y)
            .for_each(|y| spread.clear_span(y, self.size.x, self.words_per_row as i32 * 64 - 1));
        spread
    }

    fn grown(&self) -> Self {
        let words = &self.words;
        let row = self.words_per_row;
        let word = |at: usize| words.get(at).copied().unwrap_or(0);
        let grown = words.iter().enumerate().map(|(at, &own)| {
            let sideways =
                own << 1 | own >> 1 | word(at.wrapping_sub(1)) >> 63 | word(at + 1) << 63;
            own | sideways | word(at.wrapping_sub(row)) | word(at + row)
        });
        let mut grown = Self { words: grown.collect(), ..*self };
        // What left a row's start has come in at the end of the row before.
        grown.words.chunks_mut(row).for_each(|words| words[row - 1] &= u64::MAX >> 1);
        grown
    }

    #[inline]
    pub fn clear_circle(&mut self, centre: Vec2, radius: f32, stencils: &mut Stencils) {
        let Some((corner, rows)) = stencils.circle(centre, radius) else {
            return self.clear_large_circle(centre, radius);
        };
        let [first, end] = [0, self.size.y].map(|y| (y - corner.y).clamp(0, rows.len() as i32));
        if first == end || corner.x <= -64 || corner.x >= self.size.x {
            return;
        }
        let column = corner.x >> 6;
        let shift = corner.x & 63;
        let lines = self.words[(corner.y + first) as usize * self.words_per_row..]
            .chunks_exact_mut(self.words_per_row);
        for (words, &row) in lines.zip(&rows[first as usize..end as usize]) {
            for (column, bits) in [(column, row << shift), (column + 1, row >> 1 >> (63 - shift))] {
                words.get_mut(column as usize).into_iter().for_each(|word| *word &= !bits);
            }
        }
    }

    fn clear_large_circle(&mut self, centre: Vec2, radius: f32) {
        for y in self.rows_between(centre.y - radius, centre.y + radius) {
            let rise = y as f32 - centre.y;
            let half_width = (radius * radius - rise * rise).max(0.0).sqrt();
            self.clear_between(y, centre.x - half_width, centre.x + half_width);
        }
    }

    pub fn clear_box(&mut self, area: Aabb) {
        self.rows_between(area.min.y, area.max.y)
            .for_each(|y| self.clear_between(y, area.min.x, area.max.x));
    }

    fn rows_between(&self, top: f32, bottom: f32) -> std::ops::Range<i32> {
        first_after(top)..first_after(bottom).min(self.size.y)
    }

    fn clear_between(&mut self, y: i32, left: f32, right: f32) {
        self.clear_span(y, first_after(left), first_after(right).min(self.size.x) - 1);
    }

    fn clear_span(&mut self, y: i32, mut first: i32, last: i32) {
        while first <= last {
            let end = last.min(first | 63);
            self.words[y as usize * self.words_per_row + first as usize / 64] &=
                !(u64::MAX >> (63 - (end - first)) << (first % 64));
            first = end + 1;
        }
    }
}

/// The first whole number above it that is not negative.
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
                let all: Vec<IVec2> = bitmap.places().collect();
                bitmap.clear_circle(centre, radius, &mut Stencils::default());
                for place in all {
                    let gap = place.as_vec2().distance(centre) - radius;
                    prop_assert!(gap.abs() < 1.0 / 6.0 || bitmap.has(place) == (gap > 0.0));
                }
            }

            #[test]
            fn a_point_spreads_by_just_the_moves(
                width in prop::sample::select(vec![1, 61, 62, 63, 64, 126, 130]),
                x in prop::sample::select(vec![0, 1, 62, 63, 64, 129]),
                y in 0..5,
            ) {
                let size = ivec2(width, 5);
    let place = ivec2(x.min(width - 1), y);
                let spread = Bitmap::only(place, size).spread();
                let inside = MOVES
                    .map(|by| place + by)
                    .into_iter()
                    .filter(|to| to.cmpge(IVec2::ZERO).all() && to.cmplt(size).all());
                prop_assert!(inside.clone().all(|to| spread.has(to)));
                prop_assert_eq!(
                    spread.words.iter().map(|word| word.count_ones() as usize).sum::<usize>(),
                    inside.count()
                );
            }
        }
}
