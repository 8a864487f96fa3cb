//! Imports one level of an LDtk project.
//!
//! A project has definitions of layers, tilesets and entities, and levels that hold instances of them.
//! LDtk saves the result of its auto-layer rules with each level, so the rules are never run here:
//! their tiles are read as if they were painted.
//!
//! An IntGrid is a layer with a number in each cell, and LDtk does not say which numbers collide.
//! So each number becomes a [collision source](collision_sources): a candidate for collision, which
//! the designer can accept or refuse. The map's cells take the size of the IntGrid that most likely
//! collides.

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
    /// The level as a map, with its collision sources and the notes of the import.
    pub draft: Draft,
    /// The names of all of the project's levels.
    pub names: Vec<String>,
    /// The index in `names` of the level that was read.
    pub index: usize,
}

/// Whether a JSON file is an LDtk project, which is told by its having definitions.
pub fn is_project(root: &Json) -> bool {
    root.get("defs").is_some()
}

/// Reads the level called `wanted`, or the first if none is named. `root` is `file`, parsed.
pub fn read(file: &Text, root: &Json, wanted: Option<&str>) -> Result<ChosenLevel, Error> {
    // A project keeps its levels at the top, or inside each of its worlds if it has several.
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
    // Even a level in a file of its own has paths that are relative to the project's file.
    draft.used_files.extend(json::files_named(level, &PATH_KEYS, &file.path));
    Ok(ChosenLevel { draft, names, index })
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

fn read_level(project: Project<'_>, level: &Json) -> Result<Draft, String> {
    let layers = level.items("layerInstances");
    let int_grids: Vec<&Json> =
        layers.iter().filter(|layer| layer.text("__type") == "IntGrid").collect();
    // The size of a cell comes from the first IntGrid with a solid value, or else from the first
    // IntGrid, or else from the bottom layer.
    let colliding = int_grids.iter().find(|layer| int_grid::has_solid_value(project, layer));
    let main_int_grid = colliding.or(int_grids.first()).copied();
    let main_layer = main_int_grid.or(layers.last());
    let cell_px = main_layer.map_or(DEFAULT_GRID_PX, grid_px_of);
    let size_cells = (level.pair("pxWid", "pxHei") / cell_px).ceil();

    let mut draft = Draft::default();
    level.text("identifier").clone_into(&mut draft.map.name);
    draft.map.cell_size = [cell_px; 2];
    draft.map.cells = CellGrid::new(size_cells.x as usize, size_cells.y as usize)?;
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
    let is_only_grid = int_grids.len() == 1;
    for layer in &int_grids {
        int_grid::add_sources(project, layer, is_only_grid, &mut draft);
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

/// Adds the tiles' tags as collision sources. If no source is then solid, it guesses which ones
/// are.
fn guess_collision(draft: &mut Draft) {
    let sources = &mut draft.collision_sources;
    let has_solid_value = sources.iter().any(|source| source.kind == Cell::Solid);
    for mut source in collision_sources::from_tile_metadata(&draft.map) {
        // LDtk projects usually keep their collision in an IntGrid. If one has a solid value, the
        // tags are listed for the designer but not used, which is what `Cell::Empty` means here.
        if has_solid_value {
            source.kind = Cell::Empty;
        }
        sources.push(source);
    }
    collision_sources::remove_empty(sources);
    // Each of these acts only if nothing is solid yet.
    collision_sources::fall_back_on(sources, |source| source.is_fallback);
    collision_sources::fall_back_on(sources, |source| is_wall_like(&source.name));
}
