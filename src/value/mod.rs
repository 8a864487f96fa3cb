//! Values: the numbers of a pattern, which may depend on chance, difficulty, time or a formula.

mod builtins;
mod colour;
mod columns;
mod curve;
mod expression;
mod format;
mod lexer;
mod linear;
mod parser;
mod scope;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use builtins::*;
pub use colour::Colour;
pub use curve::*;
pub use expression::*;
pub use parser::SyntaxError;
pub use scope::*;
pub use spelling::nearest_name;

/// How deep steps, emitters, calls and expressions may nest.
pub const MAX_NESTING: usize = 64;
/// The longest time that a document may name.
pub const MAX_FRAMES: f32 = 1e6;

/// A number that is worked out when it is needed. Cloning one never allocates.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Constant(f32),
    /// A number drawn evenly between two ends.
    Random([f32; 2]),
    /// A blend from the first end at rank 0 to the second at rank 1.
    Rank([f32; 2]),
    /// A number each for easy, normal, hard and lunatic: the four quarters of the rank.
    Difficulty([f32; 4]),
    Oscillation(Oscillation),
    Curve(Arc<Curve>),
    Expression(Arc<Expression>),
}

/// A value that is always this number.
pub const fn constant(number: f32) -> Value {
    Value::Constant(number)
}

/// A value from an expression in our own source, which panics if that does not parse.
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

    /// Checks all of it but its results, whose range depends on the field.
    pub fn check_form(&self) -> Result<(), &'static str> {
        match self {
            Self::Oscillation(oscillation) => oscillation.check(),
            Self::Curve(curve) => curve.check(),
            _ => Ok(()),
        }
    }

    /// One number that stands for it: the first that it gives, with chance at its middle.
    #[cfg(any(test, feature = "cli"))]
    pub fn typical(&self, rank: f32) -> f32 {
        let frame_context = FrameContext::typical(rank);
        Scope::new(&frame_context, SpawnContext::default(), Pose::default()).number(self)
    }
}
