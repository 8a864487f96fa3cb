//! The whole map in small, with the canvas's view and the game's screen on it.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo};

use super::toolbars::float;
use crate::draw::{Pen, Sketch, TileLayers, View, layers, palette};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::render::{from_pos, from_rect, paint};
use crate::editor::workspace::Camera;
use crate::math::{Aabb, Vec2, vec2};

const MAX_SIZE: Vec2 = vec2(190.0, 190.0);
const MIN_SIDE: f32 = 30.0;
/// The room that the tools above it need.
const TOOLS_HEIGHT: f32 = 300.0;

pub fn show(ui: &Ui, canvas: Rect, view: View, context: &mut ToolContext<'_>, camera: &mut Camera) {
    let map = context.shown_map();
    let room = MAX_SIZE.min(vec2(canvas.width() / 4.0, canvas.height() - TOOLS_HEIGHT));
    let is_all_in_view =
        view.visible().contains(map.bounds().min) && view.visible().contains(map.bounds().max);
    if (is_all_in_view && !camera.is_riding()) || room.min_element() < MIN_SIDE {
        return;
    }
    let zoom = (room / map.bounds().size()).min_element();
    let mut pointed = None;
    float(ui, canvas, Align2::LEFT_BOTTOM, |ui| {
        let size = (map.bounds().size() * zoom).max(Vec2::splat(MIN_SIDE)).ceil();
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(size.x, size.y), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let mut sketch =
            Sketch::new(View { viewport: from_rect(rect), centre: map.bounds().centre(), zoom });
        TileLayers { map, bounds: map.bounds(), art: &context.live.art, shows_collision: true }
            .draw_behind(&mut sketch);
        layers::draw_layers(map, &context.live.art, true, &mut sketch);
        for enemy in map.entities.iter().filter_map(|entity| entity.enemy()).take(500) {
            sketch.dot(enemy.position.into(), 1.2, map.type_of(enemy).colour.into());
        }
        sketch.dot(context.preview.snapshot.world.player_state().centre(), 2.0, palette::PLAYER);
        let seen = sketch.view.visible().grown(-sketch.points(0.5));
        sketch.rect(
            Aabb { min: view.visible().min.max(seen.min), max: view.visible().max.min(seen.max) },
            palette::CLEAR,
            Pen::new(1.0, palette::SELECTION),
        );
        pointed =
            response.interact_pointer_pos().map(|at| sketch.view.world_from_screen(from_pos(at)));
        paint(&ui.painter_at(rect), sketch);
    });
    match (pointed, &context.live.level.spawn_table().scroll_table) {
        // A view that rides a scrolling stage gets there by going to that time.
        (Some(at), Some(scroll_table)) if camera.is_riding() => {
            let frame =
                context
                    .preview
                    .frame_of_clock(scroll_table.clock_at(
                        scroll_table.rail.way_to(at, scroll_table.rail.depth_px() / 2.0),
                    ));
            context.preview.pause_at(frame);
        }
        (Some(at), _) => camera.pan(view, (view.centre - at) * view.zoom),
        (None, _) => {}
    }
}
