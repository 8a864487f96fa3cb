//! The marks of recent contacts: normals, depths, ghosts and sweeps.

use super::palette::{self, Ink};
use super::{ContactHistory, FrameSnapshot, Overlay, Overlays, Pen, Sketch};
use crate::math::{Aabb, Vec2};
use crate::sim::{ContactReport, Outline, Party};

/// Beyond this many, the oldest are left out: they could not be read anyway.
const MAX_MARKS: usize = 400;
/// Ghosts are large, so they are gone by the time that the other marks have faded to this.
const GHOST_OPACITY: f32 = 0.85;
const NORMAL_POINTS: f32 = 26.0;

pub(super) fn draw(snapshot: &FrameSnapshot, overlays: Overlays, sketch: &mut Sketch) {
    let now = snapshot.world.frame();
    let newest = || {
        snapshot
            .contact_history
            .contacts
            .iter()
            .rev()
            .take(MAX_MARKS)
            .map(|report| (report, ContactHistory::opacity(report.frame, now)))
    };
    for (report, opacity) in newest().rev() {
        draw_marks(report, opacity, overlays, sketch);
    }
    // Labels come last to lie on top, and newest first to win the room.
    if overlays.has(Overlay::Sweeps) {
        for slip in snapshot.contact_history.tunnelled.iter().rev().take(MAX_MARKS) {
            let leg = slip.leg;
            let ink = palette::TUNNELLED.faded(ContactHistory::opacity(slip.frame, now));
            sketch.dashed_line(leg.circle.centre, leg.at(leg.end).centre, Pen::new(1.5, ink));
            sketch.cross(slip.point, 4.0, Pen::new(2.0, ink));
            sketch.label(slip.point, Vec2::NEG_Y, "tunnelled".to_owned(), ink);
        }
    }
    for (report, opacity) in newest().filter(|&(_, opacity)| opacity > 0.3) {
        let contact = report.contact;
        let mut parts = Vec::new();
        if overlays.has(Overlay::Penetration) {
            parts.push(format!(
                "{:.*} px",
                if contact.depth < 10.0 { 2 } else { 1 },
                contact.depth
            ));
        }
        if overlays.has(Overlay::Sweeps) && 0.0 < report.time && report.time < 1.0 {
            parts.push(format!("t = {:.2}", report.time));
        }
        if !parts.is_empty() {
            let ink = if overlays.has(Overlay::Penetration) {
                palette::PENETRATION
            } else {
                palette::SWEEP
            };
            let tip = contact.point + contact.normal * sketch.points(NORMAL_POINTS);
            // The player's own label goes into the wall, where it hides nothing.
            let (anchor, away) = if report.b == Party::Player {
                (contact.point, -contact.normal)
            } else {
                (tip, contact.normal)
            };
            sketch.label(anchor, away, parts.join(", "), ink.faded(opacity));
        }
    }
}

fn draw_marks(report: &ContactReport, opacity: f32, overlays: Overlays, sketch: &mut Sketch) {
    let contact = report.contact;
    for track in report.tracks.iter().flatten() {
        if let (true, Outline::Circle { radius }) = (overlays.has(Overlay::Sweeps), track.outline) {
            draw_sweep(track.from, track.at_impact, radius, palette::SWEEP.faded(opacity), sketch);
        }
        if overlays.has(Overlay::Penetration) && opacity > GHOST_OPACITY {
            let pen = Pen::new(
                1.0,
                palette::PENETRATION.faded((opacity - GHOST_OPACITY) / (1.0 - GHOST_OPACITY)),
            );
            match track.outline {
                Outline::Circle { radius } => sketch.dashed_circle(track.ghost, radius, pen),
                Outline::Box { half_size } => {
                    sketch.dashed_rect(Aabb::around(track.ghost, half_size), pen)
                }
            }
        }
    }
    if overlays.has(Overlay::Normals) {
        let tip = contact.point + contact.normal * sketch.points(NORMAL_POINTS);
        sketch.arrow(contact.point, tip, Pen::new(2.0, palette::NORMAL.faded(opacity)));
    }
    if overlays.has(Overlay::Penetration) {
        // A wall's contact point is on its face. That of two circles is amid their overlap.
        let sunk = if report.a.id().is_none() { contact.depth / 2.0 } else { 0.0 };
        draw_depth_bar(
            contact.point - contact.normal * sunk,
            contact.normal,
            contact.depth,
            opacity,
            sketch,
        );
    }
}

pub(super) fn draw_depth_bar(
    centre: Vec2,
    normal: Vec2,
    depth: f32,
    opacity: f32,
    sketch: &mut Sketch,
) {
    let ink = palette::PENETRATION.faded(opacity);
    let ends = [centre - normal * (depth / 2.0), centre + normal * (depth / 2.0)];
    let serif = normal.perp() * sketch.points(5.0);
    sketch.line(ends[0], ends[1], Pen::new(3.5, ink));
    ends.into_iter().for_each(|end| sketch.line(end - serif, end + serif, Pen::new(1.5, ink)));
}

/// The area that a circle swept.
pub(super) fn draw_sweep(from: Vec2, to: Vec2, radius: f32, ink: Ink, sketch: &mut Sketch) {
    if let Some(along) = (to - from).try_normalize() {
        let side = along.perp() * radius.max(sketch.points(1.0));
        sketch.polygon([from - side, to - side, to + side, from + side], ink.faded(0.3), Pen::NONE);
    }
    sketch.circle(from, radius, palette::CLEAR, Pen::new(1.0, ink.faded(0.5)));
    sketch.circle(to, radius, palette::CLEAR, Pen::new(1.25, ink));
}
