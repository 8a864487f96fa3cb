//! Arithmetic that gives the same bits on every platform.

mod aabb;
mod hash;
mod trig;
mod y_up;

pub use aabb::Aabb;
pub use glam::{DVec2, IVec2, Vec2, dvec2, ivec2, vec2};
pub use hash::{RandomStream, StateHash};
pub use trig::{
    cos_deg, direction, heading_deg, shorter_turn_deg, sin_deg, turn_over_top_deg, within_turn_deg,
};
pub use y_up::YUp;

/// Simulation steps in a second, whatever the display does.
pub const FRAMES_PER_SECOND: u32 = 60;
