//! The limits that must be checked before parsing, because parsing is what takes the stack and the
//! memory. These checks are generous: validation makes the exact ones afterwards.

use super::lexer::tokens;
use crate::schema::{MAX_ENTRIES, MAX_TEXT_BYTES, TOO_MANY_ENTRIES, TOO_MUCH_TEXT};
use crate::value::MAX_NESTING;

/// How deep the brackets of a file may nest. Each level of steps or emitters takes two, one for
/// the list and one for its item. Around them a map takes up to 6, and within them a curve in a
/// bullet's motion takes up to 7.
const MAX_BRACKET_DEPTH: usize = 2 * MAX_NESTING + 16;

/// Quotes and escapes make a text longer in the file than it is, by up to this factor.
const TEXT_ALLOWANCE: usize = 3;

/// The keys whose strings have limits of their own.
const BULK_KEYS: [&str; 3] = ["cells", "tiles", "png"];

/// The offset of the first bracket that nests deeper than any valid file does.
pub fn first_too_deep(text: &str) -> Option<usize> {
    first_deeper_than(text, MAX_BRACKET_DEPTH)
}

/// The text before the first bracket that nests deeper than ordinary files do. Parsing it takes little stack.
pub fn shallow_part(text: &str) -> &str {
    const ORDINARY_BRACKET_DEPTH: usize = 24;
    &text[..first_deeper_than(text, ORDINARY_BRACKET_DEPTH).unwrap_or(text.len())]
}

/// Whether more than `limit` brackets stand within each other.
#[cfg(feature = "cli")]
pub fn nests_deeper_than(text: &str, limit: usize) -> bool {
    first_deeper_than(text, limit).is_some()
}

fn first_deeper_than(text: &str, limit: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for token in tokens(text) {
        if token.is_opening() {
            depth += 1;
        } else if token.is_closing() {
            depth = depth.saturating_sub(1);
        }
        if depth > limit {
            return Some(token.start);
        }
    }
    None
}

/// The place at which a document passes a limit.
pub enum Excess {
    Size { offset: usize, cause: &'static str },
    Depth { offset: usize },
}

/// Finds where a document first has too many list entries or too much text, or nests too deep.
pub fn first_excess(text: &str) -> Option<Excess> {
    // An entry takes two bytes at least, so a shorter text is within both limits on size.
    if text.len() <= 2 * MAX_ENTRIES {
        return first_too_deep(text).map(|offset| Excess::Depth { offset });
    }
    let mut open_brackets = Vec::new();
    let mut previous = "";
    let mut key = "";
    let mut entries = 0;
    let mut text_bytes = 0;
    for token in tokens(text) {
        let is_bulk = token.is_string() && BULK_KEYS.contains(&key);
        let is_in_list = open_brackets.last() == Some(&"[");
        let starts_entry = is_in_list && matches!(previous, "[" | ",") && token.text != "]";
        if starts_entry && !is_bulk {
            entries += 1;
        }
        if token.is_string() && !is_bulk {
            text_bytes += token.text.len();
        }
        if entries > MAX_ENTRIES {
            return Some(Excess::Size { offset: token.start, cause: TOO_MANY_ENTRIES });
        }
        if text_bytes > TEXT_ALLOWANCE * MAX_TEXT_BYTES {
            return Some(Excess::Size { offset: token.start, cause: TOO_MUCH_TEXT });
        }

        if token.is_opening() {
            open_brackets.push(token.text);
        } else if token.is_closing() {
            open_brackets.pop();
        } else if token.text == ":" {
            key = previous.strip_prefix("r#").unwrap_or(previous);
        }
        if open_brackets.len() > MAX_BRACKET_DEPTH {
            return Some(Excess::Depth { offset: token.start });
        }
        previous = token.text;
    }
    None
}
