//! What a value can see.

use std::cell::Cell;
use std::sync::Arc;

use super::{Axis, Value};
use crate::math::{RandomStream, Vec2};

pub const MAX_ARGUMENTS: usize = 9;

/// What is the same for every value during one frame.
#[derive(Debug, Default)]
pub struct FrameContext {
    pub frame: u32,
    pub rank: f32,
    /// Stands in for every random number.
    pub fixed_random: Option<f32>,
    pub is_focused: bool,
    pub power: f32,
    /// The top left corner of the field, from which expressions measure positions.
    pub origin: Vec2,
    pub parameters: Arc<[f32]>,
    /// Sorted.
    pub overrides: Arc<[Override]>,
    /// The field of the last expression that gave no finite number, until that is reported.
    pub fault: Cell<Option<&'static str>>,
}

/// A parameter that has another value for one enemy.
#[derive(Clone, Copy, Debug)]
pub struct Override {
    pub source: u32,
    pub parameter: usize,
    pub value: f32,
}

impl FrameContext {
    pub fn typical(rank: f32) -> Self {
        Self { rank, fixed_random: Some(0.5), ..Self::default() }
    }
}

/// What a bullet or a running program inherits.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpawnContext {
    pub random: RandomStream,
    /// The id of the enemy or player who runs the pattern.
    pub source: u32,
    /// The pattern's frame 0.
    pub start_frame: u32,
    pub birth_frame: u32,
    pub volley: u32,
    pub index: u32,
    pub count: u32,
    pub parent_index: u32,
    pub arguments: [f32; MAX_ARGUMENTS],
}

/// Where the one who asks stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub position: Vec2,
    pub heading_deg: f32,
    pub speed: f32,
    pub drift: Vec2,
    pub target: Vec2,
}

/// Of the last shot or change that a running program has made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Last {
    pub heading_deg: Option<f32>,
    pub speed: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    pub frame_context: &'a FrameContext,
    pub spawn_context: SpawnContext,
    pub pose: Pose,
    pub last: Last,
    /// Of the innermost repeat, from 0.
    pub pass: u32,
    /// The `t` of a path's formula, or the `u` of a layout's.
    pub progress: f32,
}

impl<'a> Scope<'a> {
    pub fn new(frame_context: &'a FrameContext, spawn_context: SpawnContext, pose: Pose) -> Self {
        Self { frame_context, spawn_context, pose, last: Last::default(), pass: 0, progress: 0.0 }
    }

    /// The same, with random numbers of its own.
    #[must_use]
    pub fn branch(mut self, label: u64) -> Self {
        self.spawn_context.random = self.spawn_context.random.branch(label);
        self
    }

    pub fn random(&mut self) -> f32 {
        self.frame_context.fixed_random.unwrap_or_else(|| self.spawn_context.random.draw())
    }

    pub fn parameter(&self, index: usize) -> f32 {
        let FrameContext { overrides, parameters, .. } = self.frame_context;
        match overrides.binary_search_by_key(&(self.spawn_context.source, index), |own| {
            (own.source, own.parameter)
        }) {
            Ok(at) => overrides[at].value,
            Err(_) => parameters.get(index).copied().unwrap_or_default(),
        }
    }

    pub fn along(&self, axis: Axis) -> f32 {
        let since = |frame: u32| self.frame_context.frame.saturating_sub(frame) as f32;
        match axis {
            Axis::Frame => since(self.spawn_context.start_frame),
            Axis::Volley => self.spawn_context.volley as f32,
            Axis::Index => self.spawn_context.index as f32,
            Axis::Age => since(self.spawn_context.birth_frame),
            Axis::Rank => self.frame_context.rank,
        }
    }

    #[inline]
    pub fn number(&mut self, value: &Value) -> f32 {
        if let Value::Constant(number) = value { *number } else { self.work_out(value) }
    }

    fn work_out(&mut self, value: &Value) -> f32 {
        match value {
            Value::Constant(number) => *number,
            Value::Random([from, to]) => from + (to - from) * self.random(),
            Value::Rank([from, to]) => from + (to - from) * self.frame_context.rank,
            Value::Difficulty(table) => table[difficulty_of(self.frame_context.rank)],
            Value::Oscillation(oscillation) => oscillation.at(self.along(Axis::Frame)),
            Value::Curve(curve) => curve.at(self.along(curve.over)),
            Value::Expression(expression) => expression.evaluate(self),
        }
    }

    pub fn arguments(&mut self, values: &[Value]) -> [f32; MAX_ARGUMENTS] {
        let mut numbers = [0.0; MAX_ARGUMENTS];
        numbers.iter_mut().zip(values).for_each(|(number, value)| *number = self.number(value));
        numbers
    }

    /// Counts round to the nearest and are never negative.
    #[inline]
    pub fn count(&mut self, value: &Value) -> u32 {
        // `round` would be a call.
        (f64::from(self.number(value)) + 0.5) as u32
    }
}

/// From 0 for easy to 3 for lunatic. The default rank, 0.5, is the top of normal.
pub fn difficulty_of(rank: f32) -> usize {
    ((rank * 4.0).ceil() as usize).clamp(1, 4) - 1
}
