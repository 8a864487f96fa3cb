//! The stores of a running level, together.

use std::sync::Arc;

use super::actors::Actors;
use super::actors::enemy::Enemy;
use super::bullets::Bullets;
use super::env::Env;
use super::forces::ForceFields;
use super::ids::BulletHandle;
use super::input::Input;
use super::journey::{Journey, Passage};
use super::ledger::{Ledger, Totals};
use super::options::Options;
use super::problems::Problems;
use super::script::control::PatternControl;
use super::script::skipping::Skipping;
use super::script::store::Scripts;
use super::stage::{Stage, rail_of};
use super::step::Pipeline;
use super::step::inspection::Inspection;
use super::step::lifecycle::spawn_enemies;
use super::step::scratch::Scratch;
use super::step::weapon::{clear_for_bomb, update_bomb, update_weapon};
use super::step::{passages, switching};
use crate::level::Level;
use crate::math::StateHash;

/// A level being played.
///
/// The same level, options and inputs give the same state on every platform. A clone is a
/// snapshot: assign it back to rewind, or to roll back.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) level: Level,
    pub(crate) options: Options,
    /// The number of steps so far.
    pub(super) frame: u32,
    pub(super) stage: Stage,
    pub(super) bullets: Bullets,
    pub(super) actors: Actors,
    pub(super) forces: ForceFields,
    pub(super) scripts: Scripts,
    pub(super) ledger: Ledger,
    pub(crate) journey: Journey,
    pub(super) problems: Problems,
    pub(crate) totals: Totals,
    pub(super) scratch: Scratch,
}

/// A world's stores between steps, as starting and stopping patterns needs them.
pub(super) struct BetweenSteps<'a> {
    pub stage: &'a mut Stage,
    pub actors: &'a mut Actors,
    pub ledger: &'a mut Ledger,
    pub patterns: PatternControl<'a>,
}

impl World {
    /// Builds frame 0, with the enemies that are there from the start.
    pub(super) fn build(level: &Level, options: Options) -> Self {
        let ledger = Ledger::new(level);
        let mut world = Self {
            level: level.clone(),
            options,
            frame: 0,
            stage: Stage::new(level, &ledger.flags, level.map().player.position.into()),
            bullets: Bullets::default(),
            actors: Actors::new(level),
            forces: ForceFields::default(),
            scripts: Scripts::new(level.program()),
            ledger,
            journey: Journey::default(),
            problems: Problems::default(),
            totals: Totals::default(),
            scratch: Scratch::default(),
        };
        world.begin_room();
        // A game reads events after a step, so the first step tells of these enemies.
        world.ledger.events.clear();
        world
    }

    /// Readies the stores of a room that has just been made, and brings in the enemies that are there from its start.
    fn begin_room(&mut self) {
        switching::set_parameters(&self.level, &self.ledger.flags, &mut self.scripts);
        self.totals.footprint.add(self.stage.playfield);
        self.stage
            .occupied_regions
            .extend(passages::exits_around(&self.level, &self.actors.player));
        let BetweenSteps { stage, actors, ledger, mut patterns } = self.between_steps();
        spawn_enemies(stage, actors, ledger, &mut patterns);
    }

    /// Goes to another room of the project. The player, the ledger and the totals go along, and all else
    /// starts afresh. Where the player arrives is their checkpoint.
    fn change_room(&mut self, passage: Passage) {
        let left = self.level.room_index();
        let collected = Arc::make_mut(&mut self.journey.collected);
        collected.extend(self.actors.pickups.gone(&self.level).map(|id| (left, id)));
        self.journey.passages = self.journey.passages.saturating_add(1);

        let level = self.level.in_room(passage.room);
        let mut player = self.actors.player.clone();
        player.pass(passage);
        let is_finished = self.stage.is_finished;
        self.stage = Stage::new(&level, &self.ledger.flags, player.centre());
        self.stage.is_finished = is_finished;
        self.stage.checkpoint = rail_of(&level).is_none().then(|| player.centre());
        self.actors = Actors::new(&level);
        self.actors.player = player;
        self.actors.pickups.remove_if(|id| collected.contains(&(passage.room, id)));
        self.bullets = Bullets::default();
        self.forces = ForceFields::default();
        self.scripts = Scripts::new(level.program());
        self.ledger.enter_room(&level);
        self.level = level;
        self.begin_room();
    }

    /// Lends out the stores that starting and stopping patterns needs.
    pub(super) fn between_steps(&mut self) -> BetweenSteps<'_> {
        let patterns = PatternControl {
            env: Env::new(&self.level, &self.options, self.frame),
            scripts: &mut self.scripts,
            forces: &mut self.forces,
            attachments: &mut self.bullets.attachments,
            problems: &mut self.problems,
        };
        BetweenSteps {
            stage: &mut self.stage,
            actors: &mut self.actors,
            ledger: &mut self.ledger,
            patterns,
        }
    }

    /// Lists every handle that a store keeps of a bullet.
    pub(super) fn bullet_handles_mut(&mut self) -> impl Iterator<Item = &mut BulletHandle> {
        let Bullets { lasers, attachments, .. } = &mut self.bullets;
        lasers.handles_mut().chain(attachments.handles_mut()).chain(self.scripts.handles_mut())
    }

    /// Plays the next frame, and records in any `inspection` what the pipeline used.
    pub(super) fn play_frame(
        &mut self,
        input: Input,
        inspection: Option<&mut Inspection>,
        skipping: Option<&mut Skipping>,
    ) {
        self.ledger.events.clear();
        if self.frame == 0 {
            self.ledger.events.extend(self.actors.enemies.all.iter().map(Enemy::entry_event));
        }
        if let Some(passage) = self.stage.leaving {
            self.change_room(passage);
        }
        // The weapon and the bomb start before the frame does, so that they fire on the frame of the press.
        let BetweenSteps { actors, ledger, mut patterns, .. } = self.between_steps();
        update_weapon(&mut actors.player, input, ledger.power, &mut patterns);
        if let Some(area) = update_bomb(&mut actors.player, input, ledger, &mut patterns) {
            clear_for_bomb(area, &mut self.bullets, &mut self.ledger);
            self.totals.footprint.has_fired = true;
        }

        self.frame = self.frame.saturating_add(1);
        let pipeline = Pipeline {
            env: Env::new(&self.level, &self.options, self.frame),
            stage: &mut self.stage,
            bullets: &mut self.bullets,
            actors: &mut self.actors,
            forces: &mut self.forces,
            scripts: &mut self.scripts,
            ledger: &mut self.ledger,
            problems: &mut self.problems,
            totals: &mut self.totals,
            scratch: &mut self.scratch,
            skipping,
        };
        pipeline.run(input, inspection);
        if !self.options.reports_lifecycle {
            self.ledger.events.retain(|event| !event.is_of_lifecycle());
        }
    }

    /// Hashes the counters in order, and then the members of all the stores as one unordered set.
    ///
    /// What each store hashes, and how, is part of the replay format. Each of their hash functions
    /// starts by naming every field, so that a new one does not compile until it has been
    /// considered.
    pub(super) fn hash(&self) -> StateHash {
        let Self {
            level,
            options,
            frame,
            stage,
            bullets,
            actors,
            forces,
            scripts,
            ledger,
            journey,
            problems: _,
            totals,
            scratch: _,
        } = self;
        let members = std::iter::once(stage.hash())
            .chain(bullets.hashes())
            .chain(actors.hashes())
            .chain(forces.hashes())
            .chain(scripts.hashes());
        let hash = StateHash::default().float(options.rank).word(*frame);
        let hash = ledger.add_to(hash);
        let hash = journey.add_to(hash, level.room_index());
        let hash = totals.add_to(hash);
        hash.unordered(members)
    }
}
