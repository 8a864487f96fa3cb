//! Tiled's objects, as entities and as shapes that may be collision.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value as Json;

use super::properties::{own_data, properties_of};
use super::tilesets::Meaning;
use super::{Placing, Reader, class_of, read_part};
use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::clues::{Clue, kind_of_layer};
use crate::convert::names::{is_actor, is_wall_like, kind_of, kind_of_property, region_kind_of};
use crate::convert::outline::Outline;
use crate::convert::text::Loose;
use crate::map::{Datum, Entity, Link, Marker, Property, Region};
use crate::math::{Aabb, Vec2};

/// `anchor` is where in its box an object's position lies. `None` for one without an area.
pub fn outline_of(object: &Json, anchor: Vec2) -> Option<Outline> {
    let size = object.pair("width", "height");
    let area = Aabb::between(-anchor * size, size - anchor * size);
    let outline = match object.items("polygon") {
        points @ [_, _, _, ..] => {
            Outline(points.iter().map(|point| point.pair("x", "y")).collect())
        }
        _ if area.size().min_element() == 0.0 => return None,
        _ if object.flag("ellipse") == Some(true) => Outline::ellipse(area),
        _ => Outline::rectangle(area),
    };
    Some(outline.placed(object.number("rotation").unwrap_or(0.0) as f32, object.pair("x", "y")))
}

/// An object that has an area.
struct Shape {
    entity: usize,
    outline: Outline,
    label: String,
    own_kind: Option<Cell>,
}

impl Reader<'_> {
    /// With what its template gives.
    fn completed(&mut self, object: &Json) -> Json {
        let mut object = object.clone();
        if object.text("template").is_empty() {
            return object;
        }
        let link = Link::to_file(&crate::file::beside(&self.text.path, object.text("template")));
        let template = self.templates.entry(link.clone()).or_insert_with(|| {
            read_part(Path::new(link.as_str())).unwrap_or_else(|error| {
                self.draft.notes.warn(format!("{error}; its objects are kept without it"));
                Json::Null
            })
        });
        for (key, value) in template["object"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != "gid" && *key != "properties")
        {
            if object[key].is_null() {
                object[key] = value.clone();
            }
        }
        // A template's tile is one of its own tileset, so only the fact is taken over.
        (object["template"], object["has tile"]) =
            (template["object"].clone(), template["object"].get("gid").is_some().into());
        object
    }

    pub(super) fn add_objects(&mut self, layer: &Json, placing: &Placing) {
        let mut shapes = Vec::new();
        for object in layer.items("objects").iter().filter(|object| object.is_object()) {
            let object = self.completed(object);
            shapes.extend(self.add_object(&object, layer.text("name"), placing.offset));
        }
        let of_layer = kind_of_layer(layer.text("name"), &properties_of(layer)).or(placing.kind);
        // Where some are called walls, those that are called something else are not.
        let names_walls = shapes
            .iter()
            .any(|shape| is_wall_like(&shape.label) || kind_of(&shape.label) == Some(Cell::Solid));
        let mut groups = BTreeMap::<(&'static str, &str, u8), Vec<&Shape>>::new();
        for shape in &shapes {
            let is_wall = shape.label.is_empty()
                || is_wall_like(&shape.label)
                || !(names_walls || is_actor(&shape.label));
            let key = match (shape.own_kind, of_layer) {
                (Some(kind), _) if Some(kind) != of_layer => (
                    "objects",
                    if shape.label.is_empty() { layer.text("name") } else { &shape.label },
                    kind,
                ),
                (None, None) if is_wall_like(&shape.label) => {
                    ("objects", shape.label.as_str(), Cell::Empty)
                }
                _ if is_wall || shape.own_kind.is_some() => {
                    ("object layer", layer.text("name"), of_layer.unwrap_or_default())
                }
                _ => continue,
            };
            groups
                .entry((
                    key.0,
                    key.1.trim_end_matches(|last: char| key.0 == "objects" && last.is_numeric()),
                    key.2 as u8,
                ))
                .or_default()
                .push(shape);
        }
        for ((what, name, kind), shapes) in groups.into_iter().filter(|_| !self.draft.is_own) {
            let mut cells = CellGrid::empty(self.draft.map.cells.size());
            let cell_size = self.draft.map.cell_size.into();
            let work: usize =
                shapes.iter().map(|shape| shape.outline.work(cell_size, &cells)).sum();
            let Some(left) = self
                .shape_work_left
                .checked_sub(work + cells.size().element_product() as usize / 512)
            else {
                self.draft.notes.left_out(format!(
                    "collision from the shapes of {name:?}: shapes may cover at most 500 million cells together"
                ));
                continue;
            };
            self.shape_work_left = left;
            shapes.iter().for_each(|shape| shape.outline.mark(cell_size, Cell::Solid, &mut cells));
            self.draft.clues.push(Clue {
                is_approximate: !shapes.iter().all(|shape| shape.outline.fits(cell_size)),
                entities: shapes.iter().map(|shape| shape.entity).collect(),
                ..Clue::new(name, what, (kind != 0).then(|| Cell::ALL[kind as usize]), cells)
            });
        }
    }

    fn add_object(&mut self, object: &Json, layer_name: &str, offset: Vec2) -> Option<Shape> {
        let tile = match object.number("gid").map(|gid| self.tilesets.meaning_of(gid as i64 as u32))
        {
            Some(Meaning::Tile(tile)) => Some(tile.unflipped()),
            _ => None,
        };
        let has_tile = object.get("gid").is_some() || object.flag("has tile") == Some(true);
        let anchor = tile
            .and_then(|tile| Some(self.tilesets.alignments[tile.tileset()?]))
            .unwrap_or(if has_tile { Vec2::Y } else { Vec2::ZERO });
        let outline = outline_of(object, anchor).map(|outline| outline.placed(0.0, offset));
        let point = object.pair("x", "y") + offset;
        let area = outline.as_ref().map_or(Aabb::between(point, point), Outline::bounds);
        let info = tile.and_then(|tile| {
            Some(
                &self.draft.map.tilesets[tile.tileset()?].tiles
                    [*self.tilesets.listed.get(&tile)?],
            )
        });
        let mut properties = properties_of(object);
        for inherited in properties_of(&object["template"])
            .into_iter()
            .chain(info.into_iter().flat_map(|info| info.properties.clone()))
        {
            if properties.iter().all(|own| own.name != inherited.name) {
                properties.push(inherited);
            }
        }
        let name = object.text("name").to_owned();
        let class = class_of(object).or_else(|| info?.tags.first().cloned());
        if self.draft.is_own && class.as_deref() == Some("Player") {
            self.draft.map.player.position = area.centre().into();
            return None;
        }
        if let Some(mut entity) = own_data::<Entity>(object) {
            entity.describe(name, properties);
            entity.set_position(area.centre());
            if let Entity::Region(region) = &mut entity {
                region.size = area.size().into();
            }
            self.draft.map.entities.push(entity);
            return None;
        }
        let label = format!("{} {name}", class.as_deref().unwrap_or_default()).trim().to_owned();
        // What a tile says is about that tile in a layer. As an object it is more likely a crate than a wall.
        let by_property = || {
            properties_of(object)
                .iter()
                .find_map(|property| kind_of_property(&property.name, &property.value))
        };
        let own_kind = kind_of(&label).or_else(by_property);
        self.note_losses(object, has_tile, &mut properties);
        let position = area.centre().into();
        let tags = class.into_iter().chain([layer_name.to_owned()]).collect();
        self.draft.map.entities.push(match outline {
            Some(_) if !has_tile => Entity::Region(Region {
                name,
                position,
                size: area.size().into(),
                kind: region_kind_of(&label),
                tags,
                properties,
            }),
            _ => Entity::Marker(Marker { name, position, tags, properties }),
        });
        Some(Shape {
            entity: self.draft.map.entities.len() - 1,
            outline: outline?,
            label,
            own_kind,
        })
    }

    /// Keeps as properties what an entity has no field for.
    fn note_losses(&mut self, object: &Json, has_tile: bool, properties: &mut Vec<Property>) {
        let mut keep =
            |name: &str, value: Datum| properties.push(Property { name: name.to_owned(), value });
        let notes = &mut self.draft.notes;
        if has_tile {
            notes.left_out("the pictures of tile objects, which become markers");
        }
        if let Some(text) = object["text"]["text"].as_str() {
            keep("text", Datum::Text(text.to_owned()));
        }
        if let Some(angle) = object.number("rotation").filter(|&angle| angle != 0.0) {
            keep("rotation", Datum::Number(angle as f32));
        }
        for key in ["polygon", "polyline"].into_iter().filter(|&key| !object.items(key).is_empty())
        {
            let points: Vec<String> = object
                .items(key)
                .iter()
                .map(|point| point.pair("x", "y"))
                .map(|point| format!("{},{}", point.x, point.y))
                .collect();
            keep(key, Datum::Text(points.join(" ")));
            notes.approximated("polygons that are not collision become their boxes, and lines markers; both keep their points as a property");
        }
        if object.flag("ellipse").or(object.flag("capsule")) == Some(true) {
            notes.approximated("round objects that are not collision become their boxes");
        }
    }
}
