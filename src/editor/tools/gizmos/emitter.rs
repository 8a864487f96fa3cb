//! The handles of the selected emitter: its muzzle, aim, speed, arc and size.

use super::rounded;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::tools::state::{EmitterGizmo, EmitterPart, ToolContext};
use crate::math::{Vec2, direction, heading_deg, shorter_turn_deg};
use crate::pattern::{
    Aim, Emitter, Fan, FigureFormula, Laser, Layout, Line, Lissajous, Polygon, Ring, Rose, Scatter,
};
use crate::schema::Field;
use crate::value::{Value, constant};

/// The speed gizmo lies where a bullet is after this many frames.
const SPEED_FRAMES: f32 = 30.0;
/// A dragged speed is rounded to one of this many steps in each px/frame.
const SPEED_STEPS: f32 = 20.0;
const ARC_RADIUS_PX: f32 = 90.0;
/// Keeps the size gizmo clear of the muzzle, and the aim gizmo of the speed gizmo.
const CLEARANCE_PX: f32 = 36.0;
/// The gizmos of each further layout stand this much further out, or further round.
const LAYOUT_GAP_PX: f32 = 16.0;
const LAYOUT_GAP_DEG: f32 = 30.0;

fn arc_of(layout: &mut Layout) -> Option<&mut Value> {
    match layout {
        Layout::Fan(Fan { arc, .. }) | Layout::Scatter(Scatter { arc, .. }) => Some(arc),
        _ => None,
    }
}

/// The field, and how far its gizmo moves for each pixel of it.
fn size_of(layout: &mut Layout) -> Option<(&mut Value, f32)> {
    match layout {
        Layout::Ring(Ring { radius: size, .. })
        | Layout::Polygon(Polygon { size, .. })
        | Layout::Rose(Rose { size, .. })
        | Layout::Lissajous(Lissajous { size, .. })
        | Layout::Formula(FigureFormula { size, .. }) => Some((size, 1.0)),
        Layout::Line(Line { length, .. }) => Some((length, 0.5)),
        _ => None,
    }
}

/// Only a constant can be dragged.
fn as_constant(value: &Value) -> Option<f32> {
    if let Value::Constant(number) = value { Some(*number) } else { None }
}

/// The angle that the aim gizmo sets.
fn angle_of(emitter: &mut Emitter) -> &mut Value {
    match &mut emitter.aim {
        Aim::Fixed(angle @ Value::Constant(_)) => angle,
        _ => &mut emitter.offset,
    }
}

/// A constant for a file. Adding zero turns -0 into 0.
fn tidy(number: f32) -> Value {
    constant(number + 0.0)
}

fn whole_length(length_px: f32) -> Value {
    tidy(length_px.round().clamp(0.0, Field::MAX_LENGTH_PX))
}

pub(super) fn move_to(gizmo: EmitterGizmo, at: Vec2, document: &mut Document) {
    let Some(emitter) = Item::Emitter(gizmo.slot, gizmo.emitter).emitter_mut(document) else {
        return;
    };
    let from_muzzle = at - gizmo.muzzle;
    let along_aim_px = from_muzzle.dot(direction(gizmo.aim_deg));
    let turn_deg = shorter_turn_deg(gizmo.aim_deg, heading_deg(from_muzzle));
    match gizmo.part {
        EmitterPart::Muzzle => {
            let limit = Vec2::splat(Field::MAX_LENGTH_PX);
            emitter.muzzle = rounded(at - gizmo.shooter).clamp(-limit, limit).into();
        }
        EmitterPart::Aim => turn_aim(emitter, turn_deg),
        EmitterPart::Speed => {
            emitter.speed = tidy((along_aim_px / SPEED_FRAMES * SPEED_STEPS).round() / SPEED_STEPS);
        }
        EmitterPart::Length => {
            if let Laser::Straight(beam) = &mut emitter.bullet.laser {
                beam.length = whole_length(along_aim_px);
            }
        }
        EmitterPart::Arc(layout) => {
            if let Some(arc) = emitter.layouts.get_mut(layout).and_then(arc_of) {
                *arc = tidy((turn_deg.abs() * 2.0).round());
            }
        }
        EmitterPart::Size(layout) => {
            if let Some((size, scale)) = emitter.layouts.get_mut(layout).and_then(size_of) {
                *size = whole_length((from_muzzle.length() - CLEARANCE_PX) / scale);
            }
        }
    }
}

/// A fixed angle is kept from 0 to 360, and an offset from -180 to 180.
fn turn_aim(emitter: &mut Emitter, turn_deg: f32) {
    let is_fixed = matches!(emitter.aim, Aim::Fixed(Value::Constant(_)));
    let angle = angle_of(emitter);
    let Some(angle_deg) = as_constant(angle) else { return };
    let turned_deg = (angle_deg + turn_deg).round();
    *angle = tidy(if is_fixed {
        turned_deg.rem_euclid(360.0)
    } else {
        shorter_turn_deg(0.0, turned_deg)
    });
}

/// The gizmos stand on whoever fires the emitter: for a child, the oldest live parent bullet.
pub fn gizmos(context: &ToolContext<'_>) -> Vec<EmitterGizmo> {
    let selected = context.editing.selected();
    let Item::Emitter(slot, number) = selected else { return Vec::new() };
    let Some(emitter) = selected.emitter(context.editing.document()) else { return Vec::new() };
    let Some(shooter) = context.preview.snapshot.shooter_pose else { return Vec::new() };
    let rank = context.preview.rank;
    let muzzle = shooter.position + Vec2::from(emitter.muzzle);
    let plain_aim_deg = match &emitter.aim {
        Aim::Fixed(angle) => angle.typical(rank),
        Aim::Player | Aim::Ahead | Aim::Sequence(_) => heading_deg(shooter.target - muzzle),
        Aim::Heading => shooter.heading_deg,
    };
    let aim_deg = emitter.offset.typical(rank) + plain_aim_deg;

    let mut gizmos = Vec::new();
    let mut add = |part: EmitterPart, turn_deg: f32, distance_px: f32| {
        let at = muzzle + direction(aim_deg + turn_deg) * distance_px;
        gizmos.push(EmitterGizmo {
            part,
            at,
            slot,
            emitter: number,
            shooter: shooter.position,
            muzzle,
            aim_deg,
        });
    };
    // The functions that find a layout's fields hand them out mutably.
    let mut emitter = Emitter { steps: Vec::new(), children: Vec::new(), ..emitter.clone() };
    let travel_px = emitter.speed.typical(rank) * SPEED_FRAMES;
    add(EmitterPart::Muzzle, 0.0, 0.0);
    if as_constant(&emitter.speed).is_some() {
        add(EmitterPart::Speed, 0.0, travel_px);
    }
    if as_constant(angle_of(&mut emitter)).is_some() {
        add(EmitterPart::Aim, 0.0, travel_px.max(ARC_RADIUS_PX) + CLEARANCE_PX);
    }
    if let Laser::Straight(beam) = &emitter.bullet.laser
        && let Some(length_px) = as_constant(&beam.length)
    {
        add(EmitterPart::Length, 0.0, length_px);
    }
    for (index, layout) in emitter.layouts.iter_mut().enumerate() {
        if let Some(arc_deg) = arc_of(layout).and_then(|arc| as_constant(arc)) {
            add(
                EmitterPart::Arc(index),
                arc_deg / 2.0,
                ARC_RADIUS_PX + LAYOUT_GAP_PX * index as f32,
            );
        }
        if let Some((size, scale)) = size_of(layout)
            && let Some(size_px) = as_constant(size)
        {
            let turn_deg = -90.0 - LAYOUT_GAP_DEG * index as f32;
            add(EmitterPart::Size(index), turn_deg, (size_px * scale).abs() + CLEARANCE_PX);
        }
    }
    gizmos
}
