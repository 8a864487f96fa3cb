//! Saving several documents at once. Each file is written whole or not at all, and one failure stops no other.

use std::path::PathBuf;
use std::sync::Arc;

use super::save::{Consent, Outcome, note_saved, save, write};
use super::tasks::{Purpose, file_name};
use super::{AfterSave, Message, Prompt, Question, Workspace};
use crate::document::Document;
use crate::editor::model::{DiskState, DocumentId, OpenDocument};
use crate::editor::support::job::Progress;
use crate::editor::support::text::counted;

/// A message names no more files than this.
const MAX_LISTED: usize = 12;

/// A document as it was when the saving began.
struct Pending {
    id: DocumentId,
    path: PathBuf,
    document: Arc<Document>,
    known: DiskState,
}

/// Saves a document. In a project that means every file with changes, since an edit may be in several.
pub fn save_with_family(workspace: &mut Workspace, id: DocumentId, after: AfterSave) {
    let has_file = workspace.store.get(id).is_some_and(|open| open.path().is_some());
    if has_file && workspace.store.project_of(id).is_some() {
        save_each(workspace, after, move |workspace| workspace.unsaved_with(id));
    } else {
        save(workspace, id, after, Consent::default());
    }
}

/// Saves every document that has changes.
pub fn save_all(workspace: &mut Workspace) {
    save_each(workspace, AfterSave::nothing(), |workspace| {
        workspace.unsaved().map(OpenDocument::id).collect()
    });
}

/// Saves the documents that are `chosen` once earlier saves are over. If all are written, `after` follows.
pub(super) fn save_each(
    workspace: &mut Workspace,
    after: AfterSave,
    chosen: impl FnOnce(&Workspace) -> Vec<DocumentId> + Send + 'static,
) {
    if workspace.tasks.is_busy_with(&Purpose::SaveAll) {
        workspace
            .tasks
            .after(Purpose::SaveAll, move |workspace| save_each(workspace, after, chosen));
        return;
    }
    workspace.parts().context.editing.commit();
    workspace.store.settle();
    let mut pending = Vec::new();
    let mut failures = Vec::new();
    for open in chosen(workspace).into_iter().filter_map(|id| workspace.store.get(id)) {
        match open.disk.path.clone() {
            Some(path) => pending.push(Pending {
                id: open.id(),
                path,
                document: open.document().clone(),
                known: open.disk.clone(),
            }),
            None => failures
                .push(format!("{}: it has no file yet. Use Save as in its tab.", open.title())),
        }
    }
    // A project lists its rooms, so those are there first.
    pending.sort_by_key(|file| file.document.project().is_some());
    let title = format!("Saving {}", counted(pending.len() as u64, "files"));
    let write_all = move |progress: &Progress| {
        let total = pending.len() as u32;
        let mut outcomes = Vec::new();
        for file in pending {
            progress.report(outcomes.len() as u32, total);
            let outcome = write(
                &file.document,
                &file.path,
                Some(&file.known),
                Consent::default(),
                &Progress::default(),
            );
            outcomes.push((file, outcome));
        }
        outcomes
    };
    workspace.tasks.start(Purpose::SaveAll, title, write_all, move |workspace, outcomes| {
        if take_outcomes(workspace, outcomes, failures) {
            after.run(workspace);
        }
    });
}

/// Notes what was written, and says what was not. Returns whether all was.
fn take_outcomes(
    workspace: &mut Workspace,
    outcomes: Vec<(Pending, Outcome)>,
    mut failures: Vec<String>,
) -> bool {
    let mut written = 0;
    let mut questions = Vec::new();
    for (Pending { id, path, document, .. }, outcome) in outcomes {
        let name = file_name(&path);
        match outcome {
            Outcome::Written(version) => {
                note_saved(workspace, id, path, document, version);
                written += 1;
            }
            Outcome::Failed(error) => failures.push(format!("{name}: {}", error.cause())),
            Outcome::ChangedOnDisk(theirs) => {
                questions.push(Prompt::Question(
                    id,
                    Question::ChangedOnDisk { theirs, saving: Some(AfterSave::nothing()) },
                ));
            }
            Outcome::HasComments => {
                questions.push(Prompt::Question(id, Question::Comments(AfterSave::nothing())));
            }
        }
    }
    let unsaved_count = failures.len() + questions.len();
    workspace.notice = Some(match (written, unsaved_count) {
        (0, 0) => "Everything is saved already.".to_owned(),
        (_, 0) => format!("Saved {}.", counted(written, "files")),
        _ => format!("Saved {}, and {unsaved_count} not.", counted(written, "files")),
    });
    if !failures.is_empty() {
        let hidden = failures.split_off(failures.len().min(MAX_LISTED)).len();
        failures.extend((hidden > 0).then(|| format!("and {hidden} more")));
        let text = format!(
            "{}\n\nTheir files are as they were, and the changes are still in the editor.",
            failures.join("\n")
        );
        workspace.prompts.push_back(Prompt::Message(Message::new("These were not saved", text)));
    }
    workspace.prompts.extend(questions);
    unsaved_count == 0
}
