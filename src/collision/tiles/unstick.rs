//! Getting a box out of a wall that was painted over it.
//!
//! The nearest free place has the box touching a wall. Either the box gets there straight along one
//! axis, or it ends in a corner, with one upright and one level side on grid lines. So it is enough
//! to try the four straight ways and the nearby corners, and take the nearest that is free. Beside a
//! slope that may not be quite the shortest way, but it is always clear.

use super::Mover;
use super::mover::{SKIN_PX, WallSpan, X, Y};
use crate::math::{DVec2, dvec2};

/// How many cells away a diagonal way out is looked for. Straight ways have no limit.
const DIAGONAL_CELLS: i32 = 16;

impl Mover<'_> {
    /// The nearest centre inside the playfield and clear of walls. With none, the box stays in the wall.
    pub(super) fn way_out(&self, from: DVec2) -> DVec2 {
        let from = self.confined(from);
        if self.is_clear(from) {
            return from;
        }
        // Up comes first and so wins ties: on a floor, that is the way back to where it stood.
        let straight = [(Y, -1.0), (X, -1.0), (X, 1.0), (Y, 1.0)]
            .into_iter()
            .filter_map(|(axis, sign)| self.straight_way_out(from, axis, sign));
        let diagonal = self
            .flush_coordinates(from, X)
            .flat_map(|x| self.flush_coordinates(from, Y).map(move |y| dvec2(x, y)))
            .filter(|&centre| self.is_in_playfield(centre) && self.is_clear(centre));
        let ways = straight.chain(diagonal);
        ways.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
            .unwrap_or(from)
    }

    /// Steps past one wall after another in one direction. Fails if that leaves the playfield.
    fn straight_way_out(&self, mut centre: DVec2, axis: usize, sign: f64) -> Option<DVec2> {
        let half_px = self.half_size[axis];
        while let Some(wall) = self.wall_under(centre, axis) {
            centre[axis] = if sign > 0.0 { wall.high + half_px } else { wall.low - half_px };
        }
        self.is_in_playfield(centre).then_some(centre)
    }

    /// The nearby coordinates of the box's centre at which one of its sides lies on a grid line.
    fn flush_coordinates(&self, from: DVec2, axis: usize) -> impl Iterator<Item = f64> {
        let cell_px = self.cell_size()[axis];
        let half_px = self.half_size[axis];
        [-half_px, half_px].into_iter().flat_map(move |side| {
            let nearest_line = ((from[axis] + side) / cell_px).round();
            (-DIAGONAL_CELLS..=DIAGONAL_CELLS)
                .map(move |lines| (nearest_line + f64::from(lines)) * cell_px - side)
        })
    }

    /// Whether a box at `centre` overlaps no wall.
    pub fn is_clear(&self, centre: DVec2) -> bool {
        self.wall_under(centre, Y).is_none()
    }

    /// The span along `axis` of some wall that the box overlaps.
    fn wall_under(&self, centre: DVec2, axis: usize) -> Option<WallSpan> {
        let (first, last) = self.cells_under(centre);
        let reach = self.half_size[axis] - SKIN_PX;
        let walls =
            self.collision_map.cells.occupied(first, last).filter(|(_, cell)| cell.is_wall());
        walls
            .map(|(place, cell)| self.wall_span(centre, axis, place, cell))
            .find(|wall| wall.low < centre[axis] + reach && centre[axis] - reach < wall.high)
    }

    fn is_in_playfield(&self, centre: DVec2) -> bool {
        self.confined(centre) == centre
    }

    /// The nearest centre at which the box is inside the playfield. One too large sits in the middle.
    fn confined(&self, centre: DVec2) -> DVec2 {
        let min = self.collision_map.bounds.min.as_dvec2();
        let max = self.collision_map.bounds.max.as_dvec2();
        let middle = (min + max) * 0.5;
        centre.clamp((min + self.half_size).min(middle), (max - self.half_size).max(middle))
    }
}
