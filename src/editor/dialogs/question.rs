//! What is asked before work in the active tab, or in its file, would be lost.

use egui::Ui;

use super::buttons;
use crate::editor::app::Editor;
use crate::editor::files::{Afterwards, Purpose};
use crate::editor::widgets::{hint, plain_button, primary_button};

#[derive(Clone, Copy)]
pub enum Question {
    Unsaved(Afterwards),
    /// With what follows the save, if it was found out by saving.
    ChangedOnDisk(Option<Afterwards>),
    Comments(Afterwards),
}

impl Question {
    /// Returns whether it stays open. Enter never gives an answer that loses anything.
    pub fn show(self, ui: &mut Ui, editor: &mut Editor, is_enter: bool) -> bool {
        let title = editor.tab().title();
        let (heading, explanation, answers) = match self {
            Self::Unsaved(_) => (
                format!("Save {title}?"),
                "It has changes that will be lost if you don't.",
                ["Save", "Cancel", "Don't save"],
            ),
            Self::ChangedOnDisk(saving) => (
                format!("{title} has changed on disk"),
                "Another program wrote it since you opened or saved it. After reloading, Undo brings your version back.",
                [
                    "Reload",
                    "Save mine as…",
                    if saving.is_some() { "Overwrite it" } else { "Keep mine" },
                ],
            ),
            Self::Comments(_) => (
                format!("{title} has comments"),
                "Saving writes the file anew, without them. Text in the Notes field is kept.",
                ["Save as…", "Cancel", "Save without them"],
            ),
        };
        ui.set_width(420.0);
        ui.heading(heading);
        hint(ui, explanation);
        let clicks = buttons(ui, |ui| {
            [
                primary_button(ui, answers[0]).clicked() || is_enter,
                plain_button(ui, answers[1]).clicked(),
                plain_button(ui, answers[2]).clicked(),
            ]
        });
        clicks
            .into_iter()
            .position(|is_clicked| is_clicked)
            .map(|answer| self.act_on(answer, editor))
            .is_none()
    }

    fn act_on(self, answer: usize, editor: &mut Editor) {
        match (self, answer) {
            (Self::Unsaved(afterwards), 0) => editor.save(afterwards),
            (Self::Unsaved(afterwards), 2) => editor.carry_on(afterwards),
            (Self::ChangedOnDisk(_), 0) => {
                if let Err(error) = editor.tab_mut().reload() {
                    editor.report("The file cannot be reloaded", &error);
                }
            }
            (Self::ChangedOnDisk(saving), 1) => {
                editor.ask_for_path(Purpose::Save(saving.unwrap_or(Afterwards::Stay)))
            }
            (Self::ChangedOnDisk(saving), _) => {
                editor.tab_mut().keep_own_version();
                saving.into_iter().for_each(|afterwards| editor.save(afterwards));
            }
            (Self::Comments(afterwards), 0) => editor.ask_for_path(Purpose::Save(afterwards)),
            (Self::Comments(afterwards), 2) => {
                editor.tab_mut().on_disk.has_comments = false;
                editor.save(afterwards);
            }
            _ => {}
        }
    }
}
