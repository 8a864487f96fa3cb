//! Any run of edits is undone and redone exactly.

use proptest::prelude::*;

use super::*;
use crate::collision::tiles::Cell;
use crate::convert::{Import, Levels};
use crate::editor::commands::{can_run, copy, paste_map};
use crate::editor::model::edits::adoption::OnClash;
use crate::editor::model::edits::presets::Preset;
use crate::editor::model::edits::stamp::{CellContents, Stamp};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{entity_types, groups, rules, terrains, tilesets};
use crate::editor::tools::state::{Press, Tool, ToolContext};
use crate::editor::tools::{Pointer, handle_pointer};
use crate::editor::workspace::open::open_untitled;
use crate::map::{Datum, Joins, Link, Role, Slot, TerrainId, Tile};
use crate::math::{Vec2, ivec2};
use crate::testing::seeded;

const COMMANDS: [Command; 29] = [
    Command::AddEvent,
    Command::AddRoutine,
    Command::AddForceField,
    Command::AddTerrain,
    Command::Mute,
    Command::AddSky,
    Command::AddBoss,
    Command::AddFlag,
    Command::AddStyle,
    Command::DuplicateMirrored,
    Command::AddTerrainLayer,
    Command::AddRule,
    Command::AddGroup,
    Command::SaveStamp,
    Command::AddEntityType,
    Command::FlipY,
    Command::MoveDown,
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

/// The files whose documents are edited, besides a new stage. There is one of each kind and importer.
const STARTS: [&str; 7] = [
    "tests/fixtures/v2/map.ron",
    "tests/fixtures/v2/pattern.ron",
    "tests/fixtures/terrains.ron",
    "tests/fixtures/foreign/boss.xml",
    "tests/fixtures/foreign/cave.tmx",
    "tests/fixtures/foreign/field.tmj",
    "tests/fixtures/foreign/tower.ldtk",
];

fn first_document(start: usize) -> Document {
    match STARTS.get(start).map(Path::new) {
        None => parse("Map(camera: Scrolling(size: (320, 320)))"),
        Some(path) if path.extension().unwrap() == "ron" => load(path),
        Some(path) => Import::read(path, &Levels::First).unwrap().finish().unwrap().0,
    }
}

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
    EditArt,
    CopyAndPaste,
    AddEmitter,
    RunCommand,
    Undo,
}

fn any_operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        15 => prop::sample::select(Tool::ALL.to_vec()).prop_map(Operation::UseTool),
        // The tools that work on cells get more turns.
        7 => prop::sample::select(Tool::ALL[1..11].to_vec()).prop_map(Operation::UseTool),
        1 => Just(Operation::Resize),
        1 => Just(Operation::SpliceTime),
        8 => Just(Operation::Select),
        7 => Just(Operation::EditArt),
        2 => Just(Operation::CopyAndPaste),
        1 => Just(Operation::TurnToCollision),
        1 => Just(Operation::LoadStamp),
        12 => Just(Operation::RunCommand),
        2 => Just(Operation::AddEmitter),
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
        let outcome = draft.map_mut().map_or(Ok(()), change);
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

/// Makes one of the edits that the inspector and the palettes make.
fn edit_art(map: &mut Map, variety: usize) {
    let tiles = Stamp::from_fn(ivec2(3, 3), |place| Tile::new(0, place).into());
    let roles = [Role::Marker, Role::Enemy(String::new()), Role::Pickup(Default::default())];
    let rule_layer = map.layers.iter().position(|layer| !layer.rules().is_empty());
    match variety % 9 {
        0 | 1 => {
            let index = terrains::add_terrain(map);
            terrains::fill_diagram(
                &mut map.terrains[index].diagram,
                Slot::Full(Joins::ALL),
                &tiles,
                false,
            );
        }
        2 if let Some(layer) = rule_layer => {
            let rule = rules::rule_mut(map, layer, 0).unwrap();
            rules::set_condition(rule, ivec2(1, -2), Some((true, None)));
            rules::set_tiles(rule, &tiles, variety.is_multiple_of(2)).unwrap();
        }
        3 if !map.tilesets.is_empty() => tilesets::animate(0, &[ivec2(0, 2), ivec2(1, 2)], map),
        4 if !map.entities.is_empty() => {
            entity_types::make_type_of(variety % map.entities.len(), map);
        }
        5 if let Some(kind) = map.entity_types.first_mut() => {
            kind.role = roles[variety / 9 % roles.len()].clone();
            entity_types::add_field(kind);
        }
        6 if map.entities.len() > 1 => {
            let target = Datum::Entity(entity_types::id_of(1, map));
            entity_types::set_value(&mut map.entities[0], "target", Some(target));
        }
        7 if !map.groups.is_empty() && !map.layers.is_empty() => {
            groups::join(variety % map.layers.len(), 0, map);
        }
        _ => {
            tilesets::add_image_layer(Link::to_file(Path::new("sky.png")), ivec2(64, 32), map);
        }
    }
}

/// Selects one of the first two things of some kind, if the document has that.
fn select_something(context: &mut ToolContext<'_>, variety: usize) {
    let slot = context.editing.map().map(|_| 0);
    let index = variety / 15 % 2;
    let items: [Item; 15] = [
        Item::Layer(index),
        Item::Tileset(index),
        Item::EnemyType(index),
        Item::Entity(index),
        Item::EntityType(index),
        Item::Terrain(index),
        Item::Group(index),
        Item::Stamp(index),
        Item::Rule(index, 0),
        Item::Flag(index),
        Item::Emitter(slot, index),
        Item::Style(slot, index),
        Item::Event(slot, index),
        Item::Routine(slot, index),
        Item::ForceField(slot, index),
    ];
    context.editing.select(items[variety % items.len()]);
}

/// Does an operation, taking whatever details it needs from the points and from `variety`.
fn perform(editor: &mut Editor, operation: Operation, [from, to]: [Vec2; 2], variety: usize) {
    let context = &mut editor.workspace.parts().context;
    match operation {
        Operation::UseTool(tool) => {
            let can_use = can_run(Command::Tool(tool), context);
            context.toolbox.take_up(if can_use { tool } else { Tool::Select });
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
            select_something(context, variety);
        }
        Operation::TurnToCollision => context.toolbox.surface = Surface::Collision,
        Operation::LoadStamp => {
            let stamp = Stamp::from_fn(ivec2(2, 3), |place| CellContents {
                cell: Cell::ALL[(variety + place.y as usize) % Cell::ALL.len()],
                tile: Tile::new(0, place + ivec2(0, 2)),
                terrain: TerrainId::NONE,
            });
            context.toolbox.load(stamp);
        }
        Operation::EditArt => {
            context.editing.edit_map("Edit the art", |map| edit_art(map, variety));
            context.toolbox.selects_all_layers = !variety.is_multiple_of(3);
        }
        Operation::CopyAndPaste => {
            if let Some(text) = copy(context).filter(|_| can_run(Command::Copy, context)) {
                let answers = [OnClash::KeepBoth, OnClash::UseExisting, OnClash::Replace];
                match parse(&text).map() {
                    Some(map) => drop(paste_map(context, map, Some(to), answers[variety % 3])),
                    None => editor.act(Action::Paste(text)),
                }
            }
        }
        Operation::AddEmitter => {
            let preset = Preset::ALL[variety % Preset::ALL.len()];
            editor.act(Action::AddEmitter { preset, as_child: variety.is_multiple_of(3) });
        }
        Operation::RunCommand => editor.act(COMMANDS[variety % COMMANDS.len()].into()),
        Operation::Undo => editor.act(Command::Undo.into()),
    }
    editor.workspace.parts().context.editing.commit();
    editor.workspace.refresh();
}

proptest! {
    #![proptest_config(seeded(undo_cases(60)))]

    /// Each state is kept as text, which shares nothing with the history.
    #[test]
    fn any_edits_undo_and_redo_exactly(
        start in 0..STARTS.len() + 3,
        operations in prop::collection::vec((any_operation(), [any_point(), any_point()], 0usize..600), 60),
    ) {
        let mut editor = Editor::new(&egui::Context::default(), Settings::default(), &[], None);
        open_untitled(&mut editor.workspace, "", first_document(start));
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
