//! JSON for other engines: every field written out, auto-tiles resolved, and images inside.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::collision::tiles::Flip;
use crate::document::Document;
use crate::file::{Error, write_safely};
use crate::level::{Level, bundle_from_files};
use crate::map::{AutoTiler, Map};
use crate::math::ivec2;
use crate::schema::{Node, Reflect, Version};

/// The grids stay out of [`Json`], which would take thirty times their memory.
#[derive(Serialize)]
struct WithGrid<T> {
    #[serde(flatten)]
    fields: Json,
    #[serde(flatten)]
    grid: T,
}

#[derive(Serialize)]
struct MapGrids {
    cells: Vec<Vec<u8>>,
    layers: Vec<WithGrid<LayerGrid>>,
}

#[derive(Serialize)]
struct LayerGrid {
    /// x, y, tileset, column, row and flips.
    tiles: Vec<[u16; 6]>,
}

pub fn export(level: &Level, path: &Path) -> Result<Vec<String>, Error> {
    let (document, warnings) = bundle_from_files(level);
    let text = match crate::file::relative_to(document, path) {
        Document::Pattern(pattern) => serde_json::to_vec(&of_node(pattern.node())),
        Document::Map(map) => serde_json::to_vec(&of_map(&map)),
    };
    write_safely(path, &text.map_err(|error| Error::io(path, "write it", &error.into()))?)
        .map(|()| warnings)
}

fn of_map(map: &Map) -> WithGrid<MapGrids> {
    let mut fields = of_node(map.node());
    let size = map.cells.size();
    fields["columns"] = size.x.into();
    fields["rows"] = size.y.into();
    let layer_fields =
        fields.as_object_mut().and_then(|fields| fields.remove("layers")).unwrap_or_default();
    let layers = map.layers.iter().enumerate().map(|(index, layer)| {
        let mut fields = layer_fields[index].clone();
        fields["cell_size"] = json!(map.cell_size_of(layer).to_array().map(of_number));
        let dressed = AutoTiler::new(map, layer);
        let tiles = dressed.all().map(|(place, tile)| {
            let Flip(flips) = tile.flip();
            [
                place.x,
                place.y,
                tile.tileset().unwrap_or(0) as i32,
                tile.place().x,
                tile.place().y,
                flips.into(),
            ]
            .map(|number| number as u16)
        });
        WithGrid { fields, grid: LayerGrid { tiles: tiles.collect() } }
    });
    let row = |y: i32| {
        map.cells.read(ivec2(0, y), size.x as usize).into_iter().map(|cell| cell as u8).collect()
    };
    WithGrid {
        fields,
        grid: MapGrids { cells: (0..size.y).map(row).collect(), layers: layers.collect() },
    }
}

/// By way of its shortest text, so that 0.1 does not become 0.10000000149.
fn of_number(number: f32) -> Json {
    number.to_string().parse().unwrap_or_default()
}

fn of_node(node: Node<'_>) -> Json {
    match node {
        Node::Number(number) => of_number(*number),
        Node::Whole(number) => json!(number),
        Node::Integer(number) => json!(number),
        Node::Pair(pair) => json!(pair.map(of_number)),
        Node::Value(value) => {
            serde_json::to_string(value).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
        }
        Node::Flag(flag) => json!(flag),
        Node::Text(text) => json!(text),
        Node::Colour(colour) => json!(colour),
        Node::Link(link) => json!(link),
        Node::Record(record) => {
            let fields =
                record.fields().iter().filter_map(|field| match record.get(field.key)? {
                    Node::Opaque => {
                        (field.key == "version").then(|| (field.key, json!(Version::CURRENT)))
                    }
                    node => Some((field.key, of_node(node))),
                });
            fields.collect()
        }
        Node::Choice(choice) => {
            let key = choice.variant().key;
            if choice.is_plain() {
                return key.into();
            }
            let mut fields = match choice.contents() {
                None => json!({}),
                Some(record @ Node::Record(_)) => of_node(record),
                Some(leaf) => json!({ "value": of_node(leaf) }),
            };
            fields["type"] = key.into();
            fields
        }
        Node::Optional(optional) => optional.contents().map_or(Json::Null, of_node),
        Node::List(list) => {
            (0..list.count()).filter_map(|index| list.item(index)).map(of_node).collect()
        }
        Node::Png(png) => json!(png),
        Node::Opaque => Json::Null,
    }
}
