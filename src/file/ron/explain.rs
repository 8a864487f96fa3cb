//! Turns the parser's complaints into a place, a cause and the likely fix.
//!
//! Some complaints say exactly what is wrong, such as an unknown field. The others say only what
//! the parser hoped for, so the text around the place is searched for the slips that people make.

use ron::error::{Error as RonError, Position, SpannedError};

use super::syntax::{Entry, entries_around};
use crate::schema::{nearest_name, too_deep};

const NOT_OURS: &str = "this is not a Curtainfire file: it should start with `Pattern(`, `Map(` or `Project(`. \
                        BulletML, Tiled and LDtk files are imported";
const DECIMAL_COMMA: &str = "numbers have a decimal point, not a comma: write 2.5 for 2,5";

/// What is wrong with a text, and where.
pub struct Explanation {
    /// The place in bytes.
    pub offset: usize,
    pub cause: String,
    /// Whether the parser had read all of the text when it gave up.
    pub is_at_end: bool,
}

/// Explains an error that `ron` found in `text`.
pub fn explain(error: &SpannedError, text: &str) -> Explanation {
    if text.trim().is_empty() {
        return Explanation { offset: 0, cause: "the file is empty".to_owned(), is_at_end: true };
    }
    let end = offset_of(error.span.end, text);
    let start = offset_of(error.span.start, text).min(end);
    // A span starts at the last thing that was read, which for bad syntax may be white space.
    let mut offset = end - text[start..end].trim_start().len();

    let cause = if let RonError::Message(message) = &error.code {
        // This is one of our own messages. The span of a string starts inside its quote.
        if text[..offset].ends_with('"') {
            offset -= 1;
        }
        message.clone()
    } else {
        invisible_character(text, start, offset)
            .or_else(|| exact_cause(&error.code))
            .or_else(|| too_many_entries(&error.code, text, offset))
            .unwrap_or_else(|| likely_cause(&error.code, text, offset))
    };
    Explanation { offset, cause, is_at_end: text[end..].trim().is_empty() }
}

/// The offset in bytes of a line and a column, which count from 1.
fn offset_of(position: Position, text: &str) -> usize {
    let earlier_lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let symbol = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    symbol.map_or(text.len(), |(at, _)| line_start + at)
}

/// Looks for the likes of a no-break space, from `start` up to and including the one at `offset`.
fn invisible_character(text: &str, start: usize, offset: usize) -> Option<String> {
    let is_invisible = |symbol: &char| {
        !symbol.is_ascii_whitespace() && (symbol.is_whitespace() || symbol.is_control())
    };
    let mut nearby = text[start..offset].chars().chain(text[offset..].chars().take(1));
    let code = u32::from(nearby.find(is_invisible)?);
    Some(format!(
        "there is an invisible character here, U+{code:04X}: replace it with a plain space"
    ))
}

/// Rewords the complaints that need no look at the text.
fn exact_cause(complaint: &RonError) -> Option<String> {
    let cause = match complaint {
        RonError::NoSuchEnumVariant { outer: Some(outer), .. } if outer == "Document" => {
            NOT_OURS.to_owned()
        }
        RonError::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        RonError::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        RonError::DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice: remove one")
        }
        RonError::ExpectedDifferentLength { expected, found } => {
            let wanted = expected.strip_prefix("an array of length ")?.parse().ok()?;
            wrong_count(wanted, "numbers", *found)
        }
        RonError::ExceededRecursionLimit => too_deep(),
        RonError::ExpectedStringEnd => "this text has no closing `\"`".to_owned(),
        RonError::UnclosedBlockComment => {
            "a comment has no closing `*/`: each `/*` needs one, even within a comment".to_owned()
        }
        RonError::InvalidEscape(_) => {
            "a `\\` in text starts an escape: in a path, write `/` instead".to_owned()
        }
        _ => return None,
    };
    Some(cause)
}

/// Recognises a tuple that goes on where the parser wanted it to close. The entries that it has
/// read are then as many as the tuple takes.
fn too_many_entries(complaint: &RonError, text: &str, offset: usize) -> Option<String> {
    if !matches!(complaint, RonError::ExpectedStructLikeEnd | RonError::ExpectedOptionEnd) {
        return None;
    }
    let mut entries = entries_around(text, offset).peekable();
    let mut read: Vec<Entry<'_>> = Vec::new();
    while let Some(entry) = entries.next_if(|entry| entry.value_start < offset) {
        read.push(entry);
    }
    // What follows a lost bracket is the next field or item, and not one number too many.
    let is_number = |entry: &Entry<'_>| entry.key.is_none() && entry.value.parse::<f64>().is_ok();
    let surplus: Vec<_> = entries.take_while(is_number).collect();
    if read.len() < 2 || surplus.is_empty() {
        return None;
    }
    let noun = if read.iter().all(is_number) { "numbers" } else { "entries" };
    let cause = wrong_count(read.len(), noun, read.len() + surplus.len());

    // `(1,2,3)` is three numbers, but `(1,5, 2)` is spaced like two.
    let last = surplus[surplus.len() - 1];
    let written = &text[read[0].value_start..last.value_start + last.value.len()];
    let has_tight_comma =
        written.match_indices(',').any(|(at, _)| is_decimal_comma(written, at + 1));
    if has_tight_comma && written.contains(", ") {
        return Some(format!("{cause}; {DECIMAL_COMMA}"));
    }
    Some(cause)
}

fn wrong_count(wanted: usize, noun: &str, found: usize) -> String {
    const WORDS: [&str; 7] = ["none", "one", "two", "three", "four", "five", "six"];
    let spelt = |count: usize| WORDS.get(count).map_or(count.to_string(), |&word| word.to_owned());
    format!("this takes {} {noun}, but has {}", spelt(wanted), spelt(found))
}

/// Whether `offset` is just after a comma that has a digit on each side.
fn is_decimal_comma(text: &str, offset: usize) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let (before, after) = text.split_at(offset);
    after.starts_with(is_digit) && before.strip_suffix(',').is_some_and(|it| it.ends_with(is_digit))
}

/// Guesses from the text on both sides of `offset` what was meant.
fn likely_cause(complaint: &RonError, text: &str, offset: usize) -> String {
    let (before, after) = text.split_at(offset);
    if after.trim().is_empty() {
        return "the file ends too soon: a closing bracket is missing".to_owned();
    }
    if after.starts_with(['“', '”', '‘', '’', '\'']) {
        return "text goes in straight double quotes, as in \"name\"".to_owned();
    }
    if is_decimal_comma(text, offset) {
        return DECIMAL_COMMA.to_owned();
    }
    let cause = match complaint {
        RonError::ExpectedComma if after.starts_with('.') => "this must be a whole number",
        RonError::ExpectedComma => "a comma or closing bracket is missing before this",
        RonError::ExpectedIdentifier if before.trim().is_empty() => NOT_OURS,
        RonError::SuggestRawIdentifier(found) => {
            &format!("a name is missing before `{found}`, as in `Fixed(90)` or `Ring(count: 8)`")
        }
        RonError::ExpectedString => "this is text, and goes in double quotes",
        RonError::ExpectedStructLike if after.starts_with('[') => {
            "this goes in round brackets, as in `(10, 20)`"
        }
        RonError::ExpectedStructLike => {
            "expected `(` here: a choice with settings is written like `Ring(count: 8)`, or `Ring()`"
        }
        other => &lower_first(&other.to_string()),
    };
    cause.to_owned()
}

fn unknown(noun: &str, found: &str, expected: &[&str]) -> String {
    match nearest_name(found, expected.iter().copied()) {
        Some(nearest) => format!("unknown {noun} `{found}`: did you mean `{nearest}`?"),
        None => format!("unknown {noun} `{found}`: expected one of {}", expected.join(", ")),
    }
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    match letters.next() {
        Some(first) => first.to_lowercase().chain(letters).collect(),
        None => String::new(),
    }
}
