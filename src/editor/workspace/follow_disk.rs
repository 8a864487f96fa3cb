//! Follows what other programs do to the files of open documents.

use super::tasks::{Purpose, file_name};
use super::{Prompt, Question, Workspace};
use crate::editor::model::{DocumentId, SavedFile};
use crate::file::{Error, FileVersion, version_of};

/// Reads a document's file, which seems to have changed.
pub(super) fn check_file(workspace: &mut Workspace, id: DocumentId) {
    if workspace.tasks.is_busy_with(&Purpose::Check(id)) {
        // The change may be a save of our own. Another scan will tell.
        workspace.tasks.after(Purpose::Check(id), |workspace| workspace.store.request_scan());
        return;
    }
    let Some(path) = workspace.store.get(id).and_then(|open| open.disk.path.clone()) else {
        return;
    };
    let title = format!("Reading {}", file_name(&path));
    workspace.tasks.start(
        Purpose::Check(id),
        title,
        move |_| (version_of(&path), SavedFile::read(&path)),
        move |workspace, (version, file)| take_news(workspace, id, version, file),
    );
}

/// A document without changes is reloaded. One with changes is asked about once it is shown.
fn take_news(
    workspace: &mut Workspace,
    id: DocumentId,
    version: FileVersion,
    file: Result<SavedFile, Error>,
) {
    let is_in_gesture = workspace.tab_of(id).is_some_and(|tab| tab.toolbox.gesture.is_some());
    let Some(open) = workspace.store.get_mut(id) else { return };
    let title = open.title();
    open.disk.seen_version = version;
    open.disk.conflict = None;
    match file {
        Ok(file) if open.disk.matches(&file) => open.disk.accept(file),
        Ok(file) if open.is_modified() || is_in_gesture => open.disk.conflict = Some(file),
        Ok(file) => {
            open.reload(file);
            workspace.notice = Some(format!("Reloaded {title}, which changed on disk."));
        }
        Err(_) if version.is_none() => {
            open.disk.saved = None;
            workspace.notice =
                Some(format!("{title} is gone from the disk. Save writes it again."));
        }
        Err(error) => workspace.notice = Some(format!("Not reloaded: {error}")),
    }
}

/// Asks which version of the shown document to keep, or of a file of its project that has no tab, unless
/// the designer is in the middle of a drag.
pub(super) fn ask_about_conflict(workspace: &mut Workspace) {
    let tab = workspace.tab();
    let has_conflict = |&id: &DocumentId| {
        let has_other_tab = id != tab.id && workspace.tabs().iter().any(|other| other.id == id);
        !has_other_tab && workspace.store.get(id).is_some_and(|open| open.disk.conflict.is_some())
    };
    if tab.toolbox.gesture.is_none()
        && let Some(id) = workspace.store.family_of(tab.id).into_iter().find(has_conflict)
        && let Some(theirs) = workspace.store.get_mut(id).and_then(|open| open.disk.conflict.take())
    {
        // A program that saves again and again must not bury the designer in questions.
        workspace.prompts.retain(|prompt| {
            !matches!(prompt, Prompt::Question(other, Question::ChangedOnDisk { saving: None, .. }) if *other == id)
        });
        let question = Question::ChangedOnDisk { theirs: Some(theirs), saving: None };
        workspace.prompts.push_back(Prompt::Question(id, question));
    }
}
