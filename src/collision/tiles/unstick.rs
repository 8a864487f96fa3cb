//! Getting a box out of a wall that was painted over it.

use super::Mover;
use super::mover::{SKIN_PX, X, Y};
use crate::math::{DVec2, dvec2};

/// How many cells away a diagonal way out is looked for. Straight ways have no limit.
const DIAGONAL_CELLS: i32 = 16;

impl Mover<'_> {
    /// The nearest centre inside the field and clear of walls. With none, it stays in the wall.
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
            .filter(|&centre| self.confined(centre) == centre && self.is_clear(centre));
        let ways = straight.chain(diagonal);
        ways.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
            .unwrap_or(from)
    }

    fn straight_way_out(&self, mut centre: DVec2, axis: usize, sign: f64) -> Option<DVec2> {
        while let Some([low, high]) = self.wall_under(centre, axis) {
            centre[axis] =
                if sign > 0.0 { high + self.half_size[axis] } else { low - self.half_size[axis] };
        }
        (self.confined(centre) == centre).then_some(centre)
    }

    /// Nearby centres at which a side of the box lies on a grid line.
    fn flush_coordinates(&self, from: DVec2, axis: usize) -> impl Iterator<Item = f64> {
        let cell_px = self.cell_size()[axis];
        let half_px = self.half_size[axis];
        [-half_px, half_px].into_iter().flat_map(move |side| {
            let nearest_line = ((from[axis] + side) / cell_px).round();
            (-DIAGONAL_CELLS..=DIAGONAL_CELLS)
                .map(move |lines| (nearest_line + f64::from(lines)) * cell_px - side)
        })
    }

    fn is_clear(&self, centre: DVec2) -> bool {
        self.wall_under(centre, Y).is_none()
    }

    /// The span along `axis` of some wall that the box overlaps.
    fn wall_under(&self, centre: DVec2, axis: usize) -> Option<[f64; 2]> {
        let (first, last) = self.cells_under(centre);
        let reach = self.half_size[axis] - SKIN_PX;
        let walls = self.terrain.cells.occupied(first, last).filter(|(_, cell)| cell.is_wall());
        walls
            .map(|(place, cell)| self.wall_span(centre, axis, place, cell).0)
            .find(|&[low, high]| low < centre[axis] + reach && centre[axis] - reach < high)
    }

    fn confined(&self, centre: DVec2) -> DVec2 {
        let min = self.terrain.bounds.min.as_dvec2();
        let max = self.terrain.bounds.max.as_dvec2();
        let middle = (min + max) * 0.5;
        centre.clamp((min + self.half_size).min(middle), (max - self.half_size).max(middle))
    }
}
