//! A map's tools, down the left side of the canvas.

use egui::scroll_area::ScrollBarVisibility;
use egui::{ScrollArea, Ui};

use crate::editor::commands::{Action, Command};
use crate::editor::tools::state::Tool;
use crate::editor::ui::common::command_button;

pub const TOOL_SIDE: f32 = 26.0;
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
    let strip = ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    strip.show(ui, |ui| {
        for group in GROUPS {
            for &tool in group {
                command_button(ui, Command::Tool(tool), tool == active.main(), TOOL_SIDE, actions);
            }
            ui.add_space(GROUP_GAP);
        }
    });
}
