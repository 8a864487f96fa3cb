//! The tilesets that are built in, and adding tilesets and layers to a map.

use crate::document::relink;
use crate::editor::support::examples;
use crate::map::{Layer, Map, PlayerMover, Tileset};
use crate::schema::link::embed_image;
use crate::schema::{NameKind, Reflect, unused_name};

/// A tileset that comes with the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltInTileset {
    Station,
    Ruins,
}

impl BuiltInTileset {
    pub const ALL: [Self; 2] = [Self::Station, Self::Ruins];

    pub fn name(self) -> &'static str {
        match self {
            Self::Station => "Station",
            Self::Ruins => "Ruins",
        }
    }

    /// Copies it from the example that declares it, and returns its index in `map`.
    pub fn add_to(self, map: &mut Map) -> Option<usize> {
        let example = match self {
            Self::Station => "stage1",
            Self::Ruins => "platformer",
        };
        copy_tileset(examples::named(example).document.map()?, 0, map)
    }
}

/// Readies a `part` of `source` for `map`, by copying the embedded things that it links to.
pub fn copy_embedded(part: &mut dyn Reflect, source: &Map, map: &mut Map) {
    relink(part, |used| {
        let key = used.link.key()?;
        match used.kind {
            NameKind::Pattern => Some(map.embed(key, source.embedded_pattern(key)?.clone())),
            _ => Some(embed_image(&mut map.images, key, source.embedded_image(key)?.clone())),
        }
    });
}

/// Copies a tileset of another map, with its images, unless this map has it. Returns its index.
pub fn copy_tileset(source: &Map, index: usize, map: &mut Map) -> Option<usize> {
    let mut tileset = source.tilesets.get(index)?.clone();
    copy_embedded(&mut tileset, source, map);
    let existing = map.tilesets.iter().position(|own| has_same_tiles(own, &tileset));
    Some(existing.unwrap_or_else(|| add_tileset(tileset, map)))
}

/// Whether two tilesets cut one sheet in the same way. Those without a sheet go by their names.
fn has_same_tiles(first: &Tileset, second: &Tileset) -> bool {
    first.image == second.image
        && first.tile_size == second.tile_size
        && first.margin == second.margin
        && first.spacing == second.spacing
        && (!first.image.is_none() || first.name == second.name)
}

/// Adds a tileset under an unused name like its own, and returns its index.
pub fn add_tileset(tileset: Tileset, map: &mut Map) -> usize {
    let name = unused_name(&tileset.name, map.tilesets.iter().map(|own| own.name.as_str()));
    map.tilesets.push(Tileset { name, ..tileset });
    map.tilesets.len() - 1
}

/// Adds a layer, and returns its index. If the map has no tileset that will do, it gets a built-in
/// one, so that the layer works at once.
pub fn add_layer(is_auto_tiled: bool, preferred_tileset: usize, map: &mut Map) -> Option<usize> {
    let will_do = |&index: &usize| {
        map.tilesets.get(index).is_some_and(|tileset| !is_auto_tiled || tileset.auto.is_some())
    };
    let found = std::iter::once(preferred_tileset).chain(0..map.tilesets.len()).find(will_do);
    let tileset = match (found, &map.player.mover) {
        (Some(index), _) => index,
        (None, PlayerMover::Ship(_)) => BuiltInTileset::Station.add_to(map)?,
        (None, PlayerMover::Platformer(_)) => BuiltInTileset::Ruins.add_to(map)?,
    };
    let mut layer = Layer::default();
    let mut index = map.layers.len();
    if is_auto_tiled {
        layer.dressed_by = Some(map.tilesets[tileset].name.clone());
        map.shows_collision = false;
    } else if let Some(first) = map.layers.iter().position(|layer| layer.dressed_by.is_some()) {
        // Backgrounds belong behind the walls.
        index = first;
    }
    let name = if is_auto_tiled { "walls" } else { "art" };
    layer.name = unused_name(name, map.layers.iter().map(|own| own.name.as_str()));
    map.layers.insert(index, layer);
    Some(index)
}
