//! Tile layers, drawn tile by tile or from afar as one small image.

use super::art::{Art, TileImage};
use super::bitmap::premultiplied;
use super::grid_window::GridWindow;
use super::sketch::{Quad, Sketch};
use crate::collision::tiles::Flip;
use crate::map::{AutoTiler, Layer, Map, Tile};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// Below this size on screen, a layer's tiles are drawn as plain blocks.
const DETAIL_POINTS: f32 = 4.0;
/// So they are when more cells than this can be seen.
const MAX_DETAILED_TILES: i32 = 25_000;

/// How faithfully a layer is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Tiles that are very small or very many become blocks.
    Adaptive,
    /// Every tile is drawn, however many there are.
    Full,
}

/// Lists the visible layers that lie in front of the player, or those behind.
pub fn visible_layers(map: &Map, in_front: bool) -> impl Iterator<Item = &Layer> {
    map.layers.iter().filter(move |layer| layer.visible && layer.in_front == in_front)
}

/// Draws the visible layers that lie in front of the player, or those behind.
pub fn draw_layers(map: &Map, art: &Art, in_front: bool, sketch: &mut Sketch) {
    for layer in visible_layers(map, in_front) {
        draw_layer(map, layer, art, Detail::Adaptive, sketch);
    }
}

/// Draws the part of a layer that can be seen, with its auto-tiles.
pub fn draw_layer(map: &Map, layer: &Layer, art: &Art, detail: Detail, sketch: &mut Sketch) {
    let tiler = AutoTiler::new(map, layer);
    let cell_size = map.cell_size_of(layer);
    // A large tile can be seen although its cell cannot.
    let reach = sketch.view.visible().grown(art.reach_px);
    let Some(window) = GridWindow::of(reach, layer.offset.into(), cell_size, tiler.size()) else {
        return;
    };
    let colour = layer.tint.map_or([255; 3], |tint| tint.0);
    let tint = premultiplied(colour, (layer.opacity * 255.0).round() as u8);

    let size = window.size();
    let is_far = cell_size.min_element() * sketch.view.zoom < DETAIL_POINTS
        || size.element_product() > MAX_DETAILED_TILES;
    if is_far && detail == Detail::Adaptive {
        window.draw_blocks(|place| art.mean(tiler.rough_tile(place)), tint, sketch);
        return;
    }
    // Going through a mirrored window gives the layer's order of drawing.
    let mirror = layer.order.flip();
    for y in 0..size.y {
        for x in 0..size.x {
            let place = window.first + mirror.place_after(ivec2(x, y), size);
            let tile = tiler.tile(place);
            if tile == Tile::NONE {
                continue;
            }
            let image = art.look(tile).unwrap_or_else(|| TileImage::placeholder(cell_size));
            let foot = window.corner_of(place + IVec2::Y);
            sketch.image(image.bitmap, tint, quad_of(image, tile.flip(), foot));
        }
    }
}

/// Places a tile. It stands on `foot`, the bottom left corner of its cell, however large it is.
fn quad_of(image: TileImage<'_>, flip: Flip, foot: Vec2) -> Quad {
    let Vec2 { x: width, y: height } = image.size_px;
    let diagonal =
        if flip.has(Flip::DIAGONAL) { vec2(height, -width) } else { vec2(width, -height) };
    let bottom_left = foot + image.offset_px;
    let area = Aabb::between(bottom_left, bottom_left + diagonal);
    Quad { area, corner: image.corner, texels: image.texels, flip }
}

/// Draws one tile fitted into `area`, as on a palette.
pub fn draw_lone_tile(art: &Art, tile: Tile, area: Aabb, sketch: &mut Sketch) {
    let Some(image) = art.look(tile) else { return };
    let mut quad = quad_of(image, tile.flip(), Vec2::ZERO);
    let scale = (area.size() / quad.area.size()).min_element();
    quad.area = Aabb::around(area.centre(), quad.area.size() * (scale / 2.0));
    sketch.image(image.bitmap, [255; 4], quad);
}

/// Returns the map's area, grown as far as its visible layers are shifted. Tiled draws the same area.
pub fn art_bounds(map: &Map) -> Aabb {
    let visible = map.layers.iter().filter(|layer| layer.visible);
    let shifted = visible.map(|layer| map.bounds().moved(layer.offset.into()));
    shifted.fold(map.bounds(), Aabb::union)
}
