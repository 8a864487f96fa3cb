//! Tiled's terrain sets, as terrains that can be painted with.
//!
//! Tiled gives each tile a colour at its corners, its sides or both. A terrain here has a tile for each way
//! in which a cell can join its neighbours. So each colour becomes a terrain, of the tiles on which it meets
//! one other colour: the one that it has most tiles with.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::properties::colour_of;
use crate::convert::common::draft::Draft;
use crate::convert::common::json::{LooseJson, as_number};
use crate::map::{Diagram, Joins, Slot, Terrain, TerrainId, Tile, Variant, Variants};
use crate::math::{IVec2, ivec2};
use crate::schema::unused_name;
use crate::value::Colour;

/// The places of a tile's colours, clockwise from the top.
const STEPS: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];
/// The weight of a tile whose probability is 1.
const USUAL_WEIGHT: f64 = 100.0;

/// A tile, and the number of its colour at each of [`STEPS`]. With 0 it has none there.
struct ColouredTile {
    variant: Variant,
    colours: [usize; 8],
}

/// Adds the terrains of a tileset. `tiles` are those that it lists, by id.
pub fn add_terrains(
    set: &Json,
    tiles: &BTreeMap<u32, Json>,
    tile_of: impl Fn(u32) -> Option<Tile>,
    draft: &mut Draft,
) {
    let coloured = |id: u32, colours: [usize; 8]| {
        let probability = tiles.get(&id).and_then(|tile| tile.number("probability")).unwrap_or(1.0);
        let weight = (probability * USUAL_WEIGHT).clamp(1.0, Variants::MAX_WEIGHT.into()) as u32;
        Some(ColouredTile { variant: Variant { tile: tile_of(id)?, weight }, colours })
    };
    for wang_set in set.items("wangsets") {
        let members = wang_set.items("wangtiles").iter().filter_map(|tile| {
            let numbers = numbers_in(&tile["wangid"]).into_iter().map(|number| number.unwrap_or(0));
            coloured(tile.number("tileid")? as u32, numbers.collect::<Vec<_>>().try_into().ok()?)
        });
        add_set(
            wang_set.text("name"),
            wang_set.items("colors"),
            &members.collect::<Vec<_>>(),
            draft,
        );
    }
    // Before Tiled 1.5, a tile had the indices of four terrains: its top corners, and then its bottom ones.
    let old_members = tiles.iter().filter_map(|(&id, tile)| {
        let corners: [Option<usize>; 4] = numbers_in(&tile["terrain"]).try_into().ok()?;
        let [top_left, top_right, bottom_left, bottom_right] =
            corners.map(|index| index.map_or(0, |index| index + 1));
        coloured(id, [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left])
    });
    add_set("Terrain", set.items("terrains"), &old_members.collect::<Vec<_>>(), draft);
}

/// Reads a list of numbers, or a text with commas between them. One that is blank or negative is none.
fn numbers_in(list: &Json) -> Vec<Option<usize>> {
    match list {
        Json::String(text) => {
            text.split(',').map(|word| word.trim().parse::<u16>().ok().map(usize::from)).collect()
        }
        Json::Array(items) => items
            .iter()
            .map(|item| {
                as_number(item)
                    .filter(|number| (0.0..65_536.0).contains(number))
                    .map(|number| number as usize)
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn add_set(set_name: &str, colours: &[Json], tiles: &[ColouredTile], draft: &mut Draft) {
    // A set uses the corners, the sides or both.
    let is_used = |place: usize| {
        tiles
            .iter()
            .any(|tile| tile.colours.iter().skip(place % 2).step_by(2).any(|&colour| colour != 0))
    };
    let used: Vec<usize> = (0..STEPS.len()).filter(|&place| is_used(place)).collect();
    for (number, colour) in (1..).zip(colours) {
        let terrains = &mut draft.map.terrains;
        if terrains.len() == TerrainId::MAX_TERRAINS {
            draft
                .notes
                .left_out(format!("the terrains after the first {}", TerrainId::MAX_TERRAINS));
            return;
        }
        let diagram = diagram_of(number, tiles, &used);
        let wanted = [colour.text("name"), set_name, "Terrain"]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        if diagram.0.is_empty() {
            draft.notes.left_out(format!("the terrain {wanted:?}, which has no tiles of its own"));
            continue;
        }
        terrains.push(Terrain {
            name: unused_name(wanted, terrains.iter().map(|terrain| terrain.name.as_str())),
            colour: colour_of(colour.text("color")).map_or(Colour::GREEN, |(colour, _)| colour),
            joins_others: false,
            diagram,
            ..Terrain::default()
        });
        if colours.len() > 2 {
            draft.notes.approximated(format!(
                "each terrain of {set_name:?} has its edges towards one other alone"
            ));
        }
    }
}

/// The diagram of one colour. `used` are the places at which the set has colours.
fn diagram_of(own: usize, tiles: &[ColouredTile], used: &[usize]) -> Diagram {
    // The one other colour of a tile that has this one, or itself if it has no other.
    let partner_of = |tile: &ColouredTile| {
        let colours = || used.iter().map(|&place| tile.colours[place]);
        let other = colours().find(|&colour| colour != own).unwrap_or(own);
        (colours().any(|colour| colour == own)
            && colours().all(|colour| colour == own || colour == other))
        .then_some(other)
    };
    let mut counts = BTreeMap::<usize, usize>::new();
    for partner in tiles.iter().filter_map(partner_of).filter(|&partner| partner != own) {
        *counts.entry(partner).or_default() += 1;
    }
    let chosen = counts
        .into_iter()
        .rev()
        .max_by_key(|&(_, count)| count)
        .map_or(own, |(partner, _)| partner);

    let mut diagram = Diagram::default();
    for tile in tiles
        .iter()
        .filter(|tile| partner_of(tile).is_some_and(|partner| partner == own || partner == chosen))
    {
        let has = |place: usize| tile.colours[place % STEPS.len()] == own;
        let joins =
            Joins::from_fn(|step| match STEPS.iter().position(|&each| each == step).unwrap_or(0) {
                place if used.contains(&place) => has(place),
                // A side that has no colour joins if either of its corners does, and a corner always.
                side if side % 2 == 0 => has(side + 1) || has(side + STEPS.len() - 1),
                _ => true,
            });
        let Variants(variants) = diagram.0.entry(Slot::Full(joins)).or_default();
        if variants.len() < Variants::MAX_COUNT {
            variants.push(tile.variant);
        }
    }
    for Variants(variants) in diagram.0.values_mut() {
        if variants.iter().all(|variant| variant.weight == variants[0].weight) {
            for variant in variants {
                variant.weight = 1;
            }
        }
    }
    diagram
}
