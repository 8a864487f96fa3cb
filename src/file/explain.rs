//! Turns the parser's complaints into a place, a cause and the likely fix.

use ron::error::{Error as RonError, SpannedError};

use crate::schema::nearest_name;
use crate::value::MAX_NESTING;

/// The byte offset and the message.
pub fn explain(error: &SpannedError, text: &str) -> (usize, String) {
    let offset_of = |position: ron::error::Position| {
        let line_start: usize =
            text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
        let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
        column.map_or(text.len(), |(at, _)| line_start + at)
    };
    let start = offset_of(error.span.start);
    let end = offset_of(error.span.end);
    // A span starts at the last thing that was read, which for bad syntax may be white space.
    let offset = end - text[start.min(end)..end].trim_start().len();
    // The span of a string starts inside its quote.
    let offset = offset
        - usize::from(matches!(error.code, RonError::Message(_)) && text[..offset].ends_with('"'));
    let (before, after) = text.split_at(offset);
    let is_odd_space = |symbol: &char| {
        !symbol.is_ascii_whitespace() && (symbol.is_whitespace() || symbol.is_control())
    };
    let is_digit = |symbol: char| symbol.is_ascii_digit();

    let cause = match &error.code {
        _ if text.trim().is_empty() => return (0, "the file is empty".to_owned()),
        _ if let Some(odd) = text[start.min(offset)..]
            .chars()
            .take(offset - start.min(offset) + 1)
            .find(is_odd_space)
            && !matches!(error.code, RonError::Message(_)) =>
        {
            format!("there is an invisible character here, U+{:04X}: replace it with a plain space", u32::from(odd))
        }
        RonError::NoSuchEnumVariant { outer: Some(outer), .. } if outer == "Document" => {
            NOT_OURS.to_owned()
        }
        RonError::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        RonError::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        RonError::DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice: remove one")
        }
        RonError::Message(message) => message.clone(),
        RonError::ExceededRecursionLimit => {
            format!("steps and emitters may nest at most {MAX_NESTING} deep")
        }
        RonError::ExpectedStringEnd => "this text has no closing `\"`".to_owned(),
        RonError::InvalidEscape(_) => {
            "a `\\` in text starts an escape: in a path, write `/` instead".to_owned()
        }
        _ if after.trim().is_empty() => {
            "the file ends too soon: a closing bracket is missing".to_owned()
        }
        _ if after.starts_with(['“', '”', '‘', '’', '\'']) => {
            "text goes in straight double quotes, as in \"name\"".to_owned()
        }
        _ if after.starts_with(is_digit)
            && before.strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit)) =>
        {
            "numbers have a decimal point, not a comma: write 2.5 for 2,5".to_owned()
        }
        RonError::ExpectedComma if after.starts_with('.') => {
            "this must be a whole number".to_owned()
        }
        RonError::ExpectedComma => "a comma or closing bracket is missing before this".to_owned(),
        RonError::ExpectedIdentifier if before.trim().is_empty() => NOT_OURS.to_owned(),
        RonError::SuggestRawIdentifier(found) => {
            format!("a name is missing before `{found}`, as in `Fixed(90)` or `Ring(count: 8)`")
        }
        RonError::ExpectedString => "this is text, and goes in double quotes".to_owned(),
        RonError::ExpectedStructLike if after.starts_with('[') => {
            "this goes in round brackets, as in `(10, 20)`".to_owned()
        }
        RonError::ExpectedStructLike => {
            "expected `(` here: a choice with settings is written like `Ring(count: 8)`, or `Ring()`".to_owned()
        }
        other => lower_first(&other.to_string()),
    };
    (offset, cause)
}

const NOT_OURS: &str = "this is not a Curtainfire file: it should start with `Pattern(` or `Map(`. BulletML, Tiled and LDtk files are imported";

fn unknown(what: &str, found: &str, expected: &[&str]) -> String {
    match nearest_name(found, expected.iter().copied()) {
        Some(nearest) => format!("unknown {what} `{found}`: did you mean `{nearest}`?"),
        None => format!("unknown {what} `{found}`: expected one of {}", expected.join(", ")),
    }
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
