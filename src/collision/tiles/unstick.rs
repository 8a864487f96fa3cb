//! Getting a box out of a wall that was painted over it.
//!
//! The nearest free place has the box touching a wall. Either the box gets there straight along one
//! axis, or it ends in a corner, with one upright and one level side on grid lines. So it is enough
//! to try the four straight ways and the nearby corners, and take the nearest that is free. Beside a
//! slope that may not be quite the shortest way, but it is always clear.

use super::mover::{SKIN_PX, WallSpan, X, Y};
use super::{BlockBox, Mover};
use crate::math::{Aabb, DVec2, dvec2};

/// How many cells away a diagonal way out is looked for. Straight ways have no limit.
const DIAGONAL_CELLS: i32 = 16;
/// How many blocks' corners are tried for it.
const MAX_DIAGONAL_BLOCKS: usize = 8;

impl Mover<'_> {
    /// The nearest centre inside the playfield and clear of walls. With none, the box stays in the wall.
    pub fn way_out(&self, from: DVec2) -> DVec2 {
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

    /// The nearby coordinates of the box's centre at which one of its sides lies on a grid line,
    /// or on the side of a block.
    fn flush_coordinates(&self, from: DVec2, axis: usize) -> impl Iterator<Item = f64> {
        let cell_px = self.cell_size()[axis];
        let half_px = self.half_size[axis];
        let near =
            Aabb::around(from.as_vec2(), self.collision_map.cell_size * DIAGONAL_CELLS as f32);
        let blocks = self.collision_map.solid_blocks_in(near).take(MAX_DIAGONAL_BLOCKS);
        let by_blocks =
            blocks.flat_map(move |block| [block.min[axis] - half_px, block.max[axis] + half_px]);
        let by_lines = [-half_px, half_px].into_iter().flat_map(move |side| {
            let nearest_line = ((from[axis] + side) / cell_px).round();
            (-DIAGONAL_CELLS..=DIAGONAL_CELLS)
                .map(move |lines| (nearest_line + f64::from(lines)) * cell_px - side)
        });
        by_lines.chain(by_blocks)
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
        let mut spans = walls.filter_map(|(place, cell)| self.wall_span(centre, axis, place, cell));
        let tile =
            spans.find(|wall| wall.low < centre[axis] + reach && centre[axis] - reach < wall.high);
        tile.or_else(|| {
            let mut blocks = self.collision_map.blocks.iter();
            let block = blocks.find(|block| !block.is_one_way && self.overlaps(centre, block))?;
            Some(WallSpan { low: block.min[axis], high: block.max[axis], is_slanted: false })
        })
    }

    /// Whether a box at `centre` overlaps a block by more than its skin.
    pub fn overlaps(&self, centre: DVec2, block: &BlockBox) -> bool {
        self.is_abreast(centre, X, block) && self.is_abreast(centre, Y, block)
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
