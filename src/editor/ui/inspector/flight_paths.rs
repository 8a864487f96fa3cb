//! The pictures of ready-made paths, for the flyers of a scrolling stage.

use egui::{Rect, Response, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo};

use crate::editor::model::Editing;
use crate::editor::model::edits::waves::FlightPath;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::paint_highlight;
use crate::editor::ui::form::Rows;
use crate::map::Map;
use crate::math::{Joining, Polyline, Vec2, vec2};

const BUTTON_HEIGHT: f32 = 44.0;
const PICTURE_SIZE: egui::Vec2 = egui::vec2(26.0, 34.0);
/// Where the enemy of each picture enters, in shares of the screen.
const PICTURED_START: Vec2 = vec2(0.25, 0.0);

/// Shows the paths if any flyer is selected. A click gives one to all of those.
pub fn show(ui: &mut Ui, rows: &mut Rows, map: &Map, editing: &mut Editing<'_>) {
    let mut flyers = editing.selection().entities();
    flyers.retain(|&index| {
        map.entities[index].enemy().is_some_and(|enemy| !map.type_of(enemy).is_on_ground())
    });
    if flyers.is_empty() || map.scrolling().is_none() {
        return;
    }
    rows.section(ui, "Ready-made paths");
    if !rows.is_unfolded() {
        return;
    }
    let width = ui.available_width() / FlightPath::ALL.len() as f32;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for path in FlightPath::ALL {
            if path_button(ui, path, width).clicked() {
                editing.edit_map("Choose a path", |map| give_path(path, &flyers, map));
            }
        }
    });
}

fn give_path(path: FlightPath, indices: &[usize], map: &mut Map) {
    let Some(table) = map.scroll_table() else { return };
    for &index in indices {
        if let Some(enemy) = map.entities[index].enemy_mut() {
            path.give_to(enemy, &table);
        }
    }
}

fn path_button(ui: &mut Ui, path: FlightPath, width: f32) -> Response {
    let (name, help) = path.name_and_help();
    let (rect, response) = ui.allocate_exact_size(egui::vec2(width, BUTTON_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    paint_highlight(ui, &response, false);
    let screen = Rect::from_center_size(rect.center(), PICTURE_SIZE);
    let colours = colours(ui);
    ui.painter().rect_stroke(screen, 2.0, (1.0, colours.weak_text), StrokeKind::Inside);

    let mut knots = vec![PICTURED_START];
    knots.extend(path.points(PICTURED_START));
    let line = Polyline::through(&knots, Joining { is_smooth: true, is_closed: false });
    let on_button = |share: Vec2| screen.lerp_inside(share.to_array());
    ui.painter().add(Shape::line(line.points().map(on_button).collect(), (1.5, colours.accent)));
    ui.painter().circle_filled(on_button(knots[knots.len() - 1]), 2.5, colours.accent);
    response.on_hover_text(format!("{name}. {help} Drag its points afterwards to change it."))
}
