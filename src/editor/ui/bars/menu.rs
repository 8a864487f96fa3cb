//! The menus, and beside them the tabs.

use egui::{
    Color32, Frame, Margin, MenuBar, Popup, RichText, Role, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo,
};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command, can_run, is_on};
use crate::editor::model::OpenDocument;
use crate::editor::support::settings::Settings;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button, small_icon_button};
use crate::editor::ui::common::{icon_of, menu_item};
use crate::editor::workspace::{TabParts, Workspace};

/// The tabs leave this much room for the button after them.
const NEW_TAB_WIDTH: f32 = 30.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| show_menu(ui, groups, &workspace.parts(), actions));
        }
        ui.separator();
        show_tabs(ui, workspace, actions);
        Popup::menu(&small_icon_button(ui, Icon::Plus, "New tab")).show(|ui| {
            ui.set_min_width(200.0);
            let tab = workspace.parts();
            for command in [Command::NewPattern, Command::NewMap, Command::Open] {
                show_command(ui, command, &tab, actions);
            }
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

fn show_tabs(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    ScrollArea::horizontal().max_width(ui.available_width() - NEW_TAB_WIDTH).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tab in workspace.tabs() {
            let is_active = tab.id == workspace.tab().id;
            show_tab(ui, workspace.document_of(tab), is_active, actions);
        }
    });
}

fn show_tab(ui: &mut Ui, open: &OpenDocument, is_active: bool, actions: &mut Vec<Action>) {
    let colours = colours(ui);
    let title = open.title() + if open.is_modified() { " *" } else { "" };
    let icon_colour = if is_active { colours.accent } else { colours.weak_text };
    let title_colour = if is_active { colours.strong_text } else { colours.weak_text };
    let builder = UiBuilder::new().id_salt(open.id()).sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| {
        let is_lit = is_active || ui.response().hovered();
        let fill = if is_lit { colours.control } else { Color32::TRANSPARENT };
        let margin = Margin { left: 8, right: 2, top: 0, bottom: 0 };
        Frame::new().fill(fill).corner_radius(4).inner_margin(margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.colored_label(icon_colour, glyph(icon_of(open.document())));
            ui.colored_label(title_colour, &title);
            let close_name = format!("Close {}", open.title());
            if icon_button(ui, Icon::X, &close_name, false, 20.0).clicked() {
                actions.push(Action::CloseTab(open.id()));
            }
        });
    });
    let tooltip = match open.path() {
        Some(path) => path.display().to_string(),
        None => "Not saved to a file yet".to_owned(),
    };
    let response = shown.response.on_hover_text(tooltip);
    response
        .widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, format!("Tab {title}")));
    if response.clicked() {
        actions.push(Action::ShowTab(open.id()));
    } else if response.middle_clicked() {
        actions.push(Action::CloseTab(open.id()));
    }
}
