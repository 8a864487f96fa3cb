//! Where a bullet that nothing disturbs will be at any age, without playing its moves.

use super::kinematics::is_accelerating;
use super::path::Path;
use super::state::MotionState;
use crate::math::{Vec2, direction};
use crate::sim::bullets::pool::NewBullet;

/// Several times the share of a number that one addition of `f32`s can get wrong. It also covers
/// the rounding of a heading, in radians.
const ROUNDING: f32 = 1e-6;
/// A larger heading or turn is rounded by more than [`ROUNDING`] allows for.
const MAX_HEADING_DEG: f32 = 3600.0;
const MAX_TURN_DEG: f32 = 180.0;

/// The whole flight of a new bullet, in closed form.
///
/// The simulation adds up moves one by one, and rounds each sum. So this is not exact, but it says
/// how far off it can be.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Where its centre starts. The centre is the bullet itself, unless that traces a figure.
    start: Vec2,
    heading_deg: f32,
    /// The unit vector of that heading.
    forward: Vec2,
    speed: f32,
    acceleration: f32,
    /// The frames, with their fraction, until the acceleration stops.
    accelerating_frames: f32,
    turn_deg: f32,
    /// The sine of half that turn.
    half_turn_sine: f32,
    gravity: Vec2,
    /// The furthest that its figure takes it from its centre.
    figure_px: f32,
}

impl Flight {
    /// Returns the flight of a bullet that has yet to move, if it has a closed form. `forward` is the
    /// unit vector of its heading.
    #[inline]
    pub fn of(
        bullet: &NewBullet,
        motion: Option<&MotionState>,
        forward: Vec2,
        speed: f32,
    ) -> Option<Self> {
        let straight = Self {
            start: bullet.position,
            heading_deg: bullet.info.heading_deg,
            forward,
            speed,
            acceleration: 0.0,
            accelerating_frames: 0.0,
            turn_deg: 0.0,
            half_turn_sine: 0.0,
            gravity: Vec2::ZERO,
            figure_px: 0.0,
        };
        match motion {
            Some(state) => straight.with_motion(state),
            None => Some(straight),
        }
    }

    #[inline]
    fn with_motion(mut self, state: &MotionState) -> Option<Self> {
        if is_accelerating(state.speed, state.acceleration, state.speed_limit) {
            self.acceleration = state.acceleration;
            let frames = (state.speed_limit - state.speed) / state.acceleration;
            self.accelerating_frames = frames.min(u32::MAX as f32);
        }
        match &state.path {
            Path::Straight => {}
            Path::Fall { gravity } => self.gravity = *gravity,
            Path::Curl { turn_deg } => {
                let is_moderate =
                    turn_deg.abs() <= MAX_TURN_DEG && self.heading_deg.abs() <= MAX_HEADING_DEG;
                if self.acceleration != 0.0 || !is_moderate {
                    return None;
                }
                self.turn_deg = turn_deg * state.handedness;
                self.half_turn_sine = direction(self.turn_deg / 2.0).y;
            }
            Path::Figure { figure, .. } => {
                self.start = state.home;
                self.figure_px = figure.greatest_offset_px()?;
            }
            Path::Homing { .. } | Path::Drawn(_) => return None,
        }
        Some(self)
    }

    /// Returns where its centre starts.
    pub fn start(&self) -> Vec2 {
        self.start
    }

    /// Returns where its centre is after so many moves. The first is made just as it was launched.
    #[inline]
    pub fn centre_after(&self, moves: u32) -> Vec2 {
        let moves = moves as f32;
        let later_moves = (moves - 1.0).max(0.0);
        if self.half_turn_sine.is_normal() {
            // The moves are equal sides of a regular polygon, and this is their chord.
            let chord_px =
                self.speed * direction(moves * self.turn_deg / 2.0).y / self.half_turn_sine;
            let chord_deg = self.heading_deg + later_moves * self.turn_deg / 2.0;
            return self.start + direction(chord_deg) * chord_px;
        }
        let faster_moves = later_moves.min(self.accelerating_frames.floor());
        let accelerations = faster_moves * (faster_moves + 1.0) / 2.0
            + (later_moves - faster_moves) * self.accelerating_frames;
        let ahead_px = self.speed * moves + self.acceleration * accelerations;
        let fallen = self.gravity * (moves * later_moves / 2.0);
        self.start + self.forward * ahead_px + fallen
    }

    /// Returns a speed that its centre does not exceed in its first so many moves.
    #[inline]
    pub fn top_speed(&self, moves: u32) -> f32 {
        let moves = moves as f32;
        let last_speed = self.speed + self.acceleration * moves.min(self.accelerating_frames);
        self.speed.abs().max(last_speed.abs()) + self.gravity.abs().element_sum() * moves
    }

    /// Returns how far the bullet can be from [`Self::centre_after`], up to so many moves.
    #[inline]
    pub fn uncertainty_px(&self, moves: u32) -> f32 {
        let way_px = self.top_speed(moves) * moves as f32;
        let largest_coordinate = self.start.abs().max_element() + self.figure_px + way_px;
        self.figure_px + (moves as f32 + 1.0) * largest_coordinate * ROUNDING
    }
}
