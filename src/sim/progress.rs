//! How far a level has got: its clock, its camera and who has yet to enter.

use std::sync::Arc;

use super::Id;
use crate::level::Scene;
use crate::map::Camera;
use crate::math::{Aabb, StateHash, Vec2};

#[derive(Clone, Debug)]
pub struct Progress {
    /// Frames so far, less those for which an enemy held the scroll.
    pub clock: u32,
    /// How far the camera has scrolled.
    pub way_px: f64,
    pub camera: Aabb,
    /// Before the last step.
    pub last_camera: Aabb,
    /// The camera in a scrolling stage, and otherwise the whole map.
    pub field: Aabb,
    /// The field's move in the last step.
    pub scroll: Vec2,
    /// How many of the cast's timed enemies have had their cue.
    pub timed_done: usize,
    /// The places in the cast of those who still wait for the camera, the next one last.
    pub waiting: Arc<Vec<u32>>,
    /// Members of formations that have had their cue.
    pub arrivals: Vec<Arrival>,
    pub checkpoint: Option<Vec2>,
    /// The regions that the player is in.
    pub inside: Vec<Id>,
    pub is_finished: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub frame: u32,
    pub entity: usize,
    pub member: u32,
    /// Where the field was at its cue, or for a timed flyer where it was planned to be.
    pub planned_field: Vec2,
}

impl Progress {
    pub fn new(scene: &Scene) -> Self {
        let map = &scene.map;
        let bounds = scene.terrain.bounds;
        let field = scene
            .spawn_table
            .scroll_table
            .as_ref()
            .map_or(bounds, |scroll_table| scroll_table.rail.start);
        let camera = match &map.camera {
            Camera::Following(following) => {
                map.screen_around(map.player.position.into(), following.size)
            }
            Camera::Whole | Camera::Scrolling(_) => field,
        };
        Self {
            clock: 0,
            way_px: 0.0,
            camera,
            last_camera: camera,
            field,
            scroll: Vec2::ZERO,
            timed_done: 0,
            waiting: Arc::new((0..scene.spawn_table.waiting.len() as u32).rev().collect()),
            arrivals: Vec::new(),
            checkpoint: None,
            inside: Vec::new(),
            is_finished: false,
        }
    }

    pub fn hash(&self) -> StateHash {
        let hash = StateHash::default()
            .word(self.clock)
            .float(self.way_px)
            .vector(self.camera.min)
            .word(self.is_finished);
        let hash = hash
            .word((self.timed_done + self.arrivals.len()) as u64)
            .word(self.waiting.len() as u64);
        self.checkpoint.map_or(hash, |point| hash.vector(point))
    }
}
