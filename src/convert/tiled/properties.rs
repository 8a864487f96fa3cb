//! Tiled's custom properties. Classes and lists are flattened, as `class.member` and `list.0`.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::OWN_PROPERTY;
use crate::convert::text::{Loose, as_number};
use crate::file::ron_options;
use crate::map::{Datum, Property};
use crate::value::Colour;

/// All but the one that Curtainfire wrote for itself.
pub fn properties_of(holder: &Json) -> Vec<Property> {
    let mut found = all_of(holder);
    found.retain(|property| property.name != OWN_PROPERTY);
    found
}

fn all_of(holder: &Json) -> Vec<Property> {
    let mut found = Vec::new();
    add_members("", &holder["properties"], &holder["propertytypes"], &mut found);
    found
}

/// What Curtainfire's own export has left here, if it still reads.
pub fn own_data<T: DeserializeOwned>(holder: &Json) -> Option<T> {
    all_of(holder).into_iter().find(|property| property.name == OWN_PROPERTY).and_then(|property| {
        match property.value {
            Datum::Text(text) => ron_options().from_str(&text).ok(),
            _ => None,
        }
    })
}

/// Old JSON has an object of values, with their types beside it.
fn add_members(prefix: &str, members: &Json, types: &Json, found: &mut Vec<Property>) {
    match members {
        Json::Object(members) => members.iter().for_each(|(name, value)| {
            add(format!("{prefix}{name}"), types.text(name), value, found)
        }),
        Json::Array(members) => {
            for (index, member) in members.iter().enumerate() {
                let name = member["name"]
                    .as_str()
                    .map_or_else(|| format!("{prefix}{index}"), |name| format!("{prefix}{name}"));
                add(
                    name,
                    member.text("type"),
                    member.get("properties").or(member.get("value")).unwrap_or(member),
                    found,
                );
            }
        }
        _ => {}
    }
}

fn add(name: String, kind: &str, value: &Json, found: &mut Vec<Property>) {
    let text = || value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let whole = as_number(value).filter(|&number| f64::from(number as i32) == number);
    let value = match (kind, value) {
        (_, Json::Array(_) | Json::Object(_)) => {
            return add_members(&format!("{name}."), value, &Json::Null, found);
        }
        ("class" | "list", _) | (_, Json::Null) => return,
        ("bool", _) | (_, Json::Bool(_)) => {
            Datum::Flag(["true", "1"].contains(&text().to_lowercase().as_str()))
        }
        ("int" | "object", _) | ("", Json::Number(_)) if let Some(number) = whole => {
            Datum::Whole(number as i32)
        }
        ("float", _) | ("", Json::Number(_)) if let Some(number) = as_number(value) => {
            Datum::Number(number as f32)
        }
        ("color", _) if let Some((colour, 255)) = colour_of(&text()) => Datum::Colour(colour),
        _ => Datum::Text(text()),
    };
    found.push(Property { name, value });
}

/// From `#rrggbb` or `#aarrggbb`, with its alpha.
pub fn colour_of(text: &str) -> Option<(Colour, u8)> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| [6, 8].contains(&digits.len()))?;
    Some((Colour::hex(number), if digits.len() == 6 { 255 } else { (number >> 24) as u8 }))
}
