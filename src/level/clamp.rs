//! Brings the numbers that a game passes in to where the arithmetic holds.

use crate::math::{Aabb, Vec2};
use crate::schema::Field;

/// Clamps a game's point to where the arithmetic holds. Returns `None` unless it is finite.
pub fn clamp_point(point: [f32; 2]) -> Option<Vec2> {
    let point = Vec2::from(point);
    if !point.is_finite() {
        return None;
    }
    let limit = Vec2::splat(Field::MAX_COORDINATE_PX);
    Some(point.clamp(-limit, limit))
}

/// Clamps a game's box, given by two opposite corners. Returns `None` unless both are finite.
pub fn clamp_box([a, b]: [[f32; 2]; 2]) -> Option<Aabb> {
    Some(Aabb::between(clamp_point(a)?, clamp_point(b)?))
}

/// Clamps a game's length to where the arithmetic holds. NaN counts as 0.
pub fn clamp_length(length_px: f32) -> f32 {
    if length_px > 0.0 { length_px.min(Field::MAX_COORDINATE_PX) } else { 0.0 }
}
