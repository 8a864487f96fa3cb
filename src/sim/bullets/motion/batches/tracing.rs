//! The kernels of the motions that trace a figure around a centre that flies straight.

use super::batch::{Kernel, REVIEW_FRAMES, SelfContained};
use super::ramps::Speed;
use crate::math::{ModerateAngles, Vec2, lane};
use crate::sim::bullets::motion::figure::BuiltInFigure;
use crate::sim::bullets::motion::kinematics::{from_figure, velocity};
use crate::sim::bullets::motion::path::Path;
use crate::sim::bullets::motion::state::MotionState;

/// An `f32` counts frames exactly to twice this age.
const MAX_AGE: f32 = (1 << 23) as f32;

lane! {
    /// All of such a motion but the figure itself.
    pub struct Tracer {
        /// The number of moves made so far.
        pub age: f32,
        /// The place on the figure that it has reached.
        point: Vec2,
        forward: Vec2,
        handedness: f32,
        pub speed: Speed,
        drift: Vec2,
        last_move: Vec2,
    }
}

impl Tracer {
    /// Begins a move, and returns the age at which to look up the figure.
    #[inline(always)]
    pub fn begin_move(&mut self) -> f32 {
        self.last_move = velocity(self.forward, self.speed.advance(), self.drift, Vec2::ZERO);
        self.age += 1.0;
        self.age
    }

    /// Ends the move at this point of the figure, and returns its velocity.
    #[inline(always)]
    pub fn end_move(&mut self, point: Vec2) -> Vec2 {
        self.last_move += from_figure(point - self.point, self.forward, self.handedness);
        self.point = point;
        self.last_move
    }
}

impl Kernel for Tracer {
    #[inline]
    fn from_state(state: &MotionState) -> Option<Self> {
        let Path::Figure { point, .. } = state.path else {
            return None;
        };
        let tracer = Self {
            age: state.age as f32,
            point,
            forward: state.forward(),
            handedness: state.handedness,
            speed: Speed::from_state(state)?,
            drift: state.drift,
            last_move: state.last_move,
        };
        (!tracer.is_due_to_leave()).then_some(tracer)
    }

    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        state.last_move = self.last_move;
        if let Path::Figure { point, .. } = &mut state.path {
            *point = self.point;
        }
    }

    fn is_due_to_leave(self) -> bool {
        self.age >= MAX_AGE
    }
}

lane! {
    /// A motion that traces a built-in figure.
    pub struct Tracing<F> {
        figure: F,
        tracer: Tracer,
    }
}

impl<F: BuiltInFigure> Kernel for Tracing<F> {
    fn from_state(state: &MotionState) -> Option<Self> {
        let Path::Figure { figure, .. } = &state.path else {
            return None;
        };
        let tracing = Self { figure: F::from_figure(figure)?, tracer: Tracer::from_state(state)? };
        (!tracing.is_due_to_leave()).then_some(tracing)
    }

    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.tracer.write_back(frames, state);
    }

    fn is_due_to_leave(self) -> bool {
        let age_at_next_review = self.tracer.age + REVIEW_FRAMES as f32;
        self.tracer.is_due_to_leave()
            || !ModerateAngles::include(self.figure.largest_angle_deg(age_at_next_review))
    }
}

impl<F: BuiltInFigure> SelfContained for Tracing<F> {
    #[inline(always)]
    fn next_move(&mut self) -> Vec2 {
        let age = self.tracer.begin_move();
        self.tracer.end_move(self.figure.point_at::<ModerateAngles>(age))
    }
}
