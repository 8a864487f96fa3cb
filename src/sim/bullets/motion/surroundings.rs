//! What the motions of a pool may look at.

use crate::math::Vec2;
use crate::value::FrameContext;

/// The frame, and where the bullets of a pool and their targets are.
pub struct Surroundings<'a, TargetFrom> {
    pub frame_context: &'a FrameContext,
    /// The position of the bullet in each row.
    pub positions: &'a [Vec2],
    /// Returns the position that a bullet at this one aims at.
    pub target_from: TargetFrom,
}
