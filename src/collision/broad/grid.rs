//! A uniform grid, filled by a counting sort on each box's top left corner.
//!
//! A box is stored once, in the cell of that corner, and reaches no further than the next cell to
//! the right and down. Two boxes can therefore overlap only if their cells are neighbours, and no
//! pair is ever found twice. The few boxes that reach further go in an extra bucket that every
//! query reads.
//!
//! The sort leaves all the boxes in one array, cell after cell and row after row. So the grid needs
//! no list for each cell, and cells that are side by side are one slice, which is tested four boxes
//! at a time.

use std::ops::Range;

use super::{IndexCell, Tester};
use crate::math::{Aabb, Bits, IVec2, Vec2, Vec4, ivec2, widest};

/// There are about this many cells for each box at most, which bounds the memory of a sparse scene.
const CELLS_PER_BOX: f32 = 4.0;
/// Cells are at least this many times the mean box, so that few boxes are oversized.
const CELL_TO_MEAN_BOX: f32 = 2.0;
const MAX_CELLS_PER_SIDE: f32 = 4096.0;
/// A cell's side is kept below this, so that its next power of two fits in a `u32`.
const MAX_CELL_PX: f32 = 1e9;
/// The mean box is estimated from about this many.
const SAMPLES: usize = 256;
/// Boxes are tested this many at a time.
const LANES: usize = 4;

/// The grid. A *bucket* is a cell or the extra one for oversized boxes, and a *slot* is a position
/// in `entries`.
#[derive(Debug, Default)]
pub struct Grid {
    origin: Vec2,
    cell_px: f32,
    /// The number of cells across and down.
    size: IVec2,
    /// The first slot of each bucket: those of the cells, the oversized one, and then the end. An empty
    /// column and row follow the cells, so that every cell has all its neighbours.
    starts: Vec<u32>,
    /// The index of each box, sorted by bucket.
    entries: Vec<u32>,
    /// The bucket of each box, by the box's index.
    buckets: Vec<u32>,
    /// The left, top, right and bottom of the box in each slot, padded so that a whole vector can be
    /// read from any slot. Only [`Self::pairs`] fills them.
    sides: [Vec<f32>; 4],
}

impl Grid {
    /// Lays cells over the playfield, and sorts the boxes into them.
    pub fn rebuild(&mut self, playfield: Aabb, boxes: &[Aabb]) {
        self.origin = playfield.min;
        self.cell_px = cell_px_for(playfield, boxes);
        self.size = (playfield.size() / self.cell_px).ceil().as_ivec2().max(IVec2::ONE);

        let mut buckets = std::mem::take(&mut self.buckets);
        buckets.resize(boxes.len(), 0);
        widest(
            #[inline(always)]
            || {
                for (bucket, &bounds) in buckets.iter_mut().zip(boxes) {
                    *bucket = self.bucket_of(bounds) as u32;
                }
            },
        );
        self.buckets = buckets;
        self.sort_by_bucket();
    }

    /// Fills `starts` and `entries` from `buckets`.
    fn sort_by_bucket(&mut self) {
        self.starts.clear();
        self.starts.resize(self.oversized_bucket() + 2, 0);
        for &bucket in &self.buckets {
            self.starts[bucket as usize] += 1;
        }
        // A running total turns each bucket's count into its end.
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Filling each bucket from its end brings that down to its start.
        self.entries.resize(self.buckets.len(), 0);
        for (index, &bucket) in self.buckets.iter().enumerate().rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            self.entries[*start as usize] = index as u32;
        }
    }

    fn oversized_bucket(&self) -> usize {
        self.bucket_at(self.size) + 1
    }

    /// The cell that holds a point. Points outside the playfield fall in the border cells.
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

    /// The indices of the boxes in a run of buckets, from the first to the last inclusive.
    fn members(&self, first_bucket: usize, last_bucket: usize) -> &[u32] {
        &self.entries[self.starts[first_bucket] as usize..self.starts[last_bucket + 1] as usize]
    }

    /// Tests the seeker's box against those `among` the given ones that are near it or oversized.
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

    /// Finds the overlapping pairs `among` the given boxes.
    ///
    /// Each box is tested against those after it in its cell, the cell to its right and the three
    /// below. The other four neighbours do the same to it. An oversized box is tested against every
    /// slot before its own.
    pub(super) fn pairs(
        &mut self,
        among: &Range<usize>,
        tester: &mut Tester<'_, impl FnMut(usize, usize)>,
    ) {
        if among.len() < 2 {
            return;
        }
        self.copy_sides(tester.boxes);
        let start = |bucket: usize| self.starts[bucket] as usize;
        let buckets_per_row = self.size.x as usize + 1;
        for (slot, &index) in self.entries.iter().enumerate() {
            let index = index as usize;
            if !among.contains(&index) {
                continue;
            }
            let bucket = self.buckets[index] as usize;
            let runs = if bucket == self.oversized_bucket() {
                [0..slot, 0..0]
            } else {
                let below = bucket + buckets_per_row;
                [slot + 1..start(bucket + 2), start(below - 1)..start(below + 2)]
            };
            for run in runs {
                tester.tests += run.len() as u64;
                self.visit_overlapping(slot, run, |other| {
                    if among.contains(&other) {
                        (tester.report)(index.min(other), index.max(other));
                    }
                });
            }
        }
    }

    /// Fills `sides` from the boxes.
    fn copy_sides(&mut self, boxes: &[Aabb]) {
        let count = self.entries.len();
        // Slices of one known length let the loop go without bounds checks.
        let [lefts, tops, rights, bottoms] = self.sides.each_mut().map(|side| {
            side.resize(count + LANES, 0.0);
            &mut side[..count]
        });
        for (slot, &index) in self.entries.iter().enumerate() {
            let Aabb { min, max } = boxes[index as usize];
            lefts[slot] = min.x;
            tops[slot] = min.y;
            rights[slot] = max.x;
            bottoms[slot] = max.y;
        }
    }

    /// Gives `visit` the index of each box in a run of slots that overlaps the box in `slot`.
    #[inline(always)]
    fn visit_overlapping(&self, slot: usize, mut run: Range<usize>, mut visit: impl FnMut(usize)) {
        let [left, top, right, bottom] = self.sides.each_ref().map(|side| Vec4::splat(side[slot]));
        // Most runs are shorter than a vector, and testing even an empty one is cheaper than asking.
        loop {
            let [lefts, tops, rights, bottoms] =
                self.sides.each_ref().map(|side| Vec4::from_slice(&side[run.start..]));
            let overlaps =
                left.cmple(rights) & lefts.cmple(right) & top.cmple(bottoms) & tops.cmple(bottom);
            let lanes_in_run = (1 << (run.end - run.start).min(LANES)) - 1;
            let other_slots = Bits { mask: overlaps.bitmask() & lanes_in_run, first: run.start };
            for other_slot in other_slots {
                visit(self.entries[other_slot] as usize);
            }
            run.start += LANES;
            if run.start >= run.end {
                return;
            }
        }
    }

    /// Lists the cells for the overlay, and marks those that a query of `highlight` reads.
    pub fn cells(&self, highlight: Aabb) -> Vec<IndexCell> {
        let (first, last) = self.neighbourhood(highlight);
        let mut cells = Vec::with_capacity(self.size.element_product() as usize);
        for y in 0..self.size.y {
            for x in 0..self.size.x {
                let cell = ivec2(x, y);
                let bucket = self.bucket_at(cell);
                let min = self.origin + cell.as_vec2() * self.cell_px;
                cells.push(IndexCell {
                    region: Aabb { min, max: min + self.cell_px },
                    entries: self.members(bucket, bucket).len() as u32,
                    queried: cell.clamp(first, last) == cell,
                });
            }
        }
        cells
    }
}

/// Chooses the side of a cell: large enough for most of the boxes, and for the cells to be few.
fn cell_px_for(playfield: Aabb, boxes: &[Aabb]) -> f32 {
    let sample = boxes.iter().step_by(boxes.len() / SAMPLES + 1);
    let sample_count = sample.len().max(1) as f32;
    let mean_px = sample.map(|bounds| bounds.size().max_element()).sum::<f32>() / sample_count;

    let max_cells = boxes.len().max(1) as f32 * CELLS_PER_BOX;
    let sparse_px = (playfield.size().element_product() / max_cells).sqrt();
    let finest_px = playfield.size().max_element() / MAX_CELLS_PER_SIDE;
    let wanted_px = (mean_px * CELL_TO_MEAN_BOX).max(sparse_px).max(finest_px).min(MAX_CELL_PX);
    // A power of two keeps the cells still while the scene changes a little.
    (wanted_px as u32).next_power_of_two() as f32
}

/// Computes `number as i32` for a number from 0 to 2²³. The cast itself also tests the range, which
/// would keep a loop from being vector code.
#[inline(always)]
fn whole_part(number: f32) -> i32 {
    // A sum this large has no fraction, so its lowest bits hold the nearest whole number.
    const ROUNDER: f32 = (1 << 23) as f32;
    let sum = number + ROUNDER;
    let nearest = (sum.to_bits() - ROUNDER.to_bits()) as i32;
    let was_rounded_up = sum - ROUNDER > number;
    nearest - i32::from(was_rounded_up)
}
