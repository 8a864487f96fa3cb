//! What a panel asks the editor to do once every panel has been drawn.

use std::path::PathBuf;

use super::Command;
use crate::draw::Overlay;
use crate::editor::model::DocumentId;
use crate::editor::model::edits::presets::Preset;
use crate::editor::model::edits::templates::Template;
use crate::editor::preview::Excerpt;
use crate::editor::support::examples::Example;
use crate::editor::workspace::paths::PathPurpose;
use crate::editor::workspace::projects::Target;
use crate::editor::workspace::tasks::Purpose;
use crate::map::Link;

/// A command, or a request that needs more than a command's name.
#[derive(Debug)]
pub enum Action {
    Run(Command),
    New(Template),
    OpenFile(PathBuf),
    OpenExample(&'static Example),
    AddEmitter {
        preset: Preset,
        as_child: bool,
    },
    /// Pastes this text from the clipboard.
    Paste(String),
    ToggleOverlay(Overlay),
    ShowTab(DocumentId),
    CloseTab(DocumentId),
    /// Asks for a file to link to.
    Browse(PathPurpose),
    EditPattern(Link),
    /// Goes to a part of the shown tab's project.
    Show(Target),
    /// Lists what uses a shared thing.
    FindUses(Target),
    /// Gives the shown room a player of its own, or has it use the project's again.
    TogglePlayerSharing,
    /// Plays a part of the map, or with `None` all of it.
    PlayExcerpt(Option<Excerpt>),
    /// Sets the power with which phases are previewed.
    SetPreviewPower(u32),
    CancelTask(Purpose),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}
