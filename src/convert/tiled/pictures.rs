//! The pictures of Tiled's tile objects.

use super::tilesets::Tilesets;
use crate::collision::tiles::Flip;
use crate::convert::common::draft::MAX_TILE_PX;
use crate::convert::common::notes::Notes;
use crate::map::{AnimationFrame, Map, Marker, Tile};
use crate::math::{IVec2, Vec2};
use crate::pattern::Sprite;

/// The sprite that shows a tile without its flips, and a name for a type that has it.
pub fn sprite_of(
    tile: Tile,
    tilesets: &Tilesets,
    map: &Map,
    notes: &mut Notes,
) -> Option<(Sprite, String)> {
    let tileset = &map.tilesets[tile.tileset()?];
    let frames = tilesets.info_of(tile, map).map_or(&[][..], |info| &info.animation);
    let shown = frames.first().map_or(tile, |frame| tile.at_place(frame.place()));
    let mut sprite =
        Sprite { frame_size: tilesets.size_of(shown, map).into(), ..Sprite::default() };
    let name = if let Some(info) = tilesets.info_of(shown, map).filter(|info| !info.image.is_none())
    {
        sprite.image = info.image.clone();
        sprite.corner = tilesets.parts.get(&shown).map_or([0.0; 2], |part| part.corner);
        info.image.stem()
    } else {
        sprite.image = tileset.image.clone();
        sprite.corner =
            tileset.corner_of(shown.place()).as_vec2().min(Vec2::splat(MAX_TILE_PX)).into();
        &tileset.name
    };
    let follows = |[last, next]: &[AnimationFrame; 2]| {
        next.place() == last.place() + IVec2::X && next.frames == last.frames
    };
    if frames.len() > 1
        && sprite.image == tileset.image
        && tileset.spacing == 0
        && frames.array_windows().all(follows)
    {
        sprite.frames = frames.len() as u32;
        sprite.frame_time = frames[0].frames;
    } else if frames.len() > 1 {
        notes.approximated("an animated object shows its first frame, unless its frames lie in a row and take equally long");
    }
    if tileset.transparent.is_some() {
        notes.left_out("the clear colour in the pictures of objects");
    }
    (!sprite.image.is_none()).then(|| (sprite, name.to_owned()))
}

/// Has a marker show its picture with a tile's flips, turned and at a size. Upside down is mirrored and
/// half turned.
pub fn pose(marker: &mut Marker, flip: Flip, angle_deg: f32, scale: Vec2) {
    let is_upside_down = flip.has(Flip::VERTICAL);
    marker.mirrored = flip.has(Flip::HORIZONTAL) != is_upside_down;
    marker.rotation = (angle_deg + if is_upside_down { 180.0 } else { 0.0 }) % 360.0 + 0.0;
    marker.scale = scale.clamp(Vec2::splat(0.001), Vec2::splat(1000.0)).into();
}
