//! What every pass may read and none may change.

use super::options::Options;
use crate::collision::Detection;
use crate::level::{Level, Scene};
use crate::map::{Enemy, EnemyType};

/// The level, the options and the number of the frame.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub scene: &'a Scene,
    pub options: &'a Options,
    /// The frame that is being played or, between steps, the last one that was.
    pub frame: u32,
}

impl<'a> Env<'a> {
    pub fn new(level: &'a Level, options: &'a Options, frame: u32) -> Self {
        Self { scene: scene_of(level), options, frame }
    }

    pub fn next_frame(&self) -> u32 {
        self.frame.saturating_add(1)
    }

    /// Returns how the level finds the collisions of things that move.
    pub fn detection(&self) -> Detection {
        Detection::new(self.scene.map.tunnelling, self.scene.map.substeps)
    }
}

/// Returns a level's data.
#[inline]
pub fn scene_of(level: &Level) -> &Scene {
    &level.0
}

impl Scene {
    /// Returns an entity that is an enemy, as it was placed on the map, and its type.
    pub(crate) fn placement(&self, entity: usize) -> (&Enemy, &EnemyType) {
        let enemy = self.map.entities[entity].enemy().expect("only enemies are spawned");
        (enemy, self.map.enemy_type(self.spawn_table.spawns[entity].kind))
    }
}
