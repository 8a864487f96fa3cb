//! Tile layers, drawn tile by tile or from afar as one small image.
//!
//! A map may have hundreds of layers, so those on one side of the player share two budgets: one for tiles
//! and one for blocks. A layer that does not fit is drawn more coarsely, and is never left out.

use std::cell::OnceCell;

use super::art::{Art, TileImage};
use super::bitmap::premultiplied;
use super::grid_window::{Blocks, GridWindow};
use super::image_layers::draw_image_layer;
use super::pictures::{Props, draw_frame};
use super::sketch::{Quad, Sketch};
use crate::collision::tiles::{Cell, Flip};
use crate::map::{
    AutoTiler, LaidTile, Layer, Map, PlacedLayer, RepeatedGrid, Sample, TerrainId, Tile, Viewpoint,
};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};
use crate::sim::SpriteFrame;

/// Below this size on screen, a layer's tiles are drawn as plain blocks.
const DETAIL_POINTS: f32 = 4.0;
/// So they are when more cells than this can be seen, except in a game.
const MAX_DETAILED_TILES: usize = 25_000;
/// The most tiles that are drawn one by one, over all the layers on one side of the player.
const MAX_SHARED_TILES: usize = 150_000;
/// The most blocks that those layers are drawn with. Each is a texel, which is uploaded on every frame.
const MAX_SHARED_BLOCKS: usize = 8_000_000;
/// Blocks are never much smaller than this on screen, whatever the budget.
const FINEST_BLOCK_POINTS: f32 = 2.0;

/// A map's layers, as a camera sees them on one frame. They are given apart from the world, so that
/// the editor can show an edit before the simulation has caught up with it.
#[derive(Clone, Copy, Debug)]
pub struct TileLayers<'a> {
    pub map: &'a Map,
    pub art: &'a Art,
    /// The playfield.
    pub bounds: Aabb,
    /// Whether all of the collision grid is drawn, rather than just what has no art.
    pub shows_collision: bool,
    pub viewpoint: Viewpoint,
    /// The index of a layer that is being painted on, and so is drawn without its repeats.
    pub painted_layer: Option<usize>,
}

impl<'a> TileLayers<'a> {
    /// The layers at rest, with the collision shown as the map says.
    pub fn of(map: &'a Map, art: &'a Art) -> Self {
        Self {
            map,
            art,
            bounds: map.bounds(),
            shows_collision: map.shows_collision,
            viewpoint: Viewpoint::at_rest(map),
            painted_layer: None,
        }
    }

    /// Lists the indices of the visible layers that lie in front of the player, or of those behind.
    pub fn visible(self, in_front: bool) -> impl Iterator<Item = usize> {
        (0..self.map.layers.len()).filter(move |&index| {
            self.placed(index).is_visible() && self.map.layers[index].in_front == in_front
        })
    }

    fn placed(self, index: usize) -> PlacedLayer<'a> {
        PlacedLayer::new(self.map, &self.map.layers[index])
    }

    /// Draws the visible layers that lie in front of the player, or those behind.
    pub fn draw(self, in_front: bool, sketch: &mut Sketch) {
        let parts: Vec<VisiblePart<'_>> = self
            .visible(in_front)
            .filter_map(|index| VisiblePart::of(self, index, sketch))
            .collect();
        let first_detailed = first_within_budget(&parts);
        let mut parts_left = parts.iter().enumerate().peekable();
        let props = Props::of(self.map);
        for index in self.visible(in_front) {
            self.draw_image(index, sketch);
            if let Some((number, part)) = parts_left.next_if(|(_, part)| part.index == index) {
                if part.is_far || number < first_detailed {
                    part.draw_blocks(MAX_SHARED_BLOCKS / parts.len(), sketch);
                } else {
                    part.draw_cached_tiles(sketch);
                }
            }
            self.draw_props(&props, index, sketch);
        }
    }

    /// Draws the image of the layer with this index, if it has one.
    pub fn draw_image(self, index: usize, sketch: &mut Sketch) {
        let placed = self.placed(index);
        if !placed.layer.image.is_none() {
            let bitmap = self.art.layer_image(&placed.layer.image);
            draw_image_layer(placed, bitmap, self.viewpoint, self.bounds, tint_of(placed), sketch);
        }
    }

    /// Draws the decorations that lie on the layer with this index.
    pub fn draw_props(self, props: &Props<'_>, index: usize, sketch: &mut Sketch) {
        let placed = self.placed(index);
        let origin = placed.origin(self.viewpoint).as_vec2() - Vec2::from(placed.layer.offset);
        for (marker, sprite) in props.on(index) {
            let frame = SpriteFrame::of_marker(marker, sprite, self.viewpoint.frame);
            let position = origin + Vec2::from(marker.position);
            draw_frame(
                self.art.layer_image(&sprite.image),
                frame,
                position,
                tint_of(placed),
                sketch,
            );
        }
    }

    /// Draws every tile of one layer that can be seen, however many those are. None is kept, so the map
    /// need only share its tilesets with that of the art.
    pub fn draw_every_tile(self, index: usize, sketch: &mut Sketch) {
        let Some(part) = VisiblePart::of(self, index, sketch) else { return };
        let GridWindow { first, last, .. } = part.window;
        let band_rows = part.tiler.band_rows();
        let mut tops: Vec<i32> = (first.y..=last.y).step_by(band_rows as usize).collect();
        if part.placed.layer.order.flip().has(Flip::VERTICAL) {
            tops.reverse();
        }
        for top in tops {
            let band_last = ivec2(last.x, last.y.min(top + band_rows - 1));
            for (first_cell, size) in part.grid.copies_within(ivec2(first.x, top), band_last) {
                let first_place = part.grid.source_of(first_cell);
                for (place, tile) in part.tiler.tiles_within(first_place, size) {
                    part.draw_tile(tile, place - first_place + first_cell, sketch);
                }
            }
        }
    }
}

fn tint_of(placed: PlacedLayer<'_>) -> [u8; 4] {
    let colour = placed.layer.tint.map_or([255; 3], |tint| tint.0);
    premultiplied(colour, (placed.opacity() * 255.0).round() as u8)
}

/// The rough tile of each terrain and shape, worked out when it is first asked for.
pub(super) struct RoughTiles(Vec<[OnceCell<Tile>; Cell::ALL.len()]>);

impl RoughTiles {
    pub fn new(map: &Map, layer: &Layer) -> Self {
        let count = if layer.is_auto_tiled() { map.terrains.len() + 1 } else { 1 };
        Self(vec![Default::default(); count])
    }

    /// `tiler` must be that of the same layer.
    #[inline]
    pub fn of(&self, sample: Sample, tiler: &AutoTiler<'_>) -> Tile {
        *self.0[sample.terrain.number()][sample.shape as usize]
            .get_or_init(|| tiler.rough_tile(sample))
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

/// The cells of a layer that can be seen.
struct VisiblePart<'a> {
    layers: TileLayers<'a>,
    index: usize,
    placed: PlacedLayer<'a>,
    tint: [u8; 4],
    tiler: AutoTiler<'a>,
    rough: RoughTiles,
    grid: RepeatedGrid,
    /// The area whose cells may reach into the view.
    reach: Aabb,
    window: GridWindow,
    /// Whether its tiles are too small or too many to be drawn one by one.
    is_far: bool,
}

impl<'a> VisiblePart<'a> {
    fn of(layers: TileLayers<'a>, index: usize, sketch: &Sketch) -> Option<Self> {
        let view = sketch.view;
        let placed = layers.placed(index);
        let layer = placed.layer;
        if !layer.image.is_none() && !layer.is_auto_tiled() && layer.tiles.0.is_blank() {
            return None;
        }
        let tiler = AutoTiler::new(layers.map, layer);
        let grid = if layers.painted_layer == Some(index) {
            placed.single_tile_grid(tiler.size(), layers.viewpoint)
        } else {
            placed.tile_grid(tiler.size(), layers.viewpoint)
        };
        let shown = if placed.is_fixed() {
            view.visible()
        } else {
            view.visible().intersection(layers.bounds)
        };
        // A large tile can be seen although its cell cannot.
        let reach = shown.grown(layers.art.reach_px + tiler.max_shift_px());
        let window = GridWindow::of(reach, grid.origin, grid.cell_size, grid.size)?;
        let max_tiles = if sketch.is_for_game { MAX_SHARED_TILES } else { MAX_DETAILED_TILES };
        let is_far = grid.cell_size.min_element() * view.zoom < DETAIL_POINTS
            || window.size().as_vec2().element_product() > max_tiles as f32;
        let rough = RoughTiles::new(layers.map, layer);
        Some(Self {
            layers,
            index,
            placed,
            tint: tint_of(placed),
            tiler,
            rough,
            grid,
            reach,
            window,
            is_far,
        })
    }

    fn cell_count(&self) -> usize {
        self.window.size().x as usize * self.window.size().y as usize
    }

    fn tile_count(&self) -> usize {
        let GridWindow { first, last, .. } = self.window;
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        cells.filter(|&cell| self.rough_tile(cell) != Tile::NONE).count()
    }

    /// The tile that stands for a cell from afar.
    #[inline]
    fn rough_tile(&self, cell: IVec2) -> Tile {
        let place = self.grid.source_of(cell);
        match self.placed.layer.tiles.0.get(place) {
            Tile::NONE => self.rough.of(self.tiler.source.at(place), &self.tiler),
            painted => painted,
        }
    }

    /// Draws it as one image of about `max_blocks` texels at most. To get there, squares of cells are
    /// treated as the cells of a coarser grid.
    fn draw_blocks(&self, max_blocks: usize, sketch: &mut Sketch) {
        let RepeatedGrid { origin, cell_size, size, .. } = self.grid;
        let mut side_cells = (self.cell_count() as f32 / max_blocks as f32).sqrt().ceil() as i32;
        let side_points = side_cells as f32 * cell_size.max_element() * sketch.view.zoom;
        if side_points <= FINEST_BLOCK_POINTS {
            // The window skips at least as many cells by itself.
            side_cells = 1;
        }
        let squares = (size + side_cells - 1) / side_cells;
        let square_size = cell_size * side_cells as f32;
        let Some(window) = GridWindow::of(self.reach, origin, square_size, squares) else { return };
        let mut blocks = window.blocks(sketch.view.zoom);
        for (axis, lines) in [&mut blocks.columns, &mut blocks.rows].into_iter().enumerate() {
            for line in lines {
                *line = self.grid.source_of(IVec2::AXES[axis] * *line * side_cells)[axis];
            }
        }
        blocks.draw(self.rough_colours(&blocks), self.tint, sketch);
    }

    /// The colours that stand for the cells of some blocks.
    fn rough_colours(&self, Blocks { columns, rows, .. }: &Blocks) -> Vec<[u8; 4]> {
        let art = self.layers.art;
        let source = self.tiler.source;
        let mut colours = vec![[0; 4]; columns.len() * rows.len()];
        if self.placed.layer.is_auto_tiled() {
            let terrains = source.painted.map(|grid| grid.read_crossings(columns, rows));
            let cells = source.collision.map(|grid| grid.read_crossings(columns, rows));
            let mut known = vec![[None; Cell::ALL.len()]; TerrainId::MAX_TERRAINS + 1];
            for (index, colour) in colours.iter_mut().enumerate() {
                let terrain = terrains.as_ref().map_or(TerrainId::NONE, |terrains| terrains[index]);
                let cell = cells.as_ref().map_or(Cell::Empty, |cells| cells[index]);
                *colour = *known[terrain.number()][cell as usize].get_or_insert_with(|| {
                    art.mean(self.rough.of(source.sample(terrain, cell), &self.tiler))
                });
            }
        }
        let painted = &self.placed.layer.tiles.0;
        if !painted.is_blank() {
            for (colour, tile) in colours.iter_mut().zip(painted.read_crossings(columns, rows)) {
                if tile != Tile::NONE {
                    *colour = art.mean(tile);
                }
            }
        }
        colours
    }

    fn draw_cached_tiles(&self, sketch: &mut Sketch) {
        let TileLayers { map, art, .. } = self.layers;
        // Going through a mirrored rectangle gives the layer's order of drawing.
        let mirror = self.placed.layer.order.flip();
        for (first_cell, size) in self.grid.copies_within(self.window.first, self.window.last) {
            let first = self.grid.source_of(first_cell);
            let resolved =
                art.tile_cache.resolve(map, self.index, &self.tiler, [first, first + size - 1]);
            let mut tiles = Vec::new();
            for y in 0..size.y {
                for x in 0..size.x {
                    let step = mirror.place_after(ivec2(x, y), size);
                    let shown = self.tiler.shown(first + step, resolved.at(first + step));
                    tiles.extend(shown.map(|laid| (first_cell + step, laid)));
                }
            }
            self.tiler.sort_for_drawing(&mut tiles);
            for (cell, laid) in tiles {
                self.draw_tile(laid, cell, sketch);
            }
        }
    }

    #[inline]
    fn draw_tile(&self, laid: LaidTile, cell: IVec2, sketch: &mut Sketch) {
        let art = self.layers.art;
        let tile = art.animations.tile_at(laid.tile, self.layers.viewpoint.frame);
        let image =
            art.tile_image(tile).unwrap_or_else(|| TileImage::placeholder(self.grid.cell_size));
        let foot = self.window.corner_of(cell + IVec2::Y) + laid.shift();
        let opacity = laid.opacity(self.placed.layer);
        let tint = if opacity == 1.0 {
            self.tint
        } else {
            self.tint.map(|level| (f32::from(level) * opacity).round() as u8)
        };
        sketch.image(image.bitmap, tint, quad_of(image, tile.flip(), foot));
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

/// Returns the map's area, grown as far as its visible tile layers are shifted. Tiled draws the same area.
pub fn art_bounds(map: &Map) -> Aabb {
    let is_drawn =
        |layer: &&Layer| PlacedLayer::new(map, layer).is_visible() && layer.image.is_none();
    let visible = map.layers.iter().filter(is_drawn);
    let shifted = visible.map(|layer| map.bounds().moved(layer.offset.into()));
    shifted.fold(map.bounds(), Aabb::union)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Figure, View};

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
        TileLayers::of(&map, &Art::of(&map)).draw(false, &mut sketch);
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
