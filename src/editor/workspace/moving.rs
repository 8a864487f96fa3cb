//! Renaming or moving a document's file, so that every open document that links to it follows.
//!
//! The old file goes last, so a failure at any step leaves every link with a file to lead to.

use std::path::{Path, PathBuf};

use super::save::{Consent, save, save_to};
use super::save_all::save_each;
use super::{AfterSave, Workspace};
use crate::document::links;
use crate::editor::model::{DocumentId, OpenDocument};
use crate::file::{Error, is_same_file};

/// Saves the file where it is first, which asks about any comments and changes by other programs.
pub(super) fn move_file(workspace: &mut Workspace, id: DocumentId, to: PathBuf) {
    let after = AfterSave::new(move |workspace| write_new_file(workspace, id, &to));
    save(workspace, id, after, Consent::default());
}

fn write_new_file(workspace: &mut Workspace, id: DocumentId, to: &Path) {
    if let Some(from) = workspace.store.get(id).and_then(|open| open.disk.path.clone())
        && !is_same_file(&from, to)
    {
        let after = AfterSave::new(move |workspace| save_links(workspace, id, from.clone()));
        save_to(workspace, id, to.to_owned(), after, Consent::default());
    }
}

/// Points every open document at the new file, and saves those that link to it.
fn save_links(workspace: &mut Workspace, id: DocumentId, from: PathBuf) {
    let Some(to) = workspace.store.get(id).and_then(|open| open.disk.path.clone()) else { return };
    for open in workspace.store.documents_mut() {
        open.redirect_links(&from, &to);
    }
    let after = AfterSave::new(move |workspace| remove_old_file(workspace, id, &from));
    save_each(workspace, after, move |workspace| {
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

fn remove_old_file(workspace: &mut Workspace, id: DocumentId, from: &Path) {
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
