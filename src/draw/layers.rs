//! Art layers, tile by tile or from afar as one small image.

use super::art::{Art, Bitmap, Look};
use super::sketch::Quad;
use super::{Figure, Sketch};
use crate::collision::tiles::Flip;
use crate::map::{AutoTiler, Layer, Map, Tile};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// Below this size on screen, or above this many, a layer's tiles are drawn as plain blocks.
const DETAIL_POINTS: f32 = 4.0;
const MAX_DETAILED_TILES: i32 = 25_000;
const BLOCK_POINTS: f32 = 2.0;

/// The part of a grid that can be seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub first: IVec2,
    pub last: IVec2,
    origin: Vec2,
    cell_size: Vec2,
}

impl Window {
    pub fn of(visible: Aabb, origin: Vec2, cell_size: Vec2, size: IVec2) -> Option<Self> {
        let [first, last] = [visible.min, visible.max]
            .map(|corner| ((corner - origin) / cell_size).floor().as_ivec2());
        let first = first.max(IVec2::ZERO);
        let last = last.min(size - 1);
        first.cmple(last).all().then_some(Self { first, last, origin, cell_size })
    }

    fn corner_of(self, place: IVec2) -> Vec2 {
        self.origin + place.as_vec2() * self.cell_size
    }

    /// Samples the cells, so that the cost follows the window and not the map.
    pub fn draw_blocks(
        self,
        colour: impl Fn(IVec2) -> [u8; 4],
        tint: [u8; 4],
        sketch: &mut Sketch,
    ) {
        let stride = (BLOCK_POINTS / (self.cell_size * sketch.view.zoom))
            .round()
            .as_ivec2()
            .clamp(IVec2::ONE, self.last + 1);
        // Samples keep to the same cells as the view pans, or they would shimmer.
        let first = self.first / stride * stride;
        let size = (self.last - first) / stride + 1;
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            pixels.extend((0..size.x).map(|x| colour(first + ivec2(x, y) * stride)));
        }
        let area = Aabb { min: self.corner_of(first), max: self.corner_of(self.last + 1) };
        sketch.image(
            &Bitmap::new(size, pixels),
            tint,
            Quad { area, corner: IVec2::ZERO, texels: size, flip: Flip::NONE },
        );
    }
}

/// The visible layers that lie in front of the player, or those behind.
pub fn draw_layers(map: &Map, art: &Art, in_front: bool, sketch: &mut Sketch) {
    for layer in map.layers.iter().filter(|layer| layer.visible && layer.in_front == in_front) {
        draw_layer(map, layer, art, false, sketch);
    }
}

/// If `is_exact`, it draws every tile however many there are.
pub fn draw_layer(map: &Map, layer: &Layer, art: &Art, is_exact: bool, sketch: &mut Sketch) {
    let dressed = AutoTiler::new(map, layer);
    let cell_size = map.cell_size_of(layer);
    let [red, green, blue] = layer.tint.map_or([255; 3], |tint| tint.0);
    let tint =
        super::art::multiplied([red, green, blue, 255], [(layer.opacity * 255.0).round() as u8; 4]);
    let Some(window) = Window::of(
        sketch.view.visible().grown(art.reach_px),
        layer.offset.into(),
        cell_size,
        dressed.size(),
    ) else {
        return;
    };
    let size = window.last - window.first + 1;
    if !is_exact
        && (cell_size.min_element() * sketch.view.zoom < DETAIL_POINTS
            || size.element_product() > MAX_DETAILED_TILES)
    {
        return window.draw_blocks(|place| art.mean(dressed.rough_tile(place)), tint, sketch);
    }
    let backwards = layer.order.flip();
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        let place = window.first + backwards.place_after(ivec2(x, y), size);
        let tile = dressed.tile(place);
        if tile != Tile::NONE {
            let look = art.look(tile).unwrap_or_else(|| Art::placeholder(cell_size));
            sketch.image(
                look.bitmap,
                tint,
                quad_of(look, tile.flip(), window.corner_of(place + IVec2::Y)),
            );
        }
    }
}

/// A tile stands on the bottom left corner of its cell, however large it is.
fn quad_of(look: Look<'_>, flip: Flip, foot: Vec2) -> Quad {
    let size =
        if flip.has(Flip::DIAGONAL) { vec2(look.size_px.y, look.size_px.x) } else { look.size_px };
    let area = Aabb::between(foot + look.offset_px, foot + look.offset_px + vec2(size.x, -size.y));
    Quad { area, corner: look.corner, texels: look.texels, flip }
}

/// Fitted into `area`, as on a palette.
pub fn draw_lone_tile(art: &Art, tile: Tile, area: Aabb, sketch: &mut Sketch) {
    if let Some(look) = art.look(tile) {
        let quad = quad_of(look, tile.flip(), Vec2::ZERO);
        let half_size = quad.area.size() * ((area.size() / quad.area.size()).min_element() / 2.0);
        sketch.image(
            look.bitmap,
            [255; 4],
            Quad { area: Aabb::around(area.centre(), half_size), ..quad },
        );
    }
}

/// The map, and as far beyond it as its layers are shifted. Tiled draws the same area.
pub fn art_bounds(map: &Map) -> Aabb {
    let shifted = map
        .layers
        .iter()
        .filter(|layer| layer.visible)
        .map(|layer| map.bounds().moved(layer.offset.into()));
    shifted.fold(map.bounds(), Aabb::union)
}

impl Sketch {
    /// `quad` is in world coordinates. Neighbours from one bitmap join into one figure.
    fn image(&mut self, image: &std::sync::Arc<Bitmap>, colour: [u8; 4], quad: Quad) {
        let [min, max] =
            [quad.area.min, quad.area.max].map(|corner| self.view.screen_from_world(corner));
        let quad = Quad { area: Aabb { min, max }, ..quad };
        match self.figures.last_mut() {
            _ if !quad.area.overlaps(self.view.viewport) => {}
            Some(Figure::Tiles { bitmap, tint, quads })
                if bitmap.id == image.id && *tint == colour =>
            {
                quads.push(quad)
            }
            _ => self.figures.push(Figure::Tiles {
                bitmap: image.clone(),
                tint: colour,
                quads: vec![quad],
            }),
        }
    }
}
