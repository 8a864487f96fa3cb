//! A map's tools, down the left side of the canvas.

use egui::scroll_area::ScrollBarVisibility;
use egui::{ScrollArea, Ui};

use crate::editor::commands::{Action, Command};
use crate::editor::tools::state::Tool;
use crate::editor::ui::common::command_button;

pub const TOOL_SIDE: f32 = 26.0;
/// In a low window the buttons shrink to this, and only then does the strip scroll.
const MIN_TOOL_SIDE: f32 = 20.0;
const GROUP_GAP: f32 = 8.0;
const GROUPS: [&[Tool]; 3] = [
    &[Tool::Select],
    &[
        Tool::Brush,
        Tool::Eraser,
        Tool::Line,
        Tool::Rectangle,
        Tool::Ellipse,
        Tool::Fill,
        Tool::Marquee,
        Tool::Picker,
    ],
    &[Tool::Player, Tool::Enemy, Tool::Pickup, Tool::Block, Tool::Region, Tool::Marker, Tool::Body],
];

pub fn show(ui: &mut Ui, active: Tool, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let tool_count: usize = GROUPS.iter().map(|group| group.len()).sum();
    let height = ui.available_height() - GROUP_GAP * GROUPS.len() as f32;
    let side = (height / tool_count as f32).floor().clamp(MIN_TOOL_SIDE, TOOL_SIDE);
    let strip = ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    strip.show(ui, |ui| {
        for group in GROUPS {
            for &tool in group {
                command_button(ui, Command::Tool(tool), tool == active.main(), side, actions);
            }
            ui.add_space(GROUP_GAP);
        }
    });
}
