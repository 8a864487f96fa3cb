//! The collision grid, and how circles and boxes move against it.

mod cell;
mod circles;
mod flip;
mod grid;
mod mover;
#[cfg(test)]
mod mover_tests;
mod probes;
mod travel;
mod unstick;

pub use cell::Cell;
pub use flip::Flip;
pub use grid::{CellGrid, Grid};
pub use mover::{Moved, Mover};
pub use probes::Probes;
pub use travel::{Rebound, Surface};

use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// A grid laid over the field. Its first cell's top left corner is the origin.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub cells: CellGrid,
    pub cell_size: Vec2,
    /// The edge that stops the player and bodies.
    pub bounds: Aabb,
}

impl Terrain {
    pub fn new(cells: CellGrid, cell_size: Vec2) -> Self {
        let bounds = Aabb { min: Vec2::ZERO, max: cells.size().as_vec2() * cell_size };
        Self { cells, cell_size, bounds }
    }

    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        // Far points are brought near, so that adding a neighbour's offset cannot overflow.
        let cells = (point / self.cell_size).clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
        // `floor` would be two calls.
        let towards_zero = cells.as_ivec2();
        towards_zero - IVec2::from(cells.cmplt(towards_zero.as_vec2()))
    }

    /// A point of a cell, where (0, 0) is its top left and (1, 1) its bottom right.
    pub fn point_in(&self, place: IVec2, fraction: Vec2) -> Vec2 {
        (place.as_vec2() + fraction) * self.cell_size
    }

    pub fn cell_bounds(&self, place: IVec2) -> Aabb {
        Aabb { min: self.point_in(place, Vec2::ZERO), max: self.point_in(place, Vec2::ONE) }
    }

    /// The cells that are not empty and touch `area`.
    pub fn cells_in(&self, area: Aabb) -> impl Iterator<Item = (IVec2, Cell)> {
        self.cells.occupied(self.cell_at(area.min), self.cell_at(area.max))
    }

    #[inline]
    pub fn is_clear(&self, area: Aabb) -> bool {
        self.cells.is_clear(self.cell_at(area.min), self.cell_at(area.max))
    }

    /// Whether the point is within a solid cell or the solid half of a slope.
    pub fn is_solid_at(&self, point: Vec2) -> bool {
        let place = self.cell_at(point);
        let cell = self.cells.get(place);
        match cell.slope() {
            Some(corner) => {
                (point / self.cell_size - place.as_vec2() - 0.5).dot(corner.as_vec2()) > 0.0
            }
            None => cell == Cell::Solid,
        }
    }

    /// The part of a hazard or spike that `area` overlaps, if any.
    pub fn harm_in(&self, area: Aabb) -> Option<Aabb> {
        self.cells_in(area).find_map(|(place, cell)| {
            let Aabb { min, max } = cell.harmful_part()?;
            let part = Aabb { min: self.point_in(place, min), max: self.point_in(place, max) };
            (area.min.cmplt(part.max) & part.min.cmplt(area.max)).all().then_some(part)
        })
    }

    /// Whether a cell can be stood on from above and passed from below.
    fn is_ladder_top(&self, place: IVec2) -> bool {
        self.cells.get(place) == Cell::Ladder && self.cells.get(place - ivec2(0, 1)) != Cell::Ladder
    }
}
