//! What can be added: emitter presets and examples, or for a map its palette or its enemies.

mod enemy_palette;
mod tile_palette;

use egui::{Align2, FontId, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::editor::commands::{Action, Command};
use crate::editor::model::Item;
use crate::editor::model::edits::presets::Preset;
use crate::editor::support::examples;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{caption, glyph, paint_highlight};
use crate::editor::tools::state::{Page, ToolContext};
use crate::editor::ui::common::{PanelContext, command_button, paint_thumbnail};
use crate::editor::ui::render::THUMBNAIL_SIZE;
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    ui.take_available_space();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    match (context.editing.selected().slot(), context.toolbox.page) {
        (Some(_), _) => presets(ui, context, panel),
        (None, Page::Layers) => return tile_palette::show(ui, context, panel),
        (None, Page::Entities) => {}
    }
    if context.editing.document().map().is_some() {
        return enemy_palette::show(ui, context, panel);
    }
    ui.add_space(6.0);
    egui::Sides::new().show(
        ui,
        |ui| caption(ui, "Examples"),
        |ui| command_button(ui, Command::Gallery, false, 20.0, panel.actions),
    );
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| example_list(ui, panel));
}

fn presets(ui: &mut Ui, context: &ToolContext<'_>, panel: &mut PanelContext<'_>) {
    let id = egui::Id::unique(("as child", context.editing.selected()));
    let can_nest = matches!(context.editing.selected(), Item::Emitter(..));
    let mut as_child = can_nest && ui.data(|data| data.get_temp(id)).unwrap_or(false);
    egui::Sides::new().height(16.0).show(
        ui,
        |ui| caption(ui, "Add an emitter"),
        |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let switch = ui.add_enabled(
                can_nest,
                egui::Checkbox::new(&mut as_child, egui::RichText::new("as child").small()),
            );
            switch.on_hover_text("Each bullet of the selected emitter will carry the new one.");
        },
    );
    ui.data_mut(|data| data.insert_temp(id, as_child));
    let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), 40.0);
    let emitters = Preset::ALL
        .map(|preset| (preset.name_icon_and_help(), Action::AddEmitter { preset, as_child }));
    let field = (
        ("Field", Icon::Magnet, "An area that pushes, slows, reflects or erases bullets."),
        Command::AddForceField.into(),
    );
    ui.horizontal_wrapped(|ui| {
        for ((name, icon, help), action) in emitters.into_iter().chain([field]) {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {name}")));
            ui.painter().rect_filled(rect, 4.0, colours(ui).raised);
            let text = paint_highlight(ui, &response, false);
            ui.painter().text(
                rect.center() - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                glyph(icon),
                FontId::proportional(16.0),
                colours(ui).accent,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 10.0),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(12.0),
                text,
            );
            if response.on_hover_text(help).clicked() {
                panel.actions.push(action);
                ui.data_mut(|data| data.remove::<bool>(id));
            }
        }
    });
}

fn example_list(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let columns = (ui.available_width() / 60.0).floor().max(1.0);
    let width = ((ui.available_width() + 3.0) / columns - 3.0).floor();
    ui.horizontal_wrapped(|ui| {
        for (index, example) in examples::ALL.iter().enumerate() {
            let (name, notes) = example.name_and_notes();
            let (rect, response) = ui.allocate_exact_size(
                vec2(width, width * THUMBNAIL_SIZE[1] / THUMBNAIL_SIZE[0]),
                Sense::click(),
            );
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
            paint_thumbnail(ui, rect, panel.thumbnails.get(index));
            if response.hovered() {
                ui.painter().rect_stroke(
                    rect,
                    4.0,
                    (1.5, colours(ui).accent),
                    egui::StrokeKind::Inside,
                );
            }
            let tooltip = |ui: &mut Ui| {
                ui.strong(name);
                ui.label(notes);
            };
            if response.on_hover_ui(tooltip).clicked() {
                panel.actions.push(Action::OpenExample(example));
            }
        }
    });
}
