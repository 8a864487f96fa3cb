//! Imports one level of an LDtk project.
//!
//! A project has definitions of layers, tilesets and entities, and levels that hold instances of them.
//! LDtk saves the result of its auto-layer rules with each level, so the rules are never run here:
//! their tiles are read as if they were painted. Each value of an IntGrid layer becomes a collision
//! source, and the map's cells take the size of the IntGrid that most likely collides.

mod entities;
mod int_grid;
mod project;
mod tiles;

use project::{DEFAULT_GRID_PX, Project, grid_px_of};
use serde_json::Value as Json;

use super::common::collision_sources;
use super::common::draft::Draft;
use super::common::json::{self, LooseJson};
use super::common::names::is_wall_like;
use super::common::text::Text;
use crate::collision::tiles::{Cell, CellGrid};
use crate::file::{Error, beside};
use crate::schema::nearest_name;

/// The keys under which LDtk names other files: images, level files and backgrounds.
const PATH_KEYS: [&str; 3] = ["relPath", "externalRelPath", "bgRelPath"];

/// The level that was read, and its place in its project.
pub struct ChosenLevel {
    pub draft: Draft,
    /// The names of all of the project's levels.
    pub names: Vec<String>,
    pub index: usize,
}

pub fn is_project(root: &Json) -> bool {
    root.get("defs").is_some()
}

/// Reads the level called `wanted`, or else the first.
pub fn read(file: &Text, root: &Json, wanted: Option<&str>) -> Result<ChosenLevel, Error> {
    let in_worlds = root.items("worlds").iter().flat_map(|world| world.items("levels"));
    let levels: Vec<&Json> = root.items("levels").iter().chain(in_worlds).collect();
    if levels.is_empty() {
        return Err(file.error("this project has no level"));
    }
    let names: Vec<String> =
        levels.iter().map(|level| level.text("identifier").to_owned()).collect();
    let index = match wanted {
        Some(wanted) => find_level(&names, wanted).map_err(|cause| file.error(cause))?,
        None => 0,
    };

    let external = read_external_level(file, levels[index])?;
    let level = external.as_ref().unwrap_or(levels[index]);
    let project = Project { path: &file.path, definitions: &root["defs"] };
    let mut draft = read_level(project, level)
        .map_err(|cause| file.error(format!("in the level {:?}, {cause}", names[index])))?;
    if names.len() > 1 && wanted.is_none() {
        draft.notes.left_out(format!("the other levels: {}", names[1..].join(", ")));
    }
    draft.used_files.extend(json::files_named(root, &PATH_KEYS, &file.path));
    // Even a level in a file of its own has paths that start from the project.
    draft.used_files.extend(json::files_named(level, &PATH_KEYS, &file.path));
    Ok(ChosenLevel { draft, names, index })
}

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

/// Reads a level's own file, if the project has only its name.
fn read_external_level(project: &Text, level: &Json) -> Result<Option<Json>, Error> {
    let path = level.text("externalRelPath");
    if path.is_empty() || level["layerInstances"].is_array() {
        return Ok(None);
    }
    let file = Text::read(&beside(&project.path, path))?;
    json::parse(&file).map(Some)
}

fn read_level(project: Project<'_>, level: &Json) -> Result<Draft, String> {
    let layers = level.items("layerInstances");
    let int_grids: Vec<&Json> =
        layers.iter().filter(|layer| layer.text("__type") == "IntGrid").collect();
    let colliding = int_grids.iter().find(|layer| int_grid::has_solid_value(project, layer));
    let main_layer = colliding.or(int_grids.first()).copied().or(layers.last());
    let cell_px = main_layer.map_or(DEFAULT_GRID_PX, grid_px_of);
    let size = (level.pair("pxWid", "pxHei") / cell_px).ceil();

    let mut draft = Draft::default();
    level.text("identifier").clone_into(&mut draft.map.name);
    draft.map.cell_size = [cell_px; 2];
    draft.map.cells = CellGrid::new(size.x as usize, size.y as usize)?;
    draft.map.properties = entities::properties_of(level);

    let mut tile_reader = tiles::TileReader::new(project);
    // LDtk lists the topmost layer first.
    for layer in layers.iter().rev() {
        tile_reader
            .add_layer(layer, &mut draft)
            .map_err(|cause| format!("layer {:?}: {cause}", layer.text("__identifier")))?;
        for entity in layer.items("entityInstances") {
            entities::add_entity(project, entity, layer, &mut draft);
        }
    }
    for layer in &int_grids {
        int_grid::add_sources(project, layer, int_grids.len() == 1, &mut draft);
    }
    guess_collision(&mut draft);

    if !level.text("bgRelPath").is_empty() {
        draft.notes.left_out("the background image");
    }
    if layers.iter().any(|layer| !layer.items("autoLayerTiles").is_empty()) {
        draft.notes.left_out("the rules of auto-layers, whose tiles are kept as painted");
    }
    Ok(draft)
}

/// Adds the tiles' tags as collision sources, and makes sure that something is solid if it can be.
fn guess_collision(draft: &mut Draft) {
    let sources = &mut draft.collision_sources;
    let has_solid_value = sources.iter().any(|source| source.kind == Cell::Solid);
    for mut source in collision_sources::from_tile_metadata(&draft.map) {
        // An IntGrid is LDtk's usual way, so tags are then only offered.
        if has_solid_value {
            source.kind = Cell::Empty;
        }
        sources.push(source);
    }
    collision_sources::remove_empty(sources);
    collision_sources::fall_back_on(sources, |source| source.is_weak);
    collision_sources::fall_back_on(sources, |source| is_wall_like(&source.name));
    for source in sources.iter_mut().filter(|source| source.kind == Cell::Empty) {
        source.is_weak = false;
    }
}
