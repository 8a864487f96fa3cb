//! The terrains to paint with, and the shapes that their ground can have.

use egui::{Align, Layout, ScrollArea, Ui, UiBuilder};
use lucide_icons::Icon;

use super::cell_palette::choose_cell;
use crate::collision::tiles::Cell;
use crate::editor::commands::{Action, Command};
use crate::editor::model::Item;
use crate::editor::model::edits::stamp::{CellContents, Stamp};
use crate::editor::support::theme::ROW_HEIGHT;
use crate::editor::support::widgets::{caption, hint, icon_button, icon_row, list_row, with_kind};
use crate::editor::tools::state::ToolContext;
use crate::editor::ui::common::paint_terrain;
use crate::map::{Map, TerrainId, TerrainSource};
use crate::math::IVec2;

/// Shows what can be painted on the layer with this index.
pub fn show(
    ui: &mut Ui,
    map: &Map,
    layer: usize,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let source = TerrainSource::of(map, &map.layers[layer]);
    let stamp = context.toolbox.stamp();
    let held = (stamp.size == IVec2::ONE).then(|| stamp.cells[0]);
    let held_terrain = held.map(|contents| contents.terrain);
    let has_block = source.walls == Some(TerrainId::NONE);
    let list =
        ScrollArea::vertical().id_salt("terrains").auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let is_held = held_terrain == Some(TerrainId::NONE);
            if has_block
                && !map.terrains.is_empty()
                && icon_row(ui, Icon::BrickWall, "Walls", is_held, 0.0).clicked()
            {
                choose_terrain(TerrainId::NONE, map, context);
            }
            for index in 0..map.terrains.len() {
                show_terrain(ui, map, index, held_terrain == Some(TerrainId::new(index)), context);
            }
        });
        if map.terrains.is_empty() && !has_block {
            hint(ui, "This map has no terrain yet.");
            if ui.button(Command::AddTerrain.entry().label).clicked() {
                actions.push(Command::AddTerrain.into());
            }
            return;
        }
        let terrain = held_terrain.unwrap_or_default();
        let has_shapes = source.terrain(terrain).is_none_or(|own| own.collision != Cell::Empty);
        if has_shapes && source.collision.is_some() {
            caption(ui, "Shape");
            if let Some(cell) = choose_cell(ui, held.map(|contents| contents.cell)) {
                context.toolbox.choose(Stamp::single(CellContents {
                    cell,
                    terrain,
                    ..CellContents::NONE
                }));
            }
        }
    });
}

fn show_terrain(
    ui: &mut Ui,
    map: &Map,
    index: usize,
    is_held: bool,
    context: &mut ToolContext<'_>,
) {
    let terrain = &map.terrains[index];
    let (row, icon_rect) = list_row(ui, &terrain.name, is_held, 0.0, ROW_HEIGHT);
    paint_terrain(ui, icon_rect, terrain, &context.live.art);
    let corner = UiBuilder::new().max_rect(row.rect).layout(Layout::right_to_left(Align::Center));
    let name = format!("Edit the tiles of {}", terrain.name);
    let pencil = icon_button(&mut ui.new_child(corner), Icon::Pencil, &name, false, ROW_HEIGHT);
    if pencil.on_hover_text("Edit its tiles").clicked() {
        context.editing.select(Item::Terrain(index));
    }
    if with_kind(row, "Paint", &terrain.name, is_held).clicked() {
        choose_terrain(TerrainId::new(index), map, context);
    }
}

fn choose_terrain(terrain: TerrainId, map: &Map, context: &mut ToolContext<'_>) {
    context.toolbox.load_terrain(terrain, map);
    context.toolbox.choose(context.toolbox.stamp().clone());
}
