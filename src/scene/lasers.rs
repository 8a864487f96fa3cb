//! What lasers look like: the core, rim and glow of a bullet, drawn out into a strip.

use super::atlas::{Atlas, LaserPatches, Patch};
use super::laser_profile::PROFILE;
use super::palette::{self, Ink};
use super::sketch::{Pen, Sketch};
use super::thinning::Thinning;
use super::view::View;
use crate::math::{Vec2, direction};
use crate::sim::{Laser, Team, World};
use crate::value::Colour;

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
            } else if sketch.is_for_game {
                draw_from_atlas(&points, laser, sketch);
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

fn opacity_of(laser: Laser<'_>) -> f32 {
    let bullet = laser.bullet();
    let is_spent = laser.hit_radius() == 0.0 && !bullet.is_harmless();
    if is_spent || bullet.team() == Team::Player { 0.6 } else { 1.0 }
}

/// Draws a laser through `points` as quads: its body, then its glow, then its white core.
///
/// Quads cannot taper, so at a bend they either part or overlap. The body and the core are opaque, and overlap
/// by enough to close their outside. The glow would be brighter where it did that, so each side of it is a
/// quad of its own, which is just long enough where it is brightest.
fn draw_from_atlas(points: &[Vec2], laser: Laser<'_>, sketch: &mut Sketch) {
    const CORE_RADII: f32 = 0.4;
    const BRIGHTEST_GLOW_RADII: f32 = 1.3;
    let atlas = Atlas::get();
    let LaserPatches { body, glow, core } = atlas.laser;
    let radius = laser.size() * sketch.view.zoom;
    let segments = segments_on_screen(points, sketch.view);
    let colour = Ink::from(Colour(laser.bullet().colour()));
    for (disc, ink, opaque_radii) in
        [(body, colour, Some(1.0)), (glow, colour, None), (core, palette::WHITE, Some(CORE_RADII))]
    {
        let tint = ink.faded(opacity_of(laser)).premultiplied();
        let section = disc.cross_section();
        let mut draw = |patch: Patch, origin: Vec2, along: Vec2, across: Vec2| {
            sketch.instance(&atlas.bitmap, patch.placed(origin, along, across * radius, tint));
        };
        for segment in &segments {
            if let Some(radii) = opaque_radii {
                let [from, to] =
                    segment.lengthened(segment.bends.map(|bend| bend.abs() * radii * radius));
                draw(section, from, to - from, segment.along.perp());
                continue;
            }
            for side in [1.0, -1.0] {
                let [from, to] = segment.lengthened(
                    segment.bends.map(|bend| -bend * side * BRIGHTEST_GLOW_RADII * radius),
                );
                draw(section.right_half(), from, to - from, segment.along.perp() * side);
            }
        }
        let tail = &segments[0];
        let head = &segments[segments.len() - 1];
        for (end, outward) in [(tail.ends[0], -tail.along), (head.ends[1], head.along)] {
            draw(disc.front_half(), end, outward * radius, outward.perp());
        }
    }
}

/// A straight part of a laser, on screen.
struct Segment {
    ends: [Vec2; 2],
    /// The unit vector from the first end to the second.
    along: Vec2,
    /// At each end, the tangent of half the turn to the right that the laser makes there.
    bends: [f32; 2],
}

impl Segment {
    fn lengthened(&self, [at_start, at_end]: [f32; 2]) -> [Vec2; 2] {
        [self.ends[0] - self.along * at_start, self.ends[1] + self.along * at_end]
    }
}

fn segments_on_screen(points: &[Vec2], view: View) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for &[from, to] in points.array_windows() {
        let along = (to - from).normalize_or(Vec2::X);
        let mut bend = 0.0;
        if let Some(last) = segments.last_mut() {
            // The divisor keeps it finite where a laser turns back on itself.
            bend = last.along.perp_dot(along) / (1.0 + last.along.dot(along)).max(1.0);
            last.bends[1] = bend;
        }
        let ends = [from, to].map(|end| view.screen_from_world(end));
        segments.push(Segment { ends, along, bends: [bend, 0.0] });
    }
    segments
}

/// Draws a laser through `points` as one mesh.
///
/// Each row of the mesh is a spoke from the outline to the axis, with a vertex for each stop of the
/// profile. Neighbouring spokes share their vertices, so a bend has no gap and no brighter overlap.
fn draw_strip(points: &[Vec2], laser: Laser<'_>, sketch: &mut Sketch) {
    let bullet = laser.bullet();
    let opacity = opacity_of(laser);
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
