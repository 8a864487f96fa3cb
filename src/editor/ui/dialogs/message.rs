//! A message, such as why a file cannot be opened.

use egui::{Frame, Label, RichText, ScrollArea, Ui};

use super::buttons;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::primary_button;
use crate::editor::workspace::Message;

/// Returns whether it stays open.
pub fn show(ui: &mut Ui, message: &Message, is_enter: bool) -> bool {
    ui.set_width(560.0);
    ui.heading(message.title);
    ui.add(Label::new(&message.text).wrap().selectable(true));
    if let Some(excerpt) = &message.excerpt {
        Frame::new().fill(colours(ui).sunken).corner_radius(4).inner_margin(8).show(ui, |ui| {
            ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                ui.add(Label::new(RichText::new(excerpt).monospace()).extend());
            });
        });
    }
    let is_dismissed = buttons(ui, |ui| primary_button(ui, "OK").clicked());
    !is_dismissed && !is_enter
}
