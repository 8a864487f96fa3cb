//! The whole map in small, with the canvas's view outlined on it.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo};

use super::floating::float;
use crate::draw::{Pen, Sketch, TileLayers, View, layers, palette};
use crate::editor::preview::Preview;
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::{from_pos, from_rect, paint};
use crate::editor::workspace::Camera;
use crate::map::ScrollTable;
use crate::math::{Aabb, Vec2, vec2};

const MAX_SIZE: Vec2 = vec2(190.0, 190.0);
const MIN_SIDE: f32 = 30.0;
/// The room that the tools above it need.
const TOOLS_HEIGHT: f32 = 300.0;
const MAX_ENEMY_DOTS: usize = 500;

/// Shows the minimap, unless the whole map is in view or there is no room. A press on it goes there.
pub fn show(ui: &Ui, canvas: Rect, view: View, context: &mut ToolContext<'_>, camera: &mut Camera) {
    let bounds = context.shown_map().bounds();
    let room = MAX_SIZE.min(vec2(canvas.width() / 4.0, canvas.height() - TOOLS_HEIGHT));
    let is_all_in_view = view.visible().contains(bounds.min) && view.visible().contains(bounds.max);
    if (is_all_in_view && !camera.is_riding()) || room.min_element() < MIN_SIDE {
        return;
    }
    let zoom = (room / bounds.size()).min_element();
    let size = (bounds.size() * zoom).max(Vec2::splat(MIN_SIDE)).ceil();
    let mut pressed_at = None;
    float(ui, canvas, Align2::LEFT_BOTTOM, |ui| {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(size.x, size.y), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let small_view = View { viewport: from_rect(rect), centre: bounds.centre(), zoom };
        paint(&ui.painter_at(rect), sketch(context, small_view, view.visible()));
        pressed_at =
            response.interact_pointer_pos().map(|at| small_view.world_from_screen(from_pos(at)));
    });

    let Some(at) = pressed_at else { return };
    if camera.is_riding()
        && let Some(scroll_table) = &context.live.level.spawn_table().scroll_table
    {
        scroll_to(at, scroll_table, context.preview);
    } else {
        camera.pan(view, (view.centre - at) * view.zoom);
    }
}

/// Draws the map, its enemies, the player, and the outline of `on_canvas`.
fn sketch(context: &ToolContext<'_>, view: View, on_canvas: Aabb) -> Sketch {
    let map = context.shown_map();
    let art = &context.live.art;
    let mut sketch = Sketch::new(view);
    TileLayers { map, bounds: map.bounds(), art, shows_collision: true }.draw_behind(&mut sketch);
    layers::draw_layers(map, art, true, &mut sketch);
    for enemy in map.entities.iter().filter_map(|entity| entity.enemy()).take(MAX_ENEMY_DOTS) {
        sketch.dot(enemy.position.into(), 1.2, map.type_of(enemy).colour.into());
    }
    sketch.dot(context.world().player_state().centre(), 2.0, palette::PLAYER);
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
