//! A uniform grid, filled by a counting sort on each box's top left corner.
//!
//! No box in it is larger than a cell, so a query need only look one cell further up and left.
//! The few larger boxes go in an extra bucket that every query reads.

use std::ops::Range;

use super::{IndexCell, Tester};
use crate::math::{Aabb, Bits, IVec2, Vec2, Vec4, ivec2, widest};

/// Bounds the memory of a sparse scene.
const CELLS_PER_BOX: f32 = 4.0;
/// Cells are at least this many times the mean box, so that few boxes are oversized.
const CELL_TO_MEAN_BOX: f32 = 2.0;
const MAX_CELLS_PER_SIDE: f32 = 4096.0;
/// The mean box is that of about this many.
const SAMPLES: usize = 256;
/// Boxes are tested this many at a time.
const GROUP: usize = 4;

#[derive(Debug, Default)]
pub struct Grid {
    origin: Vec2,
    cell_px: f32,
    size: IVec2,
    /// Where each bucket starts in `entries`: one for each cell, the oversized one, and the end. An empty
    /// column and row follow the cells, so that every cell has all its neighbours.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// Of each box, in their own order.
    buckets: Vec<u32>,
    /// The left, top, right and bottom of each entry, and a group more.
    sides: [Vec<f32>; 4],
}

impl Grid {
    pub fn rebuild(&mut self, field: Aabb, boxes: &[Aabb]) {
        let count = boxes.len().max(1) as f32;
        let sample = boxes.iter().step_by(boxes.len() / SAMPLES + 1);
        let mean_px = sample.clone().map(|bounds| bounds.size().max_element()).sum::<f32>()
            / sample.len().max(1) as f32;
        let sparse_px = (field.size().element_product() / (count * CELLS_PER_BOX)).sqrt();
        let finest_px = field.size().max_element() / MAX_CELLS_PER_SIDE;
        // A power of two keeps the cells still while the scene changes a little.
        let wanted_px = (mean_px * CELL_TO_MEAN_BOX).max(sparse_px).max(finest_px).min(1e9);
        self.cell_px = (wanted_px as u32).next_power_of_two() as f32;
        self.origin = field.min;
        self.size = (field.size() / self.cell_px).ceil().as_ivec2().max(IVec2::ONE);

        self.starts.clear();
        self.starts.resize(self.oversized_bucket() + 2, 0);
        let mut buckets = std::mem::take(&mut self.buckets);
        buckets.resize(boxes.len(), 0);
        widest(
            #[inline(always)]
            || {
                buckets
                    .iter_mut()
                    .zip(boxes)
                    .for_each(|(bucket, &bounds)| *bucket = self.bucket_of(bounds) as u32)
            },
        );
        buckets.iter().for_each(|&bucket| self.starts[bucket as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(boxes.len(), 0);
        for (entry, &bucket) in buckets.iter().enumerate().rev() {
            self.starts[bucket as usize] -= 1;
            self.entries[self.starts[bucket as usize] as usize] = entry as u32;
        }
        self.buckets = buckets;
    }

    fn oversized_bucket(&self) -> usize {
        self.bucket_at(self.size) + 1
    }

    /// Points outside the field fall in the border cells.
    #[inline(always)]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        let cell = ((point - self.origin) * self.cell_px.recip())
            .max(Vec2::ZERO)
            .min((self.size - 1).as_vec2());
        ivec2(whole_part(cell.x), whole_part(cell.y))
    }

    #[inline(always)]
    fn bucket_at(&self, cell: IVec2) -> usize {
        (cell.y * (self.size.x + 1) + cell.x) as usize
    }

    #[inline(always)]
    fn bucket_of(&self, bounds: Aabb) -> usize {
        let cell = self.cell_at(bounds.min);
        let is_oversized = (self.cell_at(bounds.max) - cell).max_element() > 1;
        if is_oversized { self.oversized_bucket() } else { self.bucket_at(cell) }
    }

    /// The first and last cell that can hold a box overlapping `query`.
    fn neighbourhood(&self, query: Aabb) -> (IVec2, IVec2) {
        ((self.cell_at(query.min) - 1).max(IVec2::ZERO), self.cell_at(query.max))
    }

    fn members(&self, first_bucket: usize, last_bucket: usize) -> &[u32] {
        &self.entries[self.starts[first_bucket] as usize..self.starts[last_bucket + 1] as usize]
    }

    pub(super) fn query(
        &self,
        seeker: usize,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        let (first, last) = self.neighbourhood(tester.boxes[seeker]);
        let rows = (first.y..=last.y).map(|y| {
            self.members(self.bucket_at(ivec2(first.x, y)), self.bucket_at(ivec2(last.x, y)))
        });
        let oversized = self.members(self.oversized_bucket(), self.oversized_bucket());
        for other in rows.chain([oversized]).flatten().map(|&other| other as usize) {
            if among.contains(&other) {
                tester.test(seeker, other);
            }
        }
    }

    /// Each box meets those after it in its cell, the cell to its right and the three below.
    pub(super) fn pairs(
        &mut self,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        if among.len() < 2 {
            return;
        }
        self.sides.iter_mut().for_each(|side| side.resize(self.entries.len() + GROUP, 0.0));
        let [lefts, tops, rights, bottoms] = &mut self.sides;
        for ((((&entry, left), top), right), bottom) in
            self.entries.iter().zip(lefts).zip(tops).zip(rights).zip(bottoms)
        {
            [[*left, *top], [*right, *bottom]] = tester.boxes[entry as usize].corners();
        }
        let start = |bucket: usize| self.starts[bucket] as usize;
        let row = self.size.x as usize + 1;
        for (at, entry) in self
            .entries
            .iter()
            .map(|&entry| entry as usize)
            .enumerate()
            .filter(|(_, entry)| among.contains(entry))
        {
            let bucket = self.buckets[entry] as usize;
            let runs = if bucket == self.oversized_bucket() {
                [0..at, 0..0]
            } else {
                [at + 1..start(bucket + 2), start(bucket + row - 1)..start(bucket + row + 2)]
            };
            for run in runs {
                tester.tests += run.len() as u64;
                self.overlapping(at, run, |other| {
                    if among.contains(&other) {
                        (tester.report)(entry.min(other), entry.max(other))
                    }
                });
            }
        }
    }

    /// Gives `visit` each box of a run of entries that overlaps the entry `at`.
    #[inline(always)]
    fn overlapping(&self, at: usize, mut run: Range<usize>, mut visit: impl FnMut(usize)) {
        let [left, top, right, bottom] = self.sides.each_ref().map(|side| Vec4::splat(side[at]));
        // Most runs are shorter than a group, and testing even an empty one is cheaper than asking.
        loop {
            let [lefts, tops, rights, bottoms] =
                self.sides.each_ref().map(|side| Vec4::from_slice(&side[run.start..]));
            let overlaps =
                left.cmple(rights) & lefts.cmple(right) & top.cmple(bottoms) & tops.cmple(bottom);
            let mask = overlaps.bitmask() & ((1 << (run.end - run.start).min(GROUP)) - 1);
            Bits { mask, first: run.start }.for_each(|other| visit(self.entries[other] as usize));
            run.start += GROUP;
            if run.start >= run.end {
                return;
            }
        }
    }

    pub fn cells(&self, highlight: Aabb) -> Vec<IndexCell> {
        let (first, last) = self.neighbourhood(highlight);
        let cells = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y)));
        cells
            .map(|cell| {
                let min = self.origin + cell.as_vec2() * self.cell_px;
                IndexCell {
                    region: Aabb { min, max: min + self.cell_px },
                    entries: self.members(self.bucket_at(cell), self.bucket_at(cell)).len() as u32,
                    queried: cell.clamp(first, last) == cell,
                }
            })
            .collect()
    }
}

/// As `as i32`, for a number from 0 to 2²³. That also tests its range, which would keep a loop from being vector code.
#[inline(always)]
fn whole_part(number: f32) -> i32 {
    const ROUNDER: f32 = (1 << 23) as f32;
    let nearest = number + ROUNDER;
    (nearest.to_bits() - ROUNDER.to_bits()) as i32 - i32::from(nearest - ROUNDER > number)
}
