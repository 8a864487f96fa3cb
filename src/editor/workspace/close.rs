//! Closing tabs and quitting, once the designer has said what becomes of unsaved work.

use super::tasks::Purpose;
use super::{AfterSave, Leaving, Prompt, Question, Workspace};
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
        ask_to_save(workspace, id, Leaving::Close);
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
        Some(id) => ask_to_save(workspace, id, Leaving::Quit(given_up)),
        None => workspace.may_quit = true,
    }
}

fn ask_to_save(workspace: &mut Workspace, id: DocumentId, leaving: Leaving) {
    workspace.show_tab(id);
    workspace.prompts.push_back(Prompt::Question(id, Question::Unsaved(leaving)));
}

/// Goes on leaving after a save. If the document was edited during that, it is asked about again.
pub(super) fn after_save(id: DocumentId, leaving: Leaving) -> AfterSave {
    AfterSave::new(move |workspace| match &leaving {
        Leaving::Close => request_close(workspace, id),
        Leaving::Quit(given_up) => request_quit(workspace, given_up.clone()),
    })
}

/// Goes on leaving without saving a document.
pub fn give_up(workspace: &mut Workspace, id: DocumentId, leaving: Leaving) {
    match leaving {
        Leaving::Close => workspace.remove_tab(id),
        Leaving::Quit(mut given_up) => {
            let family = workspace.store.family_of(id).into_iter();
            given_up.extend(family.filter_map(|id| Some(workspace.store.get(id)?.revision())));
            request_quit(workspace, given_up);
        }
    }
}
