//! What can be added: emitter presets and examples, or for a map its tiles or its enemies.

mod cell_palette;
mod enemy_palette;
mod example_list;
mod preset_palette;
mod tile_palette;

use egui::{Ui, vec2};

use crate::editor::model::Item;
use crate::editor::model::edits::surface::Surface;
use crate::editor::tools::state::{Page, ToolContext};
use crate::editor::ui::common::PanelContext;

pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    ui.take_available_space();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let ToolContext { editing, toolbox, live, .. } = context;
    let document = editing.document().clone();
    let selected = editing.selected();
    let is_in_pattern = selected.slot().is_some();
    if is_in_pattern {
        preset_palette::show(ui, selected, panel.actions);
    }
    let Some(map) = document.map() else {
        ui.add_space(6.0);
        example_list::show(ui, panel.thumbnails, panel.actions);
        return;
    };
    let is_in_tileset = matches!(selected, Item::Tileset(_) | Item::Tile(..));
    if is_in_pattern || toolbox.page == Page::Entities {
        enemy_palette::show(ui, map, &live.level, toolbox, panel);
    } else if toolbox.surface == Surface::Collision && !is_in_tileset {
        cell_palette::show(ui, map, toolbox, panel.actions);
    } else {
        tile_palette::show(ui, map, &live.art, editing, toolbox, panel.actions);
    }
}
