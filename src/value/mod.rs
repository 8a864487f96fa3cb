//! Values: the numbers of a pattern, which may depend on chance or difficulty.

mod colour;
mod format;

pub use colour::Colour;

use crate::math::RandomStream;

/// A number that is worked out when it is needed.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Constant(f32),
    /// Drawn evenly between two ends.
    Random([f32; 2]),
    /// The first end at rank 0, the second at rank 1.
    Rank([f32; 2]),
}

pub const fn constant(number: f32) -> Value {
    Value::Constant(number)
}

impl Default for Value {
    fn default() -> Self {
        constant(0.0)
    }
}

impl Value {
    /// The numbers written in it, which must all lie in the field's range.
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Constant(number) => std::slice::from_mut(number),
            Self::Random(ends) | Self::Rank(ends) => ends,
        }
    }

    /// One number that stands for it: its middle at the default rank.
    pub fn typical(&self) -> f32 {
        Scope { rank: 0.5, fixed_random: Some(0.5), random: RandomStream::default() }.number(self)
    }
}

/// What a value can see.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub rank: f32,
    pub random: RandomStream,
    /// Stands in for every random number.
    pub fixed_random: Option<f32>,
}

impl Scope {
    pub fn number(&mut self, value: &Value) -> f32 {
        match *value {
            Value::Constant(number) => number,
            Value::Random([from, to]) => {
                from + (to - from) * self.fixed_random.unwrap_or_else(|| self.random.draw())
            }
            Value::Rank([from, to]) => from + (to - from) * self.rank,
        }
    }

    /// Counts round to the nearest and are never negative.
    pub fn count(&mut self, value: &Value) -> u32 {
        self.number(value).round() as u32
    }
}
