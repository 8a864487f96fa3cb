//! What each command does, and when it can.

use super::app::Editor;
use super::canvas::Camera;
use super::command::{Action, Command};
use super::dialogs::Dialog;
use super::files::{Afterwards, Purpose};
use super::selection::Selection;
use super::tab::Tab;
use super::tools::Tool;
use super::{clipboard, presets};
use crate::pattern::Routine;
use crate::sim::Input;

impl Tab {
    pub fn can_run(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.history.undo_label().is_some(),
            Command::Redo => self.history.redo_label().is_some(),
            Command::Duplicate => self.selection.can_duplicate(),
            Command::Delete => self.selection.can_delete(),
            Command::Rename => {
                !matches!(self.selection, Selection::Player | Selection::Pattern(Some(_)))
            }
            Command::Cut
            | Command::Copy
            | Command::MoveUp
            | Command::MoveDown
            | Command::Mute
            | Command::Solo => matches!(self.selection, Selection::Emitter(..)),
            Command::Paste | Command::AddRoutine => self.selection.slot().is_some(),
            Command::ClearRecording => !self.preview.recorded_frames().is_empty(),
            Command::Tool(tool) => tool == Tool::Select || self.document().map().is_some(),
            _ => true,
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
            Action::BrowseForPattern => self.ask_for_path(Purpose::LinkPattern),
        }
    }

    fn paste(&mut self, text: &str) {
        let selection = self.tab().selection;
        let after = if let Selection::Emitter(_, number) = selection { Some(number) } else { None };
        match (selection.slot(), clipboard::parse(text)) {
            (None, _) => {
                self.notice =
                    Some("Select a pattern or an emitter to paste emitters into.".to_owned())
            }
            (_, Err(error)) => {
                self.report("The clipboard holds no emitter that can be pasted", &error)
            }
            (Some(slot), Ok(pasted)) => self.tab_mut().rearrange("Paste", |document| {
                Some(Selection::Emitter(
                    slot,
                    clipboard::paste(pasted, after, document.pattern_mut(slot)?)?,
                ))
            }),
        }
        self.tab_mut().history.commit();
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::ToggleGrid => self.settings.shows_grid,
            Command::ToggleDrawer => self.settings.is_drawer_open,
            Command::ToggleTheme => self.settings.is_light,
            Command::TogglePauseOnContact => self.settings.pauses_on_contact,
            Command::ToggleLoop => self.tab().preview.loop_frames.is_some(),
            _ => false,
        }
    }

    fn run(&mut self, command: Command) {
        let tab = &mut self.tabs[self.active];
        let (selection, preview) = (tab.selection, &mut tab.preview);
        match command {
            Command::NewPattern => self.add_tab("Untitled pattern", None, presets::new_pattern()),
            Command::NewMap => {
                self.add_tab("Untitled map", None, presets::new_map());
                self.tab_mut().toolbox.tool = Tool::Brush;
            }
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::Save => self.save(Afterwards::Stay),
            Command::SaveAs => self.ask_for_path(Purpose::Save(Afterwards::Stay)),
            Command::Export => self.ask_to_export(),
            Command::Close => self.ask_to_close(self.active),
            Command::Quit => self.ask_to_quit(0),
            Command::Undo => tab.history.undo(),
            Command::Redo => tab.history.redo(),
            Command::Duplicate => {
                tab.rearrange("Duplicate", |document| selection.duplicate(document))
            }
            Command::Delete => tab.rearrange("Delete", |document| selection.delete(document)),
            Command::ExportGif => self.ask_for_path(Purpose::ExportGif),
            Command::Gallery => self.dialogs.push(Dialog::Gallery),
            Command::Palette => self.dialogs.push(Dialog::Palette(Default::default())),
            Command::Cut | Command::Copy => {
                if let Selection::Emitter(slot, number) = selection
                    && let Some(text) = tab
                        .document()
                        .pattern(slot)
                        .and_then(|pattern| clipboard::copy(pattern, number))
                {
                    self.context.copy_text(text);
                    self.notice =
                        Some("Copied as text. Paste it in any pattern, or in a chat.".to_owned());
                }
                if command == Command::Cut {
                    tab.rearrange("Cut", |document| selection.delete(document));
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
                let (slot, routine) = (
                    selection.slot()?,
                    Routine { name: "routine".to_owned(), ..Routine::default() },
                );
                Some(Selection::Routine(
                    slot,
                    presets::add_routine(routine, document.pattern_mut(slot)?),
                ))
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
            Command::Tool(tool) => tab.toolbox.tool = tool,
        }
        // Each command is a step of its own, even when two come in one frame.
        let open_patterns = self.open_patterns();
        self.tab_mut().history.commit();
        self.tab_mut().refresh(&open_patterns);
    }
}
