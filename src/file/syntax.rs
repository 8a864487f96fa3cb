//! The bracket structure of RON text, for finding a field's place and for laying a file out.
//!
//! It does no checking: `ron` is the parser.

use crate::schema::{MAX_ENTRIES, MAX_TEXT_BYTES, PathStep, TOO_MANY_ENTRIES, TOO_MUCH_TEXT};

/// One comma-separated entry, such as `count: 5` or `Fan(count: 5)`. Offsets are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: Option<&'a str>,
    /// Everything after the key and its colon.
    pub value: &'a str,
    pub value_start: usize,
    /// Where in `value` its brackets open.
    pub bracket: Option<usize>,
}

impl<'a> Entry<'a> {
    /// The document itself, after any `#![enable(..)]` headers.
    pub fn root(text: &'a str) -> Option<Self> {
        let mut start = 0;
        while let Some((at, "#")) = tokens(&text[start..]).next() {
            start += at + text[start + at..].find(']')? + 1;
        }
        entries(&text[start..], start).next()
    }

    /// The entries between its brackets.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = self.bracket.map_or(self.value.len(), |bracket| bracket + 1);
        entries(&self.value[inside..], self.value_start + inside)
    }

    /// Follows `path` as far as the text goes.
    pub fn find(self, path: &[PathStep]) -> Self {
        let Some((step, rest)) = path.split_first() else {
            return self;
        };
        let child = match *step {
            PathStep::Key(key) => self.children().find(|child| child.key == Some(key)),
            PathStep::Index(index) => self.children().nth(index),
        };
        child.map_or(self, |child| child.find(rest))
    }
}

/// Splits at the commas outside brackets, and stops at a bracket that closes the whole.
fn entries(text: &str, offset: usize) -> impl Iterator<Item = Entry<'_>> {
    let mut tokens = tokens(text).peekable();
    let is_closer = |token: &str| matches!(token, ")" | "]" | "}");
    std::iter::from_fn(move || {
        let (mut start, mut token) = tokens.next_if(|&(_, token)| !is_closer(token))?;
        let key = tokens.next_if(|&(_, next)| next == ":").map(|_| token);
        if key.is_some() {
            (start, token) = tokens.next()?;
        }
        let mut at = start;
        let mut depth = 0usize;
        let mut bracket = None;
        loop {
            if matches!(token, "(" | "[" | "{") {
                bracket.get_or_insert(at - start);
                depth += 1;
            }
            depth = depth.saturating_sub(usize::from(is_closer(token)));
            match tokens.next_if(|&(_, next)| depth > 0 || !(next == "," || is_closer(next))) {
                Some(next) => (at, token) = next,
                None => break,
            }
        }
        tokens.next_if(|&(_, next)| next == ",");
        Some(Entry {
            key,
            value: &text[start..at + token.len()],
            value_start: offset + start,
            bracket,
        })
    })
}

/// Where a document first passes a limit that reading it would take too much memory to find, and which.
pub fn excess(text: &str) -> Option<(usize, &'static str)> {
    let mut in_list = Vec::new();
    let mut last = "";
    let mut key = "";
    let mut entries = 0;
    let mut text_bytes = 0;
    tokens(text).find_map(|(at, token)| {
        let is_string = token.ends_with('"');
        if !(is_string && matches!(key, "cells" | "tiles" | "png")) {
            entries += usize::from(
                in_list.last() == Some(&true) && matches!(last, "[" | ",") && token != "]",
            );
            text_bytes += if is_string { token.len() } else { 0 };
        }
        match token {
            "(" | "[" | "{" => in_list.push(token == "["),
            ")" | "]" | "}" => _ = in_list.pop(),
            ":" => key = last,
            _ => {}
        }
        last = token;
        // Quotes and escapes make a text longer than it is. Validation has the exact count.
        (entries > MAX_ENTRIES)
            .then_some((at, TOO_MANY_ENTRIES))
            .or((text_bytes > 3 * MAX_TEXT_BYTES).then_some((at, TOO_MUCH_TEXT)))
    })
}

/// How deep its brackets nest.
pub fn depth(text: &str) -> usize {
    let depths = tokens(text).scan(0usize, |depth, (_, token)| {
        *depth = (*depth + usize::from(matches!(token, "(" | "[")))
            .saturating_sub(usize::from(matches!(token, ")" | "]")));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

pub fn has_comments(text: &str) -> bool {
    (text.contains("//") || text.contains("/*"))
        && lexemes(text).any(|(_, token)| is_comment(token))
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lexemes(text).filter(|(_, token)| !is_comment(token))
}

/// Words, strings, comments and punctuation with their offsets.
fn lexemes(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let length = token_length(rest)?;
        at = start + length;
        Some((start, &rest[..length]))
    })
}

fn token_length(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    let is_word = |symbol: char| symbol.is_alphanumeric() || "_.+-".contains(symbol);
    let first = text.chars().next()?;
    Some(match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'r', b'#' | b'"', ..] => {
            let quote_end = through(1, "\"");
            through(quote_end, &format!("\"{}", "#".repeat(quote_end.saturating_sub(2))))
        }
        [b'"', ..] => {
            // Rows of cells make up most of a large file, and a search for one character is quick.
            let is_closing = |&at: &usize| {
                text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0
            };
            text.match_indices('"')
                .skip(1)
                .map(|(at, _)| at)
                .find(is_closing)
                .map_or(text.len(), |at| at + 1)
        }
        _ if is_word(first) => text.find(|symbol| !is_word(symbol)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    })
}
