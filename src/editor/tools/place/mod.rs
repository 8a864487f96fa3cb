//! The tools that place the player and entities.

use super::gizmos;
use super::state::{Gesture, Handle, Press, Tool, ToolContext};
use crate::editor::model::Item;
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::model::edits::waves::FlightPath;
use crate::map::{Block, Body, Entity, Entry, Map, Marker, Pickup, PickupKind, Region};
use crate::math::Vec2;

/// A flyer that is put this near the screen of a scrolling stage enters at the playhead.
const ENTRY_MARGIN_PX: f32 = 64.0;

fn label_for(choice: &EntityChoice) -> &'static str {
    if let EntityChoice::EntityType(_) = choice { "Place an entity" } else { "Place an enemy" }
}

/// Places something, and takes hold of the part of it that the rest of the drag sets.
pub(super) fn begin(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    let at = context.snapped(press.at);
    let position = at.into();
    let label;
    let handle = match context.toolbox.tool {
        Tool::Player => {
            label = "Place the player";
            gizmos::move_handle(context, Handle::Player, label, at);
            context.editing.select(Item::Player);
            Handle::Player
        }
        Tool::Enemy => {
            let choice = context.toolbox.enemy.clone();
            label = label_for(&choice);
            Handle::Position(place_enemy(context, &choice, press.at)?)
        }
        Tool::Body => {
            label = "Place a body";
            Handle::Velocity(add(context, label, |_| {
                Entity::Body(Body { position, ..Body::default() })
            })?)
        }
        Tool::Pickup => {
            label = "Place a pickup";
            let mut pickup =
                Pickup { position, kind: context.toolbox.pickup_kind, ..Pickup::default() };
            if pickup.kind != PickupKind::Score {
                pickup.amount = 1;
            }
            Handle::Position(add(context, label, |_| Entity::Pickup(pickup))?)
        }
        Tool::Marker => {
            label = "Place a marker";
            Handle::Position(add(context, label, |_| {
                Entity::Marker(Marker { position, ..Marker::default() })
            })?)
        }
        Tool::Region => {
            label = "Place a region";
            let region =
                Region { position, kind: context.toolbox.region_kind, ..Region::default() };
            Handle::Corner { index: add(context, label, |_| Entity::Region(region))?, opposite: at }
        }
        Tool::Block => {
            label = "Place a block";
            let opposite = context.on_grid(press.at);
            let block = Block { position: opposite.into(), ..Block::default() };
            Handle::Corner { index: add(context, label, |_| Entity::Block(block))?, opposite }
        }
        _ => return None,
    };
    Some(Gesture::drag(handle, label, press, press.at))
}

/// Places what was chosen in the library, and returns its index.
pub fn place_enemy(
    context: &mut ToolContext<'_>,
    choice: &EntityChoice,
    at: Vec2,
) -> Option<usize> {
    let position = context.snapped(at);
    let clock = context.world().stage().clock;
    let playfield = context.world().stage().playfield;
    add(context, label_for(choice), |map| {
        let mut entity = choice.make(position, map);
        let Some(enemy) = entity.enemy_mut() else { return entity };
        let kind = map.type_of(enemy);
        let is_flyer = !kind.is_on_ground() && !kind.holds_scroll;
        if is_flyer
            && playfield.grown(ENTRY_MARGIN_PX).contains(at)
            && let Some(table) = map.scroll_table()
        {
            // Waves are placed against the scroll at the default rank, which may not be the one on show.
            let correction = (table.camera_at(clock).min - playfield.min).round();
            enemy.entry = Entry::Frame(clock);
            enemy.position = (position + correction).into();
            if !playfield.contains(position) {
                FlightPath::into_view(enemy, &table).give_to(enemy, &table);
            }
        }
        entity
    })
}

/// Adds an entity and selects it. Returns its index, unless the map is full.
fn add(
    context: &mut ToolContext<'_>,
    label: &str,
    make: impl FnOnce(&mut Map) -> Entity,
) -> Option<usize> {
    let index = context.editing.map()?.entities.len();
    let is_added = context.editing.edit(label, |draft| {
        let Some(map) = draft.map_mut() else { return };
        let entity = make(map);
        map.entities.push(entity);
        draft.select(Item::Entity(index));
    });
    is_added.then_some(index)
}
