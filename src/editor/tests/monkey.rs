//! Random clicks, drags, keys, undos and saves. For a long run set `MONKEY_SEEDS`, as in `100..200`.

use egui_kittest::kittest::NodeT;
use fastrand::Rng;

use super::*;
use crate::editor::support::examples;
use crate::editor::workspace::AfterSave;
use crate::editor::workspace::answers::use_path;
use crate::editor::workspace::paths::PathPurpose;
use crate::file::Source;

const ACTIONS: usize = 500;
const TEXTS: [&str; 10] = ["0", "1", "-3", "2,5", "17", "90", "rank * 9", "1 / 0", "a b", ""];
/// More than this, and a click takes seconds.
const MAX_BULLETS: usize = 3000;

impl Desk {
    fn random_point(&self, dice: &mut Rng) -> Pos2 {
        let window = self.harness.ctx.content_rect();
        let widgets = self.harness.root().children_recursive().filter(|node| {
            node.accesskit_node().label().is_some()
                && node.accesskit_node().bounding_box().is_some()
        });
        let widgets: Vec<egui::Rect> =
            widgets.map(|node| node.rect()).filter(|rect| window.contains(rect.center())).collect();
        let area = match dice.u8(..10) {
            0..3 => self.harness.get_by_label("Canvas").rect(),
            // Menus and dialogs come last.
            3..5 => widgets[widgets.len() - 1 - dice.usize(..widgets.len().min(15))],
            _ => widgets[dice.usize(..widgets.len())],
        };
        area.lerp_inside([dice.f32(), dice.f32()])
    }

    fn act_at_random(&mut self, dice: &mut Rng) {
        let from = self.random_point(dice);
        let to = self.random_point(dice);
        match dice.u8(..100) {
            0..62 => {
                let button = if dice.u8(..8) == 0 {
                    PointerButton::Secondary
                } else {
                    PointerButton::Primary
                };
                let to = if dice.u8(..4) == 0 {
                    from + (to - from).normalized() * dice.f32() * 90.0
                } else {
                    from
                };
                for (pos, pressed) in [(from, true), (to, false)] {
                    self.queue_button(button, pressed, pos);
                }
            }
            62..70 => self.harness.event(Event::Text(TEXTS[dice.usize(..TEXTS.len())].to_owned())),
            70..88 => {
                let modifiers =
                    [Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT]
                        [dice.usize(..4)];
                self.harness.key_press_modifiers(modifiers, Key::ALL[dice.usize(..Key::ALL.len())]);
            }
            88..91 => {
                self.harness.key_press([Key::Escape, Key::Enter, Key::Delete][dice.usize(..3)])
            }
            91..95 => self.harness.key_press_modifiers(
                Modifiers::COMMAND,
                if dice.u8(..3) == 0 { Key::Y } else { Key::Z },
            ),
            95..97 => self.harness.event(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: egui::vec2(0.0, dice.f32() * 800.0 - 500.0),
                modifiers: Modifiers::NONE,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
            }),
            _ => self.save_and_reopen(),
        }
        self.harness.step();
        // It must not wander about the disk, or start work that takes minutes.
        self.workspace_mut()
            .prompts
            .retain(|prompt| !matches!(prompt, crate::editor::workspace::Prompt::Path(_)));
        assert!(self.editor_mut().window.dialogs.path_dialog_mut().is_none());
        self.workspace_mut().settings.recent_files.clear();
        if self.world().bullet_count() > MAX_BULLETS || self.tab().preview.frame > 2000 {
            self.workspace_mut().tab_mut().preview.pause_at(0);
        }
    }

    fn save_and_reopen(&mut self) {
        if !self.editor().has_dialog() {
            let path = self.path(&format!("{}.ron", self.tab().id.0));
            let id = self.tab().id;
            use_path(self.workspace_mut(), id, PathPurpose::Save(AfterSave::Stay), &path);
            self.workspace_mut().finish_tasks();
            assert!(!self.editor().has_dialog() && !self.open().is_modified());
            assert_eq!(&Source::read(&path).unwrap().parse().unwrap(), &**self.open().document());
        }
    }
}

#[test]
fn thousands_of_random_actions_panic_nowhere_and_every_save_reopens_equal() {
    let seeds = std::env::var("MONKEY_SEEDS").unwrap_or("0..6".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let mut total_edits = 0;
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut desk = Desk::new();
        let mut dice = Rng::with_seed(seed);
        desk.harness.set_size(egui::vec2(1280.0, 720.0));
        let start = ["stage1", "prism", "platformer", "butterflies", "last_word", "billiards"]
            [seed as usize % 6];
        desk.editor_mut().act(Action::OpenExample(examples::named(start)));
        desk.editor_mut().act(Command::PlayPause.into());
        desk.settle();
        let edits = (0..ACTIONS).filter(|_| {
            let before = desk.open().document().clone();
            desk.act_at_random(&mut dice);
            !std::sync::Arc::ptr_eq(&before, desk.open().document())
        });
        total_edits += edits.count();
    }
    println!("{total_edits} edits");
    assert!(total_edits > 0);
}
