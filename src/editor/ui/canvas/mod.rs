//! The canvas: the level as it plays, the tools' marks on it, and the bars along its edges.

mod input;
mod legend;
pub mod minimap;
pub mod tool_strip;
pub mod toolbar;

use egui::{Rect, Response, Ui};
pub use input::interact;

use crate::draw::{
    DrawList, Overlay, OverlayView, TileLayers, View, coverage, hud, palette, tiles,
};
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::paint::stroke;
use crate::editor::tools::state::Pick;
use crate::editor::tools::{marks, pick};
use crate::editor::ui::common::PanelContext;
use crate::editor::ui::render::{from_rect, paint, release_unused, to_colour};
use crate::editor::workspace::{Camera, TabParts};
use crate::level::Level;
use crate::map::{self, Map, PlacedLayer};
use crate::math::Vec2;

/// The room around a stage's screen, where waves start.
const STAGE_MARGIN_PX: f32 = 36.0;

/// Returns what a canvas of this size shows of a level.
pub fn view(canvas: Rect, camera: &Camera, level: &Level) -> View {
    let margin_px = if level.map().scrolling().is_some() { STAGE_MARGIN_PX } else { 0.0 };
    let band_points = if hud::is_needed(level) { hud::BAND_POINTS } else { 0.0 };
    camera.view(from_rect(canvas), level.collision_map().bounds, margin_px, band_points)
}

pub fn view_of(canvas: Rect, parts: &TabParts<'_>) -> View {
    view(canvas, parts.camera, parts.context.level())
}

/// Looks closely at a hit that has been asked about, for as long as its frame is on show.
pub fn follow_pick(parts: &mut TabParts<'_>) {
    if let Some(point) = pick::follow_picture(&mut parts.context) {
        parts.camera.close_up = Some(point);
        parts.settings.is_inspector_open = true;
    } else if parts.context.toolbox.pick.is_none() && parts.context.toolbox.gesture.is_none() {
        parts.camera.close_up = None;
    }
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

/// Paints the canvas. Returns where in the world the pointer is.
pub fn show(
    ui: &mut Ui,
    response: &Response,
    parts: &mut TabParts<'_>,
    panel: &mut PanelContext<'_>,
) -> Option<Vec2> {
    let canvas = response.rect;
    let view = view_of(canvas, parts);
    let pointer = input::pointer_in_world(ui, response, view);
    let dragged_enemy = response.dnd_hover_payload::<EntityChoice>();
    let draw_list = draw_list(parts, view, pointer, dragged_enemy.as_deref());

    let painter = ui.painter_at(canvas);
    painter.rect_filled(canvas, 0.0, to_colour(palette::BACKDROP));
    paint(&painter, draw_list.below);
    panel.bullets.paint(&painter, canvas, draw_list.sprites, draw_list.batches);
    paint(&painter, draw_list.above);

    if let Some(at) = pointer {
        ui.set_cursor_icon(input::cursor_at(ui, &parts.context, view, at));
    }
    release_unused(ui);
    pointer
}

/// Describes the frame at the playhead, on the map as a click would leave it.
fn draw_list(
    parts: &TabParts<'_>,
    view: View,
    pointer: Option<Vec2>,
    dragged_enemy: Option<&EntityChoice>,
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
        bounds: context.level().collision_map().bounds,
        art: &context.live.art,
        shows_collision: map.shows_collision || (edits_collision && !shows_auto_tiles(map)),
        viewpoint: context.world().viewpoint(),
        painted_layer: toolbox.surface.layer().filter(|_| works_on_cells && pointer.is_some()),
    };
    let shown = OverlayView {
        overlays: settings.overlays,
        filter: context.preview.filter.clone(),
        is_paused: !context.preview.is_playing,
        pointer,
        picked: match toolbox.pick {
            Some(Pick::Contact(report)) if report.frame == context.world().frame() => Some(report),
            _ => None,
        },
    };
    let mut draw_list = DrawList::of(&context.preview.snapshot, tile_layers, view, &shown);

    if settings.shows_false_ground {
        coverage::draw_false_ground(map, tile_layers.art, &mut draw_list.above);
    }
    if let Some(analysis) = &fairness.analysis {
        analysis.draw(context.world(), &mut draw_list.below, &mut draw_list.above);
    }
    // Over art, or among the broad phase's cells, the grid would only be in the way until it is needed.
    let is_in_the_way = !map.layers.is_empty() || settings.overlays.has(Overlay::Cells);
    let needs_grid = works_on_cells || toolbox.snaps || !is_in_the_way;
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
    map.layers
        .iter()
        .any(|layer| PlacedLayer::new(map, layer).is_visible() && layer.dresses_collision())
}
