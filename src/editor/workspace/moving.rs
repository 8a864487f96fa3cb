//! Renaming or moving a document's file, so that every open document that links to it follows.
//!
//! The old file goes last, so a failure at any step leaves every link with a file to lead to.

use std::path::{Path, PathBuf};

use super::save::{Consent, save, save_to};
use super::save_all::save_each;
use super::{AfterSave, Workspace};
use crate::document::{links, relink};
use crate::editor::model::{DocumentId, OpenDocument};
use crate::file::{Error, is_same_file};
use crate::map::Link;

/// Saves the file where it is first, which asks about any comments and changes by other programs.
pub(super) fn move_file(workspace: &mut Workspace, id: DocumentId, to: PathBuf) {
    save(workspace, id, AfterSave::MoveTo(to), Consent::default());
}

pub(super) fn write_new_file(workspace: &mut Workspace, id: DocumentId, to: PathBuf) {
    if let Some(from) = workspace.store.get(id).and_then(|open| open.disk.path.clone())
        && !is_same_file(&from, &to)
    {
        save_to(workspace, id, to, AfterSave::LeaveFile(from), Consent::default());
    }
}

/// Gives a document another file. Its project and the members of that follow, as after Save as.
pub(super) fn change_file(workspace: &mut Workspace, id: DocumentId, to: PathBuf) {
    let family = workspace.store.family_of(id);
    if let Some(from) = workspace.store.get(id).and_then(|open| open.disk.path.clone())
        && workspace.store.get(id).is_some_and(|open| open.document().pattern(None).is_none())
    {
        for open in workspace.store.documents_mut().filter(|open| family.contains(&open.id())) {
            redirect(open, &from, &to);
        }
    }
    workspace.store.set_path(id, to);
}

fn redirect(open: &mut OpenDocument, from: &Path, to: &Path) {
    open.amend(|document| {
        relink(document, |used| (used.link.file() == Some(from)).then(|| Link::to_file(to)));
    });
}

/// Points every open document at the new file, and saves those that link to it.
pub(super) fn save_links(workspace: &mut Workspace, id: DocumentId, from: PathBuf) {
    let Some(to) = workspace.store.get(id).and_then(|open| open.disk.path.clone()) else { return };
    for open in workspace.store.documents_mut() {
        redirect(open, &from, &to);
    }
    save_each(workspace, id, AfterSave::RemoveFile(from), move |workspace| {
        let links_to_it = |open: &&OpenDocument| {
            links(&**open.document()).iter().any(|used| used.link.file() == Some(&to))
        };
        workspace
            .unsaved()
            .filter(|open| open.path().is_some())
            .filter(links_to_it)
            .map(OpenDocument::id)
            .collect()
    });
}

pub(super) fn remove_old_file(workspace: &mut Workspace, id: DocumentId, from: &Path) {
    if let Err(error) = std::fs::remove_file(from) {
        return workspace
            .report("The old file is still there", &Error::io(from, "remove it", &error));
    }
    workspace.settings.recent_files.retain(|path| path != from);
    workspace.notice = workspace
        .store
        .get(id)
        .and_then(OpenDocument::path)
        .map(|to| format!("Moved to {}", to.display()));
}
