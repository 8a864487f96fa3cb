//! What each command does, and when it can.

use super::app::Editor;
use super::canvas::Camera;
use super::command::{Action, Command};
use super::dialogs::{Dialog, TimeDialog};
use super::files::{Afterwards, Purpose};
use super::links::Wanted;
use super::rehearsal::Rehearsal;
use super::selection::Selection;
use super::tab::Tab;
use super::tools::{Surface, Tool, Toolbox};
use super::widgets::counted;
use super::{clipboard, presets, tilesets};
use crate::collision::tiles::Flip;
use crate::convert::Format;
use crate::document::Document;
use crate::map::{EnemyType, Map};
use crate::math::Vec2;
use crate::pattern::{ForceField, Routine};
use crate::sim::Input;

impl Tab {
    pub fn can_run(&self, command: Command) -> bool {
        let map = self.document().map();
        let is_emitter = matches!(self.selection, Selection::Emitter(..));
        let has_cells = self.marked_block().is_some();
        let has_entities = matches!(self.selection, Selection::Entity(_));
        match command {
            Command::Undo => self.history.undo_label().is_some(),
            Command::Redo => self.history.redo_label().is_some(),
            Command::Duplicate => !has_cells && self.selection.can_duplicate(),
            Command::Delete => has_cells || self.selection.can_delete(),
            Command::Rename => !matches!(
                self.selection,
                Selection::Player | Selection::Pattern(Some(_)) | Selection::Tile(..)
            ),
            Command::Cut | Command::Copy => is_emitter || has_cells || has_entities,
            Command::MoveUp | Command::MoveDown => {
                is_emitter || matches!(self.selection, Selection::Layer(_))
            }
            Command::Mute | Command::Solo => is_emitter,
            Command::AddRoutine | Command::AddField => self.selection.slot().is_some(),
            Command::ClearRecording => !self.preview.recorded_frames().is_empty(),
            Command::FlipX => has_cells || has_entities || self.toolbox.tool.paints(),
            Command::FlipY | Command::Turn => has_cells || self.toolbox.tool.paints(),
            // What is only rehearsed would not play back on the file.
            Command::SaveReplay => self.rehearsal.is_none() && self.solo.is_none(),
            Command::Crop => has_cells,
            Command::EditPattern => self.pattern_of_selection().is_some(),
            Command::EndRehearsal => self.rehearsal.is_some(),
            Command::ToggleRide => map.is_some_and(|map| map.camera != crate::map::Camera::Whole),
            Command::Tool(Tool::Select) | Command::Export(Format::Ron | Format::Json) => true,
            Command::Tool(_)
            | Command::Export(_)
            | Command::SelectAll
            | Command::AddLayer
            | Command::AddAutoLayer
            | Command::AddTileset
            | Command::AddEnemyType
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

    /// What was recorded would make no sense in the other version.
    pub fn rehearse(&mut self, rehearsal: Option<Rehearsal>) {
        self.rehearsal = rehearsal;
        self.preview.clear_recording();
        self.preview.seek(0);
    }

    /// In a scrolling stage it starts at the time when the screen is there.
    fn play_from(&mut self, at: Vec2) {
        self.preview.clear_recording();
        match self.document().map().and_then(Map::scroll_table) {
            Some(scroll_table) => {
                let way_px = scroll_table.rail.way_to(at, scroll_table.rail.depth_px() * 0.8);
                self.rehearsal = None;
                self.preview.seek(self.preview.frame_of_clock(scroll_table.clock_at(way_px)));
                self.preview.place_player(at);
            }
            None => self.rehearse(Some(Rehearsal::From(at.round()))),
        }
        self.preview.control = Some(Input::default());
        self.preview.is_playing = true;
    }

    fn delete(&mut self, label: &str) {
        match self.selection {
            _ if self.marked_block().is_some() => self.clear_marked(),
            Selection::Entity(_) => self.delete_entities(),
            selection => self.rearrange(label, |document| selection.delete(document)),
        }
    }
}

impl Editor {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Run(command) if self.tab().can_run(command) => self.run(command),
            Action::Run(_) => {}
            Action::OpenFile(path) => self.open_file(&path),
            Action::OpenExample(example) => {
                let name = example.name_and_notes().0;
                let is_untouched_copy =
                    |tab: &Tab| tab.path.is_none() && *tab.document() == example.document;
                match self.tabs.iter().position(is_untouched_copy) {
                    Some(index) => self.show_tab(index),
                    None => self.add_tab(name, None, example.document.clone()),
                }
            }
            Action::AddEmitter { preset, as_child } => {
                let selection = self.tab().selection;
                let parent = if let (Selection::Emitter(_, number), true) = (selection, as_child) {
                    Some(number)
                } else {
                    None
                };
                self.tab_mut().rearrange("Add an emitter", |document| {
                    let slot = selection.slot()?;
                    Some(Selection::Emitter(
                        slot,
                        preset.add_to(document.pattern_mut(slot)?, parent)?,
                    ))
                });
                self.tab_mut().history.commit();
            }
            Action::Paste(text) => self.paste(&text),
            Action::ToggleOverlay(overlay) => self.settings.overlays.toggle(overlay),
            Action::ShowTab(index) => self.show_tab(index),
            Action::CloseTab(index) => self.ask_to_close(index),
            Action::Browse { wanted, is_image } => {
                self.tab_mut().wanted = Some(wanted);
                self.ask_for_path(if is_image { Purpose::LinkImage } else { Purpose::LinkPattern });
            }
            Action::EditPattern(link) if self.tab().shown_map().embedded(&link.0).is_some() => {
                let tab = self.tab_mut();
                let first_emitter = tab.selection_of_link(&link, Some(Selection::Emitter(None, 0)));
                tab.selection = if first_emitter.exists_in(tab.document()) {
                    first_emitter
                } else {
                    tab.selection_of_link(&link, None)
                };
                tab.toolbox.tool = Tool::Select;
            }
            Action::EditPattern(link) => self.open_file((*link.0).as_ref()),
        }
    }

    fn paste(&mut self, text: &str) {
        let selection = self.tab().selection;
        let after = if let Selection::Emitter(_, number) = selection { Some(number) } else { None };
        match (selection.slot(), clipboard::parse(text)) {
            (_, Err(error)) => {
                self.report("The clipboard holds no emitter, cells or entities", &error)
            }
            (_, Ok(Document::Map(clipping))) if self.tab().document().map().is_some() => {
                self.notice = self.tabs[self.active]
                    .paste_clipping(&clipping, self.pointer)
                    .map(str::to_owned);
            }
            (_, Ok(Document::Map(_))) => {
                self.notice = Some("Cells and entities are pasted in a map.".to_owned())
            }
            (None, _) => {
                self.notice =
                    Some("Select a pattern or an emitter to paste emitters into.".to_owned())
            }
            (Some(slot), Ok(Document::Pattern(pasted))) => {
                self.tab_mut().rearrange("Paste", |document| {
                    Some(Selection::Emitter(
                        slot,
                        clipboard::paste(*pasted, after, document.pattern_mut(slot)?)?,
                    ))
                })
            }
        }
        self.tab_mut().history.commit();
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::ToggleGrid => self.settings.shows_grid,
            Command::ToggleMinimap => self.settings.shows_minimap,
            Command::ToggleSnap => self.tab().toolbox.snaps,
            Command::ToggleRide => !self.tab().camera.is_parked,
            Command::ToggleDrawer => self.settings.is_drawer_open,
            Command::ToggleTheme => self.settings.is_light,
            Command::TogglePauseOnContact => self.settings.pauses_on_contact,
            Command::ToggleLoop => self.tab().preview.loop_frames.is_some(),
            _ => false,
        }
    }

    fn run(&mut self, command: Command) {
        let tab = &mut self.tabs[self.active];
        let selection = tab.selection;
        let preview = &mut tab.preview;
        match command {
            Command::NewPattern => self.add_tab("Untitled pattern", None, presets::new_pattern()),
            Command::NewMap => {
                self.add_tab("Untitled map", None, presets::new_map());
                self.tab_mut().toolbox.take_up(Tool::Brush);
            }
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::Save => self.save(Afterwards::Stay),
            Command::SaveAs => self.ask_for_path(Purpose::Save(Afterwards::Stay)),
            Command::Export(format) => self.ask_to_export(format),
            Command::Close => self.ask_to_close(self.active),
            Command::Quit => self.ask_to_quit(0),
            Command::Undo => tab.history.undo(),
            Command::Redo => tab.history.redo(),
            Command::Duplicate if matches!(selection, Selection::Entity(_)) => {
                tab.duplicate_entities()
            }
            Command::Duplicate => {
                tab.rearrange("Duplicate", |document| selection.duplicate(document))
            }
            Command::Delete => {
                let uses = |tab: &Tab| tab.shown_map().links().count();
                let before = uses(tab);
                tab.delete("Delete");
                if let (Selection::Pattern(_), lost @ 1..) =
                    (selection, before.saturating_sub(uses(tab)))
                {
                    self.notice = Some(format!(
                        "It was in use in {}, which now fire nothing. Undo brings it back.",
                        counted(lost as u64, "places")
                    ));
                }
            }
            Command::ExportGif => self.ask_for_path(Purpose::ExportGif),
            Command::SaveReplay => self.ask_for_path(Purpose::SaveReplay),
            Command::PlayReplay => self.ask_for_path(Purpose::PlayReplay),
            Command::Gallery => self.dialogs.push(Dialog::Gallery),
            Command::Palette => self.dialogs.push(Dialog::Palette(Default::default())),
            Command::Cut | Command::Copy => {
                let text = match selection {
                    Selection::Emitter(slot, number) if tab.marked_block().is_none() => tab
                        .document()
                        .pattern(slot)
                        .and_then(|pattern| clipboard::copy(pattern, number)),
                    _ => tab.clipping(),
                };
                self.context.copy_text(text.unwrap_or_default());
                self.notice = Some("Copied as text. Paste it in any tab, or in a chat.".to_owned());
                if command == Command::Cut {
                    tab.delete("Cut");
                }
            }
            Command::Paste => self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Rename => tab.is_renaming = true,
            Command::MoveUp => tab.rearrange("Reorder", |document| selection.shift(-1, document)),
            Command::MoveDown => tab.rearrange("Reorder", |document| selection.shift(1, document)),
            Command::Mute => tab.edit("Mute", |document| {
                selection.emitter_mut(document).map(|emitter| emitter.muted ^= true).and(None)
            }),
            Command::Solo => tab.solo = (tab.solo != Some(selection)).then_some(selection),
            Command::AddRoutine => tab.edit("Add a routine", |document| {
                let slot = selection.slot()?;
                let routine = Routine { name: "routine".to_owned(), ..Routine::default() };
                Some(Selection::Routine(
                    slot,
                    presets::add_routine(routine, document.pattern_mut(slot)?),
                ))
            }),
            Command::AddField => tab.edit("Add a field", |document| {
                let slot = selection.slot()?;
                let field = ForceField { name: "field".to_owned(), ..ForceField::default() };
                Some(Selection::Field(slot, presets::add_field(field, document.pattern_mut(slot)?)))
            }),
            Command::ToggleLoop if preview.loop_frames.is_some() => preview.loop_frames = None,
            Command::ToggleLoop => {
                preview.set_loop(preview.frame, preview.chosen_frames().end.min(preview.length))
            }
            Command::Fit => tab.camera = Camera::default(),
            Command::ToggleGrid => self.settings.shows_grid ^= true,
            Command::ToggleDrawer => self.settings.is_drawer_open ^= true,
            Command::ToggleTheme => self.settings.is_light ^= true,
            Command::PlayPause if preview.is_playing => preview.pause_at(preview.frame),
            Command::PlayPause => preview.is_playing = true,
            Command::StepBack => preview.pause_at(preview.frame.saturating_sub(1)),
            Command::StepForward => preview.pause_at(preview.frame + 1),
            Command::Restart => preview.seek(0),
            Command::TakeControl if preview.control.is_some() => preview.control = None,
            Command::TakeControl => {
                (preview.control, preview.is_playing) = (Some(Input::default()), true)
            }
            Command::ClearRecording => preview.clear_recording(),
            Command::TogglePauseOnContact => self.settings.pauses_on_contact ^= true,
            Command::Shortcuts => self.dialogs.push(Dialog::Shortcuts),
            Command::Tool(tool) => tab.toolbox.take_up(tool),
            Command::SelectAll if tab.toolbox.tool.works_on_cells() => {
                tab.toolbox.marquee = tab.lattice().map(|lattice| lattice.whole().into());
                tab.toolbox.take_up(Tool::Marquee);
            }
            Command::SelectAll => tab.choose_entities(0..tab.shown_map().entities.len()),
            Command::AddLayer | Command::AddAutoLayer => {
                let is_dressed = command == Command::AddAutoLayer;
                let tileset = tab.toolbox.tileset;
                tab.edit("Add a layer", |document| {
                    tilesets::new_layer(is_dressed, tileset, document.map_mut()?)
                });
                // Either way, the next stroke shows on the new layer.
                tab.toolbox.surface = match tab.selection {
                    Selection::Layer(index) if !is_dressed => Surface::Layer(index),
                    _ => Surface::Collision,
                };
                tab.toolbox.take_up(Tool::Brush);
            }
            Command::AddTileset => {
                self.act(Action::Browse { wanted: Wanted::NewTileset, is_image: true })
            }
            Command::AddEnemyType => tab.edit("Add an enemy type", |document| {
                let types = &mut document.map_mut()?.enemy_types;
                types.push(EnemyType {
                    name: crate::schema::unused_name(
                        "enemy",
                        types.iter().map(|kind| kind.name.as_str()),
                    ),
                    ..EnemyType::default()
                });
                Some(Selection::EnemyType(types.len() - 1))
            }),
            Command::FlipX => tab.flip(Flip::HORIZONTAL),
            Command::FlipY => tab.flip(Flip::VERTICAL),
            Command::Turn => tab.flip(Flip::CLOCKWISE),
            Command::SmallerBrush => tab.toolbox.brush_size = (tab.toolbox.brush_size - 1).max(1),
            Command::LargerBrush => {
                tab.toolbox.brush_size = (tab.toolbox.brush_size + 1).min(Toolbox::MAX_BRUSH_SIZE)
            }
            Command::Crop => _ = tab.crop_to_marked(),
            Command::SpliceTime => self.dialogs.push(Dialog::Time(TimeDialog::at_playhead(tab))),
            Command::EditPattern => tab
                .pattern_of_selection()
                .into_iter()
                .for_each(|link| self.act(Action::EditPattern(link))),
            Command::FitMap => tab.camera = Camera::on_whole_map(),
            Command::ToggleRide => tab.camera.is_parked ^= true,
            Command::ToggleMinimap => self.settings.shows_minimap ^= true,
            Command::ToggleSnap => tab.toolbox.snaps ^= true,
            Command::PlayFromPointer => match self.pointer {
                Some(at) => tab.play_from(at),
                None => self.notice = Some("Point at the map, then press Shift+Enter.".to_owned()),
            },
            Command::EndRehearsal => tab.rehearse(None),
        }
        // Each command is a step of its own, even when two come in one frame.
        let open_patterns = self.open_patterns();
        self.tab_mut().history.commit();
        self.tab_mut().refresh(&open_patterns);
    }
}
