//! The arithmetic of one move. The scalar code and the batches both call these functions, which is
//! why they agree to the bit. None has a branch or a call that would keep a loop from being vector
//! code.

use crate::math::{Angles, Vec2, greatest, least, vec2};
use crate::schema::Field;

/// Whether a speed has yet to reach its limit. One that is past the limit stays as it is.
#[inline(always)]
pub fn is_accelerating(speed: f32, acceleration: f32, limit: f32) -> bool {
    (limit - speed) * acceleration > 0.0
}

/// Returns a speed after one frame of acceleration towards a limit.
#[inline(always)]
pub fn accelerated(speed: f32, acceleration: f32, limit: f32) -> f32 {
    let next = speed + acceleration;
    let within_limit = if acceleration > 0.0 { least(next, limit) } else { greatest(next, limit) };
    if is_accelerating(speed, acceleration, limit) { within_limit } else { speed }
}

/// Keeps a speed within the greatest that there is, forwards or backwards.
#[inline(always)]
pub fn limited(speed: f32) -> f32 {
    least(greatest(speed, -Field::MAX_SPEED), Field::MAX_SPEED)
}

/// Returns a heading after it has turned towards another by at most `max_turn_deg`.
#[inline(always)]
pub fn homed_deg<A: Angles>(from_deg: f32, target_deg: f32, max_turn_deg: f32) -> f32 {
    let wanted_deg = A::shorter_turn_deg(from_deg, target_deg);
    from_deg + least(greatest(wanted_deg, -max_turn_deg), max_turn_deg)
}

/// Adds up a move, but for its way along a figure. `forward` is the unit vector of the heading.
#[inline(always)]
pub fn velocity(forward: Vec2, speed: f32, drift: Vec2, glided: Vec2) -> Vec2 {
    forward * speed + drift + glided
}

/// Turns a vector whose x is along the heading into one on the map.
#[inline(always)]
pub fn from_figure(vector: Vec2, forward: Vec2, handedness: f32) -> Vec2 {
    forward.rotate(vector * vec2(1.0, handedness))
}
