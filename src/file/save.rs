//! Writing a document as RON.

use std::path::Path;

use super::layout::lay_out;
use super::loader::{MAX_FILE_BYTES, TOO_LARGE};
use super::syntax::depth;
use super::{Error, ErrorKind, folder_of, is_same_file, ron_options, write_safely};
use crate::document::{Document, files_of, links, move_file_links};

/// Plain `ron` reads this many brackets within each other, whatever they hold.
const SHALLOW_BRACKETS: usize = 24;
/// Tells any RON reader what ours assumes.
const EXPORT_HEADER: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";

/// The text of a document, with its links exactly as they are held.
pub fn to_ron(document: &Document) -> String {
    lay_out(&ron_options().to_string(document).expect("documents hold only what RON can write"))
}

/// The document with its links to files as they are written in a file at `path`.
pub fn relative_to(mut document: Document, path: &Path) -> Document {
    let folder = folder_of(path);
    move_file_links(&mut document, |file| {
        pathdiff::diff_paths(file, &folder).unwrap_or_else(|| file.to_owned())
    });
    document
}

pub(super) fn saved_text(document: &Document, path: &Path) -> String {
    to_ron(&relative_to(document.clone(), path))
}

/// Saves a document, unless that would replace a file that it links to.
pub fn save_document(document: &Document, path: &Path) -> Result<(), Error> {
    if files_of(&links(document)).iter().any(|linked| is_same_file(linked, path)) {
        let cause = "this document uses that file as a pattern or an image: choose another name";
        return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
    }
    write_text(path, &saved_text(document, path))
}

/// Writes a document with the header that lets any RON reader read it. Returns a warning if one
/// with the default settings would not.
pub fn write_export(document: &Document, path: &Path) -> Result<Option<String>, Error> {
    let text = EXPORT_HEADER.to_owned() + &saved_text(document, path);
    write_text(path, &text)?;
    let is_too_deep = depth(&text) > SHALLOW_BRACKETS
        && (ron::from_str::<Document>(&text).is_err()
            || ron::from_str::<ron::Value>(&text).is_err());
    let warning = "it nests deeper than plain ron reads by default, though Curtainfire reads it";
    Ok(is_too_deep.then(|| warning.to_owned()))
}

fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Invalid, Some(path), TOO_LARGE));
    }
    write_safely(path, text.as_bytes())
}
