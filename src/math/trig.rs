//! Trigonometry in degrees, through `libm`, since the platform's own differs in its last bits.

use super::{Vec2, vec2};

/// The unit vector of a heading: 0 points right, 90 down. Quarter turns are exact.
pub fn direction(heading_deg: f32) -> Vec2 {
    let within_turn = if heading_deg.abs() < 720.0 { heading_deg } else { heading_deg % 360.0 };
    let quarters = (within_turn / 90.0 + 0.5f32.copysign(within_turn)) as i32;
    let (sin, cos) = libm::sincosf((within_turn - quarters as f32 * 90.0).to_radians());
    // `0.0 - sin` rather than `-sin`, so that no -0 reaches a trace.
    match quarters & 3 {
        0 => vec2(cos, sin),
        1 => vec2(0.0 - sin, cos),
        2 => vec2(-cos, 0.0 - sin),
        _ => vec2(sin, -cos),
    }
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
        (heading_deg + 90.0).rem_euclid(360.0) - 90.0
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
    (to_deg - from_deg + 180.0).rem_euclid(360.0) - 180.0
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
