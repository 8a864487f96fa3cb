//! The shapes of enemies, each a few convex plates.

use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::map::{EnemyType, Hull};
use crate::math::{Vec2, direction, vec2};

/// Without a direction `towards`, it faces down.
pub fn draw_hull(
    kind: &EnemyType,
    centre: Vec2,
    towards: Vec2,
    frame: u32,
    opacity: f32,
    sketch: &mut Sketch,
) {
    let colour = Ink::from(kind.colour);
    let forward = towards.normalize_or(Vec2::Y);
    let rim = Pen::new(1.25, colour.faded(opacity));
    // Corners are in radii, with x along `axis`.
    let mut plate = |axis: Vec2, corners: &[Vec2], brightness: f32| {
        let corners = corners.iter().map(|&corner| centre + axis.rotate(corner) * kind.radius);
        sketch.polygon(
            corners,
            colour.dimmed(brightness).faded(opacity),
            if brightness < 1.0 { rim } else { Pen::NONE },
        );
    };
    let regular = |sides: u32, size: f32| -> Vec<Vec2> {
        (0..sides).map(|corner| direction(360.0 * corner as f32 / sides as f32) * size).collect()
    };
    let twins =
        |corners: [Vec2; 4]| [corners, [3, 2, 1, 0].map(|at| corners[at] * vec2(1.0, -1.0))];
    match kind.hull {
        Hull::Drone => plate(Vec2::Y, &regular(6, 1.1), 0.25),
        Hull::Fighter => {
            twins([vec2(0.5, 0.2), vec2(-0.5, 1.15), vec2(-1.0, 1.0), vec2(-0.5, 0.0)])
                .iter()
                .for_each(|wing| plate(forward, wing, 0.22));
            plate(
                forward,
                &[vec2(1.3, 0.0), vec2(-0.2, 0.45), vec2(-0.9, 0.0), vec2(-0.2, -0.45)],
                0.4,
            );
        }
        Hull::Turret => {
            plate(direction(22.5), &regular(8, 1.1), 0.18);
            plate(
                forward,
                &[vec2(0.0, -0.2), vec2(1.45, -0.2), vec2(1.45, 0.2), vec2(0.0, 0.2)],
                0.5,
            );
            plate(forward, &regular(10, 0.62), 0.35);
        }
        Hull::Cruiser => {
            twins([vec2(0.25, 0.3), vec2(0.1, 1.2), vec2(-0.4, 1.2), vec2(-0.65, 0.3)])
                .iter()
                .for_each(|wing| plate(Vec2::Y, wing, 0.18));
            twins([vec2(0.85, 1.1), vec2(0.0, 1.35), vec2(-0.75, 1.1), vec2(0.0, 0.85)])
                .iter()
                .for_each(|pod| plate(Vec2::Y, pod, 0.4));
            plate(
                Vec2::Y,
                &[
                    vec2(1.1, 0.0),
                    vec2(0.45, 0.58),
                    vec2(-0.85, 0.42),
                    vec2(-0.85, -0.42),
                    vec2(0.45, -0.58),
                ],
                0.3,
            );
        }
        Hull::Boss => {
            for blade in 0..8 {
                let axis = direction(45.0 * blade as f32 + (frame % 720) as f32 * 0.5);
                plate(
                    axis,
                    &[vec2(0.6, -0.25), vec2(1.45, 0.05), vec2(0.95, 0.3), vec2(0.6, 0.2)],
                    0.3,
                );
            }
            plate(Vec2::Y, &regular(12, 0.85), 0.16);
            plate(direction(-((frame % 360) as f32)), &regular(6, 0.58), 0.4);
        }
    }
    plate(Vec2::Y, &regular(6, if kind.hull == Hull::Drone { 0.4 } else { 0.26 }), 1.0);
    sketch.circle(centre, kind.radius * 0.1, palette::WHITE.faded(opacity), Pen::NONE);
}
