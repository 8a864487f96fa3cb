//! The gizmos of the selected emitter, of force fields, of drawn lines and of a boss, as they are drawn.

use super::{FAINT, REACH_POINTS, SELECTED};
use crate::editor::model::Item;
use crate::editor::tools::gizmos::{drawn, emitter, force_field, hero, of_boss, wander};
use crate::editor::tools::state::{
    BossOffset, EmitterGizmo, EmitterPart, Gesture, Handle, HeroMove, ToolContext,
};
use crate::math::{Aabb, Vec2, direction, heading_deg, shorter_turn_deg};
use crate::pattern::Area;
use crate::scene::forces::draw_area;
use crate::scene::{Pen, Sketch, palette};

/// The pen of the lines that lead to a gizmo.
const GUIDE: Pen = Pen::new(1.0, palette::SELECTION.faded(0.6));
/// Each half of an arc is this many straight pieces.
const ARC_STEPS: i32 = 16;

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

/// Draws the gizmos of the selected emitter. One that is held or under the pointer is highlighted.
pub(super) fn draw_emitter(context: &ToolContext<'_>, pointer: Option<Vec2>, sketch: &mut Sketch) {
    for gizmo in emitter::gizmos(context) {
        let is_highlighted = match context.toolbox.gesture {
            Some(Gesture::Drag { handle: Handle::Emitter(held), .. }) => held.part == gizmo.part,
            _ => pointer
                .is_some_and(|at| at.distance(gizmo.at) <= sketch.px_from_points(REACH_POINTS)),
        };
        draw_guides(gizmo, sketch);
        draw_handle(gizmo, is_highlighted, sketch);
    }
}

fn draw_guides(gizmo: EmitterGizmo, sketch: &mut Sketch) {
    match gizmo.part {
        EmitterPart::Muzzle | EmitterPart::Speed => {}
        EmitterPart::Aim => sketch.line(gizmo.muzzle, gizmo.at, GUIDE),
        EmitterPart::Size(_) | EmitterPart::Length => {
            sketch.dashed_line(gizmo.muzzle, gizmo.at, GUIDE);
        }
        EmitterPart::Arc(_) => draw_arc(gizmo, sketch),
    }
}

/// Draws the sector that is centred on the aim, and has the gizmo at one end.
fn draw_arc(gizmo: EmitterGizmo, sketch: &mut Sketch) {
    let from_muzzle = gizmo.at - gizmo.muzzle;
    let half_deg = shorter_turn_deg(gizmo.aim_deg, heading_deg(from_muzzle)).abs();
    let point = |step: i32| {
        let angle_deg = gizmo.aim_deg + half_deg * step as f32 / ARC_STEPS as f32;
        gizmo.muzzle + direction(angle_deg) * from_muzzle.length()
    };
    for step in -ARC_STEPS..ARC_STEPS {
        sketch.line(point(step), point(step + 1), GUIDE);
    }
    for end in [-ARC_STEPS, ARC_STEPS] {
        sketch.dashed_line(gizmo.muzzle, point(end), GUIDE);
    }
}

fn draw_handle(gizmo: EmitterGizmo, is_highlighted: bool, sketch: &mut Sketch) {
    let radius = sketch.px_from_points(if is_highlighted { 6.0 } else { 4.5 });
    let fill = if is_highlighted { palette::SELECTION } else { palette::PLAYFIELD };
    let outward = (gizmo.at - gizmo.muzzle).normalize_or(Vec2::NEG_Y);
    let corners =
        outline_of(gizmo.part, outward).into_iter().map(|corner| gizmo.at + corner * radius);
    sketch.polygon(corners, fill, SELECTED);
    if is_highlighted {
        let name = name_of(gizmo.part).to_owned();
        sketch.label(gizmo.at + Vec2::X * radius, Vec2::X, name, palette::SELECTION);
    }
}

/// Returns the corners of an arrowhead, a diamond, a square or a disc, with a radius of about one.
fn outline_of(part: EmitterPart, outward: Vec2) -> Vec<Vec2> {
    let side = outward.perp();
    match part {
        EmitterPart::Aim => vec![outward * 1.5, side - outward * 0.8, -side - outward * 0.8],
        EmitterPart::Speed => vec![outward * 1.2, side * 1.2, -outward * 1.2, -side * 1.2],
        EmitterPart::Size(_) | EmitterPart::Length => {
            (0..4).map(|corner| direction(45.0 + 90.0 * corner as f32) * 1.2).collect()
        }
        EmitterPart::Muzzle | EmitterPart::Arc(_) => {
            (0..12).map(|corner| direction(30.0 * corner as f32)).collect()
        }
    }
}

/// Draws the gizmos of force fields. One that is off at the playhead still shows where it will be.
pub(super) fn draw_force_fields(context: &ToolContext<'_>, sketch: &mut Sketch) {
    for gizmo in force_field::gizmos(context) {
        let is_selected = context.editing.selected() == Item::ForceField(gizmo.slot, gizmo.index);
        if !gizmo.is_rim {
            let outline = if is_selected { SELECTED } else { Pen::new(1.0, FAINT.ink.faded(0.35)) };
            draw_area(gizmo.centre, gizmo.area, palette::CLEAR, outline, sketch);
        }
        let pen = if is_selected { SELECTED } else { FAINT };
        let radius = sketch.px_from_points(4.5);
        let shape = if gizmo.is_rim { Area::Box([2.0 * radius; 2]) } else { Area::Circle(radius) };
        draw_area(gizmo.at, shape, palette::PLAYFIELD, pen, sketch);
    }
}

/// Draws how far each of the selected hero's moves takes them, in cells.
pub(super) fn draw_hero(context: &ToolContext<'_>, sketch: &mut Sketch) {
    let Item::Player = context.editing.selected() else { return };
    let Some(map) = context.editing.map() else { return };
    let radius = sketch.px_from_points(4.5);
    for (tuned, at, title) in hero::gizmos(map) {
        let side = if tuned == HeroMove::Jump { Vec2::NEG_Y } else { Vec2::X };
        sketch.dashed_line(map.player.position.into(), at, GUIDE);
        sketch.circle(at, radius, palette::PLAYFIELD, SELECTED);
        sketch.label(at + side * radius, side, title, palette::SELECTION);
    }
}

/// Draws a ring for each part of the selected enemy's type, and a handle for each place that it goes to.
pub(super) fn draw_boss(context: &ToolContext<'_>, sketch: &mut Sketch) {
    let map = context.shown_map();
    for gizmo in of_boss(context) {
        let title = match gizmo.offset {
            BossOffset::Part(place) => {
                let radius = map.type_of_part(&map.enemy_types[gizmo.kind].parts[place]).radius;
                sketch.dashed_circle(gizmo.at, radius + sketch.px_from_points(3.0), SELECTED);
                continue;
            }
            BossOffset::Entrance => "enters from".to_owned(),
            BossOffset::Pause(phase) => format!("phase {}", phase + 1),
        };
        let radius = sketch.px_from_points(4.5);
        sketch.dashed_line(gizmo.anchor, gizmo.at, GUIDE);
        sketch.circle(gizmo.at, radius, palette::PLAYFIELD, SELECTED);
        sketch.label(gizmo.at + Vec2::X * radius, Vec2::X, title, palette::SELECTION);
    }
}

/// Draws the selection's drawn lines, with their points.
pub(super) fn draw_lines(context: &ToolContext<'_>, sketch: &mut Sketch) {
    for (shown, knots) in drawn::lines(context) {
        let points: Vec<Vec2> = knots.polyline(|point| shown.place(point)).points().collect();
        for piece in points.windows(2) {
            sketch.line(piece[0], piece[1], SELECTED);
        }
    }
    for gizmo in drawn::gizmos(context) {
        draw_path_point(gizmo.at, gizmo.is_new, sketch);
    }
}

/// Draws a point of a path. One that `is_new` is a plus sign, since dragging it adds a point.
pub(super) fn draw_path_point(at: Vec2, is_new: bool, sketch: &mut Sketch) {
    if !is_new {
        let rim = Pen::new(1.0, palette::PLAYFIELD);
        sketch.circle(at, sketch.px_from_points(4.5), palette::SELECTION, rim);
        return;
    }
    sketch.circle(at, sketch.px_from_points(5.5), palette::PLAYFIELD, FAINT);
    for axis in Vec2::AXES {
        let arm = axis * sketch.px_from_points(3.0);
        sketch.line(at - arm, at + arm, SELECTED);
    }
}

/// Draws the box in which the enemy wanders.
pub(super) fn draw_wander_box(context: &ToolContext<'_>, sketch: &mut Sketch) {
    let Some(corners) = wander::gizmos(context) else { return };
    sketch.dashed_rect(Aabb::between(corners[0].at, corners[0].opposite), GUIDE);
    for corner in corners {
        let handle = Aabb::around(corner.at, Vec2::splat(sketch.px_from_points(3.5)));
        sketch.rect(handle, palette::PLAYFIELD, SELECTED);
    }
}
