//! Thumbnails of the examples. A click opens one.

use egui::{Role, ScrollArea, Sense, Sides, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::editor::commands::{Action, Command};
use crate::editor::support::examples;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::caption;
use crate::editor::ui::common::{command_button, paint_thumbnail};
use crate::editor::ui::render::{THUMBNAIL_SIZE, Thumbnails};

const MIN_COLUMN_WIDTH: f32 = 60.0;
const GAP: f32 = 3.0;

pub fn show(ui: &mut Ui, thumbnails: &Thumbnails, actions: &mut Vec<Action>) {
    Sides::new().show(
        ui,
        |ui| caption(ui, "Examples"),
        |ui| command_button(ui, Command::Gallery, false, 20.0, actions),
    );
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| show_thumbnails(ui, thumbnails, actions));
}

fn show_thumbnails(ui: &mut Ui, thumbnails: &Thumbnails, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let columns = (ui.available_width() / MIN_COLUMN_WIDTH).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    let size = vec2(width, width * THUMBNAIL_SIZE[1] / THUMBNAIL_SIZE[0]);
    ui.horizontal_wrapped(|ui| {
        for (index, example) in examples::ALL.iter().enumerate() {
            let (name, notes) = example.name_and_notes();
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
            paint_thumbnail(ui, rect, thumbnails.get(index));
            if response.hovered() {
                ui.painter().rect_stroke(rect, 4.0, (1.5, colours(ui).accent), StrokeKind::Inside);
            }
            let tooltip = |ui: &mut Ui| {
                ui.strong(name);
                ui.label(notes);
            };
            if response.on_hover_ui(tooltip).clicked() {
                actions.push(Action::OpenExample(example));
            }
        }
    });
}
