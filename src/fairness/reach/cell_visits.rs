//! The cells of a room that a hero can get to.

use super::Visit;
use crate::collision::tiles::CollisionMap;
use crate::math::{Aabb, IVec2, Vec2};

/// A body that overlaps a cell by less than this only touches it.
const SKIN_PX: f32 = 0.05;

/// The quickest known visit to each cell of the map.
#[derive(Debug)]
pub(super) struct CellVisits {
    collision_map: CollisionMap,
    /// For each cell, row by row, 0 if it is unvisited, or else one more than its index in `visits`.
    /// A large map has millions of cells, and few of them are ever visited.
    numbers: Vec<u32>,
    visits: Vec<Visit>,
}

impl CellVisits {
    pub fn new(collision_map: &CollisionMap) -> Self {
        let cell_count = collision_map.cells.size().element_product() as usize;
        Self {
            collision_map: collision_map.clone(),
            numbers: vec![0; cell_count],
            visits: Vec::new(),
        }
    }

    /// Records `visit` for each cell under `body` that has no visit as quick.
    pub fn record(&mut self, body: Aabb, visit: Visit) {
        let size = self.collision_map.cells.size();
        let cell_at = |point: Vec2| {
            (point / self.collision_map.cell_size).as_ivec2().clamp(IVec2::ZERO, size - 1)
        };
        let first = cell_at(body.min + SKIN_PX);
        let last = cell_at(body.max - SKIN_PX);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let number = &mut self.numbers[(y * size.x + x) as usize];
                if *number == 0 {
                    self.visits.push(visit);
                    *number = self.visits.len() as u32;
                    continue;
                }
                let known = &mut self.visits[*number as usize - 1];
                if visit.cost < known.cost {
                    *known = visit;
                }
            }
        }
    }

    /// The quickest visit to the cell at `point`, if there was any.
    #[cfg(feature = "editor")]
    pub fn at(&self, point: Vec2) -> Option<Visit> {
        let place = self.collision_map.cell_at(point);
        if !self.collision_map.cells.contains(place) {
            return None;
        }
        let number = self.numbers[(place.y * self.collision_map.cells.size().x + place.x) as usize];
        let index = number.checked_sub(1)?;
        Some(self.visits[index as usize])
    }

    /// The bounds of each horizontal run of visited cells.
    #[cfg(feature = "editor")]
    pub fn runs(&self) -> Vec<Aabb> {
        let columns = self.collision_map.cells.size().x as usize;
        let mut runs = Vec::new();
        for (y, row) in (0..).zip(self.numbers.chunks(columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let end = x + run.len() as i32;
                if run[0] != 0 {
                    let first = self.collision_map.cell_bounds(IVec2::new(x, y));
                    let last = self.collision_map.cell_bounds(IVec2::new(end - 1, y));
                    runs.push(first.union(last));
                }
                x = end;
            }
        }
        runs
    }
}
