//! The tilesets that are built in, and adding tilesets and layers to a map.

use std::path::Path;

use super::adoption::{Adopter, OnClash};
use crate::editor::support::examples;
use crate::file::decode_image;
use crate::map::{AnimationFrame, Layer, Link, Map, PlayerMover, SavedStamp, TileBlock, Tileset};
use crate::math::{IVec2, Vec2, ivec2};
use crate::schema::link::embed_image;
use crate::schema::unused_name;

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
        Adopter::new(examples::named(example).document.map()?, OnClash::KeepBoth).tileset(0, map)
    }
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
    } else if let Some(first) = map.layers.iter().position(Layer::dresses_collision) {
        // Backgrounds belong behind the walls.
        index = first;
    }
    let name = if is_auto_tiled { "walls" } else { "art" };
    Some(insert_layer(Layer { name: name.to_owned(), ..layer }, index, map))
}

/// Inserts a layer under an unused name like its own, and returns `index`.
pub fn insert_layer(layer: Layer, index: usize, map: &mut Map) -> usize {
    let name = unused_name(&layer.name, map.layers.iter().map(|own| own.name.as_str()));
    map.layers.insert(index, Layer { name, ..layer });
    index
}

/// Adds an image of this size in front of the other images at the back, and returns the layer's index.
/// It starts as a sky that fills the screen, and seems nearer than those behind it.
pub fn add_image_layer(image: Link, size: IVec2, map: &mut Map) -> usize {
    const PARALLAX_BY_DEPTH: [f32; 4] = [0.3, 0.5, 0.7, 0.85];
    let index = map.layers.iter().take_while(|own| !own.image.is_none()).count();
    let parallax = PARALLAX_BY_DEPTH[index.min(PARALLAX_BY_DEPTH.len() - 1)];
    let is_upright = map.scrolling().is_some_and(|scrolling| scrolling.axis() == 1);
    let mut layer = Layer { name: image.stem().to_owned(), image, ..Layer::default() };
    let to_fill = map.screen_size() / size.as_vec2();
    if is_upright {
        layer.parallax = [0.0, parallax];
        layer.repeats_y = true;
        layer.image_scale = to_fill.x;
    } else {
        layer.parallax = [parallax, 0.0];
        layer.repeats_x = true;
        layer.image_scale = to_fill.y;
    }
    layer.image_scale = ((layer.image_scale * 100.0).ceil() / 100.0).clamp(0.01, 100.0);
    insert_layer(layer, index, map)
}

/// Adds the built-in sky that suits the player: space for a ship, and dusk for a hero. Returns the
/// index of its front layer.
pub fn add_sky(map: &mut Map) -> Option<usize> {
    let names: &[&str] = match map.player.mover {
        PlayerMover::Ship(_) => &["nebula", "stars"],
        PlayerMover::Platformer(_) => &["dusk"],
    };
    let mut front = None;
    for name in names {
        let png = examples::built_in_image(Path::new(&format!("skies/{name}.png")))?;
        let image = embed_image(&mut map.images, name, png);
        let (width, height) = decode_image(map, &image).ok()?.dimensions();
        front = Some(add_image_layer(image, ivec2(width as i32, height as i32), map));
    }
    front
}

/// Cuts a tileset into square tiles of this side, and scales those to fill the map's cells.
pub fn set_tile_side(index: usize, side_px: u32, map: &mut Map) {
    let cell_px = Vec2::from(map.cell_size).min_element();
    let tileset = &mut map.tilesets[index];
    tileset.tile_size = [side_px as f32; 2];
    tileset.scale = (cell_px / side_px as f32).clamp(0.01, 100.0);
}

/// Has the first of these tiles of a tileset show all of them in turn.
pub fn animate(tileset: usize, places: &[IVec2], map: &mut Map) {
    let frame =
        |place: &IVec2| AnimationFrame { at: place.as_vec2().into(), ..AnimationFrame::default() };
    if let Some(&first) = places.first() {
        map.tilesets[tileset].info_mut(first).animation = places.iter().map(frame).collect();
    }
}

/// Saves a block of tiles, and returns its index among the stamps.
pub fn add_stamp(tiles: TileBlock, map: &mut Map) -> usize {
    let name = unused_name("stamp", map.stamps.iter().map(|own| own.name.as_str()));
    map.stamps.push(SavedStamp { name, tiles });
    map.stamps.len() - 1
}
