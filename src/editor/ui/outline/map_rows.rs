//! A map's rows in the outline.

use egui::{Response, Sense, Ui};
use lucide_icons::Icon;

use super::{INDENT, SWITCH_SIDE, or, switches_on};
use crate::editor::model::Item;
use crate::editor::model::edits::surface::Surface;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{glyph, icon_button, icon_row, list_row};
use crate::editor::tools::state::{Page, Tool, ToolContext};
use crate::editor::ui::common::paint_hull;
use crate::map::{Entity, Entry, Map};
use crate::math::FRAMES_PER_SECOND;
use crate::schema::Choice;

/// `None` is the collision grid.
pub fn rows(map: &Map, page: Page) -> Vec<Option<Item>> {
    match page {
        Page::Layers => {
            let parts = (0..map.layers.len())
                .rev()
                .map(Item::Layer)
                .chain((0..map.tilesets.len()).map(Item::Tileset));
            [Some(Item::Map), None].into_iter().chain(parts.map(Some)).collect()
        }
        Page::Entities => {
            let parts = (0..map.enemy_types.len())
                .map(Item::EnemyType)
                .chain((0..map.entities.len()).map(Item::Entity));
            [Item::Map, Item::Player].into_iter().chain(parts).map(Some).collect()
        }
    }
}

pub fn show_row(
    ui: &mut Ui,
    map: &Map,
    row: Item,
    context: &mut ToolContext<'_>,
) -> Option<Response> {
    let is_selected = context.editing.selected() == row;
    Some(match row {
        Item::Map => {
            icon_row(ui, Icon::Map, &or(&map.name, "Map settings".into()), is_selected, 0.0)
        }
        Item::Player => icon_row(ui, Icon::Navigation2, "Player", is_selected, INDENT),
        Item::Tileset(index) => icon_row(
            ui,
            Icon::Image,
            &format!("Tileset: {}", map.tilesets.get(index)?.name),
            is_selected,
            0.0,
        ),
        Item::Layer(index) => layer_row(ui, map, index, context),
        Item::EnemyType(index) => {
            let kind = map.enemy_types.get(index)?;
            let (response, icon) =
                list_row(ui, &format!("Type: {}", kind.name), is_selected, 0.0, 0.0);
            paint_hull(ui, icon, kind);
            response
        }
        Item::Entity(index) => {
            let (icon, title) = icon_and_title(map.entities.get(index)?, index);
            icon_row(
                ui,
                icon,
                &title,
                is_selected || context.editing.selection().has_entity(index),
                INDENT,
            )
        }
        _ => return None,
    })
}

fn icon_and_title(entity: &Entity, index: usize) -> (Icon, String) {
    let (icon, what) = match entity {
        Entity::Enemy(enemy) => {
            let count =
                if enemy.count > 1 { format!("{} × ", enemy.count) } else { String::new() };
            let when = if let Entry::Frame(clock) = enemy.entry {
                format!(" at {:.1} s", clock as f32 / FRAMES_PER_SECOND as f32)
            } else {
                format!(" {}", index + 1)
            };
            return (
                Icon::Hexagon,
                or(&enemy.name, format!("{count}{}{when}", or(&enemy.kind, "Enemy".into()))),
            );
        }
        Entity::Body(body) => (if body.fixed { Icon::CircleX } else { Icon::Volleyball }, "Body"),
        Entity::Pickup(_) => (Icon::Gem, "Pickup"),
        Entity::Marker(_) => (Icon::MapPin, "Marker"),
        Entity::Region(region) if region.kind == crate::map::RegionKind::Other => {
            (Icon::Flag, "Region")
        }
        Entity::Region(region) => (Icon::Flag, region.kind.variant().label),
    };
    (icon, or(entity.name(), format!("{what} {}", index + 1)))
}

/// The row of the surface that the tools paint on is lit.
fn surface_row(
    ui: &mut Ui,
    surface: Surface,
    icon: Icon,
    title: &str,
    switches: f32,
    context: &mut ToolContext<'_>,
) -> Response {
    let is_painted = context.toolbox.surface == surface;
    let (response, place) = list_row(ui, title, is_painted, INDENT, switches * SWITCH_SIDE);
    let colour = if is_painted { colours(ui).accent } else { colours(ui).weak_text };
    ui.painter().text(
        place.center(),
        egui::Align2::CENTER_CENTER,
        glyph(icon),
        egui::FontId::proportional(13.0),
        colour,
    );
    if response.clicked() {
        context.toolbox.surface = surface;
        context.toolbox.marquee = None;
        if !context.toolbox.tool.works_on_cells() {
            context.toolbox.take_up(Tool::Brush);
        }
    }
    response
}

fn switch(ui: &mut Ui, icon: Icon, verb: &str, title: &str, stands_out: bool) -> bool {
    icon_button(ui, icon, &format!("{verb} {title}"), stands_out, SWITCH_SIDE)
        .on_hover_text(verb)
        .clicked()
}

fn eye(ui: &mut Ui, is_visible: bool, title: &str) -> bool {
    if is_visible {
        switch(ui, Icon::Eye, "Hide", title, false)
    } else {
        switch(ui, Icon::EyeOff, "Show", title, false)
    }
}

pub fn collision_row(ui: &mut Ui, map: &Map, context: &mut ToolContext<'_>) {
    let response = surface_row(ui, Surface::Collision, Icon::BrickWall, "Collision", 1.0, context);
    if response.clicked() {
        context.editing.select(Item::Map);
    }
    if !map.layers.is_empty()
        && eye(&mut switches_on(ui, &response), map.shows_collision, "the collision")
    {
        context.editing.edit_map("Show or hide the collision", |map| {
            map.shows_collision = !map.shows_collision
        });
    }
}

fn layer_row(ui: &mut Ui, map: &Map, index: usize, context: &mut ToolContext<'_>) -> Response {
    let layer = &map.layers[index];
    let title = or(&map.layers[index].name, format!("Layer {}", index + 1));
    let icon = if layer.dressed_by.is_some() { Icon::WandSparkles } else { Icon::Layers };
    let response =
        surface_row(ui, Surface::Layer(index), icon, &title, 2.0, context).interact(Sense::drag());
    let mut switches = switches_on(ui, &response);
    if eye(&mut switches, layer.visible, &title) {
        context.editing.edit_map("Show or hide a layer", |map| {
            map.layers[index].visible = !map.layers[index].visible
        });
    }
    let (icon, verb) = if layer.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if switch(&mut switches, icon, verb, &title, layer.locked) {
        context.editing.edit_map("Lock or unlock a layer", |map| {
            map.layers[index].locked = !map.layers[index].locked
        });
    }
    super::reorder_by_drag(
        ui,
        &response,
        Item::Layer(index),
        (None, map.layers.len() - index),
        context,
    );
    response
}
