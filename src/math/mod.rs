//! Arithmetic that gives the same bits on every platform.

mod aabb;
mod arctangent;
mod bits;
mod hash;
mod lanes;
mod placing;
mod polyline;
mod trig;
mod wide;
mod y_up;

pub use aabb::Aabb;
pub use arctangent::heading_deg;
pub use bits::Bits;
pub use glam::{DVec2, IVec2, Vec2, Vec4, dvec2, ivec2, vec2};
pub use hash::{RandomStream, StateHash};
pub(crate) use lanes::lane;
pub use lanes::{Block, Column, LANES, Lane, greatest, least};
pub use placing::Placing;
pub use polyline::{Joining, Polyline};
pub use trig::{
    Angles, AnyAngles, ModerateAngles, all_within_one_turn, cos_deg, direction, directions,
    directions_within_two_turns, from_0_to_360, shorter_turn_deg, sin_deg, turn_over_top_deg,
    within_turn_deg,
};
pub use wide::widest;
pub use y_up::YUp;

/// The number of simulation steps in a second, whatever the display does.
pub const FRAMES_PER_SECOND: u32 = 60;
