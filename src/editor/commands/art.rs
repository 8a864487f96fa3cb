//! The commands that add to a map's art.

use crate::editor::model::Item;
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{entity_types, groups, rules, terrains, tilesets};
use crate::editor::tools::state::{Tool, ToolContext};
use crate::map::{EntityType, Map};

/// Adds something to the map, and selects it.
fn add(context: &mut ToolContext<'_>, label: &str, add: impl FnOnce(&mut Map) -> Option<Item>) {
    context.editing.edit(label, |draft| {
        if let Some(item) = draft.map_mut().and_then(add) {
            draft.select(item);
        }
    });
}

/// Adds a layer, and readies the brush so that the next stroke shows on it.
fn add_layer_to_paint_on(
    context: &mut ToolContext<'_>,
    add_layer: impl FnOnce(&mut Map) -> Option<usize>,
) {
    add(context, "Add a layer", |map| add_layer(map).map(Item::Layer));
    context.toolbox.follow(context.editing.selected(), context.editing.document());
    // The new layer may have the index of the one that was selected.
    if let Item::Layer(index) = context.editing.selected() {
        context.toolbox.surface = Surface::of_layer(context.shown_map(), index);
    }
    context.toolbox.take_up(Tool::Brush);
}

pub fn add_layer(context: &mut ToolContext<'_>, is_auto_tiled: bool) {
    let tileset = context.toolbox.tileset;
    add_layer_to_paint_on(context, |map| tilesets::add_layer(is_auto_tiled, tileset, map));
}

pub fn add_terrain_layer(context: &mut ToolContext<'_>) {
    add_layer_to_paint_on(context, |map| Some(terrains::add_terrain_layer(map)));
}

pub fn add_sky(context: &mut ToolContext<'_>) {
    add(context, "Add a sky", |map| tilesets::add_sky(map).map(Item::Layer));
}

pub fn add_terrain(context: &mut ToolContext<'_>) {
    add(context, "Add a terrain", |map| Some(Item::Terrain(terrains::add_terrain(map))));
}

/// The layer that a new rule would go on: the one that is painted on, or else the front one with terrains.
pub fn layer_for_rule(context: &ToolContext<'_>) -> Option<usize> {
    let map = context.editing.map()?;
    let own = context.toolbox.surface.layer().filter(|&index| map.layers[index].is_auto_tiled());
    own.or_else(|| terrains::terrain_layers(map).next())
}

pub fn add_rule(context: &mut ToolContext<'_>) {
    let Some(layer) = layer_for_rule(context) else { return };
    add(context, "Add a rule", |map| {
        rules::add_rule(&mut map.layers[layer]);
        Some(Item::Rule(layer, 0))
    });
}

/// Puts the selected layer in a new group.
pub fn add_group(context: &mut ToolContext<'_>) {
    if let Item::Layer(layer) = context.editing.selected() {
        add(context, "Add a group", |map| Some(Item::Group(groups::add_group(layer, map))));
    }
}

/// Saves the tiles that the brush holds.
pub fn save_stamp(context: &mut ToolContext<'_>) {
    match context.toolbox.tile_stamp().to_tiles() {
        Ok(tiles) => {
            add(context, "Save a stamp", |map| Some(Item::Stamp(tilesets::add_stamp(tiles, map))));
        }
        Err(cause) => context.editing.refuse(cause),
    }
}

pub fn add_entity_type(context: &mut ToolContext<'_>) {
    add(context, "Add an entity type", |map| {
        let kind =
            EntityType { name: "thing".to_owned(), size: map.cell_size, ..EntityType::default() };
        Some(Item::EntityType(entity_types::add_entity_type(kind, map)))
    });
}
