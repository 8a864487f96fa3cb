//! What each command does, and when it can.

use super::app::Editor;
use super::canvas::Camera;
use super::command::{Action, Command};
use super::dialogs::Dialog;
use super::files::{Afterwards, Purpose};
use super::presets;
use super::tools::Tool;
use crate::sim::Input;

impl Editor {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Run(command) if self.can_run(command) => self.run(command),
            Action::Run(_) => {}
            Action::OpenFile(path) => self.open_file(&path),
            Action::OpenExample(example) => {
                let name = example.name_and_notes().0;
                let is_untouched_copy = |tab: &super::tab::Tab| {
                    tab.path.is_none() && *tab.document() == example.document
                };
                match self.tabs.iter().position(is_untouched_copy) {
                    Some(index) => self.show_tab(index),
                    None => self.add_tab(name, None, example.document.clone()),
                }
            }
            Action::ShowTab(index) => self.show_tab(index),
            Action::CloseTab(index) => self.ask_to_close(index),
            Action::BrowseForPattern => self.ask_for_path(Purpose::LinkPattern),
        }
    }

    pub fn can_run(&self, command: Command) -> bool {
        let tab = self.tab();
        match command {
            Command::Undo => tab.history.undo_label().is_some(),
            Command::Redo => tab.history.redo_label().is_some(),
            Command::Duplicate => tab.selection.can_duplicate(),
            Command::Delete => tab.selection.can_delete(),
            Command::ClearRecording => !tab.preview.recorded_frames().is_empty(),
            Command::Tool(tool) => tool == Tool::Select || tab.document().map().is_some(),
            _ => true,
        }
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::ToggleGrid => self.settings.shows_grid,
            Command::ToggleDrawer => self.settings.is_drawer_open,
            Command::ToggleTheme => self.settings.is_light,
            Command::TogglePauseOnContact => self.settings.pauses_on_contact,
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
            Command::Duplicate => tab.edit("Duplicate", |document| selection.duplicate(document)),
            Command::Delete => tab.edit("Delete", |document| selection.delete(document)),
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
