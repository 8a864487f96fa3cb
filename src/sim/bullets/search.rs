//! Finds the few rows of a pool that pass a test, with vector code.
//!
//! Rows are taken a chunk at a time. Testing a whole chunk into a mask takes no branch, and the branching
//! work is then done only for the bits that are set. Most chunks have none, which a cheaper test finds
//! out first: it works on x and y as they lie in memory, while a mask needs them sorted apart.

use std::array::from_fn;

use crate::math::{Aabb, Bits, Vec2, greatest, least, widest};

/// A chunk has a row for each bit of a mask.
const CHUNK: usize = u32::BITS as usize;
/// Each bullet's box is widened by this much, to cover rounding.
const MARGIN_PX: f32 = 1.0;

/// The x and y of four vectors in turn, which fill a vector register.
type Interleaved = [f32; 8];

#[inline(always)]
fn interleaved(vectors: [Vec2; 4]) -> Interleaved {
    let [a, b, c, d] = vectors;
    [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y]
}

/// Returns the rows from `first` on whose tests hold.
#[inline(always)]
fn rows_where(first: usize, tests: impl Iterator<Item = bool>) -> Bits {
    let mask = tests.enumerate().fold(0, |mask, (bit, passes)| mask | u32::from(passes) << bit);
    Bits { mask, first }
}

/// Calls `visit` with each row that expires by `frame`. Returns the earliest expiry of the others.
pub fn expired(frame: u32, expiries: &[u32], mut visit: impl FnMut(usize)) -> u32 {
    widest(
        #[inline(always)]
        || {
            let (chunks, rest) = expiries.as_chunks::<CHUNK>();
            let is_over = |&expiry: &u32| expiry <= frame;
            for (index, chunk) in chunks.iter().enumerate() {
                for row in rows_where(index * CHUNK, chunk.iter().map(is_over)) {
                    visit(row);
                }
            }
            for row in rows_where(chunks.len() * CHUNK, rest.iter().map(is_over)) {
                visit(row);
            }
            let later =
                expiries.iter().map(|&expiry| if expiry > frame { expiry } else { u32::MAX });
            later.fold(u32::MAX, u32::min)
        },
    )
}

/// Calls `visit` with each row whose position is not in `area`.
pub fn outside(area: Aabb, positions: &[Vec2], mut visit: impl FnMut(usize)) {
    let is_outside = move |&position: &Vec2| !area.contains(position);
    widest(
        #[inline(always)]
        move || {
            let (chunks, rest) = positions.as_chunks::<CHUNK>();
            for (index, chunk) in chunks.iter().enumerate() {
                if !are_all_inside(area, chunk) {
                    for row in rows_where(index * CHUNK, chunk.iter().map(is_outside)) {
                        visit(row);
                    }
                }
            }
            for row in rows_where(chunks.len() * CHUNK, rest.iter().map(is_outside)) {
                visit(row);
            }
        },
    );
}

#[inline(always)]
fn are_all_inside(area: Aabb, positions: &[Vec2; CHUNK]) -> bool {
    let min = [area.min.to_array(); CHUNK];
    let max = [area.max.to_array(); CHUNK];
    let numbers: [[f32; 2]; CHUNK] = from_fn(|row| positions[row].to_array());
    let ranges = min.as_flattened().iter().zip(max.as_flattened());
    // A number is out of range if one of these differences is negative, which sets its sign bit.
    let mut bits = 0;
    for (number, (min, max)) in numbers.as_flattened().iter().zip(ranges) {
        bits |= (number - min).to_bits() | (max - number).to_bits();
    }
    f32::from_bits(bits).is_sign_positive()
}

/// Calls `visit` with each row whose last move touched `area`, and a few that came close.
pub fn moves_near(
    area: Aabb,
    positions: &[Vec2],
    velocities: &[Vec2],
    radii: &[f32],
    mut visit: impl FnMut(usize),
) {
    // This box is looser than the sweep's own, and cheaper.
    let is_near = move |((&position, &velocity), &radius): ((&Vec2, &Vec2), &f32)| {
        Aabb::around(position, velocity.abs() + (radius + MARGIN_PX)).overlaps(area)
    };
    // The two tests round differently, by more the further from the origin they are.
    let rounding_px = area.min.abs().max(area.max.abs()).max_element() * 4.0 * f32::EPSILON;
    let wider_area = area.grown(2.0 * MARGIN_PX + rounding_px);
    widest(
        #[inline(always)]
        move || {
            let (position_chunks, last_positions) = positions.as_chunks::<CHUNK>();
            let (velocity_chunks, last_velocities) = velocities.as_chunks::<CHUNK>();
            let (radius_chunks, last_radii) = radii.as_chunks::<CHUNK>();
            let chunks = position_chunks.iter().zip(velocity_chunks).zip(radius_chunks);
            for (index, ((positions, velocities), radii)) in chunks.enumerate() {
                if may_be_near(wider_area, positions, velocities, radii) {
                    let moves = positions.iter().zip(velocities).zip(radii);
                    for row in rows_where(index * CHUNK, moves.map(is_near)) {
                        visit(row);
                    }
                }
            }
            let moves = last_positions.iter().zip(last_velocities).zip(last_radii);
            for row in rows_where(position_chunks.len() * CHUNK, moves.map(is_near)) {
                visit(row);
            }
        },
    );
}

/// Whether any of these moves comes within the largest of the radii of `area`.
#[inline(always)]
fn may_be_near(
    area: Aabb,
    positions: &[Vec2; CHUNK],
    velocities: &[Vec2; CHUNK],
    radii: &[f32; CHUNK],
) -> bool {
    let min = interleaved([area.min; 4]);
    let max = interleaved([area.max; 4]);
    let mut least_gaps = [f32::INFINITY; 8];
    for (&positions, &velocities) in positions.as_chunks().0.iter().zip(velocities.as_chunks().0) {
        let numbers = interleaved(positions);
        let speeds = interleaved(velocities);
        let gaps: Interleaved =
            from_fn(|at| greatest(min[at] - numbers[at], numbers[at] - max[at]) - speeds[at].abs());
        // A move is as far away as it is along the further of its two axes.
        least_gaps = from_fn(|at| least(least_gaps[at], greatest(gaps[at], gaps[at ^ 1])));
    }
    // Numbers that are not negative are in the same order as their bits.
    let largest_radius =
        f32::from_bits(radii.iter().fold(0, |most, radius| radius.abs().to_bits().max(most)));
    least_gaps.iter().fold(false, |is_near, &gap| is_near | (gap <= largest_radius))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::collision::Sweep;
    use crate::math::vec2;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn no_chunk_hides_a_row(
            rows in prop::collection::vec(([-300f32..300.0, -300f32..300.0], [-9f32..9.0, -9f32..9.0], 0f32..12.0), 0..150),
            half_size in 0f32..320.0,
            offset in prop_oneof![Just(0.0), Just(1e6)],
        ) {
            let positions: Vec<Vec2> = rows.iter().map(|row| Vec2::from(row.0) + offset).collect();
            let velocities: Vec<Vec2> = rows.iter().map(|row| row.1.into()).collect();
            let radii: Vec<f32> = rows.iter().map(|row| row.2).collect();

            let area = Aabb::around(Vec2::splat(offset), vec2(half_size, 299.0));
            let mut found = Vec::new();
            outside(area, &positions, |row| found.push(row));
            let expected: Vec<usize> = (0..rows.len()).filter(|&row| !area.contains(positions[row])).collect();
            prop_assert_eq!(found, expected);

            let area = Aabb::around(Vec2::splat(offset), Vec2::splat(half_size / 8.0));
            let mut found = Vec::new();
            moves_near(area, &positions, &velocities, &radii, |row| found.push(row));
            for row in 0..rows.len() {
                let sweep = Sweep::whole_frame(positions[row] - velocities[row], radii[row], velocities[row]);
                prop_assert!(found.contains(&row) || !sweep.bounds().overlaps(area));
            }
        }
    }
}
