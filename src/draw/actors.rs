//! The player, enemies and bodies.

use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::map::PlayerMover;
use crate::math::{Aabb, Vec2, direction, vec2};
use crate::sim::World;

pub fn draw_below(world: &World, sketch: &mut Sketch) {
    for body in &world.bodies {
        let (circle, ink) =
            (body.ball.circle, if body.is_fixed() { palette::FIXED_BODY } else { palette::BODY });
        sketch.circle(circle.centre, circle.radius, ink.faded(0.22), Pen::new(1.25, ink));
        if body.is_fixed() {
            sketch.cross(
                circle.centre,
                (circle.radius * sketch.view.zoom * 0.3).min(4.0),
                Pen::new(1.25, ink),
            );
        }
    }
    let is_blinking = world.is_player_invulnerable() && world.frame() % 12 < 6;
    draw_player(world, world.player.centre(), if is_blinking { 0.35 } else { 1.0 }, sketch);
}

pub fn draw_enemy(centre: Vec2, radius: f32, opacity: f32, sketch: &mut Sketch) {
    let hexagon = |size: f32| {
        (0..6).map(move |corner| centre + direction(30.0 + 60.0 * corner as f32) * size)
    };
    let rim = palette::ENEMY.faded(opacity);
    sketch.polygon(hexagon(radius * 1.1), palette::ENEMY_HULL.faded(opacity), Pen::new(1.5, rim));
    sketch.polygon(hexagon(radius * 0.4), rim, Pen::NONE);
}

pub fn draw_player(world: &World, centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let scene = world.scene();
    let half_size = world.player.body(&scene.map.player, &scene.terrain).size() / 2.0;
    let (hull, trim): (Ink, Ink) =
        (palette::PLAYER_HULL.faded(opacity), palette::PLAYER.faded(opacity));
    let at = |x: f32, y: f32| centre + vec2(x, y) * half_size;
    match scene.map.player.mover {
        PlayerMover::Ship(_) => {
            sketch.circle(
                centre,
                half_size.max_element() * 2.6,
                trim.faded(0.1),
                Pen::new(1.0, trim.faded(0.3)),
            );
            sketch.polygon([at(0.0, -0.6), at(1.5, 1.3), at(0.0, 0.7)], hull, Pen::new(1.0, trim));
            sketch.polygon([at(0.0, -0.6), at(0.0, 0.7), at(-1.5, 1.3)], hull, Pen::new(1.0, trim));
            sketch.polygon(
                [at(0.0, -1.9), at(0.6, 0.3), at(0.0, 1.1), at(-0.6, 0.3)],
                trim,
                Pen::NONE,
            );
        }
        PlayerMover::Platformer(_) => {
            let facing = world.player.facing;
            sketch.rect(Aabb::around(centre, half_size), hull, Pen::new(1.25, trim));
            sketch.rect(Aabb::between(at(-0.2 * facing, -0.7), at(facing, -0.38)), trim, Pen::NONE);
        }
    }
}

/// What must show through any number of bullets: enemies, and the point where a ship is hit.
pub fn draw_above(world: &World, sketch: &mut Sketch) {
    for enemy in &world.enemies {
        let (centre, radius) = (enemy.circle.centre, enemy.circle.radius);
        draw_enemy(centre, radius, 1.0, sketch);
        if enemy.hit_points < enemy.full_hit_points {
            let min = centre - vec2(radius, radius * 1.2 + sketch.points(7.0));
            let bar =
                |part: f32| Aabb { min, max: min + vec2(radius * 2.0 * part, sketch.points(3.0)) };
            let (whole, left) = (bar(1.0), bar(enemy.hit_points / enemy.full_hit_points));
            sketch.rect(whole, palette::ENEMY_HULL, Pen::NONE);
            sketch.rect(left, palette::ENEMY, Pen::NONE);
        }
    }
    if let PlayerMover::Ship(_) = world.scene().map.player.mover {
        let player = world.player();
        let fill = palette::WHITE.faded(if player.hit_radius > 5.0 { 0.15 } else { 1.0 });
        sketch.circle(
            player.position.into(),
            player.hit_radius,
            fill,
            Pen::new(1.0, palette::PLAYER),
        );
    }
}
