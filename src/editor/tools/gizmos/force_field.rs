//! The handles of a pattern's force fields.

use super::rounded;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::preview::lookup;
use crate::editor::tools::state::{ForceFieldGizmo, ToolContext};
use crate::math::{Vec2, vec2};
use crate::pattern::Area;
use crate::schema::Field;

/// The centre of each force field of the pattern that the selection is in, and the rim of a selected one.
pub fn gizmos(context: &ToolContext<'_>) -> Vec<ForceFieldGizmo> {
    let selected = context.editing.selected();
    let world = context.world();
    let compiled = lookup::pattern_of(selected, context.level());
    let owner = world.field_owners().iter().find(|owner| Some(owner.pattern) == compiled);
    let Some(owner) = owner else { return Vec::new() };
    let Some(slot) = selected.pattern_slot() else { return Vec::new() };
    let Some(pattern) = context.editing.document().pattern(slot) else { return Vec::new() };

    let mut gizmos = Vec::new();
    for (index, force_field) in pattern.fields.iter().enumerate() {
        let Some((anchor, handedness)) = world.anchor_of(owner.id, force_field.anchor) else {
            continue;
        };
        let centre = anchor + Vec2::from(force_field.position) * vec2(handedness, 1.0);
        let area = force_field.area;
        let middle = ForceFieldGizmo {
            at: centre,
            slot,
            index,
            area,
            anchor,
            handedness,
            centre,
            is_rim: false,
        };
        if selected == Item::ForceField(slot, index) {
            let to_rim = match area {
                Area::Circle(radius) => Vec2::X * radius,
                Area::Box(_) => area.half_size(),
            };
            gizmos.push(ForceFieldGizmo { at: centre + to_rim, is_rim: true, ..middle });
        }
        gizmos.push(middle);
    }
    gizmos
}

pub(super) fn move_to(gizmo: ForceFieldGizmo, at: Vec2, document: &mut Document) {
    let pattern = document.pattern_mut(gizmo.slot);
    let Some(force_field) = pattern.and_then(|pattern| pattern.fields.get_mut(gizmo.index)) else {
        return;
    };
    let limit = Vec2::splat(Field::MAX_LENGTH_PX);
    if !gizmo.is_rim {
        let from_anchor = (at - gizmo.anchor) * vec2(gizmo.handedness, 1.0);
        force_field.position = rounded(from_anchor).clamp(-limit, limit).into();
        return;
    }
    match &mut force_field.area {
        Area::Circle(radius) => *radius = at.distance(gizmo.centre).round().min(limit.x),
        Area::Box(size) => *size = rounded((at - gizmo.centre).abs() * 2.0).min(limit).into(),
    }
}
