//! The collision grid, for a game to read.

use crate::collision::tiles::Cell;
use crate::level::{Level, clamp_box};

impl Level {
    /// Each cell of the collision grid that is not empty and touches the box with these opposite
    /// corners, with its own top left and bottom right.
    pub fn cells_in(&self, corners: [[f32; 2]; 2]) -> impl Iterator<Item = (Cell, [[f32; 2]; 2])> {
        let collision_map = self.collision_map();
        let cells = clamp_box(corners).into_iter().flat_map(|area| collision_map.cells_in(area));
        cells.map(|(place, cell)| (cell, collision_map.cell_bounds(place).corners()))
    }
}
