//! An editor that is checked after every frame: no work may go without consent.

use std::collections::BTreeMap;

use egui::Rect;
use egui::output::OutputEvent;

use super::super::*;
use crate::document::strip;
use crate::editor::model::{DocumentId, Revision};
use crate::editor::workspace::Prompt;
use crate::editor::workspace::paths::{PathPurpose, PathRequest};

/// The buttons that answer a question about a document.
pub const ANSWERS: [&str; 8] = [
    "Save",
    "Don't save",
    "Save as…",
    "Save mine as…",
    "Save without them",
    "Reload",
    "Keep mine",
    "Overwrite it",
];
/// With more than this, a click takes seconds.
const MAX_BULLETS: usize = 3000;
const MAX_FRAME: u32 = 2000;

/// What a run has really brought about, as against what it has tried.
#[derive(Debug, Default)]
pub struct Tally {
    /// The number of changes to documents under each undo label, but for renames and reloads.
    pub edits: BTreeMap<String, usize>,
    /// Keystrokes that changed a name.
    pub renames: usize,
    /// Drops that led to another tab or a dialog.
    pub drops: usize,
    pub drops_on_dialogs: usize,
    pub changes_on_disk: usize,
    pub cancelled_closes: usize,
    /// Answers to questions during which the shown tab or a file had changed.
    pub late_answers: usize,
    /// Frames that were drawn while a task was being held back.
    pub frames_with_late_tasks: usize,
}

/// An open document as it was before a frame.
struct Seen {
    id: DocumentId,
    revision: Revision,
    title: String,
    path: Option<PathBuf>,
    document: Arc<Document>,
    is_unsaved: bool,
    undo_label: Option<String>,
}

/// Whether a file has all of a document. The copies of shared things belong in the project's file.
pub fn is_saved_in(path: &Path, document: &Document) -> bool {
    let mut own = document.clone();
    strip(&mut own);
    let read = Source::read(path).and_then(|source| source.parse());
    read.is_ok_and(|saved: Document| saved == own)
}

pub struct Guard {
    pub desk: Desk,
    /// Where the files are. This lies within the test's folder, so the dialog's ".." does too.
    pub folder: PathBuf,
    pub tally: Tally,
    /// For each file that a "Don't save" has named, the states of the documents with that title.
    /// It excuses the loss of one of them.
    given_up: Vec<Vec<Revision>>,
    /// The states that documents have been in, so that Undo and Redo do not count as edits.
    known_revisions: Vec<Revision>,
    /// Whether the shown tab or a file has changed since the dialog came up.
    is_dialog_stale: bool,
    is_scan_due: bool,
}

impl Guard {
    pub fn new(desk: Desk, folder: PathBuf) -> Self {
        Self {
            desk,
            folder,
            tally: Tally::default(),
            given_up: Vec::new(),
            known_revisions: Vec::new(),
            is_dialog_stale: false,
            is_scan_due: false,
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.desk.editor().has_dialog()
    }

    pub fn has_tasks(&self) -> bool {
        self.desk.workspace().tasks.purposes().next().is_some()
    }

    /// Runs one frame, and checks what it has done to the documents.
    pub fn frame(&mut self, events: Vec<Event>) {
        self.confine_file_dialogs();
        let before = self.documents();
        let shown_before = self.desk.tab().id;
        let had_dialog = self.has_dialog();
        self.desk.harness.input_mut().events.extend(events);
        self.desk.harness.step();

        self.note_answers(&before);
        self.check_documents(&before);
        self.is_dialog_stale |= had_dialog && self.desk.tab().id != shown_before;
        self.is_dialog_stale &= self.has_dialog();
        if self.desk.pace.get() == Pace::Held && self.has_tasks() {
            self.tally.frames_with_late_tasks += 1;
        }
        if self.desk.world().bullet_count() > MAX_BULLETS
            || self.desk.tab().preview.frame > MAX_FRAME
        {
            self.desk.workspace_mut().tab_mut().preview.pause_at(0);
        }
    }

    /// Carries out an action as a menu would, and runs a frame.
    pub fn act(&mut self, action: Action) {
        let before = self.documents();
        self.desk.editor_mut().act(action);
        self.check_documents(&before);
        self.frame(Vec::new());
    }

    fn documents(&self) -> Vec<Seen> {
        let workspace = self.desk.workspace();
        let unsaved: Vec<DocumentId> = workspace.unsaved().map(OpenDocument::id).collect();
        let seen = |open: &OpenDocument| Seen {
            id: open.id(),
            revision: open.revision(),
            title: open.title(),
            path: open.path().map(Path::to_owned),
            document: open.document().clone(),
            is_unsaved: unsaved.contains(&open.id()),
            undo_label: open.undo_label().map(str::to_owned),
        };
        workspace.store.documents().map(seen).collect()
    }

    /// Keeps every file dialog on a plain name in the monkey's folder. No frame both types a name
    /// and accepts it, so a dialog can only ever accept what this has seen.
    fn confine_file_dialogs(&mut self) {
        let confine = |request: &mut PathRequest| {
            request.folder.clone_from(&self.folder);
            request.name.retain(|character| !"/\\:".contains(character));
        };
        let editor = self.desk.editor_mut();
        for prompt in &mut editor.workspace.prompts {
            if let Prompt::Path(request) = prompt {
                confine(request);
            }
        }
        let Some(request) = editor.window.dialogs.path_dialog_mut() else { return };
        confine(request);
        // A GIF of the usual length would take minutes.
        if matches!(request.purpose, PathPurpose::ExportGif)
            && let Some(tab) = editor.workspace.tab_of(request.id)
        {
            tab.preview.set_loop(0, 2);
        }
    }

    /// Notes the answers of the last frame. They are read off the widgets, as the designer saw them.
    fn note_answers(&mut self, before: &[Seen]) {
        for event in &self.desk.harness.output().platform_output.events {
            let OutputEvent::Clicked(widget) = event else { continue };
            let label = widget.label.as_deref().unwrap_or_default();
            if self.is_dialog_stale && ANSWERS.contains(&label) {
                self.tally.late_answers += 1;
            }
            if label == "Don't save" {
                for title in self.titles_in_question() {
                    let named = before.iter().filter(|seen| seen.title == title);
                    self.given_up.push(named.map(|seen| seen.revision).collect());
                }
            }
        }
    }

    /// The files that the question about unsaved work names: in its heading, or for a project in a list.
    fn titles_in_question(&self) -> Vec<String> {
        let nodes = self.desk.harness.root().children_recursive();
        let texts: Vec<String> = nodes.filter_map(|node| node.value()).collect();
        let is_heading = |text: &String| text.starts_with("Save ") && text.ends_with('?');
        let heading = texts.iter().rposition(is_heading).unwrap();
        match texts[heading].as_str() {
            "Save the project?" => texts[heading + 2].split(", ").map(str::to_owned).collect(),
            text => vec![text["Save ".len()..text.len() - 1].to_owned()],
        }
    }

    /// Counts the edits since `before`, and checks that no work has gone without consent.
    fn check_documents(&mut self, before: &[Seen]) {
        let now = self.documents();
        for old in before {
            let Some(new) = now.iter().find(|new| new.id == old.id) else {
                self.assert_may_go(old);
                continue;
            };
            if !self.known_revisions.contains(&old.revision) {
                self.known_revisions.push(old.revision);
            }
            if !self.known_revisions.contains(&new.revision)
                && let Some(label) = &new.undo_label
            {
                match label.as_str() {
                    "Reload" => {}
                    "Rename" => self.tally.renames += 1,
                    _ => *self.tally.edits.entry(label.clone()).or_default() += 1,
                }
            }
        }
        for path in self.desk.workspace().store.documents().filter_map(OpenDocument::path) {
            assert!(path.starts_with(&self.folder), "{path:?} is outside the monkey's folder");
        }
        if self.desk.workspace().may_quit {
            for seen in &now {
                self.assert_may_go(seen);
            }
            // The program would end here, but the monkey has more to do.
            self.desk.workspace_mut().may_quit = false;
            self.given_up.clear();
            self.desk.harness.step();
        }
    }

    /// A document may go if it had no changes, has been given up, or has just been saved.
    fn assert_may_go(&mut self, seen: &Seen) {
        if !seen.is_unsaved {
            return;
        }
        if let Some(answer) = self.given_up.iter().position(|named| named.contains(&seen.revision))
        {
            self.given_up.remove(answer);
            return;
        }
        let last_saved = self.desk.workspace().settings.recent_files.iter().take(2);
        let Seen { title, undo_label, path, document, .. } = seen;
        assert!(
            last_saved.chain(path).any(|path| is_saved_in(path, document)),
            "the changes to {title} are lost, the last being {undo_label:?}"
        );
    }

    /// Notes that another program has changed a file.
    pub fn note_change_on_disk(&mut self) {
        self.tally.changes_on_disk += 1;
        self.is_dialog_stale = self.has_dialog();
        self.is_scan_due = true;
        if self.desk.pace.get() != Pace::Held {
            self.catch_up();
        }
    }

    pub fn finish_tasks(&mut self) {
        let before = self.documents();
        self.desk.workspace_mut().finish_tasks();
        self.check_documents(&before);
    }

    /// Lets the editor have the results that were held back, and notice any changed file.
    pub fn catch_up(&mut self) {
        self.desk.pace.set(Pace::Prompt);
        if self.is_scan_due {
            self.is_scan_due = false;
            let before = self.documents();
            self.desk.workspace_mut().scan_disk();
            self.check_documents(&before);
        }
        self.frame(Vec::new());
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![Event::ModifiersChanged(modifiers), event(true)]);
        self.frame(vec![event(false), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![event(from, true)]);
        if to != from {
            self.frame(vec![Event::PointerMoved(to)]);
        }
        self.frame(vec![event(to, false)]);
    }

    /// The places of the widgets in the window that have a name and pass `is_wanted`.
    pub fn widgets(&self, is_wanted: impl Fn(Role, &str) -> bool) -> Vec<Rect> {
        let window = self.desk.harness.ctx.content_rect();
        let mut places = Vec::new();
        for node in self.desk.harness.root().children_recursive() {
            let widget = node.accesskit_node();
            if widget.label().is_some_and(|name| is_wanted(widget.role(), &name))
                && widget.bounding_box().is_some()
                && window.contains(node.rect().center())
            {
                places.push(node.rect());
            }
        }
        places
    }
}
