//! LDtk's tiles and tilesets.
//!
//! An LDtk layer is a list of tiles, each with a position in pixels and an opacity, and they may lie on
//! each other. A layer of ours has one tile in a cell, one offset and one opacity. So the tiles are
//! sorted by their height in their cell's stack, their shift from the cell and their opacity, and
//! each group becomes a layer. Height sorts first, which keeps the order of drawing within a cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value as Json;

use super::project::{Project, grid_px_of, offset_px_of, point_of};
use crate::collision::tiles::{Flip, Grid};
use crate::convert::common::draft::{Draft, MAX_CLAIMED_IMAGE_PX, MAX_TILE_PX, image_link};
use crate::convert::common::json::{LooseJson, as_number};
use crate::map::{Datum, GrowingGrid, Layer, Map, Property, Tile, Tiles, Tileset};
use crate::math::{IVec2, Vec2, ivec2};

/// A layer whose tiles have more different shifts than this has them snapped to the grid.
const MAX_SHIFTS: usize = 6;
/// How many tiles are kept in one cell. Of any more, the topmost takes the last place.
const MAX_STACK: usize = 8;
/// A tile's opacity is rounded to one of this many steps.
const OPACITY_STEPS: u8 = 20;

/// What the tiles of one of our layers have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    /// How many tiles lie under it in its cell.
    height: usize,
    shift_px: [i32; 2],
    opacity_step: u8,
}

/// One tile of an LDtk layer, in the cell that is nearest to it.
struct PlacedTile {
    tile: Tile,
    cell: IVec2,
    shift_px: [i32; 2],
    opacity_step: u8,
}

/// Adds tile layers to a map, and each tileset when it is first used.
pub struct TileReader<'a> {
    project: Project<'a>,
    /// The index in the map of each tileset that has been added, by its uid.
    tilesets: HashMap<i64, usize>,
}

impl<'a> TileReader<'a> {
    pub fn new(project: Project<'a>) -> Self {
        Self { project, tilesets: HashMap::new() }
    }

    /// Adds as many layers as it takes to hold the tiles of an LDtk layer.
    pub fn add_layer(&mut self, layer: &Json, draft: &mut Draft) -> Result<(), String> {
        let entries: Vec<&Json> =
            layer.items("autoLayerTiles").iter().chain(layer.items("gridTiles")).collect();
        if entries.is_empty() {
            return Ok(());
        }
        let Some(index) = self.tileset_index(layer, &mut draft.map) else { return Ok(()) };
        let tileset = &draft.map.tilesets[index];
        let tile_height_px = tileset.tile_size[1];
        let grid_px = grid_px_of(layer);
        let size = (draft.map.bounds().size() / grid_px).ceil().as_ivec2();
        Tiles::check_size(size)?;

        let mut tiles = Vec::new();
        for entry in entries {
            let position_px = point_of(&entry["px"]);
            let cell = (position_px / grid_px).round().as_ivec2().clamp(IVec2::ZERO, size - 1);
            let opacity = entry.number("a").unwrap_or(1.0).clamp(0.0, 1.0);
            tiles.push(PlacedTile {
                tile: tile_of(entry, index, tileset),
                cell,
                shift_px: (position_px - cell.as_vec2() * grid_px).as_ivec2().into(),
                opacity_step: (opacity * f64::from(OPACITY_STEPS)).round() as u8,
            });
        }
        let name = layer.text("__identifier");
        let groups = group_tiles(tiles, size, name, draft);

        let opacity = (layer.number("__opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0);
        let cell_size = if draft.map.cell_size == [grid_px; 2] { None } else { Some([grid_px; 2]) };
        // LDtk hangs a tile from the top of its cell, and ours stand on the bottom.
        let drop_px = Vec2::Y * (tile_height_px - grid_px);
        for (number, (group, tiles)) in (1..).zip(groups) {
            let offset_px = offset_px_of(layer) + IVec2::from(group.shift_px).as_vec2() + drop_px;
            draft.map.layers.push(Layer {
                name: if number == 1 { name.to_owned() } else { format!("{name} {number}") },
                visible: layer.flag("visible").unwrap_or(true),
                opacity: opacity * (f32::from(group.opacity_step) / f32::from(OPACITY_STEPS)),
                cell_size,
                // Adding zero turns -0 into 0.
                offset: (offset_px + Vec2::ZERO).into(),
                tiles: GrowingGrid(tiles),
                ..Layer::default()
            });
        }
        Ok(())
    }

    /// Returns the index of a layer's tileset, unless it has none or the map has no room for it.
    fn tileset_index(&mut self, layer: &Json, map: &mut Map) -> Option<usize> {
        let uid = layer.number("overrideTilesetUid").or(layer.number("__tilesetDefUid"))?;
        if let Some(&index) = self.tilesets.get(&(uid as i64)) {
            return Some(index);
        }
        let index = map.tilesets.len();
        if index >= Tile::MAX_TILESETS {
            return None;
        }
        map.tilesets.push(self.read_tileset(self.project.definition("tilesets", Some(uid))));
        self.tilesets.insert(uid as i64, index);
        Some(index)
    }

    fn read_tileset(&self, definition: &Json) -> Tileset {
        let length_px = |key| definition.number(key).unwrap_or(0.0).min(MAX_TILE_PX.into()) as u32;
        let mut tileset = Tileset {
            name: definition.text("identifier").to_owned(),
            image: image_link(self.project.path, definition.text("relPath")),
            tile_size: [length_px("tileGridSize").max(1) as f32; 2],
            margin: length_px("padding"),
            spacing: length_px("spacing"),
            ..Tileset::default()
        };
        add_tile_metadata(definition, &mut tileset);
        tileset
    }
}

/// Gives the tiles their enum tags and their custom data.
fn add_tile_metadata(definition: &Json, tileset: &mut Tileset) {
    let image_size = definition.pair("pxWid", "pxHei").as_ivec2();
    let fitting = tileset.grid_on(image_size.min(IVec2::splat(MAX_CLAIMED_IMAGE_PX)));
    let columns = definition.number("__cWid").map_or(fitting.x, |columns| columns as i32);
    let columns = columns.clamp(1, Tile::MAX_SIDE);
    let place_of = |id: &Json| {
        let id = as_number(id)? as i32;
        let place = ivec2(id % columns, id / columns);
        (id >= 0 && place.y < Tile::MAX_SIDE).then_some(place)
    };
    for tag in definition.items("enumTags") {
        for place in tag.items("tileIds").iter().filter_map(place_of) {
            tileset.info_mut(place).tags.push(tag.text("enumValueId").to_owned());
        }
    }
    for entry in definition.items("customData") {
        if let Some(place) = place_of(&entry["tileId"]) {
            let value = Datum::Text(entry.text("data").to_owned());
            tileset.info_mut(place).properties.push(Property { name: "data".to_owned(), value });
        }
    }
}

/// Reads which tile an entry shows. LDtk gives the pixel of the image at which it starts.
fn tile_of(entry: &Json, tileset_index: usize, tileset: &Tileset) -> Tile {
    let first_px = tileset.corner_of(IVec2::ZERO);
    let pitch_px = tileset.corner_of(IVec2::ONE) - first_px;
    let place = (point_of(&entry["src"]).as_ivec2() - first_px) / pitch_px;
    let place = place.clamp(IVec2::ZERO, IVec2::splat(Tile::MAX_SIDE - 1));
    let flip = match entry.number("f").unwrap_or(0.0) as usize % 4 {
        0 => Flip::NONE,
        1 => Flip::HORIZONTAL,
        2 => Flip::VERTICAL,
        _ => Flip::HORIZONTAL.then(Flip::VERTICAL),
    };
    Tile::new(tileset_index, place).flipped(flip)
}

/// Sorts the tiles of the layer `name` into grids of `size`, one for each group.
fn group_tiles(
    tiles: Vec<PlacedTile>,
    size: IVec2,
    name: &str,
    draft: &mut Draft,
) -> BTreeMap<Group, Grid<Tile>> {
    let notes = &mut draft.notes;
    let shifts: BTreeSet<[i32; 2]> = tiles.iter().map(|placed| placed.shift_px).collect();
    let snaps = shifts.len() > MAX_SHIFTS;
    if snaps {
        notes.approximated(format!(
            "the scattered tiles of the layer {name:?} are snapped to its grid"
        ));
    }

    let mut groups = BTreeMap::new();
    let mut heights = HashMap::<IVec2, usize>::new();
    for PlacedTile { tile, cell, shift_px, opacity_step } in tiles {
        let height = heights.entry(cell).or_default();
        if *height >= MAX_STACK {
            notes.approximated(format!(
                "the layer {name:?} keeps at most {MAX_STACK} tiles in a cell"
            ));
        }
        let group = Group {
            height: (*height).min(MAX_STACK - 1),
            shift_px: if snaps { [0; 2] } else { shift_px },
            opacity_step,
        };
        *height += 1;
        groups.entry(group).or_insert_with(|| Grid::empty(size)).set(cell, tile);
    }
    if groups.len() > 1 {
        notes.approximated("a layer with several tiles to a cell becomes several layers");
    }
    groups
}
