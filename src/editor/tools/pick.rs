//! Picking a contact, and keeping that pick true to the picture.

use super::state::{Pick, ToolContext};
use crate::editor::model::Item;
use crate::editor::preview::lookup;
use crate::math::Vec2;
use crate::sim::{ContactReport, Event, Party};

/// Selects an emitter of the program that is on show.
pub fn select_emitter(context: &mut ToolContext<'_>, emitter: usize) {
    if let Some(item) =
        lookup::item_of_emitter(context.editing.document(), &context.world().level, emitter)
    {
        context.editing.select(item);
    }
}

/// Goes to a contact's frame, shows its numbers, and selects what caused it.
pub fn pick_contact(context: &mut ToolContext<'_>, report: ContactReport) {
    context.preview.pause_at(report.frame);
    context.toolbox.pick = Some(Pick::Contact(report));
    match report.b {
        Party::Bullet(_, emitter) | Party::Shot(_, emitter) => select_emitter(context, emitter),
        Party::Enemy(id) | Party::Body(id) => {
            let entity = context.level().spawn_table().entity_of(id.0);
            context.editing.select_entities(entity);
        }
        Party::Player | Party::Surface(_) => context.editing.select(Item::Player),
    }
}

/// Goes to a frame on which the player is hit. [`follow_picture`] then picks the contact.
pub fn pick_hit(context: &mut ToolContext<'_>, frame: u32) {
    context.preview.pause_at(frame);
    context.toolbox.pick = Some(Pick::Hit { frame });
}

/// Drops a contact once the playhead has left its frame or an edit has undone it, and otherwise takes
/// its present numbers. Returns the place of a hit that has just been found.
pub fn follow_picture(context: &mut ToolContext<'_>) -> Option<Vec2> {
    let (frame, picked) = match context.toolbox.pick? {
        Pick::Bullet(_) => return None,
        Pick::Contact(report) => (report.frame, Some(report)),
        Pick::Hit { frame } => (frame, None),
    };
    let is_elsewhere = context.preview.elsewhere.is_some() && !context.preview.is_waiting();
    if context.preview.frame != frame || context.preview.is_playing || is_elsewhere {
        context.toolbox.pick = None;
        return None;
    }
    if context.world().frame() != frame || context.preview.is_waiting() {
        return None;
    }
    let Some(picked) = picked else { return find_hit(context) };
    // A body may meet one wall twice in a frame.
    let apart = |report: &&ContactReport| (report.time - picked.time).abs();
    let same = contacts_of_frame(context)
        .filter(|report| report.a == picked.a && report.b == picked.b)
        .min_by(|a, b| apart(a).total_cmp(&apart(b)));
    context.toolbox.pick = same.copied().map(Pick::Contact);
    None
}

fn contacts_of_frame<'a>(context: &'a ToolContext<'_>) -> impl Iterator<Item = &'a ContactReport> {
    let history = context.preview.snapshot.contact_history.contacts.iter();
    history.filter(|report| report.frame == context.world().frame())
}

/// Picks the contact that hurt the player on this frame, and returns where that was. A kill region
/// has no contact, and is selected instead.
fn find_hit(context: &mut ToolContext<'_>) -> Option<Vec2> {
    context.toolbox.pick = None;
    let hit = contacts_of_frame(context).find(|report| report.is_hit).copied();
    if let Some(report) = hit {
        pick_contact(context, report);
        return Some(report.contact.point);
    }
    let (by, point) = context.world().events().iter().find_map(|event| match *event {
        Event::PlayerHit { by, point, .. } => Some((by?, point)),
        _ => None,
    })?;
    let region = context.level().spawn_table().entity_of(by.0);
    context.editing.select_entities(region);
    Some(point.into())
}
