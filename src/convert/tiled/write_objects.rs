//! The objects of a TMX export: the player's start and the entities.

use std::collections::BTreeMap;

use super::format::{FLIP_SHIFT, PLAYER_CLASS};
use super::properties::{own_property, write_properties};
use super::xml_writer::{Tag, XmlWriter};
use crate::collision::tiles::Flip;
use crate::document::move_file_links;
use crate::map::{Datum, Entity, Link, Map, Marker, Property};
use crate::math::{Vec2, direction, vec2};
use crate::pattern::Sprite;
use crate::schema::Choice;
use crate::sim::SpriteFrame;

/// The object id of the player's start. The entities follow it.
const PLAYER_OBJECT_ID: u32 = 1;

/// The global id of each picture, by its image and its part of that.
pub type PictureIds = BTreeMap<(Link, [u32; 4]), u32>;

/// The id of the object for the entity with this index.
pub fn object_id(index: usize) -> u32 {
    PLAYER_OBJECT_ID + 1 + index as u32
}

/// The first frame of a marker's or a pickup's picture, if it has one.
pub fn picture_of<'a>(entity: &Entity, map: &'a Map) -> Option<(&'a Sprite, SpriteFrame)> {
    let sprite = map.entity_type_of(entity)?.sprite.as_ref()?;
    match entity {
        Entity::Marker(marker) => Some((sprite, SpriteFrame::of_marker(marker, sprite, 0))),
        Entity::Pickup(_) => Some((sprite, SpriteFrame::of_marker(&Marker::default(), sprite, 0))),
        _ => None,
    }
}

pub fn picture_key(sprite: &Sprite, frame: SpriteFrame) -> (Link, [u32; 4]) {
    (sprite.image.clone(), frame.part.map(|texels| texels as u32))
}

/// Properties whose references to entities are to their objects.
pub fn with_object_ids(properties: &[Property], map: &Map) -> Vec<Property> {
    let mut properties = properties.to_vec();
    for property in &mut properties {
        if let Datum::Entity(id @ 1..) = &mut property.value {
            *id = map.entity_with_id(*id).map_or(0, object_id);
        }
    }
    properties
}

/// Writes a map's entities, once their pictures have been numbered.
pub struct ObjectWriter<'a> {
    map: &'a Map,
    pictures: PictureIds,
    /// The indices of the entities that lie on each layer, and on none.
    by_layer: BTreeMap<Option<usize>, Vec<usize>>,
}

impl<'a> ObjectWriter<'a> {
    pub fn new(map: &'a Map, pictures: PictureIds) -> Self {
        let layer_of = |entity: &Entity| {
            let Entity::Marker(marker) = entity else { return None };
            marker.layer_index(map.entity_type_of(entity)?, map)
        };
        let mut by_layer = BTreeMap::<_, Vec<usize>>::new();
        for (index, entity) in map.entities.iter().enumerate() {
            by_layer.entry(layer_of(entity)).or_default().push(index);
        }
        Self { map, pictures, by_layer }
    }

    /// Writes the decorations of the layer with this index in an object layer that starts so, if it has any.
    pub fn write_decorations(&self, layer: usize, start: Tag, xml: &mut XmlWriter) {
        if let Some(entities) = self.by_layer.get(&Some(layer)) {
            xml.open(start.with("draworder", "index"));
            self.write_entities(entities, xml);
            xml.close();
        }
    }

    /// Writes the player's start, and the entities that lie on no layer.
    pub fn write_rest(&self, xml: &mut XmlWriter) {
        xml.open(Tag::new("objectgroup").with("name", "Entities").with("draworder", "index"));
        xml.open(object_tag(
            PLAYER_OBJECT_ID,
            "Player",
            PLAYER_CLASS,
            self.map.player.position.into(),
        ));
        xml.empty(Tag::new("point"));
        xml.close();
        self.write_entities(self.by_layer.get(&None).map_or(&[], Vec::as_slice), xml);
        xml.close();
    }

    /// Writes an entity with a picture as a tile object, a region or a block as a rectangle, and any other
    /// as a point. Each has all the fields of its type as properties.
    fn write_entities(&self, indices: &[usize], xml: &mut XmlWriter) {
        for &index in indices {
            let entity = &self.map.entities[index];
            let mut rest = entity.clone();
            move_file_links(&mut rest, |file| xml.relative(file));
            rest.set_position(Vec2::ZERO);
            let tag_at = |corner: Vec2| {
                object_tag(
                    object_id(index),
                    entity.name(),
                    entity.type_name().unwrap_or(entity.variant().key),
                    corner,
                )
            };
            let picture = picture_of(entity, self.map).and_then(|(sprite, frame)| {
                Some((*self.pictures.get(&picture_key(sprite, frame))?, frame))
            });
            let mut size = entity.size().map_or(Vec2::ZERO, Vec2::from);
            let tag = if let Some((id, frame)) = picture {
                size = vec2(frame.part[2], frame.part[3] * frame.stretch) * frame.scale;
                let flip = if frame.is_mirrored { Flip::HORIZONTAL } else { Flip::NONE };
                let from_centre = flip.apply_to_offset(Vec2::from(frame.pivot) - 0.5) * size;
                rest.set_position(direction(frame.rotation).rotate(from_centre));
                tag_at(entity.position() - rest.position())
                    .with("gid", id | u32::from(flip.0) << FLIP_SHIFT)
                    .with("rotation", frame.rotation)
            } else {
                tag_at(entity.position() - size / 2.0)
            };
            xml.open(tag.with("width", size.x).with("height", size.y));
            let own = entity.properties();
            let is_written = |field: &&Property| {
                !matches!(field.value, Datum::Entity(_))
                    && own.iter().all(|set| set.name != field.name)
            };
            let defaults = self
                .map
                .entity_type_of(entity)
                .into_iter()
                .flat_map(|kind| &kind.fields)
                .filter(is_written);
            let properties: Vec<Property> = own.iter().chain(defaults).cloned().collect();
            write_properties(xml, &with_object_ids(&properties, self.map), &own_property(&rest));
            if size == Vec2::ZERO {
                xml.empty(Tag::new("point"));
            }
            xml.close();
        }
    }
}

fn object_tag(id: u32, name: &str, class: &str, corner: Vec2) -> Tag {
    let tag = Tag::new("object").with("id", id).with("name", name).with("type", class);
    tag.with("x", corner.x).with("y", corner.y)
}
