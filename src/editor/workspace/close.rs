//! Closing tabs and quitting, once the designer has said what becomes of unsaved work.

use super::tasks::Purpose;
use super::{AfterSave, Prompt, Question, Workspace, moving};
use crate::editor::model::{DocumentId, Revision};

/// Closes a tab, or asks first if that would lose something.
pub fn request_close(workspace: &mut Workspace, id: DocumentId) {
    if workspace.tasks.is_busy_with(&Purpose::Save(id)) {
        workspace.tasks.after(Purpose::Save(id), move |workspace| request_close(workspace, id));
        return;
    }
    workspace.store.settle();
    let closed = workspace.closed_with(id);
    if workspace.unsaved().any(|open| closed.contains(&open.id())) {
        ask_to_save(workspace, id, AfterSave::Close);
    } else {
        workspace.remove_tab(id);
    }
}

/// Whether ending the program now would lose an edit, or leave a file unwritten.
pub fn has_unfinished_work(workspace: &Workspace) -> bool {
    unfinished_write(workspace).is_some() || workspace.unsaved().next().is_some()
}

fn unfinished_write(workspace: &Workspace) -> Option<Purpose> {
    let mut purposes = workspace.tasks.purposes();
    purposes
        .find(|purpose| matches!(purpose, Purpose::Save(_) | Purpose::SaveAll | Purpose::Export(_)))
        .cloned()
}

/// Asks about each unsaved document or project in turn. Nothing is closed until all have an answer.
///
/// Each answer starts the search again, so it also finds what was opened or changed in the meantime.
/// `given_up` has the states that the designer has chosen not to save.
pub fn request_quit(workspace: &mut Workspace, given_up: Vec<Revision>) {
    if let Some(purpose) = unfinished_write(workspace) {
        workspace.tasks.after(purpose, |workspace| request_quit(workspace, given_up));
        return;
    }
    let undecided =
        workspace.unsaved().find(|open| !given_up.contains(&open.revision())).map(|open| open.id());
    match undecided {
        Some(id) => ask_to_save(workspace, id, AfterSave::Quit(given_up)),
        None => workspace.may_quit = true,
    }
}

fn ask_to_save(workspace: &mut Workspace, id: DocumentId, after: AfterSave) {
    workspace.show_tab(id);
    workspace.prompts.push_back(Prompt::Question(id, Question::Unsaved(after)));
}

/// Goes on after a save. If the document was edited during that, it is asked about again.
pub(super) fn carry_on(workspace: &mut Workspace, id: DocumentId, after: AfterSave) {
    match after {
        AfterSave::Stay => {}
        AfterSave::Close => request_close(workspace, id),
        AfterSave::Quit(given_up) => request_quit(workspace, given_up),
        AfterSave::MoveTo(path) => moving::write_new_file(workspace, id, path),
        AfterSave::LeaveFile(path) => moving::save_links(workspace, id, path),
        AfterSave::RemoveFile(path) => moving::remove_old_file(workspace, id, &path),
    }
}

/// Goes on without saving a document.
pub fn give_up(workspace: &mut Workspace, id: DocumentId, after: AfterSave) {
    match after {
        AfterSave::Stay
        | AfterSave::MoveTo(_)
        | AfterSave::LeaveFile(_)
        | AfterSave::RemoveFile(_) => {}
        AfterSave::Close => workspace.remove_tab(id),
        AfterSave::Quit(mut given_up) => {
            let family = workspace.store.family_of(id).into_iter();
            given_up.extend(family.filter_map(|id| Some(workspace.store.get(id)?.revision())));
            request_quit(workspace, given_up);
        }
    }
}
