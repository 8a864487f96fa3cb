//! A Tiled map's tilesets, and what its tile ids stand for.
//!
//! Tiled numbers the tiles of all tilesets in one range of global ids, in which each tileset starts at
//! its `firstgid` and goes row by row. Our tiles are a tileset, a column and a row.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::files::read_external;
use super::format::{COLLISION_NAME, FLIP_SHIFT, PICTURES_NAME, TILE_ID_MASK};
use super::properties::{class_of, own_data, properties_in, transparent_colour_of};
use super::terrains::add_terrains;
use super::tile_shapes::TileShapes;
use crate::collision::tiles::{Cell, Flip};
use crate::convert::common::draft::{Draft, MAX_CLAIMED_IMAGE_PX, MAX_TILE_PX, image_link};
use crate::convert::common::json::{LooseJson, whole_px};
use crate::convert::common::names::denies_collision;
use crate::convert::common::notes::Notes;
use crate::file::{beside, image_size};
use crate::map::{AnimationFrame, ImagePart, Map, Tile, TileInfo, Tileset};
use crate::math::{FRAMES_PER_SECOND, IVec2, Vec2, ivec2, vec2};
use crate::schema::{Field, unused_name};

/// Tiles with images of their own are laid out this many to a row, if they fit.
const COLLECTION_COLUMNS: u32 = 8;
/// The most columns, and the most rows, that a tileset can have.
const MAX_SIDE: u32 = Tile::MAX_SIDE as u32;

/// What a global tile id stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Nothing,
    Tile(Tile),
    /// A kind of cell, in the collision layer of an export.
    Cell(Cell),
    Unknown,
}

/// The global ids from `first_id` up to the next range's.
#[derive(Debug)]
struct IdRange {
    first_id: u32,
    contents: Contents,
}

#[derive(Clone, Copy, Debug)]
enum Contents {
    Tiles(Layout),
    /// The kinds of cell, in an export.
    Collision,
    /// The pictures of an export's entities, which those have from their types.
    Pictures,
}

/// Where the tiles of one tileset are, by their ids within it.
#[derive(Clone, Copy, Debug)]
struct Layout {
    /// The tileset's index in the map.
    tileset: usize,
    columns: u32,
    /// The ids below this exist even if the tileset does not list them.
    count: u32,
}

/// The tilesets of a map that is being read.
#[derive(Debug, Default)]
pub struct Tilesets {
    ranges: Vec<IdRange>,
    /// The first global id of each tileset that has a file of its own.
    first_ids: BTreeMap<PathBuf, u32>,
    /// The index of each listed tile's [`TileInfo`] in its tileset.
    listed: BTreeMap<Tile, usize>,
    /// The collision shapes of each tile that has some.
    pub shapes: BTreeMap<Tile, TileShapes>,
    /// What each tile that has an image of its own shows of that.
    pub parts: BTreeMap<Tile, ImagePart>,
    /// For each tileset, where the position of a tile object lies in its box, from 0 to 1.
    pub object_anchors: Vec<Vec2>,
}

impl Tilesets {
    pub fn meaning_of(&self, global_id: u32) -> Meaning {
        let id = global_id & TILE_ID_MASK;
        let flip = Flip((global_id >> FLIP_SHIFT) as u8);
        let earlier = self.ranges.iter().filter(|range| range.first_id <= id);
        let Some(range) = earlier.max_by_key(|range| range.first_id) else {
            return if id == 0 { Meaning::Nothing } else { Meaning::Unknown };
        };
        let local_id = id - range.first_id;
        let layout = match range.contents {
            Contents::Tiles(layout) => layout,
            Contents::Collision => {
                // The collision tileset has no tile for an empty cell.
                let cell = Cell::ALL.get(local_id as usize + 1);
                return cell.map_or(Meaning::Unknown, |cell| Meaning::Cell(cell.flipped(flip)));
            }
            Contents::Pictures => return Meaning::Nothing,
        };
        match layout.tile(local_id) {
            Some(tile) if local_id < layout.count || self.listed.contains_key(&tile) => {
                Meaning::Tile(tile.flipped(flip))
            }
            _ => Meaning::Unknown,
        }
    }

    /// Returns what its tileset says about a tile, if anything.
    pub fn info_of<'m>(&self, tile: Tile, map: &'m Map) -> Option<&'m TileInfo> {
        let &index = self.listed.get(&tile)?;
        Some(&map.tilesets[tile.tileset()?].tiles[index])
    }

    /// The size of a tile's image in its own pixels.
    pub fn size_of(&self, tile: Tile, map: &Map) -> Vec2 {
        let of_sheet = || map.tilesets[tile.tileset().unwrap_or(0)].tile_size.into();
        self.parts.get(&tile).map_or_else(of_sheet, |part| part.size.into())
    }

    /// The tile that a template's object shows. Its id counts from the template's own tileset.
    pub fn meaning_in_template(
        &self,
        global_id: u32,
        tileset: &Json,
        template_path: &Path,
    ) -> Meaning {
        let path = beside(template_path, tileset.text("source"));
        let Some(first_id) = self.first_ids.get(&path) else { return Meaning::Unknown };
        let own_first_id = tileset.number("firstgid").unwrap_or(1.0) as u32;
        self.meaning_of(global_id.wrapping_sub(own_first_id).wrapping_add(*first_id))
    }

    /// Adds an entry of a map's `tilesets`. One whose file cannot be read is kept without its image,
    /// and so are its tiles.
    pub fn add(&mut self, entry: &Json, map_path: &Path, draft: &mut Draft) -> Result<(), String> {
        let first_id = (entry.number("firstgid").unwrap_or(1.0) as u32).max(1);
        if entry.get("source").is_some() {
            let path = beside(map_path, entry.text("source"));
            self.first_ids.insert(path.clone(), first_id);
            match read_external(&path, draft) {
                Ok(set) => return self.add_definition(first_id, &set, &path, draft),
                Err(error) => {
                    let warning = format!("{error}; the tiles of this tileset are kept without it");
                    draft.notes.warn(warning);
                }
            }
        }
        self.add_definition(first_id, entry, map_path, draft)
    }

    /// Adds the tileset `set`, which stands in the file at `path`.
    fn add_definition(
        &mut self,
        first_id: u32,
        set: &Json,
        path: &Path,
        draft: &mut Draft,
    ) -> Result<(), String> {
        for (name, contents) in
            [(COLLISION_NAME, Contents::Collision), (PICTURES_NAME, Contents::Pictures)]
        {
            if set.text("name") == name {
                self.ranges.push(IdRange { first_id, contents });
                return Ok(());
            }
        }
        let index = draft.map.tilesets.len();
        if index == Tile::MAX_TILESETS {
            return Err(format!("a map may have at most {} tilesets", Tile::MAX_TILESETS));
        }
        let mut tileset = read_sheet(set, path, &draft.map);
        let tiles = tiles_of(set);
        let layout = Layout::of(index, set, &tileset, &tiles);
        if layout.columns > MAX_SIDE {
            return Err(format!("the tileset {:?} has more than {MAX_SIDE} columns", tileset.name));
        }

        for (&id, fields) in &tiles {
            let Some(tile) = layout.tile(id) else { continue };
            let mut info = read_tile_info(tile, fields, set, path, &mut draft.notes);
            animate(&mut info, fields, layout);
            let part = own_part(&info, fields);
            let size_px = part.as_ref().map_or(tileset.tile_size, |part| part.size);
            self.parts.extend(part.map(|part| (tile, part)));
            // A tile that says it does not collide has its shapes for some other purpose.
            let shapes = TileShapes::of(fields, size_px.into())
                .filter(|_| !denies_collision(&info.properties));
            let says_nothing =
                info == TileInfo { at: info.at, ..TileInfo::default() } && shapes.is_none();
            self.shapes.extend(shapes.map(|shapes| (tile, shapes)));
            if !says_nothing {
                self.listed.insert(tile, tileset.tiles.len());
                tileset.tiles.push(info);
            }
        }
        self.object_anchors.push(object_anchor_of(set));
        self.ranges.push(IdRange { first_id, contents: Contents::Tiles(layout) });
        add_terrains(set, &tiles, |id| layout.tile(id), draft);
        draft.map.tilesets.push(tileset);
        Ok(())
    }
}

impl Layout {
    /// Works out the columns. As in Tiled, the image counts for more than what the file says of it.
    fn of(index: usize, set: &Json, tileset: &Tileset, tiles: &BTreeMap<u32, Json>) -> Self {
        let stated_columns = match set.number("columns").unwrap_or(0.0) as u32 {
            0 => MAX_SIDE,
            columns => columns,
        };
        let is_collection =
            tileset.image.is_none() && tiles.values().any(|tile| !tile.text("image").is_empty());
        if is_collection {
            let fits = tiles.keys().all(|&id| id < COLLECTION_COLUMNS * MAX_SIDE);
            let columns = if fits { COLLECTION_COLUMNS } else { stated_columns };
            return Self { tileset: index, columns, count: 0 };
        }
        let stated_size = whole_px(set.pair("imagewidth", "imageheight"));
        let stated_size = stated_size.min(IVec2::splat(MAX_CLAIMED_IMAGE_PX));
        let grid = tileset.grid_on(image_size(&tileset.image).unwrap_or(stated_size));
        let [columns, rows] = grid.to_array().map(|side| side as u32);
        if columns == 0 {
            // The size of the image is unknown, so any id may exist.
            return Self { tileset: index, columns: stated_columns, count: u32::MAX };
        }
        Self { tileset: index, columns, count: columns.saturating_mul(rows) }
    }

    /// Returns the tile with an id, unless it is below the last possible row.
    fn tile(self, id: u32) -> Option<Tile> {
        let column = id % self.columns;
        let row = id / self.columns;
        (row < MAX_SIDE).then(|| Tile::new(self.tileset, ivec2(column as i32, row as i32)))
    }
}

/// Reads all of a tileset but what it says about single tiles.
fn read_sheet(set: &Json, path: &Path, map: &Map) -> Tileset {
    let name = if set.text("name").is_empty() { set.text("source") } else { set.text("name") };
    let stated_size = set.pair("tilewidth", "tileheight").round();
    let tile_size = if stated_size.min_element() < 1.0 {
        Vec2::from(map.cell_size).round()
    } else {
        stated_size.min(Vec2::splat(MAX_TILE_PX))
    };
    let length_px = |key| set.number(key).unwrap_or(0.0).min(MAX_TILE_PX.into()) as u32;
    let mut rest: Tileset = own_data(set).unwrap_or_default();
    if set.text("tilerendersize") == "grid" && set.get("image").is_some() {
        rest.scale = (Vec2::from(map.cell_size) / tile_size).min_element().clamp(0.01, 100.0);
    }
    Tileset {
        name: unused_name(name, map.tilesets.iter().map(|tileset| tileset.name.as_str())),
        image: image_link(path, set.text("image")),
        tile_size: tile_size.into(),
        margin: length_px("margin"),
        spacing: length_px("spacing"),
        offset: set["tileoffset"].pair("x", "y").into(),
        transparent: transparent_colour_of(set),
        ..rest
    }
}

/// Returns the tiles that a tileset lists, by id.
fn tiles_of(set: &Json) -> BTreeMap<u32, Json> {
    let mut tiles = BTreeMap::new();
    for tile in set.items("tiles") {
        if let Some(id) = tile.number("id") {
            tiles.insert(id as u32, tile.clone());
        }
    }
    // Old JSON has them in an object, and their properties in another.
    for (id, tile) in members_by_id(&set["tiles"]).filter(|(_, tile)| tile.is_object()) {
        tiles.insert(id, tile.clone());
    }
    for (id, properties) in members_by_id(&set["tileproperties"]) {
        tiles.entry(id).or_default()["properties"] = properties.clone();
    }
    tiles
}

fn members_by_id(object: &Json) -> impl Iterator<Item = (u32, &Json)> {
    let members = object.as_object().into_iter().flatten();
    members.filter_map(|(key, member)| Some((key.parse().ok()?, member)))
}

fn read_tile_info(
    tile: Tile,
    fields: &Json,
    set: &Json,
    path: &Path,
    notes: &mut Notes,
) -> TileInfo {
    let mut info: TileInfo = own_data(fields).unwrap_or_default();
    // The class is the first tag.
    info.tags.splice(..info.tags.len().min(1), class_of(fields));
    info.at = tile.place().as_vec2().into();
    info.properties = properties_in(fields, path);
    info.properties.extend(properties_in(&fields["objectgroup"], path));
    info.image = image_link(path, fields.text("image"));
    let names_a_part = fields.number("width").is_some() && !info.image.is_none();
    if names_a_part && predates_image_parts(set) {
        notes.approximated(format!(
            "the tileset {:?} is in a format before 1.9, whose tile layers draw each tile's whole image; \
             save it with a newer Tiled to keep the parts",
            set.text("name")
        ));
    } else if names_a_part {
        info.part = Some(ImagePart {
            corner: fields.pair("x", "y").round().into(),
            size: fields.pair("width", "height").round().max(Vec2::ONE).into(),
        });
    }
    info
}

fn predates_image_parts(set: &Json) -> bool {
    let minor_version = set.text("version").strip_prefix("1.");
    minor_version.is_some_and(|minor| minor.parse().is_ok_and(|minor: u32| minor < 9))
}

/// What a tile shows of an image of its own, if it has one.
fn own_part(info: &TileInfo, fields: &Json) -> Option<ImagePart> {
    let stated = |keys: [&str; 2]| {
        Some(fields.pair(keys[0], keys[1]).round()).filter(|size| size.min_element() >= 1.0)
    };
    let whole = || {
        image_size(&info.image)
            .map(|size| size.as_vec2())
            .or_else(|| stated(["imagewidth", "imageheight"]))
    };
    let size = stated(["width", "height"]).or_else(whole).filter(|_| !info.image.is_none())?;
    let within_limits = |pair: Vec2| pair.clamp(Vec2::ZERO, Vec2::splat(MAX_TILE_PX)).into();
    Some(ImagePart {
        corner: within_limits(fields.pair("x", "y").round()),
        size: within_limits(size),
    })
}

/// Gives a tile its frames, each as near to its time as whole frames of the game can be.
fn animate(info: &mut TileInfo, fields: &Json, layout: Layout) {
    let frames = fields.items("animation").iter().filter_map(|frame| {
        let tile = layout.tile(frame.number("tileid")? as u32)?;
        let frames =
            frame.number("duration").unwrap_or(0.0) as f32 / 1000.0 * FRAMES_PER_SECOND as f32;
        Some(AnimationFrame {
            at: tile.place().as_vec2().into(),
            frames: frames.round().clamp(1.0, Field::MAX_FRAMES) as u32,
        })
    });
    info.animation = frames.take(AnimationFrame::MAX_COUNT as usize).collect();
}

/// Reads an `objectalignment` such as `topleft` or `center`. The default is the bottom left.
fn object_anchor_of(set: &Json) -> Vec2 {
    let alignment = set.text("objectalignment");
    if ["", "unspecified"].contains(&alignment) {
        return Vec2::Y;
    }
    let along = |start: &str, end: &str| {
        if alignment.contains(start) {
            0.0
        } else if alignment.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    vec2(along("left", "right"), along("top", "bottom"))
}
