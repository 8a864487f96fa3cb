//! The marks of recent contacts: normals, depths, ghosts and sweeps.

use super::contact_history::ContactHistory;
use super::marks::{Emphasis, draw_depth_bar, draw_sweep};
use super::overlay::{Overlay, OverlayView, Overlays};
use super::snapshot::FrameSnapshot;
use crate::math::{Aabb, Vec2};
use crate::scene::{Pen, Sketch, palette};
use crate::sim::{ContactReport, Outline, Party, Tunnelled};

/// Beyond this many in view, the oldest are left out: they could not be read anyway.
const MAX_MARKS: usize = 400;
/// More contacts than this in view are a crowd. Their marks shrink, and most have no label.
const MAX_FULL_MARKS: usize = 8;
const MIN_SCALE: f32 = 0.3;
/// In a crowd, so many of the deepest have a label, and so many from earlier frames have marks.
const CROWD_LABELS: usize = 3;
const CROWD_EARLIER_MARKS: usize = 40;
/// A contact this near to the pointer has a label.
const POINTER_REACH_POINTS: f32 = 12.0;
/// Ghosts are large, so they are gone by the time that the other marks have faded to this.
const GHOST_OPACITY: f32 = 0.85;
/// Labels are gone by the time that the marks have faded to this.
const LABEL_OPACITY: f32 = 0.3;
/// The length of a normal's arrow.
const NORMAL_POINTS: f32 = 26.0;

/// Draws the contacts of the last moments, each fading with its age.
pub fn draw(snapshot: &FrameSnapshot, shown: &OverlayView, sketch: &mut Sketch) {
    let now = snapshot.world.frame();
    let visible = sketch.view.visible().grown(sketch.px_from_points(NORMAL_POINTS));
    let in_view = shown.contacts(snapshot).filter(|report| visible.contains(report.contact.point));
    let mut reports: Vec<&ContactReport> = in_view.take(MAX_MARKS).collect();
    let of_this_frame = reports.partition_point(|report| report.frame == now);
    reports.truncate(of_this_frame + CROWD_EARLIER_MARKS);

    let scale = (MAX_FULL_MARKS as f32 / reports.len() as f32).sqrt().clamp(MIN_SCALE, 1.0);
    let emphasis_of = |report: &ContactReport| Emphasis {
        opacity: ContactHistory::opacity(report.frame, now),
        scale,
    };
    for report in reports.iter().rev() {
        draw_marks(report, emphasis_of(report), shown.overlays, sketch);
    }
    // Labels come last to lie on top, and the first of them win the room.
    if shown.overlays.has(Overlay::Sweeps) {
        let newest_first = snapshot.contact_history.tunnelled.iter().rev();
        let watched = newest_first.filter(|tunnelled| shown.filter.passes_tunnelled(tunnelled));
        for tunnelled in watched.take(MAX_MARKS) {
            if !shown.is_paused || tunnelled.frame == now {
                draw_tunnelled(tunnelled, ContactHistory::opacity(tunnelled.frame, now), sketch);
            }
        }
    }
    for report in to_label(reports, shown.pointer, sketch) {
        // The picked one has a card, and a label would hide its bullet.
        if emphasis_of(report).opacity > LABEL_OPACITY && shown.picked.as_ref() != Some(report) {
            draw_label(report, emphasis_of(report), shown.overlays, sketch);
        }
    }
}

/// Returns the contact under the pointer, and then all of a few or the deepest of a crowd.
fn to_label<'a>(
    mut reports: Vec<&'a ContactReport>,
    pointer: Option<Vec2>,
    sketch: &Sketch,
) -> Vec<&'a ContactReport> {
    let under_pointer = pointer.and_then(|at| {
        let distance = |report: &ContactReport| report.contact.point.distance(at);
        let nearest = reports.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(nearest) < sketch.px_from_points(POINTER_REACH_POINTS)).then_some(nearest)
    });
    if reports.len() > MAX_FULL_MARKS {
        reports.sort_by(|a, b| b.contact.depth.total_cmp(&a.contact.depth));
        reports.truncate(CROWD_LABELS);
    }
    under_pointer.into_iter().chain(reports).collect()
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
fn draw_label(
    report: &ContactReport,
    Emphasis { opacity, scale }: Emphasis,
    overlays: Overlays,
    sketch: &mut Sketch,
) {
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
        sketch.label(
            tip_of_normal(report, scale, sketch),
            contact.normal,
            text,
            ink.faded(opacity),
        );
    }
}

fn tip_of_normal(report: &ContactReport, scale: f32, sketch: &Sketch) -> Vec2 {
    report.contact.point + report.contact.normal * sketch.px_from_points(NORMAL_POINTS * scale)
}

fn draw_marks(report: &ContactReport, emphasis: Emphasis, overlays: Overlays, sketch: &mut Sketch) {
    let Emphasis { opacity, scale } = emphasis;
    let contact = report.contact;
    for track in report.tracks.iter().flatten() {
        if overlays.has(Overlay::Sweeps)
            && let Outline::Circle { radius } = track.outline
        {
            draw_sweep(track.from, track.at_impact, radius, palette::SWEEP.faded(opacity), sketch);
        }
        if overlays.has(Overlay::Penetration) && opacity > GHOST_OPACITY && scale == 1.0 {
            let ghost_opacity = (opacity - GHOST_OPACITY) / (1.0 - GHOST_OPACITY);
            draw_ghost(track.ghost, track.outline, ghost_opacity, sketch);
        }
    }
    if overlays.has(Overlay::Normals) {
        let pen = Pen::new((2.0 * scale).max(1.0), palette::NORMAL.faded(opacity));
        sketch.arrow(contact.point, tip_of_normal(report, scale, sketch), pen);
    }
    if overlays.has(Overlay::Penetration) {
        // A wall's contact point is on its face. That of two circles is amid their overlap.
        let sunk_px = if report.a.id().is_none() { contact.depth / 2.0 } else { 0.0 };
        let centre = contact.point - contact.normal * sunk_px;
        draw_depth_bar(centre, contact.normal, contact.depth, emphasis, sketch);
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
