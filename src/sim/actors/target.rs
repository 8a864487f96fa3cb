//! What shooters aim at.

use serde::{Deserialize, Serialize};

use crate::math::{DVec2, Vec2};
use crate::sim::bullets::motion::pace::Pace;

/// A shot that would take longer than this to meet its target is taken never to.
const MAX_INTERCEPT_FRAMES: f64 = 1e9;
/// The search for a meeting looks at times that each lie this much further on than the last.
const SEARCH_GROWTH: f64 = 1.1;
/// It then halves the span that holds the meeting this often.
const BISECTIONS: u32 = 30;

/// Something to aim at.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

    /// Returns where a shot first meets the target, if that keeps its velocity, measured from the
    /// muzzle. If it never can, returns where the target is now.
    pub fn intercept(self, muzzle: Vec2, pace: Pace) -> Vec2 {
        let offset = self.position - muzzle;
        let position = offset.as_dvec2();
        let velocity = self.last_move.as_dvec2();
        let frames = if pace.accelerates() || pace.head_start_px != 0.0 {
            search_for_meeting(position, velocity, pace)
        } else {
            steady_meeting(position, velocity, pace.speed.into())
        };
        if frames > 0.0 && frames < MAX_INTERCEPT_FRAMES {
            offset + self.last_move * frames as f32
        } else {
            offset
        }
    }
}

/// Returns the time `t` at which `|position + velocity * t| = speed * t`. Squared, that is the
/// quadratic `a t² + b t + c = 0`. Without a meeting, the result is negative or not finite.
fn steady_meeting(position: DVec2, velocity: DVec2, speed: f64) -> f64 {
    let a = velocity.length_squared() - speed * speed;
    let half_b = position.dot(velocity);
    let c = position.length_squared();
    // This form of the smaller positive root holds even when the two speeds are equal.
    c / ((half_b * half_b - a * c).sqrt() - half_b)
}

/// Returns the first time at which a shot has flown as far as its target is away, or else infinity.
fn search_for_meeting(position: DVec2, velocity: DVec2, pace: Pace) -> f64 {
    let has_arrived =
        |frames: f64| pace.distance_px(frames) >= (position + velocity * frames).length();
    let mut before = 0.0;
    let mut after = 1.0;
    while !has_arrived(after) {
        if after > MAX_INTERCEPT_FRAMES {
            return f64::INFINITY;
        }
        before = after;
        after *= SEARCH_GROWTH;
    }
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(before, after);
        if has_arrived(middle) {
            after = middle;
        } else {
            before = middle;
        }
    }
    after
}
