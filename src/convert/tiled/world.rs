//! Tiled's `.world` files, which give maps their places by a list or by their file names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex_lite::Regex;
use serde_json::Value as Json;

use super::files::read_tree;
use super::read::{is_map, read};
use crate::convert::common::draft::Draft;
use crate::convert::common::json::LooseJson;
use crate::convert::common::notes::Notes;
use crate::convert::common::text::Text;
use crate::document::Project;
use crate::file::{Error, beside, folder_of};
use crate::math::{Vec2, vec2};

pub fn is_world(root: &Json) -> bool {
    root["maps"].is_array() || root["patterns"].is_array()
}

/// Reads the maps of a world. One that cannot be read is left out with a warning, unless all are.
pub fn read_world(file: &Text, root: &Json) -> Result<Vec<Draft>, Error> {
    let listed = root
        .items("maps")
        .iter()
        .map(|map| (beside(&file.path, map.text("fileName")), map.pair("x", "y")));
    let mut places: Vec<(PathBuf, Vec2)> = listed.collect();
    places.extend(matching_maps(file, root)?);
    if places.len() > Project::MAX_ROOMS as usize {
        return Err(file.error(format!(
            "a project may have at most {} rooms, and this has {} maps",
            Project::MAX_ROOMS,
            places.len()
        )));
    }
    let mut drafts = Vec::new();
    let mut failures = Vec::new();
    for (path, position) in &places {
        let draft = read_tree(path).and_then(|(text, map)| {
            if is_map(&map) {
                read(&text, &map)
            } else {
                Err(text.error("this is not a Tiled map"))
            }
        });
        match draft {
            Ok(draft) => drafts.push(Draft { position: draft.position + *position, ..draft }),
            Err(error) => failures.push(error),
        }
    }
    let Some(first) = drafts.first_mut() else {
        return Err(failures
            .into_iter()
            .next()
            .unwrap_or_else(|| file.error("this world has no map")));
    };
    let mut notes = Notes::default();
    for error in failures {
        notes.warn(format!("{error}; that room is left out"));
    }
    first.notes.append(notes);
    first.used_files.extend(places.into_iter().map(|(path, _)| path));
    Ok(drafts)
}

/// The files beside a world whose names have one of its patterns, with the places that those give them.
fn matching_maps(file: &Text, root: &Json) -> Result<BTreeMap<PathBuf, Vec2>, Error> {
    const MAX_PATTERNS: usize = 100;
    let mut places = BTreeMap::new();
    if root.items("patterns").len() > MAX_PATTERNS {
        return Err(file.error(format!("a world may have at most {MAX_PATTERNS} patterns")));
    }
    for pattern in root.items("patterns") {
        let written = pattern.text("regexp");
        let regex = Regex::new(written).map_err(|error| {
            file.error(format!("the pattern {written:.60?} cannot be read: {error}"))
        })?;
        let folder = folder_of(&file.path);
        let entries = folder.read_dir().map_err(|error| Error::io(&folder, "list it", &error))?;
        for entry in entries.flatten() {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            let Some(found) = regex.captures(&name) else { continue };
            let [Some(x), Some(y)] =
                [1, 2].map(|group| found.get(group)?.as_str().parse::<f32>().ok())
            else {
                continue;
            };
            let step =
                ["multiplierX", "multiplierY"].map(|key| pattern.number(key).unwrap_or(1.0) as f32);
            places.insert(
                entry.path(),
                vec2(x, y) * Vec2::from(step) + pattern.pair("offsetX", "offsetY"),
            );
        }
    }
    Ok(places)
}
