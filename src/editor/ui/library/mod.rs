//! The library panel, which offers things to add to the document.
//!
//! For a pattern, it shows presets of emitters and force fields, and the examples. For a map, it
//! shows one of three palettes: enemies, collision cells or tiles.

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

/// Shows the palettes that suit the document, the selection and what the tools paint on.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    ui.take_available_space();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let ToolContext { editing, toolbox, live, .. } = context;
    let document = editing.document().clone();
    let selected = editing.selected();
    // A map can hold patterns too, so the presets depend on the selection, not on the document.
    let is_pattern_or_part_selected = selected.pattern_slot().is_some();
    if is_pattern_or_part_selected {
        preset_palette::show(ui, selected, panel.actions);
    }
    let Some(map) = document.map() else {
        ui.add_space(6.0);
        example_list::show(ui, panel.thumbnails, panel.actions);
        return;
    };
    let is_tileset_or_tile_selected = matches!(selected, Item::Tileset(_) | Item::Tile(..));
    if is_pattern_or_part_selected || toolbox.page == Page::Entities {
        enemy_palette::show(ui, map, &live.level, toolbox, panel);
    } else if toolbox.surface == Surface::Collision && !is_tileset_or_tile_selected {
        cell_palette::show(ui, map, toolbox, panel.actions);
    } else {
        tile_palette::show(ui, map, &live.art, editing, toolbox, panel.actions);
    }
}
