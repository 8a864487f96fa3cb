//! A uniform grid, filled by a counting sort on each box's top left corner.
//!
//! No box in it is larger than a cell, so a query need only look one cell further up and left.
//! The few larger boxes go in an extra bucket that every query reads.

use std::ops::Range;

use super::{IndexCell, Tester};
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// Bounds the memory of a sparse scene.
const CELLS_PER_BOX: f32 = 2.0;
/// Cells are at least this many times the mean box, so that few boxes are oversized.
const CELL_TO_MEAN_BOX: f32 = 2.0;
const MAX_CELLS_PER_SIDE: f32 = 4096.0;

#[derive(Debug, Default)]
pub struct Grid {
    origin: Vec2,
    cell_px: f32,
    size: IVec2,
    /// Where each bucket starts in `entries`: one for each cell, the oversized one, and the end.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Grid {
    pub fn rebuild(&mut self, field: Aabb, boxes: &[Aabb]) {
        let count = boxes.len().max(1) as f32;
        let mean_px = boxes.iter().map(|bounds| bounds.size().max_element()).sum::<f32>() / count;
        let sparse_px = (field.size().element_product() / (count * CELLS_PER_BOX)).sqrt();
        let finest_px = field.size().max_element() / MAX_CELLS_PER_SIDE;
        // A power of two keeps the cells still while the scene changes a little.
        let wanted_px = (mean_px * CELL_TO_MEAN_BOX).max(sparse_px).max(finest_px).min(1e9);
        self.cell_px = (wanted_px as u32).next_power_of_two() as f32;
        self.origin = field.min;
        self.size = (field.size() / self.cell_px).ceil().as_ivec2().max(IVec2::ONE);

        self.starts.clear();
        self.starts.resize(self.oversized_bucket() + 2, 0);
        for &bounds in boxes {
            let bucket = self.bucket_of(bounds);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(boxes.len(), 0);
        for (entry, &bounds) in boxes.iter().enumerate().rev() {
            let bucket = self.bucket_of(bounds);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = entry as u32;
        }
    }

    fn oversized_bucket(&self) -> usize {
        self.size.element_product() as usize
    }

    /// Points outside the field fall in the border cells.
    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_px).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn bucket_at(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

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
