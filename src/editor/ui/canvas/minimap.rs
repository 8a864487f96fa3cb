//! The whole map in small, with the canvas's view outlined on it.

use egui::{Frame, Panel, Role, Sense, Ui, WidgetInfo};

use crate::editor::preview::Preview;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::{from_pos, from_rect, paint, to_colour};
use crate::editor::workspace::Camera;
use crate::map::{self, ScrollTable};
use crate::math::{Aabb, Vec2, vec2};
use crate::scene::{Pen, Sketch, TileLayers, View, draw_behind, palette};

/// How thick the strip may be, beside a tall map and under a wide one.
const MAX_THICKNESS: Vec2 = vec2(64.0, 56.0);
const MIN_THICKNESS: f32 = 30.0;
/// A map that has no camera of its own gets a minimap once it has more cells than this along a side.
const MAX_CELLS_WITHOUT: i32 = 100;
const MAX_ENEMY_DOTS: usize = 500;

/// Shows the minimap as a strip along the canvas, unless the whole map is easy to see without. A press
/// on it goes there. `view` is what the canvas showed last.
pub fn show(ui: &mut Ui, view: Option<View>, context: &mut ToolContext<'_>, camera: &mut Camera) {
    let map = context.shown_map();
    if map.camera == map::Camera::Whole && map.cells.size().max_element() <= MAX_CELLS_WITHOUT {
        return;
    }
    let bounds = map.bounds();
    let size = bounds.size();
    let room = ui.available_size();
    let strip = if size.y >= size.x {
        let width = (room.y * size.x / size.y).clamp(MIN_THICKNESS, MAX_THICKNESS.x);
        Panel::right("tall minimap").exact_size(width.round())
    } else {
        let height = (room.x * size.y / size.x).clamp(MIN_THICKNESS, MAX_THICKNESS.y);
        Panel::bottom("wide minimap").exact_size(height.round())
    };
    let mut pressed_at = None;
    strip.resizable(false).frame(Frame::new().fill(to_colour(palette::BACKDROP))).show(ui, |ui| {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let viewport = from_rect(rect);
        let zoom = (viewport.grown(-2.0).size() / size).min_element().max(f32::MIN_POSITIVE);
        let small_view = View { viewport, centre: bounds.centre(), zoom };
        let on_canvas = view.map_or(bounds, |view| view.visible());
        paint(&ui.painter_at(rect), sketch(context, small_view, on_canvas));
        pressed_at =
            response.interact_pointer_pos().map(|at| small_view.world_from_screen(from_pos(at)));
    });

    let Some(at) = pressed_at else { return };
    if camera.is_riding()
        && let Some(scroll_table) = &context.live.level.spawn_table().scroll_table
    {
        scroll_to(at, scroll_table, context.preview);
    } else if let Some(view) = view {
        camera.pan(view, (view.centre - at) * view.zoom);
    }
}

/// Draws the map, its enemies, the player, and the outline of `on_canvas`.
fn sketch(context: &ToolContext<'_>, view: View, on_canvas: Aabb) -> Sketch {
    let map = context.shown_map();
    let art = &context.live.art;
    let mut sketch = Sketch::new(view);
    let layers = TileLayers { shows_collision: true, ..TileLayers::of(map, art) };
    draw_behind(layers, &mut sketch);
    layers.draw(true, &mut sketch);
    for enemy in map.entities.iter().filter_map(|entity| entity.enemy()).take(MAX_ENEMY_DOTS) {
        sketch.dot(enemy.position.into(), 1.2, map.type_of(enemy).colour.into());
    }
    if context.preview.elsewhere.is_none() {
        sketch.dot(context.world().player_state().centre(), 2.0, palette::PLAYER);
    }
    let limit = view.visible().grown(-sketch.px_from_points(0.5));
    let outline = Aabb { min: on_canvas.min.max(limit.min), max: on_canvas.max.min(limit.max) };
    sketch.rect(outline, palette::CLEAR, Pen::new(1.0, palette::SELECTION));
    sketch
}

/// Goes to the time at which a stage has a point in the middle of its screen.
fn scroll_to(point: Vec2, scroll_table: &ScrollTable, preview: &mut Preview) {
    let rail = &scroll_table.rail;
    let clock = scroll_table.clock_at(rail.distance_to(point, rail.depth_px() / 2.0));
    preview.pause_at(preview.frame_of_clock(clock));
}
