//! What shooters aim at.

use crate::math::Vec2;

/// A shot that would take longer than this to meet its target is taken never to.
const MAX_INTERCEPT_FRAMES: f64 = 1e9;

/// Something to aim at.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub position: Vec2,
    /// Its last move, as the camera saw it.
    pub last_move: Vec2,
}

impl Target {
    /// Returns the choice that is nearest to `from`, or the first of several as near.
    pub fn nearest(choices: impl Iterator<Item = Self>, from: Vec2) -> Option<Self> {
        let distance = |target: &Self| target.position.distance_squared(from);
        choices.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Returns where a shot of this speed first meets the target, if that keeps its velocity,
    /// measured from the muzzle. If it never can, returns where the target is now.
    ///
    /// They meet after `t` frames if `|offset + velocity * t| = speed * t`. Squared, that is the
    /// quadratic `a t² + b t + c = 0`.
    pub fn intercept(self, muzzle: Vec2, speed: f32) -> Vec2 {
        let offset = self.position - muzzle;
        let position = offset.as_dvec2();
        let velocity = self.last_move.as_dvec2();
        let a = velocity.length_squared() - f64::from(speed) * f64::from(speed);
        let half_b = position.dot(velocity);
        let c = position.length_squared();
        // This form of the smaller positive root holds even when the two speeds are equal.
        let frames = c / ((half_b * half_b - a * c).sqrt() - half_b);
        if frames > 0.0 && frames < MAX_INTERCEPT_FRAMES {
            offset + self.last_move * frames as f32
        } else {
            offset
        }
    }
}
