use std::ops::{Add, Mul, Sub};

use crate::value::Easing;

/// A change that a step has spread over some frames. The default is over.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change<T> {
    pub from: T,
    pub by: T,
    pub done: u32,
    pub frames: u32,
    pub ease: Easing,
    /// It advances after each move, not before.
    pub lags: bool,
}

/// How a step spreads a change over time. With no frames it takes effect at once, unless it lags.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub frames: u32,
    pub lags: bool,
    /// Frames that count as gone already, because its program is running late.
    pub late: u32,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Change<T> {
    pub fn linear(from: T, by: T, Ramp { frames, lags, late }: Ramp) -> Self {
        let frames = frames.max(lags.into());
        Self {
            from,
            by,
            done: late.min(frames.saturating_sub(1)),
            frames,
            ease: Easing::Linear,
            lags,
        }
    }

    /// The value straight after its start.
    pub fn first(&self) -> T {
        if self.frames == 0 { self.from + self.by } else { self.from }
    }

    /// The next value, and how much it has changed since the last.
    pub fn advance(&mut self, lagging: bool) -> Option<(T, T)> {
        (self.done < self.frames && self.lags == lagging).then(|| {
            let [before, after] = [self.done, self.done + 1]
                .map(|done| self.ease.apply(done as f32 / self.frames as f32));
            self.done += 1;
            (self.from + self.by * after, self.by * (after - before))
        })
    }

    pub fn is_running(&self) -> bool {
        self.done < self.frames
    }

    /// Advances by this many frames at once. Returns the value then, unless it was over.
    pub fn skip(&mut self, frames: u32) -> Option<T> {
        self.is_running().then(|| {
            self.done = self.done.saturating_add(frames).min(self.frames);
            self.from + self.by * self.ease.apply(self.done as f32 / self.frames as f32)
        })
    }
}
