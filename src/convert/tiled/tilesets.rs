//! A Tiled map's tilesets, and what its tile ids stand for.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value as Json;

use super::objects::outline_of;
use super::properties::{colour_of, own_data, properties_of};
use super::{COLLISION_NAME, class_of, read_part};
use crate::collision::tiles::{Cell, Flip};
use crate::convert::import::Draft;
use crate::convert::outline::{Outline, nearest_cell};
use crate::convert::text::Loose;
use crate::file::{Error, image_size};
use crate::map::{ImagePart, Link, Tile, TileInfo, Tileset};
use crate::math::{IVec2, Vec2, ivec2};

/// Tiles with images of their own are laid out this many to a row, if they fit.
const COLLECTION_COLUMNS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Nothing,
    Tile(Tile),
    Cell(Cell),
    Unknown,
}

#[derive(Debug)]
struct Ids {
    first: u32,
    /// `None` for the tileset in which Curtainfire exports the collision grid.
    tileset: Option<usize>,
    columns: u32,
    count: u32,
    /// Whether only the tiles that it lists exist.
    is_collection: bool,
}

#[derive(Debug, Default)]
pub struct Tilesets {
    ids: Vec<Ids>,
    /// The place of each tile's entry in its tileset.
    pub listed: BTreeMap<Tile, usize>,
    /// The nearest kind of cell to the shapes on each tile.
    pub shapes: BTreeMap<Tile, Cell>,
    pub has_inexact_shapes: bool,
    /// Of each animated tile.
    pub first_frames: BTreeMap<Tile, Tile>,
    /// Where in an object its position lies, for each tileset.
    pub alignments: Vec<Vec2>,
}

impl Tilesets {
    pub fn meaning_of(&self, gid: u32) -> Meaning {
        let id = gid & 0x0fff_ffff;
        let flip = Flip((gid >> 29) as u8);
        let Some(ids) = self.ids.iter().filter(|ids| ids.first <= id).max_by_key(|ids| ids.first)
        else {
            return if id == 0 { Meaning::Nothing } else { Meaning::Unknown };
        };
        match (ids.tileset, ids.tile(id - ids.first)) {
            (None, _) => Cell::ALL
                .get((id - ids.first) as usize + 1)
                .map_or(Meaning::Unknown, |cell| Meaning::Cell(cell.flipped(flip))),
            (_, Some(tile))
                if self.listed.contains_key(&tile)
                    || (!ids.is_collection && id - ids.first < ids.count) =>
            {
                Meaning::Tile(tile.flipped(flip))
            }
            _ => Meaning::Unknown,
        }
    }

    /// One that is in a file that cannot be read is kept without its image, and so are its tiles.
    pub fn add(&mut self, entry: &Json, map_path: &Path, draft: &mut Draft) -> Result<(), String> {
        let first = (entry.number("firstgid").unwrap_or(1.0) as u32).max(1);
        let link = Link::to_file(&crate::file::beside(map_path, entry.text("source")));
        let external: Option<Result<Json, Error>> =
            entry.get("source").map(|_| read_part(Path::new(link.as_str())));
        let (set, path) = match &external {
            Some(Ok(set)) => (set, Path::new(link.as_str())),
            Some(Err(error)) => {
                draft.notes.warn(format!("{error}; the tiles of this tileset are kept without it"));
                (entry, map_path)
            }
            None => (entry, map_path),
        };
        if set.text("name") == COLLISION_NAME {
            self.ids.push(Ids { first, tileset: None, columns: 1, count: 0, is_collection: false });
            return Ok(());
        }
        if draft.map.tilesets.len() == Tile::MAX_TILESETS {
            return Err(format!("a map may have at most {} tilesets", Tile::MAX_TILESETS));
        }
        let mut tileset = sheet_of(set, path, draft);
        let tiles = tiles_of(set);
        let ids = Ids::of(first, set, &tileset, &tiles, draft.map.tilesets.len());
        if ids.columns > Tile::MAX_SIDE as u32 {
            return Err(format!(
                "the tileset {:?} has more than {} columns",
                tileset.name,
                Tile::MAX_SIDE
            ));
        }
        for (tile, fields) in tiles.iter().filter_map(|(id, fields)| Some((ids.tile(*id)?, fields)))
        {
            let info = self.info_of(tile, fields, (set, path), &ids, draft);
            if info != (TileInfo { at: info.at, ..TileInfo::default() })
                || self.shapes.contains_key(&tile)
            {
                self.listed.insert(tile, tileset.tiles.len());
                tileset.tiles.push(info);
            }
        }
        let side = |low: &str, high: &str, default: f32| match set.text("objectalignment") {
            "" | "unspecified" => default,
            named => {
                if named.contains(low) {
                    0.0
                } else if named.contains(high) {
                    1.0
                } else {
                    0.5
                }
            }
        };
        self.alignments.push(Vec2::new(side("left", "right", 0.0), side("top", "bottom", 1.0)));
        self.ids.push(ids);
        draft.map.tilesets.push(tileset);
        Ok(())
    }

    fn info_of(
        &mut self,
        tile: Tile,
        fields: &Json,
        (set, path): (&Json, &Path),
        ids: &Ids,
        draft: &mut Draft,
    ) -> TileInfo {
        let mut info = own_data(fields).unwrap_or_else(|| TileInfo {
            tags: class_of(fields).into_iter().collect(),
            ..TileInfo::default()
        });
        info.at = tile.place().as_vec2().into();
        info.properties = properties_of(fields);
        info.image = image_of(fields, path);
        if fields.number("width").is_some() && !info.image.is_none() {
            match set.text("version").split_once('.').is_some_and(|(major, minor)| {
                major == "1" && minor.parse().is_ok_and(|minor: u32| minor < 9)
            }) {
                true => draft.notes.approximated(format!(
                    "the tileset {:?} is in a format before 1.9, which draws each tile's whole image; save it with a newer Tiled to keep the parts",
                    set.text("name")
                )),
                false => {
                    info.part = Some(ImagePart {
                        corner: fields.pair("x", "y").round().into(),
                        size: fields.pair("width", "height").round().max(Vec2::ONE).into(),
                    })
                }
            }
        }
        let shapes: Vec<Outline> = fields["objectgroup"]
            .items("objects")
            .iter()
            .filter_map(|shape| outline_of(shape, Vec2::ZERO))
            .collect();
        let sizes = [
            fields.pair("width", "height"),
            fields.pair("imagewidth", "imageheight"),
            set.pair("tilewidth", "tileheight"),
        ];
        let (cell, is_exact) = nearest_cell(
            &shapes,
            sizes.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(Vec2::ONE),
        );
        self.has_inexact_shapes |= !is_exact;
        self.shapes.extend((cell != Cell::Empty).then_some((tile, cell)));
        if let Some(frame) = fields
            .items("animation")
            .first()
            .and_then(|frame| ids.tile(frame.number("tileid")? as u32))
        {
            self.first_frames.insert(tile, frame);
        }
        info
    }
}

impl Ids {
    /// The image itself counts for more than what the file says of it, as in Tiled.
    fn of(
        first: u32,
        set: &Json,
        tileset: &Tileset,
        tiles: &BTreeMap<u32, Json>,
        index: usize,
    ) -> Self {
        let is_collection =
            tileset.image.is_none() && tiles.values().any(|tile| !tile.text("image").is_empty());
        let grid = tileset
            .grid_on(image_size(&tileset.image).unwrap_or(
                set.pair("imagewidth", "imageheight").as_ivec2().min(IVec2::splat(1 << 20)),
            ))
            .to_array()
            .map(|side| side as u32);
        let fits_few = tiles.keys().all(|&id| id < COLLECTION_COLUMNS * Tile::MAX_SIDE as u32);
        let (columns, count) = match set.number("columns").map_or(0, |columns| columns as u32) {
            _ if is_collection && fits_few => (COLLECTION_COLUMNS, 0),
            _ if grid[0] > 0 && !is_collection => (grid[0], grid[0] * grid[1]),
            0 => (Tile::MAX_SIDE as u32, u32::MAX),
            columns => (columns, u32::MAX),
        };
        Self { first, tileset: Some(index), columns, count, is_collection }
    }

    fn tile(&self, id: u32) -> Option<Tile> {
        Some(Tile::new(
            self.tileset?,
            ivec2((id % self.columns) as i32, (id / self.columns).min(1023) as i32),
        ))
        .filter(|_| id / self.columns < Tile::MAX_SIDE as u32)
    }
}

pub fn image_of(holder: &Json, path: &Path) -> Link {
    match holder.text("image") {
        "" => Link::default(),
        relative => Link::to_file(&crate::file::beside(path, relative)),
    }
}

fn sheet_of(set: &Json, path: &Path, draft: &mut Draft) -> Tileset {
    let size = set.pair("tilewidth", "tileheight").round();
    let texels = |key: &str| set.number(key).unwrap_or(0.0).min(8192.0) as u32;
    let name = if set.text("name").is_empty() { set.text("source") } else { set.text("name") };
    for (is_there, what) in [
        (
            ["wangsets", "terrains", "terraintypes"].iter().any(|key| set.get(key).is_some()),
            "terrain sets",
        ),
        (set.text("tilerendersize") == "grid", "the scaling of tiles to the grid"),
        (!properties_of(set).is_empty(), "the properties of tilesets"),
        (set.get("image").is_some_and(Json::is_null), "images that are embedded in a tileset"),
    ] {
        if is_there {
            draft.notes.left_out(what);
        }
    }
    Tileset {
        name: crate::schema::unused_name(
            name,
            draft.map.tilesets.iter().map(|tileset| tileset.name.as_str()),
        ),
        image: image_of(set, path),
        tile_size: if size.min_element() < 1.0 {
            Vec2::from(draft.map.cell_size).round()
        } else {
            size.min(Vec2::splat(8192.0))
        }
        .into(),
        margin: texels("margin"),
        spacing: texels("spacing"),
        offset: set["tileoffset"].pair("x", "y").into(),
        transparent: colour_of(set.text("transparentcolor")).map(|(colour, _)| colour),
        ..own_data(set).unwrap_or_default()
    }
}

/// By id. Old JSON has them in objects, with their properties apart.
fn tiles_of(set: &Json) -> BTreeMap<u32, Json> {
    let by_key = |key: &str| {
        set[key]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(id, fields)| Some((id.parse().ok()?, fields.clone())))
    };
    let listed = set
        .items("tiles")
        .iter()
        .filter_map(|tile| Some((tile.number("id")? as u32, tile.clone())));
    let mut tiles: BTreeMap<u32, Json> =
        listed.chain(by_key("tiles")).filter(|(_, fields)| fields.is_object()).collect();
    for (id, properties) in by_key("tileproperties") {
        tiles.entry(id).or_default()["properties"] = properties;
    }
    tiles
}
