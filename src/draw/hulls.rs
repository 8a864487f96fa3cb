//! The shapes of enemies, each a few convex plates.
//!
//! A plate's corners are in multiples of the enemy's radius, with x along the way that it faces.

use super::palette::{self, Ink};
use super::sketch::{Pen, Sketch};
use crate::map::{EnemyType, Hull};
use crate::math::{Vec2, direction, vec2};

const FIGHTER_WING: [Vec2; 4] =
    [vec2(0.5, 0.2), vec2(-0.5, 1.15), vec2(-1.0, 1.0), vec2(-0.5, 0.0)];
const FIGHTER_BODY: [Vec2; 4] =
    [vec2(1.3, 0.0), vec2(-0.2, 0.45), vec2(-0.9, 0.0), vec2(-0.2, -0.45)];
const TURRET_BARREL: [Vec2; 4] =
    [vec2(0.0, -0.2), vec2(1.45, -0.2), vec2(1.45, 0.2), vec2(0.0, 0.2)];
const CRUISER_WING: [Vec2; 4] =
    [vec2(0.25, 0.3), vec2(0.1, 1.2), vec2(-0.4, 1.2), vec2(-0.65, 0.3)];
const CRUISER_POD: [Vec2; 4] =
    [vec2(0.85, 1.1), vec2(0.0, 1.35), vec2(-0.75, 1.1), vec2(0.0, 0.85)];
const CRUISER_BODY: [Vec2; 5] =
    [vec2(1.1, 0.0), vec2(0.45, 0.58), vec2(-0.85, 0.42), vec2(-0.85, -0.42), vec2(0.45, -0.58)];
const BOSS_BLADE: [Vec2; 4] = [vec2(0.6, -0.25), vec2(1.45, 0.05), vec2(0.95, 0.3), vec2(0.6, 0.2)];

/// The way that an enemy faces unless it turns.
const DOWN: Vec2 = Vec2::Y;

/// Draws an enemy that has no sprite. Fighters and turrets face `towards`, or down if that is zero.
/// A boss turns with the `frame`.
pub fn draw_hull(
    kind: &EnemyType,
    centre: Vec2,
    towards: Vec2,
    frame: u32,
    opacity: f32,
    sketch: &mut Sketch,
) {
    let colour = Ink::from(kind.colour);
    if sketch.wants_speck(kind.radius) {
        sketch.speck(centre, kind.radius, colour.faded(0.7 * opacity));
        return;
    }
    let forward = towards.normalize_or(DOWN);
    let rim = Pen::new(1.25, colour.faded(opacity));
    let mut plate = |axis: Vec2, corners: &[Vec2], brightness: f32| {
        let corners = corners.iter().map(|&corner| centre + axis.rotate(corner) * kind.radius);
        let pen = if brightness < 1.0 { rim } else { Pen::NONE };
        sketch.polygon(corners, colour.dimmed(brightness).faded(opacity), pen);
    };
    match kind.hull {
        Hull::Drone => plate(DOWN, &regular_polygon(6, 1.1), 0.25),
        Hull::Fighter => {
            plate(forward, &FIGHTER_WING, 0.22);
            plate(forward, &mirrored(FIGHTER_WING), 0.22);
            plate(forward, &FIGHTER_BODY, 0.4);
        }
        Hull::Turret => {
            plate(direction(22.5), &regular_polygon(8, 1.1), 0.18);
            plate(forward, &TURRET_BARREL, 0.5);
            plate(forward, &regular_polygon(10, 0.62), 0.35);
        }
        Hull::Cruiser => {
            plate(DOWN, &CRUISER_WING, 0.18);
            plate(DOWN, &mirrored(CRUISER_WING), 0.18);
            plate(DOWN, &CRUISER_POD, 0.4);
            plate(DOWN, &mirrored(CRUISER_POD), 0.4);
            plate(DOWN, &CRUISER_BODY, 0.3);
        }
        Hull::Boss => {
            // The blades turn by half a degree a frame, and the hub by a whole one the other way.
            let blades_deg = (frame % 720) as f32 * 0.5;
            let hub_deg = -((frame % 360) as f32);
            for blade in 0..8 {
                plate(direction(45.0 * blade as f32 + blades_deg), &BOSS_BLADE, 0.3);
            }
            plate(DOWN, &regular_polygon(12, 0.85), 0.16);
            plate(direction(hub_deg), &regular_polygon(6, 0.58), 0.4);
        }
    }
    let core_radius = if kind.hull == Hull::Drone { 0.4 } else { 0.26 };
    plate(DOWN, &regular_polygon(6, core_radius), 1.0);
    sketch.circle(centre, kind.radius * 0.1, palette::WHITE.faded(opacity), Pen::NONE);
}

fn regular_polygon(sides: u32, radius: f32) -> Vec<Vec2> {
    (0..sides).map(|corner| direction(360.0 * corner as f32 / sides as f32) * radius).collect()
}

/// Returns the plate on the other side. Its corners are reversed, so that they still go clockwise.
fn mirrored(mut corners: [Vec2; 4]) -> [Vec2; 4] {
    corners.reverse();
    corners.map(|corner| vec2(corner.x, -corner.y))
}
