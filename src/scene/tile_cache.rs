//! The auto-tiles that have been worked out for the screen, kept until an edit comes near them.
//!
//! Each layer's tiles are kept in square blocks, beside the grids that they came from. Grids share
//! their chunks with their copies, so keeping those costs little, and so does finding out that a
//! block's surroundings are still the same. Nobody has to say what an edit has changed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::collision::tiles::{CellGrid, Grid};
use crate::map::{AutoTiler, LaidTile, Layer, Map, ResolvedBlock, Rule, Terrain, TerrainId};
use crate::math::{IVec2, ivec2};

const BLOCK_SIDE: i32 = 16;
/// A layer that has more blocks than this starts afresh. Those are ten screens of the smallest tiles.
const MAX_BLOCKS: usize = 1024;

/// The resolved blocks of a map's layers, by the index of the layer. It must be cleared when a
/// tileset changes.
#[derive(Debug, Default)]
pub struct TileCache(Mutex<HashMap<usize, LayerCache>>);

/// All but the grids that decides a layer's auto-tiles.
#[derive(Debug, Default)]
struct Recipe {
    terrains: Vec<Terrain>,
    rules: Vec<Rule>,
    dressed_by: Option<String>,
    /// The terrain of the walls, the size of the grid, the seed, and whether it follows another layer.
    settings: (Option<TerrainId>, IVec2, u32, bool),
}

#[derive(Debug, Default)]
struct LayerCache {
    recipe: Recipe,
    painted: Option<Grid<TerrainId>>,
    collision: Option<CellGrid>,
    /// The blocks by their column and row.
    blocks: HashMap<IVec2, Arc<ResolvedBlock>>,
    /// How many blocks have been resolved since it was made.
    resolved_count: usize,
}

/// The auto-tiles of a rectangle of cells.
#[derive(Debug, Default)]
pub struct ResolvedArea {
    /// The column and row of its first block, and how many columns of blocks it has.
    first_block: IVec2,
    columns: i32,
    blocks: Vec<Arc<ResolvedBlock>>,
}

impl ResolvedArea {
    /// The auto-tiles of a cell within it, from the top down.
    #[inline]
    pub fn at(&self, place: IVec2) -> &[LaidTile] {
        let block = place / BLOCK_SIDE - self.first_block;
        let index = (block.y * self.columns + block.x) as usize;
        self.blocks.get(index).map_or(&[], |block| block.at(place))
    }
}

impl TileCache {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Returns the auto-tiles from `first` to `last` inclusive of the layer with this index, which
    /// `tiler` is for.
    pub fn resolve(
        &self,
        map: &Map,
        index: usize,
        tiler: &AutoTiler<'_>,
        [first, last]: [IVec2; 2],
    ) -> ResolvedArea {
        let layer = &map.layers[index];
        if !layer.is_auto_tiled() {
            return ResolvedArea::default();
        }
        let mut layers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = layers.entry(index).or_default();
        cache.follow(map, layer, tiler);

        let first_block = first / BLOCK_SIDE;
        let last_block = last / BLOCK_SIDE;
        let mut blocks = Vec::new();
        for y in first_block.y..=last_block.y {
            for x in first_block.x..=last_block.x {
                let block = cache.blocks.entry(ivec2(x, y)).or_insert_with_key(|&block| {
                    cache.resolved_count += 1;
                    Arc::new(tiler.resolve(block * BLOCK_SIDE, IVec2::splat(BLOCK_SIDE)))
                });
                blocks.push(block.clone());
            }
        }
        ResolvedArea { first_block, columns: last_block.x - first_block.x + 1, blocks }
    }

    /// How many blocks have been resolved since it was cleared.
    #[cfg(test)]
    pub fn resolved_count(&self) -> usize {
        self.0.lock().unwrap().values().map(|cache| cache.resolved_count).sum()
    }
}

impl LayerCache {
    /// Drops the blocks that may no longer be right.
    fn follow(&mut self, map: &Map, layer: &Layer, tiler: &AutoTiler<'_>) {
        let source = tiler.source;
        let seed = layer.terrain.as_ref().map_or(0, |terrain| terrain.seed);
        let settings = (source.walls, source.size, seed, layer.follows_another());
        let Recipe { terrains, rules, dressed_by, settings: old_settings } = &self.recipe;
        let is_same_recipe = *terrains == map.terrains
            && rules == layer.rules()
            && *dressed_by == layer.dressed_by
            && *old_settings == settings;
        if !is_same_recipe || self.blocks.len() > MAX_BLOCKS {
            self.blocks.clear();
            self.recipe = Recipe {
                terrains: map.terrains.clone(),
                rules: layer.rules().to_vec(),
                dressed_by: layer.dressed_by.clone(),
                settings,
            };
        }
        let reach = tiler.reach();
        self.blocks.retain(|&block, _| {
            let surroundings = [block * BLOCK_SIDE - reach, (block + 1) * BLOCK_SIDE - 1 + reach];
            agree(self.painted.as_ref(), source.painted, surroundings)
                && agree(self.collision.as_ref(), source.collision, surroundings)
        });
        self.painted = source.painted.cloned();
        self.collision = source.collision.cloned();
    }
}

/// Whether two grids are both missing, or agree from one cell to another.
fn agree<T: Copy + Default + Eq>(
    old: Option<&Grid<T>>,
    new: Option<&Grid<T>>,
    [first, last]: [IVec2; 2],
) -> bool {
    match old.zip(new) {
        Some((old, new)) => old.agrees_within(new, first, last),
        None => old.is_none() && new.is_none(),
    }
}
