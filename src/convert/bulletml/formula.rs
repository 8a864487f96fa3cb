//! BulletML's numbers as Curtainfire's expressions.

use std::fmt;

use super::arithmetic;
use crate::schema::Field;
use crate::value::{Expression, FUNCTIONS, MAX_ARGUMENTS, Value, constant};

/// A number that is known now, or one that is worked out during play. Arithmetic on formulas folds
/// constants and drops what has no effect, so that the pattern reads as if it were written by hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// It has double precision, as in libbulletml, where `(0.1 + 0.7) * 10` is less than 8.
    Number(f64),
    /// An expression in Curtainfire's syntax.
    Text(String),
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => (*number as f32).fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl Formula {
    pub const ZERO: Self = Self::Number(0.0);

    /// Reads the text of an element. One without variables is worked out now.
    pub fn parse(source: &str) -> Result<Self, String> {
        let source = source.trim();
        let text = translate(source)?;
        let expression = Expression::parse(if text.is_empty() { "0" } else { &text })
            .map_err(|error| format!("in `{source}`, {error}"))?;
        if source.contains('$') || text.contains("random") {
            return Ok(Self::Text(text));
        }
        // The rank makes no difference to a constant. Adding zero turns -0 into 0.
        let single = || Value::Expression(expression.into()).typical(0.5).into();
        Ok(Self::Number(arithmetic::evaluate(&text).unwrap_or_else(single) + 0.0))
    }

    /// Refers to one of Curtainfire's variables.
    pub fn variable(name: &str) -> Self {
        Self::Text(name.to_owned())
    }

    /// Refers to an argument. The first is 1.
    pub fn argument(number: usize) -> Self {
        Self::Text(format!("arg{number}"))
    }

    pub fn uses_arguments(&self) -> bool {
        let Self::Text(text) = self else { return false };
        (1..=MAX_ARGUMENTS).any(|number| text.contains(&format!("arg{number}")))
    }

    /// Returns its text in brackets, unless it needs none beside any operator.
    fn enclosed(&self) -> String {
        let text = self.to_string();
        if text.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter)) {
            text
        } else {
            format!("({text})")
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(a + b),
            (Self::Number(0.0), only) | (only, Self::Number(0.0)) => only.clone(),
            (_, Self::Number(b)) if *b < 0.0 => {
                Self::Text(format!("{self} - {}", Self::Number(-b)))
            }
            _ => Self::Text(format!("{self} + {}", other.enclosed())),
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(a * b + 0.0),
            (Self::Number(1.0), only) | (only, Self::Number(1.0)) => only.clone(),
            _ => Self::Text(format!("{} * {}", self.enclosed(), other.enclosed())),
        }
    }

    pub fn truncated(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.trunc() + 0.0),
            Self::Text(text) => Self::Text(format!("trunc({text})")),
        }
    }

    pub fn at_least_one(&self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.max(1.0)),
            Self::Text(text) => Self::Text(format!("max(1, {text})")),
        }
    }

    /// Whether it may give another number each time.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Text(text) if text.contains("rand"))
    }

    /// The same direction within the range of an angle. A parameter may grow without end.
    pub fn wrapped(&self, limit_deg: f32) -> Self {
        let is_large = |word: &str| word.parse().is_ok_and(|number: f32| number > limit_deg / 10.0);
        match self {
            Self::Number(angle_deg) if angle_deg.abs() > limit_deg.into() => {
                Self::Number(angle_deg % 360.0)
            }
            Self::Text(text)
                if self.uses_arguments()
                    || text.split(|letter: char| !letter.is_ascii_digit()).any(is_large) =>
            {
                Self::Text(format!("{} % 360", self.enclosed()))
            }
            _ => self.clone(),
        }
    }

    /// Converts it for a field. A number is clamped to the field's range, as an expression's result
    /// will be.
    pub fn value(&self, field: Field) -> Result<Value, String> {
        match self {
            Self::Number(number) => Ok(constant((*number as f32).clamp(field.min, field.max))),
            Self::Text(text) => {
                let expression = Expression::parse(text).map_err(|error| error.cause)?;
                Ok(Value::Expression(expression.into()))
            }
        }
    }
}

/// Rewrites a formula in Curtainfire's syntax. Only the names differ, and runs of space become one.
fn translate(source: &str) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first == '$' || first.is_alphabetic() {
            let tail = &rest[length..];
            let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '.';
            length += tail.find(ends_name).unwrap_or(tail.len());
            text += &translate_name(&rest[..length])?;
        } else if !first.is_whitespace() {
            text.push(first);
        } else if !text.ends_with(' ') {
            text.push(' ');
        }
        rest = &rest[length..];
    }
    Ok(text)
}

fn translate_name(name: &str) -> Result<String, String> {
    if let Some(Ok(number @ 1..=MAX_ARGUMENTS)) = name.strip_prefix('$').map(str::parse) {
        return Ok(Formula::argument(number).to_string());
    }
    let translated = match name {
        "$rank" => "rank",
        "$rand" => "rand",
        "$loop.index" => "pass",
        "$direction" => "(heading + 90)",
        _ if FUNCTIONS.iter().any(|function| function.name == name) => name,
        _ => return Err(format!("`{name}` is not supported")),
    };
    Ok(translated.to_owned())
}
