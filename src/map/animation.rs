//! Animated tiles.

use std::collections::BTreeMap;

use super::{AnimationFrame, Map, Tile};

/// The frames of each of a map's animated tiles.
#[derive(Debug, Default)]
pub struct Animations(BTreeMap<Tile, Vec<AnimationFrame>>);

impl Animations {
    /// Of two entries for one tile, the first counts.
    pub fn of(map: &Map) -> Self {
        let mut animations = BTreeMap::new();
        for (index, tileset) in map.tilesets.iter().enumerate() {
            for info in tileset.tiles.iter().filter(|info| !info.animation.is_empty()) {
                animations
                    .entry(Tile::new(index, info.place()))
                    .or_insert_with(|| info.animation.clone());
            }
        }
        Self(animations)
    }

    /// What is drawn for a tile on a frame of the game. All cells with one tile keep in step.
    #[inline]
    pub fn tile_at(&self, tile: Tile, game_frame: u32) -> Tile {
        let Some(frames) = self.0.get(&tile.unflipped()) else { return tile };
        let length: u64 = frames.iter().map(|frame| u64::from(frame.frames)).sum();
        let mut left = u64::from(game_frame) % length;
        for frame in frames {
            if left < frame.frames.into() {
                return tile.at_place(frame.place());
            }
            left -= u64::from(frame.frames);
        }
        tile
    }
}
