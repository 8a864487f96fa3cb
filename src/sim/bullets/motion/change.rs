//! A change of heading, speed, drift or position that a step spreads over some frames.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::value::Easing;

/// How a step spreads a change over time. With no frames it takes effect at once, unless it lags.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub frames: u32,
    /// Whether the change advances after each move, rather than before.
    pub lags: bool,
    /// The frames that count as gone already, because its thread is running late.
    pub late_frames: u32,
}

/// One of the two times in a move at which changes advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    BeforeMove,
    AfterMove,
}

/// A value on its way from `from` to `from + by`. The default is a change that is over.
///
/// Each value is worked out from the start rather than from the one before, so that the change
/// ends exactly at its goal, and so that any number of frames can be skipped at once.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Change<T> {
    pub from: T,
    pub by: T,
    /// How many of its frames have passed.
    pub done: u32,
    pub frames: u32,
    pub ease: Easing,
    /// Whether it advances after each move, rather than before.
    pub lags: bool,
}

/// The result of one frame of a change.
pub(super) struct Advance<T> {
    pub value: T,
    /// How far that is from the value of the frame before.
    pub delta: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Change<T> {
    pub fn linear(from: T, by: T, ramp: Ramp) -> Self {
        // A lagging change waits for one move, even if it is to take no time.
        let frames = ramp.frames.max(ramp.lags.into());
        let done = ramp.late_frames.min(frames.saturating_sub(1));
        Self { from, by, done, frames, ease: Easing::Linear, lags: ramp.lags }
    }

    /// Returns the value straight after its start.
    pub fn first(&self) -> T {
        if self.frames == 0 { self.from + self.by } else { self.from }
    }

    pub fn is_running(&self) -> bool {
        self.done < self.frames
    }

    pub fn is_over(&self) -> bool {
        !self.is_running()
    }

    pub fn are_over(changes: &[Self]) -> bool {
        changes.iter().all(Self::is_over)
    }

    /// Advances by one frame, if it is running and this is its time to. Most changes are over,
    /// so that test must not cost a call.
    #[inline(always)]
    pub fn advance(&mut self, timing: Timing) -> Option<Advance<T>> {
        if !self.is_running() || self.lags != (timing == Timing::AfterMove) {
            return None;
        }
        let before = self.share();
        self.done += 1;
        let after = self.share();
        Some(Advance { value: self.from + self.by * after, delta: self.by * (after - before) })
    }

    /// Advances a linear change by this many frames at once. Returns the value then, unless it was over already.
    #[inline]
    pub fn skip(&mut self, frames: u32) -> Option<T> {
        if !self.is_running() {
            return None;
        }
        self.done = self.done.saturating_add(frames).min(self.frames);
        Some(self.from + self.by * (self.done as f32 / self.frames as f32))
    }

    /// Returns how much of the change has been made, after easing.
    fn share(&self) -> f32 {
        self.ease.apply(self.done as f32 / self.frames as f32)
    }
}
