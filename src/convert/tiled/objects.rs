//! Tiled's objects, as entities and as shapes that may be collision.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::files::read_external;
use super::format::PLAYER_CLASS;
use super::inherited::Inherited;
use super::properties::{class_of, own_data, properties_of};
use super::shapes::{Shape, group_shapes, marking_cost, outline_of, source_of};
use super::tilesets::{Meaning, Tilesets};
use crate::collision::tiles::Cell;
use crate::convert::common::collision_sources::kind_of_layer;
use crate::convert::common::draft::Draft;
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{kind_of, kind_of_property, region_kind_of};
use crate::convert::common::notes::Notes;
use crate::convert::common::outline::Outline;
use crate::document::resolve_keys;
use crate::file::beside;
use crate::map::{Datum, Entity, Marker, Property, Region, Tile, TileInfo};
use crate::math::{Aabb, Vec2};

/// How many cells all the shapes of a map may cover together.
const MAX_MARKING_COST: usize = 500_000_000;

/// An object, with what its template gives.
struct Object {
    /// Its own members, and those of its template that it does not override.
    fields: Json,
    template_properties: Vec<Property>,
    /// Whether it shows a tile.
    has_tile: bool,
}

/// Adds the objects of a map's object layers to a draft.
pub struct ObjectReader<'a> {
    map_path: &'a Path,
    tilesets: &'a Tilesets,
    /// The templates that have been read. One that could not be is null.
    templates: BTreeMap<PathBuf, Json>,
    /// How much is left of [`MAX_MARKING_COST`].
    marking_cost_left: usize,
}

impl<'a> ObjectReader<'a> {
    pub fn new(map_path: &'a Path, tilesets: &'a Tilesets) -> Self {
        Self { map_path, tilesets, templates: BTreeMap::new(), marking_cost_left: MAX_MARKING_COST }
    }

    /// Adds each object of a layer as an entity, and offers their shapes as collision.
    pub fn add_layer(&mut self, layer: &Json, inherited: &Inherited, draft: &mut Draft) {
        let layer_name = layer.text("name");
        let mut shapes = Vec::new();
        for fields in layer.items("objects").iter().filter(|fields| fields.is_object()) {
            let object = self.with_template(fields, draft);
            if let Some(shape) = self.add_object(&object, layer_name, inherited.offset_px, draft) {
                shapes.push(shape);
            }
        }
        if draft.is_own_export {
            return;
        }
        let layer_kind = kind_of_layer(layer_name, &properties_of(layer)).or(inherited.kind);
        for (key, shapes) in group_shapes(&shapes, layer_name, layer_kind) {
            let cost = marking_cost(&shapes, &draft.map);
            if cost > self.marking_cost_left {
                draft.notes.left_out(format!(
                    "collision from the shapes of {:?}: \
                     shapes may cover at most 500 million cells together",
                    key.name
                ));
                continue;
            }
            self.marking_cost_left -= cost;
            draft.collision_sources.push(source_of(key, &shapes, &draft.map));
        }
    }

    fn with_template(&mut self, own_fields: &Json, draft: &mut Draft) -> Object {
        let template = self.template_of(own_fields, draft);
        let mut fields = own_fields.clone();
        for (key, value) in template.as_object().into_iter().flatten() {
            // A template's tile id belongs to a tileset of its own, and properties are merged by name.
            if key != "gid" && key != "properties" && fields[key].is_null() {
                fields[key] = value.clone();
            }
        }
        let has_tile = own_fields.get("gid").is_some() || template.get("gid").is_some();
        Object { fields, template_properties: properties_of(template), has_tile }
    }

    /// Returns the object in an object's template, or null if there is none.
    fn template_of(&mut self, object: &Json, draft: &mut Draft) -> &Json {
        let written = object.text("template");
        if written.is_empty() {
            return &Json::Null;
        }
        let entry = self.templates.entry(beside(self.map_path, written));
        let template = entry.or_insert_with_key(|path| {
            read_external(path, draft).unwrap_or_else(|error| {
                draft.notes.warn(format!("{error}; its objects are kept without it"));
                Json::Null
            })
        });
        &template["object"]
    }

    /// Adds an object as an entity. Returns its shape if it could be collision instead.
    fn add_object(
        &self,
        object: &Object,
        layer_name: &str,
        offset_px: Vec2,
        draft: &mut Draft,
    ) -> Option<Shape> {
        let fields = &object.fields;
        let tile = self.tile_of(fields);
        let anchor = match tile.and_then(Tile::tileset) {
            Some(tileset) => self.tilesets.object_anchors[tileset],
            None if object.has_tile => Vec2::Y,
            None => Vec2::ZERO,
        };
        let outline = outline_of(fields, anchor).map(|outline| outline.placed(0.0, offset_px));
        let point = fields.pair("x", "y") + offset_px;
        let area = outline.as_ref().map_or(Aabb::between(point, point), Outline::bounds);

        let tile_info = tile.and_then(|tile| self.tilesets.info_of(tile, &draft.map));
        let mut properties = merged_properties(object, tile_info);
        let name = fields.text("name").to_owned();
        let class = class_of(fields).or_else(|| tile_info?.tags.first().cloned());

        let own_entity = own_data::<Entity>(fields);
        if draft.is_own_export && own_entity.is_none() && class.as_deref() == Some(PLAYER_CLASS) {
            draft.map.player.position = area.centre().into();
            return None;
        }
        if let Some(mut entity) = own_entity {
            resolve_keys(&mut entity, |written| beside(self.map_path, written));
            for typed in entity.properties() {
                if let Some(property) = properties.iter_mut().find(|each| each.name == typed.name) {
                    property.clone_from(typed);
                }
            }
            entity.describe(name, properties);
            entity.set_position(area.centre());
            entity.set_size(area.size());
            draft.map.entities.push(entity);
            return None;
        }

        keep_extras(object, &mut properties, &mut draft.notes);
        let label = format!("{} {name}", class.as_deref().unwrap_or_default()).trim().to_owned();
        let position = area.centre().into();
        let tags = class.into_iter().chain([layer_name.to_owned()]).collect();
        let converted = if outline.is_some() && !object.has_tile {
            let kind = region_kind_of(&label);
            let size = area.size().into();
            Entity::Region(Region {
                name,
                position,
                size,
                kind,
                tags,
                properties,
                ..Region::default()
            })
        } else {
            Entity::Marker(Marker { name, position, tags, properties, ..Marker::default() })
        };
        let entity = draft.map.entities.len();
        draft.map.entities.push(converted);
        let outline = outline?;
        Some(Shape { entity, outline, kind: kind_of_object(fields, &label), label })
    }

    fn tile_of(&self, object: &Json) -> Option<Tile> {
        // The flips may have made the id negative.
        let id = object.number("gid")? as i64 as u32;
        match self.tilesets.meaning_of(id) {
            Meaning::Tile(tile) => Some(tile.unflipped()),
            _ => None,
        }
    }
}

/// Returns an object's own properties, and then those of its template and its tile that it lacks.
fn merged_properties(object: &Object, tile_info: Option<&TileInfo>) -> Vec<Property> {
    let mut properties = properties_of(&object.fields);
    let of_tile = tile_info.into_iter().flat_map(|info| &info.properties);
    for inherited in object.template_properties.iter().chain(of_tile) {
        if properties.iter().all(|own| own.name != inherited.name) {
            properties.push(inherited.clone());
        }
    }
    properties
}

/// Guesses what an object collides as. The properties of its tile do not count: they are about that
/// tile in a layer, and as an object it is more likely a crate than a wall.
fn kind_of_object(object: &Json, label: &str) -> Option<Cell> {
    kind_of(label).or_else(|| {
        let properties = properties_of(object);
        properties.iter().find_map(|property| kind_of_property(&property.name, &property.value))
    })
}

/// Keeps as properties what an entity has no field for, and reports what is lost.
fn keep_extras(object: &Object, properties: &mut Vec<Property>, notes: &mut Notes) {
    let fields = &object.fields;
    let mut keep = |name: &str, value| properties.push(Property { name: name.to_owned(), value });
    if object.has_tile {
        notes.left_out("the pictures of tile objects, which become markers");
    }
    if let Some(text) = fields["text"]["text"].as_str() {
        keep("text", Datum::Text(text.to_owned()));
    }
    if let Some(angle_deg) = fields.number("rotation")
        && angle_deg != 0.0
    {
        keep("rotation", Datum::Number(angle_deg as f32));
    }
    for key in ["polygon", "polyline"] {
        let points = fields.items(key).iter().map(|point| point.pair("x", "y"));
        let spelt: Vec<String> = points.map(|Vec2 { x, y }| format!("{x},{y}")).collect();
        if !spelt.is_empty() {
            keep(key, Datum::Text(spelt.join(" ")));
            notes.approximated(
                "polygons that are not collision become their boxes, and lines markers; \
                 both keep their points as a property",
            );
        }
    }
    if fields.flag("ellipse").or(fields.flag("capsule")) == Some(true) {
        notes.approximated("round objects that are not collision become their boxes");
    }
}
