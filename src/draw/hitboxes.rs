//! The overlay of the shapes that really collide.

use super::contact_filter::ContactFilter;
use super::marks::HITBOX_PEN;
use crate::collision::tiles::Surface;
use crate::map::PlayerMover;
use crate::math::{Aabb, Vec2};
use crate::scene::palette::{self, Ink};
use crate::scene::{Pen, Sketch, Thinning};
use crate::sim::{Bullet, Party, World};

/// More circles than this could not be told apart, and would only make the window slow.
const MAX_CIRCLES: f64 = 5000.0;
/// A laser's capsule takes as long to draw as this many circles, and one more for each so many points
/// of its length.
const CIRCLES_PER_CAPSULE: f32 = 2.0;
const POINTS_PER_CIRCLE: f32 = 100.0;

/// Draws the hitboxes in view that pass the filter, or an even choice of them, which it returns.
pub fn draw(world: &World, filter: &ContactFilter, sketch: &mut Sketch) -> Thinning {
    let view = sketch.view;
    let visible = view.visible();
    let is_watched = |bullet: &Bullet<'_>| {
        filter.has(Party::of_bullet(bullet.team(), bullet.id(), bullet.emitter()))
    };
    let circles = || {
        let enemies = world.enemies().filter(|enemy| filter.has(Party::Enemy(enemy.id)));
        let bodies = world.bodies().filter(|body| filter.has(Party::Body(body.id)));
        let bullets =
            world.bullets().filter(|bullet| bullet.is_round_threat() && is_watched(bullet));
        enemies
            .chain(bodies)
            .map(|actor| (actor.id, Vec2::from(actor.position), actor.hit_radius))
            .chain(
                bullets.map(|bullet| (bullet.id(), bullet.position().into(), bullet.hit_radius())),
            )
            .filter(|&(_, centre, radius)| visible.grown(radius).contains(centre))
    };
    let lasers = || {
        world
            .lasers()
            .filter(|laser| laser.state.bounds.overlaps(visible) && is_watched(&laser.bullet()))
    };
    let mut cost = circles().count() as f64;
    for laser in lasers().filter(|laser| laser.hit_radius() > 0.0) {
        let length_points =
            (laser.state.bounds.size() * view.zoom).min(view.viewport.size()).length();
        let capsule_count = laser.state.segment_count() as f32;
        cost += f64::from(capsule_count * CIRCLES_PER_CAPSULE + length_points / POINTS_PER_CIRCLE);
    }
    let thinning = Thinning::to_fit(cost, MAX_CIRCLES);

    let fill = palette::PLAYFIELD.faded(0.45);
    for (_, centre, radius) in circles().filter(|&(id, ..)| thinning.keeps(id)) {
        sketch.circle(centre, radius, fill, HITBOX_PEN);
    }
    for laser in lasers().filter(|laser| thinning.keeps(laser.state.bullet.id)) {
        for capsule in laser.state.capsules() {
            sketch.capsule(capsule, fill, HITBOX_PEN);
        }
    }

    draw_boxes(world, filter, sketch);
    if filter.has(Party::Player) {
        draw_player(world, fill, sketch);
    }
    thinning
}

/// Draws the blocks that are there, and the box that walls stop of each walker.
fn draw_boxes(world: &World, filter: &ContactFilter, sketch: &mut Sketch) {
    for block in world.stage().walls.collision_map.blocks.iter() {
        if filter.has(Party::Surface(Surface::Block(block.id))) {
            sketch.rect(block.bounds(), palette::CLEAR, HITBOX_PEN);
        }
    }
    for enemy in world.enemy_states() {
        if enemy.gait.is_some() && filter.has(Party::Enemy(enemy.id)) {
            let body = Aabb::around(enemy.circle.centre, Vec2::splat(enemy.circle.radius));
            sketch.rect(body, palette::CLEAR, HITBOX_PEN);
        }
    }
}

fn draw_player(world: &World, fill: Ink, sketch: &mut Sketch) {
    let player = world.player_state();
    let tuning = &world.level.map().player;
    let collision_map = world.level.collision_map();
    sketch.circle(player.centre(), tuning.radius, fill, HITBOX_PEN);
    if let PlayerMover::Ship(_) = tuning.mover {
        sketch.dashed_circle(player.centre(), tuning.graze_radius, HITBOX_PEN);
    }
    // The player's boxes meet nothing but cells and blocks.
    if world.level.has_walls() {
        let hazard_pen = Pen::new(1.0, palette::HAZARD);
        sketch.rect(player.body(tuning, collision_map), palette::CLEAR, HITBOX_PEN);
        sketch.rect(player.hurt_box(tuning, collision_map), palette::CLEAR, hazard_pen);
    }
}
