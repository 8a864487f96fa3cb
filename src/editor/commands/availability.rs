//! When each command can run, and which switches are on.

use super::art::layer_for_rule;
use super::edit::pattern_of_selection;
use super::{Command, sharing};
use crate::convert::Format;
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{lists, map_clipboard};
use crate::editor::model::{Item, uses};
use crate::editor::tools::state::{Tool, ToolContext};
use crate::editor::workspace::TabParts;
use crate::map::Camera;

pub fn can_run(command: Command, context: &ToolContext<'_>) -> bool {
    let open = context.editing.open_document();
    let map = context.editing.map();
    let selected = context.editing.selected();
    let is_emitter = matches!(selected, Item::Emitter(..));
    let has_entities = matches!(selected, Item::Entity(_));
    let has_cells = context.toolbox.selected_cells().is_some();
    let has_brush = context.toolbox.tool.paints();
    let document = open.document();
    let is_member = document.project_file().is_some() && context.live.project_failure.is_none();
    match command {
        Command::MoveFile => open.path().is_some(),
        Command::ShowWorld | Command::NewRoom | Command::AddRoom => {
            is_member || document.project().is_some()
        }
        Command::EditRoom => sharing::room_to_edit(context).is_some(),
        Command::MoveToProject => {
            is_member && sharing::is_shared(selected, document) == Some(false)
        }
        Command::FindUses => uses::can_be_used(selected, document),
        Command::Undo => open.undo_label().is_some(),
        Command::Redo => open.redo_label().is_some(),
        Command::Duplicate => !has_cells && lists::can_duplicate(selected),
        Command::DuplicateMirrored => has_entities && !has_cells,
        Command::Delete => has_cells || lists::can_delete(selected),
        Command::Rename => selected.name_path(open.document()).is_some(),
        Command::Cut | Command::Copy => {
            is_emitter || has_cells || map_clipboard::can_copy(selected)
        }
        Command::MoveUp | Command::MoveDown => lists::can_reorder(selected),
        Command::Mute | Command::Solo => is_emitter,
        Command::AddRoutine
        | Command::AddEvent
        | Command::AddStyle
        | Command::AddForceField
        | Command::RenameTag => selected.pattern_slot().is_some(),
        Command::ClearRecording => !context.preview.recorded_frames().is_empty(),
        Command::FlipX => has_cells || has_brush || has_entities,
        Command::FlipY | Command::Turn => has_cells || has_brush,
        // A run with overrides would not play back on the file.
        Command::SaveReplay => context.live.overrides.is_empty(),
        Command::Crop => has_cells,
        Command::AddRule => layer_for_rule(context).is_some(),
        Command::AddGroup => matches!(selected, Item::Layer(_)),
        Command::SaveStamp => matches!(context.toolbox.surface, Surface::Layer(_)),
        Command::EditPattern => pattern_of_selection(context).is_some(),
        Command::EndExcerpt => context.live.overrides.excerpt.is_some(),
        Command::ToggleRide => map.is_some_and(|map| map.camera != Camera::Whole),
        Command::Tool(Tool::Select) | Command::Export(Format::Ron | Format::Json) => true,
        Command::Tool(_)
        | Command::Export(_)
        | Command::AddLayer
        | Command::AddAutoLayer
        | Command::AddTileset
        | Command::AddTerrain
        | Command::AddTerrainLayer
        | Command::AddImageLayer
        | Command::AddSky
        | Command::AddEntityType
        | Command::ToggleFalseGround
        | Command::AddEnemyType
        | Command::AddBoss
        | Command::AddFlag
        | Command::SmallerBrush
        | Command::LargerBrush
        | Command::SpliceTime
        | Command::FitMap
        | Command::ToggleMinimap
        | Command::ToggleSnap
        | Command::PlayFromPointer => map.is_some(),
        _ => true,
    }
}

/// Whether a command that is a switch is on.
pub fn is_on(command: Command, tab: &TabParts<'_>) -> bool {
    match command {
        Command::ToggleGrid => tab.settings.shows_grid,
        Command::ToggleAsGame => tab.settings.draws_as_game,
        Command::ToggleFalseGround => tab.settings.shows_false_ground,
        Command::ToggleMinimap => tab.settings.shows_minimap,
        Command::ToggleDrawer => tab.settings.is_drawer_open,
        Command::ToggleOutline => tab.settings.is_outline_open,
        Command::ToggleInspector => tab.settings.is_inspector_open,
        Command::ToggleCanvasAlone => tab.settings.shows_canvas_alone,
        Command::ToggleTheme => tab.settings.is_light,
        Command::TogglePauseOnContact => tab.settings.pauses_on_contact,
        Command::ToggleSnap => tab.context.toolbox.snaps,
        Command::ToggleLoop => tab.context.preview.loop_frames.is_some(),
        Command::ToggleRide => !tab.camera.is_parked,
        _ => false,
    }
}
