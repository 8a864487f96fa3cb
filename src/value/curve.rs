//! Values that follow a shape over time.

use serde::{Deserialize, Serialize};

use crate::math::sin_deg;
use crate::schema::{Field, choice};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Swings between two numbers. It starts in the middle, on its way to the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Oscillation {
    pub between: [f32; 2],
    /// In frames.
    pub period: f32,
    /// In degrees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: f32,
}

impl Oscillation {
    pub fn at(&self, frame: f32) -> f32 {
        let [from, to] = self.between;
        let angle_deg = 360.0 * (frame / self.period).fract() + self.phase;
        from + (to - from) * (sin_deg(angle_deg) + 1.0) / 2.0
    }

    pub fn check(&self) -> Result<(), &'static str> {
        let is_sound = (1.0..=Field::MAX_FRAMES).contains(&self.period) && self.phase.is_finite();
        is_sound
            .then_some(())
            .ok_or("an oscillation needs a period of 1 to 1000000 frames and a finite phase")
    }
}

choice! {
    /// What a curve is drawn over.
    #[derive(Copy, Eq)]
    pub enum Axis {
        /// Frames since the pattern started.
        Frame => Field::new("Frame"),
        /// The number of the volley, from 0.
        Volley => Field::new("Volley"),
        /// The bullet's place in its volley, from 0.
        Index => Field::new("Index"),
        /// Frames since the bullet, or whoever fires, was born.
        Age => Field::new("Age"),
        /// The difficulty, from 0 to 1.
        Rank => Field::new("Rank"),
    }
}

choice! {
    /// How a change is spread over its time.
    #[derive(Copy, Eq)]
    pub enum Easing {
        /// At one rate.
        Linear => Field::new("Linear"),
        /// Starts slowly.
        In => Field::new("Ease in"),
        /// Ends slowly.
        Out => Field::new("Ease out"),
        /// Starts and ends slowly.
        InOut => Field::new("Ease in and out"),
        /// Stays, then jumps at the end.
        Hold => Field::new("Hold"),
    }
}

impl Easing {
    /// Both run from 0 to 1.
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub at: f32,
    pub value: f32,
    /// Of the way from this key to the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ease: Easing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    #[serde(default, skip_serializing_if = "is_default")]
    pub over: Axis,
    /// In order.
    pub keys: Vec<Key>,
    /// Starts over from 0 at the last key, rather than staying there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
}

impl Curve {
    pub fn at(&self, position: f32) -> f32 {
        let Some(last) = self.keys.last() else {
            return 0.0;
        };
        let position = if self.repeats && last.at > 0.0 { position % last.at } else { position };
        match self.keys.partition_point(|key| key.at <= position) {
            0 => self.keys[0].value,
            next if next == self.keys.len() => last.value,
            next => {
                let from = self.keys[next - 1];
                let to = self.keys[next];
                from.value
                    + (to.value - from.value)
                        * from.ease.apply((position - from.at) / (to.at - from.at))
            }
        }
    }

    pub fn check(&self) -> Result<(), &'static str> {
        let is_placed = |key: &Key| (0.0..=Field::MAX_FRAMES).contains(&key.at);
        let is_sound = !self.keys.is_empty()
            && self.keys.iter().all(is_placed)
            && self.keys.is_sorted_by_key(|key| key.at);
        is_sound.then_some(()).ok_or(
            "a curve needs at least one key, with each `at` from 0 to 1000000 and in rising order",
        )
    }
}
