//! The collision grid and art layers, as one kind of thing to paint on.

use std::collections::BTreeMap;

use super::raster::{Block, Run};
use super::stamp::{CellContents, Stamp};
use crate::collision::tiles::{Cell, Flip};
use crate::map::{Map, Tile};
use crate::math::{Aabb, IVec2, RandomStream, Vec2, ivec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Collision,
    Layer(usize),
}

/// Where a surface's cells lie.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceGrid {
    origin: Vec2,
    pub cell_size: Vec2,
    pub size: IVec2,
}

impl SurfaceGrid {
    /// Kept near the grid, so that a stroke from far outside it is not long.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size)
            .floor()
            .as_ivec2()
            .clamp(IVec2::splat(-1000), self.size + 1000)
    }

    pub fn nearest_cell(self, point: Vec2) -> IVec2 {
        self.cell_at(point).clamp(IVec2::ZERO, self.size - 1)
    }

    pub fn whole(self) -> Block {
        Block { first: IVec2::ZERO, size: self.size }
    }

    pub fn area_of(self, block: Block) -> Aabb {
        let [min, max] = [block.first, block.first + block.size]
            .map(|corner| self.origin + corner.as_vec2() * self.cell_size);
        Aabb { min, max }
    }
}

impl Surface {
    pub fn grid(self, map: &Map) -> SurfaceGrid {
        match self {
            Self::Collision => SurfaceGrid {
                origin: Vec2::ZERO,
                cell_size: map.cell_size.into(),
                size: map.cells.size(),
            },
            Self::Layer(index) => {
                let layer = &map.layers[index];
                SurfaceGrid {
                    origin: layer.offset.into(),
                    cell_size: map.cell_size_of(layer),
                    size: map.grid_size_of(layer),
                }
            }
        }
    }

    pub fn read(self, map: &Map, run: Run) -> Vec<CellContents> {
        match self {
            Self::Collision => map
                .cells
                .read(run.first, run.length as usize)
                .into_iter()
                .map(CellContents::from)
                .collect(),
            Self::Layer(index) => map.layers[index]
                .tiles
                .0
                .read(run.first, run.length as usize)
                .into_iter()
                .map(CellContents::from)
                .collect(),
        }
    }

    pub fn copy(self, map: &Map, block: Block) -> Stamp {
        Stamp {
            size: block.size,
            cells: block.runs().flat_map(|run| self.read(map, run)).collect(),
        }
    }

    /// Why it cannot be painted on.
    pub fn objection(self, map: &Map) -> Option<String> {
        let Self::Layer(index) = self else {
            return None;
        };
        let layer = &map.layers[index];
        let state = if layer.locked { "locked" } else { "hidden" };
        (layer.locked || !layer.visible).then(|| format!("the layer \"{}\" is {state}", layer.name))
    }
}

/// The collision that each tile of a map carries.
#[derive(Debug)]
pub struct TileCollision(BTreeMap<Tile, Cell>);

impl TileCollision {
    pub fn of(map: &Map) -> Self {
        let tiles = map.tilesets.iter().enumerate().flat_map(|(index, tileset)| {
            tileset.tiles.iter().map(move |info| (Tile::new(index, info.place()), info.collision))
        });
        Self(tiles.filter(|&(_, cell)| cell != Cell::Empty).collect())
    }

    pub fn by(&self, tile: Tile) -> Cell {
        self.0.get(&tile.unflipped()).map_or(Cell::Empty, |cell| cell.flipped(tile.flip()))
    }

    /// Quick on the long runs of one tile that maps are made of.
    fn by_row(&self, tiles: &[Tile]) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(tiles.len());
        tiles
            .chunk_by(|a, b| a == b)
            .for_each(|run| cells.resize(cells.len() + run.len(), self.by(run[0])));
        cells
    }

    /// Makes the collision of a row follow a layer whose tiles carried `before`, and are now `tiles`.
    /// Where one no longer carries any, another layer's tile may.
    fn settle(
        &self,
        map: &mut Map,
        first: IVec2,
        before: &[Cell],
        tiles: &[Tile],
        is_painted: impl Fn(usize) -> bool,
    ) {
        let mut cells = map.cells.read(first, tiles.len());
        for (at, now) in
            self.by_row(tiles).into_iter().enumerate().filter(|&(at, _)| is_painted(at))
        {
            if now != Cell::Empty {
                cells[at] = now;
            } else if before[at] != Cell::Empty && cells[at] == before[at] {
                let layers = map.layers.iter().rev().filter(|layer| map.is_aligned(layer));
                let mut others =
                    layers.map(|layer| self.by(layer.tiles.0.get(first + ivec2(at as i32, 0))));
                cells[at] = others.find(|&cell| cell != Cell::Empty).unwrap_or_default();
            }
        }
        map.cells.write(first, &cells);
    }

    /// Has the tiles that are painted already follow a change in what they carry.
    pub fn follow_change(map: &mut Map, before: &Map) {
        let now = Self::of(map);
        let then = Self::of(before);
        if now.0 == then.0 || map.tilesets.len() != before.tilesets.len() {
            return;
        }
        for index in 0..map.layers.len() {
            for run in
                Surface::Collision.grid(map).whole().runs().filter(|_| {
                    before.layers.get(index).is_some_and(|layer| before.is_aligned(layer))
                })
            {
                let tiles = map.layers[index].tiles.0.read(run.first, run.length as usize);
                let was = then.by_row(&tiles);
                let is = now.by_row(&tiles);
                now.settle(map, run.first, &was, &tiles, |at| was[at] != is[at]);
            }
        }
    }
}

/// What a tool lays down. It depends on the place alone, so the ghost and the click agree.
#[derive(Clone, Debug)]
pub struct Paint {
    pub surface: Surface,
    /// `None` erases.
    pub stamp: Option<Stamp>,
    /// The stamp repeats from here in all directions, so a stroke tiles it without seams.
    pub anchor: IVec2,
    /// Draws each cell's mark from the stamp at random instead.
    pub rng: Option<RandomStream>,
    /// Also paints the mirror image, across the map's middle in x and in y.
    pub mirrors: [bool; 2],
}

impl Paint {
    pub fn plain(surface: Surface, stamp: Option<Stamp>, anchor: IVec2) -> Self {
        Self { surface, stamp, anchor, rng: None, mirrors: [false; 2] }
    }

    /// The plain image comes last, and so wins where they overlap.
    pub fn images(&self) -> impl Iterator<Item = Flip> + use<> {
        let parts = [(self.mirrors[0], Flip::HORIZONTAL), (self.mirrors[1], Flip::VERTICAL)];
        let allowed: u8 = parts.iter().map(|&(is_on, flip)| if is_on { flip.0 } else { 0 }).sum();
        (0..8).rev().filter(move |bits| bits & !allowed == 0).map(Flip)
    }

    fn cells(&self, run: Run, choices: &[CellContents]) -> Vec<CellContents> {
        match (&self.stamp, self.rng) {
            (Some(_), Some(rng)) if !choices.is_empty() => {
                let row = rng.branch(run.first.y as u64);
                (run.first.x..run.first.x + run.length)
                    .map(|x| choices[(row.branch(x as u64).draw() * choices.len() as f32) as usize])
                    .collect()
            }
            (Some(stamp), _) if stamp.size.x > 1 => {
                let start = (run.first - self.anchor).rem_euclid(stamp.size);
                stamp
                    .row(start.y)
                    .iter()
                    .cycle()
                    .skip(start.x as usize)
                    .take(run.length as usize)
                    .copied()
                    .collect()
            }
            (stamp, _) => {
                let contents = stamp.as_ref().map_or(CellContents::NONE, |stamp| {
                    stamp.row((run.first.y - self.anchor.y).rem_euclid(stamp.size.y))[0]
                });
                vec![contents; run.length as usize]
            }
        }
    }

    pub fn apply(&self, runs: &[Run], map: &mut Map) {
        let size = self.surface.grid(map).size;
        let carried = TileCollision::of(map);
        let drawn_from = self
            .stamp
            .iter()
            .filter(|_| self.rng.is_some())
            .flat_map(|stamp| stamp.cells.iter().copied());
        let choices: Vec<CellContents> =
            drawn_from.filter(|&contents| contents != CellContents::NONE).collect();
        if let Surface::Layer(index) = self.surface {
            map.layers[index].tiles.grow_to(size);
        }
        for flip in self.images() {
            for &run in runs {
                let mut cells = self.cells(run, &choices);
                if flip != Flip::NONE {
                    cells.iter_mut().for_each(|contents| *contents = contents.flipped(flip));
                }
                if flip.has(Flip::HORIZONTAL) {
                    cells.reverse();
                }
                let ends = [run.first, run.first + ivec2(run.length - 1, 0)]
                    .map(|end| flip.place_after(end, size));
                self.write(ends[0].min(ends[1]), &cells, &carried, map);
            }
        }
    }

    fn write(&self, first: IVec2, cells: &[CellContents], carried: &TileCollision, map: &mut Map) {
        let erases = self.stamp.is_none();
        match self.surface {
            Surface::Collision => {
                let mut row = map.cells.read(first, cells.len());
                for (cell, contents) in row.iter_mut().zip(cells) {
                    if erases || contents.cell != Cell::Empty {
                        *cell = contents.cell;
                    }
                }
                map.cells.write(first, &row);
            }
            Surface::Layer(index) => {
                let mut tiles = map.layers[index].tiles.0.read(first, cells.len());
                let before = (!carried.0.is_empty() && map.is_aligned(&map.layers[index]))
                    .then(|| carried.by_row(&tiles));
                tiles.iter_mut().zip(cells).for_each(|(tile, contents)| {
                    *tile =
                        if erases || contents.tile != Tile::NONE { contents.tile } else { *tile }
                });
                map.layers[index].tiles.0.write(first, &tiles);
                if let Some(before) = before {
                    carried.settle(map, first, &before, &tiles, |at| {
                        erases || cells[at].tile != Tile::NONE
                    });
                }
            }
        }
    }
}

/// Fills a block with a stamp that starts at its corner, or with `None` erases it.
pub fn paint_block(surface: Surface, stamp: Option<Stamp>, block: Block, map: &mut Map) {
    let runs: Vec<Run> = block.runs().collect();
    Paint::plain(surface, stamp, block.first).apply(&runs, map);
}
