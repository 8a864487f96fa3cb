//! Which cells of a map are selected.

use std::sync::Arc;

use super::raster::{Block, Run, runs_where};
use super::stamp::CellContents;
use super::surface::{Surface, SurfaceGrid};
use crate::collision::tiles::Flip;
use crate::map::Map;
use crate::math::{Aabb, IVec2, Vec2, ivec2};

/// Some cells of one grid. In any other, it holds the cells whose middles lie in those.
#[derive(Clone, Debug)]
pub struct CellSelection {
    pub grid: SurfaceGrid,
    pub block: Block,
    /// Which cells of the block it holds, row by row. `None` is all of them.
    mask: Option<Arc<[bool]>>,
    /// Whether it takes in every layer and the entities, rather than what the tools paint on.
    pub spans_layers: bool,
}

impl CellSelection {
    pub fn of_block(grid: SurfaceGrid, block: Block, spans_layers: bool) -> Self {
        Self { grid, block, mask: None, spans_layers }
    }

    /// Selects every cell of a surface that holds what this one does. Flips make no difference.
    pub fn of_like_cells(map: &Map, surface: Surface, grid: SurfaceGrid, cell: IVec2) -> Self {
        let plain =
            |contents: CellContents| CellContents { tile: contents.tile.unflipped(), ..contents };
        let wanted = plain(surface.read(map, Run { first: cell, length: 1 })[0]);
        let mut runs = Vec::new();
        for row in grid.whole().runs() {
            let is_like: Vec<bool> =
                surface.read(map, row).into_iter().map(|each| plain(each) == wanted).collect();
            runs.extend(runs_where(row.first, &is_like));
        }
        let mut first = cell;
        let mut last = cell;
        for run in &runs {
            first = first.min(run.first);
            last = last.max(run.first + ivec2(run.length - 1, 0));
        }
        let block = Block::between(first, last);
        let mut mask = vec![false; block.size.element_product() as usize];
        for run in runs {
            let within = run.first - block.first;
            mask[(within.y * block.size.x + within.x) as usize..][..run.length as usize].fill(true);
        }
        Self { grid, block, mask: Some(mask.into()), spans_layers: false }
    }

    /// The box around its cells, on the map.
    pub fn area(&self) -> Aabb {
        self.grid.area_of(self.block)
    }

    pub fn is_rectangle(&self) -> bool {
        self.mask.is_none()
    }

    /// Whether it holds a cell of its own grid.
    pub fn has_cell(&self, cell: IVec2) -> bool {
        let within = cell - self.block.first;
        self.block.contains(cell)
            && self
                .mask
                .as_ref()
                .is_none_or(|mask| mask[(within.y * self.block.size.x + within.x) as usize])
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.has_cell(self.grid.cell_at(point))
    }

    /// The block around the cells that it holds of another grid. It may have none.
    pub fn block_in(&self, grid: SurfaceGrid) -> Block {
        let area = self.area();
        let first_from =
            |edge: Vec2| ((edge - grid.origin) / grid.cell_size - 0.5).ceil().as_ivec2();
        let first = first_from(area.min).clamp(IVec2::ZERO, grid.size);
        Block { first, size: first_from(area.max).clamp(first, grid.size) - first }
    }

    /// Lists the cells that it holds of another grid.
    pub fn runs_in(&self, grid: SurfaceGrid) -> Vec<Run> {
        let rows = self.block_in(grid).runs().filter(|row| row.length > 0);
        if self.is_rectangle() {
            return rows.collect();
        }
        let mut runs = Vec::new();
        for row in rows {
            let middle_of =
                |x: i32| grid.origin + ((row.first + ivec2(x, 0)).as_vec2() + 0.5) * grid.cell_size;
            let is_held: Vec<bool> = (0..row.length).map(|x| self.contains(middle_of(x))).collect();
            runs.extend(runs_where(row.first, &is_held));
        }
        runs
    }

    /// Flips or turns it about its middle.
    pub fn flipped(&self, flip: Flip) -> Self {
        let size = flip.size_after(self.block.size);
        let block = Block { first: self.block.first + (self.block.size - size) / 2, size };
        let inverse = flip.inverse();
        let mask = self.mask.as_ref().map(|_| {
            let cells =
                (0..size.element_product()).map(|index| ivec2(index % size.x, index / size.x));
            cells
                .map(|cell| self.has_cell(self.block.first + inverse.place_after(cell, size)))
                .collect()
        });
        Self { block, mask, ..*self }
    }
}
