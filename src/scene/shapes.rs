//! The built-in shapes of bullets, as distance functions. The GPU, the atlas and PNG output all
//! share them.

use crate::math::{Vec2, direction, vec2};
use crate::pattern::Shape;

/// A bullet and its glow reach no more than this many radii from its centre.
pub const EXTENT_RADII: f32 = 3.0;

/// Every shape, in the order of their numbers.
pub const SHAPES: [Shape; 15] = [
    Shape::Orb,
    Shape::Ring,
    Shape::Rice,
    Shape::Needle,
    Shape::Star,
    Shape::Diamond,
    Shape::Arrow,
    Shape::Petal,
    Shape::Card,
    Shape::Knife,
    Shape::Bubble,
    Shape::Butterfly,
    Shape::Heart,
    Shape::Crescent,
    Shape::Cross,
];

/// Returns the signed distances from a point to a shape's outline and to its core. Both are in radii,
/// and negative inside. The shape heads along +x.
///
/// Subtracting from a distance grows the shape and rounds its corners. The core is the same shape,
/// shrunk by the width of the rim.
pub fn distances(shape: Shape, point: Vec2) -> [f32; 2] {
    let kite = |front: f32, side: Vec2, back: f32| {
        polygon_distance(&[vec2(front, 0.0), side, vec2(back, 0.0), vec2(side.x, -side.y)], point)
    };
    // Most shapes are the same on both sides.
    let half_plane = vec2(point.x, point.y.abs());
    let (outline, rim) = match shape {
        Shape::Orb => (point.length() - 1.0, 0.42),
        Shape::Ring => ((point.length() - 0.8).abs() - 0.24, 0.2),
        Shape::Rice => (lens_distance(point, vec2(1.28, 0.58)) - 0.12, 0.35),
        Shape::Needle => (kite(1.85, vec2(0.1, 0.3), -1.85) - 0.12, 0.26),
        Shape::Star => {
            let corners: [Vec2; 10] = std::array::from_fn(|index| {
                let radius = if index % 2 == 0 { 1.25 } else { 0.55 };
                direction(index as f32 * 36.0) * radius
            });
            (polygon_distance(&corners, point) - 0.1, 0.32)
        }
        Shape::Diamond => (kite(1.4, vec2(0.0, 0.7), -1.4) - 0.06, 0.36),
        Shape::Arrow => (kite(1.4, vec2(-0.95, 0.8), -0.45) - 0.1, 0.32),
        Shape::Petal => {
            let from_widest = point - vec2(0.35, 0.0);
            let is_head = from_widest.x > 0.0;
            let inner = if is_head {
                from_widest.length() - 0.7
            } else {
                lens_distance(from_widest, vec2(1.75, 0.7))
            };
            (inner - 0.08, 0.38)
        }
        Shape::Card => {
            let corners =
                [vec2(1.05, 0.65), vec2(-1.05, 0.65), vec2(-1.05, -0.65), vec2(1.05, -0.65)];
            (polygon_distance(&corners, point) - 0.08, 0.36)
        }
        Shape::Knife => {
            let blade = [
                vec2(1.85, 0.0),
                vec2(0.9, 0.36),
                vec2(-0.6, 0.3),
                vec2(-0.6, -0.3),
                vec2(0.9, -0.36),
            ];
            let guard = box_distance(point - vec2(-0.65, 0.0), vec2(0.08, 0.62));
            let grip = box_distance(point - vec2(-1.2, 0.0), vec2(0.55, 0.13));
            (polygon_distance(&blade, point).min(guard).min(grip) - 0.06, 0.24)
        }
        Shape::Bubble => {
            let skin = (point.length() - 0.92).abs() - 0.1;
            (skin.min(point.distance(vec2(0.36, -0.36)) - 0.19), 0.1)
        }
        Shape::Butterfly => {
            let fore_wing = half_plane.distance(vec2(0.45, 0.74)) - 0.62;
            let hind_wing = half_plane.distance(vec2(-0.55, 0.54)) - 0.45;
            (fore_wing.min(hind_wing).min(lens_distance(point, vec2(0.95, 0.2))), 0.32)
        }
        Shape::Heart => {
            let lobe = half_plane.distance(vec2(-0.45, 0.5)) - 0.6;
            (lobe.min(kite(1.2, vec2(-0.06, 0.95), -0.75)), 0.3)
        }
        Shape::Crescent => {
            let disc = point.distance(vec2(-0.45, 0.0)) - 1.25;
            (disc.max(1.25 - point.distance(vec2(-1.25, 0.0))), 0.26)
        }
        Shape::Cross => {
            let arm = vec2(1.15, 0.26);
            (box_distance(point, arm).min(box_distance(point.perp(), arm)) - 0.08, 0.24)
        }
    };
    [outline, outline + rim]
}

/// How much of a pixel each layer of a sprite covers.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub body: f32,
    pub core: f32,
    /// The glow is added as light, without hiding what is behind.
    pub glow: f32,
}

/// Turns [`distances`] into coverage. The body's edge is smoothed over one pixel, and the core's over at
/// least a fifth of the radius. `bullets.wgsl` does the same on the GPU.
pub fn coverage([outline, core]: [f32; 2], radius_px: f32) -> Coverage {
    let body = (0.5 - outline * radius_px).clamp(0.0, 1.0);
    let halo = (1.0 - outline).clamp(0.0, 1.0);
    Coverage {
        body,
        core: (0.5 - core * radius_px.min(5.0)).clamp(0.0, 1.0) * body,
        glow: halo * halo * 0.3 * (1.0 - body),
    }
}

/// Returns the signed distance to a box around the origin.
fn box_distance(point: Vec2, half_size: Vec2) -> f32 {
    let beyond = point.abs() - half_size;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

/// Returns the signed distance to a lens along x: the overlap of two circles, which has two tips.
fn lens_distance(point: Vec2, half_size: Vec2) -> f32 {
    let radius = half_size.length_squared() / (2.0 * half_size.y);
    let tip = vec2(half_size.x, 0.0);
    // The centre of the arc on the point's side.
    let centre = vec2(0.0, half_size.y - radius);
    let point = point.abs();
    let is_beyond_tip = (tip - centre).perp_dot(point - centre) < 0.0;
    if is_beyond_tip { point.distance(tip) } else { point.distance(centre) - radius }
}

/// Returns the signed distance to a polygon. A point is inside if a ray from it to the right crosses
/// an odd number of sides.
pub fn polygon_distance(corners: &[Vec2], point: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    let mut is_inside = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        nearest = nearest.min(point.distance(from.lerp(to, along)));
        if (from.y > point.y) != (to.y > point.y) {
            let crossing_x = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
            is_inside ^= point.x < crossing_x;
        }
    }
    if is_inside { -nearest } else { nearest }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A knob would be a waist before the tip. The midpoint of two points on either side of a waist
    /// lies outside, which cannot be so for a convex shape.
    #[test]
    fn rice_and_petals_are_convex() {
        for shape in [Shape::Rice, Shape::Petal] {
            let half_width = |x: f32| {
                let heights = (0..4000).map(|step| step as f32 / 4000.0);
                heights.take_while(|&y| distances(shape, vec2(x, y))[0] < 0.0).last()
            };
            let widths: Vec<f32> =
                (-40..40).filter_map(|step| half_width(step as f32 / 20.0)).collect();
            assert!(widths.len() > 40);
            for three in widths.windows(3) {
                assert!(three[1] >= (three[0] + three[2]) / 2.0 - 0.001, "{shape:?}: {three:?}");
            }
        }
    }
}
