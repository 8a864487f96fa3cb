//! The custom fields of LDtk's levels and entities, as properties.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::project::Project;
use crate::convert::common::draft::file_datum;
use crate::convert::common::json::{LooseJson, as_number, as_whole};
use crate::map::{Datum, Property, WordChoice};
use crate::math::Vec2;
use crate::value::Colour;

/// The word that an enum has while none of its values is chosen.
const NO_CHOICE: &str = "none";
const MAX_OPTIONS: usize = 255;

/// What the values of one level's or entity's fields are measured from, and may refer to.
pub struct FieldReader<'a> {
    pub project: Project<'a>,
    /// The size of the cells in which points are given.
    pub grid_px: f32,
    /// Where the corner of the first of those cells is, from the holder of the fields.
    pub origin_px: Vec2,
    /// The id of each entity of the level that another refers to, by its iid.
    pub ids: &'a BTreeMap<&'a str, u32>,
}

pub fn of_level(project: Project<'_>, level: &Json, grid_px: f32) -> Vec<Property> {
    FieldReader { project, grid_px, origin_px: Vec2::ZERO, ids: &BTreeMap::new() }.read(level)
}

impl FieldReader<'_> {
    /// Reads the fields that are set. Points in a list are a path, and other lists are flattened, as `bag.0`.
    pub fn read(&self, holder: &Json) -> Vec<Property> {
        let mut properties = Vec::new();
        for field in holder.items("fieldInstances") {
            self.flatten(
                field.text("__identifier").to_owned(),
                field.text("__type"),
                &field["__value"],
                &mut properties,
            );
        }
        properties
    }

    fn point_of(&self, cell: &Json) -> [f32; 2] {
        (self.origin_px + (cell.pair("cx", "cy") + 0.5) * self.grid_px).into()
    }

    fn flatten(
        &self,
        name: String,
        field_type: &str,
        value: &Json,
        properties: &mut Vec<Property>,
    ) {
        let value = match value {
            Json::Null => return,
            Json::Array(cells)
                if field_type == "Array<Point>"
                    && cells.len() <= Datum::MAX_PATH_POINTS as usize =>
            {
                Datum::Path(
                    cells
                        .iter()
                        .filter(|cell| cell.is_object())
                        .map(|cell| self.point_of(cell))
                        .collect(),
                )
            }
            Json::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.flatten(format!("{name}.{index}"), field_type, item, properties);
                }
                return;
            }
            Json::Object(cell) if cell.contains_key("cx") => Datum::Point(self.point_of(value)),
            // An entity of another level is known by the `iid` that it has as a property.
            Json::Object(_) if let Some(iid) = value["entityIid"].as_str() => self
                .ids
                .get(iid)
                .map_or_else(|| Datum::Text(iid.to_owned()), |&id| Datum::Entity(id)),
            Json::Object(members) => {
                for (key, member) in members {
                    self.flatten(format!("{name}.{key}"), field_type, member, properties);
                }
                return;
            }
            Json::Bool(flag) => Datum::Flag(*flag),
            Json::Number(_) => of_number(value, field_type),
            Json::String(text) if field_type.contains("FilePath") => {
                file_datum(self.project.path, text)
            }
            Json::String(text) => of_text(text, field_type),
        };
        properties.push(Property { name, value });
    }
}

fn of_number(number: &Json, field_type: &str) -> Datum {
    match as_whole(number).map(TryInto::try_into) {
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

/// The definition of the enum that a field has, or null.
pub fn enum_of<'a>(project: Project<'a>, field: &Json) -> &'a Json {
    let Some((_, name)) = field.text("__type").split_once("Enum.") else { return &Json::Null };
    let mut enums =
        ["enums", "externalEnums"].into_iter().flat_map(|list| project.definitions.items(list));
    enums.find(|definition| definition.text("identifier") == name).unwrap_or(&Json::Null)
}

/// The field of an entity type that stands for a definition. A list has none, unless it is of points.
pub fn default_of(project: Project<'_>, field: &Json) -> Option<Property> {
    let stated = &field["defaultOverride"]["params"][0];
    let text = stated.as_str().unwrap_or_default().to_owned();
    let value = match field.text("__type") {
        "Int" => Datum::Whole(as_whole(stated).unwrap_or(0) as i32),
        "Float" => Datum::Number(as_number(stated).unwrap_or(0.0) as f32),
        "Bool" => Datum::Flag(stated.as_bool().unwrap_or(false)),
        "Color" => Datum::Colour(Colour::hex(as_whole(stated).unwrap_or(0) as u32)),
        "String" | "Multilines" => Datum::Text(text),
        "FilePath" => file_datum(project.path, &text),
        "Point" => Datum::Point([0.0; 2]),
        "Array<Point>" => Datum::Path(Vec::new()),
        "EntityRef" => Datum::Entity(0),
        _ => {
            let values = enum_of(project, field).items("values");
            if values.is_empty() || values.len() > MAX_OPTIONS {
                return None;
            }
            let nothing = (field.flag("canBeNull") == Some(true)).then_some(NO_CHOICE);
            let options = nothing.into_iter().chain(values.iter().map(|value| value.text("id")));
            Datum::Choice(WordChoice {
                options: options.map(str::to_owned).collect(),
                chosen: text,
            })
        }
    };
    Some(Property { name: field.text("identifier").to_owned(), value })
}
