//! The tools that paint, and the preview of what they would.

use super::may_paint;
use crate::collision::tiles::Flip;
use crate::editor::model::edits::paint::Paint;
use crate::editor::model::edits::raster::{self, Block, Run};
use crate::editor::model::edits::replace::replace;
use crate::editor::model::edits::surface::{Surface, SurfaceGrid};
use crate::editor::tools::state::{Gesture, Press, Stroke, Tool, ToolContext, Toolbox};
use crate::map::Map;
use crate::math::{Aabb, IVec2, RandomStream, Vec2};

/// A larger area is not worked out on every frame just to be shown.
const MAX_PREVIEW_CELLS: usize = 300_000;

/// What a click, or letting go, would do.
#[derive(Debug)]
pub struct PaintPreview {
    /// The map as it would be. `None` if that is too much to show, or is painted already.
    pub map: Option<Map>,
    /// The outlines of the brush or the shape, and of its mirror images.
    pub outlines: Vec<Aabb>,
    pub caption: Option<String>,
}

/// The stroke that a press on a cell begins.
fn stroke_at(toolbox: &Toolbox, cell: IVec2, is_secondary: bool) -> Stroke {
    let tool = toolbox.tool;
    let erases = is_secondary || tool == Tool::Eraser;
    let stamp = (!erases).then(|| toolbox.stamp().clone());
    let is_block = toolbox.stamp().size != IVec2::ONE && !toolbox.is_random && tool != Tool::Eraser;
    let brush_size =
        if is_block { toolbox.stamp().size } else { IVec2::splat(toolbox.brush_size as i32) };
    let anchor = match tool {
        Tool::Brush | Tool::Line => Block::around(cell, brush_size).first,
        _ => cell,
    };
    let rng = toolbox.is_random.then(|| RandomStream::new(toolbox.stroke_count));
    let paint = Paint {
        surface: toolbox.surface,
        stamp,
        anchor,
        rng,
        mirrors: toolbox.mirrors,
        carries: true,
    };
    Stroke { tool, paint, from: cell, to: cell, brush_size }
}

fn is_freehand(stroke: &Stroke) -> bool {
    matches!(stroke.tool, Tool::Brush | Tool::Eraser)
}

/// Whether it changes the map while the button is down, rather than when that is released.
fn paints_at_once(stroke: &Stroke) -> bool {
    is_freehand(stroke) || stroke.tool.main() == Tool::Fill
}

/// The cells that a stroke covers. `None` if they are more than `max_cells`.
fn runs_of(stroke: &Stroke, map: &Map, max_cells: usize) -> Option<Vec<Run>> {
    let block = Block::between(stroke.from, stroke.to);
    let runs: Vec<Run> = match stroke.tool {
        Tool::Rectangle => block.runs().collect(),
        Tool::Ellipse => block.ellipse().collect(),
        Tool::Fill => return flood(stroke.paint.surface, stroke.from, map, max_cells),
        _ => raster::line(stroke.from, stroke.to)
            .flat_map(|cell| Block::around(cell, stroke.brush_size).runs())
            .collect(),
    };
    let cell_count: usize = runs.iter().map(|run| run.length as usize).sum();
    (cell_count <= max_cells).then_some(runs)
}

/// The cells that are like `start` and joined to it.
fn flood(surface: Surface, start: IVec2, map: &Map, max_cells: usize) -> Option<Vec<Run>> {
    let size = surface.grid(map).size;
    let replaced = surface.read(map, Run { first: start, length: 1 })[0];
    raster::flood(start, size, max_cells, |y| {
        let row = surface.read(map, Run { first: IVec2::Y * y, length: size.x });
        row.into_iter().map(|contents| contents == replaced).collect()
    })
}

fn outlines_of(stroke: &Stroke, grid: SurfaceGrid) -> Vec<Aabb> {
    let block = match stroke.tool {
        Tool::Rectangle | Tool::Ellipse | Tool::Fill | Tool::Replace => {
            Block::between(stroke.from, stroke.to)
        }
        _ => Block::around(stroke.to, stroke.brush_size),
    };
    let last = block.first + block.size - 1;
    let mirrored = |flip: Flip| {
        Block::between(flip.place_after(block.first, grid.size), flip.place_after(last, grid.size))
    };
    stroke.paint.images().map(|flip| grid.area_of(mirrored(flip))).collect()
}

pub fn begin(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    if !may_paint(context) {
        return None;
    }
    let stroke = stroke_at(context.toolbox, context.grid()?.cell_at(press.at), press.is_secondary);
    context.toolbox.stroke_count += 1;
    if paints_at_once(&stroke) {
        apply(context, &stroke);
    }
    Some(Gesture::Paint(stroke))
}

pub fn extend(context: &mut ToolContext<'_>, stroke: &mut Stroke, at: Vec2) {
    let Some(grid) = context.grid() else { return };
    let cell = grid.cell_at(at);
    if cell == stroke.to || stroke.tool.main() == Tool::Fill {
        return;
    }
    let previous = std::mem::replace(&mut stroke.to, cell);
    if is_freehand(stroke) {
        stroke.from = previous;
        apply(context, stroke);
    }
}

pub fn end(context: &mut ToolContext<'_>, stroke: &Stroke) {
    if !paints_at_once(stroke) {
        apply(context, stroke);
    }
}

fn apply(context: &mut ToolContext<'_>, stroke: &Stroke) {
    let label = if stroke.paint.stamp.is_some() { "Paint" } else { "Erase" };
    context.editing.edit_map(label, |map| {
        paint(stroke, usize::MAX, map);
    });
}

/// Paints a stroke, unless that means going through more than `max_cells`. Returns whether it did.
fn paint(stroke: &Stroke, max_cells: usize, map: &mut Map) -> bool {
    if stroke.tool == Tool::Replace {
        let is_small = stroke.paint.surface.grid(map).size.element_product() as usize <= max_cells;
        if is_small {
            replace(&stroke.paint, stroke.from, map);
        }
        return is_small;
    }
    let Some(runs) = runs_of(stroke, map, max_cells) else { return false };
    stroke.paint.apply(&runs, map);
    true
}

/// Loads the brush with what a block shows, auto-tiles included.
pub fn pick_up(context: &mut ToolContext<'_>, block: Block) {
    let Some(map) = context.editing.map() else { return };
    let stamp = context.toolbox.surface.copy_as_shown(map, block);
    if let Some(tileset) = stamp.cells.iter().find_map(|contents| contents.tile.tileset()) {
        context.toolbox.tileset = tileset;
    }
    if !stamp.is_blank() {
        context.toolbox.choose(stamp);
    }
}

/// What the present stroke, or a click at `pointer`, would paint. It is made by the same code as the
/// edit, on a copy of the map.
pub fn preview(context: &ToolContext<'_>, pointer: Option<Vec2>) -> Option<PaintPreview> {
    let map = context.editing.map()?;
    let toolbox = &*context.toolbox;
    let grid = context.grid()?;
    let stroke = match &toolbox.gesture {
        Some(Gesture::Paint(stroke)) => stroke.clone(),
        Some(_) => return None,
        None => {
            let cell = grid.cell_at(pointer?);
            let would_paint = toolbox.tool.paints()
                && context.preview.control.is_none()
                && toolbox.surface.reason_not_paintable(map).is_none()
                && grid.whole().contains(cell);
            would_paint.then(|| stroke_at(toolbox, cell, false))?
        }
    };
    let mut shown = PaintPreview { map: None, outlines: outlines_of(&stroke, grid), caption: None };
    if toolbox.gesture.is_some() && paints_at_once(&stroke) {
        return Some(shown);
    }
    let mut painted = map.clone();
    if paint(&stroke, MAX_PREVIEW_CELLS, &mut painted) {
        shown.map = Some(painted);
    } else if stroke.tool.main() == Tool::Fill {
        shown.caption = Some("too large to preview".to_owned());
    }
    let size = Block::between(stroke.from, stroke.to).size;
    if size != IVec2::ONE {
        shown.caption = Some(format!("{} × {}", size.x, size.y));
    }
    Some(shown)
}
