//! The handles of an entity's fields that are points, paths and references.

use crate::editor::model::edits::entity_types::{id_of, set_value};
use crate::editor::tools::state::{FieldGizmo, FieldPart};
use crate::map::{Datum, Map, Property, fields_of, referenced_id};
use crate::math::{Vec2, direction};

/// How far from an entity, or from the end of a path, a handle lies that has nothing to lie on.
const LOOSE_HANDLE_PX: f32 = 24.0;
/// A reference's handle stops this far short of its target, which can so be taken hold of itself.
const TARGET_GAP_PX: f32 = 14.0;
/// The loose handles of successive fields fan out by this angle.
const FAN_DEG: f32 = 40.0;

/// Lists the named values of the entity with this index, with its type's defaults.
pub fn fields(map: &Map, entity: usize) -> impl Iterator<Item = &Property> {
    let entity = &map.entities[entity];
    fields_of(entity, map.entity_type_of(entity))
}

/// Lists the handles of an entity's fields, and where on the map they are.
pub fn gizmos(map: &Map, entity: usize) -> Vec<(FieldGizmo, Vec2)> {
    let origin = map.entities[entity].position();
    let mut gizmos = Vec::new();
    let mut loose_count = 0.0;
    let mut loose_direction = || {
        loose_count += 1.0;
        direction(-90.0 - FAN_DEG + FAN_DEG * loose_count)
    };
    for (field, property) in fields(map, entity).enumerate() {
        let mut add =
            |part: FieldPart, at: Vec2| gizmos.push((FieldGizmo { entity, field, part }, at));
        match &property.value {
            Datum::Point(point) => add(FieldPart::Point(0), origin + Vec2::from(*point)),
            Datum::Path(points) => {
                let mut last = origin;
                let mut onward = None;
                for (index, &point) in points.iter().enumerate() {
                    let at = origin + Vec2::from(point);
                    add(FieldPart::Point(index), at);
                    add(FieldPart::NewPoint(index), last.midpoint(at));
                    onward = (at - last).try_normalize();
                    last = at;
                }
                let onward = onward.unwrap_or_else(&mut loose_direction);
                add(FieldPart::NewPoint(points.len()), last + onward * LOOSE_HANDLE_PX);
            }
            reference @ Datum::Entity(_) => {
                let at = match referenced_id(reference).and_then(|id| map.entity_with_id(id)) {
                    Some(target) => {
                        map.entities[target].position().move_towards(origin, TARGET_GAP_PX)
                    }
                    None => origin + loose_direction() * LOOSE_HANDLE_PX,
                };
                add(FieldPart::Reference, at);
            }
            _ => {}
        }
    }
    gizmos
}

/// Gives an entity a value of its own for a field, made from the one that it has.
fn change(gizmo: FieldGizmo, map: &mut Map, change: impl FnOnce(&mut Datum)) {
    let Some(Property { name, mut value }) = fields(map, gizmo.entity).nth(gizmo.field).cloned()
    else {
        return;
    };
    change(&mut value);
    set_value(&mut map.entities[gizmo.entity], &name, Some(value));
}

/// Moves a point to `at`, or makes a reference lead to the entity with the index `target`.
pub fn move_to(gizmo: FieldGizmo, at: Vec2, target: Option<usize>, map: &mut Map) {
    // Adding zero turns -0 into 0.
    let offset = (at - map.entities[gizmo.entity].position() + Vec2::ZERO).into();
    let target = target.filter(|_| gizmo.part == FieldPart::Reference);
    let id = target.map_or(0, |target| id_of(target, map));
    change(gizmo, map, |value| match (gizmo.part, value) {
        (FieldPart::Point(_), Datum::Point(point)) => *point = offset,
        (FieldPart::Point(index), Datum::Path(points)) if index < points.len() => {
            points[index] = offset;
        }
        (FieldPart::NewPoint(index), Datum::Path(points)) if index <= points.len() => {
            points.insert(index, offset);
        }
        (FieldPart::Reference, Datum::Entity(old)) => *old = id,
        _ => {}
    });
}

/// Takes a point out of a path, or clears a reference.
pub fn remove(gizmo: FieldGizmo, map: &mut Map) {
    change(gizmo, map, |value| match (gizmo.part, value) {
        (FieldPart::Point(index), Datum::Path(points)) if index < points.len() => {
            points.remove(index);
        }
        (FieldPart::Reference, Datum::Entity(id)) => *id = 0,
        _ => {}
    });
}
