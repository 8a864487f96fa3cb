use proptest::prelude::*;

use super::*;
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::editor::command::{Action, Command};
use crate::editor::selection::Selection;
use crate::editor::tools::{Pointer, Press, Stamp, Surface, Tool};
use crate::file::Source;
use crate::map::Tile;
use crate::math::ivec2;
use crate::testing::seeded;

const COMMANDS: [Command; 12] = [
    Command::AddLayer,
    Command::AddAutoLayer,
    Command::AddEnemyType,
    Command::Delete,
    Command::Duplicate,
    Command::FlipX,
    Command::Turn,
    Command::MoveUp,
    Command::Crop,
    Command::SelectAll,
    Command::LargerBrush,
    Command::ToggleSnap,
];

fn perform(editor: &mut Editor, choice: usize, [x1, y1, x2, y2]: [f32; 4], number: usize) {
    let tab = editor.tab_mut();
    match choice {
        0..22 => {
            tab.toolbox.take_up(Tool::ALL[if choice < 15 { choice } else { choice - 14 }]);
            tab.toolbox.is_random = number.is_multiple_of(2);
            tab.toolbox.mirrors = [number.is_multiple_of(3), number.is_multiple_of(5)];
            tab.point(Pointer::Press(Press {
                at: vec2(x1, y1),
                is_secondary: number.is_multiple_of(7),
                reach_px: 9.0,
                ..Press::default()
            }));
            [vec2(x2, y1), vec2(x2, y2)].into_iter().for_each(|at| tab.point(Pointer::Move { at }));
            tab.point(if number.is_multiple_of(11) { Pointer::Cancel } else { Pointer::Release });
        }
        22 => tab.reshape("Resize", |map| {
            map.resize(ivec2(x1 as i32, y1 as i32).abs() / 6 + 1, ivec2(number as i32 % 9 - 4, 3))
        }),
        23 => tab.reshape("Time", |map| map.splice_time(number as u32, x1 as i32 - 300, true)),
        24 => {
            tab.selection =
                [Selection::Layer, Selection::Tileset, Selection::EnemyType, Selection::Entity]
                    [number % 4](number / 4 % 2)
        }
        25 => tab.toolbox.surface = Surface::Collision,
        26 => tab.toolbox.load(Stamp::from_fn(ivec2(2, 3), |place| crate::editor::tools::Mark {
            cell: Cell::ALL[(number + place.y as usize) % 13],
            tile: Tile::new(0, place + ivec2(0, 2)),
        })),
        _ => editor.act(Action::Run(COMMANDS[number % COMMANDS.len()])),
    }
    editor.tab_mut().history.commit();
    editor.tab_mut().refresh(&[]);
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each state is kept as text, which shares nothing with the history.
    #[test]
    fn any_edits_undo_and_redo_exactly(
        edits in prop::collection::vec((0usize..36, prop::array::uniform4(-40f32..560.0), 0usize..600), 40),
    ) {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), &[]);
        let stage = Source::decode(None, b"Map(camera: Scrolling(size: (320, 320)))")
            .unwrap()
            .parse()
            .unwrap();
        editor.add_tab("", None, stage);
        let mut states = vec![editor.tab().document().to_ron()];
let mut at = 0;
        for (choice, points, number) in edits {
            if choice == 35 {
                editor.act(Command::Undo.into());
                at -= usize::from(at > 0);
            } else {
                perform(&mut editor, choice, points, number);
                if editor.tab().document().to_ron() != states[at] {
                    at += 1;
                    states.splice(at.., [editor.tab().document().to_ron()]);
                }
            }
            prop_assert_eq!(&editor.tab().document().to_ron(), &states[at]);
        }
        let reopened: Document =
            Source::decode(None, states[at].as_bytes()).unwrap().parse().unwrap();
        prop_assert_eq!(&reopened, editor.tab().document());
        for (command, order) in [
            (Command::Undo, (0..at).rev().collect::<Vec<_>>()),
            (Command::Redo, (1..states.len()).collect()),
        ] {
            for expected in order {
                editor.act(command.into());
                prop_assert_eq!(&editor.tab().document().to_ron(), &states[expected]);
            }
            prop_assert!(!editor.tab().can_run(command));
        }
    }
}
