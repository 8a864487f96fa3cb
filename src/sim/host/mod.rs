//! What a game does to a world between steps.

mod bullets;
mod guests;

pub use guests::Guest;
pub(super) use guests::Guests;

use super::{Id, World};
use crate::math::{Aabb, Vec2};
use crate::schema::Field;

/// A game's point, kept where the arithmetic holds. `None` unless it is finite.
pub(super) fn point_from(point: [f32; 2]) -> Option<Vec2> {
    let limit = Vec2::splat(Field::MAX_COORDINATE_PX);
    Some(Vec2::from(point))
        .filter(|point| point.is_finite())
        .map(|point| point.clamp(-limit, limit))
}

/// A game's length. NaN counts as 0.
pub(super) fn length_from(length_px: f32) -> f32 {
    if length_px > 0.0 { length_px.min(Field::MAX_COORDINATE_PX) } else { 0.0 }
}

impl World {
    /// Changes the difficulty, as [`Options::rank`](crate::Options::rank) sets it.
    pub fn set_rank(&mut self, rank: f32) {
        self.options = self.options.rank(rank);
    }

    /// Sets every pattern's parameter of this name from the next step on, keeping it within the
    /// range that its designer gave. Returns `false`, and changes nothing, if no pattern has one
    /// or the value is NaN.
    pub fn set_parameter(&mut self, name: &str, value: f32) -> bool {
        let slots = std::sync::Arc::make_mut(&mut self.parameters).iter_mut();
        let mut is_set = false;
        for (slot, parameter) in slots.zip(&self.level.0.program.parameters) {
            if parameter.name == name && !value.is_nan() {
                *slot = parameter.kept_in_range(value);
                is_set = true;
            }
        }
        is_set
    }

    /// Puts the player here, at rest. The next step takes them out of any wall. Ignored unless finite.
    pub fn place_player(&mut self, position: [f32; 2]) {
        if let Some(position) = point_from(position) {
            self.player.respawn(position);
        }
    }

    /// Keeps the player from harm for the next `frames` steps, in place of any respite that is left.
    pub fn protect_player(&mut self, frames: u32) {
        self.player.safe_until = self.frame.saturating_add(frames).saturating_add(1);
    }

    /// Sets the [`power`](Self::power), as after a death or for the next stage.
    pub fn set_power(&mut self, power: u32) {
        self.power = power;
    }

    /// Takes hit points from an enemy during the next step, with the score, drops and change of phase
    /// that a shot would bring. Returns `false` if there is no such enemy, or the damage is not a
    /// finite number above 0.
    pub fn damage_enemy(&mut self, enemy: Id, damage: f32) -> bool {
        let is_valid = damage > 0.0 && damage.is_finite() && self.enemy_row(enemy).is_some();
        self.blows.extend(is_valid.then_some((enemy, damage)));
        is_valid
    }

    /// Says which part of a [`bullets_only`](crate::Level::bullets_only) level is on the screen, by
    /// two opposite corners. Bullets that leave it by 50 pixels are removed. Any other level keeps
    /// its own field, and ignores this.
    pub fn set_field(&mut self, corners: [[f32; 2]; 2]) {
        if let ([Some(a), Some(b)], false) = (corners.map(point_from), self.scene().has_player) {
            self.progress.field = Aabb::between(a, b);
            self.progress.camera = Aabb::between(a, b);
        }
    }
}
