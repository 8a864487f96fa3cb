//! Tile layers, drawn tile by tile or from afar as one small image.
//!
//! A map may have hundreds of layers, so those on one side of the player share two budgets: one for tiles
//! and one for blocks. A layer that does not fit is drawn more coarsely, and is never left out.

use super::art::{Art, TileImage};
use super::bitmap::premultiplied;
use super::grid_window::GridWindow;
use super::sketch::{Quad, Sketch};
use super::view::View;
use crate::collision::tiles::Flip;
use crate::map::{AutoTiler, Layer, Map, Tile};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};

/// Below this size on screen, a layer's tiles are drawn as plain blocks.
const DETAIL_POINTS: f32 = 4.0;
/// So they are when more cells than this can be seen.
const MAX_DETAILED_TILES: i32 = 25_000;
/// The most tiles that are drawn one by one, over all the layers on one side of the player.
const MAX_SHARED_TILES: usize = 150_000;
/// The most blocks that those layers are drawn with. Each is a texel, which is uploaded on every frame.
const MAX_SHARED_BLOCKS: usize = 8_000_000;
/// Blocks are never much smaller than this on screen, whatever the budget.
const FINEST_BLOCK_POINTS: f32 = 2.0;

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
    let parts: Vec<VisiblePart<'_>> = visible_layers(map, in_front)
        .filter_map(|layer| VisiblePart::of(map, layer, art, sketch.view))
        .collect();
    let first_detailed = first_within_budget(&parts);
    for (index, part) in parts.iter().enumerate() {
        if part.is_far || index < first_detailed {
            part.draw_blocks(art, MAX_SHARED_BLOCKS / parts.len(), sketch);
        } else {
            part.draw_tiles(art, sketch);
        }
    }
}

/// Returns the index from which on the layers' tiles fit in [`MAX_SHARED_TILES`]. The topmost layers are
/// served first, as they hide the others.
fn first_within_budget(parts: &[VisiblePart<'_>]) -> usize {
    let near = parts.iter().enumerate().filter(|(_, part)| !part.is_far);
    // Few maps have so many cells in view that their tiles need counting.
    let cells: usize = near.clone().map(|(_, part)| part.cell_count()).sum();
    if cells <= MAX_SHARED_TILES {
        return 0;
    }
    let mut tiles = 0;
    for (index, part) in near.rev() {
        tiles += part.tile_count();
        if tiles > MAX_SHARED_TILES {
            return index + 1;
        }
    }
    0
}

/// Draws the part of a layer that can be seen, with its auto-tiles.
pub fn draw_layer(map: &Map, layer: &Layer, art: &Art, detail: Detail, sketch: &mut Sketch) {
    let Some(part) = VisiblePart::of(map, layer, art, sketch.view) else { return };
    if part.is_far && detail == Detail::Adaptive {
        part.draw_blocks(art, MAX_SHARED_BLOCKS, sketch);
    } else {
        part.draw_tiles(art, sketch);
    }
}

/// The cells of a layer that can be seen.
struct VisiblePart<'a> {
    layer: &'a Layer,
    tiler: AutoTiler<'a>,
    cell_size: Vec2,
    /// The area whose cells may reach into the view.
    reach: Aabb,
    window: GridWindow,
    /// Whether its tiles are too small or too many to be drawn one by one.
    is_far: bool,
}

impl<'a> VisiblePart<'a> {
    fn of(map: &'a Map, layer: &'a Layer, art: &Art, view: View) -> Option<Self> {
        let tiler = AutoTiler::new(map, layer);
        let cell_size = map.cell_size_of(layer);
        // A large tile can be seen although its cell cannot.
        let reach = view.visible().grown(art.reach_px);
        let window = GridWindow::of(reach, layer.offset.into(), cell_size, tiler.size())?;
        let is_far = cell_size.min_element() * view.zoom < DETAIL_POINTS
            || window.size().element_product() > MAX_DETAILED_TILES;
        Some(Self { layer, tiler, cell_size, reach, window, is_far })
    }

    fn cell_count(&self) -> usize {
        self.window.size().element_product() as usize
    }

    fn tile_count(&self) -> usize {
        let GridWindow { first, last, .. } = self.window;
        let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        places.filter(|&place| self.tiler.rough_tile(place) != Tile::NONE).count()
    }

    fn tint(&self) -> [u8; 4] {
        let colour = self.layer.tint.map_or([255; 3], |tint| tint.0);
        premultiplied(colour, (self.layer.opacity * 255.0).round() as u8)
    }

    /// Draws it as one image of about `max_blocks` texels at most. To get there, squares of cells are
    /// treated as the cells of a coarser grid.
    fn draw_blocks(&self, art: &Art, max_blocks: usize, sketch: &mut Sketch) {
        let mut side_cells = (self.cell_count() as f32 / max_blocks as f32).sqrt().ceil() as i32;
        let side_points = side_cells as f32 * self.cell_size.max_element() * sketch.view.zoom;
        if side_points <= FINEST_BLOCK_POINTS {
            // The window skips at least as many cells by itself.
            side_cells = 1;
        }
        let square_size = self.cell_size * side_cells as f32;
        let squares = (self.tiler.size() + side_cells - 1) / side_cells;
        if let Some(window) =
            GridWindow::of(self.reach, self.layer.offset.into(), square_size, squares)
        {
            let colour_at = |square: IVec2| art.mean(self.tiler.rough_tile(square * side_cells));
            window.draw_blocks(colour_at, self.tint(), sketch);
        }
    }

    fn draw_tiles(&self, art: &Art, sketch: &mut Sketch) {
        let tint = self.tint();
        let size = self.window.size();
        // Going through a mirrored window gives the layer's order of drawing.
        let mirror = self.layer.order.flip();
        for y in 0..size.y {
            for x in 0..size.x {
                let place = self.window.first + mirror.place_after(ivec2(x, y), size);
                let tile = self.tiler.tile(place);
                if tile == Tile::NONE {
                    continue;
                }
                let image =
                    art.tile_image(tile).unwrap_or_else(|| TileImage::placeholder(self.cell_size));
                let foot = self.window.corner_of(place + IVec2::Y);
                sketch.image(image.bitmap, tint, quad_of(image, tile.flip(), foot));
            }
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
    let Some(image) = art.tile_image(tile) else { return };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Figure;

    /// Draws a map whose layers are alike, with their first `painted_rows` full. Returns a figure for each.
    fn figures(layers: u8, size: IVec2, painted_rows: i32) -> Vec<(Vec<Quad>, usize)> {
        let mut map = Map::default();
        map.resize(size, IVec2::ZERO).unwrap();
        let mut layer = Layer::default();
        layer.tiles.grow_to(size);
        for y in 0..painted_rows {
            layer.tiles.0.write(ivec2(0, y), &vec![Tile::new(0, IVec2::ZERO); size.x as usize]);
        }
        // Layers of one tint would be joined into one figure.
        let tinted =
            |index| Layer { tint: Some(crate::value::Colour([index; 3])), ..layer.clone() };
        map.layers = (0..layers).map(tinted).collect();
        let mut sketch = Sketch::new(View::of_image(map.bounds(), 0.5));
        draw_layers(&map, &Art::of(&map), false, &mut sketch);
        let quads_and_texels = |figure| match figure {
            Figure::Tiles { quads, bitmap, .. } => (quads, bitmap.pixels.len()),
            other => panic!("{other:?} is no layer"),
        };
        sketch.figures.into_iter().map(quads_and_texels).collect()
    }

    #[test]
    fn the_topmost_of_many_full_layers_keep_their_tiles_and_the_rest_become_blocks() {
        let counts: Vec<usize> =
            figures(150, ivec2(170, 140), 140).iter().map(|(quads, _)| quads.len()).collect();
        // Six layers of 23,800 tiles fit in 150,000.
        assert_eq!(counts[..144], [1; 144]);
        assert_eq!(counts[144..], [23_800; 6]);
    }

    #[test]
    fn many_sparse_layers_keep_their_tiles() {
        let figures = figures(40, ivec2(170, 140), 2);
        assert_eq!(figures.len(), 40);
        assert!(figures.iter().all(|(quads, _)| quads.len() == 340));
    }

    #[test]
    fn many_large_layers_share_the_blocks() {
        let figures = figures(100, ivec2(400, 400), 400);
        assert_eq!(figures.len(), 100);
        assert!(figures.iter().map(|(_, texels)| texels).sum::<usize>() <= MAX_SHARED_BLOCKS);
        assert!(figures.iter().all(|(quads, _)| quads[0].area.size() == Vec2::splat(3200.0)));
    }
}
