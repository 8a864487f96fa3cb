//! Random clicks, keys, renames, drops, saves and answers, with the files changing underneath.
//!
//! For a long run set `MONKEY_SEEDS`, as in `100..200`. A seed always does the same: results of tasks
//! are either waited for or held back, and no file is changed while a task could be using it.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::output::OutputEvent;
use egui::{Rect, ViewportEvent};
use fastrand::Rng;

use super::*;
use crate::editor::model::{DocumentId, Revision};
use crate::editor::support::examples;
use crate::editor::workspace::answers::use_path;
use crate::editor::workspace::paths::{PathPurpose, PathRequest};
use crate::editor::workspace::{AfterSave, Prompt};

const ACTIONS: usize = 600;
const EXAMPLES: [&str; 6] =
    ["stage1", "prism", "platformer", "butterflies", "last_word", "billiards"];
const TEXTS: [&str; 10] = ["0", "1", "-3", "2,5", "17", "90", "rank * 9", "1 / 0", "a b", ""];
const NAMES: [&str; 5] = ["gun", "guns", "sine", "a b", "x2"];
/// The files that are dropped on the window, with what they hold at first.
const FILES: [(&str, &str); 6] = [
    ("gun.ron", r#"Pattern(steps: [Fire("gun")], emitters: [(name: "gun"), (name: "g")])"#),
    ("noted.ron", r#"Pattern(emitters: [()], routines: [(name: "g")]) // A comment."#),
    (
        "room.ron",
        r#"Map(enemy_types: [(name: "g", phases: [(pattern: "gun.ron")])], entities: [Enemy(kind: "g")])"#,
    ),
    ("broken.ron", "Pattern(emitters: ["),
    ("ring.xml", "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>"),
    ("broken.tmx", "<map"),
];
/// The buttons that answer a question about a document.
const ANSWERS: [&str; 8] = [
    "Save",
    "Don't save",
    "Save as…",
    "Save mine as…",
    "Save without them",
    "Reload",
    "Keep mine",
    "Overwrite it",
];
/// The buttons that end other dialogs.
const DISMISSALS: [&str; 6] = ["Cancel", "OK", "Import", "Replace", "Export", "Close"];
/// With more than this, a click takes seconds.
const MAX_BULLETS: usize = 3000;
const MAX_FRAME: u32 = 2000;

/// What a run has really brought about, as against what it has tried.
#[derive(Debug, Default)]
struct Tally {
    /// The number of changes to documents under each undo label, but for renames and reloads.
    edits: BTreeMap<String, usize>,
    /// Keystrokes that changed a name.
    renames: usize,
    /// Drops that led to another tab or a dialog.
    drops: usize,
    drops_on_dialogs: usize,
    changes_on_disk: usize,
    cancelled_closes: usize,
    /// Answers to questions during which the shown tab or a file had changed.
    late_answers: usize,
    /// Frames that were drawn while a task was being held back.
    frames_with_late_tasks: usize,
}

/// An open document as it was before a frame.
struct Seen {
    id: DocumentId,
    revision: Revision,
    title: String,
    document: Arc<Document>,
    is_modified: bool,
    undo_label: Option<String>,
}

impl Seen {
    fn of(open: &OpenDocument) -> Self {
        Self {
            id: open.id(),
            revision: open.revision(),
            title: open.title(),
            document: open.document().clone(),
            is_modified: open.is_modified(),
            undo_label: open.undo_label().map(str::to_owned),
        }
    }
}

struct Monkey {
    desk: Desk,
    rng: Rng,
    /// Where its files are. This lies within the test's folder, so the dialog's ".." does too.
    folder: PathBuf,
    tally: Tally,
    /// For each "Don't save", the states of the documents with the title that the question gave.
    /// One answer excuses the loss of one of them.
    given_up: Vec<Vec<Revision>>,
    /// The states that documents have been in, so that Undo and Redo do not count as edits.
    known_revisions: Vec<Revision>,
    /// Whether the shown tab or a file has changed since the dialog came up.
    is_dialog_stale: bool,
    is_scan_due: bool,
    files_written: usize,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let mut desk = Desk::new();
        let folder = desk.path("files");
        fs::create_dir(&folder).unwrap();
        for (name, text) in FILES {
            fs::write(folder.join(name), text).unwrap();
        }
        // File dialogs start beside the most recent file.
        desk.workspace_mut().settings.remember(&folder.join(FILES[0].0));
        desk.harness.set_size(egui::vec2(1280.0, 720.0));
        let example = examples::named(EXAMPLES[seed as usize % EXAMPLES.len()]);
        desk.editor_mut().act(Action::OpenExample(example));
        desk.editor_mut().act(Command::PlayPause.into());
        desk.settle();
        Self {
            desk,
            rng: Rng::with_seed(seed),
            folder,
            tally: Tally::default(),
            given_up: Vec::new(),
            known_revisions: Vec::new(),
            is_dialog_stale: false,
            is_scan_due: false,
            files_written: 0,
        }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    fn has_dialog(&self) -> bool {
        self.desk.editor().has_dialog()
    }

    fn has_tasks(&self) -> bool {
        self.desk.workspace().tasks.purposes().next().is_some()
    }

    fn act(&mut self) {
        if self.desk.pace.get() == Pace::Held && self.one_in(4) {
            self.catch_up();
        }
        if self.has_dialog() && !self.one_in(3) {
            self.answer();
            return;
        }
        match self.rng.u8(..100) {
            0..38 => self.click_or_drag(),
            38..48 => self.use_the_inspector(),
            48..54 => self.type_in_a_field(),
            54..57 => {
                let text = self.pick(&TEXTS);
                self.frame(vec![Event::Text(text.to_owned())]);
            }
            57..70 => {
                let modifiers =
                    [Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT];
                let modifiers = self.pick(&modifiers);
                let key = self.pick(Key::ALL);
                self.press(modifiers, key);
            }
            70..73 => {
                let key = self.pick(&[Key::Escape, Key::Enter, Key::Delete]);
                self.press(Modifiers::NONE, key);
            }
            73..77 => {
                let key = self.pick(&[Key::Z, Key::Z, Key::Y]);
                self.press(Modifiers::COMMAND, key);
            }
            77..79 => {
                let points = self.rng.f32() * 800.0 - 500.0;
                self.frame(vec![wheel(points)]);
            }
            79..83 => self.rename(),
            83..86 => self.drop_a_file(),
            86..88 => self.change_a_file(),
            88..90 => self.close_the_window(),
            90..95 => self.save_or_close(),
            95..98 => self.desk.pace.set(Pace::Held),
            _ => self.save_and_reopen(),
        }
    }

    /// Runs one frame, and checks what it has done to the documents.
    fn frame(&mut self, events: Vec<Event>) {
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

    fn documents(&self) -> Vec<Seen> {
        self.desk.workspace().store.documents().map(Seen::of).collect()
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
        if request.purpose == PathPurpose::ExportGif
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
                let is_named = |seen: &&Seen| self.desk.shows(&format!("Save {}?", seen.title));
                let named = before.iter().filter(is_named).map(|seen| seen.revision).collect();
                self.given_up.push(named);
            }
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
        if !seen.is_modified {
            return;
        }
        if let Some(answer) = self.given_up.iter().position(|named| named.contains(&seen.revision))
        {
            self.given_up.remove(answer);
            return;
        }
        let holds_it = |path: &PathBuf| {
            let read = Source::read(path).and_then(|source| source.parse());
            read.is_ok_and(|document: Document| document == *seen.document)
        };
        let last_saved = self.desk.workspace().settings.recent_files.iter();
        let Seen { title, undo_label, .. } = seen;
        assert!(
            last_saved.take(2).any(holds_it),
            "the changes to {title} are lost, the last being {undo_label:?}"
        );
    }

    /// Lets the editor have the results that were held back, and notice any changed file.
    fn catch_up(&mut self) {
        self.desk.pace.set(Pace::Prompt);
        if self.is_scan_due {
            self.is_scan_due = false;
            let before = self.documents();
            self.desk.workspace_mut().scan_disk();
            self.check_documents(&before);
        }
        self.frame(Vec::new());
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![Event::ModifiersChanged(modifiers), event(true)]);
        self.frame(vec![event(false), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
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
    fn widgets(&self, is_wanted: impl Fn(Role, &str) -> bool) -> Vec<Rect> {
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

    /// Clicks one of these places. Returns whether there was any.
    fn click_any(&mut self, places: &[Rect]) -> bool {
        if places.is_empty() {
            return false;
        }
        let centre = self.pick(places).center();
        self.drag(PointerButton::Primary, centre, centre);
        true
    }

    fn click_or_drag(&mut self) {
        // Which marks these rows have depends on how far the survey has got, and a seed must repeat.
        let widgets =
            self.widgets(|_, name| !name.starts_with("Row ") && !name.contains(" on frame "));
        let area = match self.rng.u8(..10) {
            0..3 => self.desk.harness.get_by_label("Canvas").rect(),
            // Menus and dialogs come last.
            3..5 => self.pick(&widgets[widgets.len().saturating_sub(15)..]),
            _ => self.pick(&widgets),
        };
        let from = area.lerp_inside([self.rng.f32(), self.rng.f32()]);
        let mut to = from;
        if self.one_in(4) {
            to += egui::vec2(self.rng.f32() - 0.5, self.rng.f32() - 0.5) * 150.0;
        }
        let button = if self.one_in(8) { PointerButton::Secondary } else { PointerButton::Primary };
        self.drag(button, from, to);
    }

    /// Selects something, and drags one of its numbers or clicks one of its switches.
    fn use_the_inspector(&mut self) {
        if self.has_dialog() {
            return;
        }
        // A stray click may have folded the panels away.
        let settings = &mut self.desk.workspace_mut().settings;
        settings.is_inspector_open = true;
        settings.shows_canvas_alone = false;
        self.select_an_item();
        self.frame(Vec::new());
        let canvas = self.desk.harness.get_by_label("Canvas").rect();
        let mut fields = self.widgets(|role, _| matches!(role, Role::SpinButton | Role::CheckBox));
        fields.retain(|field| field.left() > canvas.right());
        if !fields.is_empty() {
            let from = self.pick(&fields).center();
            let distance = self.pick(&[0.0, -30.0, 30.0]);
            self.drag(PointerButton::Primary, from, from + egui::vec2(distance, 0.0));
        }
    }

    fn type_in_a_field(&mut self) {
        // Otherwise the fields on show are mostly the transport's, which edit nothing.
        if self.one_in(2) && !self.has_dialog() {
            self.select_an_item();
            self.frame(Vec::new());
        }
        let fields = self.widgets(|role, _| role == Role::SpinButton);
        if self.click_any(&fields) {
            self.frame(Vec::new());
            let text = self.pick(&TEXTS);
            self.frame(vec![Event::Text(text.to_owned())]);
            self.perhaps_end_typing();
        }
    }

    fn perhaps_end_typing(&mut self) {
        if self.desk.harness.ctx.egui_wants_keyboard_input() && !self.one_in(4) {
            self.press(Modifiers::NONE, Key::Enter);
        }
    }

    /// Selects something that has a name.
    fn select_an_item(&mut self) {
        let index = self.rng.usize(..2);
        let mut items = vec![
            Item::root(self.desk.document()),
            Item::Emitter(None, index),
            Item::Routine(None, index),
            Item::EnemyType(index),
            Item::Tileset(index),
            Item::Layer(index),
        ];
        items.retain(|item| item.exists_in(self.desk.document()));
        let item = self.pick(&items);
        self.desk.workspace_mut().parts().context.editing.select(item);
    }

    /// Selects something, presses F2 and types another name.
    fn rename(&mut self) {
        if self.has_dialog() {
            return;
        }
        self.select_an_item();
        self.press(Modifiers::NONE, Key::F2);
        self.frame(Vec::new());
        for character in self.pick(&NAMES).chars() {
            self.frame(vec![Event::Text(character.into())]);
        }
        self.perhaps_end_typing();
    }

    /// Presses one of the dialog's buttons, sometimes after something else has happened.
    fn answer(&mut self) {
        if !self.widgets(|_, name| name == "Don't save" || name == "Reload").is_empty() {
            match self.rng.u8(..6) {
                0..2 => self.drop_a_file(),
                2 => self.change_a_file(),
                _ => {}
            }
        }
        // A new dialog takes a frame to find its size.
        self.frame(Vec::new());
        let buttons = self.widgets(|role, name| {
            role == Role::Button && (ANSWERS.contains(&name) || DISMISSALS.contains(&name))
        });
        if !self.click_any(&buttons) {
            self.press(Modifiers::NONE, Key::Escape);
        }
    }

    /// Drops one of [`FILES`], or one that is open already.
    fn drop_a_file(&mut self) {
        let mut paths = FILES.map(|(name, _)| self.folder.join(name)).to_vec();
        let open = self.desk.workspace().store.documents().filter_map(OpenDocument::path);
        paths.extend(open.map(Path::to_owned));
        let path = self.pick(&paths);
        let shown_before = self.desk.tab().id;
        let had_dialog = self.has_dialog();
        self.desk.queue_drop(path);
        self.frame(Vec::new());
        self.frame(Vec::new());
        if self.desk.tab().id != shown_before || self.has_dialog() != had_dialog {
            self.tally.drops += 1;
            self.tally.drops_on_dialogs += usize::from(had_dialog);
        }
    }

    /// Rewrites, breaks or deletes the file of an open document, as another program might.
    fn change_a_file(&mut self) {
        let open = self.desk.workspace().store.documents().filter_map(OpenDocument::path);
        let paths: Vec<PathBuf> = open.map(Path::to_owned).collect();
        if paths.is_empty() || self.has_tasks() {
            return;
        }
        let path = self.pick(&paths);
        self.tally.changes_on_disk += 1;
        // Each version has a length of its own, so none is missed where the clock is coarse.
        let name = "n".repeat(self.tally.changes_on_disk);
        match self.rng.u8(..5) {
            0 if path.exists() => fs::remove_file(path).unwrap(),
            1 => fs::write(path, format!("Pattern({name}")).unwrap(),
            _ => fs::write(path, format!(r#"Pattern(name: "{name}", emitters: [()])"#)).unwrap(),
        }
        self.is_dialog_stale = self.has_dialog();
        self.is_scan_due = true;
        if self.desk.pace.get() != Pace::Held {
            self.catch_up();
        }
    }

    fn close_the_window(&mut self) {
        self.catch_up();
        // Whether a task has ended by the time of the request would be a matter of timing.
        self.finish_tasks();
        let has_changes = self.documents().iter().any(|seen| seen.is_modified);
        let commands = if self.one_in(2) {
            self.desk.run_minimised(&[ViewportEvent::Close])
        } else {
            self.desk.queue_close();
            self.frame(Vec::new());
            let windows = self.desk.harness.output().viewport_output.values();
            windows.flat_map(|window| window.commands.clone()).collect()
        };
        assert_eq!(commands.contains(&ViewportCommand::CancelClose), has_changes);
        self.tally.cancelled_closes += usize::from(has_changes);
        self.frame(Vec::new());
    }

    fn finish_tasks(&mut self) {
        let before = self.documents();
        self.desk.workspace_mut().finish_tasks();
        self.check_documents(&before);
    }

    fn save_or_close(&mut self) {
        if self.one_in(3) {
            self.desk.pace.set(Pace::Held);
        }
        let key = self.pick(&[Key::S, Key::S, Key::W, Key::W, Key::Q]);
        self.press(Modifiers::COMMAND, key);
    }

    fn save_and_reopen(&mut self) {
        self.catch_up();
        self.finish_tasks();
        if self.has_dialog() {
            return;
        }
        self.files_written += 1;
        let path = self.folder.join(format!("saved {}.ron", self.files_written));
        let id = self.desk.tab().id;
        use_path(self.desk.workspace_mut(), id, PathPurpose::Save(AfterSave::Stay), &path);
        self.finish_tasks();
        assert!(!self.has_dialog());
        assert!(!self.desk.open().is_modified());
        assert_eq!(&load(&path), self.desk.document());
    }
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("MONKEY_SEEDS") else { return 0..EXAMPLES.len() as u64 };
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn thousands_of_random_actions_panic_nowhere_and_lose_no_work() {
    for seed in seeds() {
        println!("seed {seed}");
        let mut monkey = Monkey::new(seed);
        for _ in 0..ACTIONS {
            monkey.act();
        }
        let tally = monkey.tally;
        println!("{tally:?}");
        assert!(tally.edits.values().sum::<usize>() >= 20);
        assert!(tally.edits.len() >= 6);
        assert!(tally.renames > 0);
        assert!(tally.drops > 0);
        assert!(tally.drops_on_dialogs > 0);
        assert!(tally.changes_on_disk > 0);
        assert!(tally.cancelled_closes > 0);
        assert!(tally.late_answers > 0);
        assert!(tally.frames_with_late_tasks > 0);
    }
}
