//! The tiles of an LDtk layer, as painted tiles.
//!
//! An LDtk layer is a list of tiles, each with a position in pixels and an opacity, and they may lie on
//! each other. A layer of ours has one tile in a cell, one offset and one opacity. So the tiles are
//! sorted by their height in their cell's stack, their shift from the cell and their opacity, and
//! each group becomes a layer. Height sorts first, which keeps the order of drawing within a cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value as Json;

use super::project::{grid_px_of, point_of};
use super::tilesets::Sheet;
use crate::collision::tiles::Grid;
use crate::convert::common::draft::Draft;
use crate::convert::common::json::{LooseJson, whole_px};
use crate::map::{GrowingGrid, Layer, LayerGroup, Map, Tile, Tiles};
use crate::math::{IVec2, Vec2};

/// A layer whose tiles have more different shifts than this has them snapped to the grid.
const MAX_SHIFTS: usize = 6;
/// How many tiles are kept in one cell. Of any more, the topmost takes the last place.
const MAX_STACK: usize = 8;
/// A tile's opacity is rounded to one of this many steps.
const OPACITY_STEPS: u8 = 100;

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

/// Adds as many layers like `model` as it takes to hold the tiles of an LDtk layer. Several get a group.
pub fn add_painted(
    layer: &Json,
    sheet: &Sheet,
    model: &Layer,
    draft: &mut Draft,
) -> Result<(), String> {
    let grid_px = grid_px_of(layer);
    let size = (draft.map.bounds().size() / grid_px).ceil().as_ivec2();
    Tiles::check_size(size)?;

    let mut tiles = Vec::new();
    for entry in layer.items("autoLayerTiles").iter().chain(layer.items("gridTiles")) {
        let position_px = point_of(&entry["px"]);
        let cell = (position_px / grid_px).round().as_ivec2().clamp(IVec2::ZERO, size - 1);
        let opacity = entry.number("a").unwrap_or(1.0).clamp(0.0, 1.0);
        tiles.push(PlacedTile {
            tile: sheet.tile_of(entry),
            cell,
            shift_px: whole_px(position_px - cell.as_vec2() * grid_px).into(),
            opacity_step: (opacity * f64::from(OPACITY_STEPS)).round() as u8,
        });
    }
    let name = &model.name;
    let groups = group_tiles(tiles, size, name, draft);
    if groups.is_empty() && layer.text("__type") == "Tiles" {
        draft.map.layers.push(model.clone());
    }
    let group_name = (groups.len() > 1).then(|| name.clone());
    if group_name.is_some() {
        draft.map.groups.push(LayerGroup { name: name.clone(), ..LayerGroup::default() });
    }
    if draft.map.layers.len() + groups.len() > Map::MAX_LAYERS as usize {
        return Err(format!("the limit of {} layers is passed", Map::MAX_LAYERS));
    }
    for (number, (group, tiles)) in (1..).zip(groups) {
        draft.map.layers.push(Layer {
            name: if number == 1 { name.clone() } else { format!("{name} {number}") },
            group: group_name.clone(),
            opacity: model.opacity * (f32::from(group.opacity_step) / f32::from(OPACITY_STEPS)),
            offset: (Vec2::from(model.offset) + IVec2::from(group.shift_px).as_vec2()).into(),
            tiles: GrowingGrid(tiles),
            ..model.clone()
        });
    }
    Ok(())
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
        notes.approximated(format!(
            "the layer {name:?} has several tiles to a cell, and becomes a group"
        ));
    }
    groups
}
