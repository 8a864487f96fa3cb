//! Auto-tiling: the one resolver that turns a layer's terrains into tiles.
//!
//! Each cell is first read as a sample: its terrain and its shape. The layer's rules then add
//! tiles wherever their conditions hold, and under those the terrain's diagram gives a tile by the
//! cell's neighbours. Beyond its edge, a grid goes on as it ended.
//!
//! Nothing is stored, and chance is a hash of the cell and the layer's seed. So a cell's tiles
//! depend only on the cells within reach of its rules, whichever block is resolved.

mod rules;
mod samples;
mod tables;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::sync::OnceLock;

use rules::{CellSet, CompiledRules};
pub use samples::Sample;
use samples::Samples;
pub use samples::TerrainSource;
use smallvec::SmallVec;
use tables::SlotTable;

use super::{Joins, Layer, Map, Rule, Slot, TerrainId, Tile};
use crate::collision::tiles::{Cell, Flip};
use crate::math::{IVec2, RandomStream, Vec2, ivec2};

/// The most auto-tiles that a cell has. Those further down are left out.
const MAX_STACK: usize = 8;
/// The label of the random stream that picks among a diagram's variants. It lies above every rule's key.
const DIAGRAM_STREAM: u64 = 1 << 32;

/// A tile as it lies in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaidTile {
    pub tile: Tile,
    /// How far its rule has moved it from its cell.
    pub shift_px: [i8; 2],
    /// It is 0 for a painted tile, one more than the index of a rule, and highest for a diagram's tile.
    depth: u16,
}

impl LaidTile {
    fn at_depth(tile: Tile, depth: u16) -> Self {
        Self { tile, shift_px: [0; 2], depth }
    }

    pub fn shift(self) -> Vec2 {
        self.shift_px.map(f32::from).into()
    }

    /// The opacity that its rule gives it, on its own layer.
    #[inline]
    pub fn opacity(self, layer: &Layer) -> f32 {
        let rule =
            usize::from(self.depth).checked_sub(1).and_then(|index| layer.rules().get(index));
        rule.map_or(1.0, |rule| rule.opacity)
    }
}

/// The tiles of one cell, from the top down.
pub type Stack = SmallVec<[LaidTile; 2]>;

/// The auto-tiles of a rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedBlock {
    first: IVec2,
    size: IVec2,
    stacks: Vec<Stack>,
}

impl ResolvedBlock {
    fn index_of(&self, place: IVec2) -> Option<usize> {
        let within = place - self.first;
        let is_inside = (within.cmpge(IVec2::ZERO) & within.cmplt(self.size)).all();
        is_inside.then(|| (within.y * self.size.x + within.x) as usize)
    }

    /// The auto-tiles of a cell, from the top down.
    pub fn at(&self, place: IVec2) -> &[LaidTile] {
        self.index_of(place).map_or(&[], |index| &self.stacks[index])
    }

    /// Puts a tile under those that a cell has. It does nothing outside the block.
    fn add_below(&mut self, place: IVec2, laid: LaidTile) {
        if let Some(index) = self.index_of(place)
            && laid.tile != Tile::NONE
            && self.stacks[index].len() < MAX_STACK
        {
            self.stacks[index].push(laid);
        }
    }
}

/// Resolves the tiles of one layer. It is cheap to make: its tables are filled when they are needed.
#[derive(Debug)]
pub struct AutoTiler<'a> {
    map: &'a Map,
    layer: &'a Layer,
    pub source: TerrainSource<'a>,
    rules: OnceLock<CompiledRules<'a>>,
    /// The table of each terrain by its number. The first is that of the tileset that dresses the layer.
    tables: Vec<OnceLock<SlotTable<'a>>>,
}

impl<'a> AutoTiler<'a> {
    pub fn new(map: &'a Map, layer: &'a Layer) -> Self {
        let table_count = if layer.is_auto_tiled() { map.terrains.len() + 1 } else { 0 };
        Self {
            map,
            layer,
            source: TerrainSource::of(map, layer),
            rules: OnceLock::new(),
            tables: (0..table_count).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The size of the grid beyond which there are no tiles.
    pub fn size(&self) -> IVec2 {
        self.layer.tiles.0.size().max(self.source.size)
    }

    /// How far from a cell, in cells, a change can alter its tiles.
    pub fn reach(&self) -> i32 {
        self.rules().output_reach + self.rules().input_reach
    }

    fn rules(&self) -> &CompiledRules<'a> {
        self.rules.get_or_init(|| CompiledRules::of(self.map, self.layer))
    }

    fn table(&self, terrain: TerrainId) -> &SlotTable<'a> {
        self.tables[terrain.number()].get_or_init(|| match terrain.index() {
            Some(index) => SlotTable::of_terrain(&self.map.terrains[index]),
            None => SlotTable::of_tileset(self.map, self.layer.dressed_by.as_deref()),
        })
    }

    fn random(&self) -> RandomStream {
        RandomStream::new(self.layer.terrain.as_ref().map_or(0, |terrain| terrain.seed.into()))
    }

    /// Works out the auto-tiles of the cells from `first` on.
    pub fn resolve(&self, first: IVec2, size: IVec2) -> ResolvedBlock {
        if !self.layer.is_auto_tiled() {
            return ResolvedBlock { first, size: IVec2::ZERO, stacks: Vec::new() };
        }
        let stacks = vec![Stack::new(); size.element_product() as usize];
        let mut block = ResolvedBlock { first, size, stacks };
        let max_columns = Samples::MAX_COLUMNS - 2 * self.reach();
        if size.x <= max_columns {
            self.fill(&mut block);
            return block;
        }
        for left in (0..size.x).step_by(max_columns as usize) {
            let columns = max_columns.min(size.x - left);
            let strip = self.resolve(first + ivec2(left, 0), ivec2(columns, size.y));
            for (index, stack) in (0..).zip(strip.stacks) {
                block.stacks[(index / columns * size.x + left + index % columns) as usize] = stack;
            }
        }
        block
    }

    /// Gives an empty block its tiles. With the cells in reach on either side, it must fit in [`Samples`].
    fn fill(&self, block: &mut ResolvedBlock) {
        let rules = self.rules();
        // A rule may apply to a cell outside the block, and still put tiles in it.
        let first = (block.first - rules.output_reach).max(IVec2::ZERO);
        let end = (block.first + block.size + rules.output_reach).min(self.source.size);
        if end.cmple(first).any() {
            return;
        }
        let samples =
            Samples::read(&self.source, first - rules.input_reach, end + rules.input_reach);
        let mut open = CellSet::full(first, end);
        rules.apply(&samples, self.random(), self.source.size, &mut open, block);
        if !self.layer.follows_another() {
            let random = self.random().branch(DIAGRAM_STREAM);
            for place in open.places() {
                let tile = self.diagram_tile(&samples, place, random);
                block.add_below(place, LaidTile::at_depth(tile, u16::MAX));
            }
        }
    }

    fn diagram_tile(&self, samples: &Samples, place: IVec2, random: RandomStream) -> Tile {
        let sample = samples.at(place);
        let slot = match sample.shape {
            Cell::Empty => return Tile::NONE,
            Cell::Solid => Slot::Full(Joins::from_fn(|step| {
                self.source.joins(sample, samples.at(place + step), step)
            })),
            shape => Slot::Shape(shape),
        };
        self.table(sample.terrain).pick(slot, || at_cell(random, place).draw())
    }

    /// Lists what shows in a cell, from the bottom up, given its auto-tiles. A painted tile lies on
    /// top of those, but on a layer that a tileset dresses it takes their place.
    pub fn shown<'s>(
        &self,
        place: IVec2,
        auto_tiles: &'s [LaidTile],
    ) -> impl Iterator<Item = LaidTile> + use<'s> {
        let painted = Some(self.layer.tiles.0.get(place)).filter(|&tile| tile != Tile::NONE);
        let is_replaced = painted.is_some() && self.layer.dressed_by.is_some();
        let below = if is_replaced { &[] } else { auto_tiles };
        below.iter().rev().copied().chain(painted.map(|tile| LaidTile::at_depth(tile, 0)))
    }

    /// Lists the tiles that show in a rectangle of cells with their places, in the layer's order of drawing.
    pub fn tiles_within(&self, first: IVec2, size: IVec2) -> Vec<(IVec2, LaidTile)> {
        let order = self.layer.order.flip();
        let block = self.resolve(first, size);
        let mut tiles = Vec::new();
        for y in 0..size.y {
            for x in 0..size.x {
                // Going through a mirrored rectangle gives the order.
                let place = first + order.place_after(ivec2(x, y), size);
                tiles.extend(self.shown(place, block.at(place)).map(|tile| (place, tile)));
            }
        }
        self.sort_for_drawing(&mut tiles);
        tiles
    }

    fn shifts_tiles(&self) -> bool {
        self.layer.rules().iter().any(Rule::shifts_tiles)
    }

    /// Where tiles may lie across other cells, puts each rule's over all those of later rules.
    pub fn sort_for_drawing(&self, tiles: &mut [(IVec2, LaidTile)]) {
        if self.shifts_tiles() {
            tiles.sort_by_key(|(_, laid)| std::cmp::Reverse(laid.depth));
        }
    }

    /// How many rows to resolve at once when going through all of them. Few keep the memory small, but
    /// shifted tiles are sorted only within such a band.
    pub fn band_rows(&self) -> i32 {
        const ROWS: i32 = 16;
        const MAX_SORTED_CELLS: i32 = 1 << 18;
        if self.shifts_tiles() { ROWS.max(MAX_SORTED_CELLS / self.size().x) } else { ROWS }
    }

    /// How far beyond its cell a rule may move a tile.
    pub fn max_shift_px(&self) -> f32 {
        if self.shifts_tiles() { 2.0 * Rule::MAX_SHIFT_PX } else { 0.0 }
    }

    /// Lists every tile that shows with its place, in the layer's order of drawing.
    pub fn all(self) -> impl Iterator<Item = (IVec2, LaidTile)> {
        let band_rows = self.band_rows();
        let size = self.size();
        let goes_up = self.layer.order.flip().has(Flip::VERTICAL);
        (0..size.y).step_by(band_rows as usize).flat_map(move |rows_done| {
            let rows = band_rows.min(size.y - rows_done);
            let top = if goes_up { size.y - rows_done - rows } else { rows_done };
            self.tiles_within(ivec2(0, top), ivec2(size.x, rows))
        })
    }

    /// The tile of a cell that reads as `sample` amid others like it, for a view too far out to show edges.
    pub fn rough_tile(&self, sample: Sample) -> Tile {
        if sample.shape == Cell::Empty {
            return Tile::NONE;
        }
        let slot = if sample.shape == Cell::Solid {
            Slot::Full(Joins::ALL)
        } else {
            Slot::Shape(sample.shape)
        };
        let from_diagram = || {
            if self.layer.follows_another() {
                Tile::NONE
            } else {
                self.table(sample.terrain).pick(slot, || 0.0)
            }
        };
        self.rules().tile_amid(sample).unwrap_or_else(from_diagram)
    }
}

/// The random stream of one cell.
fn at_cell(random: RandomStream, place: IVec2) -> RandomStream {
    random.branch((place.y as u64) << 32 | place.x as u64)
}
