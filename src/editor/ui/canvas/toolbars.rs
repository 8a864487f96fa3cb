//! The tools and the overlay switches, at the canvas's top corners.

use egui::{Align2, Rect, Ui, vec2};

use super::floating::{INSET, PADDING, float};
use crate::draw::{Overlay, Overlays};
use crate::editor::commands::{Action, Command};
use crate::editor::support::widgets::{caption, list_row};
use crate::editor::tools::state::Tool;
use crate::editor::ui::common::command_button;
use crate::editor::ui::render::{from_pos, paint_swatch};

/// How much of the canvas's width each bar covers, with its inset.
pub const PATTERN_TOOLS_WIDTH: f32 = 42.0;
pub const MAP_TOOLS_WIDTH: f32 = 72.0;
pub const LEGEND_WIDTH: f32 = 124.0;
const TOOL_SIDE: f32 = 28.0;
const GROUP_GAP: f32 = 6.0;

const CELL_TOOLS: [[Tool; 2]; 4] = [
    [Tool::Brush, Tool::Eraser],
    [Tool::Line, Tool::Rectangle],
    [Tool::Ellipse, Tool::Fill],
    [Tool::Marquee, Tool::Picker],
];
const ENTITY_TOOLS: [[Tool; 2]; 3] =
    [[Tool::Player, Tool::Enemy], [Tool::Pickup, Tool::Region], [Tool::Marker, Tool::Body]];

/// Shows a map's tools in two columns, or a pattern's few in one.
pub fn show_tools(ui: &Ui, canvas: Rect, active: Tool, is_map: bool, actions: &mut Vec<Action>) {
    float(ui, canvas, Align2::LEFT_TOP, |ui| {
        let select = Command::Tool(Tool::Select);
        if !is_map {
            show_row(ui, &[select], active, actions);
            show_row(ui, &[Command::Fit], active, actions);
            return;
        }
        show_row(ui, &[select, Command::Fit], active, actions);
        for group in [&CELL_TOOLS[..], &ENTITY_TOOLS[..]] {
            ui.add_space(GROUP_GAP);
            for row in group {
                show_row(ui, &row.map(Command::Tool), active, actions);
            }
        }
    });
}

fn show_row(ui: &mut Ui, commands: &[Command], active: Tool, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for &command in commands {
            command_button(ui, command, command == Command::Tool(active), TOOL_SIDE, actions);
        }
    });
}

/// Shows a switch for each overlay, with a sample of what it draws.
pub fn show_legend(ui: &Ui, canvas: Rect, overlays: &mut Overlays) {
    float(ui, canvas, Align2::RIGHT_TOP, |ui| {
        ui.set_width(LEGEND_WIDTH - INSET - 2.0 * PADDING);
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            caption(ui, "Overlays");
        });
        for overlay in Overlay::ALL {
            let (name, meaning) = overlay.name_and_meaning();
            let (response, icon) = list_row(ui, name, overlays.has(overlay), 0.0, 0.0);
            paint_swatch(ui.painter(), icon.shrink2(vec2(0.0, 2.0)), |sketch| {
                overlay.draw_sample(from_pos(icon.center()), sketch);
            });
            if response.on_hover_text(meaning).clicked() {
                overlays.toggle(overlay);
            }
        }
    });
}
