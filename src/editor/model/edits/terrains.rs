//! Edits of terrains, their diagrams and their layers.

use super::enemy_types::TYPE_COLOURS;
use super::stamp::Stamp;
use super::surface::Surface;
use super::tilesets::insert_layer;
use crate::collision::tiles::Cell;
use crate::map::{
    Diagram, Entity, Joins, Layer, Map, Slot, Terrain, TerrainLayer, Tile, Variants, renumber,
};
use crate::math::{IVec2, ivec2};
use crate::schema::unused_name;

/// Lists the indices of the layers on which terrains can be painted, from the front.
pub fn terrain_layers(map: &Map) -> impl Iterator<Item = usize> {
    (0..map.layers.len())
        .rev()
        .filter(|&index| Surface::of_layer(map, index) == Surface::Terrain(index))
}

/// Adds a terrain, and returns its index. If no layer could show it, one is added, on which it dresses
/// the walls that the map has.
pub fn add_terrain(map: &mut Map) -> usize {
    /// The first terrain is green.
    const FIRST_COLOUR: usize = 2;
    let name = unused_name("ground", map.terrains.iter().map(|own| own.name.as_str()));
    let colour = TYPE_COLOURS[(FIRST_COLOUR + map.terrains.len()) % TYPE_COLOURS.len()];
    map.terrains.push(Terrain { name: name.clone(), colour, ..Terrain::default() });
    if terrain_layers(map).next().is_none() {
        let index = add_terrain_layer(map);
        map.layers[index].terrain.get_or_insert_default().walls = Some(name);
        map.shows_collision = false;
    }
    map.terrains.len() - 1
}

/// Adds an empty terrain layer at the front, and returns its index.
pub fn add_terrain_layer(map: &mut Map) -> usize {
    let terrain = Some(TerrainLayer::default());
    insert_layer(
        Layer { name: "terrain".to_owned(), terrain, ..Layer::default() },
        map.layers.len(),
        map,
    )
}

/// The nine slots that are enough, in reading order.
pub fn main_slots() -> impl Iterator<Item = Slot> {
    (0..9).map(|index| Slot::Full(Joins::in_block_of_16(ivec2(1 + index % 3, index / 3))))
}

/// The slots of inner corners, as they lie around a hole of 2 by 2.
pub fn corner_slots() -> [Slot; 4] {
    let open_corners = [ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1)];
    open_corners.map(|open| Slot::Full(Joins::from_fn(|step| step != open)))
}

/// The slots of slopes, ladders and the like.
pub fn shape_slots() -> impl Iterator<Item = Slot> {
    Cell::ALL.into_iter().filter(|cell| !matches!(cell, Cell::Empty | Cell::Solid)).map(Slot::Shape)
}

/// Returns the slots that a block of tiles stands for by its size, each with its place in the block.
fn slots_of_block(size: IVec2) -> Option<Vec<(Slot, IVec2)>> {
    let places =
        |size: IVec2| (0..size.element_product()).map(move |at| ivec2(at % size.x, at / size.x));
    Some(match size.to_array() {
        [2, 2] => corner_slots().into_iter().zip(places(size)).collect(),
        [3, 3] => main_slots().zip(places(size)).collect(),
        [4, 4] => {
            places(size).map(|place| (Slot::Full(Joins::in_block_of_16(place)), place)).collect()
        }
        // Many sheets leave a tile's room between the nine.
        [5, 5] => main_slots().zip(places(IVec2::splat(3)).map(|place| place * 2)).collect(),
        _ if size == Joins::BLOCK_OF_47_SIZE => places(size)
            .filter_map(|place| Some((Slot::Full(Joins::in_block_of_47(place)?), place)))
            .collect(),
        _ => return None,
    })
}

/// Fills a diagram from tiles that were picked on a sheet. A block of a known layout fills its slots.
/// Any other tiles become the variants of `slot`, or if `adds` join those that it has.
pub fn fill_diagram(diagram: &mut Diagram, slot: Slot, tiles: &Stamp, adds: bool) {
    if let Some(slots) = slots_of_block(tiles.size).filter(|_| !adds) {
        for (slot, place) in slots {
            diagram.0.insert(slot, Variants::only(tiles.get(place).tile));
        }
        return;
    }
    let variants = diagram.0.entry(slot).or_default();
    if !adds {
        variants.0.clear();
    }
    for contents in tiles.cells.iter().filter(|contents| contents.tile != Tile::NONE) {
        variants.add(contents.tile);
    }
}

/// Returns the first empty one of the nine slots and the inner corners, from `after` on and around.
pub fn next_empty_slot(diagram: &Diagram, after: Slot) -> Option<Slot> {
    let usual: Vec<Slot> = main_slots().chain(corner_slots()).collect();
    let start = usual.iter().position(|&slot| slot == after)?;
    usual[start..].iter().chain(&usual).copied().find(|slot| !diagram.0.contains_key(slot))
}

/// Removes the uses of a terrain that is about to be deleted. The collision that it gave stays.
pub fn detach(index: usize, map: &mut Map) {
    let name = Some(map.terrains[index].name.clone());
    let is_only_one =
        map.terrains.iter().filter(|own| Some(&own.name) == name.as_ref()).count() == 1;
    renumber::free_terrain(index, map);
    for layer in &mut map.layers {
        let is_named =
            |rule: &crate::map::Rule| rule.terrain_names().any(|own| Some(own) == name.as_ref());
        if is_only_one && layer.rules().iter().any(is_named) {
            super::rules::pin_keys(layer);
        }
        let Some(terrain) = &mut layer.terrain else { continue };
        if is_only_one {
            terrain.rules.retain(|rule| !is_named(rule));
            terrain.walls.take_if(|walls| Some(&*walls) == name.as_ref());
        }
    }
}

/// Frees the layers that follow one which is about to be deleted, and the decorations that lie on it.
pub fn detach_layer(index: usize, map: &mut Map) {
    let name = &map.layers[index].name;
    if map.layers.iter().filter(|layer| layer.name == *name).count() == 1 {
        for entity in &mut map.entities {
            if let Entity::Marker(marker) = entity {
                marker.layer.take_if(|own| own == name);
            }
        }
    }
    for follower in 0..map.layers.len() {
        if map.followed_index(&map.layers[follower]) == Some(index)
            && let Some(terrain) = &mut map.layers[follower].terrain
        {
            terrain.follows = None;
        }
    }
}
