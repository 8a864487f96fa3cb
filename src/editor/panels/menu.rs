//! The menus, and beside them the tabs.

use egui::{Button, Frame, MenuBar, Popup, RichText, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::editor::app::Editor;
use crate::editor::command::{Action, Command};
use crate::editor::theme::colours;
use crate::editor::widgets::{glyph, icon_button, small_icon_button};

pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for (title, groups) in Command::MENUS {
            ui.menu_button(title, |ui| {
                ui.set_min_width(230.0);
                for (at, group) in groups.iter().enumerate() {
                    if at > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|&command| item(ui, editor, command, actions));
                    if group.contains(&Command::Open) {
                        recent_files(ui, editor, actions);
                    }
                }
            });
        }
        ui.separator();
        ScrollArea::horizontal().max_width(ui.available_width() - 30.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            (0..editor.tabs.len()).for_each(|index| tab(ui, editor, index, actions));
        });
        Popup::menu(&small_icon_button(ui, Icon::Plus, "New tab")).show(|ui| {
            ui.set_min_width(200.0);
            [Command::NewPattern, Command::NewMap, Command::Open]
                .into_iter()
                .for_each(|command| item(ui, editor, command, actions));
        });
    });
}

fn item(ui: &mut Ui, editor: &Editor, command: Command, actions: &mut Vec<Action>) {
    let history = &editor.tab().history;
    let label = match command {
        Command::Undo if let Some(step) = history.undo_label() => {
            format!("Undo {}", step.to_lowercase())
        }
        Command::Redo if let Some(step) = history.redo_label() => {
            format!("Redo {}", step.to_lowercase())
        }
        _ => command.entry().label.to_owned(),
    };
    ui.add_enabled_ui(editor.tab().can_run(command), |ui| {
        labelled_item(ui, command, label, editor.is_on(command), actions)
    });
}

pub fn plain_item(ui: &mut Ui, command: Command, actions: &mut Vec<Action>) {
    labelled_item(ui, command, command.entry().label.to_owned(), false, actions);
}

fn labelled_item(
    ui: &mut Ui,
    command: Command,
    label: String,
    is_on: bool,
    actions: &mut Vec<Action>,
) {
    let icon = if is_on {
        RichText::new(glyph(Icon::Check)).color(colours(ui).accent)
    } else {
        RichText::new(glyph(command.entry().icon)).weak()
    };
    let button = Button::new((icon, label)).gap(8.0).shortcut_text(command.shortcut_text(ui));
    if ui.add(button).accessible_name(command.entry().label).clicked() {
        actions.push(command.into());
    }
}

fn recent_files(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    ui.menu_button((RichText::new(glyph(Icon::Clock) + " ").weak(), "Open recent"), |ui| {
        if editor.settings.recent_files.is_empty() {
            ui.weak("Files that you open or save are listed here.");
        }
        for path in &editor.settings.recent_files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                actions.push(Action::OpenFile(path.clone()));
            }
        }
    });
}

fn tab(ui: &mut Ui, editor: &Editor, index: usize, actions: &mut Vec<Action>) {
    let tab = &editor.tabs[index];
    let is_active = index == editor.active;
    let colours = colours(ui);
    let title = tab.title() + if tab.is_modified() { " *" } else { "" };
    let builder = egui::UiBuilder::new().id_salt(index).sense(Sense::click());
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
                    glyph(super::outline::icon_of(tab.document())),
                );
                ui.colored_label(
                    if is_active { colours.strong_text } else { colours.weak_text },
                    &title,
                );
                if icon_button(ui, Icon::X, &format!("Close {}", tab.title()), false, 20.0)
                    .clicked()
                {
                    actions.push(Action::CloseTab(index));
                }
            });
    });
    let response = response.response.on_hover_text(
        tab.path
            .as_ref()
            .map_or("Not saved to a file yet".to_owned(), |path| path.display().to_string()),
    );
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Tab, true, is_active, format!("Tab {title}"))
    });
    if response.clicked() {
        actions.push(Action::ShowTab(index));
    } else if response.middle_clicked() {
        actions.push(Action::CloseTab(index));
    }
}
