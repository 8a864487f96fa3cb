//! The menus, and beside them the tabs.

use crate::editor::commands::{Action, Command, can_run, is_on};
use crate::editor::model::OpenDocument;
use crate::editor::support::settings::Settings;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button, small_icon_button};
use crate::editor::ui::common::{icon_of, menu_item};
use crate::editor::workspace::{TabParts, Workspace};
use egui::{Frame, MenuBar, Popup, RichText, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| {
                ui.set_min_width(230.0);
                for (at, group) in groups.iter().enumerate() {
                    if at > 0 {
                        ui.separator();
                    }
                    group
                        .iter()
                        .for_each(|&command| item(ui, &workspace.parts(), command, actions));
                    if group.contains(&Command::Open) {
                        recent_files(ui, &workspace.settings, actions);
                    }
                }
            });
        }
        ui.separator();
        ScrollArea::horizontal().max_width(ui.available_width() - 30.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for shown in workspace.tabs() {
                tab_button(
                    ui,
                    workspace.document_of(shown),
                    shown.id == workspace.tab().id,
                    actions,
                );
            }
        });
        Popup::menu(&small_icon_button(ui, Icon::Plus, "New tab")).show(|ui| {
            ui.set_min_width(200.0);
            [Command::NewPattern, Command::NewMap, Command::Open]
                .into_iter()
                .for_each(|command| item(ui, &workspace.parts(), command, actions));
        });
    });
}

fn item(ui: &mut Ui, parts: &TabParts<'_>, command: Command, actions: &mut Vec<Action>) {
    let history = parts.context.editing.open_document();
    let label = match command {
        Command::Undo if let Some(step) = history.undo_label() => {
            format!("Undo {}", step.to_lowercase())
        }
        Command::Redo if let Some(step) = history.redo_label() => {
            format!("Redo {}", step.to_lowercase())
        }
        _ => command.entry().label.to_owned(),
    };
    ui.add_enabled_ui(can_run(command, &parts.context), |ui| {
        menu_item(ui, command, label, is_on(command, parts), actions)
    });
}

fn recent_files(ui: &mut Ui, settings: &Settings, actions: &mut Vec<Action>) {
    ui.menu_button((RichText::new(glyph(Icon::Clock) + " ").weak(), "Open recent"), |ui| {
        if settings.recent_files.is_empty() {
            ui.weak("Files that you open or save are listed here.");
        }
        for path in &settings.recent_files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                actions.push(Action::OpenFile(path.clone()));
            }
        }
    });
}

fn tab_button(ui: &mut Ui, open: &OpenDocument, is_active: bool, actions: &mut Vec<Action>) {
    let colours = colours(ui);
    let title = open.title() + if open.is_modified() { " *" } else { "" };
    let builder = egui::UiBuilder::new().id_salt(open.id()).sense(Sense::click());
    let response = ui.scope_builder(builder, |ui| {
        let fill = if is_active || ui.response().hovered() {
            colours.control
        } else {
            egui::Color32::TRANSPARENT
        };
        Frame::new()
            .fill(fill)
            .corner_radius(4)
            .inner_margin(egui::Margin { left: 8, right: 2, top: 0, bottom: 0 })
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.colored_label(
                    if is_active { colours.accent } else { colours.weak_text },
                    glyph(icon_of(open.document())),
                );
                ui.colored_label(
                    if is_active { colours.strong_text } else { colours.weak_text },
                    &title,
                );
                if icon_button(ui, Icon::X, &format!("Close {}", open.title()), false, 20.0)
                    .clicked()
                {
                    actions.push(Action::CloseTab(open.id()));
                }
            });
    });
    let response = response.response.on_hover_text(
        open.path().map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string()),
    );
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Tab, true, is_active, format!("Tab {title}"))
    });
    if response.clicked() {
        actions.push(Action::ShowTab(open.id()));
    } else if response.middle_clicked() {
        actions.push(Action::CloseTab(open.id()));
    }
}
