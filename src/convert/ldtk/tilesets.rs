//! LDtk's tilesets.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::project::{Project, point_of};
use crate::convert::common::draft::{Draft, MAX_CLAIMED_IMAGE_PX, MAX_TILE_PX, image_link};
use crate::convert::common::json::{LooseJson, as_number, as_whole, whole_px};
use crate::map::{Datum, ImagePart, Property, Rule, Tile, Tileset};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::unused_name;

/// How the tiles of one tileset are numbered and laid out.
#[derive(Debug)]
pub struct Sheet {
    /// The tileset's index in the map.
    index: usize,
    columns: i32,
    pub tile_px: f32,
    margin_px: i32,
    pitch_px: i32,
    /// A `1` for each tile id that has no clear pixel.
    opaque: Vec<u8>,
}

impl Sheet {
    fn of(index: usize, tileset: &Tileset, definition: &Json) -> Self {
        let image_size = whole_px(definition.pair("pxWid", "pxHei"));
        let fitting = tileset.grid_on(image_size.min(IVec2::splat(MAX_CLAIMED_IMAGE_PX)));
        let columns = definition.number("__cWid").map_or(fitting.x, |columns| columns as i32);
        Self {
            index,
            columns: columns.clamp(1, Tile::MAX_SIDE),
            tile_px: tileset.tile_size[0],
            margin_px: tileset.margin as i32,
            pitch_px: tileset.tile_size[0] as i32 + tileset.spacing as i32,
            opaque: definition["cachedPixelData"].text("opaqueTiles").into(),
        }
    }

    /// The tile with an id, if there can be one.
    pub fn tile(&self, id: &Json) -> Option<Tile> {
        let id = as_number(id)? as i32;
        let place = ivec2(id % self.columns, id / self.columns);
        (id >= 0 && place.y < Tile::MAX_SIDE).then(|| Tile::new(self.index, place))
    }

    pub fn is_opaque(&self, tile: Tile) -> bool {
        let place = tile.place();
        self.opaque.get((place.y * self.columns + place.x) as usize) == Some(&b'1')
    }

    /// The tile that an entry of a layer shows. LDtk gives the pixel of the image at which it starts.
    pub fn tile_of(&self, entry: &Json) -> Tile {
        let place = (whole_px(point_of(&entry["src"])) - self.margin_px) / self.pitch_px;
        let place = place.clamp(IVec2::ZERO, IVec2::splat(Tile::MAX_SIDE - 1));
        Tile::new(self.index, place).flipped(Rule::FLIPS[flip_index_of(entry)])
    }
}

/// The place in [`Rule::FLIPS`] of an entry's flip.
pub fn flip_index_of(entry: &Json) -> usize {
    entry.number("f").unwrap_or(0.0) as usize % Rule::FLIPS.len()
}

/// The sheets of a map's tilesets, by their uids.
#[derive(Debug)]
pub struct Tilesets(BTreeMap<i64, Sheet>);

impl Tilesets {
    /// Gives a map each tileset that has an image, or that a layer draws from.
    pub fn add_all(project: Project<'_>, level: &Json, draft: &mut Draft) -> Self {
        let used: Vec<i64> = level.items("layerInstances").iter().filter_map(uid_in).collect();
        let mut sheets = BTreeMap::new();
        for definition in project.definitions.items("tilesets") {
            let uid = as_whole(&definition["uid"]).unwrap_or(0);
            let index = draft.map.tilesets.len();
            let mut tileset = read_tileset(project, definition);
            if tileset.image.is_none() && !used.contains(&uid) {
                continue;
            }
            if index == Tile::MAX_TILESETS {
                draft.notes.left_out(format!("the tilesets after the first {index}"));
                break;
            }
            if tileset.image.is_none() {
                draft.notes.warn(format!("the tileset {:?} is LDtk's own icons or has no image, so its tiles show as placeholders", tileset.name));
            }
            tileset.name = unused_name(
                &tileset.name,
                draft.map.tilesets.iter().map(|other| other.name.as_str()),
            );
            for (key, what) in [("savedSelections", "saved selections"), ("tags", "tags")] {
                if !definition.items(key).is_empty() {
                    draft.notes.left_out(format!("the {what} of tilesets"));
                }
            }
            let sheet = Sheet::of(index, &tileset, definition);
            add_tile_metadata(definition, &sheet, &mut tileset);
            add_partial_tiles(definition, &mut tileset);
            draft.map.tilesets.push(tileset);
            sheets.insert(uid, sheet);
        }
        Self(sheets)
    }

    pub fn of_layer(&self, layer: &Json) -> Option<&Sheet> {
        self.0.get(&uid_in(layer)?)
    }
}

fn uid_in(layer: &Json) -> Option<i64> {
    as_whole(&layer["overrideTilesetUid"]).or(as_whole(&layer["__tilesetDefUid"]))
}

fn read_tileset(project: Project<'_>, definition: &Json) -> Tileset {
    let length_px = |key| definition.number(key).unwrap_or(0.0).min(MAX_TILE_PX.into()) as u32;
    Tileset {
        name: definition.text("identifier").to_owned(),
        image: image_link(project.path, definition.text("relPath")),
        tile_size: [length_px("tileGridSize").max(1) as f32; 2],
        margin: length_px("padding"),
        spacing: length_px("spacing"),
        ..Tileset::default()
    }
}

/// Gives the tiles their enum tags and their custom data.
fn add_tile_metadata(definition: &Json, sheet: &Sheet, tileset: &mut Tileset) {
    for tag in definition.items("enumTags") {
        for tile in tag.items("tileIds").iter().filter_map(|id| sheet.tile(id)) {
            tileset.info_mut(tile.place()).tags.push(tag.text("enumValueId").to_owned());
        }
    }
    for entry in definition.items("customData") {
        if let Some(tile) = sheet.tile(&entry["tileId"]) {
            let value = Datum::Text(entry.text("data").to_owned());
            tileset
                .info_mut(tile.place())
                .properties
                .push(Property { name: "data".to_owned(), value });
        }
    }
}

/// LDtk has tiles where the image ends within one. Each of those gets its part of the image as its own.
fn add_partial_tiles(definition: &Json, tileset: &mut Tileset) {
    let image_size = whole_px(definition.pair("pxWid", "pxHei").min(Vec2::splat(MAX_TILE_PX)));
    let whole = tileset.grid_on(image_size).min(IVec2::splat(Tile::MAX_SIDE - 1));
    let last_column = (0..=whole.y).map(|y| ivec2(whole.x, y));
    for place in last_column.chain((0..whole.x).map(|x| ivec2(x, whole.y))) {
        let corner = tileset.corner_of(place);
        if corner.cmplt(image_size).all() && !tileset.image.is_none() {
            let part = ImagePart { corner: corner.as_vec2().into(), size: tileset.tile_size };
            let image = tileset.image.clone();
            let info = tileset.info_mut(place);
            info.image = image;
            info.part = Some(part);
        }
    }
}
