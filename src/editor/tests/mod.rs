//! The editor, driven through its labels as a designer would drive it.

mod composing;
mod documents;
mod editing;
mod every_field;
mod monkey;
mod painting;
mod safety;
mod simulating;
mod staging;
mod undoing;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::Editor;
use super::commands::{Action, Command};
use super::model::{Item, OpenDocument};
use super::support::settings::Settings;
use super::workspace::{Tab, Workspace};
use crate::file::{Disk, Loader, to_ron};
use crate::map::Map;
use crate::math::vec2;
use crate::pattern::Pattern;
use crate::sim::World;

fn load_pattern(path: &Path) -> Result<Pattern, crate::Error> {
    Disk.pattern(path).map(std::sync::Arc::unwrap_or_clone)
}

struct Desk {
    harness: Harness<'static, Option<Editor>>,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new() -> Self {
        Self::opening(&[])
    }

    fn opening(files: &[&str]) -> Self {
        Self::build(Harness::builder(), files.iter().map(PathBuf::from).collect())
    }

    /// Tall, so that the whole inspector is in reach. Each step is one frame of the simulation.
    fn build(builder: egui_kittest::HarnessBuilder<Option<Editor>>, files: Vec<PathBuf>) -> Self {
        let builder = builder
            .with_size([1280.0, 1500.0])
            .with_step_dt(1.0 / 60.0)
            .with_context_setup(super::support::theme::install);
        let show = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| {
            let editor =
                editor.get_or_insert_with(|| Editor::new(ui, Settings::default(), &files, None));
            editor.workspace.finish_tasks();
            editor.run_logic();
            editor.show(ui);
            editor.workspace.tab_mut().preview.receive(Duration::from_secs(60));
        };
        let mut desk = Self {
            harness: builder.build_ui_state(show, None),
            folder: tempfile::tempdir().unwrap(),
        };
        desk.settle();
        desk
    }

    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn tab(&self) -> &Tab {
        self.workspace().tab()
    }

    fn workspace(&self) -> &Workspace {
        &self.editor().workspace
    }

    fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.editor_mut().workspace
    }

    /// The document of the tab that is shown.
    fn open(&self) -> &OpenDocument {
        self.workspace().document_of(self.tab())
    }

    /// Has the editor notice what has been done to its files.
    fn scan_disk(&mut self) {
        self.workspace_mut().scan_disk();
        self.settle();
    }

    fn map(&self) -> &Map {
        self.open().document().map().unwrap()
    }

    fn pattern(&self) -> &Pattern {
        self.open().document().pattern(None).unwrap()
    }

    fn world(&self) -> &World {
        &self.tab().preview.snapshot.world
    }

    fn path(&self, name: &str) -> PathBuf {
        crate::file::resolved(&self.folder.path().join(name))
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The last of that name, since menus and dialogs come after what they cover.
    #[track_caller]
    fn click(&mut self, name: &str) {
        self.harness.get_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn ctrl(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    /// Replaces what the focused field holds.
    fn enter(&mut self, text: &str) {
        self.ctrl(Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
        self.key(Key::Enter);
    }

    #[track_caller]
    fn set(&mut self, name: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node<'_>| {
            use egui_kittest::kittest::NodeT;
            matches!(
                node.accesskit_node().role(),
                Role::SpinButton | Role::TextInput | Role::MultilineTextInput
            )
        };
        self.harness.get_all_by_label(name).find(is_field).unwrap().focus();
        self.settle();
        self.enter(text);
    }

    fn choose_path(&mut self, path: &Path) {
        self.set("File name", path.to_str().unwrap());
    }

    fn view(&self) -> crate::draw::View {
        super::ui::canvas::view(
            self.harness.get_by_label("Canvas").rect(),
            &self.tab().camera,
            &self.tab().live.level,
        )
    }

    fn on_screen(&self, [x, y]: [f32; 2]) -> Pos2 {
        let point = self.view().screen_from_world(vec2(x, y));
        Pos2::new(point.x, point.y)
    }

    fn queue_button(&mut self, button: PointerButton, pressed: bool, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn button(&mut self, button: PointerButton, pressed: bool, at: [f32; 2]) {
        self.queue_button(button, pressed, self.on_screen(at));
        self.settle();
    }

    /// In world coordinates.
    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.button(PointerButton::Primary, true, from);
        self.button(PointerButton::Primary, false, to);
    }

    fn tap(&mut self, at: [f32; 2]) {
        self.drag(at, at);
    }

    fn double_tap(&mut self, at: [f32; 2]) {
        self.harness.run_steps(60);
        (0..2).for_each(|_| self.tap(at));
    }

    fn hover(&mut self, at: [f32; 2]) {
        self.harness.hover_at(self.on_screen(at));
        self.settle();
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.settle();
    }

    fn drag_on_screen(&mut self, name: &str, to: impl FnOnce(Pos2) -> Pos2) {
        let from = self.harness.get_by_label(name).rect().center();
        self.drag_between(from, to(from));
    }

    fn x_of_frame(&self, frame: f32, frames_shown: f32) -> f32 {
        egui::lerp(self.harness.get_by_label("Ruler").rect().x_range(), frame / frames_shown)
    }

    /// Returns the text that reached the clipboard.
    fn copy(&mut self) -> String {
        self.harness.event(Event::Copy);
        self.harness.step();
        let Some(egui::OutputCommand::CopyText(text)) =
            self.harness.output().platform_output.commands.first().cloned()
        else {
            panic!("text was copied")
        };
        text
    }

    fn paste(&mut self, text: String) {
        self.harness.event(Event::Paste(text));
        self.settle();
    }

    /// Saves `text` beside the test's other files, and opens it.
    fn open_text(&mut self, text: &str) {
        std::fs::write(self.path("map.ron"), text).unwrap();
        self.ctrl(Key::O);
        self.choose_path(&self.path("map.ron"));
    }

    fn painted(&self) -> usize {
        self.map().cells.all_occupied().count()
    }
}
