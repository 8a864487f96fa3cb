//! Circles as rows of bits, worked out once for each radius and each offset within a lattice cell.
//!
//! A pattern has a great many bullets but only a few sizes. Once a centre is rounded to an eighth
//! of a cell, each size has just 64 shapes, so drawing a bullet is a look-up and no square roots.

use crate::math::{IVec2, Vec2, ivec2};

/// Centres are rounded to one of this many steps along each side of a cell. It is a power of two.
const CENTRE_STEPS: i32 = 8;
/// Radii are rounded to one of this many steps in a cell.
const RADIUS_STEPS: i32 = 2 * CENTRE_STEPS;
/// A row of a circle with a larger radius, in cells, would not fit in a word.
const MAX_RADIUS: f32 = 30.0;
/// A centre this many cells away could overflow once it is counted in steps.
const MAX_COORDINATE: f32 = 1e6;
/// Added before a cast and taken off after it, so that small negative numbers round down too.
const ROUNDING_BIAS: i32 = 1024;

/// One circle, placed on the lattice.
#[derive(Clone, Copy)]
pub struct Stencil<'a> {
    /// The lattice point of the first row's lowest bit.
    pub corner: IVec2,
    /// The rows from the top, with a bit set for each point inside the circle.
    pub rows: &'a [u64],
}

/// A cache of the circles that have been asked for.
#[derive(Default)]
pub struct Stencils {
    /// For each radius in steps, the rows of all its shapes in turn. It is empty until it is needed.
    by_radius: Vec<Vec<u64>>,
}

impl Stencils {
    /// The stencil of a circle that is given in cells, or `None` if it is too large or too far away.
    #[inline]
    pub fn circle(&mut self, centre: Vec2, radius: f32) -> Option<Stencil<'_>> {
        let fits = radius <= MAX_RADIUS && centre.abs().max_element() < MAX_COORDINATE;
        if !fits {
            return None;
        }
        let radius_steps = (radius * RADIUS_STEPS as f32 + 0.5) as usize;
        let reach = radius_steps as i32 / RADIUS_STEPS + 1;
        if self.by_radius.get(radius_steps).is_none_or(Vec::is_empty) {
            self.add_radius(radius_steps, reach);
        }

        let biased = centre * CENTRE_STEPS as f32 + (0.5 + ROUNDING_BIAS as f32);
        let centre_steps = biased.as_ivec2() - ROUNDING_BIAS;
        let cell = centre_steps >> CENTRE_STEPS.ilog2();
        let offset = centre_steps & (CENTRE_STEPS - 1);

        let row_count = 2 * reach as usize + 1;
        let first_row = (offset.y * CENTRE_STEPS + offset.x) as usize * row_count;
        let rows = &self.by_radius[radius_steps][first_row..first_row + row_count];
        Some(Stencil { corner: cell - reach, rows })
    }

    /// Works out every shape of one radius. Each spans `reach` points on all sides of its centre's cell.
    #[cold]
    fn add_radius(&mut self, radius_steps: usize, reach: i32) {
        let radius = radius_steps as f32 / RADIUS_STEPS as f32;
        let mut rows = Vec::new();
        for shape in 0..CENTRE_STEPS * CENTRE_STEPS {
            let offset = ivec2(shape % CENTRE_STEPS, shape / CENTRE_STEPS);
            let centre = offset.as_vec2() / CENTRE_STEPS as f32 + reach as f32;
            for y in 0..=2 * reach {
                let mut row = 0;
                for x in 0..=2 * reach {
                    if ivec2(x, y).as_vec2().distance(centre) < radius {
                        row |= 1 << x;
                    }
                }
                rows.push(row);
            }
        }
        if self.by_radius.len() <= radius_steps {
            self.by_radius.resize(radius_steps + 1, Vec::new());
        }
        self.by_radius[radius_steps] = rows;
    }
}
