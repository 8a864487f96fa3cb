//! A map's rows in the outline.

use egui::{Align2, FontId, Response, Role, Sense, StrokeKind, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::widgets::{INDENT, SWITCH_SIDE, Sibling, reorder_by_drag, switches_on, with_kind};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::{Editing, Item};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button, icon_row, list_row};
use crate::editor::tools::state::{Tool, Toolbox};
use crate::editor::ui::common::paint_hull;
use crate::map::{Entity, Map};

/// Shows the row of the map itself, or of a part of it that is in no pattern.
pub fn show(
    ui: &mut Ui,
    map: &Map,
    item: Item,
    title: &str,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Option<Response> {
    let is_selected = editing.selection().has(item);
    let row = match item {
        Item::Map => icon_row(ui, Icon::Map, title, is_selected, 0.0),
        Item::Player => icon_row(ui, Icon::Navigation2, title, is_selected, 0.0),
        Item::Tileset(_) => {
            let row = icon_row(ui, Icon::Image, title, is_selected, INDENT);
            with_kind(row, "Tileset", title, is_selected)
        }
        Item::Layer(index) => show_layer(ui, map, index, title, editing, toolbox),
        Item::EnemyType(index) => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_hull(ui, icon_rect, map.enemy_types.get(index)?);
            with_kind(row, "Type", title, is_selected)
        }
        Item::Entity(index) if let Some(enemy) = map.entities.get(index)?.enemy() => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_hull(ui, icon_rect, map.type_of(enemy));
            row
        }
        Item::Entity(index) => {
            icon_row(ui, entity_icon(map.entities.get(index)?), title, is_selected, INDENT)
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

pub fn show_collision(
    ui: &mut Ui,
    map: &Map,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let row = surface_row(
        ui,
        Surface::Collision,
        Icon::BrickWall,
        "Collision",
        SWITCH_SIDE,
        editing.selected(),
        toolbox,
    );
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
    title: &str,
    editing: &mut Editing<'_>,
    toolbox: &mut Toolbox,
) -> Response {
    let layer = &map.layers[index];
    let icon = if layer.dressed_by.is_some() { Icon::WandSparkles } else { Icon::Layers };
    let row = surface_row(
        ui,
        Surface::Layer(index),
        icon,
        title,
        2.0 * SWITCH_SIDE,
        editing.selected(),
        toolbox,
    );
    let row = row.interact(Sense::drag());
    let mut switches = switches_on(ui, &row);
    if eye_switch(&mut switches, layer.visible, title).clicked() {
        editing.edit_map("Show or hide a layer", |map| map.layers[index].visible = !layer.visible);
    }
    if lock_switch(&mut switches, layer.locked, title).clicked() {
        editing.edit_map("Lock or unlock a layer", |map| map.layers[index].locked = !layer.locked);
    }
    // The last layer is listed first.
    let sibling =
        Sibling { item: Item::Layer(index), parent: None, place: map.layers.len() - index };
    reorder_by_drag(ui, &row, sibling, editing);
    row
}

/// Adds a row that is outlined while the tools paint on `surface`. A click turns them to it.
fn surface_row(
    ui: &mut Ui,
    surface: Surface,
    icon: Icon,
    title: &str,
    switches_width: f32,
    selected: Item,
    toolbox: &mut Toolbox,
) -> Response {
    let is_painted = toolbox.surface == surface;
    let indent = if surface == Surface::Collision { 0.0 } else { INDENT };
    let is_selected = matches!(surface, Surface::Layer(index) if selected == Item::Layer(index));
    let (row, icon_rect) = list_row(ui, title, is_selected, indent, switches_width);
    row.widget_info(|| WidgetInfo::selected(Role::Button, true, is_painted, title));
    if is_painted {
        ui.painter().rect_stroke(row.rect, 4.0, (1.0, colours(ui).accent), StrokeKind::Inside);
    }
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
