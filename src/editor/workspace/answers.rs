//! What the designer's answer to a question or a file dialog leads to.

use std::path::Path;

use super::paths::{PathPurpose, ask_for_path};
use super::save::{Consent, save, save_to};
use super::save_all::save_with_family;
use super::{
    AfterSave, Question, Workspace, close, export, link, moving, open, projects, replays, rooms,
};
use crate::editor::model::{DocumentId, SavedFile};
use crate::file::resolved;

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
    if let Question::Unsaved(leaving) = &question
        && answer == Answer::DontSave
    {
        return close::give_up(workspace, id, leaving.clone());
    }
    let (after, theirs) = match question {
        Question::Unsaved(leaving) => (close::after_save(id, leaving), None),
        Question::Comments(after) => (after, None),
        Question::ChangedOnDisk { theirs, saving } => {
            (saving.unwrap_or_else(AfterSave::nothing), theirs)
        }
    };
    match answer {
        Answer::Cancel | Answer::DontSave => {}
        Answer::Save => save_with_family(workspace, id, after),
        Answer::SaveAs | Answer::SaveMineAs => {
            ask_for_path(workspace, id, PathPurpose::Save(after));
        }
        Answer::SaveWithoutComments => {
            save(workspace, id, after, Consent { comments: true, ..Consent::default() });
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
    let Some(open) = workspace.store.get_mut(id) else { return };
    let Some(theirs) = theirs else { return };
    if answer == Answer::Reload {
        open.reload(theirs);
    } else {
        open.disk.accept(theirs);
    }
    // The file may have changed again while the question was open.
    workspace.store.request_scan();
}

/// Does what the path was wanted for. Nothing happens if its document has been closed meanwhile.
pub fn use_path(workspace: &mut Workspace, id: DocumentId, purpose: PathPurpose, path: &Path) {
    let path = resolved(path);
    match purpose {
        PathPurpose::Open => open::open_file(workspace, &path),
        PathPurpose::Save(after) => save_to(workspace, id, path, after, Consent::default()),
        PathPurpose::Move => moving::move_file(workspace, id, path),
        PathPurpose::NewProject(source) => projects::new_project(workspace, &source, &path),
        PathPurpose::AddRoom => rooms::add_room(workspace, id, path),
        PathPurpose::Locate(missing) => link::locate_file(workspace, id, &missing, &path),
        PathPurpose::Export(format) => export::export_to(workspace, id, format, path),
        PathPurpose::ExportGif => export::export_gif(workspace, id, path),
        PathPurpose::SaveReplay => replays::save_replay(workspace, id, path),
        PathPurpose::PlayReplay => replays::play_replay(workspace, id, path),
        PathPurpose::LinkPattern(target) => link::link_pattern(workspace, id, target, path),
        PathPurpose::LinkFile(field) => link::link_file(workspace, id, &field, &path),
        PathPurpose::FileValue { entities, field } => {
            link::set_file_value(workspace, id, &entities, &field, &path);
        }
        PathPurpose::LinkImage(target) => link::link_image(workspace, id, target, path),
    }
}
