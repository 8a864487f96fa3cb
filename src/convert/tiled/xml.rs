//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use roxmltree::Node;
use serde_json::{Value as Json, json};

/// Attributes stay text, which the reader takes for numbers too. `"@"` is the element's place in the file.
pub fn as_json(node: Node<'_, '_>) -> Json {
    let mut object: Json =
        node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
    object["@"] = node.range().start.into();
    let name = node.tag_name().name();
    if ["property", "item"].contains(&name) && !node.has_attribute("value") {
        object["value"] = node.text().unwrap_or_default().into();
    }
    for child in node.children().filter(Node::is_element) {
        let mut list = |key: &str, item: Json| match &mut object[key] {
            Json::Array(items) => items.push(item),
            other => *other = json!([item]),
        };
        let all =
            |name: &'static str| child.children().filter(move |inner| inner.has_tag_name(name));
        match child.tag_name().name() {
            "objectgroup" if name == "tile" => object["objectgroup"] = as_json(child),
            kind @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = as_json(child);
                layer["type"] = if kind == "layer" { "tilelayer" } else { kind }.into();
                list("layers", layer);
            }
            key @ ("tileset" | "object") if name == "template" => object[key] = as_json(child),
            "tileset" => list("tilesets", as_json(child)),
            "tile" => list("tiles", as_json(child)),
            "object" => list("objects", as_json(child)),
            "item" => list("value", as_json(child)),
            "properties" => object["properties"] = all("property").map(as_json).collect(),
            "animation" => object["animation"] = all("frame").map(as_json).collect(),
            "image" => {
                for (key, attribute) in [
                    ("image", "source"),
                    ("imagewidth", "width"),
                    ("imageheight", "height"),
                    ("transparentcolor", "trans"),
                ] {
                    object[key] = child.attribute(attribute).into();
                }
            }
            "data" => {
                object["encoding"] = child.attribute("encoding").into();
                object["compression"] = child.attribute("compression").into();
                object["data"] = data_of(child);
                let chunks = all("chunk").map(|chunk| {
                    let mut fields: Json = chunk
                        .attributes()
                        .map(|attribute| (attribute.name(), attribute.value()))
                        .collect();
                    fields["data"] = data_of(chunk);
                    fields
                });
                object["chunks"] = chunks.collect();
            }
            key @ ("polygon" | "polyline") => {
                let points = child
                    .attribute("points")
                    .unwrap_or_default()
                    .split_whitespace()
                    .filter_map(|point| point.split_once(','));
                object[key] = points.map(|(x, y)| json!({ "x": x, "y": y })).collect();
            }
            "text" => object["text"] = json!({ "text": child.text() }),
            key @ ("ellipse" | "point" | "capsule") => object[key] = true.into(),
            key => object[key] = as_json(child),
        }
    }
    object
}

fn data_of(node: Node<'_, '_>) -> Json {
    let tiles: Vec<Json> = node
        .children()
        .filter(|tile| tile.has_tag_name("tile"))
        .map(|tile| tile.attribute("gid").unwrap_or("0").into())
        .collect();
    if tiles.is_empty() {
        node.children().filter_map(|part| part.text()).collect::<String>().into()
    } else {
        tiles.into()
    }
}
