//! After an editor that did not close properly. Nothing is opened unasked, as it may have been the cause.

use std::path::PathBuf;

use egui::{ScrollArea, Ui};

use super::buttons;
use crate::editor::app::Editor;
use crate::editor::recovery::{Copy, Locker};
use crate::editor::widgets::{caption, hint, plain_button, primary_button};

pub struct RecoveryDialog {
    /// Each with whether it is ticked.
    copies: Vec<(Copy, bool)>,
    files: Vec<(PathBuf, bool)>,
    /// Keeps another editor from offering the same.
    _lockers: Vec<Locker>,
}

impl RecoveryDialog {
    /// `None` if there is nothing to offer.
    pub fn of(lockers: Vec<Locker>, open_files: Vec<PathBuf>) -> Option<Self> {
        let copies: Vec<(Copy, bool)> =
            lockers.iter().flat_map(Locker::copies).map(|copy| (copy, true)).collect();
        let saved = open_files
            .into_iter()
            .filter(|path| copies.iter().all(|(copy, _)| copy.origin.path.as_ref() != Some(path)));
        let files: Vec<(PathBuf, bool)> = saved.map(|path| (path, true)).collect();
        (copies.len() + files.len() > 0).then_some(Self { copies, files, _lockers: lockers })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, is_enter: bool) -> bool {
        ui.set_width(480.0);
        ui.heading("Curtainfire did not close properly");
        hint(
            ui,
            "Leave out anything that may have been the cause. Unsaved work that you leave is offered again next time.",
        );
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| self.show_lists(ui));
        let [opens, waits, discards] = buttons(ui, |ui| {
            let opens = primary_button(ui, "Open these").clicked() || is_enter;
            let waits = plain_button(ui, "Not now").clicked();
            [
                opens,
                waits,
                !self.copies.is_empty() && plain_button(ui, "Delete the ticked work").clicked(),
            ]
        });
        if opens {
            self.files
                .iter()
                .filter(|(_, is_ticked)| *is_ticked)
                .for_each(|(path, _)| editor.open_file(path));
        }
        for (copy, _) in self.copies.iter().filter(|(_, is_ticked)| *is_ticked) {
            if opens {
                editor.restore(copy);
            } else if discards {
                std::fs::remove_file(&copy.file).ok();
            }
        }
        !(opens || waits || discards)
    }

    fn show_lists(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 4.0;
        if !self.copies.is_empty() {
            caption(ui, "Unsaved work");
        }
        for (Copy { file, origin }, is_ticked) in &mut self.copies {
            let minutes = file
                .metadata()
                .and_then(|about| about.modified())
                .ok()
                .and_then(|then| then.elapsed().ok())
                .map_or(0, |age| age.as_secs() / 60);
            let age = match minutes {
                0..2 => "a moment".to_owned(),
                2..120 => format!("{minutes} minutes"),
                120..2880 => format!("{} hours", minutes / 60),
                _ => format!("{} days", minutes / 1440),
            };
            let title = if origin.title.is_empty() { "Untitled" } else { &origin.title };
            ui.checkbox(is_ticked, format!("{title}, from {age} ago"))
                .on_hover_text(format!("The copy is {}", file.display()));
        }
        if !self.files.is_empty() {
            caption(ui, "Files that were open");
        }
        for (path, is_ticked) in &mut self.files {
            ui.checkbox(is_ticked, path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.display().to_string());
        }
    }
}

impl Editor {
    /// Where its file still opens, the copy is an edit of that, which Undo takes back.
    fn restore(&mut self, copy: &Copy) {
        let document = match copy.read() {
            Ok(document) => document,
            Err(error) => return self.report("This copy cannot be opened", &error),
        };
        let file = copy.origin.path.as_ref().filter(|path| path.is_file());
        file.into_iter().for_each(|path| self.open_file(path));
        if file.is_some() && self.tab().path.as_ref() == file && !self.tab().is_modified() {
            self.tab_mut().history.propose("Recover", document);
            self.tab_mut().history.commit();
        } else {
            self.add_tab(copy.origin.title.trim_end_matches(".ron"), None, document);
            self.tab_mut().on_disk.document = None;
        }
        match &self.recovery {
            Some(recovery) if self.tab().is_modified() => recovery.adopt(copy, self.tab().serial),
            Some(_) => _ = std::fs::remove_file(&copy.file),
            None => {}
        }
    }
}
