//! Trigonometry in degrees, from plain arithmetic, since the platform's own differs in its last
//! bits.
//!
//! A heading is split into a whole number of quarter turns and a rest of at most 45°. In degrees
//! that subtraction is exact, which is why right angles come out exact. Short polynomials give the
//! sine and cosine of the rest, and the quarter turns only swap and negate them. IEEE 754 fixes the
//! result of every operation involved, so all platforms agree to the bit.

use super::{Block, Column, LANES, Lane, Vec2, lane, vec2};

/// The coefficients of x², x⁴, x⁶ and x⁸ in sin(x) / x within 45° of 0, as in FreeBSD's `sinf`.
const SINE: [f64; 4] =
    [-0.16666666641626524, 0.008333329385889463, -0.00019839334836096632, 2.718311493989822e-6];
/// The same coefficients of cos(x), as in FreeBSD's `cosf`.
const COSINE: [f64; 4] =
    [-0.499999997251031, 0.04166662332373906, -0.001388676377460993, 2.439044879627741e-5];
/// From 2²³ up an `f32` has no fraction. Adding this therefore rounds a small positive number to a
/// whole one, and leaves that in the lowest bits of the sum.
const ROUNDER: f32 = (1 << 23) as f32;
/// Four whole turns, in quarters. Adding them makes any count of quarters within two turns positive.
const FOUR_TURNS: f32 = 16.0;
/// A turn within this of 180° counts as a half turn.
const HALF_TURN_TOLERANCE_DEG: f32 = 1e-4;

/// The functions of an angle that must first take whole turns off it.
///
/// Code that is generic over this gives the same bits for [`AnyAngles`] and [`ModerateAngles`], so
/// one formula serves both a single bullet and vector code.
pub trait Angles {
    /// Computes `% 360.0` for an angle of a turn or more. A smaller one may give anything.
    fn remainder(angle_deg: f32) -> f32;

    /// Computes `% 360.0`.
    #[inline(always)]
    fn within_one_turn(angle_deg: f32) -> f32 {
        if angle_deg.abs() < 360.0 { angle_deg } else { Self::remainder(angle_deg) }
    }

    /// Takes whole turns off an angle of two turns or more.
    #[inline(always)]
    fn within_two_turns(angle_deg: f32) -> f32 {
        if angle_deg.abs() < 720.0 { angle_deg } else { Self::remainder(angle_deg) }
    }

    /// Computes `rem_euclid(360.0)`.
    #[inline(always)]
    fn from_0_to_360(angle_deg: f32) -> f32 {
        let within = Self::within_one_turn(angle_deg);
        if within < 0.0 { within + 360.0 } else { within }
    }

    /// The turn from one heading to another, from -180 to 180.
    #[inline(always)]
    fn shorter_turn_deg(from_deg: f32, to_deg: f32) -> f32 {
        Self::from_0_to_360(to_deg - from_deg + 180.0) - 180.0
    }
}

/// Angles of any size.
pub struct AnyAngles;

impl Angles for AnyAngles {
    #[inline(always)]
    fn remainder(angle_deg: f32) -> f32 {
        if ModerateAngles::include(angle_deg) {
            ModerateAngles::remainder(angle_deg)
        } else {
            angle_deg % 360.0
        }
    }
}

/// Angles of up to a hundred million degrees either way, which take no branch and no call.
pub struct ModerateAngles;

impl ModerateAngles {
    /// Whether an angle is one of them. Up to 2²⁷, every multiple of 360 is an `f32`, so there is
    /// room above this limit to add a few turns.
    #[inline(always)]
    pub fn include(angle_deg: f32) -> bool {
        angle_deg.abs() < 1e8
    }
}

impl Angles for ModerateAngles {
    #[inline(always)]
    fn remainder(angle_deg: f32) -> f32 {
        // The count of turns need only be close: the product and both sums are exact whatever it is.
        let turns = angle_deg.abs() * (1.0 / 360.0) + ROUNDER - ROUNDER;
        let rest_deg = angle_deg.abs() - turns * 360.0;
        (if rest_deg < 0.0 { rest_deg + 360.0 } else { rest_deg }).copysign(angle_deg)
    }
}

/// The unit vector of a heading: 0 points right, 90 down. Quarter turns are exact.
#[inline]
pub fn direction(heading_deg: f32) -> Vec2 {
    let SplitAngle { quarters, rest_rad } = split(AnyAngles::within_two_turns(heading_deg));
    turned_by_quarters(direction_near_zero(rest_rad), quarters)
}

/// Computes [`direction`] for a column of headings between -720 and 720, as vector code.
///
/// Each result takes a long chain of operations that wait for each other. The processor can overlap
/// the chains of different lanes only if they are short, so there is a loop for each part.
#[inline(always)]
pub fn directions_within_two_turns(headings_deg: &Column) -> Block<Vec2> {
    let mut angles = Block::<SplitAngle>::default();
    for (lane, &heading_deg) in headings_deg.iter().enumerate() {
        split(heading_deg).store(&mut angles, lane);
    }
    let mut directions = Block::<Vec2>::default();
    for lane in 0..LANES {
        direction_near_zero(SplitAngle::load(&angles, lane).rest_rad).store(&mut directions, lane);
    }
    for lane in 0..LANES {
        let quarters = SplitAngle::load(&angles, lane).quarters;
        turned_by_quarters(Vec2::load(&directions, lane), quarters).store(&mut directions, lane);
    }
    directions
}

/// Computes `% 360.0` for a column of [moderate](ModerateAngles) angles, which seldom need it.
#[inline(always)]
pub fn all_within_one_turn(mut angles_deg: Column) -> Column {
    if angles_deg.iter().fold(false, |is_needed, deg| is_needed | (deg.abs() >= 360.0)) {
        for angle_deg in &mut angles_deg {
            *angle_deg = ModerateAngles::within_one_turn(*angle_deg);
        }
    }
    angles_deg
}

/// Computes [`direction`] for a column of [moderate](ModerateAngles) headings, as vector code.
#[inline(always)]
pub fn directions(mut headings_deg: Column) -> Block<Vec2> {
    for heading_deg in &mut headings_deg {
        *heading_deg = ModerateAngles::within_two_turns(*heading_deg);
    }
    directions_within_two_turns(&headings_deg)
}

lane! {
    /// An angle as a whole number of quarter turns, and a rest of at most 45° either way.
    pub struct SplitAngle {
        quarters: f32,
        rest_rad: f32,
    }
}

/// Splits an angle between -720 and 720.
#[inline(always)]
fn split(angle_deg: f32) -> SplitAngle {
    let quarters = floor_of_positive((angle_deg / 90.0).abs() + 0.5).copysign(angle_deg);
    SplitAngle { quarters, rest_rad: (angle_deg - quarters * 90.0).to_radians() }
}

/// Returns the cosine and the sine of an angle within 45° of 0.
#[inline(always)]
fn direction_near_zero(angle_rad: f32) -> Vec2 {
    let angle = f64::from(angle_rad);
    let square = angle * angle;
    let sin = angle + angle * even_polynomial(SINE, square);
    let cos = 1.0 + even_polynomial(COSINE, square);
    vec2(cos as f32, sin as f32)
}

/// Turns a unit vector by a whole number of quarter turns, up to eight either way.
#[inline(always)]
fn turned_by_quarters(Vec2 { x: cos, y: sin }: Vec2, quarters: f32) -> Vec2 {
    // The lowest two bits are the quadrant. From 0 to 3, the result is (cos, sin), (-sin, cos),
    // (-cos, -sin) or (sin, -cos).
    let quadrant = (quarters + (ROUNDER + FOUR_TURNS)).to_bits();
    let (x, y) = if quadrant & 1 == 0 { (cos, sin) } else { (sin, cos) };
    let x = negated_if_bit_1(x, quadrant + 1);
    let y = negated_if_bit_1(y, quadrant);
    // Adding zero keeps -0 out of a trace.
    vec2(x + 0.0, y + 0.0)
}

/// Rounds a small positive number down, without the call that `floor` would be.
#[inline(always)]
fn floor_of_positive(number: f32) -> f32 {
    let nearest = number + ROUNDER - ROUNDER;
    if nearest > number { nearest - 1.0 } else { nearest }
}

/// Evaluates ax² + bx⁴ + cx⁶ + dx⁸, given x².
#[inline(always)]
fn even_polynomial([a, b, c, d]: [f64; 4], square: f64) -> f64 {
    square * (a + square * b + square * square * (c + square * d))
}

/// Negates `number` if bit 1 of `flags` is set, by moving that bit onto the sign.
#[inline(always)]
fn negated_if_bit_1(number: f32, flags: u32) -> f32 {
    f32::from_bits(number.to_bits() ^ ((flags & 2) << 30))
}

/// The same angle from 0 to 360.
#[inline]
pub fn from_0_to_360(angle_deg: f32) -> f32 {
    AnyAngles::from_0_to_360(angle_deg)
}

/// The sine of an angle in degrees.
pub fn sin_deg(angle_deg: f32) -> f32 {
    direction(angle_deg).y
}

/// The cosine of an angle in degrees.
pub fn cos_deg(angle_deg: f32) -> f32 {
    direction(angle_deg).x
}

/// The same heading from -90 to 270, which are both straight up. Small angles keep their precision.
#[inline]
pub fn within_turn_deg(heading_deg: f32) -> f32 {
    if (-90.0..=270.0).contains(&heading_deg) {
        heading_deg
    } else {
        from_0_to_360(heading_deg + 90.0) - 90.0
    }
}

/// The same turn as [`shorter_turn_deg`], except that a half turn goes over the top. From straight
/// down it goes anticlockwise if `to_deg` is 270, and clockwise if it is -90. That is BulletML's rule.
#[inline]
pub fn turn_over_top_deg(from_deg: f32, to_deg: f32) -> f32 {
    let turn_deg = shorter_turn_deg(from_deg, to_deg);
    if turn_deg.abs() < 180.0 - HALF_TURN_TOLERANCE_DEG {
        return turn_deg;
    }
    // Both are measured clockwise from straight up.
    let from = (from_deg + 90.0).rem_euclid(360.0);
    let to = (to_deg + 90.0).rem_euclid(360.0);
    let is_anticlockwise = to > from || (to == 0.0 && to_deg > 0.0);
    if is_anticlockwise { -180.0 } else { 180.0 }
}

/// The turn from one heading to another, from -180 to 180.
#[inline]
pub fn shorter_turn_deg(from_deg: f32, to_deg: f32) -> f32 {
    AnyAngles::shorter_turn_deg(from_deg, to_deg)
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the platform's trigonometry is the reference")]
mod tests {
    use super::*;
    use crate::math::heading_deg;

    #[test]
    fn taking_turns_off_an_angle_is_exact() {
        // A prime stride meets every exponent with varied fractions.
        let spread = (0..f32::MAX.to_bits()).step_by(1009).map(f32::from_bits);
        let near_turns = (1..370_000).flat_map(|turns| {
            let whole = turns as f32 * 360.0;
            [whole.next_down(), whole, whole.next_up(), whole + 180.0]
        });
        for angle in spread.chain(near_turns).flat_map(|size| [size, -size]) {
            let expected = (angle % 360.0).to_bits();
            assert_eq!(AnyAngles::within_one_turn(angle).to_bits(), expected, "{angle}");
            if angle.abs() < 1.3e8 {
                assert_eq!(ModerateAngles::within_one_turn(angle).to_bits(), expected, "{angle}");
            }
        }
    }

    #[test]
    fn quarter_turns_are_exact() {
        for turns in [-720.0, 0.0, 36000.0] {
            assert_eq!(direction(turns), Vec2::X);
            assert_eq!(direction(turns + 90.0), Vec2::Y);
            assert_eq!(direction(turns + 180.0), -Vec2::X);
            assert_eq!(direction(turns + 270.0), -Vec2::Y);
        }
    }

    #[test]
    fn directions_match_double_precision() {
        for step in -4000..4000 {
            let angle = step as f32 * 0.37;
            let (sin, cos) = f64::from(angle).to_radians().sin_cos();
            assert!(direction(angle).distance(vec2(cos as f32, sin as f32)) < 3e-7, "{angle}");
            assert!(direction(heading_deg(direction(angle))).distance(direction(angle)) < 1e-6);
        }
    }
}
