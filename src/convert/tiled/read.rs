//! Reading a Tiled map from start to end.

use serde_json::Value as Json;

use super::files::record_used_files;
use super::layers::LayerReader;
use super::losses::note_losses;
use super::properties::{colour_of, properties_and_class};
use super::shapes::colliding_outlines;
use super::tilesets::Tilesets;
use super::xml::error_at;
use super::{own_export, tile_shapes};
use crate::collision::tiles::CellGrid;
use crate::convert::common::collision_sources::{self, Origin};
use crate::convert::common::draft::{Draft, MAX_CELL_PX, MAX_COORDINATE};
use crate::convert::common::json::LooseJson;
use crate::convert::common::outline::Outline;
use crate::convert::common::text::Text;
use crate::document::resolve_keys;
use crate::file::{Error, beside};
use crate::map::{Layer, Map, TerrainLayer};
use crate::math::{Aabb, Vec2};
use crate::schema::unused_name;

/// Whether a tree is a map. A tileset has a tile size too, but no width.
pub fn is_map(root: &Json) -> bool {
    root.get("tilewidth").is_some() && root.get("width").is_some()
}

/// Reads a map, with the tilesets and templates that it uses.
pub fn read(file: &Text, root: &Json) -> Result<Draft, Error> {
    let extent = extent_of(root);
    let mut draft = start_draft(file, root, extent).map_err(|cause| error_at(file, root, cause))?;
    record_used_files(root, &file.path, &mut draft);
    let mut tilesets = Tilesets::default();
    for entry in root.items("tilesets") {
        tilesets
            .add(entry, &file.path, &mut draft)
            .map_err(|cause| error_at(file, entry, cause))?;
    }
    LayerReader::new(file, root, extent.min.as_ivec2(), &tilesets, &mut draft).add_all()?;

    note_losses(root, &mut draft.notes);
    if draft.is_own_export {
        own_export::finish(root, &mut draft);
    } else {
        add_tile_sources(&tilesets, &mut draft);
        add_terrain_layer(&mut draft.map);
    }
    Ok(draft)
}

/// Returns the cells that a map covers. An infinite map covers its chunks, which may start anywhere, and
/// its objects unless those are too far out.
fn extent_of(root: &Json) -> Aabb {
    let stated = Aabb { min: Vec2::ZERO, max: root.pair("width", "height") };
    let painted = extent_of_chunks(root).unwrap_or(stated);
    if root.flag("infinite") != Some(true) {
        return painted;
    }
    let cell_size = root.pair("tilewidth", "tileheight").max(Vec2::ONE);
    let objects_px = extent_of_objects(root, cell_size);
    let all = painted.union(Aabb {
        min: (objects_px.min / cell_size).floor(),
        max: (objects_px.max / cell_size).ceil(),
    });
    if CellGrid::check_size(all.size().x as usize, all.size().y as usize).is_ok() {
        all
    } else {
        painted
    }
}

/// The box in pixels around the objects of a layer, or of all that a group holds.
fn extent_of_objects(holder: &Json, cell_size: Vec2) -> Aabb {
    let own = holder.items("objects").iter().map(|object| {
        let point = object.pair("x", "y");
        let outlines = if object.get("gid").is_some() {
            Vec::new()
        } else {
            colliding_outlines(object, cell_size)
        };
        outlines.iter().map(Outline::bounds).fold(Aabb::between(point, point), Aabb::union)
    });
    let inner = holder.items("layers").iter().map(|layer| extent_of_objects(layer, cell_size));
    own.chain(inner).fold(Aabb::NOTHING, Aabb::union).moved(holder.pair("offsetx", "offsety"))
}

fn extent_of_chunks(holder: &Json) -> Option<Aabb> {
    let own = holder.items("chunks").iter().map(|chunk| {
        let min = chunk.pair("x", "y");
        Aabb { min, max: min + chunk.pair("width", "height") }
    });
    let inner = holder.items("layers").iter().filter_map(extent_of_chunks);
    let Aabb { min, max } = own.chain(inner).reduce(Aabb::union)?;
    Some(Aabb { min: min.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE)), max })
}

/// Makes a map of the right size that has no tilesets or layers yet.
fn start_draft(file: &Text, root: &Json, extent: Aabb) -> Result<Draft, String> {
    check_grid(root)?;
    let own_map = own_export::rest_of_map(root)?;
    let is_own_export = own_map.is_some();
    let mut map = own_map.unwrap_or_default();
    resolve_keys(&mut map, |written| beside(&file.path, written));
    map.cell_size = root.pair("tilewidth", "tileheight").into();
    map.cells = CellGrid::new(extent.size().x as usize, extent.size().y as usize)?;
    map.properties = properties_and_class(root, &file.path);
    map.background = colour_of(root.text("backgroundcolor")).map(|(colour, _)| colour);
    if !is_own_export {
        map.name = file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    let position = extent.min * Vec2::from(map.cell_size);
    let stated_centre = Some(root.pair("parallaxoriginx", "parallaxoriginy"))
        .filter(|&centre| centre != Vec2::ZERO);
    Ok(Draft {
        map,
        is_own_export,
        position,
        parallax_centre: stated_centre.map(|centre| centre - position),
        ..Draft::default()
    })
}

fn check_grid(root: &Json) -> Result<(), String> {
    let orientation = root.text("orientation");
    if !["", "orthogonal"].contains(&orientation) {
        return Err(format!("this map is {orientation}, and only orthogonal maps can be imported"));
    }
    let cell_size = root.pair("tilewidth", "tileheight");
    if cell_size.min_element() < 1.0 || cell_size.max_element() > MAX_CELL_PX {
        let Vec2 { x, y } = cell_size;
        return Err(format!("tiles may have from 1 to {MAX_CELL_PX} pixels a side, not {x} x {y}"));
    }
    for side in ["width", "height"] {
        if let Some(value) = root.get(side)
            && root.number(side).is_none()
        {
            return Err(format!("the map's `{side}` is {value}, and must be a number of tiles"));
        }
    }
    Ok(())
}

/// Offers the tiles' properties, classes and shapes as collision. A map's only tile layer is marked as the
/// source to fall back on.
fn add_tile_sources(tilesets: &Tilesets, draft: &mut Draft) {
    let mut tile_layers =
        draft.collision_sources.iter_mut().filter(|source| source.origin == Origin::TileLayer);
    if let Some(only) = tile_layers.next()
        && tile_layers.next().is_none()
    {
        only.is_fallback = true;
    }
    draft.collision_sources.extend(collision_sources::from_tile_metadata(&draft.map));
    tile_shapes::add_sources(&tilesets.shapes, draft);
}

/// Gives a map that has terrains a layer to paint them on, over the last that has tiles.
fn add_terrain_layer(map: &mut Map) {
    if map.terrains.is_empty() || map.layers.len() == Map::MAX_LAYERS as usize {
        return;
    }
    let name = unused_name("Terrains", map.layers.iter().map(|layer| layer.name.as_str()));
    let index = map
        .layers
        .iter()
        .rposition(|layer| !layer.tiles.0.is_blank())
        .map_or(map.layers.len(), |last| last + 1);
    map.layers
        .insert(index, Layer { name, terrain: Some(TerrainLayer::default()), ..Layer::default() });
}
