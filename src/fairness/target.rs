//! Where a ship must be to shoot an enemy or catch a pickup. The search and the pilots both do so.

use super::threats::ship_position;
use crate::map::PickupKind;
use crate::math::Vec2;
use crate::sim::{Button, Input, World};

/// A ship follows no enemy into this share of the playfield at either side.
const SIDE_SHARE: f32 = 0.1;
/// A ship goes for a useful pickup that has come this near to its line.
const PICKUP_RANGE_PX: f32 = 150.0;

/// The input of a ship at rest. If it is armed it fires, with focus, since that costs it nothing.
pub fn holding_fire(world: &World) -> Input {
    let is_armed = is_armed(world);
    Input::default().button(Button::Fire, is_armed).button(Button::Focus, is_armed)
}

fn is_armed(world: &World) -> bool {
    let player = &world.level.map().player;
    !player.weapon.is_none() || !player.rules.weapons.is_empty()
}

/// The way that a ship's shots are taken to fly: with the scroll, or else from `home` into the playfield.
fn firing_direction(world: &World, home: Vec2) -> Vec2 {
    if let Some(scrolling) = world.level.map().scrolling() {
        return scrolling.forward();
    }
    let inward = 0.5 - home / world.stage().playfield.size();
    let axis = usize::from(inward.y.abs() >= inward.x.abs());
    Vec2::AXES[axis] * if inward[axis] > 0.0 { 1.0 } else { -1.0 }
}

/// The place beside `home` that is in line with a useful pickup, or else with an enemy that can be hurt.
/// A ship that is unarmed has none. Both places are measured from the playfield's top left.
pub fn firing_position(world: &World, home: Vec2) -> Option<Vec2> {
    if !is_armed(world) {
        return None;
    }
    let playfield = world.stage().playfield;
    let forward = firing_direction(world, home);
    let across = usize::from(forward.x != 0.0);
    let ship = ship_position(world);
    let nearest_ahead = |points_on_map: &mut dyn Iterator<Item = Vec2>, range_px: f32| {
        points_on_map
            .filter(|&point| playfield.contains(point))
            .map(|point| point - playfield.min)
            .filter(|&point| (0.0..range_px).contains(&(point - home).dot(forward)))
            .min_by(|a, b| (*a - ship)[across].abs().total_cmp(&(*b - ship)[across].abs()))
    };
    let mut enemies = world.vulnerable_enemies().map(|enemy| enemy.circle.centre);
    let target = nearest_ahead(&mut approaching_pickups(world, forward), PICKUP_RANGE_PX)
        .or_else(|| nearest_ahead(&mut enemies, f32::INFINITY))?;
    let width_px = playfield.size()[across];
    let mut position = home;
    position[across] = target[across].clamp(width_px * SIDE_SHARE, width_px * (1.0 - SIDE_SHARE));
    Some(position)
}

/// Where on the map the pickups are that give power or life, and that move against `forward` on the screen.
fn approaching_pickups(world: &World, forward: Vec2) -> impl Iterator<Item = Vec2> {
    let scroll = world.stage().scroll;
    world.pickups().filter_map(move |pickup| {
        let position = Vec2::from(pickup.position);
        let move_on_screen = position - Vec2::from(pickup.position_at(0.0)) - scroll;
        let is_useful =
            matches!(pickup.kind, PickupKind::Power | PickupKind::Life | PickupKind::Health);
        (is_useful && move_on_screen.dot(forward) < 0.0).then_some(position)
    })
}
