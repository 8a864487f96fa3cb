//! The bracket structure of RON text, for finding a field's place and for laying a file out.
//!
//! `ron` keeps no places once it has parsed, so a mistake that validation finds has only a path.
//! But all of RON has one shape: between brackets stand entries with commas between, and each is
//! an optional key and a value, which may have brackets of its own. That is enough to follow a
//! path. No tree is built: an entry is a slice of the text, which is scanned again for its
//! children. Nothing is checked either, since `ron` is the parser.

use super::lexer::{Token, tokens};
use crate::schema::PathStep;

/// One comma-separated entry, such as `count: 5` or `Fan(count: 5)`. Offsets are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: Option<&'a str>,
    /// Everything after the key and its colon.
    pub value: &'a str,
    /// Where `value` starts in the whole text.
    pub value_start: usize,
    /// Where in `value` its brackets open.
    pub bracket: Option<usize>,
}

impl<'a> Entry<'a> {
    /// The document itself, after any attributes such as `#![enable(..)]`.
    pub fn root(text: &'a str) -> Option<Self> {
        let mut tokens = tokens(text);
        let mut first = tokens.next()?;
        while first.text == "#" {
            tokens.find(|token| token.text == "]")?;
            first = tokens.next()?;
        }
        entries(&text[first.start..], first.start).next()
    }

    /// The entries between its brackets.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = self.bracket.map_or(self.value.len(), |bracket| bracket + 1);
        entries(&self.value[inside..], self.value_start + inside)
    }

    /// Follows `path` as far as the text goes, since a field that has its default may be left out.
    pub fn find(self, path: &[PathStep]) -> Self {
        let mut entry = self;
        for step in path {
            let child = match *step {
                PathStep::Key(key) => entry.children().find(|child| child.key == Some(key)),
                PathStep::Index(index) => entry.children().nth(index),
            };
            let Some(child) = child else { break };
            entry = child;
        }
        entry
    }
}

/// The entries of the innermost brackets that are open at `offset`.
pub fn entries_around(text: &str, offset: usize) -> impl Iterator<Item = Entry<'_>> {
    let mut open_brackets = Vec::new();
    for token in tokens(&text[..offset]) {
        if token.is_opening() {
            open_brackets.push(token);
        } else if token.is_closing() {
            open_brackets.pop();
        }
    }
    let inside = open_brackets.pop().map_or(text.len(), Token::end);
    entries(&text[inside..], inside)
}

/// Splits at the commas outside brackets, and stops at a bracket that closes the whole. `offset`
/// is where `text` starts in the whole text.
fn entries(text: &str, offset: usize) -> impl Iterator<Item = Entry<'_>> {
    let mut tokens = tokens(text).peekable();
    std::iter::from_fn(move || {
        let mut first = tokens.next_if(|token| !token.is_closing())?;
        let mut key = None;
        if tokens.next_if(|token| token.text == ":").is_some() {
            key = Some(first.text.strip_prefix("r#").unwrap_or(first.text));
            first = tokens.next()?;
        }

        let mut last = first;
        let mut depth = 0_usize;
        let mut bracket = None;
        loop {
            if last.is_opening() {
                bracket = bracket.or(Some(last.start - first.start));
                depth += 1;
            } else if last.is_closing() {
                depth = depth.saturating_sub(1);
            }
            let belongs = |next: &Token<'_>| depth > 0 || !(next.text == "," || next.is_closing());
            let Some(next) = tokens.next_if(belongs) else { break };
            last = next;
        }
        tokens.next_if(|token| token.text == ",");

        let value = &text[first.start..last.end()];
        Some(Entry { key, value, value_start: offset + first.start, bracket })
    })
}
