//! A flight in the real simulation, which can be taken back to an earlier frame.

use crate::sim::{Id, Input, World};

/// Every other checkpoint is dropped when together they take more memory than this.
const MAX_CHECKPOINT_BYTES: usize = 128 << 20;

/// The world as the inputs so far have left it.
pub struct Flight {
    pub world: World,
    /// The input of each frame so far.
    pub inputs: Vec<Input>,
    /// Copies of the world on earlier frames, in order. The first is always of frame 0.
    checkpoints: Vec<World>,
    checkpoint_bytes: usize,
}

impl Flight {
    pub fn new(start: &World) -> Self {
        Self {
            world: start.clone(),
            inputs: Vec::new(),
            checkpoints: vec![start.clone()],
            checkpoint_bytes: start.bytes(),
        }
    }

    pub fn frame(&self) -> u32 {
        self.world.frame()
    }

    pub fn is_hit(&self) -> bool {
        self.world.totals.hits > 0
    }

    /// Returns `None` once `goes_on` says to stop.
    pub fn fly_until_hit(&mut self, inputs: Vec<Input>, goes_on: &dyn Fn() -> bool) -> Option<()> {
        for input in inputs {
            if !goes_on() {
                return None;
            }
            self.inputs.push(input);
            self.world.step(input);
            if self.is_hit() {
                break;
            }
        }
        Some(())
    }

    pub fn save_checkpoint(&mut self) {
        if self.checkpoints.last().is_some_and(|last| last.frame() == self.frame()) {
            return;
        }
        if self.checkpoint_bytes > MAX_CHECKPOINT_BYTES {
            self.checkpoints =
                std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.checkpoint_bytes = self.checkpoints.iter().map(World::bytes).sum();
        }
        self.checkpoint_bytes += self.world.bytes();
        self.checkpoints.push(self.world.clone());
    }

    /// The newest checkpoint that is at least `frames` ago, or else frame 0.
    pub fn checkpoint_before(&self, frames: u32) -> &World {
        &self.checkpoints[self.index_before(frames)]
    }

    /// Returns to the [`checkpoint_before`](Self::checkpoint_before) so many frames.
    pub fn back_up(&mut self, frames: u32) {
        let index = self.index_before(frames);
        self.checkpoints.truncate(index + 1);
        self.checkpoint_bytes = self.checkpoints.iter().map(World::bytes).sum();
        self.world = self.checkpoints[index].clone();
        self.inputs.truncate(self.frame() as usize);
    }

    /// The frames of the checkpoints just before and just after the birth of whatever has this id.
    pub fn frames_around_birth(&self, id: Id) -> [u32; 2] {
        let after = self.checkpoints.partition_point(|saved| saved.next_id() <= id.0);
        let frame_of =
            |index: usize| self.checkpoints.get(index).map_or(self.frame(), World::frame);
        [frame_of(after.saturating_sub(1)), frame_of(after)]
    }

    fn index_before(&self, frames: u32) -> usize {
        let latest = self.frame().saturating_sub(frames);
        self.checkpoints.partition_point(|saved| saved.frame() <= latest) - 1
    }
}
