//! The marks of the tools that work on cells: mirror axes, the brush's outline and the marquee.

use super::{FAINT, Hover, SELECTED};
use crate::collision::tiles::Cell;
use crate::editor::model::edits::cell_selection::CellSelection;
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::surface::{Surface, SurfaceGrid};
use crate::editor::tools::gizmos::entity::extent;
use crate::editor::tools::paint::marquee;
use crate::editor::tools::paint::stroke::PaintPreview;
use crate::editor::tools::state::{Gesture, ToolContext};
use crate::map::{Map, TerrainSource};
use crate::math::{Aabb, IVec2, Vec2};
use crate::scene::{GridWindow, Sketch, palette};

/// Of the entities that go with the selection, no more than this many are outlined.
const MAX_OUTLINED_ENTITIES: usize = 500;

pub(super) fn draw(
    context: &ToolContext<'_>,
    grid: SurfaceGrid,
    hover: Hover<'_>,
    sketch: &mut Sketch,
) {
    let toolbox = &*context.toolbox;
    let whole = grid.area_of(grid.whole());
    if let Surface::Terrain(layer) = toolbox.surface {
        let ghost = hover.paint_preview.and_then(|preview| preview.map.as_ref());
        draw_terrains_without_art(ghost.unwrap_or(context.shown_map()), layer, grid, sketch);
    }
    if toolbox.tool.paints() {
        draw_mirror_axes(toolbox.mirrors, whole, sketch);
    }
    if let Some(preview) = hover.paint_preview {
        draw_paint_preview(preview, hover.at, sketch);
    }
    let dragged_out = |grid: SurfaceGrid, from, to| {
        CellSelection::of_block(grid, Block::between(from, to), false)
    };
    match toolbox.gesture {
        Some(Gesture::PickCells { from, to }) => {
            draw_selection(&dragged_out(grid, from, to), sketch);
        }
        Some(Gesture::SelectCells { from, to }) => {
            draw_selection(&dragged_out(marquee::grid(context).unwrap_or(grid), from, to), sketch);
        }
        _ if let Some(selection) = toolbox.selected_cells() => {
            draw_selection(selection, sketch);
            let map = context.shown_map();
            for index in marquee::entities(context).into_iter().take(MAX_OUTLINED_ENTITIES) {
                sketch.rect(
                    extent(&map.entities[index], map).grown(sketch.px_from_points(2.0)),
                    palette::CLEAR,
                    FAINT,
                );
            }
        }
        _ if let Some(at) = hover.at.filter(|&at| !toolbox.tool.paints() && whole.contains(at)) => {
            let cell = grid.cell_at(at);
            sketch.rect(grid.area_of(Block::between(cell, cell)), palette::CLEAR, FAINT);
        }
        _ => {}
    }
}

fn window_of(grid: SurfaceGrid, sketch: &Sketch) -> Option<GridWindow> {
    GridWindow::of(sketch.view.visible(), grid.origin, grid.cell_size, grid.size)
}

fn draw_selection(selection: &CellSelection, sketch: &mut Sketch) {
    let area = selection.area();
    if selection.is_rectangle() {
        sketch.rect(area, palette::SELECTION.faded(0.12), SELECTED);
        let size = selection.block.size;
        sketch.label(area.max, Vec2::ONE, format!("{} × {}", size.x, size.y), palette::SELECTION);
    } else if let Some(window) = window_of(selection.grid, sketch) {
        let colour_at =
            |cell: IVec2| if selection.has_cell(cell) { palette::SELECTION.0 } else { [0; 4] };
        window.draw_blocks(colour_at, [110; 4], sketch);
        sketch.dashed_rect(area, FAINT);
    }
}

/// Shows the terrains that have no diagram in their own colours, since they may have no other sign.
fn draw_terrains_without_art(map: &Map, layer: usize, grid: SurfaceGrid, sketch: &mut Sketch) {
    let colours: Vec<[u8; 4]> = map
        .terrains
        .iter()
        .map(|terrain| {
            if terrain.diagram.0.is_empty() { palette::Ink::from(terrain.colour).0 } else { [0; 4] }
        })
        .collect();
    let Some(window) =
        window_of(grid, sketch).filter(|_| colours.iter().any(|colour| colour[3] > 0))
    else {
        return;
    };
    let source = TerrainSource::of(map, &map.layers[layer]);
    let colour_at = |cell: IVec2| {
        let sample = source.at(cell);
        sample
            .terrain
            .index()
            .filter(|_| sample.shape == Cell::Solid)
            .map_or([0; 4], |index| colours[index])
    };
    window.draw_blocks(colour_at, [60; 4], sketch);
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
