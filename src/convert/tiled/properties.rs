//! Tiled's custom properties, classes and colours.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::format::{DISPLACED_PROPERTY, OWN_PROPERTY};
use super::xml_writer::{Tag, XmlWriter};
use crate::convert::common::draft::file_datum;
use crate::convert::common::json::{LooseJson, as_number};
use crate::file::{Error, Source, ron_options};
use crate::map::{Datum, Link, Property};
use crate::value::Colour;

/// Returns the properties of a map, a layer, a tile or an object that stands in the file `from`, but for the
/// one that Curtainfire wrote for itself. Classes and lists are flattened, as `class.member` and `list.0`.
pub fn properties_in(holder: &Json, from: &Path) -> Vec<Property> {
    let mut properties = all_properties_of(holder);
    properties.retain(|property| property.name != OWN_PROPERTY);
    for property in &mut properties {
        if property.name == DISPLACED_PROPERTY {
            OWN_PROPERTY.clone_into(&mut property.name);
        }
        if let Datum::File(link) = &property.value {
            property.value = file_datum(from, link.as_str());
        }
    }
    properties
}

/// The same, for guessing from. Their files are not looked for.
pub fn properties_of(holder: &Json) -> Vec<Property> {
    let mut properties = all_properties_of(holder);
    properties.retain(|property| property.name != OWN_PROPERTY);
    properties
}

/// The properties of a map or a layer, with its class as one of them.
pub fn properties_and_class(holder: &Json, from: &Path) -> Vec<Property> {
    let mut properties = properties_in(holder, from);
    let class = holder.text("class");
    if !class.is_empty() && properties.iter().all(|property| property.name != "class") {
        properties
            .push(Property { name: "class".to_owned(), value: Datum::Text(class.to_owned()) });
    }
    properties
}

fn all_properties_of(holder: &Json) -> Vec<Property> {
    let mut properties = Vec::new();
    add_members("", &holder["properties"], &holder["propertytypes"], &mut properties);
    properties
}

/// Makes the property in which an export keeps what Tiled has no place for.
pub fn own_property(data: &impl Serialize) -> Property {
    let text = ron_options().to_string(data).unwrap_or_default();
    Property { name: OWN_PROPERTY.to_owned(), value: Datum::Text(text) }
}

/// Returns Tiled's type and text for a value. The kinds that Tiled lacks are strings.
pub fn type_and_text(value: &Datum) -> (&'static str, String) {
    let point_text = |[x, y]: &[f32; 2]| format!("{x},{y}");
    match value {
        Datum::Text(text) => ("string", text.clone()),
        Datum::Number(number) => ("float", number.to_string()),
        Datum::Whole(number) => ("int", number.to_string()),
        Datum::Flag(flag) => ("bool", flag.to_string()),
        Datum::Colour(colour) => ("color", String::from(*colour).replace('#', "#ff")),
        Datum::Choice(choice) => ("string", choice.word().to_owned()),
        Datum::Point(point) => ("string", point_text(point)),
        Datum::Path(points) => {
            ("string", points.iter().map(point_text).collect::<Vec<_>>().join(" "))
        }
        Datum::File(link) => ("file", link.as_str().to_owned()),
        Datum::Entity(id) => ("object", id.to_string()),
    }
}

/// Writes the designer's properties, and after them Curtainfire's own.
pub fn write_properties(xml: &mut XmlWriter, properties: &[Property], own: &Property) {
    xml.open(Tag::new("properties"));
    let named = properties.iter().map(|Property { name, value }| {
        (if name == OWN_PROPERTY { DISPLACED_PROPERTY } else { name }, value)
    });
    for (name, value) in named.chain([(own.name.as_str(), &own.value)]) {
        let (type_name, mut text) = type_and_text(value);
        if let Datum::File(link) = value
            && let Some(file) = link.file()
        {
            Link::to_file(&xml.relative(file)).as_str().clone_into(&mut text);
        }
        xml.empty(
            Tag::new("property").with("name", name).with("type", type_name).with("value", text),
        );
    }
    xml.close();
}

/// Returns what [`own_property`] left here, if it still reads.
pub fn own_data<T: DeserializeOwned>(holder: &Json) -> Option<T> {
    read_own_data(holder)?.ok()
}

/// Returns what [`own_property`] left here if there is anything, or why that cannot be read.
pub fn read_own_data<T: DeserializeOwned>(holder: &Json) -> Option<Result<T, Error>> {
    let properties = all_properties_of(holder);
    let property = properties.iter().rfind(|property| property.name == OWN_PROPERTY)?;
    let Datum::Text(text) = &property.value else { return None };
    Some(Source::decode(None, text.as_bytes()).and_then(|source| source.deserialize()))
}

/// Adds a list of properties, or an object of values. Old JSON has the latter, with `types` beside it.
fn add_members(prefix: &str, members: &Json, types: &Json, properties: &mut Vec<Property>) {
    match members {
        Json::Object(members) => {
            for (name, value) in members {
                add(format!("{prefix}{name}"), types.text(name), value, properties);
            }
        }
        Json::Array(members) => {
            for (index, member) in members.iter().enumerate() {
                let name = match member["name"].as_str() {
                    Some(name) => format!("{prefix}{name}"),
                    None => format!("{prefix}{index}"),
                };
                let value = member.get("properties").or(member.get("value")).unwrap_or(member);
                add(name, member.text("type"), value, properties);
            }
        }
        _ => {}
    }
}

fn add(name: String, type_name: &str, value: &Json, properties: &mut Vec<Property>) {
    if value.is_array() || value.is_object() {
        add_members(&format!("{name}."), value, &Json::Null, properties);
    } else if !value.is_null() && !["class", "list"].contains(&type_name) {
        properties.push(Property { name, value: datum_of(type_name, value) });
    }
}

/// Converts a single value. One that is not what its type says stays text.
fn datum_of(type_name: &str, value: &Json) -> Datum {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    if type_name == "bool" || value.is_boolean() {
        return Datum::Flag(["true", "1"].contains(&text.to_lowercase().as_str()));
    }
    if type_name == "file" {
        return Datum::File(Link::to_file(Path::new(&text)));
    }
    if let Some(number) = as_number(value).or(text.is_empty().then_some(0.0)) {
        let is_untyped = type_name.is_empty() && value.is_number();
        let is_whole = f64::from(number as i32) == number;
        if type_name == "object" {
            return Datum::Entity((number as u32).min(Datum::MAX_ENTITY_ID));
        }
        if is_whole && (is_untyped || type_name == "int") {
            return Datum::Whole(number as i32);
        }
        if is_untyped || type_name == "float" {
            return Datum::Number(number as f32);
        }
    }
    match colour_of(&text) {
        Some((colour, _)) if type_name == "color" => Datum::Colour(colour),
        _ => Datum::Text(text),
    }
}

/// Returns a class, which some versions of Tiled call a type.
pub fn class_of(holder: &Json) -> Option<String> {
    let spellings = [holder.text("class"), holder.text("type")];
    spellings.into_iter().find(|class| !class.is_empty()).map(str::to_owned)
}

/// Reads `#rrggbb` or `#aarrggbb` as a colour and its alpha.
pub fn colour_of(text: &str) -> Option<(Colour, u8)> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    let alpha = match digits.len() {
        6 => u8::MAX,
        8 => (number >> 24) as u8,
        _ => return None,
    };
    Some((Colour::hex(number), alpha))
}

/// Returns the colour that stands for a clear pixel in the image of a tileset or a layer.
pub fn transparent_colour_of(holder: &Json) -> Option<Colour> {
    colour_of(holder.text("transparentcolor")).map(|(colour, _)| colour)
}
