//! The examples, in groups that unfold. A click opens one.

use egui::{Id, Rect, Role, ScrollArea, Sides, Ui, WidgetInfo, vec2};

use crate::editor::commands::{Action, Command};
use crate::editor::support::examples::{Example, Group};
use crate::editor::support::widgets::{caption, group_row, hint, list_row, search_box};
use crate::editor::ui::common::{command_button, paint_thumbnail, show_example_preview};
use crate::editor::ui::render::Thumbnails;

pub fn show(ui: &mut Ui, thumbnails: &Thumbnails, actions: &mut Vec<Action>) {
    Sides::new().height(20.0).show(
        ui,
        |ui| caption(ui, "Examples"),
        |ui| command_button(ui, Command::Gallery, false, 20.0, actions),
    );
    let query_id = Id::unique("example query");
    let mut query: String = ui.data(|data| data.get_temp(query_id)).unwrap_or_default();
    search_box(ui, "Search examples", &mut query);
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| show_groups(ui, &query, thumbnails, actions));
    ui.data_mut(|data| data.insert_temp(query_id, query));
}

fn show_groups(ui: &mut Ui, query: &str, thumbnails: &Thumbnails, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut has_found_any = false;
    for group in Group::ALL {
        let found = group.search(query);
        if found.is_empty() {
            continue;
        }
        has_found_any = true;
        let id = Id::unique(("example group", group));
        let is_unfolded = !query.is_empty() || ui.data(|data| data.get_temp(id)).unwrap_or(false);
        if group_row(ui, group.title(), found.len(), is_unfolded).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_unfolded));
        }
        if is_unfolded {
            for (index, example) in found {
                show_example(ui, index, example, thumbnails, actions);
            }
        }
    }
    if !has_found_any {
        hint(ui, "No example has all of those words.");
        if ui.button("See them all as pictures").clicked() {
            actions.push(Command::Gallery.into());
        }
    }
}

fn show_example(
    ui: &mut Ui,
    index: usize,
    example: &'static Example,
    thumbnails: &Thumbnails,
    actions: &mut Vec<Action>,
) {
    let (name, _) = example.name_and_notes();
    let (row, icon) = list_row(ui, name, false, 12.0, 0.0);
    row.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
    paint_thumbnail(
        ui,
        Rect::from_center_size(icon.center(), vec2(17.0, 20.0)),
        thumbnails.get(index),
    );
    if row.on_hover_ui(|ui| show_example_preview(ui, example.key, thumbnails)).clicked() {
        actions.push(Action::OpenExample(example));
    }
}
