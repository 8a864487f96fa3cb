//! The heading of a vector, bit for bit as from `libm::atan2`, but without a branch or a call.
//!
//! The slope `|y / x|` falls in one of five ranges, each around a slope whose angle is known. The
//! tangent of the angle between the two is small, so a polynomial gives that angle. The ranges, the
//! coefficients and the order of the operations are those of FreeBSD's `atan`, which `libm` follows.
//! Where that has a case for each range, one formula here takes the range's numbers.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::Vec2;

/// What π lacks once it is rounded to an `f64`.
const PI_ERROR: f64 = 1.2246467991473532e-16;
/// Steeper slopes count as this one, which keeps infinity out of the sums. All give a right angle.
const STEEPEST_SLOPE: f64 = 1e30;
/// The coefficients of t², t⁶, t¹⁰ and so on in 1 - atan(t) / t.
const POSITIVE_TERMS: [f64; 6] = [
    0.3333333333333293,
    0.14285714272503466,
    0.09090887133436507,
    0.06661073137387531,
    0.049768779946159324,
    0.016285820115365782,
];
/// Those of t⁴, t⁸ and so on.
const NEGATIVE_TERMS: [f64; 5] = [
    -0.19999999999876483,
    -0.11111110405462356,
    -0.0769187620504483,
    -0.058335701337905735,
    -0.036531572744216916,
];

/// A slope whose angle is known.
#[derive(Clone, Copy)]
struct KnownSlope {
    rise: f64,
    run: f64,
    angle_rad: f64,
    /// What that angle lacks for being rounded.
    angle_error_rad: f64,
}

impl KnownSlope {
    const fn new(rise: f64, run: f64, angle_rad: f64, angle_error_rad: f64) -> Self {
        Self { rise, run, angle_rad, angle_error_rad }
    }

    /// Returns the one whose range holds `slope`.
    #[inline(always)]
    fn near(slope: f64) -> Self {
        Self::new(0.0, 1.0, 0.0, 0.0)
            .or_if(slope >= 0.4375, Self::new(1.0, 2.0, 0.4636476090008061, 2.2698777452961687e-17))
            .or_if(slope >= 0.6875, Self::new(1.0, 1.0, FRAC_PI_4, PI_ERROR / 4.0))
            .or_if(slope >= 1.1875, Self::new(1.5, 1.0, 0.982793723247329, 1.3903311031230998e-17))
            .or_if(slope >= 2.4375, Self::new(1.0, 0.0, FRAC_PI_2, PI_ERROR / 2.0))
    }

    /// Chooses field by field, which vector code can do.
    #[inline(always)]
    fn or_if(self, condition: bool, other: Self) -> Self {
        use std::hint::select_unpredictable as select;
        Self {
            rise: select(condition, other.rise, self.rise),
            run: select(condition, other.run, self.run),
            angle_rad: select(condition, other.angle_rad, self.angle_rad),
            angle_error_rad: select(condition, other.angle_error_rad, self.angle_error_rad),
        }
    }
}

/// The heading of a vector, from -180 to 180. The zero vector points straight down.
#[inline(always)]
pub fn heading_deg(vector: Vec2) -> f32 {
    let x = f64::from(vector.x);
    let y = f64::from(vector.y);
    // Two infinities make a diagonal, but have no quotient.
    let slope = if x.abs() == y.abs() { 1.0 } else { (y / x).abs() };
    let acute_rad = arctangent(if slope > STEEPEST_SLOPE { STEEPEST_SLOPE } else { slope });
    let angle_rad = if x < 0.0 { PI - (acute_rad - PI_ERROR) } else { acute_rad };
    let angle_deg = (angle_rad.to_degrees() as f32).copysign(vector.y);
    if (vector.x == 0.0) & (vector.y == 0.0) { 90.0 } else { angle_deg }
}

/// Returns the angle in radians of a finite slope that is not negative.
#[inline(always)]
fn arctangent(slope: f64) -> f64 {
    let known = KnownSlope::near(slope);
    // tan(a - b) = (tan a - tan b) / (1 + tan a tan b)
    let tangent = (known.run * slope - known.rise) / (known.run + known.rise * slope);
    let square = tangent * tangent;
    let fourth = square * square;
    let shortfall =
        square * polynomial(POSITIVE_TERMS, fourth) + fourth * polynomial(NEGATIVE_TERMS, fourth);
    known.angle_rad - (tangent * shortfall - known.angle_error_rad - tangent)
}

/// Evaluates a + bx + cx² and so on, by Horner's rule.
#[inline(always)]
fn polynomial<const TERMS: usize>(coefficients: [f64; TERMS], x: f64) -> f64 {
    let mut sum = coefficients[TERMS - 1];
    for term in (0..TERMS - 1).rev() {
        sum = coefficients[term] + x * sum;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{vec2, widest};

    /// Compares vector code for many vectors with `libm`.
    fn assert_equal_to_libm(vectors: &[Vec2]) {
        let mut headings = vec![0.0; vectors.len()];
        widest(
            #[inline(always)]
            || {
                for (heading, &vector) in headings.iter_mut().zip(vectors) {
                    *heading = heading_deg(vector);
                }
            },
        );
        for (heading, &vector) in headings.into_iter().zip(vectors) {
            let expected = libm::atan2(vector.y.into(), vector.x.into()).to_degrees() as f32;
            let expected = if vector == Vec2::ZERO { 90.0 } else { expected };
            let are_both_nan = heading.is_nan() && expected.is_nan();
            assert!(heading.to_bits() == expected.to_bits() || are_both_nan, "{vector}: {heading}");
        }
    }

    #[test]
    fn every_bit_of_an_arctangent_is_libms() {
        let mut rng = fastrand::Rng::with_seed(1);
        let ends_of_ranges = [0.0, 0.4375, 0.6875, 1.1875, 2.4375f64];
        let near_ends = ends_of_ranges.into_iter().flat_map(|end| [end, end.next_up()]);
        let below_ends = ends_of_ranges[1..].iter().map(|end| end.next_down());
        let random = (0..500_000).map(|index| {
            let scale = if index % 2 == 0 { 4.0 } else { libm::exp2(rng.f64() * 190.0 - 95.0) };
            rng.f64() * scale
        });
        for slope in near_ends.chain(below_ends).chain(random) {
            assert_eq!(arctangent(slope).to_bits(), libm::atan(slope).to_bits(), "{slope}");
        }
    }

    #[test]
    fn headings_equal_libms_on_a_playfield_and_for_any_bits() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut vectors = Vec::new();
        for _ in 0..300_000 {
            vectors.push(vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 1000.0);
            vectors.push(vec2(rng.i32(-64..=64) as f32, rng.i32(-64..=64) as f32));
            vectors.push(vec2(f32::from_bits(rng.u32(..)), f32::from_bits(rng.u32(..))));
        }
        assert_equal_to_libm(&vectors);
    }

    #[test]
    fn headings_equal_libms_at_zeros_and_infinities() {
        let sizes = [0.0, 1e-45, f32::MIN_POSITIVE, 1.0, f32::MAX, f32::INFINITY, f32::NAN];
        let numbers: Vec<f32> = sizes.into_iter().flat_map(|size| [size, -size]).collect();
        let vectors: Vec<Vec2> =
            numbers.iter().flat_map(|&x| numbers.iter().map(move |&y| vec2(x, y))).collect();
        assert_equal_to_libm(&vectors);
    }
}
