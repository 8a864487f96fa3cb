//! Where the collision and the art disagree: walls that have no art, and ground that is no wall.

use super::art::Art;
use super::grid_window::GridWindow;
use super::layers::RoughTiles;
use super::pictures::Props;
use super::sketch::Sketch;
use super::{palette, tiles};
use crate::collision::tiles::{Cell, Grid};
use crate::map::{AutoTiler, Map, PlacedLayer, TerrainId, Tile, TileCollision};
use crate::math::{Aabb, IVec2, Vec2};

/// A visible layer that lies still on the map, and so can stand for collision.
struct FixedLayer<'a> {
    index: usize,
    tiler: AutoTiler<'a>,
    rough: RoughTiles,
    /// Whether it lies behind a layer that shows the collision grid.
    is_backdrop: bool,
}

/// Tells which collision cells have art.
struct Coverage<'a> {
    map: &'a Map,
    art: &'a Art,
    layers: Vec<FixedLayer<'a>>,
    carried: TileCollision,
    /// For each tileset, whether any of its tiles carries collision.
    marks_collision: Vec<bool>,
}

impl<'a> Coverage<'a> {
    fn of(map: &'a Map, art: &'a Art) -> Self {
        let mut layers: Vec<FixedLayer<'_>> = Vec::new();
        let mut has_walls = false;
        for (index, layer) in map.layers.iter().enumerate() {
            let placed = PlacedLayer::new(map, layer);
            if !placed.is_visible() || !placed.is_fixed() {
                continue;
            }
            if layer.dresses_collision() && !has_walls {
                has_walls = true;
                for behind in &mut layers {
                    behind.is_backdrop = !map.layers[behind.index].in_front;
                }
            }
            let tiler = AutoTiler::new(map, layer);
            layers.push(FixedLayer {
                index,
                rough: RoughTiles::new(map, layer),
                tiler,
                is_backdrop: false,
            });
        }
        let marks = |tileset: &crate::map::Tileset| {
            tileset.tiles.iter().any(|info| info.collision != Cell::Empty)
        };
        let marks_collision = map.tilesets.iter().map(marks).collect();
        Self { map, art, layers, carried: TileCollision::of(map), marks_collision }
    }

    /// Whether every cell of this kind has art, wherever it is and whatever terrain is painted there.
    fn always_covers(&self, cell: Cell) -> bool {
        self.layers.iter().any(|layer| {
            let source = layer.tiler.source;
            let mut painted =
                (0..self.map.terrains.len()).map(TerrainId::new).chain([TerrainId::NONE]);
            source.walls.is_some()
                && painted.all(|terrain| {
                    (source.painted.is_none() && terrain != TerrainId::NONE)
                        || (self.stands_for_collision(layer, terrain)
                            && layer.rough.of(source.sample(terrain, cell), &layer.tiler)
                                != Tile::NONE)
                })
        })
    }

    /// Whether a terrain that is painted on a layer, or the walls where none is, can be art for collision.
    fn stands_for_collision(&self, layer: &FixedLayer<'_>, painted: TerrainId) -> bool {
        let source = layer.tiler.source;
        source.collision.is_some()
            && source.terrain(painted).is_none_or(|terrain| terrain.collision != Cell::Empty)
    }

    /// The tile that is painted by hand on a layer, in the middle of a collision cell.
    fn painted_at(&self, layer: &FixedLayer<'_>, place: IVec2) -> Tile {
        let layer = &self.map.layers[layer.index];
        if layer.cell_size.is_none() && layer.offset == [0.0; 2] {
            return layer.tiles.0.get(place);
        }
        let point =
            (place.as_vec2() + 0.5) * Vec2::from(self.map.cell_size) - Vec2::from(layer.offset);
        layer.tiles.0.get((point / self.map.cell_size_of(layer)).floor().as_ivec2())
    }

    /// Whether a cell has art. Unless `is_near`, the tiles of rules that may not apply are not looked for.
    ///
    /// A painted tile counts if it carries collision, or is painted on the auto-tiles. Any other counts
    /// only if its tileset does not say which tiles collide, and its layer is no backdrop.
    fn covers(&self, place: IVec2, is_near: bool) -> bool {
        self.layers.iter().rev().any(|layer| {
            let tile = self.painted_at(layer, place);
            let sample = layer.tiler.source.at(place);
            let is_dressed =
                sample.shape != Cell::Empty && self.stands_for_collision(layer, sample.terrain);
            if let Some(tileset) = tile.tileset() {
                let is_marked = self.marks_collision.get(tileset) == Some(&true);
                if is_dressed
                    || (!is_marked && !layer.is_backdrop)
                    || self.carried.by(tile) != Cell::Empty
                {
                    return true;
                }
            }
            let has_rule_tile = || {
                let cache = &self.art.tile_cache;
                !self.map.layers[layer.index].rules().is_empty()
                    && (!is_near
                        || !cache
                            .resolve(self.map, layer.index, &layer.tiler, [place; 2])
                            .at(place)
                            .is_empty())
            };
            is_dressed && (layer.rough.of(sample, &layer.tiler) != Tile::NONE || has_rule_tile())
        })
    }

    /// Whether a cell has a tile or a terrain that carries collision.
    fn looks_solid(&self, place: IVec2) -> bool {
        self.layers.iter().any(|layer| {
            let source = layer.tiler.source;
            let terrain = source.collision.and_then(|_| source.terrain(source.at(place).terrain));
            terrain.is_some_and(|terrain| terrain.collision != Cell::Empty)
                || self.carried.by(self.painted_at(layer, place)) != Cell::Empty
        })
    }
}

/// The cells in view whose middles lie under a decoration of a layer that is seen and keeps still.
fn pictured_cells(map: &Map, visible: Aabb) -> Grid<bool> {
    /// Decorations that cover more than this together are not looked at.
    const MAX_CELLS: i32 = 1 << 20;
    let props = Props::of(map);
    let cell_size = Vec2::from(map.cell_size);
    let mut cells = Grid::empty(map.cells.size());
    let mut cells_left = MAX_CELLS;
    let shown = visible.grown(cell_size.max_element()).intersection(map.bounds());
    for (index, layer) in map.layers.iter().enumerate() {
        let placed = PlacedLayer::new(map, layer);
        for (marker, sprite) in props.on(index).filter(|_| placed.is_visible() && placed.is_fixed())
        {
            let area =
                marker.extent(Vec2::from(sprite.frame_size) * sprite.scale).intersection(shown);
            let [first, end] =
                [area.min, area.max].map(|corner| (corner / cell_size - 0.5).ceil().as_ivec2());
            let size = end.saturating_sub(first).max(IVec2::ZERO);
            cells_left -= size.element_product();
            if cells_left < 0 {
                return cells;
            }
            for y in (first.y..end.y).filter(|_| size.x > 0) {
                cells.write(first.with_y(y), &vec![true; size.x as usize]);
            }
        }
    }
    cells
}

/// Draws the collision cells that no visible art stands for, so that nothing unseen can stop or
/// hurt the player.
pub fn draw_bare_collision(map: &Map, art: &Art, sketch: &mut Sketch) {
    if map.cells.is_blank() {
        return;
    }
    let coverage = Coverage::of(map, art);
    let may_be_bare = Cell::ALL.map(|cell| cell != Cell::Empty && !coverage.always_covers(cell));
    if !may_be_bare.contains(&true) {
        return;
    }
    let collision_map = map.collision_map();
    let is_near = !tiles::are_small(&collision_map, sketch);
    let pictured = pictured_cells(map, sketch.view.visible());
    let is_bare = |place: IVec2, cell: Cell| {
        may_be_bare[cell as usize] && !pictured.get(place) && !coverage.covers(place, is_near)
    };
    tiles::draw_some_collision(&collision_map, is_bare, true, sketch);
}

/// Marks the cells that look like ground, and that the player passes through.
pub fn draw_false_ground(map: &Map, art: &Art, sketch: &mut Sketch) {
    let window =
        GridWindow::of(sketch.view.visible(), Vec2::ZERO, map.cell_size.into(), map.cells.size());
    let Some(window) = window else { return };
    let coverage = Coverage::of(map, art);
    let colour_at = |place: IVec2| {
        let is_false = map.cells.get(place) == Cell::Empty && coverage.looks_solid(place);
        if is_false { palette::FALSE_GROUND.0 } else { [0; 4] }
    };
    window.draw_blocks(colour_at, [140; 4], sketch);
}
