//! The canvas: the level as it plays, the tools' marks on it, and the bars along its edges.

mod input;
mod legend;
pub mod minimap;
pub mod tool_strip;
pub mod toolbar;
mod world_view;

use egui::{Rect, Response, Ui};
pub use input::interact;

use crate::draw::{AnnotatedScene, ContactFilter, Overlay, OverlayView, hud};
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::paint::stroke;
use crate::editor::tools::state::Pick;
use crate::editor::tools::{marks, pick};
use crate::editor::ui::common::PanelContext;
use crate::editor::ui::render::{RoomPictures, from_rect, paint, release_unused, to_colour};
use crate::editor::workspace::{Camera, TabParts};
use crate::level::Atlas;
use crate::level::Level;
use crate::map::{self, Map, PlacedLayer};
use crate::math::Vec2;
use crate::scene::{Sketch, TileLayers, View, coverage, palette, tiles};

/// The room around a stage's screen, where waves start, and around a room that has neighbours.
const MARGIN_PX: f32 = 36.0;

/// Returns what a canvas of this size shows of a level.
pub fn view(canvas: Rect, camera: &Camera, level: &Level) -> View {
    let has_neighbours = level.atlas().is_some_and(|atlas| atlas.rooms.len() > 1);
    let is_stage = level.map().scrolling().is_some();
    let margin_px = if is_stage || has_neighbours { MARGIN_PX } else { 0.0 };
    let playfield = level.collision_map().bounds.grown(if is_stage { 0.0 } else { margin_px });
    let band_points = if hud::is_needed(level) { hud::BAND_POINTS } else { 0.0 };
    camera.view(from_rect(canvas), playfield, margin_px, band_points)
}

/// Returns what the canvas shows of a project's rooms.
pub fn view_of_world(canvas: Rect, camera: &Camera, atlas: &Atlas) -> View {
    camera.view(from_rect(canvas), world_view::fitted_area(atlas), 0.0, 0.0)
}

pub fn view_of(canvas: Rect, parts: &TabParts<'_>) -> View {
    let context = &parts.context;
    match context.level().atlas() {
        Some(atlas) if context.shows_world_view() => view_of_world(canvas, parts.camera, atlas),
        _ if context.is_only_watching() => {
            view(canvas, parts.camera, &context.preview.played().world.level)
        }
        _ => view(canvas, parts.camera, context.level()),
    }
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
    if parts.context.shows_world_view() {
        return;
    }
    let world = &parts.context.shown_snapshot().world;
    let map = world.level.map();
    let mut screen = world.stage().camera;
    if let Some(analysis) = &parts.fairness.analysis
        && let Some((room, hero)) = analysis.ghost_hero_at(world.frame())
        && room == world.level.room_index()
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
    let painter = ui.painter_at(canvas);
    painter.rect_filled(canvas, 0.0, to_colour(palette::BACKDROP));
    if parts.context.shows_world_view() {
        world_view::paint_world(&painter, view, parts, pointer, panel.room_pictures);
    } else {
        let is_watching = parts.context.is_only_watching();
        let scene = if is_watching {
            watched_scene(parts, view, pointer, panel.room_pictures)
        } else {
            edited_scene(
                parts,
                view,
                pointer,
                response.dnd_hover_payload::<EntityChoice>().as_deref(),
            )
        };
        let AnnotatedScene { below, sprites, batches, mut above, veil_figures } = scene;
        paint(&painter, below);
        panel.bullets.paint(&painter, canvas, sprites, batches);
        // The neighbours lie over what dims the outside of the playfield, and under the marks.
        let mut marks = Sketch::new(view);
        marks.figures = above.figures.split_off(veil_figures);
        paint(&painter, above);
        let room = if is_watching {
            &parts.context.preview.played().world.level
        } else {
            parts.context.level()
        };
        world_view::paint_neighbours(&painter, view, room, panel.room_pictures);
        paint(&painter, marks);
    }

    if let Some(at) = pointer {
        ui.set_cursor_icon(input::cursor_at(ui, &parts.context, view, at));
    }
    release_unused(ui);
    pointer
}

/// Describes the frame at the playhead in a room that the tab does not edit.
fn watched_scene(
    parts: &TabParts<'_>,
    view: View,
    pointer: Option<Vec2>,
    pictures: &RoomPictures,
) -> AnnotatedScene {
    let preview = &*parts.context.preview;
    let snapshot = preview.played();
    let level = &snapshot.world.level;
    let shown = OverlayView {
        overlays: parts.settings.overlays,
        filter: ContactFilter { parties: None, hides_resting: preview.filter.hides_resting },
        is_paused: !preview.is_playing,
        pointer,
        picked: None,
        is_as_in_game: parts.settings.draws_as_game,
    };
    let mut scene = pictures.with_art(level, level.room_index(), |art| {
        AnnotatedScene::on_own_map(snapshot, art, view, &shown)
    });
    if let Some(analysis) = &parts.fairness.analysis {
        analysis.draw(&snapshot.world, preview, &mut scene.below, &mut scene.above);
    }
    scene
}

/// Describes the frame at the playhead, on the map as a click would leave it.
fn edited_scene(
    parts: &TabParts<'_>,
    view: View,
    pointer: Option<Vec2>,
    dragged_enemy: Option<&EntityChoice>,
) -> AnnotatedScene {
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
        is_as_in_game: settings.draws_as_game,
    };
    let mut scene = AnnotatedScene::of(&context.preview.snapshot, tile_layers, view, &shown);

    if settings.shows_false_ground {
        coverage::draw_false_ground(map, tile_layers.art, &mut scene.above);
    }
    if let Some(analysis) = &fairness.analysis {
        analysis.draw(context.world(), context.preview, &mut scene.below, &mut scene.above);
    }
    // Over art, or among the broad phase's cells, the grid would only be in the way until it is needed.
    let is_in_the_way = !map.layers.is_empty() || settings.overlays.has(Overlay::Cells);
    let needs_grid = works_on_cells || toolbox.snaps || !is_in_the_way;
    if settings.shows_grid
        && needs_grid
        && let Some(grid) = context.grid()
    {
        tiles::draw_grid(grid.area_of(grid.whole()), grid.cell_size, &mut scene.below);
    }
    let hover = marks::Hover { at: pointer, paint_preview: paint_preview.as_ref(), dragged_enemy };
    marks::draw(context, hover, settings.overlays, &mut scene.above);
    scene
}

/// Whether a visible layer follows the collision grid, and so shows an edit of that.
fn shows_auto_tiles(map: &Map) -> bool {
    map.layers
        .iter()
        .any(|layer| PlacedLayer::new(map, layer).is_visible() && layer.dresses_collision())
}
