//! The canvas: the level as it plays, the tools' marks on it, and the bars that float over it.

mod floating;
mod input;
mod minimap;
mod options;
mod readout;
mod toolbars;

use egui::{Rect, Response, Ui};
pub use input::interact;

use crate::draw::{DrawList, TileLayers, View, palette, tiles};
use crate::editor::commands::Action;
use crate::editor::model::edits::entities::EnemyChoice;
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::marks;
use crate::editor::tools::paint::stroke;
use crate::editor::ui::common::PanelContext;
use crate::editor::ui::render::{from_rect, paint, release_unused, to_colour};
use crate::editor::workspace::{Camera, TabParts};
use crate::level::Level;
use crate::map::{self, Map};
use crate::math::{Vec2, vec2};

/// The gap that a fitted level leaves to the canvas's edges and bars.
const FIT_MARGIN_POINTS: f32 = 10.0;

/// Returns what a canvas of this size shows of a level.
pub fn view(canvas: Rect, camera: &Camera, level: &Level) -> View {
    let viewport = from_rect(canvas);
    let mut uncovered = viewport.grown(-FIT_MARGIN_POINTS);
    uncovered.min += if level.document().map().is_some() {
        vec2(toolbars::MAP_TOOLS_WIDTH, options::HEIGHT)
    } else {
        vec2(toolbars::PATTERN_TOOLS_WIDTH, 0.0)
    };
    uncovered.max.x -= toolbars::LEGEND_WIDTH;
    camera.view(viewport, uncovered, level.terrain().bounds)
}

fn view_of(canvas: Rect, parts: &TabParts<'_>) -> View {
    view(canvas, parts.camera, parts.context.level())
}

/// Moves the camera along with the game's screen, and with a player whom the designer is steering.
pub fn follow_game(canvas: Rect, parts: &mut TabParts<'_>) {
    let world = parts.context.world();
    let map = world.level.map();
    let mut screen = world.stage().camera;
    if let Some(analysis) = &parts.fairness.analysis
        && let Some(hero) = analysis.ghost_hero_at(world.frame())
    {
        screen = map.screen_around(hero, screen.size().into());
    }
    let has_own_screen = map.camera != map::Camera::Whole;
    let view = view_of(canvas, parts);
    parts.camera.ride(view, has_own_screen.then_some(screen));
    if parts.context.preview.control.is_some() {
        let view = view_of(canvas, parts);
        parts.camera.follow(view, world.player_state().centre());
    }
}

/// Paints the canvas, and shows what floats over it. Returns where in the world the pointer is.
pub fn show(
    ui: &mut Ui,
    response: &Response,
    parts: &mut TabParts<'_>,
    panel: &mut PanelContext<'_>,
) -> Option<Vec2> {
    let canvas = response.rect;
    let view = view_of(canvas, parts);
    let pointer = input::pointer_in_world(ui, response, view);
    let dragged_enemy = response.dnd_hover_payload::<EnemyChoice>();
    let draw_list = draw_list(parts, view, pointer, dragged_enemy.as_deref());

    let painter = ui.painter_at(canvas);
    painter.rect_filled(canvas, 0.0, to_colour(palette::BACKDROP));
    paint(&painter, draw_list.below);
    panel.bullets.paint(&painter, canvas, draw_list.sprites, draw_list.batches);
    paint(&painter, draw_list.above);

    if let Some(at) = pointer {
        ui.set_cursor_icon(input::cursor_at(ui, &parts.context, view, at));
    }
    show_floating(ui, canvas, view, parts, panel.actions);
    release_unused(ui);
    pointer
}

fn show_floating(
    ui: &Ui,
    canvas: Rect,
    view: View,
    parts: &mut TabParts<'_>,
    actions: &mut Vec<Action>,
) {
    let context = &mut parts.context;
    let is_map = context.editing.map().is_some();
    toolbars::show_tools(ui, canvas, context.toolbox.tool, is_map, actions);
    toolbars::show_legend(ui, canvas, &mut parts.settings.overlays);
    if let Some(pick) = context.toolbox.pick {
        readout::show(ui, canvas, pick, context.world());
    }
    if is_map {
        options::show(ui, canvas, context, parts.camera, actions);
        if parts.settings.shows_minimap {
            minimap::show(ui, canvas, view, context, parts.camera);
        }
    }
}

/// Describes the frame at the playhead, on the map as a click would leave it.
fn draw_list(
    parts: &TabParts<'_>,
    view: View,
    pointer: Option<Vec2>,
    dragged_enemy: Option<&EnemyChoice>,
) -> DrawList {
    let TabParts { context, settings, fairness, .. } = parts;
    let toolbox = &*context.toolbox;
    let brush_position = if dragged_enemy.is_some() { None } else { pointer };
    let paint_preview = stroke::preview(context, brush_position);
    let painted_map = paint_preview.as_ref().and_then(|preview| preview.map.as_ref());
    let map = painted_map.unwrap_or(context.shown_map());
    let works_on_cells = toolbox.tool.works_on_cells() && context.preview.control.is_none();
    let edits_collision = works_on_cells && toolbox.surface == Surface::Collision;
    let tile_layers = TileLayers {
        map,
        bounds: context.level().terrain().bounds,
        art: &context.live.art,
        shows_collision: map.shows_collision || (edits_collision && !shows_auto_tiles(map)),
    };
    let mut draw_list =
        DrawList::of(&context.preview.snapshot, tile_layers, view, settings.overlays);

    if let Some(analysis) = &fairness.analysis {
        analysis.draw(context.world(), &mut draw_list.below, &mut draw_list.above);
    }
    // Over art, the grid would only be in the way until it is needed.
    let needs_grid = works_on_cells || toolbox.snaps || map.layers.is_empty();
    if settings.shows_grid
        && needs_grid
        && let Some(grid) = context.grid()
    {
        tiles::draw_grid(grid.area_of(grid.whole()), grid.cell_size, &mut draw_list.below);
    }
    let hover = marks::Hover { at: pointer, paint_preview: paint_preview.as_ref(), dragged_enemy };
    marks::draw(context, hover, settings.overlays, &mut draw_list.above);
    draw_list
}

/// Whether a visible layer follows the collision grid, and so shows an edit of that.
fn shows_auto_tiles(map: &Map) -> bool {
    map.layers.iter().any(|layer| layer.visible && layer.dressed_by.is_some())
}
