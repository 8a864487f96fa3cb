//! The player and the entities.

use super::hulls::draw_hull;
use super::palette::{self, Ink};
use super::pictures::Pictures;
use super::sketch::{Pen, Sketch};
use crate::collision::Circle;
use crate::level::Placed;
use crate::map::{Entity, Hull, PickupKind, PlayerMover, Region, RegionKind};
use crate::math::{Aabb, Vec2, vec2};
use crate::sim::{Enemy, Stance, World};

/// An invulnerable player is faint for the first half of each period of this length.
const BLINK_FRAMES: u32 = 12;
/// A ship's hit circle is solid up to this radius. A larger one would hide the bullets near it.
const MAX_SOLID_HIT_RADIUS_PX: f32 = 5.0;
const PICKUP_RADIUS_PX: f32 = 6.0;
/// The opacity of an enemy that is entering or pausing, and so cannot be hurt.
const RESTING_OPACITY: f32 = 0.7;
/// The size of a shield, in radii of the enemy within.
const SHIELD_RADII: f32 = 1.5;

/// Lists where the enemies, bodies and pickups are.
pub fn places(world: &World) -> impl Iterator<Item = Vec2> {
    let enemies = world.enemy_states().iter().map(|enemy| enemy.circle.centre);
    let bodies = world.body_states().iter().map(|body| body.ball.circle.centre);
    enemies.chain(bodies).chain(world.pickups().map(|pickup| pickup.position.into()))
}

/// Draws what lies under the bullets: regions, pickups, bodies and the player.
pub fn draw_below(world: &World, blend: f32, pictures: &Pictures<'_>, sketch: &mut Sketch) {
    let level = &world.level;
    for &index in &level.spawn_table().regions {
        if let Entity::Region(region) = &level.map().entities[index]
            && (Placed { level, index }).sprite(0).is_none()
        {
            let is_reached = world.stage().checkpoint == Some(region.area().centre());
            draw_region(region, is_reached, sketch);
        }
    }
    for pickup in world.pickups() {
        let position = Vec2::from(pickup.position_at(blend));
        match world.pickup_sprite(&pickup) {
            Some(frame) => pictures.draw(frame, position, 1.0, sketch),
            None if world
                .entity(pickup.id)
                .is_some_and(|placed| placed.entity().flag_set().is_some()) =>
            {
                draw_key(position, 1.0, sketch);
            }
            None => draw_pickup(pickup.kind, position, 1.0, sketch),
        }
    }
    for (body, state) in world.bodies().zip(world.body_states()) {
        draw_body(body.position_at(blend).into(), body.hit_radius, state.is_fixed(), sketch);
    }
    if !level.has_player() {
        return;
    }
    let is_faint =
        world.is_player_invulnerable() && world.frame() % BLINK_FRAMES < BLINK_FRAMES / 2;
    let opacity = if is_faint { 0.35 } else { 1.0 };
    draw_player(world, pictures, world.player().position_at(blend).into(), opacity, sketch);
}

/// Draws a disc, with a cross on it if it is fixed.
fn draw_body(centre: Vec2, radius: f32, is_fixed: bool, sketch: &mut Sketch) {
    let ink = if is_fixed { palette::FIXED_BODY } else { palette::BODY };
    if sketch.wants_speck(radius) {
        sketch.speck(centre, radius, ink);
        return;
    }
    let pen = Pen::new(1.25, ink);
    sketch.circle(centre, radius, ink.faded(0.22), pen);
    if is_fixed {
        let arm_points = (radius * sketch.view.zoom * 0.3).min(4.0);
        sketch.cross(centre, arm_points, pen);
    }
}

/// Draws the world's ship or hero at `centre`, which need not be where the player is.
pub fn draw_player(
    world: &World,
    pictures: &Pictures<'_>,
    centre: Vec2,
    opacity: f32,
    sketch: &mut Sketch,
) {
    if let Some(frame) = world.player_sprite() {
        pictures.draw(frame, centre, opacity, sketch);
        return;
    }
    let player = &world.level.map().player;
    let half_size = world.player_state().body(player, world.level.collision_map()).size() / 2.0;
    let hull = palette::PLAYER_HULL.faded(opacity);
    let trim = palette::PLAYER.faded(opacity);
    let at = |x: f32, y: f32| centre + vec2(x, y) * half_size;
    match player.mover {
        PlayerMover::Ship(_) => {
            let halo_radius = half_size.max_element() * 2.6;
            sketch.circle(centre, halo_radius, trim.faded(0.1), Pen::new(1.0, trim.faded(0.3)));
            let right_wing = [at(0.0, -0.6), at(1.5, 1.3), at(0.0, 0.7)];
            let left_wing = [at(0.0, -0.6), at(0.0, 0.7), at(-1.5, 1.3)];
            let fuselage = [at(0.0, -1.9), at(0.6, 0.3), at(0.0, 1.1), at(-0.6, 0.3)];
            sketch.polygon(right_wing, hull, Pen::new(1.0, trim));
            sketch.polygon(left_wing, hull, Pen::new(1.0, trim));
            sketch.polygon(fuselage, trim, Pen::NONE);
        }
        PlayerMover::Platformer(_) => {
            let facing = world.player_state().facing;
            let visor = Aabb::between(at(-0.2 * facing, -0.7), at(facing, -0.38));
            sketch.rect(Aabb::around(centre, half_size), hull, Pen::new(1.25, trim));
            sketch.rect(visor, trim, Pen::NONE);
        }
    }
}

/// Draws what must show through any number of bullets: enemies, and the point where a ship is hit.
pub fn draw_above(world: &World, blend: f32, sketch: &mut Sketch) {
    let level = &world.level;
    let boss = world.boss().map(|boss| boss.id);
    for enemy in world.enemy_states() {
        draw_enemy(world, enemy, blend, boss == Some(enemy.id), sketch);
    }
    if level.has_player() && !level.is_platformer() {
        let player = world.player();
        let opacity = if player.hit_radius > MAX_SOLID_HIT_RADIUS_PX { 0.15 } else { 1.0 };
        let pen = Pen::new(1.0, palette::PLAYER);
        sketch.circle(
            player.position_at(blend).into(),
            player.hit_radius,
            palette::WHITE.faded(opacity),
            pen,
        );
    }
}

/// Draws an enemy, with a line to it if it is a shield. A boss's health is shown elsewhere.
fn draw_enemy(world: &World, enemy: &Enemy, blend: f32, is_boss: bool, sketch: &mut Sketch) {
    let circle_of = |enemy: &Enemy| {
        let last_move = enemy.last_move + world.stage().scroll;
        Circle { centre: enemy.circle.centre - last_move * (1.0 - blend), ..enemy.circle }
    };
    let Circle { centre, radius } = circle_of(enemy);
    let kind = enemy.kind(&world.level);
    if enemy.fitting(&world.level).is_some_and(|fitted| fitted.spec.shields)
        && let Some(parent) = world.parent_of(enemy)
    {
        draw_shield(circle_of(parent), circle_of(enemy), sketch);
    }
    if world.enemy_sprite(enemy.id).is_none() {
        let to_player = world.player_state().centre() - centre;
        let towards = if kind.hull == Hull::Turret { to_player } else { enemy.last_move };
        let opacity = if enemy.stance == Stance::Fighting { 1.0 } else { RESTING_OPACITY };
        draw_hull(kind, centre, towards, world.frame(), opacity, sketch);
    }
    if let Some(health) = enemy.health().filter(|&health| health < 1.0 && !is_boss) {
        draw_health_bar(centre, radius, health, kind.colour.into(), sketch);
    }
}

/// Draws a bubble around an enemy, and a line to that from the part that keeps it up.
fn draw_shield(shielded: Circle, part: Circle, sketch: &mut Sketch) {
    let radius = shielded.radius * SHIELD_RADII;
    let pen = Pen::new(1.25, palette::SHIELD.faded(0.5));
    sketch.circle(shielded.centre, radius, palette::SHIELD.faded(0.06), pen);
    let gap = part.centre - shielded.centre;
    if gap.length() > radius + part.radius {
        let outward = gap.normalize();
        sketch.line(shielded.centre + outward * radius, part.centre - outward * part.radius, pen);
    }
}

/// Draws a bar above an enemy, filled to `health`, which is from 0 to 1.
fn draw_health_bar(centre: Vec2, radius: f32, health: f32, ink: Ink, sketch: &mut Sketch) {
    let min = centre - vec2(radius, radius * 1.2 + sketch.px_from_points(7.0));
    let height = sketch.px_from_points(3.0);
    let bar = |share: f32| Aabb { min, max: min + vec2(radius * 2.0 * share, height) };
    sketch.rect(bar(1.0), ink.dimmed(0.25), Pen::NONE);
    sketch.rect(bar(health), ink, Pen::NONE);
}

/// Draws a pickup as a diamond or a square, with a white core.
pub fn draw_pickup(kind: PickupKind, centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let diamond = [vec2(0.0, -6.0), vec2(4.5, 0.0), vec2(0.0, 6.0), vec2(-4.5, 0.0)];
    let square = [vec2(-5.0, -5.0), vec2(5.0, -5.0), vec2(5.0, 5.0), vec2(-5.0, 5.0)];
    let (ink, corners) = match kind {
        PickupKind::Score => (palette::SCORE, diamond),
        PickupKind::Power => (palette::POWER, square),
        PickupKind::Other => (palette::MARKER, square),
        PickupKind::Life => (palette::LIFE, square),
        PickupKind::Bomb => (palette::BOMB, square),
        PickupKind::Health => (palette::LIFE, diamond),
    };
    if sketch.wants_speck(PICKUP_RADIUS_PX) {
        sketch.speck(centre, PICKUP_RADIUS_PX, ink.faded(opacity));
        return;
    }
    let outline = corners.map(|corner| centre + corner);
    let core = diamond.map(|corner| centre + corner * 0.45);
    sketch.polygon(outline, ink.dimmed(0.4).faded(opacity), Pen::new(1.25, ink.faded(opacity)));
    sketch.polygon(core, palette::WHITE.faded(opacity * 0.9), Pen::NONE);
}

/// Draws a pickup that turns a flag on.
pub fn draw_key(centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let ink = palette::DOOR.faded(opacity);
    let part = |min: Vec2, max: Vec2| Aabb { min, max }.moved(centre);
    sketch.rect(part(vec2(-2.0, -1.0), vec2(7.0, 1.0)), ink, Pen::NONE);
    sketch.rect(part(vec2(2.0, 1.0), vec2(3.5, 3.5)), ink, Pen::NONE);
    sketch.rect(part(vec2(5.5, 1.0), vec2(7.0, 3.5)), ink, Pen::NONE);
    sketch.circle(centre - Vec2::X * 4.0, 3.5, ink, Pen::NONE);
    sketch.circle(centre - Vec2::X * 4.0, 1.5, palette::PLAYFIELD.faded(opacity), Pen::NONE);
}

/// Draws a checkpoint as a flag and an exit as a doorway. Players see no other region.
fn draw_region(region: &Region, is_reached: bool, sketch: &mut Sketch) {
    let area = region.area();
    match region.kind {
        RegionKind::Checkpoint => {
            let foot = vec2(area.centre().x, area.max.y);
            let top = foot - Vec2::Y * area.size().y.min(28.0);
            let ink = if is_reached { palette::CHECKPOINT } else { palette::FIXED_BODY };
            let pole = Aabb::between(foot - Vec2::X, top + Vec2::X);
            let flag = [top, top + vec2(14.0, 5.0), top + vec2(0.0, 10.0)];
            sketch.rect(pole, palette::CANDIDATE, Pen::NONE);
            sketch.polygon(flag, ink, Pen::NONE);
        }
        RegionKind::Exit => {
            sketch.rect(area, palette::EXIT.faded(0.18), Pen::new(1.5, palette::EXIT));
            let opening = Aabb::around(area.centre(), area.size() * 0.3);
            sketch.rect(opening, palette::EXIT.faded(0.35), Pen::NONE);
        }
        RegionKind::Kill | RegionKind::Other => {}
    }
}
