//! The marks of recent contacts: normals, depths, ghosts and sweeps.

use super::contact_history::ContactHistory;
use super::marks::{draw_depth_bar, draw_sweep};
use super::overlay::{Overlay, Overlays};
use super::palette;
use super::sketch::{Pen, Sketch};
use super::snapshot::FrameSnapshot;
use crate::math::{Aabb, Vec2};
use crate::sim::{ContactReport, Outline, Party, Tunnelled};

/// Beyond this many, the oldest are left out: they could not be read anyway.
const MAX_MARKS: usize = 400;
/// Ghosts are large, so they are gone by the time that the other marks have faded to this.
const GHOST_OPACITY: f32 = 0.85;
/// Labels are gone by the time that the marks have faded to this.
const LABEL_OPACITY: f32 = 0.3;
/// The length of a normal's arrow.
const NORMAL_POINTS: f32 = 26.0;

/// Draws the contacts of the last moments, each fading with its age.
pub fn draw(snapshot: &FrameSnapshot, overlays: Overlays, sketch: &mut Sketch) {
    let history = &snapshot.contact_history;
    let opacity_of = |frame: u32| ContactHistory::opacity(frame, snapshot.world.frame());
    let newest_first = history.contacts.iter().rev().take(MAX_MARKS);
    for report in newest_first.clone().rev() {
        draw_marks(report, opacity_of(report.frame), overlays, sketch);
    }
    // Labels come last to lie on top, and newest first to win the room.
    if overlays.has(Overlay::Sweeps) {
        for tunnelled in history.tunnelled.iter().rev().take(MAX_MARKS) {
            draw_tunnelled(tunnelled, opacity_of(tunnelled.frame), sketch);
        }
    }
    for report in newest_first {
        let opacity = opacity_of(report.frame);
        if opacity > LABEL_OPACITY {
            draw_label(report, opacity, overlays, sketch);
        }
    }
}

/// Draws the path of something that passed through what it should have hit.
fn draw_tunnelled(tunnelled: &Tunnelled, opacity: f32, sketch: &mut Sketch) {
    let sweep = tunnelled.sweep;
    let ink = palette::TUNNELLED.faded(opacity);
    sketch.dashed_line(sweep.circle.centre, sweep.at(sweep.end).centre, Pen::new(1.5, ink));
    sketch.cross(tunnelled.point, 4.0, Pen::new(2.0, ink));
    sketch.label(tunnelled.point, Vec2::NEG_Y, "tunnelled".to_owned(), ink);
}

/// Labels a contact with its depth and its time of impact, as far as their overlays are on.
fn draw_label(report: &ContactReport, opacity: f32, overlays: Overlays, sketch: &mut Sketch) {
    let contact = report.contact;
    let mut parts = Vec::new();
    let mut ink = palette::SWEEP;
    if overlays.has(Overlay::Penetration) {
        let decimals = if contact.depth < 10.0 { 2 } else { 1 };
        parts.push(format!("{:.decimals$} px", contact.depth));
        ink = palette::PENETRATION;
    }
    if overlays.has(Overlay::Sweeps) && 0.0 < report.time && report.time < 1.0 {
        parts.push(format!("t = {:.2}", report.time));
    }
    if parts.is_empty() {
        return;
    }
    let text = parts.join(", ");
    if report.b == Party::Player {
        // The player's own label goes into the wall, where it hides nothing.
        sketch.label(contact.point, -contact.normal, text, ink.faded(opacity));
    } else {
        sketch.label(tip_of_normal(report, sketch), contact.normal, text, ink.faded(opacity));
    }
}

fn tip_of_normal(report: &ContactReport, sketch: &Sketch) -> Vec2 {
    report.contact.point + report.contact.normal * sketch.px_from_points(NORMAL_POINTS)
}

fn draw_marks(report: &ContactReport, opacity: f32, overlays: Overlays, sketch: &mut Sketch) {
    let contact = report.contact;
    for track in report.tracks.iter().flatten() {
        if overlays.has(Overlay::Sweeps)
            && let Outline::Circle { radius } = track.outline
        {
            draw_sweep(track.from, track.at_impact, radius, palette::SWEEP.faded(opacity), sketch);
        }
        if overlays.has(Overlay::Penetration) && opacity > GHOST_OPACITY {
            let ghost_opacity = (opacity - GHOST_OPACITY) / (1.0 - GHOST_OPACITY);
            draw_ghost(track.ghost, track.outline, ghost_opacity, sketch);
        }
    }
    if overlays.has(Overlay::Normals) {
        let pen = Pen::new(2.0, palette::NORMAL.faded(opacity));
        sketch.arrow(contact.point, tip_of_normal(report, sketch), pen);
    }
    if overlays.has(Overlay::Penetration) {
        // A wall's contact point is on its face. That of two circles is amid their overlap.
        let sunk_px = if report.a.id().is_none() { contact.depth / 2.0 } else { 0.0 };
        let centre = contact.point - contact.normal * sunk_px;
        draw_depth_bar(centre, contact.normal, contact.depth, opacity, sketch);
    }
}

/// Draws where something was before its position was corrected.
fn draw_ghost(centre: Vec2, outline: Outline, opacity: f32, sketch: &mut Sketch) {
    let pen = Pen::new(1.0, palette::PENETRATION.faded(opacity));
    match outline {
        Outline::Circle { radius } => sketch.dashed_circle(centre, radius, pen),
        Outline::Box { half_size } => sketch.dashed_rect(Aabb::around(centre, half_size), pen),
    }
}
