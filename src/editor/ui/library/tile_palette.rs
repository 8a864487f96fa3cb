//! The tiles of a tileset to paint with.

use egui::{Sense, Ui, vec2};
use lucide_icons::Icon;

use super::sheet::{PickedTiles, Sheet};
use super::tileset_bar;
use crate::editor::commands::{Action, Command, can_run};
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::model::edits::tilesets::animate;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::{ROW_HEIGHT, colours};
use crate::editor::support::widgets::{icon_button, paint_icon, small_icon_button};
use crate::editor::tools::state::{ToolContext, Toolbox};
use crate::editor::ui::common::command_button;
use crate::editor::ui::form::choose;
use crate::map::{AnimationFrame, Map, Tile, TileCollision};
use crate::math::{IVec2, ivec2};

/// Of a larger stamp, only this many tiles count as chosen.
const MAX_CHOSEN: usize = 4096;

pub fn show(ui: &mut Ui, map: &Map, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    if !tileset_bar::show(ui, map, context, actions) {
        return;
    }
    let tileset = context.toolbox.tileset;
    let chosen = chosen_places(context.toolbox);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if chosen.is_empty() {
            ui.weak("Click a tile, or drag over several.");
            return;
        }
        show_collision(ui, map, tileset, &chosen, &mut context.editing);
        show_tile_buttons(ui, map, &chosen, context);
        ui.add_enabled_ui(can_run(Command::SaveStamp, context), |ui| {
            command_button(ui, Command::SaveStamp, false, ROW_HEIGHT, actions);
        });
    });
    let toolbox = &mut *context.toolbox;
    let sheet = Sheet { map, art: &context.live.art, tileset, chosen: &chosen, shows_grid: false };
    let Some(PickedTiles { tiles, is_final }) = sheet.show(ui, &mut toolbox.palette_tile_side)
    else {
        return;
    };
    if !ui.input(|input| input.modifiers.command || input.modifiers.shift) {
        toolbox.choose_tiles(tiles, map);
    } else if is_final {
        toolbox.choose_tiles(joined_in_a_row(toolbox.tile_stamp(), &tiles), map);
    }
}

/// The tiles of the shown tileset that the brush holds.
fn chosen_places(toolbox: &Toolbox) -> Vec<IVec2> {
    let tiles = toolbox.tile_stamp().cells.iter().take(MAX_CHOSEN).map(|cell| cell.tile);
    tiles.filter(|tile| tile.tileset() == Some(toolbox.tileset)).map(Tile::place).collect()
}

/// Lines up the tiles of two stamps, to be painted at random or made the frames of an animation.
fn joined_in_a_row(first: &Stamp, second: &Stamp) -> Stamp {
    let all = first.cells.iter().chain(&*second.cells).filter(|cell| cell.tile != Tile::NONE);
    let cells: Vec<_> = all.take(MAX_CHOSEN).copied().collect();
    Stamp { size: ivec2(cells.len() as i32, 1), cells: cells.into() }
}

/// Shows the collision of the first chosen tile. A change goes to all of them.
fn show_collision(
    ui: &mut Ui,
    map: &Map,
    tileset: usize,
    places: &[IVec2],
    editing: &mut Editing<'_>,
) {
    let mut collision = TileCollision::of(map).by(Tile::new(tileset, places[0]));
    let (icon_rect, icon) = ui.allocate_exact_size(egui::Vec2::splat(ROW_HEIGHT), Sense::hover());
    paint_icon(ui, icon_rect, Icon::BrickWall, 13.0, colours(ui).weak_text);
    icon.on_hover_text("Collision. Painting the chosen tiles paints this too.");
    let width = ui.available_width() - 3.0 * ROW_HEIGHT;
    let chooser = |ui: &mut Ui| choose(ui, "Collision of the tiles", width, &mut collision);
    if ui.allocate_ui(vec2(width, ROW_HEIGHT), chooser).inner {
        editing.edit_map("Change the tiles' collision", |map| {
            for &place in places {
                map.tilesets[tileset].info_mut(place).collision = collision;
            }
        });
    }
}

fn show_tile_buttons(ui: &mut Ui, map: &Map, places: &[IVec2], context: &mut ToolContext<'_>) {
    let ToolContext { editing, toolbox, .. } = context;
    let tileset = toolbox.tileset;
    let first = Item::Tile(tileset, places[0].into());
    if small_icon_button(ui, Icon::Tags, "The tile's tags and properties").clicked() {
        editing.select(first);
    }
    let can_animate = (2..=AnimationFrame::MAX_COUNT as usize).contains(&places.len());
    let button = ui.add_enabled_ui(can_animate, |ui| {
        icon_button(ui, Icon::Film, "Animate these tiles", false, ROW_HEIGHT)
    });
    let button = button
        .inner
        .on_hover_text("Animate: the first of the chosen tiles shows them all in turn.")
        .on_disabled_hover_text("To animate a tile, drag over its frames or Ctrl-click them.");
    if button.clicked() {
        editing.edit_map("Animate a tile", |map| animate(tileset, places, map));
        editing.select(first);
        toolbox.choose_tiles(Stamp::single(Tile::new(tileset, places[0])), map);
    }
}
