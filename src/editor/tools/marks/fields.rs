//! The points, paths and references of the selected entity, as they are drawn.

use super::gizmos::draw_path_point;
use super::{FAINT, SELECTED};
use crate::editor::tools::gizmos::{fields, scroll_offset};
use crate::editor::tools::state::{FieldPart, Gesture, Handle, ToolContext};
use crate::map::referenced_id;
use crate::math::Vec2;
use crate::scene::{Pen, Sketch, palette};

pub(super) fn draw(context: &ToolContext<'_>, pointer: Option<Vec2>, sketch: &mut Sketch) {
    let Some(map) = context.editing.map() else { return };
    let [entity] = context.editing.selection().entities()[..] else { return };
    let shift = scroll_offset(context, entity);
    let origin = map.entities[entity].position() + shift;
    let properties: Vec<_> = fields::fields(map, entity).collect();
    let mut last = origin;
    for (gizmo, at) in fields::gizmos(map, entity) {
        let mut at = at + shift;
        let property = properties[gizmo.field];
        let mut ink = palette::SELECTION;
        match gizmo.part {
            FieldPart::NewPoint(_) => draw_path_point(at, true, sketch),
            FieldPart::Point(index) => {
                sketch.dashed_line(if index == 0 { origin } else { last }, at, SELECTED);
                draw_path_point(at, false, sketch);
                last = at;
            }
            FieldPart::Reference => {
                let id = referenced_id(&property.value);
                let is_set = id.is_some_and(|id| map.entity_with_id(id).is_some());
                let is_held = matches!(context.toolbox.gesture, Some(Gesture::Drag { handle: Handle::Field(held), .. }) if held == gizmo);
                if is_held && !is_set {
                    at = pointer.unwrap_or(at);
                } else if id.is_some() && !is_set {
                    ink = palette::ERROR;
                }
                if is_set || is_held {
                    sketch.arrow(origin, at, SELECTED);
                } else {
                    sketch.dashed_line(origin, at, FAINT);
                }
                sketch.circle(
                    at,
                    sketch.px_from_points(5.0),
                    palette::PLAYFIELD.faded(0.6),
                    Pen::new(1.5, ink),
                );
            }
        }
        let is_empty_path = gizmo.part == FieldPart::NewPoint(0)
            && property.value == crate::map::Datum::Path(Vec::new());
        if is_empty_path || matches!(gizmo.part, FieldPart::Point(0) | FieldPart::Reference) {
            sketch.label(
                at + Vec2::X * sketch.px_from_points(3.0),
                Vec2::X,
                property.name.clone(),
                ink,
            );
        }
    }
}
