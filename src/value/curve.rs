//! Values that follow a shape over time.

use serde::{Deserialize, Serialize};

use super::MAX_FRAMES;
use crate::math::sin_deg;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A swing between two numbers. It starts in the middle, on its way to the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Oscillation {
    pub between: [f32; 2],
    /// The frames that one whole swing takes.
    pub period: f32,
    /// Its head start, in degrees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: f32,
}

impl Oscillation {
    /// Its value on this frame of the pattern.
    pub fn at(&self, frame: f32) -> f32 {
        let [from, to] = self.between;
        let angle_deg = 360.0 * (frame / self.period).fract() + self.phase;
        from + (to - from) * (sin_deg(angle_deg) + 1.0) / 2.0
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        if !(1.0..=MAX_FRAMES).contains(&self.period) || !self.phase.is_finite() {
            return Err("an oscillation needs a period of 1 to 1000000 frames and a finite phase");
        }
        Ok(())
    }
}

/// What a curve is drawn over. `schema::curve` describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    #[default]
    Frame,
    Volley,
    Index,
    Age,
    Rank,
}

/// How a change is spread over its time. `schema::curve` describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Easing {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    Hold,
}

impl Easing {
    /// The share of the change that is done after this share of its time. Both run from 0 to 1.
    pub fn apply(self, time: f32) -> f32 {
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Hold => time.floor(),
        }
    }
}

/// A point that a curve passes through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub at: f32,
    pub value: f32,
    /// The easing of the way from this key to the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ease: Easing,
}

/// A value that is drawn through keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    #[serde(default, skip_serializing_if = "is_default")]
    pub over: Axis,
    /// The keys, in rising order of `at`.
    pub keys: Vec<Key>,
    /// Whether it starts over from 0 at the last key, rather than staying there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
}

impl Curve {
    /// Its value at this position along its axis. Beyond the first or last key, that key's holds.
    pub fn at(&self, position: f32) -> f32 {
        let Some(last) = self.keys.last() else {
            return 0.0;
        };
        let position = if self.repeats && last.at > 0.0 { position % last.at } else { position };
        let next = self.keys.partition_point(|key| key.at <= position);
        if next == 0 {
            return self.keys[0].value;
        }
        let Some(to) = self.keys.get(next) else {
            return last.value;
        };
        let from = self.keys[next - 1];
        let time = (position - from.at) / (to.at - from.at);
        from.value + (to.value - from.value) * from.ease.apply(time)
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        let are_in_range = self.keys.iter().all(|key| (0.0..=MAX_FRAMES).contains(&key.at));
        let are_in_order = self.keys.is_sorted_by_key(|key| key.at);
        if self.keys.is_empty() || !are_in_range || !are_in_order {
            return Err(
                "a curve needs at least one key, with each `at` from 0 to 1000000 and in rising order",
            );
        }
        Ok(())
    }
}
