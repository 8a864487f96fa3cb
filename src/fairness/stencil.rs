//! Circles as rows of bits, worked out once for each size and each place within a cell.

use crate::math::{IVec2, Vec2};

/// Centres and radii are rounded to this part of a cell.
const STEPS: i32 = 8;
/// A row of a larger one would not fit a word.
const MAX_RADIUS: f32 = 30.0;

/// Indexed by the radius in half steps. Each holds the rows for every place, one after another.
#[derive(Default)]
pub struct Stencils(Vec<Vec<u64>>);

impl Stencils {
    /// The lattice point of its top left, and its rows. `None` if it is too large.
    #[inline]
    pub fn circle(&mut self, centre: Vec2, radius: f32) -> Option<(IVec2, &[u64])> {
        (radius <= MAX_RADIUS && centre.abs().max_element() < 1e6).then_some(())?;
        let size = (radius * (2 * STEPS) as f32 + 0.5) as usize;
        let reach = size as i32 / (2 * STEPS) + 1;
        if self.0.get(size).is_none_or(Vec::is_empty) {
            self.cut(size, reach);
        }
        // The offset makes the cast round down for negative numbers too.
        let fine = (centre * STEPS as f32 + (0.5 + 1024.0)).as_ivec2() - 1024;
        let within = fine & (STEPS - 1);
        let rows = 2 * reach as usize + 1;
        let first = (within.y * STEPS + within.x) as usize * rows;
        Some(((fine >> STEPS.ilog2()) - reach, &self.0[size][first..first + rows]))
    }

    #[cold]
    fn cut(&mut self, size: usize, reach: i32) {
        let radius = size as f32 / (2 * STEPS) as f32;
        let rows = (0..STEPS * STEPS).flat_map(|place| {
            let centre =
                IVec2::new(place % STEPS, place / STEPS).as_vec2() / STEPS as f32 + reach as f32;
            (0..=2 * reach).map(move |y| {
                let inside = (0..=2 * reach)
                    .filter(|&x| IVec2::new(x, y).as_vec2().distance(centre) < radius);
                inside.fold(0, |row, x| row | 1 << x)
            })
        });
        self.0.resize(self.0.len().max(size + 1), Vec::new());
        self.0[size] = rows.collect();
    }
}
