//! The collision grid and art layers, as one kind of thing to paint on.

use std::collections::BTreeMap;

use super::raster::{Block, Run};
use super::stamp::{CellContents, Stamp};
use crate::collision::tiles::{Cell, Flip};
use crate::map::{Map, Tile};
use crate::math::{Aabb, IVec2, RandomStream, Vec2, ivec2};

/// A grid of a map that can be painted on: its collision, or a layer by its index.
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
        }
    }

    pub fn copy(self, map: &Map, block: Block) -> Stamp {
        Stamp {
            size: block.size,
            cells: block.runs().flat_map(|run| self.read(map, run)).collect(),
        }
    }

    /// Returns why it cannot be painted on, if it cannot.
    pub fn reason_not_paintable(self, map: &Map) -> Option<String> {
        let Self::Layer(index) = self else {
            return None;
        };
        let layer = &map.layers[index];
        if layer.visible && !layer.locked {
            return None;
        }
        let state = if layer.locked { "locked" } else { "hidden" };
        Some(format!("the layer \"{}\" is {state}", layer.name))
    }
}

/// The collision that each tile of a map carries.
///
/// Painting such a tile on a layer that is aligned with the collision grid paints its cell too. Erasing it
/// takes the cell away again, unless that has been changed by hand since.
#[derive(Debug)]
pub struct TileCollision(BTreeMap<Tile, Cell>);

impl TileCollision {
    pub fn of(map: &Map) -> Self {
        let mut cells = BTreeMap::new();
        for (index, tileset) in map.tilesets.iter().enumerate() {
            for info in tileset.tiles.iter().filter(|info| info.collision != Cell::Empty) {
                cells.insert(Tile::new(index, info.place()), info.collision);
            }
        }
        Self(cells)
    }

    /// Returns the cell that a tile carries, flipped as the tile is.
    pub fn by(&self, tile: Tile) -> Cell {
        self.0.get(&tile.unflipped()).map_or(Cell::Empty, |cell| cell.flipped(tile.flip()))
    }

    /// Returns the cell of each tile. It is quick on the long runs of one tile that maps are made of.
    fn of_row(&self, tiles: &[Tile]) -> Vec<Cell> {
        // A row that equals itself moved by one is all one tile.
        if let Some(&first) = tiles.first()
            && tiles[1..] == tiles[..tiles.len() - 1]
        {
            return vec![self.by(first); tiles.len()];
        }
        let mut cells = vec![Cell::Empty; tiles.len()];
        let mut last_tile = Tile::NONE;
        let mut last_cell = Cell::Empty;
        for (cell, &tile) in cells.iter_mut().zip(tiles) {
            if tile != last_tile {
                last_tile = tile;
                last_cell = self.by(tile);
            }
            *cell = last_cell;
        }
        cells
    }

    /// Returns what the topmost tile at a place carries, of those that carry anything.
    fn topmost_at(&self, map: &Map, place: IVec2) -> Cell {
        let layers = map.layers.iter().rev().filter(|layer| map.is_aligned(layer));
        let mut cells = layers.map(|layer| self.by(layer.tiles.0.get(place)));
        cells.find(|&cell| cell != Cell::Empty).unwrap_or_default()
    }

    /// Makes a row of the collision grid follow a layer whose tiles carried `before`, and now carry `after`.
    /// Only the cells for which `is_affected` holds are touched.
    fn update_row(
        &self,
        map: &mut Map,
        first: IVec2,
        before: &[Cell],
        after: &[Cell],
        is_affected: impl Fn(usize) -> bool,
    ) {
        let mut cells = map.cells.read(first, after.len());
        for (x, cell) in cells.iter_mut().enumerate() {
            if !is_affected(x) {
                continue;
            }
            if after[x] != Cell::Empty {
                *cell = after[x];
            } else if before[x] != Cell::Empty && *cell == before[x] {
                *cell = self.topmost_at(map, first + ivec2(x as i32, 0));
            }
        }
        map.cells.write(first, &cells);
    }

    /// Has the tiles that are painted already follow a change in what they carry.
    pub fn follow_change(map: &mut Map, previous: &Map) {
        let new = Self::of(map);
        let old = Self::of(previous);
        if new.0 == old.0 || map.tilesets.len() != previous.tilesets.len() {
            return;
        }
        let whole = Surface::Collision.grid(map).whole();
        for index in 0..map.layers.len() {
            if !previous.layers.get(index).is_some_and(|layer| previous.is_aligned(layer)) {
                continue;
            }
            for run in whole.runs() {
                let tiles = map.layers[index].tiles.0.read(run.first, run.length as usize);
                let before = old.of_row(&tiles);
                let after = new.of_row(&tiles);
                new.update_row(map, run.first, &before, &after, |x| before[x] != after[x]);
            }
        }
    }
}

/// What a tool lays down. It depends on the place alone, so the preview and the click agree.
#[derive(Clone, Debug)]
pub struct Paint {
    pub surface: Surface,
    /// What is painted. `None` erases.
    pub stamp: Option<Stamp>,
    /// The stamp repeats from here in all directions, so a stroke tiles it without seams.
    pub anchor: IVec2,
    /// With this, each cell gets one of the stamp's at random instead.
    pub rng: Option<RandomStream>,
    /// Whether the mirror image is painted too, across the map's middle in x and in y.
    pub mirrors: [bool; 2],
}

impl Paint {
    /// Makes a paint without randomness or mirrors.
    pub fn plain(surface: Surface, stamp: Option<Stamp>, anchor: IVec2) -> Self {
        Self { surface, stamp, anchor, rng: None, mirrors: [false; 2] }
    }

    /// Lists the flip of each mirror image. The plain image comes last, and so wins where they overlap.
    pub fn images(&self) -> impl Iterator<Item = Flip> + use<> {
        let [across, down] = self.mirrors;
        let mut allowed = Flip::NONE.0;
        if across {
            allowed |= Flip::HORIZONTAL.0;
        }
        if down {
            allowed |= Flip::VERTICAL.0;
        }
        (0..=allowed).rev().filter(move |bits| bits & !allowed == 0).map(Flip)
    }

    /// Lists what a cell may get at random, which is nothing unless the paint is random.
    fn random_choices(&self) -> Vec<CellContents> {
        match &self.stamp {
            Some(stamp) if self.rng.is_some() => stamp
                .cells
                .iter()
                .copied()
                .filter(|&contents| contents != CellContents::NONE)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Returns what goes in each cell of a run, before any mirroring.
    fn contents_of(&self, run: Run, choices: &[CellContents]) -> Vec<CellContents> {
        let length = run.length as usize;
        let Some(stamp) = &self.stamp else { return vec![CellContents::NONE; length] };
        if let Some(rng) = self.rng
            && !choices.is_empty()
        {
            let row_rng = rng.branch(run.first.y as u64);
            let choose =
                |x: i32| choices[(row_rng.branch(x as u64).draw() * choices.len() as f32) as usize];
            return (run.first.x..run.first.x + run.length).map(choose).collect();
        }
        let start = (run.first - self.anchor).rem_euclid(stamp.size);
        match stamp.row(start.y) {
            &[only] => vec![only; length],
            row => row.iter().cycle().skip(start.x as usize).take(length).copied().collect(),
        }
    }

    /// Paints these runs, and their mirror images.
    pub fn apply(&self, runs: &[Run], map: &mut Map) {
        let size = self.surface.grid(map).size;
        let collision = TileCollision::of(map);
        let choices = self.random_choices();
        if let Surface::Layer(index) = self.surface {
            map.layers[index].tiles.grow_to(size);
        }
        for flip in self.images() {
            for &run in runs {
                let mut row = self.contents_of(run, &choices);
                flip_row(&mut row, flip);
                let last = run.first + ivec2(run.length - 1, 0);
                let first = flip.place_after(run.first, size).min(flip.place_after(last, size));
                match self.surface {
                    Surface::Collision => self.write_cells(first, &row, map),
                    Surface::Layer(index) => self.write_tiles(index, first, &row, &collision, map),
                }
            }
        }
    }

    fn write_cells(&self, first: IVec2, row: &[CellContents], map: &mut Map) {
        let erases = self.stamp.is_none();
        let mut cells = map.cells.read(first, row.len());
        for (cell, contents) in cells.iter_mut().zip(row) {
            *cell = painted_over(*cell, contents.cell, erases);
        }
        map.cells.write(first, &cells);
    }

    fn write_tiles(
        &self,
        layer: usize,
        first: IVec2,
        row: &[CellContents],
        collision: &TileCollision,
        map: &mut Map,
    ) {
        let erases = self.stamp.is_none();
        let is_painted = |contents: &CellContents| erases || contents.tile != Tile::NONE;
        let mut tiles = map.layers[layer].tiles.0.read(first, row.len());
        let affects_collision = !collision.0.is_empty() && map.is_aligned(&map.layers[layer]);
        let before = affects_collision.then(|| collision.of_row(&tiles));
        for (tile, contents) in tiles.iter_mut().zip(row) {
            *tile = painted_over(*tile, contents.tile, erases);
        }
        map.layers[layer].tiles.0.write(first, &tiles);
        if let Some(before) = before {
            let after = collision.of_row(&tiles);
            collision.update_row(map, first, &before, &after, |x| is_painted(&row[x]));
        }
    }
}

/// Returns what a cell or a tile becomes. Empty paint leaves it as it is, unless the paint erases.
/// Choosing among values, with no write to skip, lets a loop of these be vector code.
#[inline]
fn painted_over<T: Copy + Default + Eq>(old: T, paint: T, erases: bool) -> T {
    let kept = if erases { T::default() } else { old };
    if paint == T::default() { kept } else { paint }
}

/// Turns a row into its mirror image.
fn flip_row(row: &mut [CellContents], flip: Flip) {
    if flip == Flip::NONE {
        return;
    }
    for contents in row.iter_mut() {
        *contents = contents.flipped(flip);
    }
    if flip.has(Flip::HORIZONTAL) {
        row.reverse();
    }
}

/// Fills a block with a stamp that starts at its corner, or with `None` erases it.
pub fn paint_block(surface: Surface, stamp: Option<Stamp>, block: Block, map: &mut Map) {
    let runs: Vec<Run> = block.runs().collect();
    Paint::plain(surface, stamp, block.first).apply(&runs, map);
}
