//! What lasers look like: the core, rim and glow of a bullet, drawn out into a strip.

use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::math::{Vec2, direction};
use crate::sim::{Laser, Team, World};
use crate::value::Colour;

/// From the edge to the axis: the distance in radii, the colour's share, white's share and the opacity.
const PROFILE: [[f32; 4]; 6] = [
    [2.4, 0.0, 0.0, 0.0],
    [1.6, 0.12, 0.0, 0.0],
    [1.08, 0.4, 0.0, 0.0],
    [0.92, 1.0, 0.0, 1.0],
    [0.62, 1.0, 0.0, 1.0],
    [0.3, 0.0, 1.0, 1.0],
];
/// Each end is a half circle of this many wedges.
const WEDGES: u32 = 8;
/// More would only make the window slow.
const MAX_SEGMENTS: usize = 20_000;

pub fn draw(world: &World, sketch: &mut Sketch) {
    let visible = sketch.view.visible();
    let mut drawn = 0;
    for laser in world
        .lasers()
        .filter(|laser| laser.ray.bounds.grown(3.0 * laser.bullet().size()).overlaps(visible))
    {
        let segments: Vec<[Vec2; 2]> = laser.ray.segments().collect();
        drawn += segments.len();
        if drawn > MAX_SEGMENTS {
            return;
        }
        for joined in segments.chunk_by(|a, b| a[1] == b[0]) {
            let points: Vec<Vec2> =
                joined.iter().map(|ends| ends[0]).chain([joined[joined.len() - 1][1]]).collect();
            if laser.is_warning() {
                let ink = Ink::from(Colour(laser.bullet().colour()).blend(Colour::WHITE, 0.35));
                sketch.line(points[0], points[1], Pen::new(3.5, ink.faded(0.15)));
                sketch.line(points[0], points[1], Pen::new(1.0, ink.faded(0.8)));
            } else {
                draw_strip(&points, laser, sketch);
            }
        }
    }
}

/// Goes round the outline, with a spoke to the axis at each point of it.
fn draw_strip(points: &[Vec2], laser: Laser<'_>, sketch: &mut Sketch) {
    let last = points.len() - 1;
    let normal = |at: usize| {
        (points[(at + 1).min(last)] - points[at.saturating_sub(1)]).normalize_or(Vec2::X).perp()
    };
    let cap = |at: usize, from: Vec2| {
        (1..WEDGES).map(move |wedge| {
            (points[at], direction(-180.0 * wedge as f32 / WEDGES as f32).rotate(from))
        })
    };
    let spokes = (0..=last).map(|at| (points[at], normal(at))).chain(cap(last, normal(last)));
    let spokes = spokes
        .chain((0..=last).rev().map(|at| (points[at], -normal(at))))
        .chain(cap(0, -normal(0)))
        .chain([(points[0], normal(0))]);
    let is_spent = laser.hit_radius() == 0.0 && !laser.bullet().is_harmless();
    let opacity = if is_spent || laser.bullet().team() == Team::Player { 0.6 } else { 1.0 };
    let [red, green, blue] = laser.bullet().colour().map(f32::from);
    let stops =
        PROFILE.into_iter().chain([[0.0, 0.0, 1.0, 1.0]]).map(|[radii, tint, white, alpha]| {
            let light = [red, green, blue]
                .map(|channel| channel * tint + f32::from(palette::WHITE.0[0]) * white);
            (
                radii * laser.size(),
                [light[0], light[1], light[2], 255.0 * alpha]
                    .map(|channel| (channel * opacity) as u8),
            )
        });
    let stops: Vec<(f32, [u8; 4])> = stops.collect();
    let vertices = spokes.flat_map(|(root, outward)| {
        stops.iter().map(move |&(distance, rgba)| (root + outward * distance, rgba))
    });
    sketch.strip(vertices, stops.len());
}
