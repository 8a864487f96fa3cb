//! JSON for other engines: every field written out, auto-tiles resolved, and images inside.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::collision::tiles::Flip;
use crate::document::{Document, Project};
use crate::file::{Error, relative_to, write_safely};
use crate::level::{Level, bundle_from_files};
use crate::map::{AutoTiler, LaidTile, Layer, Map, TerrainSource};
use crate::math::ivec2;
use crate::schema::{Node, Reflect, Version};
use crate::value::Value;

/// An object with both ordinary fields and grids. The grids stay out of [`Json`], which would take
/// thirty times their memory.
#[derive(Serialize)]
struct WithGrid<T> {
    #[serde(flatten)]
    fields: Json,
    #[serde(flatten)]
    grid: T,
}

#[derive(Serialize)]
struct RoomList {
    rooms: Vec<WithGrid<RoomMap>>,
}

#[derive(Serialize)]
struct RoomMap {
    map: Option<WithGrid<MapGrids>>,
}

#[derive(Serialize)]
struct MapGrids {
    cells: Vec<Vec<u8>>,
    layers: Vec<WithGrid<LayerGrid>>,
}

#[derive(Serialize)]
struct LayerGrid {
    /// Each tile is its x, y, tileset, column, row and flips.
    tiles: Vec<[u16; 6]>,
    /// For each tile that a rule has shifted or faded: its place among the tiles, its shift and its opacity.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tile_looks: Vec<(usize, i8, i8, f32)>,
    /// The rows of a terrain layer. Each cell is 0, or its terrain's place in the map's list from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain_cells: Option<Vec<Vec<u8>>>,
}

/// Writes a level as one JSON file if `check_output` allows it, and returns any warnings.
pub fn export(
    level: &Level,
    path: &Path,
    check_output: impl Fn(&Path) -> Result<(), Error>,
) -> Result<Vec<String>, Error> {
    let (document, warnings) = bundle_from_files(level);
    let version = document.version();
    let encoded = match relative_to(document, path) {
        Document::Pattern(pattern) => serde_json::to_vec(&of_node(pattern.node(), version)),
        Document::Map(map) => serde_json::to_vec(&of_map(&map, version)),
        Document::Project(project) => serde_json::to_vec(&of_project(&project, version)),
    };
    let bytes = encoded.map_err(|error| Error::io(path, "write it", &error.into()))?;
    check_output(path)?;
    write_safely(path, &bytes)?;
    Ok(warnings)
}

/// Each room has all that it uses but for the images, which the project holds.
fn of_project(project: &Project, version: Version) -> WithGrid<RoomList> {
    let mut rooms = Vec::new();
    for room in &project.rooms {
        let fields = json!({ "name": room.name, "position": room.position.map(of_number) });
        rooms.push(WithGrid {
            fields,
            grid: RoomMap { map: room.map.0.as_ref().map(|map| of_map(map, version)) },
        });
    }
    let mut fields = of_node(project.node(), version);
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|key, _| {
            ["version", "name", "notes", "start", "flags", "images"].contains(&key.as_str())
        });
    }
    WithGrid { fields, grid: RoomList { rooms } }
}

fn of_map(map: &Map, version: Version) -> WithGrid<MapGrids> {
    let size = map.cells.size();
    let mut fields = of_node(map.node(), version);
    fields["columns"] = size.x.into();
    fields["rows"] = size.y.into();
    if let Some(fields) = fields.as_object_mut() {
        // They are written with their grids.
        fields.remove("layers");
    }
    let layers = map.layers.iter().map(|layer| of_layer(map, layer, version)).collect();
    let mut cells = Vec::new();
    for y in 0..size.y {
        let row = map.cells.read(ivec2(0, y), size.x as usize);
        cells.push(row.into_iter().map(|cell| cell as u8).collect());
    }
    WithGrid { fields, grid: MapGrids { cells, layers } }
}

fn of_layer(map: &Map, layer: &Layer, version: Version) -> WithGrid<LayerGrid> {
    let mut fields = of_node(layer.node(), version);
    fields["cell_size"] = json!(map.cell_size_of(layer).to_array().map(of_number));
    let mut tiles = Vec::new();
    let mut tile_looks = Vec::new();
    for (place, laid) in AutoTiler::new(map, layer).all() {
        let LaidTile { tile, shift_px: [x, y], .. } = laid;
        if [x, y] != [0, 0] || laid.opacity(layer) != 1.0 {
            tile_looks.push((tiles.len(), x, y, laid.opacity(layer)));
        }
        let tileset = tile.tileset().unwrap_or(0) as i32;
        let Flip(flips) = tile.flip();
        let numbers = [place.x, place.y, tileset, tile.place().x, tile.place().y, flips.into()];
        tiles.push(numbers.map(|number| number as u16));
    }
    let terrain_cells = layer.terrain.as_ref().map(|_| {
        let source = TerrainSource::of(map, layer);
        let row = |y: i32| {
            (0..source.size.x).map(|x| source.at(ivec2(x, y)).terrain.number() as u8).collect()
        };
        (0..source.size.y).map(row).collect()
    });
    WithGrid { fields, grid: LayerGrid { tiles, tile_looks, terrain_cells } }
}

/// Converts a number by way of its shortest text, so that 0.1 does not become 0.10000000149.
fn of_number(number: f32) -> Json {
    number.to_string().parse().unwrap_or_default()
}

/// Converts any part of a document through the schema. Unlike serde, this writes the fields that have
/// their default too, so that a reader need not know the defaults. The fields of later versions
/// than the file's are left out.
fn of_node(node: Node<'_>, version: Version) -> Json {
    let of_node = |inner| of_node(inner, version);
    match node {
        Node::Number(number) => of_number(*number),
        Node::Whole(number) => json!(number),
        Node::Integer(number) => json!(number),
        Node::Pair(pair) => json!(pair.map(of_number)),
        Node::Value(value) => {
            // It goes through text for the same reason as a number does.
            let text = serde_json::to_string(value).unwrap_or_default();
            text.parse().unwrap_or_default()
        }
        Node::Flag(flag) => json!(flag),
        Node::Text(text) => json!(text),
        Node::Colour(colour) => json!(colour),
        Node::Link(link) => json!(link),
        Node::Record(record) => {
            let mut fields = json!({});
            for field in record.fields().iter().filter(|field| field.since <= version.into()) {
                match record.get(field.key) {
                    Some(Node::Opaque) if field.key == "version" => {
                        fields[field.key] = json!(version);
                    }
                    // This was a plain number at first, and is still written as one.
                    Some(Node::Value(Value::Constant(number))) if field.varies_since > 1 => {
                        fields[field.key] = of_number(*number);
                    }
                    Some(Node::Opaque) | None => {}
                    // An export shares nothing.
                    _ if matches!(field.key, "shared" | "project") => {}
                    Some(node) => fields[field.key] = of_node(node),
                }
            }
            fields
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
