//! Copies of the world, from which any frame of a run is soon reached.

use std::collections::BTreeMap;

use crate::sim::{LevelEdit, World};

/// Checkpoints start this far apart.
const FIRST_INTERVAL_FRAMES: u32 = 60;
const MAX_BYTES: usize = 192 << 20;
/// Far from the frame that is being waited for, only one checkpoint in this many is kept.
const HURRIED_INTERVALS: u32 = 8;

/// Copies of the world at regular frames of one run.
///
/// When they take too much memory, every other one is dropped and the interval doubles. So they stay
/// evenly spread, and the longest wait grows only as fast as the run's size.
#[derive(Debug)]
pub struct Checkpoints {
    /// The worlds by their frame. Frame 0 is always there.
    worlds: BTreeMap<u32, World>,
    interval_frames: u32,
}

impl Checkpoints {
    pub fn new(start: World) -> Self {
        Self { worlds: [(0, start)].into(), interval_frames: FIRST_INTERVAL_FRAMES }
    }

    pub fn at_or_before(&self, frame: u32) -> &World {
        let (_, world) = self.worlds.range(..=frame).next_back().expect("frame 0 is always kept");
        world
    }

    pub fn bytes(&self) -> usize {
        self.worlds.values().map(World::bytes).sum()
    }

    pub fn forget_after(&mut self, last_valid: u32) {
        self.worlds.retain(|&frame, _| frame <= last_valid);
    }

    /// Keeps those that an edit cannot have touched. The edited level begins with `start`.
    pub fn follow_edit(&mut self, edit: &LevelEdit, start: World) {
        self.worlds.retain(|&frame, world| frame > 0 && edit.apply(world));
        if self.worlds.is_empty() {
            self.interval_frames = FIRST_INTERVAL_FRAMES;
        }
        self.worlds.insert(0, start);
    }

    /// Adds a world that is being played to `target`, if it is due. The next edit may spoil them all,
    /// and if none comes the survey will fill the gaps, so most are left out.
    pub fn add_in_a_hurry(&mut self, world: &World, target: u32) {
        let is_near = target - world.frame() < 2 * self.interval_frames;
        if is_near || world.frame().is_multiple_of(HURRIED_INTERVALS * self.interval_frames) {
            self.add_if_due(world);
        }
    }

    pub fn add_if_due(&mut self, world: &World) {
        let frame = world.frame();
        if !frame.is_multiple_of(self.interval_frames) || self.worlds.contains_key(&frame) {
            return;
        }
        self.worlds.insert(frame, world.clone());
        while self.worlds.len() > 1 && self.bytes() > MAX_BYTES {
            self.interval_frames *= 2;
            self.worlds.retain(|frame, _| frame.is_multiple_of(self.interval_frames));
        }
    }
}
