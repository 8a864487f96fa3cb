//! The shapes of enemies, each a few plates.

use super::atlas::Atlas;
use super::palette::{self, Ink};
use super::plates::{Plate, RIM_POINTS};
use super::sketch::{Pen, Sketch};
use crate::map::{EnemyType, Hull};
use crate::math::{Vec2, direction, vec2};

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
    let mut hull = HullPainter { centre, radius: kind.radius, colour, opacity, sketch };
    match kind.hull {
        Hull::Drone => hull.plate(Plate::DroneBody, DOWN),
        Hull::Fighter => {
            hull.pair(Plate::FighterWing, forward);
            hull.plate(Plate::FighterBody, forward);
        }
        Hull::Turret => {
            hull.plate(Plate::TurretBase, direction(22.5));
            hull.plate(Plate::TurretBarrel, forward);
            hull.plate(Plate::TurretDome, forward);
        }
        Hull::Cruiser => {
            hull.pair(Plate::CruiserWing, DOWN);
            hull.pair(Plate::CruiserPod, DOWN);
            hull.plate(Plate::CruiserBody, DOWN);
        }
        Hull::Boss => {
            // The blades turn by half a degree a frame, and the hub by a whole one the other way.
            let blades_deg = (frame % 720) as f32 * 0.5;
            let hub_deg = -((frame % 360) as f32);
            for blade in 0..8 {
                hull.plate(Plate::BossBlade, direction(45.0 * blade as f32 + blades_deg));
            }
            hull.plate(Plate::BossDisc, DOWN);
            hull.plate(Plate::BossHub, direction(hub_deg));
        }
    }
    hull.plate(if kind.hull == Hull::Drone { Plate::DroneCore } else { Plate::Core }, DOWN);
    sketch.circle(centre, kind.radius * 0.1, palette::WHITE.faded(opacity), Pen::NONE);
}

/// Draws the plates of one enemy.
struct HullPainter<'a> {
    centre: Vec2,
    radius: f32,
    colour: Ink,
    opacity: f32,
    sketch: &'a mut Sketch,
}

impl HullPainter<'_> {
    fn plate(&mut self, plate: Plate, forward: Vec2) {
        self.draw(plate, forward, 1.0);
    }

    /// Draws a plate and its mirror image.
    fn pair(&mut self, plate: Plate, forward: Vec2) {
        self.draw(plate, forward, 1.0);
        self.draw(plate, forward, -1.0);
    }

    fn draw(&mut self, plate: Plate, forward: Vec2, side: f32) {
        let Self { centre, radius, colour, opacity, .. } = *self;
        if self.sketch.is_for_game {
            let atlas = Atlas::get();
            let view = self.sketch.view;
            let axis = forward * radius * view.zoom;
            let patch = atlas.plate(plate, radius * view.zoom);
            let tint = colour.faded(opacity).premultiplied();
            let instance =
                patch.placed(view.screen_from_world(centre), axis, axis.perp() * side, tint);
            self.sketch.instance(&atlas.bitmap, instance);
            return;
        }
        let mut corners = plate.corners();
        if side < 0.0 {
            // They must still go clockwise.
            corners.reverse();
        }
        let on_map = |corner: Vec2| centre + forward.rotate(corner * vec2(1.0, side)) * radius;
        let fill = colour.dimmed(plate.brightness()).faded(opacity);
        let pen =
            if plate.has_rim() { Pen::new(RIM_POINTS, colour.faded(opacity)) } else { Pen::NONE };
        self.sketch.polygon(corners.into_iter().map(on_map), fill, pen);
    }
}
