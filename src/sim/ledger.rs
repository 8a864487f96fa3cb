//! The running counts of a world.

use super::events::Event;
use super::footprint::Footprint;
use super::ids::Id;
use crate::math::StateHash;

/// What the passes add to as they go: the ids given out, the player's earnings and the events.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// The number of the next id.
    pub next_id: u64,
    pub score: u64,
    pub power: u32,
    /// The events of the last step.
    pub events: Vec<Event>,
}

impl Ledger {
    /// Starts with the ids below `first_free_id` taken, by the player and the map's entities.
    pub fn new(first_free_id: u64) -> Self {
        Self { next_id: first_free_id, score: 0, power: 0, events: Vec::new() }
    }

    /// Gives out an id that nothing has had.
    pub fn new_id(&mut self) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        id
    }

    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self { next_id, score, power, events: _ } = *self;
        hash.word(next_id).word(score).word(power)
    }
}

/// Statistics over the whole run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// How often the player was hurt.
    pub hits: u64,
    pub grazes: u64,
    /// The shots that a limit left unfired.
    pub dropped: u64,
    pub peak_bullets: usize,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
    /// The number of tests of boxes and of circles.
    pub pair_tests: u64,
    pub footprint: Footprint,
}

impl Totals {
    /// Counts a frame that made so many pair tests, and ended with so many bullets.
    pub fn count_frame(&mut self, pair_tests: u64, bullets: usize) {
        self.pair_tests += pair_tests;
        self.bullet_frames += bullets as u64;
        self.peak_bullets = self.peak_bullets.max(bullets);
    }

    /// Hashes what happened in the game, but not the work that it took.
    pub fn add_to(&self, hash: StateHash) -> StateHash {
        let Self {
            hits,
            grazes,
            dropped: _,
            peak_bullets: _,
            bullet_frames: _,
            pair_tests: _,
            footprint: _,
        } = *self;
        hash.word(hits).word(grazes)
    }
}
