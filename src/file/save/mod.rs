//! Writing documents to the disk.

mod replace;
mod temporary;

use std::path::{Path, PathBuf};

pub use replace::write_safely;

use super::ron::nests_deeper_than;
use super::{Error, ErrorKind, Source, check_file_size, folder_of, is_same_file, to_ron};
use crate::document::{Document, Project, files_of, links, move_file_links, strip};

/// Plain `ron` reads this many brackets within each other, whatever they hold.
const SHALLOW_BRACKETS: usize = 24;
/// Tells any RON reader what ours assumes.
const EXPORT_HEADER: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";

/// The document with its links to files as they are written in a file at `path`.
pub fn relative_to(mut document: Document, path: &Path) -> Document {
    let folder = folder_of(path);
    let relative =
        |file: &Path| pathdiff::diff_paths(file, &folder).unwrap_or_else(|| file.to_owned());
    move_file_links(&mut document, relative);
    for map in document.project_mut().into_iter().flat_map(Project::held_maps_mut) {
        move_file_links(map, relative);
    }
    document
}

/// The text that a document has when it is saved at `path`.
pub(super) fn saved_text(document: &Document, path: &Path) -> String {
    let mut own = document.clone();
    strip(&mut own);
    to_ron(&relative_to(own, path))
}

/// Saves a document, unless that would replace a file that it links to.
pub fn save_document(document: &Document, path: &Path) -> Result<(), Error> {
    let linked_files = files_of(&links(document));
    if linked_files.iter().any(|linked| is_same_file(linked, path)) {
        let cause = "this document links to that file: choose another name";
        return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
    }
    write_text(path, &saved_text(document, path))
}

/// Saves several documents in one folder, which is made if need be. If any cannot be saved, none is.
pub fn save_together(files: &[(PathBuf, Document)]) -> Result<(), Error> {
    let mut written: Vec<(&Path, Option<Vec<u8>>)> = Vec::new();
    for (path, document) in files {
        let former = std::fs::read(path).ok();
        let folder_made = std::fs::create_dir_all(folder_of(path))
            .map_err(|error| Error::io(path, "make its folder", &error));
        if let Err(error) = folder_made.and_then(|()| save_document(document, path)) {
            for (path, former) in written {
                // The first failure is the one to report.
                match former {
                    Some(bytes) => drop(write_safely(path, &bytes)),
                    None => drop(std::fs::remove_file(path)),
                }
            }
            return Err(error);
        }
        written.push((path, former));
    }
    Ok(())
}

/// Writes a document with the header that lets any RON reader read it. Returns a warning if one
/// with the default settings would not. `check_output` has the last word before the file is written.
pub fn write_export(
    document: &Document,
    path: &Path,
    check_output: impl Fn(&Path) -> Result<(), Error>,
) -> Result<Option<String>, Error> {
    let text = EXPORT_HEADER.to_owned() + &saved_text(document, path);
    // Rooms that are each within the limits may pass them together.
    if document.project().is_some()
        && let Err(error) = Source::decode(None, text.as_bytes()).and_then(|source| source.parse())
    {
        let cause = format!("the export could not be read again: {}", error.cause());
        return Err(Error::new(ErrorKind::Invalid, Some(path), cause));
    }
    check_output(path)?;
    write_text(path, &text)?;
    if is_read_by_plain_ron(&text) {
        return Ok(None);
    }
    let warning = "it nests deeper than plain ron reads by default, though Curtainfire reads it";
    Ok(Some(warning.to_owned()))
}

fn is_read_by_plain_ron(text: &str) -> bool {
    // Parsing a large export twice is slow, so it is tried only where it could fail.
    if !nests_deeper_than(text, SHALLOW_BRACKETS) {
        return true;
    }
    ron::from_str::<Document>(text).is_ok() && ron::from_str::<ron::Value>(text).is_ok()
}

fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    check_file_size(Some(path), text.len())?;
    write_safely(path, text.as_bytes())
}
