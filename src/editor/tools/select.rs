//! The select tool: what a press takes hold of, selects or shows the numbers of.

use super::gizmos;
use super::pick::{pick_contact, select_emitter};
use super::state::{FieldGizmo, FieldPart, Gesture, Handle, Pick, Press, ToolContext};
use crate::collision::Capsule;
use crate::editor::model::Item;
use crate::editor::preview::lookup;
use crate::math::{Aabb, Vec2};
use crate::sim::{Bullet, ContactReport, World};

/// A contact is taken within this share of the usual reach.
const CONTACT_REACH: f32 = 0.7;

pub(super) fn press(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    // A contact lies on the rim of what it struck, so it must win there, but only when paused.
    if !context.preview.is_playing
        && let Some(report) = contact_at(context, press)
    {
        pick_contact(context, report);
        return None;
    }
    context.toolbox.pick = None;
    if let Some((handle, anchor)) = gizmos::handle_at(context, press.at, press.reach_px) {
        return take_hold(context, handle, anchor, press);
    }
    if let Some(bullet) = bullet_at(context.world(), press) {
        let emitter = bullet.emitter();
        context.toolbox.pick = Some(Pick::Bullet(bullet.id()));
        let item =
            lookup::item_of_emitter(context.editing.document(), &context.world().level, emitter);
        match item {
            Some(item @ Item::Emitter(..)) if press.is_shift_held => context.editing.toggle(item),
            _ => select_emitter(context, emitter),
        }
        return None;
    }
    if context.editing.map().is_some() {
        return Some(Gesture::SelectEntities {
            from: press.at,
            to: press.at,
            adds: press.is_shift_held,
        });
    }
    context.editing.select(Item::Pattern(None));
    None
}

fn contact_at(context: &ToolContext<'_>, press: Press) -> Option<ContactReport> {
    let distance = |report: &ContactReport| report.contact.point.distance(press.at);
    let contacts = context.preview.snapshot.contact_history.contacts.iter();
    let nearest = contacts
        .filter(|report| {
            report.frame == context.world().frame() && context.preview.filter.passes(report)
        })
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(nearest) < press.reach_px * CONTACT_REACH).then_some(*nearest)
}

/// The bullet or laser whose drawn edge is nearest, if that is within reach.
fn bullet_at(world: &World, press: Press) -> Option<Bullet<'_>> {
    let mut nearest = None;
    let mut nearest_gap = press.reach_px;
    for bullet in world.bullets() {
        let gap = Vec2::from(bullet.position()).distance(press.at) - bullet.size();
        if gap < nearest_gap {
            nearest = Some(bullet);
            nearest_gap = gap;
        }
    }
    for laser in world.lasers() {
        for ends in laser.state.segments() {
            let on_axis = Capsule { ends, radius: 0.0 }.nearest(press.at).centre;
            let gap = on_axis.distance(press.at) - laser.size();
            if gap < nearest_gap {
                nearest = Some(laser.bullet());
                nearest_gap = gap;
            }
        }
    }
    nearest
}

fn take_hold(
    context: &mut ToolContext<'_>,
    mut handle: Handle,
    anchor: Vec2,
    press: Press,
) -> Option<Gesture> {
    let label = gizmos::undo_label(handle);
    let editing = &mut context.editing;
    match handle {
        Handle::ForceField(gizmo) => editing.select(Item::ForceField(gizmo.slot, gizmo.index)),
        _ if editing.map().is_none() => {}
        Handle::Player => editing.select(Item::Player),
        Handle::Position(index) if press.is_shift_held => {
            editing.toggle(Item::Entity(index));
            return None;
        }
        Handle::Position(index) if editing.selection().has_entity(index) => {
            let group = editing.selection().entities();
            editing.select_entities(group.into_iter().chain([index]));
        }
        Handle::Position(index) => editing.select_entities([index]),
        Handle::NewPoint(index, point) => {
            if !gizmos::move_handle(context, handle, label, anchor) {
                return None;
            }
            handle = Handle::Point(index, point);
        }
        Handle::Field(gizmo @ FieldGizmo { part: FieldPart::NewPoint(point), .. }) => {
            if !gizmos::move_handle(context, handle, label, anchor) {
                return None;
            }
            handle = Handle::Field(FieldGizmo { part: FieldPart::Point(point), ..gizmo });
        }
        _ => {}
    }
    let player = context.world().player_state().centre();
    let is_on_live_player =
        handle == Handle::Player && player.distance(press.at) <= anchor.distance(press.at);
    if is_on_live_player && context.preview.is_playing {
        return Some(Gesture::Steer { offset: player - press.at });
    }
    Some(Gesture::drag(handle, label, press, anchor))
}

/// Selects the entities that are shown within an area, or adds them to the selection.
pub(super) fn entities_within(context: &mut ToolContext<'_>, area: Aabb, adds: bool) {
    let Some(map) = context.editing.map() else { return };
    let mut selected = if adds { context.editing.selection().entities() } else { Vec::new() };
    for (index, entity) in map.entities.iter().enumerate() {
        if area.contains(entity.position() + gizmos::scroll_offset(context, index)) {
            selected.push(index);
        }
    }
    context.editing.select_entities(selected);
}
