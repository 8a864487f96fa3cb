//! The handles on the canvas: where they are, and what dragging one changes.

mod boss;
pub mod drawn;
pub mod emitter;
pub mod entity;
pub mod fields;
pub mod force_field;
pub mod hero;
pub mod wander;

use super::state::{BossGizmo, BossOffset, FieldGizmo, FieldPart, Handle, Press, ToolContext};
use crate::document::Document;
use crate::editor::model::Item;
use crate::map::{Block, Enemy, Entity};
use crate::math::{Aabb, Vec2};

/// The player can be taken within this of its centre, however small its hitbox.
const PLAYER_REACH_PX: f32 = 10.0;

/// Rounds to whole pixels, which keep files tidy. Adding zero turns -0 into 0.
fn rounded(point: Vec2) -> Vec2 {
    point.round() + Vec2::ZERO
}

pub fn undo_label(handle: Handle) -> &'static str {
    match handle {
        Handle::Player => "Move the player",
        Handle::Position(_) => "Move",
        Handle::Radius(_) | Handle::Corner { .. } | Handle::Wander(_) => "Resize",
        Handle::Field(_) => "Set a field",
        Handle::Velocity(_) | Handle::Pace(_) => "Set the velocity",
        Handle::Hero(_) => "Tune the hero",
        Handle::Point(..) | Handle::NewPoint(..) | Handle::Knot(_) => "Edit the path",
        Handle::Boss(BossGizmo { offset: BossOffset::Part(_), .. }) => "Move a part",
        Handle::Emitter(_) | Handle::ForceField(_) | Handle::Boss(_) => "Drag a handle",
    }
}

fn entity_of(handle: Handle) -> Option<usize> {
    match handle {
        Handle::Position(index)
        | Handle::Radius(index)
        | Handle::Velocity(index)
        | Handle::Pace(index)
        | Handle::Corner { index, .. }
        | Handle::Field(FieldGizmo { entity: index, .. })
        | Handle::Point(index, _)
        | Handle::NewPoint(index, _) => Some(index),
        Handle::Player
        | Handle::Hero(_)
        | Handle::Emitter(_)
        | Handle::ForceField(_)
        | Handle::Boss(_)
        | Handle::Knot(_)
        | Handle::Wander(_) => None,
    }
}

/// How far from its place on the map an entity is shown. While a wave flies along with the screen, so
/// do its start and its path, and they can be edited over the live enemies.
pub fn scroll_offset(context: &ToolContext<'_>, index: usize) -> Vec2 {
    let map = context.level().map();
    let spawn_table = context.level().spawn_table();
    let Some(table) = &spawn_table.scroll_table else { return Vec2::ZERO };
    let Some(enemy) = map.entities.get(index).and_then(Entity::enemy) else { return Vec2::ZERO };
    let spawn = &spawn_table.spawns[index];
    let kind = map.enemy_type(spawn.kind);
    if !enemy.rides_along(kind) {
        return Vec2::ZERO;
    }
    let entry_clock = table.entry_clock(enemy, kind.radius);
    let exit_clock = entry_clock.saturating_add(spawn.frames_present(enemy).unwrap_or(u32::MAX));
    let clock = context.world().stage().clock.clamp(entry_clock, exit_clock);
    table.camera_at(clock).min - table.camera_at(entry_clock).min
}

/// The gizmos of the selected enemy's type.
pub fn of_boss(context: &ToolContext<'_>) -> Vec<BossGizmo> {
    boss::gizmos(context, |index| scroll_offset(context, index))
}

/// The small handles of what is selected, and where in the document they are.
pub fn of_selection(context: &ToolContext<'_>) -> Vec<(Handle, Vec2)> {
    if let Item::Entity(index) = context.editing.selected()
        && let Some(map) = context.editing.map()
    {
        if context.editing.selection().paths().len() > 1 {
            return Vec::new();
        }
        let of_fields =
            fields::gizmos(map, index).into_iter().map(|(gizmo, at)| (Handle::Field(gizmo), at));
        return of_fields.chain(entity::gizmos(map, index)).collect();
    }
    if let Item::Player = context.editing.selected()
        && let Some(map) = context.editing.map()
    {
        return hero::gizmos(map)
            .into_iter()
            .map(|(tuned, at, _)| (Handle::Hero(tuned), at))
            .collect();
    }
    let of_emitter =
        emitter::gizmos(context).into_iter().map(|gizmo| (Handle::Emitter(gizmo), gizmo.at));
    let of_fields =
        force_field::gizmos(context).into_iter().map(|gizmo| (Handle::ForceField(gizmo), gizmo.at));
    let of_lines = drawn::gizmos(context).into_iter().map(|gizmo| (Handle::Knot(gizmo), gizmo.at));
    let corners = wander::gizmos(context).into_iter().flatten();
    let of_box = corners.map(|gizmo| (Handle::Wander(gizmo), gizmo.at));
    of_lines.chain(of_emitter).chain(of_fields).chain(of_box).collect()
}

/// The handle under `at`, and the point of the document that it moves. Things that have moved since
/// the start can be taken where they are now.
pub fn handle_at(context: &ToolContext<'_>, at: Vec2, reach_px: f32) -> Option<(Handle, Vec2)> {
    for (handle, anchor) in of_selection(context) {
        let offset = entity_of(handle).map_or(Vec2::ZERO, |index| scroll_offset(context, index));
        if (anchor + offset).distance(at) <= reach_px {
            return Some((handle, anchor));
        }
    }
    let map = context.shown_map();
    for gizmo in of_boss(context) {
        // A part can be taken anywhere on its hull.
        let radius = match gizmo.offset {
            BossOffset::Part(place) => {
                map.type_of_part(&map.enemy_types[gizmo.kind].parts[place]).radius
            }
            BossOffset::Entrance | BossOffset::Pause(_) => 0.0,
        };
        if gizmo.at.distance(at) <= radius.max(reach_px) {
            return Some((Handle::Boss(gizmo), gizmo.at));
        }
    }
    let start = Vec2::from(map.player.position);
    let to_player = start.distance(at).min(context.world().player_state().centre().distance(at));
    if to_player <= map.player.radius.max(PLAYER_REACH_PX).max(reach_px) {
        return Some((Handle::Player, start));
    }
    let index = entity_at(context, at, reach_px)?;
    Some((Handle::Position(index), map.entities.get(index)?.position()))
}

/// An entity's start comes first, then its live self, and last a region, which may cover them all.
fn entity_at(context: &ToolContext<'_>, at: Vec2, reach_px: f32) -> Option<usize> {
    let map = context.shown_map();
    let is_on = |centre: Vec2, radius: f32| centre.distance(at) <= radius.max(reach_px);
    for (index, placed) in map.entities.iter().enumerate().rev() {
        let shows_start = match placed {
            Entity::Region(_) => false,
            Entity::Body(_) => context.editing.selected() == Item::Entity(index),
            _ => true,
        };
        let extent = entity::extent(placed, map).moved(scroll_offset(context, index));
        let is_hit = if placed.type_name().is_some() || placed.size().is_some() {
            extent.contains(at) || is_on(extent.centre(), 0.0)
        } else {
            is_on(extent.centre(), extent.size().x / 2.0)
        };
        if shows_start && is_hit {
            return Some(index);
        }
    }
    let world = context.world();
    let live = world
        .enemies()
        .chain(world.bodies())
        .filter(|actor| is_on(actor.position.into(), actor.hit_radius));
    let block = world.blocks().find(|block| {
        Aabb::around(block.position.into(), Vec2::from(block.size) / 2.0).contains(at)
    });
    let id = live.last().map(|actor| actor.id).or(block.map(|block| block.id));
    if let Some(index) = id.and_then(|id| world.level.spawn_table().entity_of(id.0)) {
        return Some(index);
    }
    map.entities
        .iter()
        .rposition(|placed| matches!(placed, Entity::Region(region) if region.area().grown(reach_px / 2.0).contains(at)))
}

/// Whether `at` is on a handle that shapes the selected entity, rather than one that moves it.
pub fn is_on_entity_gizmo(context: &ToolContext<'_>, at: Vec2, reach_px: f32) -> bool {
    if context.toolbox.tool.works_on_cells() {
        return false;
    }
    match handle_at(context, at, reach_px) {
        Some((Handle::Position(_), _)) | None => false,
        Some((handle, _)) => entity_of(handle).is_some(),
    }
}

/// Moves a handle, and with an entity the others that are selected. Returns whether that was accepted.
pub fn move_handle(context: &mut ToolContext<'_>, handle: Handle, label: &str, at: Vec2) -> bool {
    let entity = context.editing.map().and_then(|map| map.entities.get(entity_of(handle)?));
    let snapped = match (handle, entity) {
        (Handle::Corner { .. }, Some(Entity::Block(_))) => context.on_grid(at),
        _ => context.snapped(at),
    };
    let selected = context.editing.selection().entities();
    let target = match handle {
        Handle::Field(FieldGizmo { entity, part: FieldPart::Reference, .. }) => {
            entity_at(context, at, 0.0).filter(|&target| target != entity)
        }
        _ => None,
    };
    context.editing.edit(label, |draft| match handle {
        Handle::Field(gizmo) => {
            // The entities that a reference only passes over need no id.
            if gizmo.part == FieldPart::Reference {
                draft.rewind();
            }
            if let Some(map) = draft.map_mut() {
                fields::move_to(gizmo, snapped, target, map);
            }
        }
        // These measure from where they were taken, so each move starts from the document then.
        Handle::Emitter(gizmo) => {
            draft.rewind();
            emitter::move_to(gizmo, at, draft);
        }
        Handle::ForceField(gizmo) => {
            draft.rewind();
            force_field::move_to(gizmo, at, draft);
        }
        Handle::Knot(gizmo) => {
            draft.rewind();
            drawn::move_to(gizmo, at, draft);
        }
        Handle::Wander(gizmo) => wander::move_to(gizmo, at, draft),
        Handle::Boss(gizmo) => {
            if let Some(map) = draft.map_mut() {
                boss::move_to(gizmo, at, map);
            }
        }
        Handle::Hero(tuned) if let Some(map) = draft.map_mut() => hero::move_to(tuned, at, map),
        Handle::Pace(index) if let Some(map) = draft.map_mut() => entity::set_pace(index, at, map),
        Handle::Radius(_) | Handle::Velocity(_) => move_on_map(handle, at, &selected, draft),
        _ => move_on_map(handle, snapped, &selected, draft),
    })
}

fn move_on_map(handle: Handle, at: Vec2, selected: &[usize], document: &mut Document) {
    match (document, entity_of(handle)) {
        (Document::Pattern(pattern), None) => pattern.stage.player = at.into(),
        (Document::Pattern(pattern), Some(_)) => pattern.stage.enemy = at.into(),
        (Document::Project(_), _) => {}
        (Document::Map(map), None) => map.player.position = at.into(),
        (Document::Map(map), Some(index)) => {
            let Some(held) = map.entities.get_mut(index) else { return };
            let before = held.position();
            entity::move_to(handle, at, held);
            if let Handle::Position(_) = handle {
                for &other in selected.iter().filter(|&&other| other != index) {
                    let other = &mut map.entities[other];
                    other.set_position(other.position() + (at - before));
                }
            }
        }
    }
}

/// Removes the point of a path that is under the pointer, if there is one.
pub fn remove_path_point(context: &mut ToolContext<'_>, press: Press) {
    const LABEL: &str = "Remove a point";
    match handle_at(context, press.at, press.reach_px) {
        Some((Handle::Point(index, point), _)) => {
            context.editing.edit_map(LABEL, |map| {
                if let Entity::Enemy(Enemy { path, .. }) | Entity::Block(Block { path, .. }) =
                    &mut map.entities[index]
                {
                    path.remove(point);
                }
            });
        }
        Some((Handle::Field(gizmo), _)) => {
            context.editing.edit_map(LABEL, |map| fields::remove(gizmo, map));
        }
        Some((Handle::Knot(gizmo), _)) if !gizmo.is_new => {
            context.editing.edit(LABEL, |draft| drawn::remove(gizmo, draft));
        }
        _ => {}
    }
}
