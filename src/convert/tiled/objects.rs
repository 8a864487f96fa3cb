//! Tiled's objects, as entities and as shapes that may be collision.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::files::read_external;
use super::format::PLAYER_CLASS;
use super::inherited::Inherited;
use super::own_export::edited_entity;
use super::pictures::{pose, sprite_of};
use super::properties::{class_of, own_data, properties_in, properties_of};
use super::shapes::{
    MAX_MARKING_COST, Shape, box_of, colliding_outlines, group_shapes, kind_of_object,
    marking_cost, outline_of, placed, points_of, source_of,
};
use super::tilesets::{Meaning, Tilesets};
use crate::convert::common::collision_sources::kind_of_layer;
use crate::convert::common::draft::{Draft, limited_size};
use crate::convert::common::entity_types::{place, role_of};
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{
    HIDDEN_TAG, is_wall_like, kind_of, kind_of_property, region_kind_of,
};
use crate::convert::common::notes::Notes;
use crate::convert::common::outline::Outline;
use crate::file::beside;
use crate::map::{Datum, Entity, EntityType, Map, Marker, Property, Region, RegionKind, Tile};
use crate::math::{Aabb, Vec2};

/// An object, with what its template and its tile give.
struct Object {
    /// Its own members, and those of its template that it does not override.
    fields: Json,
    class: Option<String>,
    properties: Vec<Property>,
    /// What its tile id stands for, if it has one.
    tile: Option<Meaning>,
}

impl Object {
    /// Its class and its name.
    fn label(&self) -> String {
        let name = self.fields.text("name");
        let class = self.class.as_deref().filter(|class| !class.eq_ignore_ascii_case(name));
        format!("{} {name}", class.unwrap_or_default()).trim().to_owned()
    }
}

/// The layer whose objects are being read.
#[derive(Clone, Copy)]
struct Holder<'a> {
    /// What Tiled calls it, and what our layer is called if there comes to be one.
    tag: &'a str,
    name: &'a str,
    offset_px: Vec2,
    is_visible: bool,
}

/// Adds the objects of a map's object layers to a draft.
pub struct ObjectReader<'a> {
    map_path: &'a Path,
    tilesets: &'a Tilesets,
    /// The templates that have been read. One that could not be is null.
    templates: BTreeMap<PathBuf, Json>,
    /// How much is left of [`MAX_MARKING_COST`].
    marking_cost_left: usize,
    /// The entities that an export had, each with its object's id. Those give their order.
    exported: Vec<(u32, Entity)>,
    /// The id of the object that each of the draft's entities is.
    object_ids: Vec<u32>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(map_path: &'a Path, tilesets: &'a Tilesets) -> Self {
        Self {
            map_path,
            tilesets,
            templates: BTreeMap::new(),
            marking_cost_left: MAX_MARKING_COST,
            exported: Vec::new(),
            object_ids: Vec::new(),
        }
    }

    /// Adds each object of a layer as an entity, and offers their shapes as collision. Returns whether any
    /// has a picture, which then lies on the layer called `name`.
    pub fn add_layer(
        &mut self,
        layer: &Json,
        name: &str,
        inherited: &Inherited,
        draft: &mut Draft,
    ) -> bool {
        let holder = Holder {
            tag: layer.text("name"),
            name,
            offset_px: inherited.offset_px,
            is_visible: inherited.shows(layer),
        };
        let listed = layer.items("objects").iter().filter(|fields| fields.is_object());
        let mut objects: Vec<Object> = listed.map(|fields| self.complete(fields, draft)).collect();
        if layer.text("draworder") != "index" && objects.iter().any(|object| object.tile.is_some())
        {
            objects.sort_by(|a, b| a.fields.pair("x", "y").y.total_cmp(&b.fields.pair("x", "y").y));
        }
        let first_entity = draft.map.entities.len();
        let mut shapes = Vec::new();
        for object in objects {
            let id = object.fields.number("id").unwrap_or(0.0) as u32;
            if let Some(own) = own_data::<Entity>(&object.fields) {
                let entity = edited_entity(
                    own,
                    &object.fields,
                    object.properties,
                    holder.offset_px,
                    self.map_path,
                    &draft.map,
                );
                self.exported.push((id, entity));
            } else if draft.is_own_export && object.class.as_deref() == Some(PLAYER_CLASS) {
                draft.map.player.position =
                    (object.fields.pair("x", "y") + holder.offset_px).into();
            } else {
                shapes.extend(self.add_object(&object, holder, draft));
                self.object_ids.resize(draft.map.entities.len(), id);
            }
        }
        let layer_kind = kind_of_layer(holder.tag, &properties_of(layer)).or(inherited.kind);
        for (key, shapes) in group_shapes(&shapes, holder.tag, layer_kind) {
            let cost = marking_cost(&shapes, &draft.map);
            if cost > self.marking_cost_left {
                draft.notes.left_out(format!("collision from the shapes of {:?}: shapes may cover at most 500 million cells together", key.name));
                continue;
            }
            self.marking_cost_left -= cost;
            draft.collision_sources.push(source_of(key, &shapes, &draft.map));
        }
        draft.map.entities[first_entity..]
            .iter()
            .any(|entity| matches!(entity, Entity::Marker(marker) if marker.layer.is_some()))
    }

    /// Puts an export's entities first, in their order, and has references lead to entities.
    pub fn finish(&mut self, draft: &mut Draft) {
        self.exported.sort_by_key(|&(id, _)| id);
        for index in draft.collision_sources.iter_mut().flat_map(|source| &mut source.entities) {
            *index += self.exported.len();
        }
        self.object_ids.splice(..0, self.exported.iter().map(|&(id, _)| id));
        draft.map.entities.splice(..0, self.exported.drain(..).map(|(_, entity)| entity));
        resolve_references(&self.object_ids, draft);
    }

    fn complete(&mut self, own_fields: &Json, draft: &mut Draft) -> Object {
        let Self { tilesets, map_path, .. } = *self;
        let template_path = beside(map_path, own_fields.text("template"));
        let template = if own_fields.text("template").is_empty() {
            &Json::Null
        } else {
            self.template_at(&template_path, draft)
        };
        let model = &template["object"];
        let mut fields = own_fields.clone();
        for (key, value) in model.as_object().into_iter().flatten() {
            if key != "properties" && fields[key].is_null() {
                fields[key] = value.clone();
            }
        }
        // The flips may have made an id negative.
        let id_in = |object: &Json| object.number("gid").map(|id| id as i64 as u32);
        let of_template = || {
            Some(tilesets.meaning_in_template(id_in(model)?, &template["tileset"], &template_path))
        };
        let tile = id_in(own_fields).map(|id| tilesets.meaning_of(id)).or_else(of_template);
        let info = if let Some(Meaning::Tile(tile)) = tile {
            tilesets.info_of(tile.unflipped(), &draft.map)
        } else {
            None
        };

        let mut properties = properties_in(own_fields, map_path);
        let of_tile = info.into_iter().flat_map(|info| info.properties.clone());
        for inherited in properties_in(model, &template_path).into_iter().chain(of_tile) {
            if properties.iter().all(|own| own.name != inherited.name) {
                properties.push(inherited);
            }
        }
        let class = class_of(own_fields)
            .or_else(|| class_of(model))
            .or_else(|| info?.tags.first().cloned());
        Object { fields, class, properties, tile }
    }

    /// Returns a template, or null if it cannot be read.
    fn template_at(&mut self, path: &Path, draft: &mut Draft) -> &Json {
        self.templates.entry(path.to_owned()).or_insert_with(|| {
            read_external(path, draft).unwrap_or_else(|error| {
                draft.notes.warn(format!("{error}; its objects are kept without it"));
                Json::Null
            })
        })
    }

    /// Adds an object as an entity. Returns its shape if it could be collision.
    fn add_object(&self, object: &Object, holder: Holder<'_>, draft: &mut Draft) -> Option<Shape> {
        let fields = &object.fields;
        let is_visible = holder.is_visible && fields.flag("visible").unwrap_or(true);
        let hidden = (!is_visible).then(|| HIDDEN_TAG.to_owned());
        let identity = Marker {
            name: fields.text("name").to_owned(),
            position: (fields.pair("x", "y") + holder.offset_px).into(),
            tags: object
                .class
                .clone()
                .into_iter()
                .chain([holder.tag.to_owned()])
                .chain(hidden)
                .collect(),
            properties: object.properties.clone(),
            ..Marker::default()
        };
        let label = object.label();
        // What has been hidden is a draft or a spare, and must not end the level.
        let region_kind = if is_visible { region_kind_of(&label) } else { RegionKind::Other };
        let index = draft.map.entities.len();
        let outlines = if object.tile.is_some() {
            self.add_tile_object(object, identity, region_kind, holder, draft)
        } else {
            add_plain_object(object, identity, region_kind, holder.offset_px, draft);
            colliding_outlines(fields, draft.map.cell_size.into())
        };
        let is_only_a_wall = object.tile.is_none()
            && (label.is_empty() || is_wall_like(&label) || kind_of(&label).is_some())
            && object
                .properties
                .iter()
                .all(|property| kind_of_property(&property.name, &property.value).is_some());
        let outlines: Vec<Outline> =
            outlines.into_iter().map(|outline| outline.placed(0.0, holder.offset_px)).collect();
        (!outlines.is_empty()).then(|| Shape {
            entity: is_only_a_wall.then_some(index),
            outlines,
            kind: kind_of_object(fields, &label),
            label,
        })
    }

    /// Adds a marker with the picture of its tile, and a region too if it is named like one. Returns the
    /// tile's shapes, or else its box.
    fn add_tile_object(
        &self,
        object: &Object,
        mut marker: Marker,
        region_kind: RegionKind,
        holder: Holder<'_>,
        draft: &mut Draft,
    ) -> Vec<Outline> {
        let fields = &object.fields;
        let map = &draft.map;
        let tile = if let Some(Meaning::Tile(tile)) = object.tile { tile } else { Tile::NONE };
        let own_size = tile
            .tileset()
            .map_or(map.cell_size.into(), |_| self.tilesets.size_of(tile.unflipped(), map));
        let size = Some(fields.pair("width", "height").abs())
            .filter(|size| size.min_element() > 0.0)
            .unwrap_or(own_size);
        let anchor = tile.tileset().map_or(Vec2::Y, |index| self.tilesets.object_anchors[index]);
        let shift = tile
            .tileset()
            .map_or(Vec2::ZERO, |index| Vec2::from(map.tilesets[index].offset) * size / own_size);
        let area = box_of(size, anchor).moved(shift);
        let outline = placed(Outline::rectangle(area), fields);
        let bounds = outline.bounds().moved(holder.offset_px);
        marker.position = bounds.centre().into();
        let region =
            (region_kind != RegionKind::Other).then(|| region_like(&marker, bounds, region_kind));

        let picture = sprite_of(tile.unflipped(), self.tilesets, map, &mut draft.notes);
        let name = object.class.clone().or(picture.as_ref().map(|(_, name)| name.clone()));
        let sprite = picture.map(|(sprite, _)| sprite);
        let is_shown = sprite.is_some() && fields.flag("visible").unwrap_or(true);
        if sprite.is_some() {
            pose(
                &mut marker,
                tile.flip(),
                fields.number("rotation").unwrap_or(0.0) as f32,
                size / own_size,
            );
            marker.layer = is_shown.then(|| holder.name.to_owned());
        } else {
            draft.notes.warn("an object whose tile is not known has no picture");
        }
        let entity = Entity::Marker(marker);
        let kind = EntityType {
            role: role_of(&entity, is_shown),
            size: limited_size(own_size).into(),
            sprite,
            ..EntityType::default()
        };
        add_typed(entity, name, kind, draft);
        draft.map.entities.extend(region);
        match self.tilesets.shapes.get(&tile.unflipped()) {
            Some(shapes) => {
                shapes.within(area, tile.flip()).map(|shape| placed(shape, fields)).collect()
            }
            None => vec![outline],
        }
    }
}

fn region_like(identity: &Marker, area: Aabb, kind: RegionKind) -> Entity {
    let mut region = Entity::Region(Region { size: area.size().into(), kind, ..Region::default() });
    region.take_identity_of(&Entity::Marker(identity.clone()));
    region.set_position(area.centre());
    region
}

/// Adds an entity, as a placement of a type like `kind` if there is a name for that.
fn add_typed(entity: Entity, name: Option<String>, kind: EntityType, draft: &mut Draft) {
    match name {
        Some(name) => place(
            entity,
            EntityType { name: if name.is_empty() { "Picture".to_owned() } else { name }, ..kind },
            draft,
        ),
        None => draft.map.entities.push(entity),
    }
}

/// Adds an object that shows no tile: a region if it has an area, and else a marker.
fn add_plain_object(
    object: &Object,
    identity: Marker,
    region_kind: RegionKind,
    offset_px: Vec2,
    draft: &mut Draft,
) {
    let area = outline_of(&object.fields).map(|outline| outline.bounds().moved(offset_px));
    let mut entity = match area {
        Some(area) => region_like(&identity, area, region_kind),
        None => Entity::Marker(identity),
    };
    keep_extras(&object.fields, offset_px, &mut entity, &mut draft.notes);
    let size = limited_size(area.map_or(draft.map.cell_size.into(), Aabb::size));
    let kind =
        EntityType { role: role_of(&entity, false), size: size.into(), ..EntityType::default() };
    add_typed(entity, object.class.clone(), kind, draft);
}

/// Keeps as properties what an entity has no field for, and reports what is lost.
fn keep_extras(fields: &Json, offset_px: Vec2, entity: &mut Entity, notes: &mut Notes) {
    let to_entity_px = offset_px - entity.position();
    let mut keep =
        |name: &str, value| entity.properties_mut().push(Property { name: name.to_owned(), value });
    if let Some(text) = fields["text"]["text"].as_str() {
        keep("text", Datum::Text(text.to_owned()));
    }
    let angle_deg = fields.number("rotation").unwrap_or(0.0) as f32;
    if angle_deg != 0.0 {
        keep("rotation", Datum::Number(angle_deg));
    }
    for key in ["polygon", "polyline"] {
        let Outline(mut points) =
            placed(Outline(points_of(fields, key)), fields).placed(0.0, to_entity_px);
        if points.len() > Datum::MAX_PATH_POINTS as usize {
            notes.left_out(format!(
                "the points of a line or a polygon after the first {}, except in its collision",
                Datum::MAX_PATH_POINTS
            ));
            points.truncate(Datum::MAX_PATH_POINTS as usize);
        }
        if !points.is_empty() {
            keep(key, Datum::Path(points.into_iter().map(Into::into).collect()));
        }
    }
    let is_round = fields.flag("ellipse").or(fields.flag("capsule")) == Some(true);
    if entity.size().is_some()
        && (is_round || angle_deg % 90.0 != 0.0 || fields["polygon"].is_array())
    {
        notes.approximated(
            "an object that is round, turned or a polygon becomes its box, unless it is collision",
        );
    }
}

/// Turns the ids of objects in properties into the ids of entities, and gives the entities those.
fn resolve_references(object_ids: &[u32], draft: &mut Draft) {
    let Map { entities, properties, layers, .. } = &mut draft.map;
    let indices: BTreeMap<u32, usize> = object_ids
        .iter()
        .copied()
        .zip(0..entities.len().min(Map::MAX_ENTITIES as usize))
        .rev()
        .collect();
    let mut ids: Vec<u32> = entities.iter().map(Entity::id).collect();
    let taken: BTreeSet<u32> = ids.iter().copied().collect();
    let mut free_ids = (1..).filter(|id| !taken.contains(id));
    let of_entities = entities.iter_mut().flat_map(|entity| entity.properties_mut());
    let of_layers = layers.iter_mut().flat_map(|layer| &mut layer.properties);
    for property in of_entities.chain(of_layers).chain(properties) {
        let Datum::Entity(id @ 1..) = &mut property.value else { continue };
        let Some(&index) = indices.get(id) else {
            draft.notes.warn(format!(
                "the property {:?} names the object {id}, which is not there",
                property.name
            ));
            *id = 0;
            continue;
        };
        if ids[index] == 0 {
            ids[index] = free_ids.next().unwrap_or(0);
        }
        *id = ids[index];
    }
    for (entity, id) in entities.iter_mut().zip(ids) {
        entity.set_id(id);
    }
}
