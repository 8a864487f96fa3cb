//! The sheet from which a terrain's diagram or a rule gets its tiles.

use egui::{Sides, Ui, vec2};

use super::sheet::{PickedTiles, Sheet};
use super::tileset_bar;
use crate::editor::commands::Action;
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::model::edits::{rules, terrains, tilesets};
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::number_box;
use crate::editor::tools::state::ToolContext;
use crate::map::{Map, Slot, Tile, Variants};
use crate::math::IVec2;
use crate::schema::Field;

const TILE_SIDE: Field = Field::new("Tile size of the sheet").count(1, 1024);

/// Whether clicks on a sheet give tiles to this item.
pub fn serves(item: Item) -> bool {
    matches!(item, Item::Terrain(_) | Item::Rule(..))
}

pub fn show(ui: &mut Ui, map: &Map, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let has_tiles = tileset_bar::show(ui, map, context, actions);
    let tileset = context.toolbox.tileset;
    if tileset < map.tilesets.len() {
        ui.horizontal(|ui| {
            show_tile_side(ui, map, tileset, &mut context.editing);
            Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.weak("Shift-click adds a variant."),
                |ui| show_done_button(ui, context),
            );
        });
    }
    if !has_tiles {
        return;
    }
    let selected = context.editing.selected();
    let in_use = tiles_in_use(selected, context.toolbox.slot, map).into_iter();
    let chosen: Vec<IVec2> =
        in_use.filter(|tile| tile.tileset() == Some(tileset)).map(Tile::place).collect();
    let sheet = Sheet { map, art: &context.live.art, tileset, chosen: &chosen, shows_grid: true };
    let picked = sheet.show(ui, &mut context.toolbox.palette_tile_side);
    let Some(PickedTiles { tiles, is_final: true }) = picked else { return };
    let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
    match selected {
        Item::Terrain(index) => fill_diagram(context, index, &tiles, adds),
        Item::Rule(layer, index) => {
            context.editing.edit("Give a rule its tiles", |draft| {
                let rule = draft.map_mut().and_then(|map| rules::rule_mut(map, layer, index));
                let outcome = rule.map_or(Ok(()), |rule| rules::set_tiles(rule, &tiles, adds));
                draft.require(outcome);
            });
        }
        _ => {}
    }
}

fn show_tile_side(ui: &mut Ui, map: &Map, tileset: usize, editing: &mut Editing<'_>) {
    let old_px = map.tilesets[tileset].tile_size[0] as u32;
    let mut side_px = old_px;
    let number = number_box(&TILE_SIDE, &mut side_px, false).prefix("tiles of ").suffix(" px");
    ui.add(number.min_size(vec2(104.0, ROW_HEIGHT)))
        .accessible_name(TILE_SIDE.label)
        .on_hover_text("The side of a tile on this sheet. It is scaled to fill a cell of the map.");
    if side_px != old_px {
        editing
            .edit_map("Change the tile size", |map| tilesets::set_tile_side(tileset, side_px, map));
    }
}

fn show_done_button(ui: &mut Ui, context: &mut ToolContext<'_>) {
    if ui.button("Done").on_hover_text("Back to the layer and its palette.").clicked() {
        context.editing.select(context.toolbox.surface.layer().map_or(Item::Map, Item::Layer));
    }
}

/// The tiles of a rule, or of a terrain's chosen slot.
fn tiles_in_use(item: Item, slot: Slot, map: &Map) -> Vec<Tile> {
    let listed = |variants: &Variants| variants.0.iter().map(|variant| variant.tile).collect();
    match item {
        Item::Terrain(index) => {
            map.terrains[index].diagram.0.get(&slot).map(listed).unwrap_or_default()
        }
        Item::Rule(layer, index) => {
            let rule = &map.layers[layer].rules()[index];
            let mut tiles: Vec<Tile> = listed(&rule.tiles);
            tiles.extend(rule.stamp.occupied().map(|(_, tile)| tile));
            tiles
        }
        _ => Vec::new(),
    }
}

/// Fills the chosen slot, and goes on to the next of the usual ones that is empty.
fn fill_diagram(context: &mut ToolContext<'_>, terrain: usize, tiles: &Stamp, adds: bool) {
    let slot = context.toolbox.slot;
    let mut next = None;
    context.editing.edit_map("Fill the diagram", |map| {
        let diagram = &mut map.terrains[terrain].diagram;
        terrains::fill_diagram(diagram, slot, tiles, adds);
        next = terrains::next_empty_slot(diagram, slot).filter(|_| !adds);
    });
    context.toolbox.slot = next.unwrap_or(slot);
}
