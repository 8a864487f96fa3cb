//! Reading back one of Curtainfire's own exports, with the edits that have been made to it in Tiled.

use std::path::Path;

use serde_json::Value as Json;

use super::format::{COLLISION_NAME, FLIP_SHIFT, OWN_PROPERTY, order_called};
use super::pictures::pose;
use super::properties::{own_data, read_own_data, type_and_text};
use super::shapes::outline_of;
use crate::collision::tiles::{Cell, CellGrid, Flip};
use crate::convert::common::collision_sources::mark_layer;
use crate::convert::common::draft::Draft;
use crate::convert::common::json::LooseJson;
use crate::document::resolve_keys;
use crate::file::beside;
use crate::map::{AutoTiler, Datum, Entity, Map, Property, Tile, TileCollision};
use crate::math::{Aabb, Vec2};
use crate::schema::validate;

/// What an export keeps of its map apart from Tiled's own elements, if this is one.
pub fn rest_of_map(root: &Json) -> Result<Option<Map>, String> {
    let Some(read) = read_own_data::<Map>(root) else { return Ok(None) };
    let checked =
        read.map_err(|error| error.cause().to_owned()).and_then(|map| match validate(&map) {
            Ok(()) => Ok(Some(map)),
            Err(error) => Err(error.cause),
        });
    checked.map_err(|cause| format!("its property `{OWN_PROPERTY}` holds the camera, the enemies and more, and cannot be read: {cause}. Without that property, the rest can be imported"))
}

/// An exported entity, with the name, place, size and properties that its object has now.
pub fn edited_entity(
    mut entity: Entity,
    object: &Json,
    properties: Vec<Property>,
    offset_px: Vec2,
    map_path: &Path,
    map: &Map,
) -> Entity {
    resolve_keys(&mut entity, |written| beside(map_path, written));
    let kind = map.entity_type_of(&entity);
    let defaults = kind.map_or(&[][..], |kind| &kind.fields);
    let mut kept = Vec::new();
    for property in properties {
        let find = |list: &'_ [Property]| {
            list.iter().find(|known| known.name == property.name).map(|known| known.value.clone())
        };
        let own = find(entity.properties());
        let is_own = own.is_some();
        match own.or_else(|| find(defaults)) {
            Some(Datum::Entity(_)) | None => kept.push(property),
            Some(old) if type_and_text(&old) != type_and_text(&property.value) => {
                kept.push(retyped(property, &old));
            }
            Some(value) if is_own => kept.push(Property { value, ..property }),
            Some(_) => {}
        }
    }
    entity.describe(object.text("name").to_owned(), kept);

    // A picture has its centre at the object's position.
    let point = object.pair("x", "y");
    let outline = outline_of(object).filter(|_| object.get("gid").is_none());
    let area = outline.map_or(Aabb::between(point, point), |outline| outline.bounds());
    entity.set_position(entity.position() + area.centre() + offset_px);
    entity.set_size(area.size());
    if let Entity::Marker(marker) = &mut entity
        && let Some((id, sprite)) =
            object.number("gid").zip(kind.and_then(|kind| kind.sprite.as_ref()))
    {
        let scale = object.pair("width", "height") / (Vec2::from(sprite.frame_size) * sprite.scale);
        let scale =
            if scale.abs_diff_eq(marker.scale.into(), 1e-4) { marker.scale.into() } else { scale };
        let flip = Flip((id as i64 as u32 >> FLIP_SHIFT) as u8);
        pose(marker, flip, object.number("rotation").unwrap_or(0.0) as f32, scale);
    }
    entity
}

/// A property that has been edited as text, as the point or the path that it was.
fn retyped(property: Property, old: &Datum) -> Property {
    let Datum::Text(text) = &property.value else { return property };
    let point_of = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let value = match old {
        Datum::Point(_) => point_of(&text.replace(' ', "")).map(Datum::Point),
        Datum::Path(_) => {
            text.split_whitespace().map(point_of).collect::<Option<_>>().map(Datum::Path)
        }
        _ => None,
    };
    Property { value: value.unwrap_or(property.value), name: property.name }
}

/// The collision that the tiles of a map carry where they are painted.
pub fn carried_cells(map: &Map) -> CellGrid {
    let carried = TileCollision::of(map);
    let mut cells = CellGrid::empty(map.cells.size());
    for layer in map.layers.iter().filter(|layer| map.is_aligned(layer)) {
        mark_layer(map, layer, |tile| carried.by(tile), &mut cells);
    }
    cells
}

/// Takes in the edits that concern more than one element, once all have been read.
pub fn finish(root: &Json, draft: &mut Draft) {
    draft.collision_sources.retain(|source| source.kind != Cell::Empty);
    follow_render_order(root, &mut draft.map);
    follow_renamed_tilesets(draft);
    restore_auto_tiles(&mut draft.map);

    // An export lists what its tiles carried, since a designer may have taken that away again.
    let layer = root.items("layers").iter().find(|layer| layer.text("name") == COLLISION_NAME);
    let carried_before: Option<CellGrid> = layer.and_then(own_data);
    let mut count = 0;
    for (place, cell) in carried_cells(&draft.map).all_occupied() {
        let is_new = carried_before.as_ref().is_none_or(|before| before.get(place) == Cell::Empty);
        if is_new && draft.map.cells.get(place) == Cell::Empty {
            draft.map.cells.set(place, cell);
            count += 1;
        }
    }
    if count > 0 {
        draft.notes.guessed(format!("{count} cells collide by the tiles that are painted on them"));
    }
}

/// An export has the order of its first layer. If that has been changed, all layers follow.
fn follow_render_order(root: &Json, map: &mut Map) {
    let order = order_called(root.text("renderorder"));
    if map.layers.first().is_some_and(|layer| layer.order != order) {
        for layer in &mut map.layers {
            layer.order = order;
        }
    }
}

/// Has a layer that a tileset dresses follow that one's new name, which is told by its having auto-tiles.
fn follow_renamed_tilesets(draft: &mut Draft) {
    let Map { layers, tilesets, .. } = &mut draft.map;
    for layer in layers {
        if layer
            .dressed_by
            .as_ref()
            .is_none_or(|name| tilesets.iter().any(|tileset| tileset.name == *name))
        {
            continue;
        }
        let painted = layer.tiles.0.all_occupied().next().and_then(|(_, tile)| tile.tileset());
        let likely = painted.map(|index| &tilesets[index]).into_iter().chain(&*tilesets);
        layer.dressed_by = likely
            .filter(|tileset| tileset.auto.is_some())
            .map(|tileset| tileset.name.clone())
            .next();
        if layer.dressed_by.is_none() {
            draft.notes.warn(format!(
                "the tileset that dressed the layer {:?} is gone, so its tiles are kept as painted",
                layer.name
            ));
        }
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
            if painted.0.get(place) == automatic.tile {
                painted.0.set(place, Tile::NONE);
            }
        }
        map.layers[index].tiles = painted;
    }
}
