//! The one table of commands behind menus, buttons, shortcuts and the help page.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use lucide_icons::Icon;

use crate::convert::Format;
use crate::editor::tools::state::Tool;

/// Something that the designer can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    // File
    New,
    Open,
    Gallery,
    Save,
    SaveAs,
    SaveAll,
    MoveFile,
    Export(Format),
    ExportGif,
    Close,
    Quit,
    // Edit
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    DuplicateMirrored,
    Delete,
    SelectAll,
    Rename,
    RenameTag,
    MoveUp,
    MoveDown,
    Mute,
    Solo,
    AddRoutine,
    AddForceField,
    AddEvent,
    AddStyle,
    // Map
    AddLayer,
    AddAutoLayer,
    AddTerrainLayer,
    AddImageLayer,
    AddSky,
    AddGroup,
    AddTileset,
    AddTerrain,
    AddRule,
    SaveStamp,
    AddEntityType,
    AddEnemyType,
    AddBoss,
    AddFlag,
    FlipX,
    FlipY,
    Turn,
    SmallerBrush,
    LargerBrush,
    Crop,
    SpliceTime,
    EditPattern,
    ToggleSnap,
    // Project
    ShowWorld,
    NewRoom,
    AddRoom,
    EditRoom,
    MoveToProject,
    FindUses,
    // View
    Fit,
    FitMap,
    ToggleRide,
    ToggleGrid,
    ToggleFalseGround,
    ToggleAsGame,
    ToggleMinimap,
    ToggleTheme,
    ToggleOutline,
    ToggleDrawer,
    ToggleInspector,
    ToggleCanvasAlone,
    NextTab,
    PreviousTab,
    // Simulate
    PlayPause,
    StepBack,
    StepForward,
    Restart,
    ToggleLoop,
    TakeControl,
    PlayFromPointer,
    EndExcerpt,
    ClearRecording,
    SaveReplay,
    PlayReplay,
    TogglePauseOnContact,
    // Help
    Palette,
    Shortcuts,
    // The toolbar
    Tool(Tool),
}

/// How a command appears in menus and on buttons.
#[derive(Debug)]
pub struct Entry {
    pub label: &'static str,
    pub icon: Icon,
    /// The keys that run it. Menus show the first.
    pub shortcuts: Vec<KeyboardShortcut>,
}

impl Entry {
    fn new(label: &'static str, icon: Icon, shortcuts: Vec<KeyboardShortcut>) -> Self {
        Self { label, icon, shortcuts }
    }
}

fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key)
}

fn tool_entry(tool: Tool) -> Entry {
    match tool {
        Tool::Marquee => Entry::new("Select cells", Icon::SquareDashed, vec![plain(Key::C)]),
        Tool::Wand => Entry::new("Select the same", Icon::Wand, vec![shift(Key::C)]),
        Tool::Replace => Entry::new("Replace everywhere", Icon::ReplaceAll, vec![shift(Key::F)]),
        Tool::Ellipse => Entry::new("Ellipse", Icon::Circle, vec![shift(Key::R)]),
        Tool::Picker => Entry::new("Picker", Icon::Pipette, vec![plain(Key::I)]),
        Tool::Pickup => Entry::new("Place a pickup", Icon::Gem, vec![plain(Key::U)]),
        Tool::Marker => Entry::new("Place a marker", Icon::MapPin, vec![plain(Key::K)]),
        Tool::Region => Entry::new("Place a region", Icon::Flag, vec![plain(Key::G)]),
        Tool::Block => {
            Entry::new("Place a platform or a door", Icon::BrickWall, vec![plain(Key::J)])
        }
        Tool::Select => Entry::new("Select", Icon::MousePointer2, vec![plain(Key::S)]),
        Tool::Brush => Entry::new("Brush", Icon::Paintbrush, vec![plain(Key::B)]),
        Tool::Eraser => Entry::new("Eraser", Icon::Eraser, vec![plain(Key::E)]),
        Tool::Line => Entry::new("Line", Icon::Slash, vec![plain(Key::L)]),
        Tool::Rectangle => Entry::new("Rectangle", Icon::Square, vec![plain(Key::R)]),
        Tool::Fill => Entry::new("Fill", Icon::PaintBucket, vec![plain(Key::F)]),
        Tool::Player => Entry::new("Place the player", Icon::Navigation2, vec![plain(Key::P)]),
        Tool::Enemy => Entry::new("Place an enemy", Icon::Hexagon, vec![plain(Key::N)]),
        Tool::Body => Entry::new("Place a body", Icon::Volleyball, vec![plain(Key::O)]),
    }
}

impl Command {
    /// Each menu's title, and its commands in groups.
    pub const MENUS: [(&str, &[&[Self]]); 7] = [
        (
            "File",
            &[
                &[Self::New, Self::Open, Self::Gallery],
                &[Self::Save, Self::SaveAs, Self::SaveAll, Self::MoveFile],
                &[
                    Self::Export(Format::Ron),
                    Self::Export(Format::Json),
                    Self::Export(Format::Tmx),
                    Self::Export(Format::Csv),
                    Self::ExportGif,
                ],
                &[Self::Close, Self::Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Self::Undo, Self::Redo],
                &[
                    Self::Cut,
                    Self::Copy,
                    Self::Paste,
                    Self::Duplicate,
                    Self::DuplicateMirrored,
                    Self::Delete,
                    Self::SelectAll,
                ],
                &[
                    Self::Rename,
                    Self::RenameTag,
                    Self::MoveUp,
                    Self::MoveDown,
                    Self::Mute,
                    Self::Solo,
                ],
                &[Self::AddEvent, Self::AddStyle, Self::AddRoutine, Self::AddForceField],
            ],
        ),
        (
            "Map",
            &[
                &[
                    Self::AddLayer,
                    Self::AddAutoLayer,
                    Self::AddTerrainLayer,
                    Self::AddImageLayer,
                    Self::AddSky,
                    Self::AddGroup,
                ],
                &[Self::AddTileset, Self::AddTerrain, Self::AddRule, Self::SaveStamp],
                &[Self::AddEntityType, Self::AddEnemyType, Self::AddBoss, Self::AddFlag],
                &[Self::FlipX, Self::FlipY, Self::Turn, Self::SmallerBrush, Self::LargerBrush],
                &[Self::Crop, Self::SpliceTime],
                &[Self::EditPattern, Self::ToggleSnap],
            ],
        ),
        (
            "Project",
            &[
                &[Self::ShowWorld, Self::EditRoom],
                &[Self::NewRoom, Self::AddRoom],
                &[Self::MoveToProject, Self::FindUses],
            ],
        ),
        (
            "View",
            &[
                &[Self::Fit, Self::FitMap, Self::ToggleRide],
                &[
                    Self::ToggleGrid,
                    Self::ToggleFalseGround,
                    Self::ToggleAsGame,
                    Self::ToggleMinimap,
                    Self::ToggleTheme,
                ],
                &[
                    Self::ToggleOutline,
                    Self::ToggleDrawer,
                    Self::ToggleInspector,
                    Self::ToggleCanvasAlone,
                ],
                &[Self::NextTab, Self::PreviousTab],
            ],
        ),
        (
            "Simulate",
            &[
                &[
                    Self::PlayPause,
                    Self::StepBack,
                    Self::StepForward,
                    Self::Restart,
                    Self::ToggleLoop,
                ],
                &[Self::TakeControl, Self::PlayFromPointer, Self::EndExcerpt, Self::ClearRecording],
                &[Self::SaveReplay, Self::PlayReplay],
                &[Self::TogglePauseOnContact],
            ],
        ),
        ("Help", &[&[Self::Palette, Self::Shortcuts]]),
    ];

    /// Every command, in the order of the menus and then of the tools.
    pub fn all() -> impl Iterator<Item = Self> {
        let in_menus = Self::MENUS.into_iter().flat_map(|(_, groups)| groups.concat());
        in_menus.chain(Tool::ALL.map(Self::Tool))
    }

    #[expect(clippy::too_many_lines, reason = "it is a table")]
    pub fn entry(self) -> Entry {
        match self {
            // File
            Self::New => Entry::new("New…", Icon::Plus, vec![ctrl(Key::N)]),
            Self::Open => Entry::new("Open…", Icon::FolderOpen, vec![ctrl(Key::O)]),
            Self::Gallery => Entry::new("Examples…", Icon::BookOpen, vec![ctrl_shift(Key::O)]),
            Self::Save => Entry::new("Save", Icon::Save, vec![ctrl(Key::S)]),
            Self::SaveAs => Entry::new("Save as…", Icon::SavePen, vec![ctrl_shift(Key::S)]),
            Self::SaveAll => Entry::new("Save all", Icon::SaveAll, vec![]),
            Self::MoveFile => Entry::new("Rename or move the file…", Icon::FolderInput, vec![]),
            Self::Export(Format::Ron) => Entry::new("Export…", Icon::Package, vec![ctrl(Key::E)]),
            Self::Export(Format::Json) => Entry::new("Export as JSON…", Icon::Braces, vec![]),
            Self::Export(Format::Tmx) => Entry::new("Export for Tiled…", Icon::Grid2x2, vec![]),
            Self::Export(Format::Csv) => {
                Entry::new("Export the collision as CSV…", Icon::Table, vec![])
            }
            Self::ExportGif => Entry::new("Export a GIF…", Icon::Film, vec![ctrl_shift(Key::E)]),
            Self::Close => Entry::new("Close tab", Icon::X, vec![ctrl(Key::W)]),
            Self::Quit => Entry::new("Quit", Icon::LogOut, vec![ctrl(Key::Q)]),
            // Edit
            Self::Undo => Entry::new("Undo", Icon::Undo2, vec![ctrl(Key::Z)]),
            Self::Redo => Entry::new("Redo", Icon::Redo2, vec![ctrl_shift(Key::Z), ctrl(Key::Y)]),
            Self::Cut => Entry::new("Cut", Icon::Scissors, vec![ctrl(Key::X)]),
            Self::Copy => Entry::new("Copy", Icon::Copy, vec![ctrl(Key::C)]),
            Self::Paste => Entry::new("Paste", Icon::ClipboardPaste, vec![ctrl(Key::V)]),
            Self::Duplicate => Entry::new("Duplicate", Icon::CopyPlus, vec![ctrl(Key::D)]),
            Self::DuplicateMirrored => {
                Entry::new("Mirrored copy", Icon::FlipVertical2, vec![ctrl_shift(Key::D)])
            }
            Self::Delete => {
                Entry::new("Delete", Icon::Trash2, vec![plain(Key::Delete), plain(Key::Backspace)])
            }
            Self::SelectAll => {
                Entry::new("Select all", Icon::SquareDashedMousePointer, vec![ctrl(Key::A)])
            }
            Self::Rename => Entry::new("Rename", Icon::Pencil, vec![plain(Key::F2)]),
            Self::RenameTag => Entry::new("Rename a tag…", Icon::Tag, vec![]),
            Self::MoveUp => Entry::new("Move up", Icon::ArrowUp, vec![ctrl(Key::ArrowUp)]),
            Self::MoveDown => Entry::new("Move down", Icon::ArrowDown, vec![ctrl(Key::ArrowDown)]),
            Self::Mute => Entry::new("Mute", Icon::EyeOff, vec![plain(Key::M)]),
            Self::Solo => Entry::new("Solo", Icon::Focus, vec![shift(Key::M)]),
            Self::AddEvent => Entry::new("Add an event", Icon::AlarmClock, vec![]),
            Self::AddStyle => Entry::new("Add a style", Icon::SwatchBook, vec![]),
            Self::AddRoutine => Entry::new("Add a routine", Icon::ListPlus, vec![]),
            Self::AddForceField => Entry::new("Add a force field", Icon::Magnet, vec![]),
            // Map
            Self::AddLayer => Entry::new("Add a layer", Icon::Layers, vec![]),
            Self::AddAutoLayer => Entry::new("Add an auto-tiled layer", Icon::WandSparkles, vec![]),
            Self::AddTileset => Entry::new("Add a tileset from an image…", Icon::ImagePlus, vec![]),
            Self::AddTerrainLayer => Entry::new("Add a terrain layer", Icon::Mountain, vec![]),
            Self::AddImageLayer => Entry::new("Add an image layer…", Icon::Image, vec![]),
            Self::AddSky => Entry::new("Add a sky", Icon::MoonStar, vec![]),
            Self::AddGroup => Entry::new("Put the layer in a new group", Icon::FolderPlus, vec![]),
            Self::AddTerrain => Entry::new("Add a terrain", Icon::Sprout, vec![]),
            Self::AddRule => Entry::new("Add a rule", Icon::Grid2x2Check, vec![]),
            Self::SaveStamp => Entry::new("Save the brush as a stamp", Icon::Stamp, vec![]),
            Self::AddEntityType => Entry::new("Add an entity type", Icon::Shapes, vec![]),
            Self::AddFlag => Entry::new("Add a flag", Icon::ToggleRight, vec![]),
            Self::AddBoss => Entry::new("Add a boss", Icon::Crown, vec![]),
            Self::AddEnemyType => Entry::new("Add an enemy type", Icon::Swords, vec![]),
            Self::FlipX => {
                Entry::new("Flip left to right", Icon::FlipVertical2, vec![plain(Key::X)])
            }
            Self::FlipY => {
                Entry::new("Flip top to bottom", Icon::FlipHorizontal2, vec![plain(Key::Y)])
            }
            Self::Turn => Entry::new("Turn clockwise", Icon::RotateCw, vec![plain(Key::Z)]),
            Self::SmallerBrush => {
                Entry::new("Smaller brush", Icon::Minus, vec![plain(Key::OpenBracket)])
            }
            Self::LargerBrush => {
                Entry::new("Larger brush", Icon::Plus, vec![plain(Key::CloseBracket)])
            }
            Self::Crop => Entry::new("Crop to the selected cells", Icon::Crop, vec![]),
            Self::SpliceTime => {
                Entry::new("Insert or remove time…", Icon::Timer, vec![ctrl(Key::T)])
            }
            Self::EditPattern => Entry::new("Edit its pattern", Icon::Pencil, vec![]),
            Self::ToggleSnap => {
                Entry::new("Snap to the grid", Icon::Magnet, vec![ctrl_shift(Key::G)])
            }
            // Project
            Self::ShowWorld => Entry::new("Show the world", Icon::Globe, vec![ctrl(Key::M)]),
            Self::EditRoom => Entry::new("Edit this room", Icon::DoorOpen, vec![]),
            Self::NewRoom => Entry::new("New room", Icon::SquarePlus, vec![ctrl_shift(Key::N)]),
            Self::AddRoom => Entry::new("Add a map as a room…", Icon::FilePlus, vec![]),
            Self::MoveToProject => Entry::new("Move to the project", Icon::Share2, vec![]),
            Self::FindUses => Entry::new("Find uses…", Icon::TextSearch, vec![ctrl(Key::U)]),
            // View
            Self::Fit => Entry::new("Fit the playfield", Icon::Maximize, vec![plain(Key::Home)]),
            Self::FitMap => Entry::new("Fit the whole map", Icon::Expand, vec![shift(Key::Home)]),
            Self::ToggleRide => {
                Entry::new("Ride with the camera", Icon::Video, vec![plain(Key::V)])
            }
            Self::ToggleGrid => Entry::new("Grid", Icon::Grid3x3, vec![ctrl(Key::G)]),
            Self::ToggleFalseGround => Entry::new("Ground without collision", Icon::Ghost, vec![]),
            Self::ToggleAsGame => Entry::new("As a game draws it", Icon::Monitor, vec![]),
            Self::ToggleMinimap => Entry::new("Minimap", Icon::Map, vec![]),
            Self::ToggleDrawer => Entry::new("Bottom panel", Icon::PanelBottom, vec![ctrl(Key::J)]),
            Self::ToggleTheme => Entry::new("Light theme", Icon::Sun, vec![]),
            Self::ToggleOutline => Entry::new("Left panel", Icon::PanelLeft, vec![ctrl(Key::B)]),
            Self::ToggleInspector => Entry::new("Inspector", Icon::PanelRight, vec![ctrl(Key::I)]),
            Self::ToggleCanvasAlone => {
                Entry::new("Canvas alone", Icon::Fullscreen, vec![plain(Key::F11)])
            }
            Self::NextTab => Entry::new(
                "Next tab",
                Icon::ArrowRightToLine,
                vec![ctrl(Key::Tab), ctrl(Key::PageDown)],
            ),
            Self::PreviousTab => Entry::new(
                "Previous tab",
                Icon::ArrowLeftToLine,
                vec![ctrl_shift(Key::Tab), ctrl(Key::PageUp)],
            ),
            // Simulate
            Self::PlayPause => Entry::new("Play or pause", Icon::Play, vec![plain(Key::Space)]),
            Self::StepBack => Entry::new("Step back", Icon::StepBack, vec![plain(Key::Comma)]),
            Self::StepForward => {
                // A French keyboard has the semicolon beside the comma.
                Entry::new(
                    "Step forward",
                    Icon::StepForward,
                    vec![plain(Key::Period), plain(Key::Semicolon)],
                )
            }
            Self::Restart => Entry::new("Restart", Icon::RotateCcw, vec![ctrl(Key::R)]),
            Self::ToggleLoop => Entry::new("Loop", Icon::Repeat, vec![ctrl(Key::L)]),
            Self::TakeControl => {
                Entry::new("Take control", Icon::Gamepad2, vec![plain(Key::Enter)])
            }
            Self::PlayFromPointer => Entry::new(
                "Play from the pointer",
                Icon::MousePointerClick,
                vec![shift(Key::Enter)],
            ),
            Self::EndExcerpt => Entry::new("Back to the whole level", Icon::Undo2, vec![]),
            Self::ClearRecording => Entry::new("Clear the recorded input", Icon::CircleOff, vec![]),
            Self::SaveReplay => Entry::new("Save a replay…", Icon::Clapperboard, vec![]),
            Self::PlayReplay => Entry::new("Play a replay…", Icon::History, vec![]),
            Self::TogglePauseOnContact => Entry::new("Pause on contact", Icon::Zap, vec![]),
            // Help
            Self::Palette => {
                Entry::new("Command palette", Icon::Search, vec![ctrl(Key::K), ctrl_shift(Key::P)])
            }
            Self::Shortcuts => {
                Entry::new("Keyboard and mouse", Icon::Keyboard, vec![plain(Key::F1)])
            }
            // The toolbar
            Self::Tool(tool) => tool_entry(tool),
        }
    }

    /// Whether holding its key down runs it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::NextTab
                | Self::PreviousTab
                | Self::Redo
                | Self::StepBack
                | Self::StepForward
                | Self::SmallerBrush
                | Self::LargerBrush
        )
    }

    /// Whether its shortcut also works in a text field, whose typing it then ends.
    pub fn works_while_typing(self) -> bool {
        matches!(
            self,
            Self::New
                | Self::NextTab
                | Self::PreviousTab
                | Self::Open
                | Self::Save
                | Self::SaveAs
                | Self::SaveAll
                | Self::Export(_)
                | Self::ExportGif
                | Self::Close
                | Self::Quit
        )
    }

    /// Its first shortcut as the designer reads it, or nothing if it has none.
    pub fn shortcut_text(self, ui: &Ui) -> String {
        let entry = self.entry();
        let Some(shortcut) = entry.shortcuts.first() else { return String::new() };
        ui.format_shortcut(shortcut).replace("OpenBracket", "[").replace("CloseBracket", "]")
    }

    pub fn tooltip(self, ui: &Ui) -> String {
        let label = self.entry().label;
        let shortcut = self.shortcut_text(ui);
        if shortcut.is_empty() { label.to_owned() } else { format!("{label}  ({shortcut})") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut() {
        let shortcuts: Vec<_> =
            Command::all().flat_map(|command| command.entry().shortcuts).collect();
        for (at, shortcut) in shortcuts.iter().enumerate() {
            assert!(!shortcuts[..at].contains(shortcut), "{shortcut:?}");
        }
    }
}
