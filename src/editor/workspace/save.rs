//! Saving a document, without replacing anything that the designer has not seen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{PathPurpose, ask_for_path};
use super::tasks::{Purpose, file_name};
use super::{AfterSave, Prompt, Question, Workspace};
use crate::document::Document;
use crate::editor::model::{DiskState, DocumentId, SavedFile};
use crate::editor::support::job::Progress;
use crate::file::{Error, ErrorKind, FileVersion, save_document, version_of};

/// What the designer has agreed to lose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Consent {
    pub comments: bool,
    /// Whatever another program has written, even if that cannot be read.
    pub other_version: bool,
}

/// How a save ended.
pub(super) enum Outcome {
    Written(FileVersion),
    /// Another program has written the file. This is its version, if that can be read.
    ChangedOnDisk(Option<SavedFile>),
    HasComments,
    Failed(Error),
}

/// Saves a document in its own file, or asks for one if it has none.
pub fn save(workspace: &mut Workspace, id: DocumentId, after: AfterSave, consent: Consent) {
    if workspace.tasks.is_busy_with(&Purpose::Save(id)) {
        // The earlier save may be giving it a file.
        workspace
            .tasks
            .after(Purpose::Save(id), move |workspace| save(workspace, id, after, consent));
        return;
    }
    let Some(open) = workspace.store.get(id) else { return };
    match open.disk.path.clone() {
        Some(path) => save_to(workspace, id, path, after, consent),
        None => ask_for_path(workspace, id, PathPurpose::Save(after)),
    }
}

/// Saves the document as it is now. It can be edited meanwhile, and such edits stay unsaved.
pub fn save_to(
    workspace: &mut Workspace,
    id: DocumentId,
    path: PathBuf,
    after: AfterSave,
    consent: Consent,
) {
    if workspace.tasks.is_busy_with(&Purpose::Save(id)) {
        workspace.tasks.after(Purpose::Save(id), move |workspace| {
            save_to(workspace, id, path, after, consent);
        });
        return;
    }
    if let Err(error) = check_not_open_elsewhere(workspace, id, &path) {
        workspace.report("The file was not saved", &error);
        return;
    }
    let is_own_file = workspace.store.find_file(&path) == Some(id);
    let Some(open) = workspace.store.get_mut(id) else { return };
    open.commit();
    let document = open.document().clone();
    // For any other file, the dialog has asked about replacing it.
    let known = is_own_file.then(|| open.disk.clone());
    let title = format!("Saving {}", file_name(&path));
    let write = {
        let document = document.clone();
        let path = path.clone();
        move |progress: &Progress| write(&document, &path, known.as_ref(), consent, progress)
    };
    workspace.tasks.start(Purpose::Save(id), title, write, move |workspace, outcome| {
        let question = match outcome {
            Outcome::Written(version) => {
                workspace.settings.remember(&path);
                workspace.notice = Some(format!("Saved {}", path.display()));
                note_saved(workspace, id, path, document, version);
                after.run(workspace);
                return;
            }
            Outcome::Failed(error) => {
                workspace.report("The file was not saved", &error);
                return;
            }
            Outcome::ChangedOnDisk(theirs) => {
                Question::ChangedOnDisk { theirs, saving: Some(after) }
            }
            Outcome::HasComments => Question::Comments(after),
        };
        workspace.prompts.push_back(Prompt::Question(id, question));
    });
}

/// `known` is what the document knows of the file, if that is its own.
pub(super) fn write(
    document: &Document,
    path: &Path,
    known: Option<&DiskState>,
    consent: Consent,
    progress: &Progress,
) -> Outcome {
    if let Some(known) = known.filter(|_| !consent.other_version) {
        let version = version_of(path);
        let mut has_comments = known.has_comments && version.is_some();
        if version.is_some() && version != known.base_version {
            match SavedFile::read(path) {
                Ok(file) if known.matches(&file) => has_comments = file.has_comments,
                theirs => return Outcome::ChangedOnDisk(theirs.ok()),
            }
        }
        if has_comments && !consent.comments {
            return Outcome::HasComments;
        }
    }
    progress.report(1, 2);
    match save_document(document, path) {
        Ok(()) => Outcome::Written(version_of(path)),
        Err(error) => Outcome::Failed(error),
    }
}

pub(super) fn note_saved(
    workspace: &mut Workspace,
    id: DocumentId,
    path: PathBuf,
    document: Arc<Document>,
    version: FileVersion,
) {
    workspace.store.note_written(&path, version);
    if workspace.store.get(id).is_some_and(|open| open.path() != Some(&path)) {
        workspace.store.set_path(id, path);
    }
    if let Some(open) = workspace.store.get_mut(id) {
        open.disk.accept(SavedFile { document, has_comments: false, version });
    }
}

/// Refuses a file that another tab has open, since the two would write over each other.
pub(super) fn check_not_open_elsewhere(
    workspace: &Workspace,
    id: DocumentId,
    path: &Path,
) -> Result<(), Error> {
    if workspace.store.find_file(path).is_some_and(|other| other != id) {
        let cause = "it is open in another tab: close that tab, or choose another name";
        return Err(Error::new(ErrorKind::Io, Some(path), cause));
    }
    Ok(())
}
