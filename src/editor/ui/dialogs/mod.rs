//! Modal dialogs. The workspace queues prompts, and these show them one at a time.

mod gallery;
mod help;
mod import;
mod message;
mod new;
mod palette;
mod paste_clash;
mod path;
mod question;
mod recovery;
mod rename_tag;
mod system;
mod time;
mod uses;

use std::sync::Arc;

use egui::{Align, Frame, Id, Key, Layout, Modal, Ui};
use gallery::Gallery;
use import::ImportDialog;
use new::NewDialog;
use palette::Palette;
use path::PathDialog;
use recovery::RecoveryDialog;
use rename_tag::RenameTagDialog;
use system::SystemDialog;
use time::TimeDialog;
use uses::UsesDialog;

use super::render::Thumbnails;
use crate::editor::commands::Action;
use crate::editor::model::DocumentId;
use crate::editor::support::widgets::primary_button;
use crate::editor::workspace::{Message, PasteClash, Prompt, Question, Workspace};

enum Dialog {
    Question(DocumentId, Question),
    Message(Message),
    System(SystemDialog),
    Path(PathDialog),
    Import(Box<ImportDialog>),
    Recovery(RecoveryDialog),
    Time(TimeDialog),
    RenameTag(RenameTagDialog),
    PasteClash(PasteClash),
    Uses(UsesDialog),
    Palette(Palette),
    New(NewDialog),
    Gallery(Gallery),
    Shortcuts,
}

/// The dialog that is on show.
#[derive(Default)]
pub struct Dialogs {
    shown: Option<Dialog>,
    /// The window that the system's file dialog belongs to. Without one, our own dialog is used.
    pub parent_window: Option<Arc<winit::window::Window>>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    /// `had_popup` says that a list was open when this frame began. Enter and Escape are then for that.
    pub fn show(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        thumbnails: &Thumbnails,
        had_popup: bool,
        actions: &mut Vec<Action>,
    ) {
        // A dialog that has only just appeared must not take the key that brought it up.
        let is_new = self.shown.is_none();
        let Some(dialog) = self.shown.take().or_else(|| self.open_next(workspace)) else { return };
        let is_pressed =
            |key: Key| !is_new && !had_popup && ui.input(|input| input.key_pressed(key));
        let is_enter = is_pressed(Key::Enter) && !ui.egui_wants_keyboard_input();
        let is_escape = is_pressed(Key::Escape);
        let frame = Frame::popup(ui.style()).inner_margin(18).corner_radius(8);
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let modal = Modal::new(id).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            dialog.show(ui, workspace, thumbnails, actions, is_enter)
        });
        if !is_escape {
            self.shown = modal.inner;
        }
        if self.shown.is_none() {
            ui.request_repaint();
        }
    }

    fn open_next(&self, workspace: &mut Workspace) -> Option<Dialog> {
        Some(match workspace.prompts.pop_front()? {
            Prompt::Question(id, question) => Dialog::Question(id, question),
            Prompt::Message(message) => Dialog::Message(message),
            Prompt::Path(request) => match &self.parent_window {
                Some(parent) => {
                    Dialog::System(SystemDialog::open(request, parent, workspace.waker()))
                }
                None => Dialog::Path(PathDialog::new(request)),
            },
            Prompt::Import(draft) => {
                Dialog::Import(Box::new(ImportDialog::new(*draft, workspace.waker())))
            }
            Prompt::Recovery(offer) => Dialog::Recovery(RecoveryDialog::new(offer)),
            Prompt::SpliceTime(id) => Dialog::Time(TimeDialog::at_playhead(workspace.tab_of(id)?)),
            Prompt::RenameTag(id) => {
                Dialog::RenameTag(RenameTagDialog::new(workspace.store.get(id)?))
            }
            Prompt::PasteClash(paste) => Dialog::PasteClash(paste),
            Prompt::Uses(place) => Dialog::Uses(UsesDialog::new(workspace, place)?),
            Prompt::Palette => Dialog::Palette(Palette::default()),
            Prompt::New => Dialog::New(NewDialog::default()),
            Prompt::Gallery => Dialog::Gallery(Gallery::default()),
            Prompt::Shortcuts => Dialog::Shortcuts,
        })
    }

    /// The folder that our own file dialog shows, if that is open.
    #[cfg(test)]
    pub fn path_dialog_mut(&mut self) -> Option<&mut crate::editor::workspace::paths::PathRequest> {
        match &mut self.shown {
            Some(Dialog::Path(dialog)) => Some(&mut dialog.request),
            _ => None,
        }
    }
}

impl Dialog {
    /// Returns what to show on the next frame: itself, a dialog that takes its place, or nothing.
    fn show(
        mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        thumbnails: &Thumbnails,
        actions: &mut Vec<Action>,
        is_enter: bool,
    ) -> Option<Self> {
        let stays_open = match self {
            Self::Question(id, ref question) => {
                question::show(ui, workspace, id, question, is_enter)
            }
            Self::Message(ref message) => message::show(ui, message, is_enter),
            Self::System(dialog) => return dialog.show(ui, workspace),
            Self::Path(ref mut dialog) => dialog.show(ui, workspace),
            Self::Import(dialog) => return dialog.show(ui, workspace, is_enter).map(Self::Import),
            Self::Recovery(dialog) => {
                return dialog.show(ui, workspace, is_enter).map(Self::Recovery);
            }
            Self::Time(ref mut dialog) => dialog.show(ui, workspace),
            Self::RenameTag(ref mut dialog) => dialog.show(ui, workspace),
            Self::PasteClash(ref paste) => paste_clash::show(ui, workspace, paste, is_enter),
            Self::Uses(ref dialog) => dialog.show(ui, workspace, is_enter),
            Self::Palette(ref mut palette) => palette.show(ui, workspace, actions),
            Self::New(ref mut dialog) => dialog.show(ui, is_enter, actions),
            Self::Gallery(ref mut gallery) => gallery.show(ui, thumbnails, actions),
            Self::Shortcuts => {
                help::show(ui);
                !buttons(ui, |ui| primary_button(ui, "Close").clicked())
            }
        };
        stays_open.then_some(self)
    }
}

/// A dialog's last row, filled from the right.
fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    let size = egui::vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}
