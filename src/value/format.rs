//! How a value is written: `3`, `"3 + rank"`, or a form such as `(random: (2, 4))`.
//!
//! An untagged enum would lose the place and cause of every mistake, hence the visitor.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::{Expression, Value};

const FORMS: &[&str] = &["random", "rank", "difficulty", "oscillation", "curve"];

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(number) => serializer.serialize_f32(*number),
            Self::Random(ends) => write_form(serializer, "random", ends),
            Self::Rank(ends) => write_form(serializer, "rank", ends),
            Self::Difficulty(table) => write_form(serializer, "difficulty", table),
            Self::Oscillation(oscillation) => write_form(serializer, "oscillation", oscillation),
            Self::Curve(curve) => write_form(serializer, "curve", curve),
            Self::Expression(expression) => serializer.serialize_str(expression.text()),
        }
    }
}

/// Writes a record whose one field names the form.
fn write_form<S: Serializer>(
    serializer: S,
    form: &'static str,
    content: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut record = serializer.serialize_struct("Value", 1)?;
    record.serialize_field(form, content)?;
    record.end()
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .write_str("a number, an expression in quotes, or a form such as `(random: (2, 4))`")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Constant(number as f32))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Constant(number as f32))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Constant(number as f32))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match Expression::parse(text) {
            Ok(expression) => Ok(Value::Expression(expression.into())),
            Err(error) => {
                let column = text[..error.span.start].chars().count() + 1;
                Err(E::custom(format!("at character {column} of this expression: {error}")))
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let form: String = map.next_key()?.unwrap_or_default();
        let value = match form.as_str() {
            "random" => Value::Random(map.next_value()?),
            "rank" => Value::Rank(map.next_value()?),
            "difficulty" => Value::Difficulty(map.next_value()?),
            "oscillation" => Value::Oscillation(map.next_value()?),
            "curve" => Value::Curve(map.next_value()?),
            other => return Err(de::Error::unknown_field(other, FORMS)),
        };
        if let Some(second) = map.next_key::<String>()? {
            let cause = format!("a value has one form, but this has both `{form}` and `{second}`");
            return Err(de::Error::custom(cause));
        }
        Ok(value)
    }
}
