//! The overlays that show one frame's structures. Contacts and hitboxes have files of their own.

use super::contact_history::ContactHistory;
use super::marks::{draw_candidate, draw_corner_probe, draw_path, draw_sweep};
use super::overlay::{Overlay, OverlayView, Overlays};
use super::snapshot::FrameSnapshot;
use crate::collision::tiles::Probes;
use crate::math::{Aabb, Vec2, vec2};
use crate::scene::{Pen, Sketch, palette};
use crate::sim::Inspection;

/// More sweeps or candidates than this could not be told apart.
const MAX_LINES: usize = 2000;
/// A cell of the broad phase must be this large on screen to be drawn, and to show its count.
const MIN_CELL_POINTS: f32 = 3.0;
const MIN_NUMBERED_CELL_POINTS: f32 = 20.0;
/// Cells are shaded against the fullest one, or against this many entries if none has as many.
const MIN_FULL_CELL_ENTRIES: f32 = 10.0;
/// The room beside the player is labelled if it is this long on screen.
const MIN_LABELLED_ROOM_POINTS: f32 = 70.0;

/// Draws the overlays that lie under the actors.
pub fn draw_below(snapshot: &FrameSnapshot, overlays: Overlays, sketch: &mut Sketch) {
    if overlays.has(Overlay::Cells) {
        draw_cells(&snapshot.inspection, sketch);
    }
    if overlays.has(Overlay::Paths) {
        // Many paths are each drawn more faintly, so that they never outshine the bullets.
        let opacity = (1.8 / (snapshot.paths.len() as f32).sqrt()).min(0.5);
        for path in &snapshot.paths {
            draw_path(path, opacity, sketch);
        }
    }
}

/// Draws the overlays that lie over the bullets.
pub fn draw_above(snapshot: &FrameSnapshot, shown: &OverlayView, sketch: &mut Sketch) {
    let inspection = &snapshot.inspection;
    let OverlayView { overlays, filter, .. } = shown;
    if overlays.has(Overlay::Cells) {
        draw_counts(inspection, sketch);
    }
    if overlays.has(Overlay::Sweeps) {
        let ink = palette::SWEEP.faded(0.6);
        let moves = inspection.fast_moves.iter().filter(|&&(party, _)| filter.has(party));
        for (_, sweep) in moves.take(MAX_LINES) {
            let end = sweep.at(sweep.end).centre;
            draw_sweep(sweep.circle.centre, end, sweep.circle.radius, ink, sketch);
        }
    }
    if overlays.has(Overlay::Paths) {
        draw_cues(snapshot, sketch);
    }
    if overlays.has(Overlay::Candidates) {
        let pairs = inspection
            .candidates
            .iter()
            .filter(|pair| pair.iter().any(|&(party, _)| filter.has(party)));
        for pair in pairs.take(MAX_LINES) {
            draw_candidate(pair.map(|(_, end)| end), sketch);
        }
    }
    if overlays.has(Overlay::Probes)
        && let Some(probes) = &inspection.probes
    {
        draw_probes(probes, sketch);
    }
}

fn draw_cues(snapshot: &FrameSnapshot, sketch: &mut Sketch) {
    let world = &snapshot.world;
    for sent in snapshot.contact_history.cues.iter().rev() {
        let ink = palette::PATH.faded(ContactHistory::opacity(sent.frame, world.frame()));
        let text = format!("cue: {}", world.cue_name(sent.cue));
        sketch.label(sent.position - Vec2::Y * 20.0, Vec2::NEG_Y, text, ink);
    }
}

/// Draws the broad phase's cells. Those that the player's query opened come last, to lie on top.
fn draw_cells(inspection: &Inspection, sketch: &mut Sketch) {
    let cells = &inspection.cells;
    let fullest =
        cells.iter().map(|cell| cell.entries as f32).fold(MIN_FULL_CELL_ENTRIES, f32::max);
    let unopened = cells.iter().filter(|cell| !cell.queried);
    let opened = cells.iter().filter(|cell| cell.queried);
    for cell in unopened.chain(opened) {
        let side_points = cell.region.size().min_element() * sketch.view.zoom;
        if cell.queried {
            let pen = Pen::new(1.5, palette::QUERY.faded(0.8));
            sketch.rect(cell.region, palette::QUERY.faded(0.06), pen);
        } else if side_points >= MIN_CELL_POINTS {
            let shade = palette::CELLS.faded(0.17 * cell.entries as f32 / fullest);
            sketch.rect(cell.region, shade, Pen::new(1.0, palette::CELLS.faded(0.5)));
        }
    }
    if !cells.is_empty()
        && let Some(query) = inspection.player_query
    {
        sketch.dashed_rect(query, Pen::new(1.0, palette::QUERY.faded(0.7)));
    }
}

/// Writes in the corner of each cell how much it holds, if there is room.
fn draw_counts(inspection: &Inspection, sketch: &mut Sketch) {
    let point_px = sketch.px_from_points(1.0);
    for cell in inspection.cells.iter().filter(|cell| cell.entries > 0) {
        if cell.region.size().min_element() < MIN_NUMBERED_CELL_POINTS * point_px {
            continue;
        }
        let text = cell.entries.to_string();
        let half_size = vec2(3.4 * text.len() as f32 + 2.0, 6.5) * point_px;
        let centre = cell.region.min + half_size + point_px;
        sketch.rect(Aabb::around(centre, half_size), palette::LABEL_BACKING, Pen::NONE);
        sketch.text(centre, text, palette::CELL_COUNT);
    }
}

fn draw_probes(probes: &Probes, sketch: &mut Sketch) {
    draw_neighbours(probes, sketch);
    for axis in 0..2 {
        draw_room(probes.body, probes.limits, axis, -1.0, sketch);
        draw_room(probes.body, probes.limits, axis, 1.0, sketch);
    }
    for &(corner, is_in_wall) in &probes.corners {
        draw_corner_probe(corner, is_in_wall, sketch);
    }
}

/// Draws the cells around the player, and names those that are blocked.
fn draw_neighbours(probes: &Probes, sketch: &mut Sketch) {
    /// Neighbours go row by row, so this is the one above.
    const ABOVE: usize = 1;
    let mut blocked = Vec::new();
    for neighbour in &probes.neighbours {
        let fill = palette::PROBE.faded(if neighbour.is_blocked { 0.25 } else { 0.0 });
        sketch.rect(neighbour.cell, fill, Pen::new(1.0, palette::PROBE.faded(0.4)));
        if neighbour.is_blocked {
            blocked.push(neighbour.direction);
        }
    }
    if blocked.is_empty() {
        blocked.push("none");
    }
    let above = probes.neighbours[ABOVE].cell;
    let text = format!("blocked: {}", blocked.join(", "));
    sketch.label(vec2(above.centre().x, above.min.y), Vec2::NEG_Y, text, palette::PROBE);
}

/// Draws how far `body` can move within `limits` along an axis, in the direction of `sign`.
fn draw_room(body: Aabb, limits: Aabb, axis: usize, sign: f32, sketch: &mut Sketch) {
    let middle_of_side = |area: Aabb| {
        let side = if sign < 0.0 { area.min[axis] } else { area.max[axis] };
        body.centre() + Vec2::AXES[axis] * (side - body.centre()[axis])
    };
    let from = middle_of_side(body);
    let to = middle_of_side(limits);
    let across = Vec2::AXES[1 - axis] * body.size() / 2.0;
    sketch.dashed_line(from, to, Pen::new(1.0, palette::PROBE.faded(0.6)));
    sketch.line(to - across, to + across, Pen::new(2.0, palette::PROBE));
    let room_px = from.distance(to);
    if room_px > sketch.px_from_points(MIN_LABELLED_ROOM_POINTS) {
        let text = format!("{room_px:.0} px free");
        sketch.label(to, Vec2::AXES[axis] * -sign, text, palette::PROBE);
    }
}
