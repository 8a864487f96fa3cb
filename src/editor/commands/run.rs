//! Carries out actions. Each is an undo step of its own, even when two come in one frame.

use egui::ViewportCommand;

use super::{Action, Command, art, can_run, clipboard, edit, sharing};
use crate::collision::tiles::Flip;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::links::LinkTarget;
use crate::editor::model::edits::{emitter_clipboard, map_clipboard};
use crate::editor::model::uses::Place;
use crate::editor::preview::{Excerpt, Preview, lookup};
use crate::editor::tools::paint::marquee;
use crate::editor::tools::state::{Tool, Toolbox};
use crate::editor::workspace::paths::{PathPurpose, ask_for_path};
use crate::editor::workspace::projects::{self, Target};
use crate::editor::workspace::save_all::{save_all, save_with_family};
use crate::editor::workspace::{
    AfterSave, Camera, PasteClash, Prompt, TabParts, Workspace, close, export, open, rooms,
};
use crate::map::Link;
use crate::math::Vec2;
use crate::schema::PathStep;
use crate::sim::Input;

/// Playing from a point of a scrolling stage starts when it is this far into the screen.
const PLAY_FROM_DEPTH: f32 = 0.8;

/// What an action may need of the window.
pub struct Surroundings<'a> {
    /// For the clipboard.
    pub context: &'a egui::Context,
    /// Where in the world the pointer is, if it is over the canvas.
    pub pointer: Option<Vec2>,
}

/// Carries out an action on the tab that is shown.
pub fn perform(action: Action, workspace: &mut Workspace, window: &Surroundings<'_>) {
    workspace.parts().context.editing.commit();
    let id = workspace.tab().id;
    match action {
        Action::Run(command) => {
            if can_run(command, &workspace.parts().context) {
                run(command, workspace, window);
            }
        }
        Action::New(template) => open::new_document(workspace, template),
        Action::OpenFile(path) => open::open_file(workspace, &path),
        Action::OpenExample(example) => open::open_example(workspace, example),
        Action::AddEmitter { preset, as_child } => {
            edit::add_emitter(&mut workspace.parts().context.editing, preset, as_child);
        }
        Action::Paste(text) => paste(workspace, &text, window.pointer),
        Action::ToggleOverlay(overlay) => workspace.settings.overlays.toggle(overlay),
        Action::ShowTab(id) => workspace.show_tab(id),
        Action::CloseTab(id) => close::request_close(workspace, id),
        Action::Browse(purpose) => ask_for_path(workspace, id, purpose),
        Action::EditPattern(link) => edit_pattern(workspace, &link),
        Action::Show(target) => projects::show(workspace, &target),
        Action::FindUses(target) => projects::find_uses(workspace, &target),
        Action::TogglePlayerSharing => sharing::toggle_player(workspace),
        Action::PlayExcerpt(excerpt) => {
            workspace.tab_mut().play_excerpt(excerpt);
            workspace.tab_mut().preview.is_playing = true;
        }
        Action::SetPreviewPower(power) => workspace.tab_mut().live.overrides.set_power(power),
        Action::CancelTask(purpose) => workspace.tasks.cancel(&purpose),
    }
    workspace.parts().context.editing.commit();
    workspace.refresh();
}

/// Pastes text from the clipboard, after asking what to do about any names that are taken.
fn paste(workspace: &mut Workspace, text: &str, pointer: Option<Vec2>) {
    let copied = match emitter_clipboard::parse(text) {
        Ok(copied) => copied,
        Err(error) => {
            return workspace.report("The clipboard holds no emitter, cells or entities", &error);
        }
    };
    let id = workspace.tab().id;
    let maps = copied.map().zip(workspace.document_of(workspace.tab()).document().map());
    let clashes = maps.map(|(copied, map)| map_clipboard::clashes(copied, map)).unwrap_or_default();
    match copied {
        Document::Map(copied) if !clashes.is_empty() => {
            workspace.prompts.push_back(Prompt::PasteClash(PasteClash {
                id,
                copied,
                clashes,
                pointer,
            }));
        }
        copied => {
            let notice = clipboard::paste(&mut workspace.parts().context, copied, pointer);
            workspace.notice = notice.map(str::to_owned);
        }
    }
}

/// Runs the commands that concern files, dialogs or the window, and passes on the rest.
fn run(command: Command, workspace: &mut Workspace, window: &Surroundings<'_>) {
    let id = workspace.tab().id;
    match command {
        Command::New => workspace.prompts.push_back(Prompt::New),
        Command::NextTab => workspace.show_neighbour(1),
        Command::PreviousTab => workspace.show_neighbour(-1),
        Command::Open => ask_for_path(workspace, id, PathPurpose::Open),
        Command::Save => save_with_family(workspace, id, AfterSave::nothing()),
        Command::SaveAll => save_all(workspace),
        Command::MoveFile => ask_for_path(workspace, id, PathPurpose::Move),
        Command::SaveAs => ask_for_path(workspace, id, PathPurpose::Save(AfterSave::nothing())),
        Command::Export(format) => export::request_export(workspace, id, format),
        Command::ExportGif => ask_for_path(workspace, id, PathPurpose::ExportGif),
        Command::SaveReplay => ask_for_path(workspace, id, PathPurpose::SaveReplay),
        Command::PlayReplay => ask_for_path(workspace, id, PathPurpose::PlayReplay),
        Command::AddTileset => {
            ask_for_path(workspace, id, PathPurpose::LinkImage(LinkTarget::NewTileset));
        }
        Command::AddImageLayer => {
            ask_for_path(workspace, id, PathPurpose::LinkImage(LinkTarget::NewImageLayer));
        }
        Command::AddTerrain if workspace.parts().context.shown_map().tilesets.is_empty() => {
            ask_for_path(workspace, id, PathPurpose::LinkImage(LinkTarget::NewTerrain));
        }
        Command::Close => close::request_close(workspace, id),
        Command::Quit => close::request_quit(workspace, Vec::new()),
        Command::Gallery => workspace.prompts.push_back(Prompt::Gallery),
        Command::Palette => workspace.prompts.push_back(Prompt::Palette),
        Command::Shortcuts => workspace.prompts.push_back(Prompt::Shortcuts),
        Command::SpliceTime => workspace.prompts.push_back(Prompt::SpliceTime(id)),
        Command::RenameTag => workspace.prompts.push_back(Prompt::RenameTag(id)),
        Command::Delete => {
            workspace.notice = edit::delete(&mut workspace.parts().context, "Delete");
        }
        Command::Cut | Command::Copy => {
            window
                .context
                .copy_text(clipboard::copy(&workspace.parts().context).unwrap_or_default());
            workspace.notice =
                Some("Copied as text. Paste it in any tab, or in a chat.".to_owned());
            if command == Command::Cut {
                edit::delete(&mut workspace.parts().context, "Cut");
            }
        }
        Command::Paste => window.context.send_viewport_cmd(ViewportCommand::RequestPaste),
        Command::EditPattern => {
            if let Some(link) = edit::pattern_of_selection(&workspace.parts().context) {
                edit_pattern(workspace, &link);
            }
        }
        Command::Solo => {
            let document = workspace.document_of(workspace.tab()).document().clone();
            let tab = workspace.tab_mut();
            tab.live.overrides.toggle_solo(tab.selection.primary(), &document);
        }
        Command::PlayFromPointer => match window.pointer {
            Some(at) => play_from(workspace, at),
            None => workspace.notice = Some("Point at the map, then press Shift+Enter.".to_owned()),
        },
        Command::EndExcerpt => workspace.tab_mut().play_excerpt(None),
        _ => run_in_project(command, workspace),
    }
}

/// Runs the commands that concern the project of the shown tab, and passes on the rest.
fn run_in_project(command: Command, workspace: &mut Workspace) {
    let id = workspace.tab().id;
    match command {
        Command::ShowWorld => {
            let room = workspace.store.room_index_of(id);
            let path = room.map(|index| vec![PathStep::Key("rooms"), PathStep::Index(index)]);
            projects::show(workspace, &Target::Project(path.unwrap_or_default()));
            workspace.tab_mut().toolbox.shows_game = false;
            workspace.tab_mut().preview.control = None;
        }
        Command::EditRoom => {
            if let Some(index) = sharing::room_to_edit(&workspace.parts().context) {
                projects::show(workspace, &Target::Room(index, Vec::new()));
            }
        }
        Command::NewRoom => rooms::new_room(workspace),
        Command::AddRoom => ask_for_path(workspace, id, PathPurpose::AddRoom),
        Command::MoveToProject => sharing::move_to_project(workspace),
        Command::FindUses => {
            let item = workspace.tab().selection.primary();
            workspace.prompts.push_back(Prompt::Uses(Place { id, item }));
        }
        Command::TakeControl => {
            workspace.tab_mut().toolbox.shows_game = true;
            run_in_preview(command, &mut workspace.tab_mut().preview);
        }
        _ => run_in_tab(command, &mut workspace.parts()),
    }
}

/// Runs the commands that concern one tab's document, tools or view.
fn run_in_tab(command: Command, tab: &mut TabParts<'_>) {
    let context = &mut tab.context;
    match command {
        Command::Undo | Command::Redo => edit::undo_or_redo(context, command == Command::Undo),
        Command::Duplicate => edit::duplicate(&mut context.editing),
        Command::DuplicateMirrored => edit::duplicate_mirrored(&mut context.editing),
        Command::Rename => {
            *tab.is_renaming = true;
            tab.settings.is_outline_open = true;
            tab.settings.shows_canvas_alone = false;
        }
        Command::MoveUp => edit::reorder(&mut context.editing, -1),
        Command::MoveDown => edit::reorder(&mut context.editing, 1),
        Command::Mute => edit::toggle_mute(&mut context.editing),
        Command::AddRoutine => edit::add_routine(&mut context.editing),
        Command::AddForceField => edit::add_force_field(&mut context.editing),
        Command::AddEvent => edit::add_event(&mut context.editing),
        Command::AddStyle => edit::add_style(&mut context.editing),
        Command::AddEnemyType => edit::add_enemy_type(&mut context.editing),
        Command::AddFlag => edit::add_flag(&mut context.editing),
        Command::AddBoss => edit::add_boss(context),
        Command::AddLayer => art::add_layer(context, false),
        Command::AddAutoLayer => art::add_layer(context, true),
        Command::AddSky => art::add_sky(context),
        Command::AddTerrainLayer => art::add_terrain_layer(context),
        Command::AddTerrain => art::add_terrain(context),
        Command::AddRule => art::add_rule(context),
        Command::AddGroup => art::add_group(context),
        Command::SaveStamp => art::save_stamp(context),
        Command::AddEntityType => art::add_entity_type(context),
        Command::ToggleFalseGround => toggle(&mut tab.settings.shows_false_ground),
        Command::SelectAll => edit::select_all(context),
        Command::FlipX => edit::flip(context, Flip::HORIZONTAL),
        Command::FlipY => edit::flip(context, Flip::VERTICAL),
        Command::Turn => edit::flip(context, Flip::CLOCKWISE),
        Command::Crop => marquee::crop(context),
        Command::Tool(tool) => context.toolbox.take_up(tool),
        Command::SmallerBrush => {
            context.toolbox.brush_size = (context.toolbox.brush_size - 1).max(1);
        }
        Command::LargerBrush => {
            context.toolbox.brush_size =
                (context.toolbox.brush_size + 1).min(Toolbox::MAX_BRUSH_SIZE);
        }
        Command::ToggleSnap => toggle(&mut context.toolbox.snaps),
        Command::Fit => *tab.camera = Camera::default(),
        Command::FitMap => *tab.camera = Camera::on_whole_map(),
        Command::ToggleRide => toggle(&mut tab.camera.is_parked),
        Command::ToggleAsGame => toggle(&mut tab.settings.draws_as_game),
        Command::ToggleGrid => toggle(&mut tab.settings.shows_grid),
        Command::ToggleMinimap => toggle(&mut tab.settings.shows_minimap),
        Command::ToggleDrawer => toggle(&mut tab.settings.is_drawer_open),
        Command::ToggleOutline => toggle(&mut tab.settings.is_outline_open),
        Command::ToggleInspector => toggle(&mut tab.settings.is_inspector_open),
        Command::ToggleCanvasAlone => toggle(&mut tab.settings.shows_canvas_alone),
        Command::ToggleTheme => toggle(&mut tab.settings.is_light),
        Command::TogglePauseOnContact => toggle(&mut tab.settings.pauses_on_contact),
        _ => run_in_preview(command, context.preview),
    }
}

/// Runs the commands that move the playhead or steer the player.
fn run_in_preview(command: Command, preview: &mut Preview) {
    match command {
        Command::PlayPause if preview.is_playing => preview.pause_at(preview.frame),
        Command::PlayPause => preview.is_playing = true,
        Command::StepBack => preview.pause_at(preview.frame.saturating_sub(1)),
        Command::StepForward => preview.pause_at(preview.frame + 1),
        Command::Restart => preview.seek(0),
        Command::ToggleLoop if preview.loop_frames.is_some() => preview.loop_frames = None,
        Command::ToggleLoop => {
            preview.set_loop(preview.frame, preview.clip_frames().end.min(preview.length));
        }
        Command::TakeControl if preview.control.is_some() => preview.control = None,
        Command::TakeControl => take_control(preview),
        Command::ClearRecording => preview.clear_recording(),
        _ => debug_assert!(false, "{command:?} is in the table, but nothing runs it"),
    }
}

fn toggle(switch: &mut bool) {
    *switch = !*switch;
}

fn take_control(preview: &mut Preview) {
    preview.control = Some(Input::default());
    preview.is_playing = true;
}

/// Selects an embedded pattern's first emitter, or opens a pattern's file.
fn edit_pattern(workspace: &mut Workspace, link: &Link) {
    if let Some(path) = link.file() {
        open::open_file(workspace, path);
        return;
    }
    let mut context = workspace.parts().context;
    let document = context.editing.document();
    let first_emitter = lookup::item_of_link(document, link, Item::Emitter(None, 0));
    let whole = lookup::item_of_link(document, link, Item::Pattern(None));
    let item = if first_emitter.exists_in(document) { first_emitter } else { whole };
    context.editing.select(item);
    context.toolbox.tool = Tool::Select;
}

/// Puts the player at a point and hands over the keys. In a scrolling stage it goes to the time when
/// the screen is there.
fn play_from(workspace: &mut Workspace, at: Vec2) {
    if workspace.parts().context.is_only_watching() {
        workspace.notice =
            Some("This is another room. Open it to play from a point of it.".to_owned());
        return;
    }
    let scroll_table = workspace.parts().context.editing.map().and_then(|map| map.scroll_table());
    let tab = workspace.tab_mut();
    match scroll_table {
        Some(table) => {
            tab.play_excerpt(None);
            let distance_px = table.rail.distance_to(at, table.rail.depth_px() * PLAY_FROM_DEPTH);
            tab.preview.seek(tab.preview.frame_of_clock(table.clock_at(distance_px)));
            tab.preview.place_player(at);
        }
        None => tab.play_excerpt(Some(Excerpt::From(at.round()))),
    }
    take_control(&mut tab.preview);
}
