//! The kinds of collision cell to paint with.

use egui::{Button, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::collision::tiles::Cell;
use crate::editor::commands::{Action, Command};
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{caption, hint};
use crate::editor::tools::state::Toolbox;
use crate::editor::ui::render::{from_rect, paint_swatch};
use crate::map::Map;
use crate::math::IVec2;
use crate::scene::tiles::draw_lone_cell;
use crate::schema::Choice;

const BUTTON_SIZE: Vec2 = Vec2::splat(29.0);

pub fn show(ui: &mut Ui, map: &Map, toolbox: &mut Toolbox, actions: &mut Vec<Action>) {
    let stamp = toolbox.stamp();
    let chosen = (stamp.size == IVec2::ONE).then(|| stamp.cells[0].cell);
    caption(ui, &format!("Paint: {}", chosen.map_or("a stamp", |cell| cell.variant().label)));
    if let Some(cell) = choose_cell(ui, chosen) {
        toolbox.choose(Stamp::single(cell));
    }
    if map.layers.iter().all(|layer| !layer.image.is_none()) {
        suggest_layers(ui, actions);
    }
}

/// Shows a button for each kind of cell, and returns the one that was clicked.
pub fn choose_cell(ui: &mut Ui, chosen: Option<Cell>) -> Option<Cell> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for cell in Cell::ALL.into_iter().filter(|&cell| cell != Cell::Empty) {
            if cell_button(ui, cell, chosen == Some(cell)).clicked() {
                clicked = Some(cell);
            }
        }
    });
    clicked
}

fn cell_button(ui: &mut Ui, cell: Cell, is_chosen: bool) -> Response {
    let variant = cell.variant();
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, variant.label));
    paint_swatch(ui.painter(), rect, |sketch| {
        draw_lone_cell(cell, from_rect(rect.shrink(5.0)), 1.0, sketch);
    });
    let rim = if is_chosen {
        colours(ui).accent
    } else if response.hovered() {
        colours(ui).weak_text
    } else {
        colours(ui).border
    };
    ui.painter().rect_stroke(rect, 3.0, (1.0, rim), StrokeKind::Inside);
    response.on_hover_text(format!("{}. {}", variant.label, variant.help))
}

fn suggest_layers(ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.add_space(8.0);
    hint(ui, "It plays without tiles. To add some:");
    let suggestions = [
        (Command::AddAutoLayer, "Auto-tile the walls"),
        (Command::AddTerrain, "Use a sheet of your own…"),
        (Command::AddLayer, "Add a layer to paint on"),
    ];
    for (command, text) in suggestions {
        if ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), Button::new(text)).clicked() {
            actions.push(command.into());
        }
    }
}
