//! What a designer can do to the editor, and see of it.

use std::cell::Cell;
use std::rc::Rc;

use egui::{DroppedFile, RawInput, ViewportEvent, ViewportId};
use egui_kittest::{HarnessBuilder, Node};

use super::*;
use crate::editor::support::{examples, theme};
use crate::editor::ui::canvas;
use crate::editor::workspace::open::open_untitled;
use crate::editor::workspace::{Tab, Workspace};
use crate::file::resolved;
use crate::scene::View;

/// The name of the file of a test that needs only one.
pub const OPENED: &str = "opened.ron";

pub const HARNESS_MARGIN: f32 = 8.0;

/// When the editor gets the results of its background tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Every frame first waits for all of them.
    Prompt,
    /// A frame takes those that happen to be ready, as in the real program.
    Real,
    /// Frames are drawn without the editor's logic, so none is taken, however quick it was.
    Held,
}

/// A file that is dropped on the window.
#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// An editor in a window without a screen, and a temporary folder for its files.
pub struct Desk {
    pub harness: Harness<'static, Option<Editor>>,
    pub folder: tempfile::TempDir,
    pub pace: Rc<Cell<Pace>>,
}

impl Desk {
    pub fn new() -> Self {
        Self::opening(&[])
    }

    /// Starts with a new map, and the brush in hand.
    pub fn with_new_map() -> Self {
        let mut desk = Self::new();
        desk.new_map();
        desk
    }

    pub fn new_pattern(&mut self) {
        self.ctrl(Key::N);
        self.key(Key::Enter);
    }

    /// Opens a map of 30 by 40 empty cells whose ship has a weapon, and takes up the brush.
    pub fn new_map(&mut self) {
        let mut map = Map::default();
        let vulcan = examples::named("vulcan").document.pattern(None).unwrap();
        map.player.weapon = map.embed("vulcan", vulcan.clone());
        open_untitled(self.workspace_mut(), "Untitled map", Document::Map(Box::new(map)));
        self.key(Key::B);
    }

    /// Starts as a first launch does, in a window of this size.
    pub fn first_launch(size: [f32; 2], files: &[&str]) -> Self {
        let files = files.iter().map(PathBuf::from).collect();
        // The harness leaves a margin around what it shows.
        let size = size.map(|side| side + 2.0 * HARNESS_MARGIN);
        Self::launch(Harness::builder().with_size(size), Settings::default(), files)
    }

    pub fn opening(files: &[&str]) -> Self {
        Self::build(Harness::builder(), files.iter().map(PathBuf::from).collect())
    }

    /// Makes a window so tall that the whole inspector is in reach, with every section unfolded.
    pub fn build(builder: HarnessBuilder<Option<Editor>>, files: Vec<PathBuf>) -> Self {
        let settings = Settings { unfolds_sections: true, ..Settings::default() };
        Self::launch(builder.with_size([1280.0, 1500.0]), settings, files)
    }

    /// Each step of the window is one frame of the simulation.
    fn launch(
        builder: HarnessBuilder<Option<Editor>>,
        settings: Settings,
        files: Vec<PathBuf>,
    ) -> Self {
        let builder = builder.with_step_dt(1.0 / 60.0).with_context_setup(theme::install);
        let pace = Rc::new(Cell::new(Pace::Prompt));
        let shared_pace = pace.clone();
        let show = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| {
            let editor =
                editor.get_or_insert_with(|| Editor::new(ui, settings.clone(), &files, None));
            if shared_pace.get() == Pace::Prompt {
                editor.workspace.finish_tasks();
            }
            if shared_pace.get() != Pace::Held {
                editor.run_logic();
            }
            editor.show(ui);
            editor.workspace.tab_mut().preview.receive(PATIENCE);
        };
        let mut desk = Self {
            harness: builder.build_ui_state(show, None),
            folder: tempfile::tempdir().unwrap(),
            pace,
        };
        desk.settle();
        desk
    }

    /// Runs enough frames for what has been done to take effect and be drawn.
    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn tab(&self) -> &Tab {
        self.workspace().tab()
    }

    pub fn workspace(&self) -> &Workspace {
        &self.editor().workspace
    }

    pub fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.editor_mut().workspace
    }

    /// The document of the tab that is shown.
    pub fn open(&self) -> &OpenDocument {
        self.workspace().document_of(self.tab())
    }

    /// Has the editor notice what has been done to its files.
    pub fn scan_disk(&mut self) {
        self.workspace_mut().scan_disk();
        self.settle();
    }

    pub fn document(&self) -> &Document {
        self.open().document()
    }

    pub fn map(&self) -> &Map {
        self.document().map().unwrap()
    }

    pub fn pattern(&self) -> &Pattern {
        self.document().pattern(None).unwrap()
    }

    pub fn world(&self) -> &World {
        &self.tab().preview.snapshot.world
    }

    pub fn path(&self, name: &str) -> PathBuf {
        resolved(&self.folder.path().join(name))
    }

    /// Writes a file in the test's folder, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, text).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Whether this is a part of any label.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Clicks the last widget of that name, since menus and dialogs come after what they cover.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.harness.get_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn click_with(&mut self, modifiers: Modifiers, name: &str) {
        self.harness.get_all_by_label(name).last().unwrap().click_modifiers(modifiers);
        self.settle();
    }

    /// Whether a widget has exactly this name.
    pub fn has(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// The place of the first widget of this name.
    #[track_caller]
    pub fn rect(&self, name: &str) -> egui::Rect {
        self.harness.get_all_by_label(name).next().unwrap().rect()
    }

    /// Waits until the whole timeline has been measured.
    pub fn finish_survey(&mut self) {
        wait_until("the timeline is measured", || {
            self.harness.step();
            let preview = &self.tab().preview;
            preview.is_surveyed() && preview.with_samples(<[_]>::len) == preview.length as usize
        });
        self.settle();
    }

    #[track_caller]
    pub fn click_each(&mut self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    pub fn ctrl_shift(&mut self, key: Key) {
        self.press(Modifiers::COMMAND | Modifiers::SHIFT, key);
    }

    /// Types one character at a time.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.harness.event(Event::Text(character.into()));
            self.settle();
        }
    }

    /// Replaces what the focused field holds, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.ctrl(Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
        self.key(Key::Enter);
    }

    /// The first widget of this name that can be typed in.
    #[track_caller]
    pub fn field<'a>(&'a self, name: &'a str) -> Node<'a> {
        let takes_text = |node: &Node<'_>| {
            let role = node.accesskit_node().role();
            matches!(role, Role::SpinButton | Role::TextInput | Role::MultilineTextInput)
        };
        self.harness.get_all_by_label(name).find(takes_text).unwrap()
    }

    #[track_caller]
    pub fn focus(&mut self, name: &str) {
        self.field(name).focus();
        self.settle();
    }

    #[track_caller]
    pub fn set(&mut self, name: &str, text: &str) {
        self.focus(name);
        self.enter(text);
    }

    /// Answers the file dialog.
    #[track_caller]
    pub fn choose_path(&mut self, path: &Path) {
        self.set("File name", path.to_str().unwrap());
    }

    pub fn view(&self) -> View {
        let rect = self.harness.get_by_label("Canvas").rect();
        let tab = self.tab();
        match tab.live.level.atlas().filter(|_| self.open().document().project().is_some()) {
            Some(atlas) => canvas::view_of_world(rect, &tab.world_camera, atlas),
            None => canvas::view(rect, &tab.camera, &tab.live.level),
        }
    }

    pub fn on_screen(&self, [x, y]: [f32; 2]) -> Pos2 {
        let point = self.view().screen_from_world(vec2(x, y));
        Pos2::new(point.x, point.y)
    }

    pub fn queue_button(&mut self, button: PointerButton, pressed: bool, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool, at: [f32; 2]) {
        self.queue_button(button, pressed, self.on_screen(at));
        self.settle();
    }

    /// Drags between two points of the world.
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.button(PointerButton::Primary, true, from);
        self.button(PointerButton::Primary, false, to);
    }

    pub fn tap(&mut self, at: [f32; 2]) {
        self.drag(at, at);
    }

    pub fn double_tap(&mut self, at: [f32; 2]) {
        // After a second, no earlier click counts as a part of this one.
        self.harness.run_steps(60);
        self.tap(at);
        self.tap(at);
    }

    pub fn right_tap(&mut self, at: [f32; 2]) {
        self.button(PointerButton::Secondary, true, at);
        self.button(PointerButton::Secondary, false, at);
    }

    pub fn hover(&mut self, at: [f32; 2]) {
        self.harness.hover_at(self.on_screen(at));
        self.settle();
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.settle();
    }

    pub fn drag_on_screen(&mut self, name: &str, to: impl FnOnce(Pos2) -> Pos2) {
        let from = self.rect(name).center();
        self.drag_between(from, to(from));
    }

    pub fn x_of_frame(&self, frame: f32, frames_shown: f32) -> f32 {
        egui::lerp(self.harness.get_by_label("Ruler").rect().x_range(), frame / frames_shown)
    }

    /// Returns the text that reached the clipboard.
    pub fn copy(&mut self) -> String {
        self.harness.event(Event::Copy);
        self.harness.step();
        let Some(egui::OutputCommand::CopyText(text)) =
            self.harness.output().platform_output.commands.first().cloned()
        else {
            panic!("text was copied")
        };
        text
    }

    pub fn paste(&mut self, text: String) {
        self.harness.event(Event::Paste(text));
        self.settle();
    }

    /// Writes a file in the test's folder, and opens it through the file dialog.
    pub fn open_as(&mut self, name: &str, text: &str) {
        let path = self.write(name, text);
        self.ctrl(Key::O);
        self.choose_path(&path);
        self.settle();
    }

    /// Opens `text` as the file [`OPENED`].
    pub fn open_text(&mut self, text: &str) {
        self.open_as(OPENED, text);
    }

    /// Has a file dropped on the window in the next frame.
    pub fn queue_drop(&mut self, path: PathBuf) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.queue_drop(path);
        self.settle();
    }

    /// Has the window's close button pressed in the next frame.
    pub fn queue_close(&mut self) {
        let window = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.events.push(ViewportEvent::Close);
    }

    /// Does what eframe does for a minimised window, which is to run the editor's logic alone.
    /// Returns what that asks of the window.
    pub fn run_minimised(&mut self, events: &[ViewportEvent]) -> Vec<ViewportCommand> {
        let mut input = RawInput::default();
        let window = input.viewports.entry(ViewportId::ROOT).or_default();
        window.minimized = Some(true);
        window.events = events.to_vec();
        let context = self.harness.ctx.clone();
        let output = context.run_logic(&input, |_| self.editor_mut().run_logic());
        output.viewport_commands.into_values().flatten().collect()
    }

    /// How many cells of the map are not empty.
    pub fn painted(&self) -> usize {
        self.map().cells.all_occupied().count()
    }
}
