//! Points in a stage that mean the same in every run.
//!
//! A frame number does not: a pilot who beats a phase sooner meets all that follows sooner.

use crate::sim::{Enemy, Id, World};

/// One phase of a boss, or of another enemy that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fight {
    pub enemy: Id,
    /// An index into its type's phases.
    pub phase: u32,
}

/// A point in a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub fight: Option<Fight>,
    /// The frames since that fight began, or else what the stage's clock shows.
    pub frames: u32,
}

impl Moment {
    /// The moment that `world` is at, given that of the frame before.
    pub fn of(world: &World, before: Self) -> Self {
        let fight =
            leading_enemy(world).map(|enemy| Fight { enemy: enemy.id, phase: enemy.phase as u32 });
        let frames = match fight {
            None => world.stage().clock,
            Some(_) if fight == before.fight => before.frames + 1,
            Some(_) => 0,
        };
        Self { fight, frames }
    }

    /// The start of the span of so many frames that it lies in.
    pub fn rounded_down(self, span_frames: u32) -> Self {
        Self { frames: self.frames - self.frames % span_frames, ..self }
    }

    /// How far apart two moments are, unless they are in different fights.
    pub fn frames_from(self, other: Self) -> Option<u32> {
        (self.fight == other.fight).then(|| self.frames.abs_diff(other.frames))
    }
}

/// The first enemy that is a boss or has several phases.
pub fn leading_enemy(world: &World) -> Option<&Enemy> {
    let is_leading =
        |enemy: &&Enemy| enemy.mount.is_none() && enemy.kind(&world.level).is_fought_by_phase();
    world.enemy_states().iter().find(is_leading)
}
