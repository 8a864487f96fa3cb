//! The small figures of the overlays, which their legend shows too.

use crate::math::Vec2;
use crate::scene::palette::{self, Ink};
use crate::scene::{Pen, Sketch};

pub const HITBOX_PEN: Pen = Pen::new(1.0, palette::HITBOX);

/// How strongly a contact's marks are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Emphasis {
    pub opacity: f32,
    /// A factor on their lengths and widths on the screen.
    pub scale: f32,
}

impl Emphasis {
    pub const FULL: Self = Self { opacity: 1.0, scale: 1.0 };
}

/// Joins the two sides of a pair that passed the broad phase.
pub fn draw_candidate([a, b]: [Vec2; 2], sketch: &mut Sketch) {
    sketch.dashed_line(a, b, Pen::new(1.5, palette::CANDIDATE));
    sketch.dot(a, 2.0, palette::CANDIDATE);
    sketch.dot(b, 2.0, palette::CANDIDATE);
}

/// Draws the line that something will move along.
pub fn draw_path(path: &[Vec2], opacity: f32, sketch: &mut Sketch) {
    let pen = Pen::new(1.0, palette::PATH.faded(opacity));
    for ends in path.windows(2) {
        sketch.line(ends[0], ends[1], pen);
    }
}

/// Draws a probe as a ring, which is filled if the probe is in a wall.
pub fn draw_corner_probe(corner: Vec2, is_in_wall: bool, sketch: &mut Sketch) {
    let fill = if is_in_wall { palette::PROBE } else { palette::PLAYFIELD };
    sketch.circle(corner, sketch.px_from_points(2.5), fill, Pen::new(1.0, palette::PROBE));
}

/// Draws a bar along a contact's normal that is as long as the contact is deep.
pub fn draw_depth_bar(
    centre: Vec2,
    normal: Vec2,
    depth: f32,
    Emphasis { opacity, scale }: Emphasis,
    sketch: &mut Sketch,
) {
    let ink = palette::PENETRATION.faded(opacity);
    let ends = [centre - normal * (depth / 2.0), centre + normal * (depth / 2.0)];
    let serif = normal.perp() * sketch.px_from_points(5.0 * scale);
    sketch.line(ends[0], ends[1], Pen::new(3.5 * scale, ink));
    for end in ends {
        sketch.line(end - serif, end + serif, Pen::new(1.5 * scale, ink));
    }
}

/// Draws the area that a circle swept.
pub fn draw_sweep(from: Vec2, to: Vec2, radius: f32, ink: Ink, sketch: &mut Sketch) {
    if let Some(along) = (to - from).try_normalize() {
        let side = along.perp() * radius.max(sketch.px_from_points(1.0));
        sketch.polygon([from - side, to - side, to + side, from + side], ink.faded(0.3), Pen::NONE);
    }
    sketch.circle(from, radius, palette::CLEAR, Pen::new(1.0, ink.faded(0.5)));
    sketch.circle(to, radius, palette::CLEAR, Pen::new(1.25, ink));
}
