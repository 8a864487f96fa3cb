//! Commands as buttons and menu items.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::commands::{Action, Command};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button};

/// Adds a square button with the command's icon.
pub fn command_button(
    ui: &mut Ui,
    command: Command,
    is_selected: bool,
    side: f32,
    actions: &mut Vec<Action>,
) {
    let entry = command.entry();
    let button = icon_button(ui, entry.icon, entry.label, is_selected, side);
    if button.on_hover_text(command.tooltip(ui)).clicked() {
        actions.push(command.into());
    }
}

/// Adds a menu item with the command's own label and icon.
pub fn plain_menu_item(ui: &mut Ui, command: Command, actions: &mut Vec<Action>) {
    menu_item(ui, command, command.entry().label.to_owned(), false, actions);
}

/// Adds a menu item, with a tick in place of its icon if `is_on`. Whatever `label` says, its
/// accessible name is the command's own.
pub fn menu_item(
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
