//! The way along a drawn path.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::pattern::TracedLine;

/// How fast an enemy follows a path that gives no speed, in pixels per frame.
const ENEMY_SPEED: f32 = 2.0;

/// How far a bullet or an enemy has come along a line. Its vectors have x along the heading.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Walk {
    /// A saved world leaves it out, since its level has it.
    #[serde(skip)]
    pub(super) line: Arc<TracedLine>,
    distance_px: f32,
    /// The speed that it has in place of the walker's.
    speed: Option<f32>,
    stops_at_end: bool,
}

impl Walk {
    pub fn new(line: Arc<TracedLine>, speed: Option<f32>) -> Self {
        Self { line, distance_px: 0.0, speed, stops_at_end: false }
    }

    /// Has it start from rest and come to rest, as an enemy does.
    pub fn suit_an_enemy(&mut self) {
        self.speed.get_or_insert(ENEMY_SPEED);
        self.stops_at_end = true;
    }

    /// Goes on by one frame, and returns the move.
    pub fn advance(&mut self, walker_speed: f32) -> Vec2 {
        let line = &self.line.polyline;
        let length_px = line.length_px();
        let from = line.at(self.distance_px);
        let distance_px = self.distance_px + self.speed.unwrap_or(walker_speed);
        self.distance_px = if self.line.is_closed && length_px > 0.0 {
            distance_px.rem_euclid(length_px)
        } else {
            distance_px.max(0.0)
        };
        let step = line.at(self.distance_px) - from;
        if self.stops_at_end || self.distance_px <= length_px {
            return step;
        }
        step + line.last_direction() * (self.distance_px - length_px)
    }

    /// Once it is past the end, returns the direction and the speed with which the walker goes on.
    pub fn way_out(&self, walker_speed: f32) -> Option<(Vec2, f32)> {
        let line = &self.line.polyline;
        if self.distance_px <= line.length_px() {
            return None;
        }
        if self.stops_at_end {
            return Some((Vec2::X, 0.0));
        }
        Some((line.last_direction().normalize_or(Vec2::X), self.speed.unwrap_or(walker_speed)))
    }
}
