//! Parsing XML within limits. No DOCTYPE or external entity is ever fetched.
//!
//! It takes two passes. [`prepare`] streams through the text in constant stack, and refuses what
//! would be too much for the tree that [`parse`] then builds.

use std::ops::Range;

use quick_xml::events::Event;

use super::text::Text;
use crate::file::Error;

const MAX_DEPTH: usize = 200;
const MAX_ELEMENTS: usize = 500_000;
const MAX_EXPANDED_BYTES: usize = 64 << 20;
/// roxmltree lets one entity reference stand for this many more.
const MAX_NESTED_REFERENCES: usize = 255;

/// Refuses what would take [`parse`] too much stack or memory. It also blanks out the declaration
/// and what comments say, which the parsers of old games never checked.
pub fn prepare(file: &mut Text) -> Result<(), Error> {
    for range in scan(file)? {
        // Every byte offset and line number stays as it was.
        let bytes = file.text[range.clone()].bytes();
        let blank: String = bytes.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        file.text.replace_range(range, &blank);
    }
    Ok(())
}

/// Checks the limits, and returns where the declaration and the comments are.
fn scan(file: &Text) -> Result<Vec<Range<usize>>, Error> {
    let mut reader = quick_xml::Reader::from_str(&file.text);
    let mut ignored = Vec::new();
    let mut depth = 0;
    let mut elements = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            malformed(file, reader.error_position() as usize, &error.to_string())
        })?;
        let range = start..reader.buffer_position() as usize;
        if !matches!(event, Event::End(_) | Event::Text(_) | Event::Eof) {
            elements += 1;
        }
        if elements > MAX_ELEMENTS {
            return Err(file.error_at(start, "a file may have at most 500,000 elements"));
        }
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                let cause = format!("elements may nest at most {MAX_DEPTH} deep");
                return Err(file.error_at(start, cause));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Decl(_) => ignored.push(range),
            // An empty comment stays, since it ends a BulletML formula.
            Event::Comment(_) => ignored.push(range.start + "<!--".len()..range.end - "-->".len()),
            Event::DocType(doctype) if file.text[range].contains("<!ENTITY") => {
                // No entity is longer than the DOCTYPE that declares it.
                let references = file.text.matches('&').count() * MAX_NESTED_REFERENCES;
                if doctype.len().saturating_mul(references) > MAX_EXPANDED_BYTES {
                    let cause = "these entities could expand to more than 64 MiB";
                    return Err(file.error_at(start, cause));
                }
            }
            Event::Eof => return Ok(ignored),
            _ => {}
        }
    }
}

/// Builds the tree of a file that has been through [`prepare`].
pub fn parse(file: &Text) -> Result<roxmltree::Document<'_>, Error> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(&file.text, options).map_err(|error| {
        let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
        malformed(file, offset_of(&error, file), &cause)
    })
}

fn offset_of(error: &roxmltree::Error, file: &Text) -> usize {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    // These two claim to be at the start of the file.
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return file.text.trim_end().len();
    }
    let place = error.pos();
    let line_start = file.line_start(place.row as usize);
    let before = file.text[line_start..].chars().take(place.col as usize - 1);
    line_start + before.map(char::len_utf8).sum::<usize>()
}

fn malformed(file: &Text, byte_offset: usize, cause: &str) -> Error {
    file.error_at(byte_offset, format!("this is not well-formed XML: {cause}"))
}
