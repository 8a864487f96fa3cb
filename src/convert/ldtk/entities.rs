//! LDtk's entities as markers and regions, and its custom fields as properties.

use serde_json::Value as Json;

use super::project::{Project, offset_px_of, point_of};
use crate::convert::common::draft::Draft;
use crate::convert::common::json::{LooseJson, as_number};
use crate::convert::common::names::region_kind_of;
use crate::map::{Datum, Entity, Marker, Property, Region, RegionKind};
use crate::value::Colour;

/// Adds an entity as a region if it can be resized or is named like one, and otherwise as a marker.
pub fn add_entity(project: Project<'_>, entity: &Json, layer: &Json, draft: &mut Draft) {
    let name = entity.text("__identifier").to_owned();
    let size = entity.pair("width", "height").abs();
    let pivot_px = offset_px_of(layer) + point_of(&entity["px"]);
    let position = (pivot_px + (0.5 - point_of(&entity["__pivot"])) * size).into();

    let own_tags = entity.items("__tags").iter().filter_map(Json::as_str);
    let tags = own_tags.chain([layer.text("__identifier")]).map(str::to_owned).collect();
    let mut properties = properties_of(entity);
    // Other entities' fields refer to it by this id.
    if let Some(iid) = entity["iid"].as_str() {
        properties.push(Property { name: "iid".to_owned(), value: Datum::Text(iid.to_owned()) });
    }
    if entity["__tile"].is_object() {
        draft.notes.left_out("the pictures of entities");
    }

    let definition = project.definition("entities", entity.number("defUid"));
    let is_resizable =
        ["resizableX", "resizableY"].iter().any(|key| definition.flag(key) == Some(true));
    let kind = region_kind_of(&name);
    let converted = if is_resizable || kind != RegionKind::Other {
        Entity::Region(Region {
            name,
            position,
            size: size.into(),
            kind,
            tags,
            properties,
            ..Region::default()
        })
    } else {
        Entity::Marker(Marker { name, position, tags, properties, ..Marker::default() })
    };
    draft.map.entities.push(converted);
}

/// Reads the custom fields of a level or an entity. Arrays and points are flattened, as `path.0.cx`.
pub fn properties_of(holder: &Json) -> Vec<Property> {
    let mut properties = Vec::new();
    for field in holder.items("fieldInstances") {
        let name = field.text("__identifier").to_owned();
        flatten(name, field.text("__type"), &field["__value"], &mut properties);
    }
    properties
}

fn flatten(name: String, field_type: &str, value: &Json, properties: &mut Vec<Property>) {
    match value {
        Json::Null => {}
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten(format!("{name}.{index}"), field_type, item, properties);
            }
        }
        Json::Object(members) => {
            for (key, member) in members {
                flatten(format!("{name}.{key}"), field_type, member, properties);
            }
        }
        Json::Bool(flag) => properties.push(Property { name, value: Datum::Flag(*flag) }),
        Json::Number(_) => properties.push(Property { name, value: of_number(value, field_type) }),
        Json::String(text) => properties.push(Property { name, value: of_text(text, field_type) }),
    }
}

fn of_number(number: &Json, field_type: &str) -> Datum {
    match number.as_i64().map(TryInto::try_into) {
        Some(Ok(whole)) if !field_type.contains("Float") => Datum::Whole(whole),
        _ => Datum::Number(as_number(number).unwrap_or(0.0) as f32),
    }
}

fn of_text(text: &str, field_type: &str) -> Datum {
    match Colour::try_from(text.to_owned()) {
        Ok(colour) if field_type.contains("Color") => Datum::Colour(colour),
        _ => Datum::Text(text.to_owned()),
    }
}
