//! Tiled's maps, as TMX and as JSON.

mod data;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod write;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use properties::{own_data, properties_of};
use serde_json::Value as Json;
use tilesets::Tilesets;
pub use write::export;
pub use xml::as_json;

use super::clues::{self, Clue};
use super::import::Draft;
use super::names::{is_wall_like, kind_of, truth_of};
use super::text::{Loose, Text};
use crate::collision::tiles::{Cell, CellGrid};
use crate::file::Error;
use crate::map::{Link, Map, Tile};
use crate::math::{IVec2, Vec2};
use crate::schema::validate;
use crate::value::Colour;

/// Holds, as RON, what Tiled has no place for.
const OWN_PROPERTY: &str = "curtainfire";
/// Of the layer and the tileset in which the collision grid is exported.
const COLLISION_NAME: &str = "Curtainfire collision";

/// What a layer inherits from its groups.
#[derive(Clone, Debug)]
struct Placing {
    offset: Vec2,
    opacity: f32,
    is_visible: bool,
    tint: Colour,
    kind: Option<Cell>,
}

struct Reader<'a> {
    text: &'a Text,
    root: &'a Json,
    draft: Draft,
    tilesets: Tilesets,
    templates: BTreeMap<Link, Json>,
    /// The cell of an infinite map that becomes the first.
    origin: IVec2,
    /// How many more cells its layers may have.
    cells_left: usize,
    /// The same for the shapes that may become collision.
    shape_work_left: usize,
}

/// A tileset or a template, in either format.
fn read_part(path: &Path) -> Result<Json, Error> {
    let mut text = Text::read(path)?;
    if !text.is_xml() {
        return text.json();
    }
    text.prepare_xml()?;
    Ok(as_json(text.xml()?.root_element()))
}

/// Tiled has called it both.
fn class_of(holder: &Json) -> Option<String> {
    [holder.text("class"), holder.text("type")]
        .into_iter()
        .find(|class| !class.is_empty())
        .map(str::to_owned)
}

pub(super) fn read(text: &Text, root: &Json) -> Result<Draft, Error> {
    let mut reader = Reader {
        text,
        root,
        draft: Draft::default(),
        tilesets: Tilesets::default(),
        templates: BTreeMap::new(),
        origin: IVec2::ZERO,
        cells_left: 4 * CellGrid::MAX_CELLS as usize,
        shape_work_left: 500_000_000,
    };
    reader.start_map().map_err(|cause| reader.error(root, cause))?;
    for entry in root.items("tilesets") {
        reader
            .tilesets
            .add(entry, &text.path, &mut reader.draft)
            .map_err(|cause| reader.error(entry, cause))?;
    }
    let offset = -reader.origin.as_vec2() * Vec2::from(reader.draft.map.cell_size);
    reader.add_layers(
        root,
        &Placing { offset, opacity: 1.0, is_visible: true, tint: Colour::WHITE, kind: None },
    )?;
    if reader.draft.is_own {
        reader.undress()
    } else {
        reader.guess()
    }
    reader.still_animations();
    Ok(reader.draft)
}

impl Reader<'_> {
    /// At the element, if the file is XML.
    fn error(&self, holder: &Json, cause: String) -> Error {
        match holder.number("@") {
            Some(offset) => self.text.error_at(offset as usize, cause),
            None => self.text.error(cause),
        }
    }

    fn start_map(&mut self) -> Result<(), String> {
        let root = self.root;
        let cell_size = self.root.pair("tilewidth", "tileheight");
        if !["", "orthogonal"].contains(&root.text("orientation")) {
            return Err(format!(
                "this map is {}, and only orthogonal maps can be imported",
                root.text("orientation")
            ));
        }
        if cell_size.min_element() < 1.0 || cell_size.max_element() > 1024.0 {
            return Err(format!(
                "tiles may have from 1 to 1024 pixels a side, not {} x {}",
                cell_size.x, cell_size.y
            ));
        }
        if let Some(side) = ["width", "height"]
            .into_iter()
            .find(|side| root.get(side).is_some() && root.number(side).is_none())
        {
            return Err(format!(
                "the map's `{side}` is {}, and must be a number of tiles",
                root[side]
            ));
        }
        let (first, end) =
            layers::extent_of_chunks(root).unwrap_or((Vec2::ZERO, root.pair("width", "height")));
        let own = own_data::<Map>(root).filter(|map| validate(map).is_ok());
        self.draft.is_own = own.is_some();
        self.origin = first.as_ivec2();
        let mut map = own.unwrap_or_default();
        crate::document::resolve_keys(&mut map, |written| {
            crate::file::beside(&self.text.path, written)
        });
        let cells = CellGrid::new((end.x - first.x) as usize, (end.y - first.y) as usize)?;
        self.draft.map =
            Map { cell_size: cell_size.into(), cells, properties: properties_of(root), ..map };
        if root.get("backgroundcolor").is_some() {
            self.draft.notes.left_out("the background colour");
        }
        Ok(())
    }

    fn guess(&mut self) {
        let Draft { map, clues, .. } = &mut self.draft;
        clues.extend(clues::of_tile_marks(map));
        // A tile that says it does not collide has its shapes for some other purpose.
        let denies = |tile: &Tile| {
            let properties = &map.tilesets[tile.tileset().unwrap_or(0)].tiles
                [self.tilesets.listed[tile]]
                .properties;
            properties.iter().any(|property| {
                kind_of(&property.name) == Some(Cell::Solid)
                    && truth_of(&property.value) == Some(false)
            })
        };
        let shapes = std::mem::take(&mut self.tilesets.shapes)
            .into_iter()
            .filter(|(tile, _)| !denies(tile))
            .collect();
        clues.push(Clue {
            is_approximate: self.tilesets.has_inexact_shapes,
            ..clues::of_tiles(map, "shapes", "tiles with", Some(Cell::Solid), shapes)
        });
        let is_sole = clues.iter().filter(|clue| clue.what == "tile layer").count() == 1;
        clues::settle(
            clues,
            &[&|clue| is_wall_like(&clue.name), &|clue| is_sole && clue.what == "tile layer"],
        );
    }

    /// An export has its auto-tiles painted on. Those that are still right go back to being automatic.
    fn undress(&mut self) {
        let map = &mut self.draft.map;
        self.draft.clues.clear();
        for index in (0..map.layers.len())
            .filter(|&index| map.layers[index].dressed_by.is_some())
            .collect::<Vec<_>>()
        {
            let mut painted = std::mem::take(&mut map.layers[index].tiles);
            for (place, tile) in crate::map::AutoTiler::new(map, &map.layers[index]).all() {
                if painted.0.get(place) == tile {
                    painted.0.set(place, Tile::NONE);
                }
            }
            map.layers[index].tiles = painted;
        }
    }

    fn still_animations(&mut self) {
        let first_frames = &self.tilesets.first_frames;
        if first_frames.is_empty() {
            return;
        }
        self.draft.notes.approximated("animated tiles become their first frame");
        for layer in &mut self.draft.map.layers {
            layer.tiles.0 = layer.tiles.0.mapped(|tile| {
                first_frames.get(&tile.unflipped()).map_or(tile, |first| first.flipped(tile.flip()))
            });
        }
    }
}
