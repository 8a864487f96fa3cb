//! Lays RON out as a person would: what fits on a line stays on it.
//!
//! `ron`'s own pretty printer gives every number a line, or else none.

use super::syntax::Entry;

const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn lay_out(compact: &str) -> String {
    let mut text = String::with_capacity(compact.len() * 2);
    if let Some(root) = Entry::root(compact) {
        write_entry(root, 0, &mut text);
    }
    text + "\n"
}

fn write_entry(entry: Entry<'_>, depth: usize, text: &mut String) {
    // Rows of cells or tiles, emitters and entities each get a line, so that a diff shows which changed.
    let is_main_list = (depth == 1 || (depth == 3 && entry.key == Some("tiles")))
        && entry.bracket == Some(0)
        && entry.value.starts_with('[');
    let may_fit = depth > 0 && !is_main_list && entry.value.len() < LINE_WIDTH * 4;
    let start = text.len();
    if entry.bracket.is_none() {
        return write_flat(entry, text);
    }
    if may_fit {
        write_flat(entry, text);
        if depth * INDENT.len() + text[start..].chars().count() < LINE_WIDTH {
            return;
        }
        text.truncate(start);
    }
    write_opening(entry, text);
    for child in entry.children() {
        text.push('\n');
        text.push_str(&INDENT.repeat(depth + 1));
        write_entry(child, depth + 1, text);
        text.push(',');
    }
    text.push('\n');
    text.push_str(&INDENT.repeat(depth));
    text.extend(entry.value.chars().last());
}

fn write_flat(entry: Entry<'_>, text: &mut String) {
    write_opening(entry, text);
    for (index, child) in entry.children().enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        write_flat(child, text);
    }
    text.extend(entry.bracket.and(entry.value.chars().last()));
}

/// The key, then the value up to and including its bracket.
fn write_opening(entry: Entry<'_>, text: &mut String) {
    if let Some(key) = entry.key {
        text.extend([key, ": "]);
    }
    text.push_str(match (entry.bracket, entry.value.strip_suffix(".0")) {
        (Some(bracket), _) => &entry.value[..=bracket],
        // Whole numbers lose their ".0", unless they would then read back differently.
        (None, Some(whole)) if whole != "-0" && whole.len() < 8 => whole,
        (None, _) => entry.value,
    });
}
