//! The timeline's horizontal axis.

use std::ops::Range;

use egui::Rangef;

/// Which frames lie where on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub frames: Rangef,
    pub x: Rangef,
}

impl Scale {
    pub fn x_of(self, frame: f32) -> f32 {
        egui::remap(frame, self.frames, self.x)
    }

    pub fn x_range_of(self, frames: &Range<u32>) -> Rangef {
        Rangef::new(self.x_of(frames.start as f32), self.x_of(frames.end as f32))
    }

    /// The frame at `x`, which is never negative and need not be whole.
    pub fn frame_at(self, x: f32) -> f32 {
        egui::remap(x, self.x, self.frames).max(0.0)
    }

    pub fn nearest_frame(self, x: f32) -> u32 {
        self.frame_at(x).round() as u32
    }
}
