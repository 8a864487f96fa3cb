//! The curves that both paths and layouts trace.

use crate::math::{Vec2, cos_deg, direction, sin_deg, vec2};

/// Returns the point at an angle on the rose whose radius is `cos(ratio * angle)`.
pub fn rose_point(ratio: f32, angle_deg: f32) -> Vec2 {
    direction(angle_deg) * cos_deg(ratio * angle_deg)
}

/// Returns the point at an angle on a Lissajous curve. `swings` holds how often each axis swings
/// to and fro in a full turn, and `phase_deg` is how far x is ahead.
pub fn lissajous_point(swings: Vec2, phase_deg: f32, angle_deg: f32) -> Vec2 {
    vec2(sin_deg(swings.x * angle_deg + phase_deg), sin_deg(swings.y * angle_deg))
}
