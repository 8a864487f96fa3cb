//! The kernels of the motions that trace a figure around a centre that flies straight.

use super::batch::{Kernel, Moves, REVIEW_FRAMES, SelfContained, move_lanes, update_lanes};
use super::ramps::Speed;
use crate::math::{Block, Lane, ModerateAngles, Vec2, directions, lane};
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
        age: f32,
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
    /// Begins a move at this speed, and returns the age at which to look up the figure.
    #[inline(always)]
    pub fn begin_move(&mut self, speed: f32) -> f32 {
        self.last_move = velocity(self.forward, speed, self.drift, Vec2::ZERO);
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
        let is_moderate_at =
            |age: f32| self.figure.angles_deg(age).into_iter().all(ModerateAngles::include);
        let age = self.tracer.age;
        self.tracer.is_due_to_leave()
            || !is_moderate_at(age)
            || !is_moderate_at(age + REVIEW_FRAMES as f32)
    }
}

impl<F: BuiltInFigure> SelfContained for Tracing<F> {
    #[inline(always)]
    fn next_moves(block: &mut Block<Self>) -> Moves {
        let speeds = Speed::advance_all(block, |it: &mut Self| &mut it.tracer.speed);
        let [first_deg, second_deg] = update_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                Vec2::from(it.figure.angles_deg(it.tracer.begin_move(speeds[lane])))
            },
        );
        let first = directions(first_deg);
        let second = if F::HAS_TWO_ANGLES { directions(second_deg) } else { first };
        move_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                let point = it.figure.point([Vec2::load(&first, lane), Vec2::load(&second, lane)]);
                it.tracer.end_move(point)
            },
        )
    }
}
