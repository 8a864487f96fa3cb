//! A map's rows in the outline.

use egui::{Response, Ui};
use lucide_icons::Icon;

use super::widgets::INDENT;
use crate::editor::model::Item;
use crate::editor::support::widgets::{icon_row, list_row, with_kind};
use crate::editor::ui::common::{paint_block, paint_entity_type, paint_hull, paint_terrain};
use crate::map::{Entity, Map};
use crate::scene::Art;

/// Shows the row of the map itself, or of a part of it that is in no pattern and no layer.
pub fn show(
    ui: &mut Ui,
    map: &Map,
    item: Item,
    title: &str,
    art: &Art,
    is_selected: bool,
) -> Option<Response> {
    let row = match item {
        Item::Map => icon_row(ui, Icon::Map, title, is_selected, 0.0),
        Item::Player => icon_row(ui, Icon::Navigation2, title, is_selected, 0.0),
        Item::Tileset(_) => {
            let row = icon_row(ui, Icon::Image, title, is_selected, INDENT);
            with_kind(row, "Tileset", title, is_selected)
        }
        Item::Flag(_) => {
            let row = icon_row(ui, Icon::ToggleRight, title, is_selected, INDENT);
            with_kind(row, "Flag", title, is_selected)
        }
        Item::Terrain(index) => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_terrain(ui, icon_rect, map.terrains.get(index)?, art);
            with_kind(row, "Terrain", title, is_selected)
        }
        Item::Stamp(index) => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_block(ui, icon_rect.shrink(1.0), &map.stamps.get(index)?.tiles, art);
            with_kind(row, "Stamp", title, is_selected)
        }
        Item::EntityType(index) => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_entity_type(ui, icon_rect, map.entity_types.get(index)?, map, art);
            with_kind(row, "Entity type", title, is_selected)
        }
        Item::Entity(index) if let Some(kind) = map.entity_type_of(map.entities.get(index)?) => {
            let (row, icon_rect) = list_row(ui, title, is_selected, INDENT, 0.0);
            paint_entity_type(ui, icon_rect, kind, map, art);
            row
        }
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
        Entity::Block(block) if block.is_door() => Icon::DoorClosed,
        Entity::Block(_) => Icon::BrickWall,
        Entity::Pickup(pickup) if pickup.sets.is_some() => Icon::KeyRound,
        Entity::Pickup(_) => Icon::Gem,
        Entity::Marker(_) => Icon::MapPin,
        Entity::Region(_) => Icon::Flag,
    }
}
