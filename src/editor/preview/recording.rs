//! The input that the preview plays back.

use std::ops::Range;
use std::sync::Arc;

use crate::sim::Input;

/// The player's input for each frame. Entry n leads from frame n to the next, and frames past the end have
/// none. Cloning it is cheap.
#[derive(Clone, Debug, Default)]
pub struct Recording(Arc<Vec<Input>>);

impl Recording {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self(Arc::new(inputs))
    }

    pub fn input(&self, frame: u32) -> Input {
        self.0.get(frame as usize).copied().unwrap_or_default()
    }

    /// Records `input` for these frames, and erases all that came after them.
    pub fn record(&mut self, frames: Range<u32>, input: Input) {
        let inputs = Arc::make_mut(&mut self.0);
        inputs.resize(frames.start as usize, Input::default());
        inputs.resize(frames.end as usize, input);
    }

    /// Returns the range from the first frame with input to the last.
    pub fn frames_with_input(&self) -> Range<u32> {
        let has_input = |input: &Input| *input != Input::default();
        let start = self.0.iter().position(has_input).unwrap_or(0);
        let end = self.0.iter().rposition(has_input).map_or(0, |last| last + 1);
        start as u32..end as u32
    }

    /// Whether one is an unchanged clone of the other.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Returns the first frame whose input differs. Up to and including it, both lead to the same worlds.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        if self.is_clone_of(other) {
            return None;
        }
        let length = self.0.len().max(other.0.len()) as u32;
        (0..length).find(|&frame| self.input(frame) != other.input(frame))
    }
}
