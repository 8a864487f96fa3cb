//! The shapes of foreign objects, and the cells that they mark.

use crate::collision::tiles::{Cell, CellGrid};
use crate::math::{Aabb, IVec2, Vec2, direction, ivec2, vec2};

/// A closed polygon.
#[derive(Clone, Debug)]
pub struct Outline(pub Vec<Vec2>);

impl Outline {
    pub fn rectangle(Aabb { min, max }: Aabb) -> Self {
        Self(vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }

    pub fn ellipse(area: Aabb) -> Self {
        Self(
            (0..48)
                .map(|corner| area.centre() + direction(7.5 * corner as f32) * area.size() / 2.0)
                .collect(),
        )
    }

    /// Turned clockwise about the origin, and then moved.
    pub fn placed(self, angle_deg: f32, by: Vec2) -> Self {
        Self(self.0.into_iter().map(|corner| direction(angle_deg).rotate(corner) + by).collect())
    }

    pub fn bounds(&self) -> Aabb {
        self.0
            .iter()
            .fold(Aabb::NOTHING, |bounds, &corner| bounds.union(Aabb::between(corner, corner)))
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Whether all of its sides run along the lines of a grid.
    pub fn fits(&self, cell_size: Vec2) -> bool {
        self.sides().all(|(from, to)| {
            ((from / cell_size).round() * cell_size).abs_diff_eq(from, 0.01)
                && (to - from).abs().min_element() < 0.01
        })
    }

    /// About how many cells and sides marking it goes through.
    pub fn work(&self, cell_size: Vec2, grid: &CellGrid) -> usize {
        let cells = (self.bounds().size() / cell_size).min(grid.size().as_vec2()).max(Vec2::ONE);
        // The least that is stored is a chunk of 64 x 64.
        cells.y.max(64.0) as usize * cells.x.max(64.0) as usize + cells.y as usize * self.0.len()
    }

    /// Marks the cells whose centres it covers.
    pub fn mark(&self, cell_size: Vec2, cell: Cell, grid: &mut CellGrid) {
        let first_centre_from = |px: f32, axis: usize, grid: &CellGrid| {
            ((px / cell_size[axis] - 0.5).ceil() as i32).clamp(0, grid.size()[axis])
        };
        for row in first_centre_from(self.bounds().min.y, 1, grid)
            ..first_centre_from(self.bounds().max.y, 1, grid)
        {
            let y = (row as f32 + 0.5) * cell_size.y;
            let crossing = self.sides().filter(|(from, to)| (from.y > y) != (to.y > y));
            let mut columns: Vec<i32> = crossing
                .map(|(from, to)| {
                    first_centre_from(
                        from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
                        0,
                        grid,
                    )
                })
                .collect();
            columns.sort_unstable();
            columns.as_chunks().0.iter().for_each(|&[start, end]| {
                grid.write(ivec2(start, row), &vec![cell; (end - start) as usize])
            });
        }
    }
}

/// The kind of cell nearest to the shapes on a tile, and whether it is exact.
pub fn nearest_cell(shapes: &[Outline], tile_size: Vec2) -> (Cell, bool) {
    const SAMPLES: i32 = 16;
    let mut covered = CellGrid::empty(IVec2::splat(SAMPLES));
    shapes
        .iter()
        .for_each(|shape| shape.mark(tile_size / SAMPLES as f32, Cell::Solid, &mut covered));
    let places = || (0..SAMPLES * SAMPLES).map(|at| ivec2(at % SAMPLES, at / SAMPLES));
    let misses = |cell: Cell| {
        let depth =
            |place: IVec2| cell.slope().map_or(1, |corner| (place * 2 + 1 - SAMPLES).dot(corner));
        places()
            .filter(|&place| {
                depth(place) != 0 && (depth(place) > 0) != (covered.get(place) == Cell::Solid)
            })
            .count()
    };
    let slope = Cell::ALL
        .into_iter()
        .filter(|cell| cell.slope().is_some())
        .map(|cell| (misses(cell), cell))
        .min_by_key(|&(misses, _)| misses);
    match slope {
        _ if covered.is_blank() => (Cell::Empty, shapes.is_empty()),
        Some((misses, slope)) if misses < 24 => (slope, misses == 0),
        _ => (Cell::Solid, misses(Cell::Solid) == 0),
    }
}
