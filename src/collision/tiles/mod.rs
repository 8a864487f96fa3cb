//! The collision grid and the blocks on it, and how circles and boxes move against them.
//!
//! Bullets and bodies are circles, which bounce off the faces of walls: see [`CollisionMap::travel`]. The
//! player is a box, which slides along them: see [`Mover`]. A cell's *place* is its column and row.

mod block;
mod carrying;
mod cell;
mod chunks;
mod circles;
mod flip;
mod grid;
mod mover;
#[cfg(test)]
mod mover_tests;
mod probes;
mod slope;
mod travel;
mod unstick;

use std::sync::Arc;

pub use block::BlockBox;
pub use carrying::{BlockMove, Carried};
pub use cell::Cell;
#[cfg(feature = "editor")]
pub use circles::CELLS_READ_BEYOND_A_MOVE;
pub use flip::Flip;
pub use grid::{CellGrid, Grid};
pub use mover::{BoxContact, Moved, Mover};
pub use probes::Probes;
pub use travel::{Rebound, Surface};

use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// The cell of a point that is further away than this is given as being this far, so that adding a
/// neighbour's offset to it cannot overflow.
const FURTHEST_CELL: f32 = 1e9;

/// The collision grid, laid over the map. Its first cell's top left corner is the origin.
#[derive(Clone, Debug)]
pub struct CollisionMap {
    pub cells: CellGrid,
    pub cell_size: Vec2,
    /// The edge that stops the player and bodies.
    pub bounds: Aabb,
    /// The blocks that are there on this frame. A level's own map has none: its worlds add them.
    pub blocks: Arc<Vec<BlockBox>>,
}

impl CollisionMap {
    /// Makes a collision map whose edge is that of the grid.
    pub fn new(cells: CellGrid, cell_size: Vec2) -> Self {
        let bounds = Aabb { min: Vec2::ZERO, max: cells.size().as_vec2() * cell_size };
        Self { cells, cell_size, bounds, blocks: Arc::default() }
    }

    /// The place of the cell that holds a point, which may be outside the grid.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let furthest = Vec2::splat(FURTHEST_CELL);
        let cells = (point / self.cell_size).clamp(-furthest, furthest);
        // This rounds down without the two calls that `floor` would be.
        let towards_zero = cells.as_ivec2();
        towards_zero - IVec2::from(cells.cmplt(towards_zero.as_vec2()))
    }

    /// A point of a cell, where (0, 0) is its top left and (1, 1) its bottom right.
    pub fn point_in(&self, place: IVec2, fraction: Vec2) -> Vec2 {
        (place.as_vec2() + fraction) * self.cell_size
    }

    /// The box that a cell covers.
    pub fn cell_bounds(&self, place: IVec2) -> Aabb {
        Aabb { min: self.point_in(place, Vec2::ZERO), max: self.point_in(place, Vec2::ONE) }
    }

    /// The cells that are not empty and touch `area`.
    pub fn cells_in(&self, area: Aabb) -> impl Iterator<Item = (IVec2, Cell)> {
        self.cells.occupied(self.cell_at(area.min), self.cell_at(area.max))
    }

    /// The solid blocks that touch `area`.
    #[inline]
    pub fn solid_blocks_in(&self, area: Aabb) -> impl Iterator<Item = &BlockBox> {
        self.blocks.iter().filter(move |block| !block.is_one_way && block.bounds().overlaps(area))
    }

    /// Whether every cell that touches `area` is empty, and no solid block touches it.
    #[inline]
    pub fn is_clear(&self, area: Aabb) -> bool {
        self.has_no_cell_in(area) && self.solid_blocks_in(area).next().is_none()
    }

    #[inline]
    fn has_no_cell_in(&self, area: Aabb) -> bool {
        self.cells.is_clear(self.cell_at(area.min), self.cell_at(area.max))
    }

    /// Whether the point is within a solid cell, the solid part of a slope or a solid block.
    pub fn is_solid_at(&self, point: Vec2) -> bool {
        self.is_cell_solid_at(point)
            || self.solid_blocks_in(Aabb::between(point, point)).next().is_some()
    }

    fn is_cell_solid_at(&self, point: Vec2) -> bool {
        let place = self.cell_at(point);
        let cell = self.cells.get(place);
        match cell.slope() {
            Some(slope) => slope.depth_at(point / self.cell_size - place.as_vec2() - 0.5) > 0.0,
            None => cell == Cell::Solid,
        }
    }

    /// The part of a hazard or spike that `area` overlaps, if any.
    pub fn harm_in(&self, area: Aabb) -> Option<Aabb> {
        self.cells_in(area).find_map(|(place, cell)| {
            let Aabb { min, max } = cell.harmful_part()?;
            let part = Aabb { min: self.point_in(place, min), max: self.point_in(place, max) };
            area.overlaps_strictly(part).then_some(part)
        })
    }

    /// Whether `cell`, which is at `place`, can be stood on from above and passed from below.
    fn is_platform(&self, place: IVec2, cell: Cell) -> bool {
        cell == Cell::OneWay || self.is_ladder_top(place)
    }

    fn is_ladder_top(&self, place: IVec2) -> bool {
        self.cells.get(place) == Cell::Ladder && self.cells.get(place - ivec2(0, 1)) != Cell::Ladder
    }
}
