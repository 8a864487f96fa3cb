//! The tilesets that are built in, and adding tilesets and layers to a map.

use super::examples;
use super::selection::Selection;
use crate::map::{Layer, Link, Map, Tileset};
use crate::schema::unused_name;

/// Each with the example that declares it.
pub const BUILT_IN: [(&str, &str); 2] = [("Station", "stage1"), ("Ruins", "platformer")];

/// Copies a tileset of another map, with its images, unless this map has it. Returns its index.
pub fn adopt(source: &Map, index: usize, map: &mut Map) -> Option<usize> {
    let mut tileset = source.tilesets.get(index)?.clone();
    for link in std::iter::once(&mut tileset.image)
        .chain(tileset.tiles.iter_mut().map(|info| &mut info.image))
    {
        if let Some(png) = source.embedded_image(&link.0) {
            *link = map.embed_image(&link.0, png.clone());
        }
    }
    let sheet = |tileset: &Tileset| {
        (tileset.image.clone(), tileset.tile_size, tileset.margin, tileset.spacing)
    };
    let is_same = |own: &Tileset| {
        sheet(own) == sheet(&tileset)
            && (tileset.image != Link::default() || own.name == tileset.name)
    };
    Some(map.tilesets.iter().position(is_same).unwrap_or_else(|| add_tileset(tileset, map)))
}

pub fn add_built_in(which: usize, map: &mut Map) -> Option<usize> {
    adopt(examples::named(BUILT_IN[which].1).document.map()?, 0, map)
}

pub fn add_tileset(tileset: Tileset, map: &mut Map) -> usize {
    let name = unused_name(&tileset.name, map.tilesets.iter().map(|own| own.name.as_str()));
    map.tilesets.push(Tileset { name, ..tileset });
    map.tilesets.len() - 1
}

pub fn add_layer(layer: Layer, index: usize, map: &mut Map) -> Selection {
    let name = unused_name(&layer.name, map.layers.iter().map(|own| own.name.as_str()));
    map.layers.insert(index, Layer { name, ..layer });
    Selection::Layer(index)
}

/// Adds a built-in tileset too if the map has none that will do, so that the layer works at once.
/// A plain layer goes behind the auto-tiled ones, where backgrounds belong.
pub fn new_layer(is_dressed: bool, shown_tileset: usize, map: &mut Map) -> Option<Selection> {
    let will_do = |&index: &usize| {
        map.tilesets.get(index).is_some_and(|tileset| !is_dressed || tileset.auto.is_some())
    };
    let found = std::iter::once(shown_tileset).chain(0..map.tilesets.len()).find(will_do);
    let tileset = found.or_else(|| {
        add_built_in(
            usize::from(matches!(map.player.mover, crate::map::PlayerMover::Platformer(_))),
            map,
        )
    })?;
    let dressed_by = is_dressed.then(|| map.tilesets[tileset].name.clone());
    let first_dressed =
        map.layers.iter().position(|layer| layer.dressed_by.is_some()).filter(|_| !is_dressed);
    map.shows_collision &= !is_dressed;
    let layer = Layer {
        name: if is_dressed { "walls" } else { "art" }.to_owned(),
        dressed_by,
        ..Layer::default()
    };
    Some(add_layer(layer, first_dressed.unwrap_or(map.layers.len()), map))
}
