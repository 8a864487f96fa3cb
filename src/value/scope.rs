//! What a value can see as it is worked out: the frame, the bullet's origins and its pose.

use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Axis, Value};
use crate::math::{Placing, RandomStream, Vec2};

/// How many numbers a call or a volley can pass on.
pub const MAX_ARGUMENTS: usize = 9;

/// What is the same for every value during one frame.
#[derive(Debug, Default)]
pub struct FrameContext {
    pub frame: u32,
    pub rank: f32,
    /// A number that stands in for every random one.
    pub fixed_random: Option<f32>,
    pub is_focused: bool,
    pub power: f32,
    /// The top left corner of the playfield, from which expressions measure positions.
    pub origin: Vec2,
    /// The present value of each of the level's parameters.
    pub parameters: Arc<[f32]>,
    /// The enemies' and the guests' own values, sorted by source and then by parameter.
    pub overrides: Arc<[Override]>,
    /// The field of the last expression that gave no finite number, until that is reported.
    pub fault: Cell<Option<&'static str>>,
}

/// A parameter that has another value for one enemy or guest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Override {
    /// Their id.
    pub source: u32,
    /// An index into the level's parameters.
    pub parameter: usize,
    pub value: f32,
}

impl FrameContext {
    /// Frame 0 at this rank, with every random number at its middle.
    pub fn typical(rank: f32) -> Self {
        Self { rank, fixed_random: Some(0.5), ..Self::default() }
    }
}

/// What a bullet or a running program inherits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SpawnContext {
    pub random: RandomStream,
    /// The id of the enemy or player who runs the pattern.
    pub source: u32,
    /// The world's frame that is the pattern's frame 0.
    pub start_frame: u32,
    pub birth_frame: u32,
    pub volley: u32,
    /// The bullet's place in its volley, from 0.
    pub index: u32,
    /// The number of bullets in that volley.
    pub count: u32,
    pub parent_index: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arguments: [f32; MAX_ARGUMENTS],
    /// How the guest who runs the pattern had turned and scaled it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub placing: Placing,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The place and motion of the bullet or enemy for which a value is worked out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    pub heading_deg: f32,
    pub speed: f32,
    pub drift: Vec2,
    /// The position of its nearest opponent.
    pub target: Vec2,
}

/// The heading and speed of the last shot or change that a running program has made.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LastShot {
    pub heading_deg: Option<f32>,
    pub speed: Option<f32>,
}

/// Everything that a value can depend on.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    pub frame_context: &'a FrameContext,
    pub spawn_context: SpawnContext,
    pub pose: Pose,
    pub last: LastShot,
    /// The pass of the innermost repeat, from 0.
    pub pass: u32,
    /// The `t` of a path's formula, or the `u` of a layout's.
    pub progress: f32,
}

impl<'a> Scope<'a> {
    pub fn new(frame_context: &'a FrameContext, spawn_context: SpawnContext, pose: Pose) -> Self {
        Self {
            frame_context,
            spawn_context,
            pose,
            last: LastShot::default(),
            pass: 0,
            progress: 0.0,
        }
    }

    /// The same scope, with a random stream of its own that `label` selects.
    #[must_use]
    pub fn branch(mut self, label: u64) -> Self {
        self.spawn_context.random = self.spawn_context.random.branch(label);
        self
    }

    /// Draws a number from 0 to 1.
    pub fn random(&mut self) -> f32 {
        self.frame_context.fixed_random.unwrap_or_else(|| self.spawn_context.random.draw())
    }

    /// The value of one of the level's parameters for whoever runs the pattern.
    pub fn parameter(&self, index: usize) -> f32 {
        let FrameContext { overrides, parameters, .. } = self.frame_context;
        let wanted = (self.spawn_context.source, index);
        match overrides.binary_search_by_key(&wanted, |own| (own.source, own.parameter)) {
            Ok(at) => overrides[at].value,
            Err(_) => parameters.get(index).copied().unwrap_or_default(),
        }
    }

    /// The present position on a curve's axis.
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

    /// Works out a value. Most are constants or expressions, so only those cases are inlined.
    #[inline]
    pub fn number(&mut self, value: &Value) -> f32 {
        match value {
            Value::Constant(number) => *number,
            Value::Expression(expression) => expression.evaluate(self),
            _ => self.work_out(value),
        }
    }

    /// Works out a length, at the scale of whoever runs the pattern.
    #[inline]
    pub fn length(&mut self, value: &Value) -> f32 {
        self.number(value) * self.spawn_context.placing.scale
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

    /// Works out the arguments of a call, in order. Those that are not given are 0.
    pub fn arguments(&mut self, values: &[Value]) -> [f32; MAX_ARGUMENTS] {
        let mut numbers = [0.0; MAX_ARGUMENTS];
        for (number, value) in numbers.iter_mut().zip(values) {
            *number = self.number(value);
        }
        numbers
    }

    /// Works out a count, which is rounded to the nearest and is never negative.
    #[inline]
    pub fn count(&mut self, value: &Value) -> u32 {
        // `round` would be a library call. The cast takes a negative number to 0.
        (f64::from(self.number(value)) + 0.5) as u32
    }
}

/// What the difficulties are called, from the easiest.
#[cfg(feature = "cli")]
pub const DIFFICULTY_NAMES: [&str; 4] = ["Easy", "Normal", "Hard", "Lunatic"];
/// The rank that stands for each difficulty: the top of its quarter, as the default is.
#[cfg(feature = "cli")]
pub const DIFFICULTY_RANKS: [f32; 4] = [0.25, 0.5, 0.75, 1.0];

/// The difficulty of a rank, from 0 for easy to 3 for lunatic. The default, 0.5, is the top of normal.
pub fn difficulty_of(rank: f32) -> usize {
    ((rank * 4.0).ceil() as usize).clamp(1, 4) - 1
}
