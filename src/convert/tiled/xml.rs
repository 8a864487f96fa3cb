//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use roxmltree::{Document, Node};
use serde_json::{Value as Json, json};

use crate::convert::common::json::LooseJson;
use crate::convert::common::text::{DECIMAL_COMMA, Text, has_decimal_comma};
use crate::file::Error;

/// The key under which an object has the byte offset of its element. No attribute can be called this.
const OFFSET_KEY: &str = "@";

/// The attributes that may have a fraction.
const DECIMAL_ATTRIBUTES: [&str; 10] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
];

/// Converts a whole map. The tree is used up, so that a large map is not in memory in both forms.
#[expect(clippy::needless_pass_by_value, reason = "it is dropped here")]
pub fn root_of(file: &Text, tree: Document<'_>) -> Result<Json, Error> {
    if !tree.root_element().has_tag_name("map") {
        return Ok(Json::Null);
    }
    check_numbers(file, &tree)?;
    Ok(as_json(tree.root_element()))
}

/// Refuses numbers with a decimal comma, which the reader would otherwise take as absent.
fn check_numbers(file: &Text, tree: &Document<'_>) -> Result<(), Error> {
    for node in tree.descendants() {
        for attribute in node.attributes() {
            let is_decimal = DECIMAL_ATTRIBUTES.contains(&attribute.name())
                || (attribute.name() == "value" && node.attribute("type") == Some("float"));
            if is_decimal && has_decimal_comma(attribute.value()) {
                return Err(file.error_at(attribute.range_value().start, DECIMAL_COMMA));
            }
        }
    }
    Ok(())
}

/// Makes an error at the element that `object` came from, or without a place if the file is JSON.
pub fn error_at(file: &Text, object: &Json, cause: String) -> Error {
    match object.number(OFFSET_KEY) {
        Some(offset) => file.error_at(offset as usize, cause),
        None => file.error(cause),
    }
}

/// Converts an element and all that is in it. Attributes stay text, which the reader takes for
/// numbers too.
pub fn as_json(node: Node<'_, '_>) -> Json {
    let mut object = attributes_of(node);
    object[OFFSET_KEY] = node.range().start.into();
    let name = node.tag_name().name();
    // A value of several lines is the element's text.
    if ["property", "item"].contains(&name) && !node.has_attribute("value") {
        object["value"] = node.text().unwrap_or_default().into();
    }
    for child in node.children().filter(Node::is_element) {
        add_child(&mut object, name, child);
    }
    object
}

/// Puts a child element where the JSON of its parent would have it.
fn add_child(parent: &mut Json, parent_name: &str, child: Node<'_, '_>) {
    let name = child.tag_name().name();
    let inner = |name: &'static str| child.children().filter(move |node| node.has_tag_name(name));
    match name {
        "objectgroup" if parent_name == "tile" => parent[name] = as_json(child),
        "tileset" | "object" if parent_name == "template" => parent[name] = as_json(child),
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            let mut layer = as_json(child);
            layer["type"] = if name == "layer" { "tilelayer" } else { name }.into();
            append(&mut parent["layers"], layer);
        }
        "tileset" => append(&mut parent["tilesets"], as_json(child)),
        "tile" => append(&mut parent["tiles"], as_json(child)),
        "object" => append(&mut parent["objects"], as_json(child)),
        "item" => append(&mut parent["value"], as_json(child)),
        "properties" => parent[name] = inner("property").map(as_json).collect(),
        "animation" => parent[name] = inner("frame").map(as_json).collect(),
        "wangsets" => parent[name] = inner("wangset").map(as_json).collect(),
        "wangcolor" => append(&mut parent["colors"], as_json(child)),
        "wangtile" => append(&mut parent["wangtiles"], as_json(child)),
        "terraintypes" => parent["terrains"] = inner("terrain").map(as_json).collect(),
        "image" => {
            parent["image"] = child.attribute("source").into();
            parent["imagewidth"] = child.attribute("width").into();
            parent["imageheight"] = child.attribute("height").into();
            parent["transparentcolor"] = child.attribute("trans").into();
        }
        "data" => {
            parent["encoding"] = child.attribute("encoding").into();
            parent["compression"] = child.attribute("compression").into();
            parent["data"] = data_of(child);
            parent["chunks"] = inner("chunk").map(chunk_of).collect();
        }
        "polygon" | "polyline" => parent[name] = points_of(child),
        "text" => parent[name] = json!({ "text": child.text() }),
        "ellipse" | "point" | "capsule" => parent[name] = true.into(),
        _ => parent[name] = as_json(child),
    }
}

/// Adds an item to a list. Anything that is not a list yet is replaced with one.
fn append(list: &mut Json, item: Json) {
    match list {
        Json::Array(items) => items.push(item),
        _ => *list = Json::Array(vec![item]),
    }
}

fn attributes_of(node: Node<'_, '_>) -> Json {
    node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect()
}

fn chunk_of(node: Node<'_, '_>) -> Json {
    let mut chunk = attributes_of(node);
    chunk["data"] = data_of(node);
    chunk
}

/// Returns the ids of a layer or a chunk: a list if each has an element, and otherwise their text.
fn data_of(node: Node<'_, '_>) -> Json {
    let tiles = node.children().filter(|child| child.has_tag_name("tile"));
    let ids: Vec<Json> = tiles.map(|tile| tile.attribute("gid").unwrap_or("0").into()).collect();
    if !ids.is_empty() {
        return ids.into();
    }
    let text: String =
        node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    text.into()
}

fn points_of(node: Node<'_, '_>) -> Json {
    let words = node.attribute("points").unwrap_or_default().split_whitespace();
    words.filter_map(|word| word.split_once(',')).map(|(x, y)| json!({ "x": x, "y": y })).collect()
}
