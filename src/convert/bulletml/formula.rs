//! BulletML's numbers as Curtainfire's expressions.

use std::fmt;

use crate::schema::Field;
use crate::value::{Expression, FUNCTIONS, MAX_ARGUMENTS, Value, constant};

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(f32),
    Text(String),
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl Formula {
    /// One without variables is worked out now.
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut text = String::new();
        let mut rest = source.trim();
        while let Some(first) = rest.chars().next() {
            let is_name = first == '$' || first.is_alphabetic();
            let length = if is_name {
                rest[first.len_utf8()..]
                    .find(|next: char| !next.is_alphanumeric() && next != '.')
                    .map_or(rest.len(), |at| at + first.len_utf8())
            } else {
                first.len_utf8()
            };
            let (token, after) = rest.split_at(length);
            match token {
                "$rank" | "$rand" => text += &token[1..],
                "$loop.index" => text += "pass",
                "$direction" => text += "(heading + 90)",
                _ if let Some(number) = token
                    .strip_prefix('$')
                    .and_then(|digits| digits.parse::<usize>().ok())
                    .filter(|number| (1..=MAX_ARGUMENTS).contains(number)) =>
                {
                    text += &format!("arg{number}")
                }
                _ if is_name && !FUNCTIONS.iter().any(|function| function.name == token) => {
                    return Err(format!("`{token}` is not supported"));
                }
                _ if first.is_whitespace() => text.extend((!text.ends_with(' ')).then_some(' ')),
                _ => text += token,
            }
            rest = after;
        }
        let expression = Expression::parse(if text.is_empty() { "0" } else { &text })
            .map_err(|error| format!("in `{}`, {error}", source.trim()))?;
        Ok(if source.contains('$') || text.contains("random") {
            Self::Text(text)
        } else {
            Self::Number(Value::Expression(expression.into()).typical(0.5) + 0.0)
        })
    }

    pub fn argument(number: usize) -> Self {
        Self::Text(format!("arg{number}"))
    }

    /// The highest argument that it uses, or 0.
    pub fn last_argument(&self) -> usize {
        (1..=MAX_ARGUMENTS)
            .rev()
            .find(|number| self.to_string().contains(&format!("arg{number}")))
            .unwrap_or(0)
    }

    /// In brackets, unless it needs none beside any operator.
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
            (_, Self::Number(b)) if *b < 0.0 => Self::Text(format!("{self} - {}", -b)),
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

    /// A number is kept within the field's range, as an expression's result will be.
    pub fn value(&self, field: Field) -> Result<Value, String> {
        match self {
            Self::Number(number) => Ok(constant(number.clamp(field.min, field.max))),
            Self::Text(text) => Expression::parse(text)
                .map(|expression| Value::Expression(expression.into()))
                .map_err(|error| error.cause),
        }
    }
}
