use proptest::prelude::*;

use super::*;
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::editor::model::edits::stamp::{CellContents, Stamp};
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::state::{Press, Tool};
use crate::editor::tools::{Pointer, handle_pointer};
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

fn document_of(editor: &Editor) -> &Document {
    editor.workspace.document_of(editor.workspace.tab()).document()
}

fn reshape(
    editing: &mut crate::editor::model::Editing<'_>,
    label: &str,
    change: impl FnOnce(&mut Map) -> Result<(), String>,
) {
    editing.edit(label, |draft| {
        let outcome = change(draft.map_mut().unwrap());
        draft.require(outcome);
    });
}

fn perform(editor: &mut Editor, choice: usize, [x1, y1, x2, y2]: [f32; 4], number: usize) {
    let tab = &mut editor.workspace.parts().context;
    match choice {
        0..22 => {
            tab.toolbox.take_up(Tool::ALL[if choice < 15 { choice } else { choice - 14 }]);
            tab.toolbox.is_random = number.is_multiple_of(2);
            tab.toolbox.mirrors = [number.is_multiple_of(3), number.is_multiple_of(5)];
            handle_pointer(
                tab,
                Pointer::Press(Press {
                    at: vec2(x1, y1),
                    is_secondary: number.is_multiple_of(7),
                    reach_px: 9.0,
                    ..Press::default()
                }),
            );
            for at in [vec2(x2, y1), vec2(x2, y2)] {
                handle_pointer(tab, Pointer::Move { at });
            }
            handle_pointer(
                tab,
                if number.is_multiple_of(11) { Pointer::Cancel } else { Pointer::Release },
            );
        }
        22 => reshape(&mut tab.editing, "Resize", |map| {
            map.resize(ivec2(x1 as i32, y1 as i32).abs() / 6 + 1, ivec2(number as i32 % 9 - 4, 3))
        }),
        23 => reshape(&mut tab.editing, "Time", |map| {
            map.splice_time(number as u32, x1 as i32 - 300, true)
        }),
        24 => {
            tab.editing.select([Item::Layer, Item::Tileset, Item::EnemyType, Item::Entity]
                [number % 4](number / 4 % 2));
        }
        25 => tab.toolbox.surface = Surface::Collision,
        26 => tab.toolbox.load(Stamp::from_fn(ivec2(2, 3), |place| CellContents {
            cell: Cell::ALL[(number + place.y as usize) % 13],
            tile: Tile::new(0, place + ivec2(0, 2)),
        })),
        _ => editor.act(Action::Run(COMMANDS[number % COMMANDS.len()])),
    }
    editor.workspace.parts().context.editing.commit();
    editor.workspace.refresh();
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each state is kept as text, which shares nothing with the history.
    #[test]
    fn any_edits_undo_and_redo_exactly(
        edits in prop::collection::vec((0usize..36, prop::array::uniform4(-40f32..560.0), 0usize..600), 40),
    ) {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), &[], None);
        let stage = Source::decode(None, b"Map(camera: Scrolling(size: (320, 320)))")
            .unwrap()
            .parse()
            .unwrap();
        crate::editor::workspace::open::open_untitled(&mut editor.workspace, "", stage);
        let mut states = vec![to_ron(document_of(&editor))];
        let mut at = 0;
        for (choice, points, number) in edits {
            if choice == 35 {
                editor.act(Command::Undo.into());
                at -= usize::from(at > 0);
            } else {
                perform(&mut editor, choice, points, number);
                if to_ron(document_of(&editor)) != states[at] {
                    at += 1;
                    states.splice(at.., [to_ron(document_of(&editor))]);
                }
            }
            prop_assert_eq!(&to_ron(document_of(&editor)), &states[at]);
        }
        let reopened: Document =
            Source::decode(None, states[at].as_bytes()).unwrap().parse().unwrap();
        prop_assert_eq!(&reopened, document_of(&editor));
        for (command, order) in [
            (Command::Undo, (0..at).rev().collect::<Vec<_>>()),
            (Command::Redo, (1..states.len()).collect()),
        ] {
            for expected in order {
                editor.act(command.into());
                prop_assert_eq!(&to_ron(document_of(&editor)), &states[expected]);
            }
            prop_assert!(!crate::editor::commands::can_run(command, &editor.workspace.parts().context));
        }
    }
}
