//! The player and the entities.

use super::hulls::draw_hull;
use super::palette::{self, Ink};
use super::{Pen, Sketch};
use crate::map::{Entity, Hull, PickupKind, PlayerMover, Region, RegionKind};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2, vec2};
use crate::sim::World;

pub fn draw_below(world: &World, sketch: &mut Sketch) {
    let scene = world.scene();
    for &index in &scene.spawn_table.regions {
        if let Entity::Region(region) = &scene.map.entities[index] {
            draw_region(region, world.stage().checkpoint == Some(region.area().centre()), sketch);
        }
    }
    world
        .pickups()
        .for_each(|pickup| draw_pickup(pickup.kind, pickup.position.into(), 1.0, sketch));
    for body in world.body_states() {
        let circle = body.ball.circle;
        let ink = if body.is_fixed() { palette::FIXED_BODY } else { palette::BODY };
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
    draw_player(world, world.player_state().centre(), if is_blinking { 0.35 } else { 1.0 }, sketch);
}

pub fn draw_player(world: &World, centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let scene = world.scene();
    let half_size = world.player_state().body(&scene.map.player, &scene.terrain).size() / 2.0;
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
            let facing = world.player_state().facing;
            sketch.rect(Aabb::around(centre, half_size), hull, Pen::new(1.25, trim));
            sketch.rect(Aabb::between(at(-0.2 * facing, -0.7), at(facing, -0.38)), trim, Pen::NONE);
        }
    }
}

/// What must show through any number of bullets: enemies, and the point where a ship is hit.
pub fn draw_above(world: &World, sketch: &mut Sketch) {
    let camera = world.stage().camera;
    if world.is_finished() {
        sketch.label(
            vec2(camera.centre().x, camera.min.y),
            Vec2::Y,
            format!("Finished, with {} points", world.score()),
            palette::EXIT,
        );
    }
    for enemy in world.enemy_states() {
        let centre = enemy.circle.centre;
        let radius = enemy.circle.radius;
        let (_, kind) = world.scene().placement(enemy.entity);
        let towards = if kind.hull == Hull::Turret {
            world.player_state().centre() - centre
        } else {
            enemy.last_move
        };
        if world.enemy_sprite(enemy.id).is_none() {
            draw_hull(kind, centre, towards, world.frame(), 1.0, sketch);
        }
        if let Some(phase) = kind.phases.get(enemy.phase).filter(|_| kind.holds_scroll) {
            let left = phase.frames.map(|frames| {
                format!(
                    "   {} s",
                    frames.saturating_sub(enemy.phase_age).div_ceil(FRAMES_PER_SECOND)
                )
            });
            let title = format!(
                "{}  {}/{}{}",
                if phase.name.is_empty() { &kind.name } else { &phase.name },
                enemy.phase + 1,
                kind.phases.len(),
                left.unwrap_or_default()
            );
            sketch.label(vec2(camera.centre().x, camera.min.y), Vec2::Y, title, kind.colour.into());
        }
        if enemy.hit_points < enemy.full_hit_points {
            let min = centre - vec2(radius, radius * 1.2 + sketch.points(7.0));
            let bar =
                |part: f32| Aabb { min, max: min + vec2(radius * 2.0 * part, sketch.points(3.0)) };
            let whole = bar(1.0);
            let left = bar(enemy.hit_points / enemy.full_hit_points);
            sketch.rect(whole, Ink::from(kind.colour).dimmed(0.25), Pen::NONE);
            sketch.rect(left, kind.colour.into(), Pen::NONE);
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

pub fn draw_pickup(kind: PickupKind, centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let diamond = [vec2(0.0, -6.0), vec2(4.5, 0.0), vec2(0.0, 6.0), vec2(-4.5, 0.0)];
    let square = [vec2(-5.0, -5.0), vec2(5.0, -5.0), vec2(5.0, 5.0), vec2(-5.0, 5.0)];
    let (ink, corners) = match kind {
        PickupKind::Score => (palette::SCORE, diamond),
        PickupKind::Power => (palette::POWER, square),
        PickupKind::Other => (palette::MARKER, square),
    };
    sketch.polygon(
        corners.map(|corner| centre + corner),
        ink.dimmed(0.4).faded(opacity),
        Pen::new(1.25, ink.faded(opacity)),
    );
    sketch.polygon(
        diamond.map(|corner| centre + corner * 0.45),
        palette::WHITE.faded(opacity * 0.9),
        Pen::NONE,
    );
}

/// A checkpoint is a flag and an exit a doorway. Players see no other region.
fn draw_region(region: &Region, is_reached: bool, sketch: &mut Sketch) {
    let area = region.area();
    match region.kind {
        RegionKind::Checkpoint => {
            let foot = vec2(area.centre().x, area.max.y);
            let top = foot - Vec2::Y * area.size().y.min(28.0);
            let ink = if is_reached { palette::CHECKPOINT } else { palette::FIXED_BODY };
            sketch.rect(
                Aabb::between(foot - Vec2::X, top + Vec2::X),
                palette::CANDIDATE,
                Pen::NONE,
            );
            sketch.polygon([top, top + vec2(14.0, 5.0), top + vec2(0.0, 10.0)], ink, Pen::NONE);
        }
        RegionKind::Exit => {
            sketch.rect(area, palette::EXIT.faded(0.18), Pen::new(1.5, palette::EXIT));
            sketch.rect(
                Aabb::around(area.centre(), area.size() * 0.3),
                palette::EXIT.faded(0.35),
                Pen::NONE,
            );
        }
        RegionKind::Kill | RegionKind::Other => {}
    }
}
