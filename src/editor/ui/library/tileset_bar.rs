//! The row above a sheet, which chooses the tileset, zooms it and adds others.

use egui::{ComboBox, Popup, Ui, vec2};
use lucide_icons::Icon;

use super::sheet::show_zoom_buttons;
use crate::editor::commands::{Action, Command};
use crate::editor::model::edits::tilesets::BuiltInTileset;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{hint, small_icon_button};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::plain_menu_item;
use crate::map::Map;

/// Returns whether the chosen tileset has tiles to show. If not, it says why.
pub fn show(
    ui: &mut Ui,
    map: &Map,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) -> bool {
    let toolbox = &mut *context.toolbox;
    toolbox.tileset = toolbox.tileset.min(map.tilesets.len().saturating_sub(1));
    let width = ui.available_width();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        show_chooser(ui, map, width - 3.0 * ROW_HEIGHT, &mut toolbox.tileset);
        let columns = context.live.art.grid_of(toolbox.tileset).x;
        show_zoom_buttons(ui, columns, width, &mut toolbox.palette_tile_side);
        show_add_menu(ui, &mut context.editing, actions);
    });
    let has_tiles = context.live.art.grid_of(toolbox.tileset).min_element() > 0;
    if map.tilesets.is_empty() {
        hint(ui, "This map has no tileset yet. Add one with the + above.");
    } else if !has_tiles {
        hint(ui, "This tileset has no tiles. Check its image and tile size in the inspector.");
    }
    has_tiles && !map.tilesets.is_empty()
}

fn show_chooser(ui: &mut Ui, map: &Map, width: f32, chosen: &mut usize) {
    let name = map.tilesets.get(*chosen).map_or("No tileset", |tileset| &tileset.name);
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        let chooser = ComboBox::from_id_salt("tileset").width(width).truncate().selected_text(name);
        let shown = chooser.show_ui(ui, |ui| {
            for (index, tileset) in map.tilesets.iter().enumerate() {
                ui.selectable_value(chosen, index, &tileset.name);
            }
        });
        shown.response.accessible_name("Tileset");
    });
}

fn show_add_menu(ui: &mut Ui, editing: &mut Editing<'_>, actions: &mut Vec<Action>) {
    Popup::menu(&small_icon_button(ui, Icon::Plus, "Add a tileset")).show(|ui| {
        plain_menu_item(ui, Command::AddTileset, actions);
        for built_in in BuiltInTileset::ALL {
            if ui.button(format!("Built in: {}", built_in.name())).clicked() {
                editing.edit("Add a tileset", |draft| {
                    if let Some(index) = draft.map_mut().and_then(|map| built_in.add_to(map)) {
                        draft.select(Item::Tileset(index));
                    }
                });
            }
        }
    });
}
