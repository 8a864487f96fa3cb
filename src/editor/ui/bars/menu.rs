//! The menus, and beside them the tabs and the switches that fold the panels away.

use egui::{Align, Layout, MenuBar, RichText, Ui};
use lucide_icons::Icon;

use super::tabs;
use crate::editor::commands::{Action, Command, can_run, is_on};
use crate::editor::support::settings::Settings;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::glyph;
use crate::editor::ui::common::{command_button, menu_item};
use crate::editor::workspace::{TabParts, Workspace};

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| show_menu(ui, groups, &workspace.parts(), actions));
        }
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for command in [Command::ToggleInspector, Command::ToggleDrawer, Command::ToggleOutline]
            {
                ui.scope(|ui| {
                    if !is_on(command, &workspace.parts()) {
                        ui.multiply_opacity(0.5);
                    }
                    command_button(ui, command, false, ROW_HEIGHT, actions);
                });
            }
            ui.add_space(8.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                tabs::show(ui, workspace, actions);
            });
        });
    });
}

fn show_menu(ui: &mut Ui, groups: &[&[Command]], tab: &TabParts<'_>, actions: &mut Vec<Action>) {
    ui.set_min_width(230.0);
    for (index, &group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group {
            show_command(ui, command, tab, actions);
        }
        if group.contains(&Command::Open) {
            show_recent_files(ui, tab.settings, actions);
        }
    }
}

fn show_command(ui: &mut Ui, command: Command, tab: &TabParts<'_>, actions: &mut Vec<Action>) {
    let open = tab.context.editing.open_document();
    let step = match command {
        Command::Undo => open.undo_label(),
        Command::Redo => open.redo_label(),
        _ => None,
    };
    let name = command.entry().label;
    let label = match step {
        Some(step) => format!("{name} {}", step.to_lowercase()),
        None => name.to_owned(),
    };
    ui.add_enabled_ui(can_run(command, &tab.context), |ui| {
        menu_item(ui, command, label, is_on(command, tab), actions);
    });
}

fn show_recent_files(ui: &mut Ui, settings: &Settings, actions: &mut Vec<Action>) {
    let icon = RichText::new(glyph(Icon::Clock) + " ").weak();
    ui.menu_button((icon, "Open recent"), |ui| {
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
