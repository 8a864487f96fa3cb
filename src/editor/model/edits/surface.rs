//! The collision grid, the tiles of layers and their terrains, as one kind of thing to paint on.

use super::raster::{Block, Run};
use super::stamp::{CellContents, Stamp};
use crate::collision::tiles::Cell;
use crate::map::{AutoTiler, Map, PlacedLayer, TerrainSource, Viewpoint};
use crate::math::{Aabb, IVec2, Vec2};

/// A grid of a map that can be painted on. A layer is given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Collision,
    /// The tiles that are painted on a layer by hand.
    Layer(usize),
    /// The terrains of an auto-tiled layer, and with them the collision.
    Terrain(usize),
}

/// Where a surface's cells lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceGrid {
    pub origin: Vec2,
    pub cell_size: Vec2,
    pub size: IVec2,
}

/// A point outside a grid counts as at most this far from it, so that a stroke from there is not long.
const MAX_OUTSIDE_CELLS: i32 = 1000;

impl SurfaceGrid {
    /// Returns the cell that a point of the world is in, which may be outside the grid.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        let cell = ((point - self.origin) / self.cell_size).floor().as_ivec2();
        cell.clamp(IVec2::splat(-MAX_OUTSIDE_CELLS), self.size + MAX_OUTSIDE_CELLS)
    }

    pub fn nearest_cell(self, point: Vec2) -> IVec2 {
        self.cell_at(point).clamp(IVec2::ZERO, self.size - 1)
    }

    pub fn whole(self) -> Block {
        Block { first: IVec2::ZERO, size: self.size }
    }

    pub fn area_of(self, block: Block) -> Aabb {
        let corner_of = |cell: IVec2| self.origin + cell.as_vec2() * self.cell_size;
        Aabb { min: corner_of(block.first), max: corner_of(block.first + block.size) }
    }
}

impl Surface {
    /// What painting on a layer means at first: shaping its terrain, if it has one of its own.
    pub fn of_layer(map: &Map, index: usize) -> Self {
        let layer = &map.layers[index];
        if layer.is_auto_tiled() && !layer.follows_another() {
            Self::Terrain(index)
        } else {
            Self::Layer(index)
        }
    }

    /// The index of its layer, unless it is the collision grid.
    pub fn layer(self) -> Option<usize> {
        match self {
            Self::Collision => None,
            Self::Layer(index) | Self::Terrain(index) => Some(index),
        }
    }

    /// Its grid while its layer is at rest.
    pub fn grid(self, map: &Map) -> SurfaceGrid {
        let Some(index) = self.layer() else {
            return SurfaceGrid {
                origin: Vec2::ZERO,
                cell_size: map.cell_size.into(),
                size: map.cells.size(),
            };
        };
        let layer = &map.layers[index];
        SurfaceGrid {
            origin: layer.offset.into(),
            cell_size: map.cell_size_of(layer),
            size: map.grid_size_of(layer),
        }
    }

    /// Its grid where the canvas shows that while it is painted on.
    pub fn grid_seen_from(self, map: &Map, viewpoint: Viewpoint) -> SurfaceGrid {
        let mut grid = self.grid(map);
        if let Some(index) = self.layer() {
            grid.origin = PlacedLayer::new(map, &map.layers[index])
                .single_tile_grid(grid.size, viewpoint)
                .origin;
        }
        grid
    }

    pub fn read(self, map: &Map, run: Run) -> Vec<CellContents> {
        let length = run.length as usize;
        match self {
            Self::Collision => {
                let cells = map.cells.read(run.first, length);
                cells.into_iter().map(CellContents::from).collect()
            }
            Self::Layer(index) => {
                let tiles = map.layers[index].tiles.0.read(run.first, length);
                tiles.into_iter().map(CellContents::from).collect()
            }
            Self::Terrain(index) => {
                let source = TerrainSource::of(map, &map.layers[index]);
                (0..run.length)
                    .map(|x| terrain_contents(&source, run.first + IVec2::X * x))
                    .collect()
            }
        }
    }

    pub fn copy(self, map: &Map, block: Block) -> Stamp {
        Stamp {
            size: block.size,
            cells: block.runs().flat_map(|run| self.read(map, run)).collect(),
        }
    }

    /// Copies what a block shows, which on a layer includes its auto-tiles.
    pub fn copy_as_shown(self, map: &Map, block: Block) -> Stamp {
        let Self::Layer(index) = self else { return self.copy(map, block) };
        let tiler = AutoTiler::new(map, &map.layers[index]);
        let resolved = tiler.resolve(block.first, block.size);
        Stamp::from_fn(block.size, |cell| {
            let place = block.first + cell;
            tiler
                .shown(place, resolved.at(place))
                .last()
                .map(|laid| laid.tile)
                .unwrap_or_default()
                .into()
        })
    }

    /// Returns why it cannot be painted on, if it cannot.
    pub fn reason_not_paintable(self, map: &Map) -> Option<String> {
        let layer = &map.layers[self.layer()?];
        let placed = PlacedLayer::new(map, layer);
        let state = if placed.is_locked() {
            "locked"
        } else if !placed.is_visible() {
            "hidden"
        } else if !layer.image.is_none() {
            "an image, so choose another to paint on"
        } else {
            return None;
        };
        Some(format!("the layer \"{}\" is {state}", layer.name))
    }
}

/// Returns a cell's terrain, with the collision if that belongs to it.
fn terrain_contents(source: &TerrainSource<'_>, place: IVec2) -> CellContents {
    let terrain = source.at(place).terrain;
    let has_collision = source.terrain(terrain).map_or(source.walls.is_some(), |own| {
        own.collision != Cell::Empty || source.walls == Some(terrain)
    });
    let cell =
        source.collision.filter(|_| has_collision).map_or(Cell::Empty, |cells| cells.get(place));
    CellContents { cell, terrain, ..CellContents::NONE }
}
