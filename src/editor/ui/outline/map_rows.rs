//! A map's rows in the outline.

use egui::{Align2, FontId, Response, Sense, Ui};
use lucide_icons::Icon;

use super::widgets::{INDENT, SWITCH_SIDE, Sibling, name_or, reorder_by_drag, switches_on};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button, icon_row, list_row};
use crate::editor::tools::state::{Tool, Toolbox};
use crate::editor::ui::common::paint_hull;
use crate::map::{Enemy, Entity, Entry, Map, RegionKind};
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Choice;

/// Shows the row of the map itself, or of a part of it that is in no pattern.
pub fn show(
    ui: &mut Ui,
    map: &Map,
    item: Item,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Option<Response> {
    let is_selected = editing.selected() == item;
    let row = match item {
        Item::Map => icon_row(ui, Icon::Map, &name_or(&map.name, "Map settings"), is_selected, 0.0),
        Item::Player => icon_row(ui, Icon::Navigation2, "Player", is_selected, INDENT),
        Item::Tileset(index) => {
            let title = format!("Tileset: {}", map.tilesets.get(index)?.name);
            icon_row(ui, Icon::Image, &title, is_selected, 0.0)
        }
        Item::Layer(index) => show_layer(ui, map, index, editing, toolbox),
        Item::EnemyType(index) => {
            let enemy_type = map.enemy_types.get(index)?;
            let title = format!("Type: {}", enemy_type.name);
            let (row, icon_rect) = list_row(ui, &title, is_selected, 0.0, 0.0);
            paint_hull(ui, icon_rect, enemy_type);
            row
        }
        Item::Entity(index) => {
            let entity = map.entities.get(index)?;
            let is_selected = is_selected || editing.selection().has_entity(index);
            icon_row(ui, entity_icon(entity), &entity_title(entity, index), is_selected, INDENT)
        }
        _ => return None,
    };
    Some(row)
}

fn entity_icon(entity: &Entity) -> Icon {
    match entity {
        Entity::Enemy(_) => Icon::Hexagon,
        Entity::Body(body) if body.fixed => Icon::CircleX,
        Entity::Body(_) => Icon::Volleyball,
        Entity::Pickup(_) => Icon::Gem,
        Entity::Marker(_) => Icon::MapPin,
        Entity::Region(_) => Icon::Flag,
    }
}

/// An entity's name, or else what it is.
fn entity_title(entity: &Entity, index: usize) -> String {
    let what = match entity {
        Entity::Enemy(enemy) => return name_or(&enemy.name, describe_enemy(enemy, index)),
        Entity::Body(_) => "Body",
        Entity::Pickup(_) => "Pickup",
        Entity::Marker(_) => "Marker",
        Entity::Region(region) if region.kind == RegionKind::Other => "Region",
        Entity::Region(region) => region.kind.variant().label,
    };
    name_or(entity.name(), format!("{what} {}", index + 1))
}

fn describe_enemy(enemy: &Enemy, index: usize) -> String {
    let count = if enemy.count > 1 { format!("{} × ", enemy.count) } else { String::new() };
    let type_name = name_or(&enemy.kind, "Enemy");
    match enemy.entry {
        Entry::Frame(clock) => {
            let seconds = clock as f32 / FRAMES_PER_SECOND as f32;
            format!("{count}{type_name} at {seconds:.1} s")
        }
        Entry::InView => format!("{count}{type_name} {}", index + 1),
    }
}

pub fn show_collision(
    ui: &mut Ui,
    map: &Map,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let row =
        surface_row(ui, Surface::Collision, Icon::BrickWall, "Collision", SWITCH_SIDE, toolbox);
    if row.clicked() {
        editing.select(Item::Map);
    }
    if !map.layers.is_empty() {
        let mut switches = switches_on(ui, &row);
        if eye_switch(&mut switches, map.shows_collision, "the collision").clicked() {
            editing.edit_map("Show or hide the collision", |map| {
                map.shows_collision = !map.shows_collision;
            });
        }
    }
    row
}

fn show_layer(
    ui: &mut Ui,
    map: &Map,
    index: usize,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let layer = &map.layers[index];
    let title = name_or(&layer.name, format!("Layer {}", index + 1));
    let icon = if layer.dressed_by.is_some() { Icon::WandSparkles } else { Icon::Layers };
    let row = surface_row(ui, Surface::Layer(index), icon, &title, 2.0 * SWITCH_SIDE, toolbox);
    let row = row.interact(Sense::drag());
    let mut switches = switches_on(ui, &row);
    if eye_switch(&mut switches, layer.visible, &title).clicked() {
        editing.edit_map("Show or hide a layer", |map| map.layers[index].visible = !layer.visible);
    }
    if lock_switch(&mut switches, layer.locked, &title).clicked() {
        editing.edit_map("Lock or unlock a layer", |map| map.layers[index].locked = !layer.locked);
    }
    // The last layer is listed first.
    let sibling =
        Sibling { item: Item::Layer(index), parent: None, place: map.layers.len() - index };
    reorder_by_drag(ui, &row, sibling, editing);
    row
}

/// Adds a row that is lit while the tools paint on `surface`. A click turns them to it.
fn surface_row(
    ui: &mut Ui,
    surface: Surface,
    icon: Icon,
    title: &str,
    switches_width: f32,
    toolbox: &mut Toolbox,
) -> Response {
    let is_painted = toolbox.surface == surface;
    let (row, icon_rect) = list_row(ui, title, is_painted, INDENT, switches_width);
    let colour = if is_painted { colours(ui).accent } else { colours(ui).weak_text };
    let font = FontId::proportional(13.0);
    ui.painter().text(icon_rect.center(), Align2::CENTER_CENTER, glyph(icon), font, colour);
    if row.clicked() {
        toolbox.surface = surface;
        toolbox.marquee = None;
        if !toolbox.tool.works_on_cells() {
            toolbox.take_up(Tool::Brush);
        }
    }
    row
}

fn eye_switch(ui: &mut Ui, is_visible: bool, title: &str) -> Response {
    if is_visible {
        switch(ui, Icon::Eye, "Hide", title, false)
    } else {
        switch(ui, Icon::EyeOff, "Show", title, false)
    }
}

fn lock_switch(ui: &mut Ui, is_locked: bool, title: &str) -> Response {
    if is_locked {
        switch(ui, Icon::Lock, "Unlock", title, true)
    } else {
        switch(ui, Icon::LockOpen, "Lock", title, false)
    }
}

fn switch(ui: &mut Ui, icon: Icon, verb: &str, title: &str, is_lit: bool) -> Response {
    icon_button(ui, icon, &format!("{verb} {title}"), is_lit, SWITCH_SIDE).on_hover_text(verb)
}
