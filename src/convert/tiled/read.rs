//! Reading a Tiled map from start to end.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::files::record_used_files;
use super::layers::LayerReader;
use super::properties::{own_data, properties_of};
use super::tilesets::Tilesets;
use super::xml::error_at;
use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::collision_sources::{self, CollisionSource, Origin, SourceKey};
use crate::convert::common::draft::{Draft, MAX_CELL_PX, MAX_COORDINATE};
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{denies_collision, is_wall_like};
use crate::convert::common::text::Text;
use crate::document::resolve_keys;
use crate::file::{Error, beside};
use crate::map::{AutoTiler, Map, Tile};
use crate::math::{Aabb, Vec2};
use crate::schema::validate;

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

    if draft.is_own_export {
        draft.collision_sources.clear();
        restore_auto_tiles(&mut draft.map);
    } else {
        guess_collision(&tilesets, &mut draft);
        freeze_animations(&tilesets, &mut draft);
    }
    Ok(draft)
}

/// Returns the cells that a map covers. An infinite map covers its chunks, which may start anywhere.
fn extent_of(root: &Json) -> Aabb {
    extent_of_chunks(root).unwrap_or(Aabb { min: Vec2::ZERO, max: root.pair("width", "height") })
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
    let own_map = own_data::<Map>(root).filter(|map| validate(map).is_ok());
    let is_own_export = own_map.is_some();
    let mut map = own_map.unwrap_or_default();
    resolve_keys(&mut map, |written| beside(&file.path, written));
    map.cell_size = root.pair("tilewidth", "tileheight").into();
    map.cells = CellGrid::new(extent.size().x as usize, extent.size().y as usize)?;
    map.properties = properties_of(root);

    let mut draft = Draft { map, is_own_export, ..Draft::default() };
    if root.get("backgroundcolor").is_some() && draft.map.background.is_none() {
        draft.notes.left_out("the background colour");
    }
    Ok(draft)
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

/// Adds the tiles' properties, classes and shapes as collision sources. If nothing is plainly solid,
/// it falls back on whatever is named like a wall, and then on a map's only tile layer.
fn guess_collision(tilesets: &Tilesets, draft: &mut Draft) {
    let Draft { map, collision_sources: sources, .. } = draft;
    sources.extend(collision_sources::from_tile_metadata(map));

    // A tile that says it does not collide has its shapes for some other purpose.
    let mut shapes: BTreeMap<Tile, Cell> = tilesets.shapes.clone();
    shapes.retain(|&tile, _| {
        tilesets.info_of(tile, map).is_none_or(|info| !denies_collision(&info.properties))
    });
    let key = SourceKey::new(Origin::TileShapes, "shapes", Some(Cell::Solid));
    sources.push(CollisionSource {
        is_approximate: tilesets.has_inexact_shapes,
        ..CollisionSource::of_tiles(key, shapes, map)
    });

    let is_tile_layer = |source: &CollisionSource| source.origin == Origin::TileLayer;
    let tile_layers = sources.iter().filter(|source| is_tile_layer(source)).count();
    collision_sources::remove_empty(sources);
    collision_sources::fall_back_on(sources, |source| is_wall_like(&source.name));
    if tile_layers == 1 {
        collision_sources::fall_back_on(sources, is_tile_layer);
    }
}

/// An export has its auto-tiles painted on. This erases those that auto-tiling would put there anyway,
/// so that they follow the collision again.
fn restore_auto_tiles(map: &mut Map) {
    for index in 0..map.layers.len() {
        if map.layers[index].dressed_by.is_none() || map.layers[index].terrain.is_some() {
            continue;
        }
        let mut painted = std::mem::take(&mut map.layers[index].tiles);
        for (place, automatic) in AutoTiler::new(map, &map.layers[index]).all() {
            if painted.0.get(place) == automatic {
                painted.0.set(place, Tile::NONE);
            }
        }
        map.layers[index].tiles = painted;
    }
}

/// Replaces each animated tile with its first frame.
fn freeze_animations(tilesets: &Tilesets, draft: &mut Draft) {
    if tilesets.first_frames.is_empty() {
        return;
    }
    draft.notes.approximated("animated tiles become their first frame");
    for layer in &mut draft.map.layers {
        layer.tiles.0 =
            layer.tiles.0.mapped(|tile| match tilesets.first_frames.get(&tile.unflipped()) {
                Some(first_frame) => first_frame.flipped(tile.flip()),
                None => tile,
            });
    }
}
