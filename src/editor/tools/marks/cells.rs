//! The marks of the tools that work on cells: mirror axes, the brush's outline and the marquee.

use super::{FAINT, Hover, SELECTED};
use crate::draw::{Sketch, palette};
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::surface::SurfaceGrid;
use crate::editor::tools::paint::stroke::PaintPreview;
use crate::editor::tools::state::{Gesture, Toolbox};
use crate::math::{Aabb, Vec2};

pub(super) fn draw(toolbox: &Toolbox, grid: SurfaceGrid, hover: Hover<'_>, sketch: &mut Sketch) {
    let whole = grid.area_of(grid.whole());
    if toolbox.tool.paints() {
        draw_mirror_axes(toolbox.mirrors, whole, sketch);
    }
    if let Some(preview) = hover.paint_preview {
        draw_paint_preview(preview, hover.at, sketch);
    }
    if let Some(block) = marquee(toolbox) {
        let area = grid.area_of(block);
        sketch.rect(area, palette::SELECTION.faded(0.12), SELECTED);
        let size = format!("{} × {}", block.size.x, block.size.y);
        sketch.label(area.max, Vec2::ONE, size, palette::SELECTION);
    } else if let Some(at) = hover.at
        && !toolbox.tool.paints()
        && whole.contains(at)
    {
        let cell = grid.cell_at(at);
        sketch.rect(grid.area_of(Block::between(cell, cell)), palette::CLEAR, FAINT);
    }
}

/// Returns the cells that are being dragged over, or else those that are selected.
fn marquee(toolbox: &Toolbox) -> Option<Block> {
    match toolbox.gesture {
        Some(Gesture::SelectCells { from, to } | Gesture::PickCells { from, to }) => {
            Some(Block::between(from, to))
        }
        _ => toolbox.selected_cells(),
    }
}

fn draw_mirror_axes(mirrors: [bool; 2], grid_area: Aabb, sketch: &mut Sketch) {
    let visible = sketch.view.visible();
    for (axis, is_on) in mirrors.into_iter().enumerate() {
        if is_on {
            let mut from = grid_area.min.max(visible.min);
            let mut to = grid_area.max.min(visible.max);
            from[axis] = grid_area.centre()[axis];
            to[axis] = from[axis];
            sketch.dashed_line(from, to, FAINT);
        }
    }
}

fn draw_paint_preview(preview: &PaintPreview, pointer: Option<Vec2>, sketch: &mut Sketch) {
    for &outline in &preview.outlines {
        sketch.rect(outline, palette::CLEAR, SELECTED);
    }
    if let Some(caption) = &preview.caption
        && let Some(at) = pointer
    {
        sketch.label(
            at + sketch.px_from_points(8.0),
            Vec2::ONE,
            caption.clone(),
            palette::SELECTION,
        );
    }
}
