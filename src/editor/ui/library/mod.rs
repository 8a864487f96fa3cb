//! The library panel, which offers things to add to the document.
//!
//! For a pattern, it shows presets of emitters and force fields, and the examples. For a map, it
//! shows one palette: of entities, collision cells, terrains or tiles.

mod cell_palette;
mod enemy_palette;
mod example_list;
mod preset_palette;
mod sheet;
mod terrain_palette;
mod tile_palette;
mod tile_picker;
mod tileset_bar;

use egui::{Align, Layout, Ui, vec2};
pub use tile_picker::serves as picks_tiles_for;

use crate::editor::commands::{Action, Command};
use crate::editor::model::Item;
use crate::editor::model::edits::surface::Surface;
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::text_button;
use crate::editor::tools::state::{Page, ToolContext, Toolbox};
use crate::editor::ui::common::{PanelContext, command_button};
use crate::map::Map;

/// Shows the palettes that suit the document, the selection and what the tools paint on.
pub fn show(ui: &mut Ui, context: &mut ToolContext<'_>, panel: &mut PanelContext<'_>) {
    ui.take_available_space();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let document = context.editing.document().clone();
    let selected = context.editing.selected();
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
    if is_pattern_or_part_selected || context.toolbox.page == Page::Entities {
        enemy_palette::show(ui, map, context.live, context.toolbox, panel);
    } else if tile_picker::serves(selected) {
        tile_picker::show(ui, map, context, panel.actions);
    } else if matches!(selected, Item::Tileset(_) | Item::Tile(..)) {
        tile_palette::show(ui, map, context, panel.actions);
    } else {
        show_surface_palette(ui, map, context, panel.actions);
    }
}

fn show_surface_palette(
    ui: &mut Ui,
    map: &Map,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let layer = context.toolbox.surface.layer().filter(|&index| index < map.layers.len());
    let Some(layer) = layer else { return cell_palette::show(ui, map, context.toolbox, actions) };
    if Surface::of_layer(map, layer) == Surface::Terrain(layer) {
        ui.horizontal(|ui| show_surface_tabs(ui, layer, context.toolbox, actions));
    }
    if context.toolbox.surface == Surface::Terrain(layer) {
        terrain_palette::show(ui, map, layer, context, actions);
    } else {
        tile_palette::show(ui, map, context, actions);
    }
}

/// Chooses between shaping an auto-tiled layer's terrain, and painting tiles over it by hand.
fn show_surface_tabs(ui: &mut Ui, layer: usize, toolbox: &mut Toolbox, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let tabs = [
        (Surface::Terrain(layer), "Terrain", "Paint terrain, which chooses its own tiles"),
        (Surface::Layer(layer), "Tiles", "Paint tiles by hand, over the terrain's"),
    ];
    for (surface, text, name) in tabs {
        if text_button(ui, text, name, toolbox.surface == surface, 58.0)
            .on_hover_text(name)
            .clicked()
        {
            toolbox.surface = surface;
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for command in [Command::AddRule, Command::AddTerrain] {
            command_button(ui, command, false, ROW_HEIGHT, actions);
        }
    });
}
