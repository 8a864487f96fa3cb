//! Starting up, and getting back the work of an editor that did not close properly.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open::{self, Assets};
use super::tasks::Purpose;
use super::{Prompt, Workspace};
use crate::document::Document;
use crate::editor::model::recovery::{Recovery, RecoveryCopy, RecoveryDir};
use crate::editor::model::{DiskState, DocumentId, SavedFile};
use crate::editor::support::job::Progress;
use crate::file::Error;

/// What an editor that did not close properly left. Nothing is opened unasked, as it may have been the cause.
pub struct RecoveryOffer {
    pub copies: Vec<RecoveryCopy>,
    /// The files that were open without changes.
    pub files: Vec<PathBuf>,
    /// Holding them keeps another editor from offering the same.
    folders: Vec<RecoveryDir>,
}

/// Opens `files`, or else those of last time, or else an example. `recovery_root` is where all editors
/// keep their copies of unsaved work.
pub fn start_up(workspace: &mut Workspace, files: &[PathBuf], recovery_root: Option<&Path>) {
    let mut abandoned = Vec::new();
    if let Some(root) = recovery_root {
        abandoned = RecoveryDir::abandoned(root);
        match Recovery::start(root, &workspace.waker) {
            Ok(recovery) => workspace.recovery = Some(recovery),
            Err(error) => workspace.report("No recovery copies can be kept", &error),
        }
    }
    let mut remembered = workspace.settings.open_files.clone();
    remembered.retain(|path| files.is_empty() && path.exists());
    if !abandoned.is_empty() {
        offer(workspace, abandoned, std::mem::take(&mut remembered));
    }
    if !remembered.is_empty() {
        let active = workspace.settings.active_file.clone();
        open::open_files(workspace, &remembered, active);
    } else if files.is_empty() {
        open::open_welcome(workspace);
    } else {
        open::open_files(workspace, files, None);
    }
}

fn offer(workspace: &mut Workspace, folders: Vec<RecoveryDir>, mut files: Vec<PathBuf>) {
    let copies: Vec<RecoveryCopy> = folders.iter().flat_map(RecoveryDir::copies).collect();
    files.retain(|path| copies.iter().all(|copy| copy.origin.path.as_ref() != Some(path)));
    if !copies.is_empty() || !files.is_empty() {
        workspace.prompts.push_back(Prompt::Recovery(RecoveryOffer { copies, files, folders }));
    }
}

impl RecoveryOffer {
    /// Opens what is still listed. Copies that have been taken off the list are offered again next time.
    pub fn accept(self, workspace: &mut Workspace) {
        open::open_files(workspace, &self.files, None);
        for copy in self.copies {
            restore(workspace, copy);
        }
        let folders = self.folders;
        workspace.tasks.after(Purpose::Open(PathBuf::new()), move |_| drop(folders));
    }

    /// Deletes the copies that are still listed.
    pub fn discard(self) {
        for copy in &self.copies {
            std::fs::remove_file(&copy.file).ok();
        }
    }
}

/// A copy that has been read.
struct Restored {
    document: Arc<Document>,
    /// The file that it is a copy of, if that still opens.
    original: Option<(PathBuf, SavedFile)>,
    assets: Assets,
}

fn restore(workspace: &mut Workspace, copy: RecoveryCopy) {
    let source = copy.clone();
    let read = move |progress: &Progress| -> Result<Restored, Error> {
        let document = Arc::new(source.read()?);
        let original =
            source.origin.path.and_then(|path| Some((path.clone(), SavedFile::read(&path).ok()?)));
        Ok(Restored { assets: Assets::read(&document, progress), document, original })
    };
    let title = format!("Recovering {}", copy.origin.title);
    workspace.tasks.start(Purpose::Open(PathBuf::new()), title, read, move |workspace, outcome| {
        match outcome {
            Ok(restored) => {
                let id = open_restored(workspace, &copy, restored);
                let is_modified = workspace.store.get(id).is_some_and(|open| open.is_modified());
                match &workspace.recovery {
                    Some(recovery) if is_modified => recovery.adopt(&copy, id),
                    Some(_) => std::fs::remove_file(&copy.file).unwrap_or_default(),
                    None => {}
                }
            }
            Err(error) => workspace.report("This copy cannot be opened", &error),
        }
    });
}

/// Where its file still opens, the copy becomes an edit of that, which Undo takes back.
fn open_restored(workspace: &mut Workspace, copy: &RecoveryCopy, restored: Restored) -> DocumentId {
    let Restored { document, original, assets } = restored;
    let already_open = original.as_ref().and_then(|(path, _)| workspace.store.find_file(path));
    let has_other_changes =
        already_open.and_then(|id| workspace.store.get(id)).is_some_and(|open| open.is_modified());
    let Some((path, file)) = original.filter(|_| !has_other_changes) else {
        let name = copy.origin.title.trim_end_matches(".ron");
        // A new room or project has its place before it has a file, and the others link to that.
        let is_in_project = document.project().is_some() || document.project_file().is_some();
        let is_free = |path: &PathBuf| {
            is_in_project && !path.exists() && workspace.store.find_file(path).is_none()
        };
        let path = copy.origin.path.clone().filter(is_free);
        return assets.add_tab(
            workspace,
            name,
            document,
            DiskState { path, ..DiskState::default() },
        );
    };
    let base_version = copy.base_version(file.version);
    let has_changed_since = base_version != file.version && file.document != document;
    let id = already_open.unwrap_or_else(|| {
        assets.add_tab(workspace, "", file.document.clone(), DiskState::of_file(path, file))
    });
    workspace.show_tab(id);
    if let Some(open) = workspace.store.get_mut(id) {
        open.load("Recover", document);
        if has_changed_since {
            // What the work was based on is gone, so saving must ask.
            open.disk.base_version = base_version;
            open.disk.saved = None;
            workspace.notice = Some(format!(
                "The file of {} is newer than this work. Undo shows it.",
                open.title()
            ));
        }
    }
    id
}
