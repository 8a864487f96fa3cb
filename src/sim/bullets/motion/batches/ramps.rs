//! A step's change of heading or speed, and the speed of any motion, as kernels keep them.

use super::batch::update_lanes;
use crate::math::{Column, LANES, Lane, lane, least};
use crate::sim::bullets::motion::change::Change;
use crate::sim::bullets::motion::kinematics::{accelerated, is_accelerating, limited};
use crate::sim::bullets::motion::state::MotionState;

lane! {
    /// A number on its straight way from `from` to `from + by`.
    pub struct LinearRamp {
        from: f32,
        by: f32,
        /// How many of its frames have passed.
        done: f32,
        frames: f32,
    }
}

impl LinearRamp {
    /// Takes over a running change. A kernel advances before each move, so a change that lags starts
    /// a frame further back.
    ///
    /// Such a change makes its next move with the present value, which a late start or a mirror may
    /// have left off the ramp. It is refused unless `is_present` holds for the value on the ramp.
    #[inline]
    pub fn new(change: &Change<f32>, is_present: impl Fn(f32) -> bool) -> Option<Self> {
        let ramp = Self {
            from: change.from,
            by: change.by,
            done: change.done as f32,
            frames: change.frames as f32,
        };
        if !change.lags {
            return Some(ramp);
        }
        is_present(ramp.value()).then_some(Self { done: ramp.done - 1.0, ..ramp })
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.done = least(self.done + 1.0, self.frames);
    }

    #[inline(always)]
    pub fn value(self) -> f32 {
        self.from + self.by * (self.done / self.frames)
    }

    #[inline(always)]
    pub fn is_over(self) -> bool {
        self.done >= self.frames
    }
}

lane! {
    /// A speed that follows a ramp or accelerates. It never does both, so they share their columns:
    /// a ramp of no frames holds the present speed in `from`, and the acceleration in `by`.
    pub struct Speed {
        ramp: LinearRamp,
        /// The speed at which the acceleration stops.
        limit: f32,
    }
}

impl Speed {
    #[inline]
    pub fn from_state(state: &MotionState) -> Option<Self> {
        let ramp = if state.speed_change.is_running() {
            LinearRamp::new(&state.speed_change, |speed| limited(speed) == state.speed)?
        } else {
            LinearRamp { from: state.speed, by: state.acceleration, done: 0.0, frames: 0.0 }
        };
        Some(Self { ramp, limit: state.speed_limit })
    }

    #[inline(always)]
    fn has_ramp(self) -> bool {
        self.ramp.frames > 0.0
    }

    /// Advances the speeds in a block by one frame, and returns those of that frame's moves.
    #[inline(always)]
    pub fn advance_all<Value: Lane>(
        block: &mut Value::Block,
        speed_of: impl Fn(&mut Value) -> &mut Self,
    ) -> Column {
        // Most bullets keep their speed, and asking a whole block costs far less than advancing it.
        // One loop over two columns would be compiled to slow gathers.
        let ramp = |lane: usize| speed_of(&mut Value::load(block, lane)).ramp;
        let mut change_bits = 0;
        for lane in 0..LANES {
            change_bits |= ramp(lane).by.to_bits();
        }
        let mut ramp_count = 0;
        for lane in 0..LANES {
            ramp_count += u32::from(ramp(lane).frames > 0.0);
        }
        if change_bits == 0 && ramp_count == 0 {
            return std::array::from_fn(|lane| ramp(lane).from);
        }
        if ramp_count == LANES as u32 {
            return update_lanes(
                block,
                #[inline(always)]
                |it: &mut Value, _| speed_of(it).advance_ramp(),
            );
        }
        update_lanes(
            block,
            #[inline(always)]
            |it: &mut Value, _| speed_of(it).advance(),
        )
    }

    /// Advances by one frame, and returns the speed of that frame's move.
    #[inline(always)]
    fn advance(&mut self) -> f32 {
        let accelerated = accelerated(self.ramp.from, self.ramp.by, self.limit);
        self.ramp.from = if self.has_ramp() { self.ramp.from } else { accelerated };
        self.ramp.advance();
        self.of_last_move()
    }

    /// Does what [`Self::advance`] does, for a speed that is known to have a ramp.
    #[inline(always)]
    fn advance_ramp(&mut self) -> f32 {
        self.ramp.advance();
        limited(self.ramp.value())
    }

    #[inline(always)]
    pub fn of_last_move(self) -> f32 {
        let ramped = limited(self.ramp.value());
        if self.has_ramp() { ramped } else { self.ramp.from }
    }

    /// Whether it will change no more.
    pub fn has_settled(self) -> bool {
        if self.has_ramp() {
            self.ramp.is_over()
        } else {
            !is_accelerating(self.ramp.from, self.ramp.by, self.limit)
        }
    }

    #[inline]
    pub fn write_back(self, frames: u32, state: &mut MotionState) {
        state.speed = state.speed_change.skip(frames).map_or(self.ramp.from, limited);
    }
}
