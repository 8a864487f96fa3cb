//! Random clicks, keys, renames, drops, saves and answers, with the files changing underneath.
//!
//! For a long run set `MONKEY_SEEDS`, as in `100..200`. A seed always does the same: results of tasks
//! are either waited for or held back, and no file is changed while a task could be using it.

mod files;
mod guard;

use std::ops::Range;

use egui::Rect;
use fastrand::Rng;
use guard::{ANSWERS, Guard, Tally};

use super::*;
use crate::editor::commands::can_run;
use crate::editor::support::examples;
use crate::editor::tools::state::Tool;
use crate::editor::workspace::projects::Target;

const ACTIONS: usize = 800;
/// What the seeds start with in turn: an example, or a kind of new project.
const STARTS: [&str; 9] = [
    "stage1",
    "prism",
    "platformer",
    "butterflies",
    "last_word",
    "billiards",
    "fortress",
    "Example platformer",
    "Example shooter",
];
const TEXTS: [&str; 10] = ["0", "1", "-3", "2,5", "17", "90", "rank * 9", "1 / 0", "a b", ""];
const NAMES: [&str; 5] = ["gun", "guns", "sine", "a b", "x2"];
/// The buttons that end other dialogs.
const DISMISSALS: [&str; 6] = ["Cancel", "OK", "Import", "Replace", "Export", "Close"];

struct Monkey {
    guard: Guard,
    rng: Rng,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let mut desk = Desk::new();
        let folder = files::make_folder(&mut desk);
        desk.harness.set_size(egui::vec2(1280.0, 720.0));
        let start = STARTS[seed as usize % STARTS.len()];
        if let Some(example) = examples::ALL.iter().find(|example| example.key == start) {
            desk.editor_mut().act(Action::OpenExample(example));
            desk.editor_mut().act(Command::PlayPause.into());
        } else {
            desk.ctrl(Key::N);
            desk.click(start);
            desk.choose_path(&folder.join("project.ron"));
        }
        desk.settle();
        Self { guard: Guard::new(desk, folder), rng: Rng::with_seed(seed) }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    fn act(&mut self) {
        if self.guard.desk.pace.get() == Pace::Held && self.one_in(4) {
            self.guard.catch_up();
        }
        if self.guard.has_dialog() && !self.one_in(3) {
            self.answer();
            return;
        }
        match self.rng.u8(..100) {
            0..26 => self.click_or_drag(),
            26..32 => self.run_a_command(),
            32..38 => self.use_a_tool(),
            38..48 => self.use_the_inspector(),
            48..54 => self.type_in_a_field(),
            54..57 => {
                let text = self.pick(&TEXTS);
                self.guard.frame(vec![Event::Text(text.to_owned())]);
            }
            57..70 => {
                let modifiers =
                    [Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT];
                let modifiers = self.pick(&modifiers);
                let key = self.pick(Key::ALL);
                self.guard.press(modifiers, key);
            }
            70..73 => {
                let key = self.pick(&[Key::Escape, Key::Enter, Key::Delete]);
                self.guard.press(Modifiers::NONE, key);
            }
            73..77 => {
                let key = self.pick(&[Key::Z, Key::Z, Key::Y]);
                self.guard.press(Modifiers::COMMAND, key);
            }
            77..79 => {
                let points = self.rng.f32() * 800.0 - 500.0;
                self.guard.frame(vec![wheel(points)]);
            }
            79..83 => self.rename(),
            83..86 => files::drop_a_file(&mut self.guard, &mut self.rng),
            86..88 => files::change_a_file(&mut self.guard, &mut self.rng),
            88..90 => files::close_the_window(&mut self.guard, &mut self.rng),
            90..95 => files::save_or_close(&mut self.guard, &mut self.rng),
            95..98 => self.guard.desk.pace.set(Pace::Held),
            _ => files::save_and_reopen(&mut self.guard, &mut self.rng),
        }
    }

    /// Clicks one of these places. Returns whether there was any.
    fn click_any(&mut self, places: &[Rect]) -> bool {
        if places.is_empty() {
            return false;
        }
        let centre = self.pick(places).center();
        self.guard.drag(PointerButton::Primary, centre, centre);
        true
    }

    fn click_or_drag(&mut self) {
        // Which marks these rows have depends on how far the survey has got, and a seed must repeat.
        let widgets =
            self.guard.widgets(|_, name| !name.starts_with("Row ") && !name.contains(" on frame "));
        let area = match self.rng.u8(..10) {
            0..3 => self.guard.desk.harness.get_by_label("Canvas").rect(),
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
        self.guard.drag(button, from, to);
    }

    /// Selects something and runs any command that applies, as from the palette.
    fn run_a_command(&mut self) {
        if self.guard.has_dialog() {
            return;
        }
        self.select_an_item();
        let context = self.guard.desk.workspace_mut().parts().context;
        let commands: Vec<Command> =
            Command::all().filter(|&command| can_run(command, &context)).collect();
        let command = self.pick(&commands);
        self.guard.act(command.into());
    }

    /// Goes to a room if this is a project, and drags any tool over the canvas.
    fn use_a_tool(&mut self) {
        if self.guard.has_dialog() {
            return;
        }
        if let Some(project) = self.guard.desk.document().project() {
            let room = self.rng.usize(..=project.rooms.len());
            self.guard.act(Action::Show(Target::Room(room, Vec::new())));
        }
        let tool = self.pick(&Tool::ALL);
        self.guard.act(Command::Tool(tool).into());
        let canvas = self.guard.desk.harness.get_by_label("Canvas").rect();
        let from = canvas.lerp_inside([self.rng.f32(), self.rng.f32()]);
        let to = canvas.lerp_inside([self.rng.f32(), self.rng.f32()]);
        self.guard.drag(PointerButton::Primary, from, to);
    }

    /// Selects something, and drags one of its numbers or clicks one of its switches.
    fn use_the_inspector(&mut self) {
        if self.guard.has_dialog() {
            return;
        }
        // A stray click may have folded the panels away.
        let settings = &mut self.guard.desk.workspace_mut().settings;
        settings.is_inspector_open = true;
        settings.shows_canvas_alone = false;
        self.select_an_item();
        self.guard.frame(Vec::new());
        let canvas = self.guard.desk.harness.get_by_label("Canvas").rect();
        let mut fields =
            self.guard.widgets(|role, _| matches!(role, Role::SpinButton | Role::CheckBox));
        fields.retain(|field| field.left() > canvas.right());
        if !fields.is_empty() {
            let from = self.pick(&fields).center();
            let distance = self.pick(&[0.0, -30.0, 30.0]);
            self.guard.drag(PointerButton::Primary, from, from + egui::vec2(distance, 0.0));
        }
    }

    fn type_in_a_field(&mut self) {
        // Otherwise the fields on show are mostly the transport's, which edit nothing.
        if self.one_in(2) && !self.guard.has_dialog() {
            self.select_an_item();
            self.guard.frame(Vec::new());
        }
        let fields = self.guard.widgets(|role, _| role == Role::SpinButton);
        if self.click_any(&fields) {
            self.guard.frame(Vec::new());
            let text = self.pick(&TEXTS);
            self.guard.frame(vec![Event::Text(text.to_owned())]);
            self.perhaps_end_typing();
        }
    }

    fn perhaps_end_typing(&mut self) {
        if self.guard.desk.harness.ctx.egui_wants_keyboard_input() && !self.one_in(4) {
            self.guard.press(Modifiers::NONE, Key::Enter);
        }
    }

    /// Selects any kind of thing.
    fn select_an_item(&mut self) {
        let index = self.rng.usize(..2);
        let slot = self.pick(&[None, Some(0)]);
        let mut items = vec![
            Item::root(self.guard.desk.document()),
            Item::Emitter(slot, index),
            Item::Routine(slot, index),
            Item::Style(slot, index),
            Item::Event(slot, index),
            Item::EnemyType(index),
            Item::EntityType(index),
            Item::Entity(index),
            Item::Flag(index),
            Item::Player,
            Item::Tileset(index),
            Item::Terrain(index),
            Item::Layer(index),
            Item::Rule(index, 0),
            Item::Group(index),
            Item::Room(index),
        ];
        items.retain(|item| item.exists_in(self.guard.desk.document()));
        let item = self.pick(&items);
        self.guard.desk.workspace_mut().parts().context.editing.select(item);
    }

    /// Selects something, presses F2 and types another name.
    fn rename(&mut self) {
        if self.guard.has_dialog() {
            return;
        }
        self.select_an_item();
        self.guard.press(Modifiers::NONE, Key::F2);
        self.guard.frame(Vec::new());
        for character in self.pick(&NAMES).chars() {
            self.guard.frame(vec![Event::Text(character.into())]);
        }
        self.perhaps_end_typing();
    }

    /// Presses one of the dialog's buttons, sometimes after something else has happened.
    fn answer(&mut self) {
        if !self.guard.widgets(|_, name| name == "Don't save" || name == "Reload").is_empty() {
            match self.rng.u8(..6) {
                0..2 => files::drop_a_file(&mut self.guard, &mut self.rng),
                2 => files::change_a_file(&mut self.guard, &mut self.rng),
                _ => {}
            }
        }
        // A new dialog takes a frame to find its size.
        self.guard.frame(Vec::new());
        let buttons = self.guard.widgets(|role, name| {
            role == Role::Button && (ANSWERS.contains(&name) || DISMISSALS.contains(&name))
        });
        if !self.click_any(&buttons) {
            self.guard.press(Modifiers::NONE, Key::Escape);
        }
    }
}

/// The seeds of a long run, if one is asked for.
fn further_seeds() -> Option<Range<u64>> {
    let range = std::env::var("MONKEY_SEEDS").ok()?;
    let (first, end) = range.split_once("..").unwrap();
    Some(first.parse().unwrap()..end.parse().unwrap())
}

fn run(seed: u64) -> Tally {
    println!("seed {seed}");
    let mut monkey = Monkey::new(seed);
    for _ in 0..ACTIONS {
        monkey.act();
    }
    println!("{:?}", monkey.guard.tally);
    monkey.guard.tally
}

#[test]
fn thousands_of_random_actions_panic_nowhere_and_lose_no_work() {
    for seed in further_seeds().unwrap_or_default() {
        run(seed);
    }
    // These seeds must each reach everything. Among many others, some miss a thing by chance.
    for seed in 0..STARTS.len() as u64 {
        let tally = run(seed);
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
