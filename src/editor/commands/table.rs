//! The one table of commands behind menus, buttons, shortcuts and the help page.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use lucide_icons::Icon;

use crate::convert::Format;
use crate::editor::tools::state::Tool;

/// Something that the designer can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewPattern,
    NewMap,
    Open,
    Save,
    SaveAs,
    Export(Format),
    ExportGif,
    Gallery,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Rename,
    RenameTag,
    MoveUp,
    MoveDown,
    Mute,
    Solo,
    AddRoutine,
    AddForceField,
    Duplicate,
    Delete,
    Fit,
    ToggleGrid,
    ToggleDrawer,
    ToggleTheme,
    PlayPause,
    StepBack,
    StepForward,
    Restart,
    ToggleLoop,
    Palette,
    TakeControl,
    ClearRecording,
    SaveReplay,
    PlayReplay,
    TogglePauseOnContact,
    Shortcuts,
    SelectAll,
    AddLayer,
    AddAutoLayer,
    AddTileset,
    AddEnemyType,
    FlipX,
    FlipY,
    Turn,
    Crop,
    SpliceTime,
    EditPattern,
    SmallerBrush,
    LargerBrush,
    FitMap,
    ToggleRide,
    ToggleMinimap,
    ToggleSnap,
    PlayFromPointer,
    EndExcerpt,
    Tool(Tool),
}

/// How a command appears in menus and on buttons.
#[derive(Debug)]
pub struct Entry {
    pub label: &'static str,
    pub icon: Icon,
    /// The first is the one that menus show.
    pub shortcuts: Vec<KeyboardShortcut>,
}

impl Command {
    /// The menus, each in groups.
    pub const MENUS: [(&str, &[&[Self]]); 6] = [
        (
            "File",
            &[
                &[Self::NewPattern, Self::NewMap, Self::Open, Self::Gallery],
                &[Self::Save, Self::SaveAs],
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
                &[Self::AddRoutine, Self::AddForceField],
            ],
        ),
        (
            "Map",
            &[
                &[Self::AddLayer, Self::AddAutoLayer, Self::AddTileset, Self::AddEnemyType],
                &[Self::FlipX, Self::FlipY, Self::Turn, Self::SmallerBrush, Self::LargerBrush],
                &[Self::Crop, Self::SpliceTime],
                &[Self::EditPattern, Self::ToggleSnap],
            ],
        ),
        (
            "View",
            &[
                &[Self::Fit, Self::FitMap, Self::ToggleRide],
                &[Self::ToggleGrid, Self::ToggleMinimap, Self::ToggleDrawer, Self::ToggleTheme],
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

    pub fn all() -> impl Iterator<Item = Self> {
        let in_menus = Self::MENUS.into_iter().flat_map(|(_, groups)| groups.concat());
        in_menus.chain(Tool::ALL.map(Self::Tool))
    }

    pub fn entry(self) -> Entry {
        let plain = |key: Key| KeyboardShortcut::new(Modifiers::NONE, key);
        let shift = |key: Key| KeyboardShortcut::new(Modifiers::SHIFT, key);
        let ctrl = |key: Key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let ctrl_shift =
            |key: Key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        let (label, icon, shortcuts) = match self {
            Self::NewPattern => ("New pattern", Icon::Sparkles, vec![ctrl(Key::N)]),
            Self::NewMap => ("New map", Icon::Map, vec![ctrl_shift(Key::N)]),
            Self::Open => ("Open…", Icon::FolderOpen, vec![ctrl(Key::O)]),
            Self::Save => ("Save", Icon::Save, vec![ctrl(Key::S)]),
            Self::SaveAs => ("Save as…", Icon::SavePen, vec![ctrl_shift(Key::S)]),
            Self::Export(Format::Ron) => ("Export…", Icon::Package, vec![ctrl(Key::E)]),
            Self::Export(Format::Json) => ("Export as JSON…", Icon::Braces, vec![]),
            Self::Export(Format::Tmx) => ("Export for Tiled…", Icon::Grid2x2, vec![]),
            Self::Export(Format::Csv) => ("Export the collision as CSV…", Icon::Table, vec![]),
            Self::SelectAll => ("Select all", Icon::SquareDashedMousePointer, vec![ctrl(Key::A)]),
            Self::AddLayer => ("Add a layer", Icon::Layers, vec![]),
            Self::AddAutoLayer => ("Add an auto-tiled layer", Icon::WandSparkles, vec![]),
            Self::AddTileset => ("Add a tileset from an image…", Icon::ImagePlus, vec![]),
            Self::AddEnemyType => ("Add an enemy type", Icon::Swords, vec![]),
            Self::FlipX => ("Flip left to right", Icon::FlipVertical2, vec![plain(Key::X)]),
            Self::FlipY => ("Flip top to bottom", Icon::FlipHorizontal2, vec![plain(Key::Y)]),
            Self::Turn => ("Turn clockwise", Icon::RotateCw, vec![plain(Key::Z)]),
            Self::SmallerBrush => ("Smaller brush", Icon::Minus, vec![plain(Key::OpenBracket)]),
            Self::LargerBrush => ("Larger brush", Icon::Plus, vec![plain(Key::CloseBracket)]),
            Self::Crop => ("Crop to the selected cells", Icon::Crop, vec![]),
            Self::SpliceTime => ("Insert or remove time…", Icon::Timer, vec![ctrl(Key::T)]),
            Self::EditPattern => ("Edit its pattern", Icon::Pencil, vec![]),
            Self::FitMap => ("Fit the whole map", Icon::Expand, vec![shift(Key::Home)]),
            Self::ToggleRide => ("Ride with the camera", Icon::Video, vec![plain(Key::V)]),
            Self::ToggleMinimap => ("Minimap", Icon::Map, vec![]),
            Self::ToggleSnap => ("Snap to the grid", Icon::Magnet, vec![ctrl_shift(Key::G)]),
            Self::PlayFromPointer => {
                ("Play from the pointer", Icon::MousePointerClick, vec![shift(Key::Enter)])
            }
            Self::EndExcerpt => ("Back to the whole level", Icon::Undo2, vec![]),
            Self::Tool(Tool::Marquee) => ("Select cells", Icon::SquareDashed, vec![plain(Key::C)]),
            Self::Tool(Tool::Ellipse) => ("Ellipse", Icon::Circle, vec![shift(Key::R)]),
            Self::Tool(Tool::Picker) => ("Picker", Icon::Pipette, vec![plain(Key::I)]),
            Self::Tool(Tool::Pickup) => ("Place a pickup", Icon::Gem, vec![plain(Key::U)]),
            Self::Tool(Tool::Marker) => ("Place a marker", Icon::MapPin, vec![plain(Key::K)]),
            Self::Tool(Tool::Region) => ("Place a region", Icon::Flag, vec![plain(Key::G)]),
            Self::ExportGif => ("Export a GIF…", Icon::Film, vec![ctrl_shift(Key::E)]),
            Self::Gallery => ("Examples…", Icon::BookOpen, vec![ctrl_shift(Key::O)]),
            Self::Cut => ("Cut", Icon::Scissors, vec![ctrl(Key::X)]),
            Self::Copy => ("Copy", Icon::Copy, vec![ctrl(Key::C)]),
            Self::Paste => ("Paste", Icon::ClipboardPaste, vec![ctrl(Key::V)]),
            Self::Rename => ("Rename", Icon::Pencil, vec![plain(Key::F2)]),
            Self::RenameTag => ("Rename a tag…", Icon::Tag, vec![]),
            Self::MoveUp => ("Move up", Icon::ArrowUp, vec![ctrl(Key::ArrowUp)]),
            Self::MoveDown => ("Move down", Icon::ArrowDown, vec![ctrl(Key::ArrowDown)]),
            Self::Mute => ("Mute", Icon::EyeOff, vec![plain(Key::M)]),
            Self::Solo => ("Solo", Icon::Focus, vec![shift(Key::M)]),
            Self::AddRoutine => ("Add a routine", Icon::ListPlus, vec![]),
            Self::AddForceField => ("Add a force field", Icon::Magnet, vec![]),
            Self::ToggleLoop => ("Loop", Icon::Repeat, vec![ctrl(Key::L)]),
            Self::Palette => {
                ("Command palette", Icon::Search, vec![ctrl(Key::K), ctrl_shift(Key::P)])
            }
            Self::Close => ("Close tab", Icon::X, vec![ctrl(Key::W)]),
            Self::Quit => ("Quit", Icon::LogOut, vec![ctrl(Key::Q)]),
            Self::Undo => ("Undo", Icon::Undo2, vec![ctrl(Key::Z)]),
            Self::Redo => ("Redo", Icon::Redo2, vec![ctrl_shift(Key::Z), ctrl(Key::Y)]),
            Self::Duplicate => ("Duplicate", Icon::CopyPlus, vec![ctrl(Key::D)]),
            Self::Delete => {
                ("Delete", Icon::Trash2, vec![plain(Key::Delete), plain(Key::Backspace)])
            }
            Self::Fit => ("Fit the field", Icon::Maximize, vec![plain(Key::Home)]),
            Self::ToggleGrid => ("Grid", Icon::Grid3x3, vec![ctrl(Key::G)]),
            Self::ToggleDrawer => ("Bottom panel", Icon::PanelBottom, vec![ctrl(Key::J)]),
            Self::ToggleTheme => ("Light theme", Icon::Sun, vec![]),
            Self::PlayPause => ("Play or pause", Icon::Play, vec![plain(Key::Space)]),
            Self::StepBack => ("Step back", Icon::StepBack, vec![plain(Key::Comma)]),
            Self::StepForward => ("Step forward", Icon::StepForward, vec![plain(Key::Period)]),
            Self::Restart => ("Restart", Icon::RotateCcw, vec![ctrl(Key::R)]),
            Self::TakeControl => ("Take control", Icon::Gamepad2, vec![plain(Key::Enter)]),
            Self::ClearRecording => ("Clear the recorded input", Icon::CircleOff, vec![]),
            Self::SaveReplay => ("Save a replay…", Icon::Clapperboard, vec![]),
            Self::PlayReplay => ("Play a replay…", Icon::History, vec![]),
            Self::TogglePauseOnContact => ("Pause on contact", Icon::Zap, vec![]),
            Self::Shortcuts => ("Keyboard and mouse", Icon::Keyboard, vec![plain(Key::F1)]),
            Self::Tool(Tool::Select) => ("Select", Icon::MousePointer2, vec![plain(Key::S)]),
            Self::Tool(Tool::Brush) => ("Brush", Icon::Paintbrush, vec![plain(Key::B)]),
            Self::Tool(Tool::Eraser) => ("Eraser", Icon::Eraser, vec![plain(Key::E)]),
            Self::Tool(Tool::Line) => ("Line", Icon::Slash, vec![plain(Key::L)]),
            Self::Tool(Tool::Rectangle) => ("Rectangle", Icon::Square, vec![plain(Key::R)]),
            Self::Tool(Tool::Fill) => ("Fill", Icon::PaintBucket, vec![plain(Key::F)]),
            Self::Tool(Tool::Player) => {
                ("Place the player", Icon::Navigation2, vec![plain(Key::P)])
            }
            Self::Tool(Tool::Enemy) => ("Place an enemy", Icon::Hexagon, vec![plain(Key::N)]),
            Self::Tool(Tool::Body) => ("Place a body", Icon::Volleyball, vec![plain(Key::O)]),
        };
        Entry { label, icon, shortcuts }
    }

    /// Whether holding its key down runs it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo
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
            Self::NewPattern
                | Self::NewMap
                | Self::Open
                | Self::Save
                | Self::SaveAs
                | Self::Export(_)
                | Self::ExportGif
                | Self::Close
                | Self::Quit
        )
    }

    pub fn shortcut_text(self, ui: &Ui) -> String {
        self.entry()
            .shortcuts
            .first()
            .map(|shortcut| {
                ui.format_shortcut(shortcut)
                    .replace("OpenBracket", "[")
                    .replace("CloseBracket", "]")
            })
            .unwrap_or_default()
    }

    pub fn tooltip(self, ui: &Ui) -> String {
        match self.shortcut_text(ui) {
            shortcut if shortcut.is_empty() => self.entry().label.to_owned(),
            shortcut => format!("{}  ({shortcut})", self.entry().label),
        }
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
