//! The stage as a saved world has it.

use serde::{Deserialize, Serialize};

use super::Stage;
use super::schedule::SpawnSchedule;
use super::walls::{BlockState, Walls};
use crate::level::Level;
use crate::math::{Aabb, Vec2};
use crate::sim::ids::Id;
use crate::sim::journey::Passage;

/// A [`Stage`] without the level's own cells.
#[derive(Serialize, Deserialize)]
pub struct SavedStage {
    clock: u32,
    scrolled_px: f64,
    camera: Aabb,
    last_camera: Aabb,
    playfield: Aabb,
    scroll: Vec2,
    blocks: Vec<BlockState>,
    schedule: SpawnSchedule,
    checkpoint: Option<Vec2>,
    occupied_regions: Vec<Id>,
    leaving: Option<Passage>,
    is_finished: bool,
}

impl SavedStage {
    pub fn of(stage: &Stage) -> Self {
        let Stage {
            clock,
            scrolled_px,
            camera,
            last_camera,
            playfield,
            scroll,
            walls,
            schedule,
            checkpoint,
            occupied_regions,
            leaving,
            is_finished,
        } = stage.clone();
        Self {
            clock,
            scrolled_px,
            camera,
            last_camera,
            playfield,
            scroll,
            blocks: walls.blocks,
            schedule,
            checkpoint,
            occupied_regions,
            leaving,
            is_finished,
        }
    }

    pub fn restore(self, level: &Level) -> Stage {
        let Self {
            clock,
            scrolled_px,
            camera,
            last_camera,
            playfield,
            scroll,
            blocks,
            schedule,
            checkpoint,
            occupied_regions,
            leaving,
            is_finished,
        } = self;
        Stage {
            clock,
            scrolled_px,
            camera,
            last_camera,
            playfield,
            scroll,
            walls: Walls::with_blocks(level, blocks),
            schedule,
            checkpoint,
            occupied_regions,
            leaving,
            is_finished,
        }
    }
}
