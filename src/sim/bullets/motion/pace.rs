//! How far a shot has flown after some time, for leading a target.

/// How a shot covers ground along its heading.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: f32,
    pub acceleration: f32,
    /// The speed at which the acceleration stops.
    pub speed_limit: f32,
    /// How far from the muzzle it starts.
    pub head_start_px: f32,
}

impl Pace {
    pub fn steady(speed: f32) -> Self {
        Self { speed, acceleration: 0.0, speed_limit: speed, head_start_px: 0.0 }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self {
            speed: self.speed * scale,
            acceleration: self.acceleration * scale,
            speed_limit: self.speed_limit * scale,
            head_start_px: self.head_start_px * scale,
        }
    }

    pub fn accelerates(self) -> bool {
        (self.speed_limit - self.speed) * self.acceleration > 0.0
    }

    /// Returns how far from the muzzle the shot is after this many moves. The first is not accelerated.
    pub fn distance_px(self, frames: f64) -> f64 {
        let speed = f64::from(self.speed);
        let steady_px = f64::from(self.head_start_px) + speed * frames;
        if !self.accelerates() || frames <= 1.0 {
            return steady_px;
        }
        let acceleration = f64::from(self.acceleration);
        let frames_to_limit = (f64::from(self.speed_limit) - speed) / acceleration;
        let gains = (frames - 1.0).min(frames_to_limit);
        steady_px + acceleration * gains * (frames - (gains + 1.0) / 2.0)
    }
}
