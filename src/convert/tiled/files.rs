//! The other files that a Tiled map uses.

use std::path::Path;

use serde_json::Value as Json;

use super::losses::note_losses;
use super::xml::as_json;
use crate::convert::common::draft::Draft;
use crate::convert::common::text::Text;
use crate::convert::common::{json, xml};
use crate::file::Error;

/// The keys under which Tiled names other files: tilesets, templates and images.
const PATH_KEYS: [&str; 3] = ["source", "template", "image"];

/// Records the files that the file at `path` names, so that the import never replaces one.
pub fn record_used_files(root: &Json, path: &Path, draft: &mut Draft) {
    draft.used_files.extend(json::files_named(root, &PATH_KEYS, path));
}

/// Reads the file of a tileset or a template, in either format.
pub fn read_external(path: &Path, draft: &mut Draft) -> Result<Json, Error> {
    let (_, root) = read_tree(path)?;
    record_used_files(&root, path, draft);
    note_losses(&root, &mut draft.notes);
    Ok(root)
}

/// Reads any of Tiled's files, in either format.
pub fn read_tree(path: &Path) -> Result<(Text, Json), Error> {
    let mut file = Text::read(path)?;
    let root = if file.is_xml() {
        xml::prepare(&mut file)?;
        as_json(xml::parse(&file)?.root_element())
    } else {
        json::parse(&file)?
    };
    Ok((file, root))
}
