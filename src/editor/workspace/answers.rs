//! The answers to each question, and what they lead to.

use super::paths::{PathPurpose, ask_for_path};
use super::save::{Consent, save};
use super::{AfterSave, Question, Workspace, close};
use crate::editor::model::{DocumentId, SavedFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    DontSave,
    SaveAs,
    SaveMineAs,
    SaveWithoutComments,
    Reload,
    KeepMine,
    Overwrite,
    Cancel,
}

/// The answers on offer. The first never loses anything.
pub fn answers_to(question: &Question) -> [Answer; 3] {
    match question {
        Question::Unsaved(_) => [Answer::Save, Answer::Cancel, Answer::DontSave],
        Question::Comments(_) => [Answer::SaveAs, Answer::Cancel, Answer::SaveWithoutComments],
        Question::ChangedOnDisk { theirs: None, .. } => {
            [Answer::SaveMineAs, Answer::Cancel, Answer::Overwrite]
        }
        Question::ChangedOnDisk { saving: None, .. } => {
            [Answer::Reload, Answer::SaveMineAs, Answer::KeepMine]
        }
        Question::ChangedOnDisk { .. } => [Answer::Reload, Answer::SaveMineAs, Answer::Overwrite],
    }
}

/// Acts on the answer to a question about a document, whichever tab is shown by now.
pub fn answer(workspace: &mut Workspace, id: DocumentId, question: Question, answer: Answer) {
    let (after, theirs) = match question {
        Question::Unsaved(after) | Question::Comments(after) => (after, None),
        Question::ChangedOnDisk { theirs, saving } => (saving.unwrap_or(AfterSave::Stay), theirs),
    };
    match answer {
        Answer::Cancel => {}
        Answer::Save => save(workspace, id, after, Consent::default()),
        Answer::DontSave => close::give_up(workspace, id, after),
        Answer::SaveAs | Answer::SaveMineAs => {
            ask_for_path(workspace, id, PathPurpose::Save(after))
        }
        Answer::SaveWithoutComments => {
            save(workspace, id, after, Consent { comments: true, ..Consent::default() })
        }
        Answer::Reload | Answer::KeepMine => settle_conflict(workspace, id, theirs, answer),
        Answer::Overwrite => {
            // Consent covers the version that was asked about. A still newer one is asked about again.
            let consent = Consent { comments: true, other_version: theirs.is_none() };
            settle_conflict(workspace, id, theirs, answer);
            save(workspace, id, after, consent);
        }
    }
}

fn settle_conflict(
    workspace: &mut Workspace,
    id: DocumentId,
    theirs: Option<SavedFile>,
    answer: Answer,
) {
    let (Some(open), Some(theirs)) = (workspace.store.get_mut(id), theirs) else { return };
    if answer == Answer::Reload {
        open.reload(theirs);
    } else {
        open.disk.accept(theirs);
    }
    // The file may have changed again while the question was open.
    workspace.store.request_scan();
}
