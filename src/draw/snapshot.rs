//! All that is needed to draw one frame.

use super::contact_history::ContactHistory;
use crate::math::Vec2;
use crate::sim::{Input, Inspection, World};
use crate::value::Pose;

/// One frame and what is known about it.
#[derive(Clone, Debug)]
pub struct FrameSnapshot {
    pub world: World,
    /// What was recorded during the step that led to this frame.
    pub inspection: Inspection,
    pub contact_history: ContactHistory,
    /// Where the selected emitter's bullets will fly.
    pub paths: Vec<Vec<Vec2>>,
    /// The pose of someone who fires the selected emitter.
    pub shooter_pose: Option<Pose>,
}

impl FrameSnapshot {
    /// Wraps a world that has not been inspected.
    pub fn at_rest(world: World) -> Self {
        Self {
            world,
            inspection: Inspection::default(),
            contact_history: ContactHistory::default(),
            paths: Vec::new(),
            shooter_pose: None,
        }
    }

    /// Plays one frame, and records what the overlays show of it.
    pub fn step_inspected(&mut self, input: Input) {
        self.world.step_inspected(input, &mut self.inspection);
        self.contact_history.add(&self.world, &self.inspection);
    }
}
