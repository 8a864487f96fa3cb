//! Finds what is born too near to a ship for a person to react.

use std::collections::VecDeque;

use crate::collision::Circle;
use crate::fairness::moment::Moment;
use crate::fairness::threats::is_hostile;
use crate::math::{Vec2, vec2};
use crate::sim::{Bullet, Team, World};

/// The time that a person needs to react: a quarter of a second.
pub const REACTION_FRAMES: u32 = 15;
/// A person is never exactly where a pilot is, so a bullet counts that passes this far to one side.
const LEEWAY_PX: f32 = 24.0;

/// The birth of something that would reach the ship within [`REACTION_FRAMES`].
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub frame: u32,
    pub moment: Moment,
    /// An index into the program's emitters.
    pub emitter: usize,
    /// The place to mark, measured from the playfield's top left.
    pub position: Vec2,
}

/// One of the last few frames of a run.
struct RecentFrame {
    frame: u32,
    moment: Moment,
    /// Ids only rise, so whatever was born on it or later has at least this one.
    first_id: u64,
}

/// Watches one run for sudden births.
#[derive(Default)]
pub struct BirthWatch {
    /// From the oldest.
    recent: VecDeque<RecentFrame>,
    /// At most one for each frame.
    pub found: Vec<Birth>,
}

impl BirthWatch {
    /// Looks at the frame that has just been played, on which ids began at `first_id`.
    pub fn watch(&mut self, world: &World, moment: Moment, first_id: u64) {
        if self.recent.len() == REACTION_FRAMES as usize {
            self.recent.pop_front();
        }
        self.recent.push_back(RecentFrame { frame: world.frame(), moment, first_id });

        let corner = world.stage().playfield.min;
        let ship =
            Circle { centre: world.player_state().centre(), radius: world.player().hit_radius };
        for laser in world.lasers().filter(|&laser| is_hostile(laser)) {
            let bullet = laser.bullet();
            if bullet.id().0 >= self.recent[0].first_id
                && laser.state.capsules().any(|capsule| capsule.contact(ship).is_some())
            {
                self.add(bullet, ship.centre - corner);
            }
        }
        if world.next_id() > first_id
            && let Some(bullet) = sudden_bullet(world, ship, first_id)
        {
            self.add(bullet, Vec2::from(bullet.position_at(0.0)) - corner);
        }
    }

    fn add(&mut self, bullet: Bullet<'_>, position: Vec2) {
        let id = bullet.id().0;
        let Some(born) = self.recent.iter().rfind(|recent| recent.first_id <= id) else { return };
        // A laser goes on touching the ship for several frames.
        let mut latest = self.found.iter().rev().take(2 * REACTION_FRAMES as usize);
        if latest.all(|known| known.frame != born.frame) {
            let RecentFrame { frame, moment, .. } = *born;
            self.found.push(Birth { frame, moment, emitter: bullet.emitter(), position });
        }
    }
}

/// The first bullet born on this frame that would reach `ship` within [`REACTION_FRAMES`] if it flew
/// straight on. This frame's bullets are those with ids from `first_id`.
fn sudden_bullet(world: &World, ship: Circle, first_id: u64) -> Option<Bullet<'_>> {
    let is_new_threat = |bullet: &Bullet<'_>| bullet.id().0 >= first_id && bullet.is_round_threat();
    let would_reach = |bullet: &Bullet<'_>| {
        let flight = Vec2::from(bullet.velocity()) * REACTION_FRAMES as f32;
        let forward = flight.try_normalize().unwrap_or(Vec2::Y);
        let to_ship = ship.centre - Vec2::from(bullet.position_at(0.0));
        let along_px = to_ship.dot(forward);
        let beyond_px = along_px - along_px.clamp(0.0, flight.length());
        let aside_px = (to_ship.perp_dot(forward).abs() - LEEWAY_PX).max(0.0);
        vec2(beyond_px, aside_px).length() < bullet.hit_radius() + ship.radius
    };
    let bullets = world.bullets_of(Team::Enemy).filter(is_new_threat);
    bullets.filter(would_reach).min_by_key(|bullet| bullet.id())
}
