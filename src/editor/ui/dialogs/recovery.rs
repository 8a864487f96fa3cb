//! Offers the work of an editor that did not close properly.

use std::time::Duration;

use egui::{ScrollArea, Ui};

use super::buttons;
use crate::editor::support::widgets::{caption, hint, plain_button, primary_button};
use crate::editor::workspace::Workspace;
use crate::editor::workspace::recover::RecoveryOffer;

pub struct RecoveryDialog {
    offer: RecoveryOffer,
    /// Whether each copy is ticked, and each file.
    ticked_copies: Vec<bool>,
    ticked_files: Vec<bool>,
}

impl RecoveryDialog {
    pub fn new(offer: RecoveryOffer) -> Self {
        Self {
            ticked_copies: vec![true; offer.copies.len()],
            ticked_files: vec![true; offer.files.len()],
            offer,
        }
    }

    /// Returns itself if it stays open.
    pub fn show(mut self, ui: &mut Ui, workspace: &mut Workspace, is_enter: bool) -> Option<Self> {
        ui.set_width(480.0);
        ui.heading("Curtainfire did not close properly");
        hint(
            ui,
            "Leave out anything that may have been the cause. Unsaved work that you leave is offered again next time.",
        );
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| self.show_lists(ui));
        buttons(ui, |ui| {
            let opens = primary_button(ui, "Open these").clicked() || is_enter;
            let waits = plain_button(ui, "Not now").clicked();
            let deletes = !self.offer.copies.is_empty()
                && plain_button(ui, "Delete the ticked work").clicked();
            if opens {
                self.into_ticked().accept(workspace);
            } else if deletes {
                self.into_ticked().discard();
            } else if !waits {
                return Some(self);
            }
            None
        })
    }

    fn into_ticked(mut self) -> RecoveryOffer {
        keep_ticked(&mut self.offer.copies, &self.ticked_copies);
        keep_ticked(&mut self.offer.files, &self.ticked_files);
        self.offer
    }

    fn show_lists(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        if !self.offer.copies.is_empty() {
            caption(ui, "Unsaved work");
        }
        for (copy, is_ticked) in self.offer.copies.iter().zip(&mut self.ticked_copies) {
            let age = copy.written_at().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let title = if copy.origin.title.is_empty() { "Untitled" } else { &copy.origin.title };
            ui.checkbox(is_ticked, format!("{title}, from {} ago", in_words(age)))
                .on_hover_text(format!("The copy is {}", copy.file.display()));
        }
        if !self.offer.files.is_empty() {
            caption(ui, "Files that were open");
        }
        for (path, is_ticked) in self.offer.files.iter().zip(&mut self.ticked_files) {
            ui.checkbox(is_ticked, path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.display().to_string());
        }
    }
}

fn keep_ticked<T>(items: &mut Vec<T>, ticks: &[bool]) {
    let mut ticks = ticks.iter();
    items.retain(|_| ticks.next() == Some(&true));
}

fn in_words(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    match minutes {
        0..2 => "a moment".to_owned(),
        2..120 => format!("{minutes} minutes"),
        120..2880 => format!("{} hours", minutes / 60),
        _ => format!("{} days", minutes / 1440),
    }
}
