//! Imports the levels of an LDtk project.
//!
//! A project has definitions of layers, tilesets and entities, and levels that hold instances of them.
//! Each level becomes a map. An IntGrid's values become terrains, the rules of a layer become its rules
//! here, and entity definitions become entity types.
//!
//! An IntGrid is a layer with a number in each cell, and LDtk does not say which numbers collide.
//! So each number is also a [collision source](super::common::collision_sources): a candidate for collision, which
//! the designer can accept or refuse. The map's cells take the size of the IntGrid that most likely
//! collides.

mod baked;
mod entities;
mod fields;
mod int_grid;
mod layout;
mod level;
mod project;
mod rules;
mod tiles;
mod tilesets;

use project::Project;
use serde_json::Value as Json;

use super::common::draft::Draft;
use super::common::json::{self, LooseJson};
use super::common::notes::Notes;
use super::common::text::Text;
use crate::file::{Error, beside};
use crate::schema::nearest_name;

const MAX_ROOMS: usize = crate::document::Project::MAX_ROOMS as usize;
/// The keys under which LDtk names other files: images, level files and backgrounds.
const PATH_KEYS: [&str; 3] = ["relPath", "externalRelPath", "bgRelPath"];

/// Which levels of an LDtk project are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Levels {
    First,
    Named(String),
    /// All of them, as a project.
    All,
    /// All of them if there are several, and else the only one as a map.
    #[cfg(feature = "editor")]
    AllIfSeveral,
}

/// The levels that were read.
pub struct ChosenLevels {
    /// Each as a map, with its collision sources and the notes of the import.
    pub drafts: Vec<Draft>,
    /// The names of all of the project's levels.
    pub names: Vec<String>,
    /// The index in `names` of the level that was read, unless all were.
    pub index: Option<usize>,
}

/// Whether a JSON file is an LDtk project, which is told by its having definitions.
pub fn is_project(root: &Json) -> bool {
    root.get("defs").is_some()
}

/// Reads the levels that are `wanted`. `root` is `file`, parsed.
pub fn read(file: &Text, root: &Json, wanted: &Levels) -> Result<ChosenLevels, Error> {
    let mut notes = Notes::default();
    let levels = layout::place_levels(root, &mut notes);
    if levels.is_empty() {
        return Err(file.error("this project has no level"));
    }
    let names: Vec<String> =
        levels.iter().map(|(level, _)| level.text("identifier").to_owned()).collect();
    let index = match wanted {
        Levels::First => Some(0),
        Levels::Named(name) => Some(find_level(&names, name).map_err(|cause| file.error(cause))?),
        Levels::All => None,
        #[cfg(feature = "editor")]
        Levels::AllIfSeveral => (levels.len() == 1).then_some(0),
    };
    let chosen = index.map_or(&levels[..], |index| &levels[index..=index]);
    if chosen.len() > MAX_ROOMS {
        return Err(file.error(format!(
            "a project may have at most {MAX_ROOMS} rooms, and this has {} levels",
            chosen.len()
        )));
    }

    let project = Project { path: &file.path, definitions: &root["defs"] };
    let mut drafts = Vec::new();
    for &(listed, position) in chosen {
        let external = read_external_level(file, listed)?;
        let level = external.as_ref().unwrap_or(listed);
        let mut draft = level::read(project, level).map_err(|cause| {
            file.error(format!("in the level {:?}, {cause}", listed.text("identifier")))
        })?;
        // Even a level in a file of its own has paths that are relative to the project's file.
        draft.used_files.extend(json::files_named(level, &PATH_KEYS, &file.path));
        drafts.push(Draft { position, ..draft });
    }
    let first = &mut drafts[0];
    first.used_files.extend(json::files_named(root, &PATH_KEYS, &file.path));
    if index.is_none() {
        first.notes.append(notes);
    } else if names.len() > 1 && *wanted == Levels::First {
        first.notes.left_out(format!("the other levels: {}", names[1..].join(", ")));
    }
    Ok(ChosenLevels { drafts, names, index })
}

/// Returns the index of the level called `wanted`. Case is ignored if no name matches exactly.
fn find_level(names: &[String], wanted: &str) -> Result<usize, String> {
    let exact = names.iter().position(|name| name == wanted);
    let in_any_case = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    exact.or(in_any_case).ok_or_else(|| {
        let advice = match nearest_name(wanted, names.iter().map(String::as_str)) {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None => format!("its levels are {}", names.join(", ")),
        };
        format!("this project has no level {wanted:?}: {advice}")
    })
}

/// Reads the separate file in which LDtk may save a level. Returns `None` if the level's layers are
/// in the project's file.
fn read_external_level(project: &Text, level: &Json) -> Result<Option<Json>, Error> {
    let path = level.text("externalRelPath");
    if path.is_empty() || level["layerInstances"].is_array() {
        return Ok(None);
    }
    let file = Text::read(&beside(&project.path, path))?;
    json::parse(&file).map(Some)
}
