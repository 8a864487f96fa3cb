//! Modal dialogs.

mod filming;
mod gallery;
mod help;
mod import;
mod palette;
mod path;
mod question;
mod recovery;
mod system;
mod time;

use egui::{Align, Frame, Id, Key, Layout, Modal, RichText, Ui};
pub use filming::Filming;
pub use import::ImportDialog;
pub use path::PathDialog;
pub use question::Question;
pub use recovery::RecoveryDialog;
pub use system::SystemDialog;
pub use time::TimeDialog;

use super::app::Editor;
use super::theme::colours;
use super::widgets::primary_button;

pub enum Dialog {
    Question(Question),
    Recovery(RecoveryDialog),
    Failure { title: &'static str, message: String, excerpt: Option<String> },
    System(SystemDialog),
    Path(PathDialog),
    Shortcuts,
    Gallery,
    Palette(palette::Palette),
    Filming(Filming),
    Time(TimeDialog),
    Import(Box<ImportDialog>),
}

impl Editor {
    pub fn show_dialog(&mut self, ui: &Ui) {
        if self.dialogs.is_empty() {
            return;
        }
        // Out of the queue, because its answer may open the next one.
        let mut dialog = self.dialogs.remove(0);
        let frame = Frame::popup(ui.style()).inner_margin(18).corner_radius(8);
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let stays = Modal::new(id).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        if stays.inner && !ui.input(|input| input.key_pressed(Key::Escape)) {
            self.dialogs.insert(0, dialog);
        } else {
            ui.request_repaint();
        }
    }

    /// Returns whether the dialog stays open.
    fn dialog_contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        let is_enter =
            ui.input(|input| input.key_pressed(Key::Enter)) && !ui.egui_wants_keyboard_input();
        match dialog {
            Dialog::Question(question) => question.show(ui, self, is_enter),
            Dialog::Recovery(recovery) => recovery.show(ui, self, is_enter),
            Dialog::Failure { title, message, excerpt } => {
                ui.set_width(560.0);
                ui.heading(*title);
                ui.add(egui::Label::new(message.as_str()).wrap().selectable(true));
                if let Some(excerpt) = excerpt {
                    Frame::new().fill(colours(ui).sunken).corner_radius(4).inner_margin(8).show(
                        ui,
                        |ui| {
                            egui::ScrollArea::horizontal().auto_shrink([false, true]).show(
                                ui,
                                |ui| {
                                    ui.add(
                                        egui::Label::new(
                                            RichText::new(excerpt.as_str()).monospace(),
                                        )
                                        .extend(),
                                    );
                                },
                            );
                        },
                    );
                }
                !(buttons(ui, |ui| primary_button(ui, "OK").clicked()) || is_enter)
            }
            Dialog::System(system) => system.show(ui, self),
            Dialog::Path(path) => path.show(ui, self),
            Dialog::Time(time) => time.show(ui, self.tab_mut()),
            Dialog::Import(import) => import.show(ui, self),
            Dialog::Gallery => gallery::show(ui, self),
            Dialog::Palette(palette) => palette.show(ui, self),
            Dialog::Filming(filming) => filming.show(ui, self),
            Dialog::Shortcuts => {
                help::show(ui);
                !buttons(ui, |ui| primary_button(ui, "Close").clicked())
            }
        }
    }
}

/// A dialog's last row, filled from the right.
fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        contents,
    )
    .inner
}
