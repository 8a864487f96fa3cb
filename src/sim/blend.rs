//! Positions between two steps, for a display that is not 60 Hz.

use crate::math::Vec2;

/// Returns the point on the move that ended at `position`: its start at 0, and its end at 1.
#[inline]
pub fn blended(position: Vec2, last_move: Vec2, blend: f32) -> [f32; 2] {
    (position - last_move * (1.0 - blend)).into()
}
