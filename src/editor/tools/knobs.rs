//! The handles of the selected emitter: its muzzle, aim, speed, arc and size.

use super::handles::snapped;
use crate::document::Document;
use crate::draw::{Pen, Sketch, palette};
use crate::editor::selection::{Selection, Slot};
use crate::editor::tab::Tab;
use crate::math::{Vec2, direction, heading_deg, shorter_turn_deg};
use crate::pattern::{
    Aim, Emitter, Fan, FigureFormula, Laser, Layout, Line, Lissajous, Polygon, Ring, Rose, Scatter,
};
use crate::schema::Field;
use crate::value::{Value, constant};

/// The speed knob lies where a bullet is after this many frames.
const SPEED_FRAMES: f32 = 30.0;
const ARC_RADIUS_PX: f32 = 90.0;
/// Keeps the size knob clear of the muzzle, and the aim knob of the speed knob.
const CLEARANCE_PX: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Muzzle,
    Aim,
    Speed,
    /// Of a straight laser.
    Length,
    /// Of the layout with this index.
    Arc(usize),
    Size(usize),
}

/// A handle, with the frame of reference that it had when it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    pub part: Part,
    pub at: Vec2,
    slot: Slot,
    emitter: usize,
    shooter: Vec2,
    muzzle: Vec2,
    /// With the offset.
    aim_deg: f32,
}

fn arc_of(layout: &mut Layout) -> Option<&mut Value> {
    match layout {
        Layout::Fan(Fan { arc, .. }) | Layout::Scatter(Scatter { arc, .. }) => Some(arc),
        _ => None,
    }
}

/// The field, and how far its knob moves for each pixel of it.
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

/// The angle that the aim knob sets.
fn angle_of(emitter: &mut Emitter) -> &mut Value {
    match &mut emitter.aim {
        Aim::Fixed(angle @ Value::Constant(_)) => angle,
        _ => &mut emitter.offset,
    }
}

impl Knob {
    pub fn name(self) -> &'static str {
        match self.part {
            Part::Muzzle => "muzzle",
            Part::Aim => "aim",
            Part::Speed => "speed",
            Part::Length => "length",
            Part::Arc(_) => "arc",
            Part::Size(_) => "size",
        }
    }

    pub fn move_to(self, at: Vec2, document: &mut Document) -> Option<()> {
        let emitter = document.pattern_mut(self.slot)?.emitter_mut(self.emitter)?;
        let from_muzzle = at - self.muzzle;
        let turn_deg = shorter_turn_deg(self.aim_deg, heading_deg(from_muzzle));
        let limit = Vec2::splat(Field::MAX_LENGTH_PX);
        match self.part {
            Part::Muzzle => emitter.muzzle = snapped(at - self.shooter).clamp(-limit, limit).into(),
            Part::Aim => {
                let is_fixed = matches!(emitter.aim, Aim::Fixed(Value::Constant(_)));
                let turned_deg = (as_constant(angle_of(emitter))? + turn_deg).round();
                *angle_of(emitter) = constant(
                    if is_fixed {
                        turned_deg.rem_euclid(360.0)
                    } else {
                        shorter_turn_deg(0.0, turned_deg)
                    } + 0.0,
                );
            }
            Part::Speed => {
                emitter.speed = constant(
                    (from_muzzle.dot(direction(self.aim_deg)) / SPEED_FRAMES * 20.0).round() / 20.0
                        + 0.0,
                )
            }
            Part::Length => {
                let Laser::Straight(beam) = &mut emitter.bullet.laser else { return None };
                beam.length = constant(
                    from_muzzle
                        .dot(direction(self.aim_deg))
                        .round()
                        .clamp(0.0, Field::MAX_LENGTH_PX)
                        + 0.0,
                );
            }
            Part::Arc(layout) => {
                *arc_of(emitter.layouts.get_mut(layout)?)? =
                    constant((turn_deg.abs() * 2.0).round())
            }
            Part::Size(layout) => {
                let (size, scale) = size_of(emitter.layouts.get_mut(layout)?)?;
                *size = constant(
                    ((from_muzzle.length() - CLEARANCE_PX) / scale)
                        .round()
                        .clamp(0.0, Field::MAX_LENGTH_PX)
                        + 0.0,
                );
            }
        }
        Some(())
    }

    pub fn draw(self, is_hot: bool, sketch: &mut Sketch) {
        let guide = Pen::new(1.0, palette::SELECTION.faded(0.6));
        let rim = Pen::new(1.5, palette::SELECTION);
        let from_muzzle = self.at - self.muzzle;
        let radius = sketch.points(if is_hot { 6.0 } else { 4.5 });
        let outward = from_muzzle.normalize_or(Vec2::NEG_Y);
        match self.part {
            Part::Muzzle | Part::Speed => {}
            Part::Aim => sketch.line(self.muzzle, self.at, guide),
            Part::Size(_) | Part::Length => sketch.dashed_line(self.muzzle, self.at, guide),
            Part::Arc(_) => {
                let half_deg = shorter_turn_deg(self.aim_deg, heading_deg(from_muzzle)).abs();
                let point = |step: i32| {
                    self.muzzle
                        + direction(self.aim_deg + half_deg * step as f32 / 16.0)
                            * from_muzzle.length()
                };
                (-16..16).for_each(|step| sketch.line(point(step), point(step + 1), guide));
                [-16, 16]
                    .into_iter()
                    .for_each(|end| sketch.dashed_line(self.muzzle, point(end), guide));
            }
        }
        let corners = match self.part {
            Part::Aim => {
                vec![outward * 1.5, outward.perp() - outward * 0.8, -outward.perp() - outward * 0.8]
            }
            Part::Speed => {
                vec![outward * 1.2, outward.perp() * 1.2, -outward * 1.2, -outward.perp() * 1.2]
            }
            Part::Size(_) | Part::Length => {
                (0..4).map(|corner| direction(45.0 + 90.0 * corner as f32) * 1.2).collect()
            }
            Part::Muzzle | Part::Arc(_) => {
                (0..12).map(|corner| direction(30.0 * corner as f32)).collect()
            }
        };
        sketch.polygon(
            corners.into_iter().map(|corner| self.at + corner * radius),
            if is_hot { palette::SELECTION } else { palette::FIELD },
            rim,
        );
        if is_hot {
            sketch.label(
                self.at + Vec2::X * radius,
                Vec2::X,
                self.name().to_owned(),
                palette::SELECTION,
            );
        }
    }
}

impl Tab {
    /// The handles stand on whoever fires the emitter: for a child, the oldest live parent bullet.
    pub fn emitter_knobs(&self) -> Option<Vec<Knob>> {
        let Selection::Emitter(slot, number) = self.selection else {
            return None;
        };
        let mut emitter = self.document().pattern(slot)?.tree().get(number)?.emitter.clone();
        let shooter = self.preview.snapshot.shooter_pose?;
        let muzzle = shooter.position + Vec2::from(emitter.muzzle);
        let rank = self.preview.rank;
        let aim_deg = emitter.offset.typical(rank)
            + match &emitter.aim {
                Aim::Fixed(angle) => angle.typical(rank),
                Aim::Player | Aim::Ahead | Aim::Sequence(_) => heading_deg(shooter.target - muzzle),
                Aim::Heading => shooter.heading_deg,
            };
        let along =
            |turn_deg: f32, distance: f32| muzzle + direction(aim_deg + turn_deg) * distance;
        let reach_px = emitter.speed.typical(rank) * SPEED_FRAMES;
        let mut places = vec![(Part::Muzzle, muzzle)];
        places.extend(as_constant(&emitter.speed).map(|_| (Part::Speed, along(0.0, reach_px))));
        places.extend(
            as_constant(angle_of(&mut emitter))
                .map(|_| (Part::Aim, along(0.0, reach_px.max(ARC_RADIUS_PX) + CLEARANCE_PX))),
        );
        if let Laser::Straight(beam) = &emitter.bullet.laser {
            places
                .extend(as_constant(&beam.length).map(|length| (Part::Length, along(0.0, length))));
        }
        for (index, layout) in emitter.layouts.iter_mut().enumerate() {
            let apart = index as f32;
            let arc = arc_of(layout).and_then(|arc| as_constant(arc));
            places.extend(arc.map(|arc_deg| {
                (Part::Arc(index), along(arc_deg / 2.0, ARC_RADIUS_PX + 16.0 * apart))
            }));
            let size = size_of(layout).and_then(|(size, scale)| Some(as_constant(size)? * scale));
            places.extend(size.map(|size_px| {
                (Part::Size(index), along(-90.0 - 30.0 * apart, size_px.abs() + CLEARANCE_PX))
            }));
        }
        Some(
            places
                .into_iter()
                .map(|(part, at)| Knob {
                    part,
                    at,
                    slot,
                    emitter: number,
                    shooter: shooter.position,
                    muzzle,
                    aim_deg,
                })
                .collect(),
        )
    }
}
