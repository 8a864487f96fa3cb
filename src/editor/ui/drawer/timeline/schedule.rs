//! Converts between an emitter's volleys and the frames on which they fall.

use crate::pattern::Timing;
use crate::value::Value;

/// A timing with a typical number for each value. It is exact if they are all constants.
///
/// Volleys are counted from 0. They come in bursts, with a pause after each. A timing without
/// bursts has bursts of one volley and no pause.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub start_frame: f32,
    period_frames: f32,
    volleys_per_burst: f32,
    pause_frames: f32,
    /// How many volleys there are, unless it fires for ever.
    pub volleys: Option<f32>,
}

impl Schedule {
    pub fn of(timing: &Timing, rank: f32) -> Self {
        let typical = |value: &Value| value.typical(rank).round();
        let burst = timing.burst.as_ref();
        Self {
            start_frame: typical(&timing.start),
            period_frames: typical(&timing.every).max(1.0),
            volleys_per_burst: burst.map_or(1.0, |burst| typical(&burst.volleys).max(1.0)),
            pause_frames: burst.map_or(0.0, |burst| typical(&burst.pause)),
            volleys: timing.volleys.as_ref().map(typical),
        }
    }

    fn paused_frames_before(self, volley: f32) -> f32 {
        (volley / self.volleys_per_burst).floor() * self.pause_frames
    }

    pub fn frame_of(self, volley: f32) -> f32 {
        self.start_frame + volley * self.period_frames + self.paused_frames_before(volley)
    }

    /// The volley nearest to `frame`. During a pause, that is the last of the burst before it.
    pub fn volley_at(self, frame: f32) -> f32 {
        let elapsed = (frame - self.start_frame).max(0.0);
        let cycle = self.volleys_per_burst * self.period_frames + self.pause_frames;
        let in_earlier_bursts = (elapsed / cycle).floor() * self.volleys_per_burst;
        let in_this_burst = (elapsed % cycle / self.period_frames).round();
        let limit = if self.pause_frames > 0.0 {
            self.volleys_per_burst - 1.0
        } else {
            self.volleys_per_burst
        };
        in_earlier_bursts + in_this_burst.min(limit)
    }

    /// The period that would make `volley`, which is not the first, fall on `frame`.
    pub fn period_for(self, volley: f32, frame: f32) -> f32 {
        (frame - self.start_frame - self.paused_frames_before(volley)) / volley
    }
}
