//! How a bullet leaves its emitter.

use crate::collision::reflect;
use crate::math::{Vec2, direction};
use crate::schema::Field;

/// Where and how one bullet leaves.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub position: Vec2,
    pub heading_deg: f32,
    /// A speed that is added to the emitter's.
    pub extra_speed: f32,
    /// A factor on that sum, so that a stack of figures keeps their shape.
    pub speed_scale: f32,
    /// The factor with which the centre of its figure travels, or 1.
    pub centre_speed_scale: f32,
    /// How far its layouts have moved it along its heading.
    pub head_start_px: f32,
    /// 1, or -1 in a mirror, where clockwise is anticlockwise.
    pub handedness: f32,
    /// A point on the line that a mirror flips across.
    pub axis_point: Vec2,
    /// The heading of that line.
    pub axis_deg: f32,
}

impl Launch {
    /// Returns a launch that no layout has changed.
    pub fn new(position: Vec2, heading_deg: f32, handedness: f32) -> Self {
        Self {
            position,
            heading_deg,
            extra_speed: 0.0,
            speed_scale: 1.0,
            centre_speed_scale: 1.0,
            head_start_px: 0.0,
            handedness,
            axis_point: position,
            axis_deg: heading_deg,
        }
    }

    /// Returns the launch of a volley that is aimed this much further round.
    pub fn swivelled(&self, angle_deg: f32) -> Self {
        Self {
            heading_deg: self.heading_deg + angle_deg,
            axis_deg: self.axis_deg + angle_deg,
            ..*self
        }
    }

    /// Applies the speed scale, within the greatest speed.
    pub fn scaled(&self, speed: f32) -> f32 {
        (speed * self.speed_scale).clamp(-Field::MAX_SPEED, Field::MAX_SPEED)
    }

    /// Turns the heading, and then moves the position `radius` along it.
    pub fn turn(&mut self, angle_deg: f32, radius: f32) {
        self.heading_deg += angle_deg * self.handedness;
        if radius != 0.0 {
            self.position += direction(self.heading_deg) * radius;
            self.head_start_px += radius;
        }
    }

    /// Flips the launch across its axis.
    pub fn mirror(&mut self) {
        if self.position != self.axis_point {
            let normal = direction(self.axis_deg + 90.0);
            self.position = self.axis_point + reflect(self.position - self.axis_point, normal);
        }
        self.heading_deg = 2.0 * self.axis_deg - self.heading_deg;
        self.handedness = -self.handedness;
    }
}
