//! Finding the tilesets and terrains that a map uses, and removing others. Cells know both by number.

use std::collections::BTreeSet;

use super::{Map, Rule, TerrainId, Tile};

/// Changes each tile that a diagram, a rule or a saved stamp names.
pub fn remap_named_tiles(map: &mut Map, change: &mut dyn FnMut(Tile) -> Tile) {
    for terrain in &mut map.terrains {
        terrain.diagram.remap(change);
    }
    let terrain_layers = map.layers.iter_mut().flat_map(|layer| &mut layer.terrain);
    for rule in terrain_layers.flat_map(|terrain| &mut terrain.rules) {
        rule.tiles.remap(change);
        rule.stamp.remap(change);
    }
    for stamp in &mut map.stamps {
        stamp.tiles.remap(change);
    }
}

/// The indices of the tilesets that a layer, a terrain, a rule or a stamp draws from.
pub fn used_tilesets(map: &Map) -> BTreeSet<usize> {
    let mut used = BTreeSet::new();
    remap_named_tiles(&mut map.clone(), &mut |tile| {
        used.extend(tile.tileset());
        tile
    });
    for layer in &map.layers {
        used.extend(layer.tiles.0.all_occupied().filter_map(|(_, tile)| tile.tileset()));
        used.extend(
            map.tilesets
                .iter()
                .position(|tileset| layer.dressed_by.as_ref() == Some(&tileset.name)),
        );
    }
    used
}

/// The indices of the terrains that are painted, or that a layer or a rule names.
pub fn used_terrains(map: &Map) -> BTreeSet<usize> {
    let mut used = BTreeSet::new();
    for layer in map.layers.iter().flat_map(|layer| &layer.terrain) {
        used.extend(layer.cells.0.all_occupied().filter_map(|(_, terrain)| terrain.index()));
        let names = layer.rules.iter().flat_map(Rule::terrain_names).chain(&layer.walls);
        used.extend(names.filter_map(|name| map.terrain_called(name)?.index()));
    }
    used
}

/// What an index becomes once the entry at `removed` is gone.
fn index_without(index: usize, removed: usize) -> Option<usize> {
    (index != removed).then(|| index - usize::from(index > removed))
}

/// Clears the tiles of a tileset that is about to be removed, and renumbers those of the later ones.
pub fn free_tileset(index: usize, map: &mut Map) {
    let mut moved =
        |tile: Tile| tile.moved_to(tile.tileset().and_then(|old| index_without(old, index)));
    for layer in &mut map.layers {
        layer.tiles.0 = layer.tiles.0.mapped(moved);
    }
    remap_named_tiles(map, &mut moved);
}

/// Clears the cells of a terrain that is about to be removed, and renumbers those of the later ones.
pub fn free_terrain(index: usize, map: &mut Map) {
    let moved = |terrain: TerrainId| {
        terrain
            .index()
            .and_then(|old| index_without(old, index))
            .map_or(TerrainId::NONE, TerrainId::new)
    };
    for layer in map.layers.iter_mut().flat_map(|layer| &mut layer.terrain) {
        layer.cells.0 = layer.cells.0.mapped(moved);
    }
}
