//! What every pass may read and none may change.

use super::options::Options;
use crate::collision::Detection;
use crate::level::Level;

/// The level, the options and the number of the frame.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub level: &'a Level,
    pub options: &'a Options,
    /// The frame that is being played or, between steps, the last one that was.
    pub frame: u32,
}

impl<'a> Env<'a> {
    pub fn new(level: &'a Level, options: &'a Options, frame: u32) -> Self {
        Self { level, options, frame }
    }

    pub fn next_frame(&self) -> u32 {
        self.frame.saturating_add(1)
    }

    /// Returns how the level finds the collisions of things that move.
    pub fn detection(&self) -> Detection {
        Detection::new(self.level.map().tunnelling, self.level.map().substeps)
    }
}
