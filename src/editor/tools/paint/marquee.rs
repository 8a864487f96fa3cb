//! A selected block of cells: moving, turning, clearing and cropping to it.

use std::sync::Arc;

use super::may_paint;
use crate::collision::tiles::Flip;
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::surface::paint_block;
use crate::editor::tools::state::{FloatingCells, Gesture, Marquee, Press, ToolContext};
use crate::map::Map;
use crate::math::{IVec2, Vec2};

/// A press within the selected cells takes hold of them, and one elsewhere starts a new selection.
pub fn begin(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    let grid = context.grid()?;
    let cell = grid.cell_at(press.at);
    if let Some(block) = context.toolbox.selected_cells()
        && block.contains(cell)
        && !press.is_secondary
    {
        return may_paint(context)
            .then_some(Gesture::MoveCells { from: block, offset: block.first - cell });
    }
    context.toolbox.marquee = None;
    let corner = grid.nearest_cell(press.at);
    (!press.is_secondary).then_some(Gesture::SelectCells { from: corner, to: corner })
}

/// `offset` leads from the pointer's cell to the block's first.
pub fn drag(context: &mut ToolContext<'_>, at: Vec2, offset: IVec2) {
    let Some(grid) = context.grid() else { return };
    let first = grid.cell_at(at) + offset;
    if context.toolbox.selected_cells().is_some_and(|block| block.first != first) {
        move_cells(context, "Move cells", first, Flip::NONE);
    }
}

/// Flips or turns the selected cells about their middle.
pub fn flip(context: &mut ToolContext<'_>, flip: Flip) {
    let Some(block) = context.toolbox.selected_cells() else { return };
    if may_paint(context) {
        let first = block.first + (block.size - flip.size_after(block.size)) / 2;
        let label = if flip == Flip::CLOCKWISE { "Turn" } else { "Flip" };
        move_cells(context, label, first, flip);
    }
}

/// The selected cells, apart from the map beneath them.
fn lift(context: &ToolContext<'_>) -> Option<FloatingCells> {
    let marquee = context.toolbox.marquee.as_ref()?;
    let surface = context.toolbox.surface;
    let revision = context.editing.open_document().revision();
    if let Some(floating) = &marquee.floating
        && floating.surface == surface
        && floating.revision == revision
    {
        return Some(floating.clone());
    }
    let mut beneath = context.editing.map()?.clone();
    let stamp = surface.copy(&beneath, marquee.block);
    paint_block(surface, None, marquee.block, &mut beneath);
    Some(FloatingCells { surface, beneath: Arc::new(beneath), stamp, revision })
}

/// Lifts the selected cells, flips them and puts them down with their first cell at `first`.
fn move_cells(context: &mut ToolContext<'_>, label: &str, first: IVec2, flip: Flip) {
    let Some(mut floating) = lift(context) else { return };
    if flip != Flip::NONE {
        floating.stamp = floating.stamp.flipped(flip);
    }
    let block = Block { first, size: floating.stamp.size };
    context.editing.edit_map(label, |map| {
        *map = Map::clone(&floating.beneath);
        paint_block(floating.surface, Some(floating.stamp.clone()), block, map);
    });
    floating.revision = context.editing.open_document().revision();
    context.toolbox.marquee = Some(Marquee { block, floating: Some(floating) });
}

pub fn erase(context: &mut ToolContext<'_>) {
    let Some(block) = context.toolbox.selected_cells() else { return };
    let surface = context.toolbox.surface;
    if may_paint(context) {
        context.editing.edit_map("Erase", |map| paint_block(surface, None, block, map));
    }
}

/// Cuts the map down to the selected cells.
pub fn crop(context: &mut ToolContext<'_>) {
    let (Some(grid), Some(block)) = (context.grid(), context.toolbox.selected_cells()) else {
        return;
    };
    let area = grid.area_of(block);
    context.editing.edit("Crop the map", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let cell_size = Vec2::from(map.cell_size);
        let first = (area.min / cell_size).round().as_ivec2();
        let end = (area.max / cell_size).round().as_ivec2();
        let outcome = map.resize(end - first, -first);
        draft.require(outcome);
    });
    context.toolbox.marquee = None;
}
