//! Values: the numbers of a pattern, which may depend on chance, difficulty, time or a formula.

mod colour;
mod curve;
mod expression;
mod format;
mod parser;
mod scope;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use colour::Colour;
pub use curve::{Axis, Curve, Easing, Key, Oscillation};
pub use expression::{Binding, Expression, FUNCTIONS, Limits, VARIABLES};
pub use parser::SyntaxError;
pub use scope::{
    FrameContext, Last, MAX_ARGUMENTS, Override, Pose, Scope, SpawnContext, difficulty_of,
};

/// Of steps, emitters, calls and expressions.
pub const MAX_NESTING: usize = 64;

/// A number that is worked out when it is needed. Cloning one never allocates.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Constant(f32),
    /// Drawn evenly between two ends.
    Random([f32; 2]),
    /// The first end at rank 0, the second at rank 1.
    Rank([f32; 2]),
    /// Easy, normal, hard and lunatic: the four quarters of the rank.
    Difficulty([f32; 4]),
    Oscillation(Oscillation),
    Curve(Arc<Curve>),
    Expression(Arc<Expression>),
}

pub const fn constant(number: f32) -> Value {
    Value::Constant(number)
}

/// For expressions written in the source, which tests cover.
pub fn formula(text: &str) -> Value {
    Value::Expression(Arc::new(Expression::parse(text).expect("a valid expression")))
}

impl Default for Value {
    fn default() -> Self {
        constant(0.0)
    }
}

impl Value {
    /// The results written in it, which must all lie in the field's range. An expression has none,
    /// and is kept in range when it runs.
    pub fn written_results(&self) -> Vec<f32> {
        match self {
            Self::Constant(number) => vec![*number],
            Self::Random(ends)
            | Self::Rank(ends)
            | Self::Oscillation(Oscillation { between: ends, .. }) => ends.to_vec(),
            Self::Difficulty(table) => table.to_vec(),
            Self::Curve(curve) => curve.keys.iter().map(|key| key.value).collect(),
            Self::Expression(_) => Vec::new(),
        }
    }

    /// What is wrong with it apart from its results.
    pub fn check_form(&self) -> Result<(), &'static str> {
        match self {
            Self::Oscillation(oscillation) => oscillation.check(),
            Self::Curve(curve) => curve.check(),
            _ => Ok(()),
        }
    }

    /// One number that stands for it: the first that it gives, with chance at its middle.
    pub fn typical(&self, rank: f32) -> f32 {
        Scope::new(&FrameContext::typical(rank), SpawnContext::default(), Pose::default())
            .number(self)
    }
}
