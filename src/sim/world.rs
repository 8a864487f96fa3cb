use std::collections::BinaryHeap;

use super::actors::{Body, Enemy};
use super::event::ProblemKind;
use super::pipeline::Scratch;
use super::player::Player;
use super::pool::Pool;
use super::runner::Runner;
use super::{Event, Id, Input, Inspection, Options, Problem};
use crate::file::{Level, Scene};
use crate::map::Entity;
use crate::math::StateHash;

/// A level being played.
///
/// The same level, options and inputs give the same state on every platform. A clone is a
/// snapshot that plays on by itself.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) level: Level,
    pub(crate) options: Options,
    pub(super) frame: u32,
    pub(super) next_id: u64,
    pub(crate) player: Player,
    /// In order of id.
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) bodies: Vec<Body>,
    /// One for each team.
    pub(super) pools: [Pool; 2],
    pub(super) runners: BinaryHeap<Runner>,
    pub(super) score: u64,
    pub(crate) totals: Totals,
    pub(super) events: Vec<Event>,
    problems: Vec<Problem>,
    pub(super) scratch: Scratch,
}

/// Counts over the whole run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub hits: u64,
    pub grazes: u64,
    pub dropped: u64,
    pub peak_bullets: usize,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
    pub pair_tests: u64,
}

impl World {
    /// Frame 0 of the level, with the default options.
    pub fn new(level: &Level) -> Self {
        Self::with_options(level, Options::default())
    }

    /// Frame 0 of the level.
    pub fn with_options(level: &Level, options: Options) -> Self {
        let map = &level.0.map;
        let mut world = Self {
            level: level.clone(),
            options,
            frame: 0,
            next_id: Id::of_entity(map.entities.len()).0,
            player: Player::new(&map.player),
            enemies: Vec::new(),
            bodies: Vec::new(),
            pools: Default::default(),
            runners: BinaryHeap::new(),
            score: 0,
            totals: Totals::default(),
            events: Vec::new(),
            problems: Vec::new(),
            scratch: Scratch::default(),
        };
        for (index, entity) in map.entities.iter().enumerate() {
            let id = Id::of_entity(index);
            match entity {
                Entity::Enemy(enemy) => {
                    world.enemies.push(Enemy::new(id, enemy));
                    world.start_pattern(&level.0, id, &enemy.pattern);
                }
                Entity::Body(body) => world.bodies.push(Body::new(id, body)),
            }
        }
        world
    }

    /// Plays one frame, a sixtieth of a second.
    pub fn step(&mut self, input: Input) {
        self.run_pipeline(input, None);
    }

    /// Plays one frame, and keeps what the pipeline used on the way.
    pub(crate) fn step_inspected(&mut self, input: Input, inspection: &mut Inspection) {
        self.run_pipeline(input, Some(inspection));
    }

    /// The number of steps so far.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// What happened during the last step, in the order that it did.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The sum of the scores of the destroyed enemies.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// What has gone wrong in the patterns so far, once for each emitter and cause.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// A fingerprint of the game's state, for checking that two runs agree.
    pub fn state_hash(&self) -> u64 {
        let members = std::iter::once(self.player.hash())
            .chain(self.enemies.iter().map(Enemy::hash))
            .chain(self.bodies.iter().map(Body::hash))
            .chain(self.pools.iter().flat_map(Pool::hashes))
            .chain(self.runners.iter().map(Runner::hash));
        let counters =
            [self.frame.into(), self.next_id, self.score, self.totals.hits, self.totals.grazes];
        counters.into_iter().fold(StateHash::default(), StateHash::word).unordered(members).0
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.level.0
    }

    /// Roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.pools.iter().map(Pool::bytes).sum::<usize>()
            + self.runners.len() * size_of::<Runner>()
            + size_of_val(self.enemies.as_slice())
            + size_of_val(self.bodies.as_slice())
    }

    /// `predicate` completes a sentence that starts with the emitter's name.
    pub(super) fn report(
        &mut self,
        emitter: usize,
        kind: ProblemKind,
        predicate: impl FnOnce() -> String,
    ) {
        if !self.problems.iter().any(|known| (known.emitter, known.kind) == (emitter, kind)) {
            let message =
                format!("{} {}", self.scene().program.emitters[emitter].title, predicate());
            self.problems.push(Problem { emitter, frame: self.frame, kind, message });
        }
    }
}
