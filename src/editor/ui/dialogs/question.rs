//! What is asked before work in a document, or in its file, would be lost.

use egui::Ui;

use super::buttons;
use crate::editor::model::DocumentId;
use crate::editor::support::widgets::{hint, plain_button, primary_button};
use crate::editor::workspace::answers::{Answer, answer, answers_to};
use crate::editor::workspace::{Question, Workspace};

/// Returns whether it stays open. Enter gives the first answer, which never loses anything.
pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    id: DocumentId,
    question: &Question,
    is_enter: bool,
) -> bool {
    let Some(open) = workspace.store.get(id) else { return false };
    let title = open.title();
    let (heading, explanation) = match question {
        Question::Unsaved(_) => {
            (format!("Save {title}?"), "It has changes that will be lost if you don't.")
        }
        Question::ChangedOnDisk { theirs: Some(_), .. } => (
            format!("{title} has changed on disk"),
            "Another program wrote it since you opened or saved it. After reloading, Undo brings your version back.",
        ),
        Question::ChangedOnDisk { theirs: None, .. } => (
            format!("{title} has changed on disk"),
            "Another program wrote it since you opened or saved it, and it no longer opens.",
        ),
        Question::Comments(_) => (
            format!("{title} has comments"),
            "Saving writes the file anew, without them. Text in the Notes field is kept.",
        ),
    };
    ui.set_width(420.0);
    ui.heading(heading);
    hint(ui, explanation);
    let answers = answers_to(question);
    let mut given = is_enter.then_some(answers[0]);
    buttons(ui, |ui| {
        for (index, offered) in answers.into_iter().enumerate() {
            let button = if index == 0 { primary_button } else { plain_button };
            if button(ui, label_of(offered)).clicked() {
                given = Some(offered);
            }
        }
    });
    let Some(given) = given else { return true };
    answer(workspace, id, question.clone(), given);
    false
}

fn label_of(answer: Answer) -> &'static str {
    match answer {
        Answer::Save => "Save",
        Answer::DontSave => "Don't save",
        Answer::SaveAs => "Save as…",
        Answer::SaveMineAs => "Save mine as…",
        Answer::SaveWithoutComments => "Save without them",
        Answer::Reload => "Reload",
        Answer::KeepMine => "Keep mine",
        Answer::Overwrite => "Overwrite it",
        Answer::Cancel => "Cancel",
    }
}
