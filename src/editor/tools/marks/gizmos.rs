//! The gizmos of the selected emitter and of force fields, as they are drawn.

use super::{FAINT, SELECTED};
use crate::draw::forces::draw_area;
use crate::draw::{Pen, Sketch, palette};
use crate::editor::model::Item;
use crate::editor::tools::gizmos::force_field;
use crate::editor::tools::state::{EmitterGizmo, EmitterPart, ToolContext};
use crate::math::{Vec2, direction, heading_deg, shorter_turn_deg};
use crate::pattern::Area;

fn name_of(part: EmitterPart) -> &'static str {
    match part {
        EmitterPart::Muzzle => "muzzle",
        EmitterPart::Aim => "aim",
        EmitterPart::Speed => "speed",
        EmitterPart::Length => "length",
        EmitterPart::Arc(_) => "arc",
        EmitterPart::Size(_) => "size",
    }
}

/// `is_hot` says that it is held, or under the pointer.
pub(super) fn draw_emitter_gizmo(gizmo: EmitterGizmo, is_hot: bool, sketch: &mut Sketch) {
    let guide = Pen::new(1.0, palette::SELECTION.faded(0.6));
    let rim = Pen::new(1.5, palette::SELECTION);
    let from_muzzle = gizmo.at - gizmo.muzzle;
    let radius = sketch.points(if is_hot { 6.0 } else { 4.5 });
    let outward = from_muzzle.normalize_or(Vec2::NEG_Y);
    match gizmo.part {
        EmitterPart::Muzzle | EmitterPart::Speed => {}
        EmitterPart::Aim => sketch.line(gizmo.muzzle, gizmo.at, guide),
        EmitterPart::Size(_) | EmitterPart::Length => {
            sketch.dashed_line(gizmo.muzzle, gizmo.at, guide)
        }
        EmitterPart::Arc(_) => {
            let half_deg = shorter_turn_deg(gizmo.aim_deg, heading_deg(from_muzzle)).abs();
            let point = |step: i32| {
                gizmo.muzzle
                    + direction(gizmo.aim_deg + half_deg * step as f32 / 16.0)
                        * from_muzzle.length()
            };
            (-16..16).for_each(|step| sketch.line(point(step), point(step + 1), guide));
            [-16, 16]
                .into_iter()
                .for_each(|end| sketch.dashed_line(gizmo.muzzle, point(end), guide));
        }
    }
    let corners = match gizmo.part {
        EmitterPart::Aim => {
            vec![outward * 1.5, outward.perp() - outward * 0.8, -outward.perp() - outward * 0.8]
        }
        EmitterPart::Speed => {
            vec![outward * 1.2, outward.perp() * 1.2, -outward * 1.2, -outward.perp() * 1.2]
        }
        EmitterPart::Size(_) | EmitterPart::Length => {
            (0..4).map(|corner| direction(45.0 + 90.0 * corner as f32) * 1.2).collect()
        }
        EmitterPart::Muzzle | EmitterPart::Arc(_) => {
            (0..12).map(|corner| direction(30.0 * corner as f32)).collect()
        }
    };
    sketch.polygon(
        corners.into_iter().map(|corner| gizmo.at + corner * radius),
        if is_hot { palette::SELECTION } else { palette::FIELD },
        rim,
    );
    if is_hot {
        sketch.label(
            gizmo.at + Vec2::X * radius,
            Vec2::X,
            name_of(gizmo.part).to_owned(),
            palette::SELECTION,
        );
    }
}

/// A force field that is off at the playhead still shows where it will be.
pub(super) fn draw_force_fields(context: &ToolContext<'_>, sketch: &mut Sketch) {
    for gizmo in force_field::gizmos(context) {
        let is_selected = context.editing.selected() == Item::ForceField(gizmo.slot, gizmo.index);
        if !gizmo.is_rim {
            let outline = if is_selected { SELECTED } else { Pen::new(1.0, FAINT.ink.faded(0.35)) };
            draw_area(gizmo.centre, gizmo.area, palette::CLEAR, outline, sketch);
        }
        let pen = if is_selected { SELECTED } else { FAINT };
        let radius = sketch.points(4.5);
        let shape = if gizmo.is_rim { Area::Box([2.0 * radius; 2]) } else { Area::Circle(radius) };
        draw_area(gizmo.at, shape, palette::FIELD, pen, sketch);
    }
}
