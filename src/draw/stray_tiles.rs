//! Finds the tiles that diagrams, rules, stamps and animations name, and their sheets do not have.

use crate::map::{Map, Tile, Variants};
use crate::scene::Art;
use crate::schema::NodePath;
use crate::schema::PathStep::{Index, Key};

/// A tile that lies outside its sheet. It is drawn as a placeholder, and is right again once the
/// sheet has it.
#[derive(Debug)]
pub struct StrayTile {
    /// The path of what names it.
    pub path: NodePath,
    pub cause: String,
}

/// Lists the first stray tile of each diagram, rule, stamp and animation. A sheet that cannot be
/// read is a problem of its own, so its tiles are not listed.
pub fn stray_tiles(map: &Map, art: &Art) -> Vec<StrayTile> {
    let mut found = Vec::new();
    let mut check = |tiles: &mut dyn Iterator<Item = Tile>,
                     owner: &dyn Fn() -> (NodePath, String)| {
        for tile in tiles {
            if let Some(fault) = fault_of(tile, map, art) {
                let (path, title) = owner();
                found.push(StrayTile { path, cause: format!("{title} names {fault}") });
                return;
            }
        }
    };
    for (index, terrain) in map.terrains.iter().enumerate() {
        check(&mut terrain.diagram.0.values().flat_map(tiles_of), &|| {
            (
                vec![Key("terrains"), Index(index), Key("diagram")],
                format!("the terrain \"{}\"", terrain.name),
            )
        });
    }
    for (index, layer) in map.layers.iter().enumerate() {
        for (number, rule) in layer.rules().iter().enumerate() {
            let stamped = rule.stamp.occupied().map(|(_, tile)| tile);
            check(&mut tiles_of(&rule.tiles).chain(stamped), &|| {
                let path =
                    vec![Key("layers"), Index(index), Key("terrain"), Key("rules"), Index(number)];
                (path, format!("rule {} of the layer \"{}\"", number + 1, layer.name))
            });
        }
    }
    for (index, stamp) in map.stamps.iter().enumerate() {
        check(&mut stamp.tiles.occupied().map(|(_, tile)| tile), &|| {
            (vec![Key("stamps"), Index(index)], format!("the stamp \"{}\"", stamp.name))
        });
    }
    for (index, tileset) in map.tilesets.iter().enumerate() {
        for (number, info) in tileset.tiles.iter().enumerate() {
            check(&mut info.animation.iter().map(|frame| Tile::new(index, frame.place())), &|| {
                let path = vec![
                    Key("tilesets"),
                    Index(index),
                    Key("tiles"),
                    Index(number),
                    Key("animation"),
                ];
                (path, format!("the animation of the tile {},{}", info.at[0], info.at[1]))
            });
        }
    }
    found
}

fn tiles_of(variants: &Variants) -> impl Iterator<Item = Tile> {
    variants.0.iter().map(|variant| variant.tile)
}

/// Says which tile this is and what is wrong with it, if anything is.
fn fault_of(tile: Tile, map: &Map, art: &Art) -> Option<String> {
    let index = tile.tileset()?;
    let Some(tileset) = map.tilesets.get(index) else {
        return Some(format!("the tile {tile}, but the map has no such tileset"));
    };
    if art.tile_image(tile).is_some() || art.failures.contains_key(&tileset.image) {
        return None;
    }
    let [column, row] = tile.place().to_array();
    let [columns, rows] = art.grid_of(index).to_array();
    Some(format!("the tile {column},{row}, but \"{}\" has {columns} x {rows} tiles", tileset.name))
}
