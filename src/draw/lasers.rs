//! What lasers look like: the core, rim and glow of a bullet, drawn out into a strip.

use super::palette::Ink;
use super::sketch::{Pen, Sketch};
use super::thinning::Thinning;
use super::view::View;
use crate::math::{Vec2, direction};
use crate::sim::{Laser, Team, World};
use crate::value::Colour;

/// The colour of a laser at one distance from its axis.
struct Stop {
    /// The distance, in multiples of the laser's radius.
    radii: f32,
    /// How much of the laser's colour and of white it has.
    colour: f32,
    white: f32,
    /// How much it hides. Where it hides nothing, its colour is added as light.
    alpha: f32,
}

/// A laser's cross-section, from the edge of its glow to its axis.
const PROFILE: [Stop; 7] = [
    Stop { radii: 2.4, colour: 0.0, white: 0.0, alpha: 0.0 },
    Stop { radii: 1.6, colour: 0.12, white: 0.0, alpha: 0.0 },
    Stop { radii: 1.08, colour: 0.4, white: 0.0, alpha: 0.0 },
    Stop { radii: 0.92, colour: 1.0, white: 0.0, alpha: 1.0 },
    Stop { radii: 0.62, colour: 1.0, white: 0.0, alpha: 1.0 },
    Stop { radii: 0.3, colour: 0.0, white: 1.0, alpha: 1.0 },
    Stop { radii: 0.0, colour: 0.0, white: 1.0, alpha: 1.0 },
];
/// Nothing of a laser is drawn further from its axis than this.
const EXTENT_RADII: f32 = 3.0;
/// Each end is a half circle of this many wedges.
const CAP_WEDGES: u32 = 8;
/// More segments would only make the window slow. The two ends of a laser count as so many.
const MAX_SEGMENTS: f64 = 30_000.0;
const SEGMENTS_PER_LASER: usize = CAP_WEDGES as usize;
/// The lasers together may cover the view this many times.
const MAX_OVERDRAW: f64 = 60.0;

fn lasers_in(view: View, world: &World) -> impl Iterator<Item = Laser<'_>> {
    let visible = view.visible();
    world.lasers().filter(move |laser| {
        laser.state.bounds.grown(EXTENT_RADII * laser.bullet().size()).overlaps(visible)
    })
}

/// Chooses as many of the lasers in view as can be drawn quickly.
pub fn thinning(world: &World, view: View) -> Thinning {
    let view_size = view.visible().size();
    let mut segment_count = 0;
    let mut overdraw = 0.0;
    for laser in lasers_in(view, world) {
        segment_count += laser.state.segment_count() + SEGMENTS_PER_LASER;
        let length_px = laser.state.bounds.size().min(view_size).length();
        let area = length_px * 2.0 * PROFILE[0].radii * laser.size();
        overdraw += f64::from((area / view_size.element_product()).min(1.0));
    }
    Thinning::to_fit(segment_count as f64, MAX_SEGMENTS)
        .and(Thinning::to_fit(overdraw, MAX_OVERDRAW))
}

/// Draws the lasers that are in view and are kept.
pub fn draw(world: &World, thinning: Thinning, sketch: &mut Sketch) {
    for laser in lasers_in(sketch.view, world).filter(|laser| thinning.keeps(laser.state.bullet.id))
    {
        let segments: Vec<[Vec2; 2]> = laser.state.segments().collect();
        // A laser may have gaps, so each unbroken run is drawn by itself.
        for run in segments.chunk_by(|[_, end], [start, _]| end == start) {
            let mut points = vec![run[0][0]];
            points.extend(run.iter().map(|&[_, end]| end));
            if laser.is_warning() {
                draw_warning(points[0], points[1], laser, sketch);
            } else {
                draw_strip(&points, laser, sketch);
            }
        }
    }
}

/// Draws the thin line that shows where a laser is about to be.
fn draw_warning(from: Vec2, to: Vec2, laser: Laser<'_>, sketch: &mut Sketch) {
    let ink = Ink::from(Colour(laser.bullet().colour()).blend(Colour::WHITE, 0.35));
    sketch.line(from, to, Pen::new(3.5, ink.faded(0.15)));
    sketch.line(from, to, Pen::new(1.0, ink.faded(0.8)));
}

/// Draws a laser through `points` as one mesh.
///
/// Each row of the mesh is a spoke from the outline to the axis, with a vertex for each stop of the
/// profile. Neighbouring spokes share their vertices, so a bend has no gap and no brighter overlap.
fn draw_strip(points: &[Vec2], laser: Laser<'_>, sketch: &mut Sketch) {
    let bullet = laser.bullet();
    let is_spent = laser.hit_radius() == 0.0 && !bullet.is_harmless();
    let opacity = if is_spent || bullet.team() == Team::Player { 0.6 } else { 1.0 };
    let stops = PROFILE.map(|stop| {
        let [red, green, blue] =
            bullet.colour().map(|channel| f32::from(channel) * stop.colour + 255.0 * stop.white);
        let rgba = [red, green, blue, 255.0 * stop.alpha].map(|channel| (channel * opacity) as u8);
        (stop.radii * laser.size(), rgba)
    });
    let vertices = spokes_around(points).flat_map(|Spoke { root, outward }| {
        stops.map(|(distance_px, rgba)| (root + outward * distance_px, rgba))
    });
    sketch.strip(vertices, stops.len());
}

/// A line from a point of a laser's axis towards its outline.
struct Spoke {
    root: Vec2,
    outward: Vec2,
}

/// Goes along one side of a polyline, round its end, back along the other side and round its start.
fn spokes_around(points: &[Vec2]) -> impl Iterator<Item = Spoke> {
    let last = points.len() - 1;
    let spoke = move |index: usize, side: f32| {
        let tangent = points[(index + 1).min(last)] - points[index.saturating_sub(1)];
        Spoke { root: points[index], outward: tangent.normalize_or(Vec2::X).perp() * side }
    };
    let cap_after = |Spoke { root, outward }: Spoke| {
        (1..CAP_WEDGES).map(move |wedge| {
            let turn = direction(-180.0 * wedge as f32 / CAP_WEDGES as f32);
            Spoke { root, outward: turn.rotate(outward) }
        })
    };
    let there = (0..=last).map(move |index| spoke(index, 1.0));
    let back = (0..=last).rev().map(move |index| spoke(index, -1.0));
    there
        .chain(cap_after(spoke(last, 1.0)))
        .chain(back)
        .chain(cap_after(spoke(0, -1.0)))
        .chain([spoke(0, 1.0)])
}
