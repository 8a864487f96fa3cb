//! What is asked before work in a document, or in its file, would be lost.

use egui::Ui;

use super::buttons;
use crate::editor::model::DocumentId;
use crate::editor::support::widgets::{hint, plain_button, primary_button};
use crate::editor::workspace::answers::{Answer, answer, answers_to};
use crate::editor::workspace::{Question, Workspace};

const MAX_LISTED: usize = 12;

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
    let unsaved = workspace.unsaved_with(id);
    let is_about_others = unsaved.iter().any(|&other| other != id);
    let (heading, explanation) = match question {
        Question::Unsaved(_) if is_about_others => (
            "Save the project?".to_owned(),
            "These files have changes that will be lost if you don't.",
        ),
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
    if matches!(question, Question::Unsaved(_)) && is_about_others {
        let titles = unsaved.iter().filter_map(|&id| Some(workspace.store.get(id)?.title()));
        let listed = titles.take(MAX_LISTED).collect::<Vec<_>>().join(", ");
        ui.label(if unsaved.len() > MAX_LISTED {
            format!("{listed} and {} more", unsaved.len() - MAX_LISTED)
        } else {
            listed
        });
    }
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
