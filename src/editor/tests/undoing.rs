//! Any run of edits is undone and redone exactly.

use proptest::prelude::*;

use super::*;
use crate::collision::tiles::Cell;
use crate::editor::commands::can_run;
use crate::editor::model::edits::stamp::{CellContents, Stamp};
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::state::{Press, Tool, ToolContext};
use crate::editor::tools::{Pointer, handle_pointer};
use crate::editor::workspace::open::open_untitled;
use crate::map::Tile;
use crate::math::{Vec2, ivec2};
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

/// One thing that the designer does.
#[derive(Clone, Copy, Debug)]
enum Operation {
    UseTool(Tool),
    Resize,
    SpliceTime,
    Select,
    TurnToCollision,
    LoadStamp,
    RunCommand,
    Undo,
}

fn any_operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        15 => prop::sample::select(Tool::ALL.to_vec()).prop_map(Operation::UseTool),
        // The tools that work on cells get more turns.
        7 => prop::sample::select(Tool::ALL[1..8].to_vec()).prop_map(Operation::UseTool),
        1 => Just(Operation::Resize),
        1 => Just(Operation::SpliceTime),
        1 => Just(Operation::Select),
        1 => Just(Operation::TurnToCollision),
        1 => Just(Operation::LoadStamp),
        8 => Just(Operation::RunCommand),
        1 => Just(Operation::Undo),
    ]
}

fn any_point() -> impl Strategy<Value = Vec2> {
    prop::array::uniform2(-40f32..560.0).prop_map(Vec2::from)
}

fn reshape(
    context: &mut ToolContext<'_>,
    label: &str,
    change: impl FnOnce(&mut Map) -> Result<(), String>,
) {
    context.editing.edit(label, |draft| {
        let outcome = change(draft.map_mut().unwrap());
        draft.require(outcome);
    });
}

/// Drags round a corner. The factors of `variety` choose the tool's options, and how the drag ends.
fn drag(context: &mut ToolContext<'_>, from: Vec2, to: Vec2, variety: usize) {
    context.toolbox.is_random = variety.is_multiple_of(2);
    context.toolbox.mirrors = [variety.is_multiple_of(3), variety.is_multiple_of(5)];
    let is_secondary = variety.is_multiple_of(7);
    let press = Press { at: from, is_secondary, reach_px: 9.0, ..Press::default() };
    handle_pointer(context, Pointer::Press(press));
    for at in [vec2(to.x, from.y), to] {
        handle_pointer(context, Pointer::Move { at });
    }
    let ending = if variety.is_multiple_of(11) { Pointer::Cancel } else { Pointer::Release };
    handle_pointer(context, ending);
}

/// Does an operation, taking whatever details it needs from the points and from `variety`.
fn perform(editor: &mut Editor, operation: Operation, [from, to]: [Vec2; 2], variety: usize) {
    let context = &mut editor.workspace.parts().context;
    match operation {
        Operation::UseTool(tool) => {
            context.toolbox.take_up(tool);
            drag(context, from, to, variety);
        }
        Operation::Resize => {
            let size = from.as_ivec2().abs() / 6 + 1;
            let shift = ivec2(variety as i32 % 9 - 4, 3);
            reshape(context, "Resize", |map| map.resize(size, shift));
        }
        Operation::SpliceTime => {
            let frames = from.x as i32 - 300;
            reshape(context, "Time", |map| map.splice_time(variety as u32, frames, true));
        }
        Operation::Select => {
            let kinds = [Item::Layer, Item::Tileset, Item::EnemyType, Item::Entity];
            let index = variety / kinds.len() % 2;
            context.editing.select(kinds[variety % kinds.len()](index));
        }
        Operation::TurnToCollision => context.toolbox.surface = Surface::Collision,
        Operation::LoadStamp => {
            let stamp = Stamp::from_fn(ivec2(2, 3), |place| CellContents {
                cell: Cell::ALL[(variety + place.y as usize) % Cell::ALL.len()],
                tile: Tile::new(0, place + ivec2(0, 2)),
            });
            context.toolbox.load(stamp);
        }
        Operation::RunCommand => editor.act(COMMANDS[variety % COMMANDS.len()].into()),
        Operation::Undo => editor.act(Command::Undo.into()),
    }
    editor.workspace.parts().context.editing.commit();
    editor.workspace.refresh();
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Each state is kept as text, which shares nothing with the history.
    #[test]
    fn any_edits_undo_and_redo_exactly(
        operations in prop::collection::vec((any_operation(), [any_point(), any_point()], 0usize..600), 40),
    ) {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), &[], None);
        open_untitled(&mut editor.workspace, "", parse("Map(camera: Scrolling(size: (320, 320)))"));
        let mut states = vec![to_ron(document_of(&editor))];
        let mut current: usize = 0;
        for (operation, points, variety) in operations {
            perform(&mut editor, operation, points, variety);
            let state = to_ron(document_of(&editor));
            if let Operation::Undo = operation {
                current = current.saturating_sub(1);
                prop_assert_eq!(&state, &states[current]);
            } else if state != states[current] {
                current += 1;
                states.truncate(current);
                states.push(state);
            }
        }
        prop_assert_eq!(&parse(&states[current]), document_of(&editor));

        for expected in states[..current].iter().rev() {
            editor.act(Command::Undo.into());
            prop_assert_eq!(&to_ron(document_of(&editor)), expected);
        }
        prop_assert!(!can_run(Command::Undo, &editor.workspace.parts().context));
        for expected in &states[1..] {
            editor.act(Command::Redo.into());
            prop_assert_eq!(&to_ron(document_of(&editor)), expected);
        }
        prop_assert!(!can_run(Command::Redo, &editor.workspace.parts().context));
    }
}
