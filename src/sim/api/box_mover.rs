//! The collision grid's mover, for a game's own boxes.

use crate::collision::tiles::Mover;
use crate::level::{Level, clamp_length, clamp_point};
use crate::math::{DVec2, Vec2};

/// A box is at least this wide and high.
const MIN_SIZE_PX: f32 = 0.01;

/// A box of the game's own, which walls stop as they stop the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxMover {
    half_size: Vec2,
    /// The centre is in double precision, so that it rests exactly against a wall.
    centre: DVec2,
    blocked: [i32; 2],
    walks: bool,
}

impl BoxMover {
    /// A box of this width and height that flies: it slides along slopes, and passes one-way cells.
    /// A position that is not finite counts as the origin.
    pub fn new(position: [f32; 2], size: [f32; 2]) -> Self {
        let half_size = Vec2::from(size.map(clamp_length)).max(Vec2::splat(MIN_SIZE_PX)) / 2.0;
        Self {
            half_size,
            centre: clamp_point(position).unwrap_or_default().as_dvec2(),
            blocked: [0; 2],
            walks: false,
        }
    }

    /// One that walks lands on one-way cells, stands on slopes and follows the ground downhill.
    /// Turn it off for a frame to drop through a platform.
    pub fn set_walking(&mut self, walks: bool) {
        self.walks = walks;
    }

    /// Moves along x and then along y, as far as walls and the level's edge allow. No speed passes
    /// through a wall. Ignored unless finite.
    pub fn travel(&mut self, level: &Level, by: [f32; 2]) {
        let Some(by) = clamp_point(by) else {
            return;
        };
        let collision_map = level.collision_map();
        let mover = Mover {
            collision_map,
            half_size: self.half_size.min(collision_map.bounds.size() / 2.0).as_dvec2(),
            nudge_px: 0.0,
            lands_on_platforms: self.walks,
            hugs_ground: self.walks && self.blocked[1] > 0 && by.y >= 0.0,
            slides_vertically: !self.walks,
        };
        let moved = mover.travel(self.centre, by.as_dvec2());
        self.centre = moved.centre;
        self.blocked = moved.blocked.into();
    }

    /// Its centre.
    pub fn position(&self) -> [f32; 2] {
        self.centre.as_vec2().into()
    }

    /// On each axis, the direction in which the last move was stopped, or 0. So `[_, 1]` is on the ground.
    pub fn blocked(&self) -> [i32; 2] {
        self.blocked
    }
}
