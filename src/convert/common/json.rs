//! Parsing JSON within limits, and reading it as loosely as real files need.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::text::{DECIMAL_COMMA, Text, has_decimal_comma};
use crate::file::{Error, folder_of, in_folder};
use crate::math::{IVec2, Vec2};

const MAX_TREE_BYTES: usize = 1 << 30;
/// No map or image reaches this far, and a few such numbers can be added without overflow.
const MAX_WHOLE_PX: f32 = (1 << 24) as f32;

/// Builds the tree of a JSON file.
pub fn parse(file: &Text) -> Result<Json, Error> {
    if estimated_tree_bytes(&file.text) > MAX_TREE_BYTES {
        return Err(file.error(
            "it holds so many values that reading them would pass the limit of 1 GiB: \
             in Tiled, save the layers as base64",
        ));
    }
    serde_json::from_str(&file.text).map_err(|error| explain(&error, file))
}

/// Adds up roughly what the parser takes for each value, list, object and string.
fn estimated_tree_bytes(text: &str) -> usize {
    let bytes_for = |symbol: u8| match symbol {
        b',' => 32,
        b'[' => 128,
        b'{' => 700,
        b'"' => 16,
        _ => 0,
    };
    text.bytes().map(bytes_for).sum()
}

fn explain(error: &serde_json::Error, file: &Text) -> Error {
    let offset = file.line_start(error.line()) + error.column().saturating_sub(1);
    let offset = file.text.floor_char_boundary(offset);
    // In `2,5` the parser stops at the 5.
    let (before, after) = file.text.split_at(offset);
    let word_start = before.rsplit([' ', '\t', '\n', ':']).next().unwrap_or_default();
    let word = format!("{word_start}{}", after.get(..1).unwrap_or_default());
    if has_decimal_comma(&word) {
        return file.error_at(offset, DECIMAL_COMMA);
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    file.error_at(offset, format!("this is not valid JSON: {cause}"))
}

/// Reads the members of a JSON object. Numbers and booleans may be written as text, and any member
/// may be absent or of the wrong type.
pub trait LooseJson {
    /// Returns a string member, or else an empty string.
    fn text(&self, key: &str) -> &str;
    fn number(&self, key: &str) -> Option<f64>;
    fn flag(&self, key: &str) -> Option<bool>;
    /// Returns the items of an array member, or else none.
    fn items(&self, key: &str) -> &[Json];

    /// Returns two number members as a vector, with zero for one that is absent.
    fn pair(&self, x: &str, y: &str) -> Vec2 {
        [x, y].map(|key| self.number(key).unwrap_or(0.0) as f32).into()
    }
}

impl LooseJson for Json {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn number(&self, key: &str) -> Option<f64> {
        as_number(&self[key])
    }

    fn flag(&self, key: &str) -> Option<bool> {
        if let Some(flag) = self[key].as_bool() {
            return Some(flag);
        }
        if let Ok(flag) = self.text(key).trim().to_lowercase().parse() {
            return Some(flag);
        }
        self.number(key).map(|number| number != 0.0)
    }

    fn items(&self, key: &str) -> &[Json] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }
}

/// Reads a number, or text that spells one. It must be finite as an `f32`.
pub fn as_number(value: &Json) -> Option<f64> {
    let number = match value {
        Json::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    };
    number.filter(|&number| (number as f32).is_finite())
}

/// Reads a number that has no fraction, however it is spelt.
pub fn as_whole(value: &Json) -> Option<i64> {
    as_number(value).filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// Cuts the fraction off a file's position or size in pixels, and keeps it small enough to compute with.
pub fn whole_px(pixels: Vec2) -> IVec2 {
    pixels.clamp(Vec2::splat(-MAX_WHOLE_PX), Vec2::splat(MAX_WHOLE_PX)).as_ivec2()
}

/// Lists the files that the tree of the file `from` names, under any of `keys` and at any depth.
pub fn files_named(tree: &Json, keys: &[&str], from: &Path) -> Vec<PathBuf> {
    let mut written = BTreeSet::new();
    collect_strings(tree, keys, &mut written);
    let folder = folder_of(from);
    written.into_iter().map(|path| in_folder(&folder, path)).collect()
}

fn collect_strings<'a>(tree: &'a Json, keys: &[&str], found: &mut BTreeSet<&'a str>) {
    match tree {
        Json::Array(items) => {
            for item in items {
                collect_strings(item, keys, found);
            }
        }
        Json::Object(members) => {
            found.extend(keys.iter().filter_map(|&key| tree[key].as_str()));
            for member in members.values() {
                collect_strings(member, keys, found);
            }
        }
        _ => {}
    }
}
