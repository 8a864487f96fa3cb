//! Trigonometry in degrees, from plain arithmetic and `libm`, since the platform's own differs in its last bits.

use super::{Vec2, vec2};

/// The minimax polynomials of FreeBSD's `sinf` and `cosf` within 45° of 0, in the square of the angle.
const SINE: [f64; 4] =
    [-0.16666666641626524, 0.008333329385889463, -0.00019839334836096632, 2.718311493989822e-6];
const COSINE: [f64; 4] =
    [-0.499999997251031, 0.04166662332373906, -0.001388676377460993, 2.439044879627741e-5];
/// Adding it rounds a small number to a whole one, and leaves that in the lowest bits.
const ROUNDER: f32 = (1 << 23) as f32;

/// The unit vector of a heading: 0 points right, 90 down. Quarter turns are exact.
#[inline]
pub fn direction(heading_deg: f32) -> Vec2 {
    direction_within_two_turns(if heading_deg.abs() < 720.0 {
        heading_deg
    } else {
        heading_deg % 360.0
    })
}

/// Free of branches and calls, so that a loop of it becomes vector code with the very same results.
#[inline(always)]
pub fn direction_within_two_turns(heading_deg: f32) -> Vec2 {
    let past_half = (heading_deg / 90.0).abs() + 0.5;
    let nearest = past_half + ROUNDER - ROUNDER;
    let quarters =
        (if nearest > past_half { nearest - 1.0 } else { nearest }).copysign(heading_deg);
    let angle = f64::from((heading_deg - quarters * 90.0).to_radians());
    let square = angle * angle;
    let series =
        |[a, b, c, d]: [f64; 4]| square * (a + square * b + square * square * (c + square * d));
    let sin = (angle + angle * series(SINE)) as f32;
    let cos = (1.0 + series(COSINE)) as f32;
    let quarter = (quarters + (ROUNDER + 16.0)).to_bits();
    let (x, y) = if quarter & 1 == 0 { (cos, sin) } else { (sin, cos) };
    let flipped =
        |part: f32, is_flipped: u32| f32::from_bits(part.to_bits() ^ (is_flipped & 2) << 30);
    // Adding zero keeps -0 out of a trace.
    vec2(flipped(x, quarter + 1) + 0.0, flipped(y, quarter) + 0.0)
}

/// As `rem_euclid(360.0)`, without its call for the usual angles.
#[inline]
pub fn from_0_to_360(angle_deg: f32) -> f32 {
    if angle_deg.abs() < 720.0 {
        let within = within_one_turn(angle_deg);
        if within < 0.0 { within + 360.0 } else { within }
    } else {
        angle_deg.rem_euclid(360.0)
    }
}

/// As `% 360.0`, for less than two turns either way.
#[inline(always)]
pub fn within_one_turn(angle_deg: f32) -> f32 {
    if angle_deg.abs() < 360.0 { angle_deg } else { angle_deg - 360f32.copysign(angle_deg) }
}

pub fn sin_deg(angle_deg: f32) -> f32 {
    direction(angle_deg).y
}

pub fn cos_deg(angle_deg: f32) -> f32 {
    direction(angle_deg).x
}

/// The heading of a vector, from -180 to 180. The zero vector points straight down.
pub fn heading_deg(vector: Vec2) -> f32 {
    if vector == Vec2::ZERO {
        return 90.0;
    }
    libm::atan2(f64::from(vector.y), f64::from(vector.x)).to_degrees() as f32
}

/// The same heading from -90 to 270, which are both straight up. Small angles keep their precision.
pub fn within_turn_deg(heading_deg: f32) -> f32 {
    if (-90.0..=270.0).contains(&heading_deg) {
        heading_deg
    } else {
        from_0_to_360(heading_deg + 90.0) - 90.0
    }
}

/// As [`shorter_turn_deg`], but an exact half turn goes over the top. From straight down it goes
/// anticlockwise if `to_deg` is 270, and clockwise if it is -90. That is BulletML's rule.
pub fn turn_over_top_deg(from_deg: f32, to_deg: f32) -> f32 {
    let turn_deg = shorter_turn_deg(from_deg, to_deg);
    if turn_deg.abs() < 180.0 - 1e-4 {
        return turn_deg;
    }
    let [from, to] = [from_deg, to_deg].map(|angle_deg| (angle_deg + 90.0).rem_euclid(360.0));
    if to > from || (to == 0.0 && to_deg > 0.0) { -180.0 } else { 180.0 }
}

/// The turn from one heading to another, from -180 to 180.
pub fn shorter_turn_deg(from_deg: f32, to_deg: f32) -> f32 {
    from_0_to_360(to_deg - from_deg + 180.0) - 180.0
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the platform's trigonometry is the reference")]
mod tests {
    use super::*;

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
