//! The shapes of foreign objects, and the cells that they mark.

use std::collections::BTreeSet;

use crate::collision::tiles::{Cell, CellGrid};
use crate::math::{Aabb, IVec2, Vec2, direction, ivec2, vec2};

const ELLIPSE_CORNERS: u32 = 48;
/// How far from a grid line a corner may be, and still count as on it.
const FIT_TOLERANCE_PX: f32 = 0.01;
/// A grid stores no less than a chunk of this many cells a side.
const CHUNK_CELLS: f32 = 64.0;
/// A tile's shapes are sampled at this many points a side.
const TILE_SAMPLES: i32 = 16;
/// Shapes are a slope if they differ from it in fewer samples than this, which is about a tenth.
const SLOPE_MISS_LIMIT: usize = 24;

/// A line that rises less than this, in cells for each cell, is a ledge.
const MIN_SLOPE: f32 = 0.1;

/// A closed polygon.
#[derive(Clone, Debug)]
pub struct Outline(pub Vec<Vec2>);

impl Outline {
    pub fn rectangle(Aabb { min, max }: Aabb) -> Self {
        Self(vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }

    pub fn ellipse(area: Aabb) -> Self {
        let step_deg = 360.0 / ELLIPSE_CORNERS as f32;
        let corner = |index| area.centre() + direction(step_deg * index as f32) * area.size() / 2.0;
        Self((0..ELLIPSE_CORNERS).map(corner).collect())
    }

    /// A box whose shorter sides are half circles.
    pub fn capsule(area: Aabb) -> Self {
        let radius = area.size().min_element() / 2.0;
        let core = area.size() / 2.0 - radius;
        let circle = Self::ellipse(Aabb::around(Vec2::ZERO, Vec2::splat(radius)));
        circle.mapped(|corner| area.centre() + corner + corner.signum() * core)
    }

    /// Turns it clockwise about the origin, and then moves it.
    pub fn placed(self, angle_deg: f32, offset: Vec2) -> Self {
        let rotation = direction(angle_deg);
        Self(self.0.into_iter().map(|corner| rotation.rotate(corner) + offset).collect())
    }

    pub fn bounds(&self) -> Aabb {
        self.0.iter().map(|&corner| Aabb::between(corner, corner)).fold(Aabb::NOTHING, Aabb::union)
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corners = self.0.iter().copied();
        corners.clone().zip(corners.cycle().skip(1))
    }

    /// Whether all of its sides run along the lines of a grid.
    pub fn fits(&self, cell_size: Vec2) -> bool {
        self.sides().all(|(from, to)| {
            let nearest_crossing = (from / cell_size).round() * cell_size;
            let is_along_an_axis = (to - from).abs().min_element() < FIT_TOLERANCE_PX;
            nearest_crossing.abs_diff_eq(from, FIT_TOLERANCE_PX) && is_along_an_axis
        })
    }

    pub fn mapped(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    /// The outlines that stand for a line through points. Each slanted piece is the top of a band one
    /// cell thick, and any other has no area.
    pub fn along_line(points: &[Vec2], cell_size: Vec2) -> Vec<Self> {
        if points.len() > 3 && points.first() == points.last() {
            return vec![Self(points.to_vec())];
        }
        let piece = |&[from, to]: &[Vec2; 2]| {
            let run = ((to - from) / cell_size).abs();
            let is_slanted = run.y >= 0.5 && run.x >= 0.5 && run.y >= MIN_SLOPE * run.x;
            let depth = if is_slanted { Vec2::Y * cell_size } else { Vec2::ZERO };
            Self(vec![from, to, to + depth, from + depth])
        };
        points.array_windows().map(piece).collect()
    }

    fn slanted_sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.sides().filter(|&(from, to)| (to - from).abs().min_element() >= 1.0)
    }

    /// Estimates how many cells and sides [`Self::mark`] goes through.
    pub fn marking_cost(&self, cell_size: Vec2, grid: &CellGrid) -> usize {
        let cells = (self.bounds().size() / cell_size).min(grid.size().as_vec2()).max(Vec2::ONE);
        let stored = cells.y.max(CHUNK_CELLS) as usize * cells.x.max(CHUNK_CELLS) as usize;
        let slanted_cells: f32 = self
            .slanted_sides()
            .map(|(from, to)| ((to - from) / cell_size).abs().min(cells).element_sum() + 1.0)
            .sum();
        let fitting_cost = Cell::ALL.len() * (TILE_SAMPLES * TILE_SAMPLES) as usize
            + TILE_SAMPLES as usize * self.0.len();
        stored
            + cells.y as usize * self.0.len()
            + (slanted_cells as usize).saturating_mul(fitting_cost).min(usize::MAX >> 24)
    }

    /// Marks the cells that stand for it. Those whose centres it covers are solid, and those that its
    /// slanted sides cut are slopes if one fits. A shape too thin for any of that is a ledge or a wall.
    pub fn mark(&self, cell_size: Vec2, grid: &mut CellGrid) {
        let bounds = self.bounds();
        let first = (bounds.min / cell_size - 0.5).ceil();
        let end = (bounds.max / cell_size - 0.5).ceil();
        if first.cmpeq(end).any() {
            return mark_thin(bounds, cell_size, grid);
        }
        let slopes = self.slopes(cell_size, grid);
        self.fill(cell_size, grid);
        for (place, slope) in slopes {
            grid.set(place, slope);
        }
    }

    /// Lists the slopes that fit its slanted sides, but for cells that another shape has filled.
    fn slopes(&self, cell_size: Vec2, grid: &CellGrid) -> Vec<(IVec2, Cell)> {
        let mut crossed = BTreeSet::new();
        for (from, to) in self.slanted_sides() {
            let length_cells = ((to - from) / cell_size).abs().max_element();
            let steps = (2.0 * length_cells).ceil().min(2.0 * CellGrid::MAX_SIDE as f32) as i32;
            for step in 0..steps {
                let point = from.lerp(to, (step as f32 + 0.5) / steps as f32);
                crossed.insert((point / cell_size).floor().as_ivec2().to_array());
            }
        }
        let free = crossed
            .into_iter()
            .map(IVec2::from)
            .filter(|&place| grid.contains(place) && grid.get(place) != Cell::Solid);
        let fitted = free.map(|place| {
            let within = self.mapped(|corner| corner - place.as_vec2() * cell_size);
            (place, nearest_cell(&[within], cell_size).cell)
        });
        fitted.filter(|(_, cell)| cell.slope().is_some()).collect()
    }

    /// Makes the cells solid whose centres it covers.
    ///
    /// This is a scanline fill. A line through the centres of a row enters and leaves the polygon in
    /// turn at each side that it crosses, so the sorted crossings pair up into spans that are inside.
    fn fill(&self, cell_size: Vec2, grid: &mut CellGrid) {
        let size = grid.size();
        let column_from = |x: f32| first_centre_from(x, cell_size.x, size.x);
        let row_from = |y: f32| first_centre_from(y, cell_size.y, size.y);
        let bounds = self.bounds();
        for row in row_from(bounds.min.y)..row_from(bounds.max.y) {
            let y = (row as f32 + 0.5) * cell_size.y;
            let mut crossings = Vec::new();
            for (from, to) in self.sides() {
                if (from.y > y) != (to.y > y) {
                    let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                    crossings.push(column_from(x));
                }
            }
            crossings.sort_unstable();
            for &[start, end] in crossings.as_chunks().0 {
                grid.write(ivec2(start, row), &vec![Cell::Solid; (end - start) as usize]);
            }
        }
    }
}

/// Marks a box that lies between the centres of cells: a flat one as a ledge on the nearest line of the
/// grid, and any other as a wall.
fn mark_thin(bounds: Aabb, cell_size: Vec2, grid: &mut CellGrid) {
    let size = grid.size();
    let middle = (bounds.centre() / cell_size).floor().as_ivec2();
    let mut first = IVec2::from(
        [0, 1].map(|axis| first_centre_from(bounds.min[axis], cell_size[axis], size[axis])),
    );
    let mut end = IVec2::from(
        [0, 1].map(|axis| first_centre_from(bounds.max[axis], cell_size[axis], size[axis])),
    );
    let mut kind = Cell::Solid;
    if first.x < end.x {
        kind = Cell::OneWay;
        first.y = (bounds.min.y / cell_size.y).round() as i32;
        end.y = first.y.saturating_add(1);
    } else if first.y < end.y {
        first.x = middle.x;
        end.x = middle.x.saturating_add(1);
    }
    for y in first.y..end.y {
        for x in first.x..end.x {
            if grid.get(ivec2(x, y)) == Cell::Empty {
                grid.set(ivec2(x, y), kind);
            }
        }
    }
}

/// Returns the first of `count` cells along an axis whose centre is not before `coordinate_px`.
fn first_centre_from(coordinate_px: f32, cell_px: f32, count: i32) -> i32 {
    ((coordinate_px / cell_px - 0.5).ceil() as i32).clamp(0, count)
}

/// The kind of cell that stands for the shapes on a tile.
#[derive(Clone, Copy, Debug)]
pub struct CellFit {
    pub cell: Cell,
    pub is_exact: bool,
}

/// Finds the kind of cell that is nearest to the shapes on a tile.
///
/// The shapes are drawn into a small grid of samples, which is compared with each slope. Whatever
/// covers something and is not close to a slope becomes solid.
pub fn nearest_cell(shapes: &[Outline], tile_size: Vec2) -> CellFit {
    let mut samples = CellGrid::empty(IVec2::splat(TILE_SAMPLES));
    for shape in shapes {
        shape.fill(tile_size / TILE_SAMPLES as f32, &mut samples);
    }
    if samples.is_blank() {
        return CellFit { cell: Cell::Empty, is_exact: shapes.is_empty() };
    }
    let slopes = Cell::ALL.into_iter().filter(|cell| cell.slope().is_some());
    let nearest_slope = slopes.min_by_key(|&slope| count_misses(slope, &samples));
    let cell = match nearest_slope {
        Some(slope) if count_misses(slope, &samples) < SLOPE_MISS_LIMIT => slope,
        _ => Cell::Solid,
    };
    CellFit { cell, is_exact: count_misses(cell, &samples) == 0 }
}

/// Counts the samples that differ from a slope or a solid cell. Those on a slope's face do not count.
fn count_misses(cell: Cell, samples: &CellGrid) -> usize {
    let mut misses = 0;
    for y in 0..TILE_SAMPLES {
        for x in 0..TILE_SAMPLES {
            let place = ivec2(x, y);
            let from_middle = (place.as_vec2() + 0.5) / TILE_SAMPLES as f32 - 0.5;
            let depth = cell.slope().map_or(1.0, |slope| slope.depth_at(from_middle));
            let is_covered = samples.get(place) == Cell::Solid;
            if depth != 0.0 && (depth > 0.0) != is_covered {
                misses += 1;
            }
        }
    }
    misses
}
