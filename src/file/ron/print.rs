//! Lays RON out as a person would: what fits on a line stays on it.
//!
//! `ron`'s own pretty printer gives every number a line, or else none. So `ron` writes the document
//! without any spaces, and this copies it entry by entry. Each entry is first written flat. If that
//! passes the margin it is taken back, and each of its children gets a line and the same treatment.
//! An entry's layout depends only on its own text and depth, so an edit changes few lines of a diff.

use super::ron_options;
use super::syntax::Entry;
use crate::document::Document;

const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";
/// An entry of more bytes than this cannot fit on a line, so it is not tried there.
const MAX_LINE_BYTES: usize = LINE_WIDTH * 4;
/// A whole number of fewer characters than this reads back the same without its ".0".
const EXACT_DIGITS: usize = 8;
/// How deep a layer's fields are: within the map, its list of layers and the layer.
const LAYER_FIELD_DEPTH: usize = 3;

/// The text of a document, with its links exactly as they are held.
pub fn to_ron(document: &Document) -> String {
    let document = document.with_versions();
    let compact =
        ron_options().to_string(&*document).expect("documents hold only what RON can write");
    let mut text = String::with_capacity(compact.len() * 2);
    if let Some(root) = Entry::root(&compact) {
        write_entry(root, 0, &mut text);
    }
    text.push('\n');
    text
}

fn write_entry(entry: Entry<'_>, depth: usize, text: &mut String) {
    if entry.bracket.is_none() {
        write_flat(entry, text);
        return;
    }
    if may_stay_flat(entry, depth) {
        let start = text.len();
        write_flat(entry, text);
        let width = depth * INDENT.len() + text[start..].chars().count();
        if width < LINE_WIDTH {
            return;
        }
        text.truncate(start);
    }
    write_opening(entry, text);
    for child in entry.children() {
        start_line(depth + 1, text);
        write_entry(child, depth + 1, text);
        text.push(',');
    }
    start_line(depth, text);
    write_closing(entry, text);
}

/// Rows of cells or tiles, emitters and entities each get a line, so that a diff shows which changed.
fn may_stay_flat(entry: Entry<'_>, depth: usize) -> bool {
    let is_layer_rows = depth == LAYER_FIELD_DEPTH && entry.key == Some("tiles");
    let is_main_list = entry.value.starts_with('[') && (depth == 1 || is_layer_rows);
    depth > 0 && !is_main_list && entry.value.len() < MAX_LINE_BYTES
}

fn start_line(depth: usize, text: &mut String) {
    text.push('\n');
    for _ in 0..depth {
        text.push_str(INDENT);
    }
}

fn write_flat(entry: Entry<'_>, text: &mut String) {
    write_opening(entry, text);
    for (index, child) in entry.children().enumerate() {
        if index > 0 {
            text.push_str(", ");
        }
        write_flat(child, text);
    }
    write_closing(entry, text);
}

/// Writes the key, and then the value up to and including its bracket.
fn write_opening(entry: Entry<'_>, text: &mut String) {
    if let Some(key) = entry.key {
        text.push_str(key);
        text.push_str(": ");
    }
    match entry.bracket {
        Some(bracket) => text.push_str(&entry.value[..=bracket]),
        None => text.push_str(without_zero_fraction(entry.value)),
    }
}

fn write_closing(entry: Entry<'_>, text: &mut String) {
    if entry.bracket.is_some()
        && let Some(bracket) = entry.value.chars().next_back()
    {
        text.push(bracket);
    }
}

/// Drops the ".0" of a whole number, unless it would then read back differently.
fn without_zero_fraction(value: &str) -> &str {
    match value.strip_suffix(".0") {
        Some(whole) if whole != "-0" && whole.len() < EXACT_DIGITS => whole,
        _ => value,
    }
}
