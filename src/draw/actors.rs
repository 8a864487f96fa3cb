//! The player and the entities.

use super::hulls::draw_hull;
use super::palette::{self, Ink};
use super::sketch::{Pen, Sketch};
use crate::map::{EnemyType, Entity, Hull, PickupKind, PlayerMover, Region, RegionKind};
use crate::math::{Aabb, FRAMES_PER_SECOND, Vec2, vec2};
use crate::sim::World;

/// An invulnerable player is faint for the first half of each period of this length.
const BLINK_FRAMES: u32 = 12;
/// A ship's hit circle is solid up to this radius. A larger one would hide the bullets near it.
const MAX_SOLID_HIT_RADIUS_PX: f32 = 5.0;
const PICKUP_RADIUS_PX: f32 = 6.0;

/// Lists where the enemies, bodies and pickups are.
pub fn places(world: &World) -> impl Iterator<Item = Vec2> {
    let enemies = world.enemy_states().iter().map(|enemy| enemy.circle.centre);
    let bodies = world.body_states().iter().map(|body| body.ball.circle.centre);
    enemies.chain(bodies).chain(world.pickups().map(|pickup| pickup.position.into()))
}

/// Draws what lies under the bullets: regions, pickups, bodies and the player.
pub fn draw_below(world: &World, sketch: &mut Sketch) {
    let level = &world.level;
    for &index in &level.spawn_table().regions {
        if let Entity::Region(region) = &level.map().entities[index] {
            let is_reached = world.stage().checkpoint == Some(region.area().centre());
            draw_region(region, is_reached, sketch);
        }
    }
    for pickup in world.pickups() {
        draw_pickup(pickup.kind, pickup.position.into(), 1.0, sketch);
    }
    for body in world.body_states() {
        draw_body(body.ball.circle.centre, body.ball.circle.radius, body.is_fixed(), sketch);
    }
    let is_faint =
        world.is_player_invulnerable() && world.frame() % BLINK_FRAMES < BLINK_FRAMES / 2;
    let opacity = if is_faint { 0.35 } else { 1.0 };
    draw_player(world, world.player_state().centre(), opacity, sketch);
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
pub fn draw_player(world: &World, centre: Vec2, opacity: f32, sketch: &mut Sketch) {
    let player = &world.level.map().player;
    let half_size = world.player_state().body(player, world.level.terrain()).size() / 2.0;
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
pub fn draw_above(world: &World, sketch: &mut Sketch) {
    let level = &world.level;
    if world.is_finished() {
        let text = format!("Finished, with {} points", world.score());
        draw_banner(world, text, palette::EXIT, sketch);
    }
    for enemy in world.enemy_states() {
        let centre = enemy.circle.centre;
        let kind = level.map().enemy_type(level.spawn_table().spawns[enemy.entity].kind);
        if world.enemy_sprite(enemy.id).is_none() {
            let to_player = world.player_state().centre() - centre;
            let towards = if kind.hull == Hull::Turret { to_player } else { enemy.last_move };
            draw_hull(kind, centre, towards, world.frame(), 1.0, sketch);
        }
        if kind.holds_scroll
            && let Some(title) = phase_title(kind, enemy.phase, enemy.phase_age)
        {
            draw_banner(world, title, kind.colour.into(), sketch);
        }
        if enemy.hit_points < enemy.full_hit_points {
            let health = enemy.hit_points / enemy.full_hit_points;
            draw_health_bar(centre, enemy.circle.radius, health, kind.colour.into(), sketch);
        }
    }
    if let PlayerMover::Ship(_) = level.map().player.mover {
        let player = world.player();
        let opacity = if player.hit_radius > MAX_SOLID_HIT_RADIUS_PX { 0.15 } else { 1.0 };
        let pen = Pen::new(1.0, palette::PLAYER);
        sketch.circle(
            player.position.into(),
            player.hit_radius,
            palette::WHITE.faded(opacity),
            pen,
        );
    }
}

/// Draws a label at the top of the screen.
fn draw_banner(world: &World, text: String, ink: Ink, sketch: &mut Sketch) {
    let screen = world.stage().camera;
    sketch.label(vec2(screen.centre().x, screen.min.y), Vec2::Y, text, ink);
}

/// Describes a boss's phase by its name, its number and any time that is left.
fn phase_title(kind: &EnemyType, index: usize, age_frames: u32) -> Option<String> {
    let phase = kind.phases.get(index)?;
    let name = if phase.name.is_empty() { &kind.name } else { &phase.name };
    let title = format!("{name}  {}/{}", index + 1, kind.phases.len());
    let Some(frames) = phase.frames else { return Some(title) };
    let seconds_left = frames.saturating_sub(age_frames).div_ceil(FRAMES_PER_SECOND);
    Some(format!("{title}   {seconds_left} s"))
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
