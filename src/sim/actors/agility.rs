//! What a hero remembers for the moves that not every hero has: air jumps, wall jumps and the dash.

use serde::{Deserialize, Serialize};

use crate::collision::tiles::Mover;
use crate::map::{Dash, Hero, WallJump};
use crate::math::{DVec2, IVec2, StateHash};

/// A wall this near can be kicked off, or slid down.
const WALL_REACH_PX: f64 = 1.0;

/// The state of those moves. It stays at its default in a hero who has none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agility {
    /// The air jumps since the last landing.
    pub air_jumps_used: u32,
    /// The side of the last wall that was touched, as -1 or 1, for as long as it can be kicked off.
    wall_side: i8,
    wall_grace_frames_left: u32,
    /// The frames for which a wall jump still pushes.
    push_frames_left: u32,
    dash_frames_left: u32,
    /// The frames until the next dash can begin.
    dash_wait_frames: u32,
    /// Whether there has been a dash since the last landing.
    has_dashed: bool,
    was_dash_held: bool,
    pub is_sliding: bool,
}

impl Agility {
    pub fn is_dashing(self) -> bool {
        self.dash_frames_left > 0
    }

    /// Whether a dash or a wall jump is under way, so that the hero cannot steer.
    pub fn has_lost_control(self) -> bool {
        self.is_dashing() || self.push_frames_left > 0
    }

    /// Counts off the last frame, whose move was `blocked` so. One who `has_footing` gets their moves back.
    pub fn begin_frame(&mut self, blocked: IVec2, has_footing: bool) {
        self.dash_wait_frames = self.dash_wait_frames.saturating_sub(1);
        self.dash_frames_left = self.dash_frames_left.saturating_sub(1);
        self.push_frames_left = self.push_frames_left.saturating_sub(1);
        self.is_sliding = false;
        if blocked.x != 0 {
            self.dash_frames_left = 0;
        }
        if blocked.x != 0 || has_footing {
            self.push_frames_left = 0;
        }
        if has_footing && !self.is_dashing() {
            self.air_jumps_used = 0;
            self.has_dashed = false;
        }
    }

    /// Notes a wall beside a hero who can kick off walls. As with the ground, that still works a
    /// little after leaving it.
    pub fn feel_walls(&mut self, hero: &Hero, centre: DVec2, has_footing: bool, mover: &Mover<'_>) {
        if hero.wall_jump.is_none() {
            return;
        }
        self.wall_grace_frames_left = self.wall_grace_frames_left.saturating_sub(1);
        if has_footing {
            self.wall_grace_frames_left = 0;
        } else if let Some(side) =
            [-1, 1].into_iter().find(|&side| has_wall(mover, centre, side.into()))
        {
            self.wall_side = side;
            self.wall_grace_frames_left = hero.grace_frames + 1;
        }
        if self.wall_grace_frames_left == 0 {
            self.wall_side = 0;
        }
    }

    /// Whether a wall is near enough to be kicked off.
    pub fn can_kick(self) -> bool {
        self.wall_side != 0
    }

    /// Kicks off a wall if there is one, and returns the direction away from it.
    pub fn kick(&mut self, wall_jump: &WallJump) -> Option<f64> {
        if !self.can_kick() {
            return None;
        }
        self.wall_grace_frames_left = 0;
        self.push_frames_left = wall_jump.frames;
        Some(-f64::from(std::mem::take(&mut self.wall_side)))
    }

    /// Uses up an air jump, if one is left. It ends the push of a wall jump.
    pub fn take_air_jump(&mut self, hero: &Hero) -> bool {
        if self.air_jumps_used >= hero.air_jumps {
            return false;
        }
        self.air_jumps_used += 1;
        self.push_frames_left = 0;
        true
    }

    /// Whether a press of its button would begin a dash, in a hero who has one.
    pub fn is_dash_ready(self) -> bool {
        !self.has_dashed && self.dash_wait_frames == 0
    }

    /// Begins a dash if its button has just been pressed and one is ready, and returns whether it did.
    pub fn start_dash(&mut self, dash: &Dash, is_held: bool) -> bool {
        let is_pressed = is_held && !self.was_dash_held;
        self.was_dash_held = is_held;
        if !is_pressed || !self.is_dash_ready() {
            return false;
        }
        self.has_dashed = true;
        self.dash_frames_left = dash.frames;
        self.dash_wait_frames = dash.frames + dash.rest;
        self.push_frames_left = 0;
        true
    }

    pub fn add_to(self, hash: StateHash) -> StateHash {
        let Self {
            air_jumps_used,
            wall_side,
            wall_grace_frames_left,
            push_frames_left,
            dash_frames_left,
            dash_wait_frames,
            has_dashed,
            was_dash_held,
            is_sliding: _,
        } = self;
        if self == Self::default() {
            return hash;
        }
        hash.word(air_jumps_used)
            .float(f32::from(wall_side))
            .word(wall_grace_frames_left)
            .word(push_frames_left)
            .word(dash_frames_left)
            .word(dash_wait_frames)
            .word(has_dashed)
            .word(was_dash_held)
    }
}

/// Whether a wall is right beside a box, on the left if `side` is -1 and on the right if it is 1.
pub fn has_wall(mover: &Mover<'_>, centre: DVec2, side: f64) -> bool {
    mover.has_wall_beside(centre, side * WALL_REACH_PX)
}
