//! One flight of one pilot, and what happened on it.

use std::collections::BTreeMap;

use super::births::{Birth, BirthWatch};
use super::blame::{Cause, PhaseLog};
use super::pilot::{Pilot, Skill};
use super::sections::Sections;
use crate::fairness::moment::Moment;
use crate::fairness::threats::ship_position;
use crate::map::Ship;
use crate::math::{FRAMES_PER_SECOND, RandomStream, Vec2};
use crate::sim::{Event, Input, World};

/// A level without lives or a safe time, such as a lone pattern, hurts on every frame of a laser. There,
/// the touches within this time of a hit are part of it.
const ONE_HIT_FRAMES: u32 = FRAMES_PER_SECOND;

/// A hit that a pilot took.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub frame: u32,
    pub moment: Moment,
    pub section: usize,
    pub cause: Cause,
    /// Where the ship was, measured from the playfield's top left.
    pub position: Vec2,
    /// Whether it took the last life.
    pub is_fatal: bool,
}

/// The part of a run in which a section's enemies were there.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor goes there"))]
    pub start: Moment,
    pub first_frame: u32,
    pub last_frame: u32,
}

/// One frame of a run.
#[derive(Clone, Copy, Debug)]
pub struct FlownFrame {
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor replays it"))]
    pub input: Input,
    pub moment: Moment,
    /// The share of its moves that looked like a hit to the pilot.
    pub pressure: f32,
}

/// The record of a run.
#[derive(Debug, Default)]
pub struct Run {
    /// Each frame from 1.
    pub frames: Vec<FlownFrame>,
    pub hits: Vec<Hit>,
    /// How often the simulation counted a hit.
    pub touches: u64,
    pub sudden_births: Vec<Birth>,
    /// The sections that it met, by their indices.
    pub encounters: BTreeMap<usize, Encounter>,
    pub is_finished: bool,
}

impl Run {
    /// Has a pilot fly from `world`, which is at frame 0, until the level is finished or `is_over` says so.
    /// A pilot who has lost every life goes on with a new set, so that each run covers the whole level.
    pub fn fly(
        mut world: World,
        ship: &Ship,
        skill: Skill,
        sections: &Sections,
        is_over: impl Fn(&World) -> bool,
    ) -> Self {
        // Inverting the seed keeps the pilot's errors unrelated to the pattern's random numbers.
        let mut pilot = Pilot::new(skill, ship, &world, RandomStream::new(!world.options.seed));
        let lives = world.lives().unwrap_or_default();
        let joins_touches = lives == 0 && world.level.map().player.invulnerable_frames == 0;
        let mut run = Self::default();
        let mut phases = PhaseLog::default();
        let mut births = BirthWatch::default();
        let mut moment = Moment::of(&world, Moment::default());
        while !world.is_finished() && !is_over(&world) {
            phases.watch(&world);
            run.note_encounters(&world, moment, sections);
            let first_id = world.next_id();
            let position = ship_position(&world);
            let input = pilot.steer(&world);
            world.step(input);

            moment = Moment::of(&world, moment);
            run.frames.push(FlownFrame { input, moment, pressure: pilot.pressure() });
            births.watch(&world, moment, first_id);
            let mut is_fatal = world.is_lost();
            for event in world.events() {
                let &Event::PlayerHit { by, shot, .. } = event else { continue };
                let is_recent = |last: &Hit| world.frame() - last.frame < ONE_HIT_FRAMES;
                if joins_touches && run.hits.last().is_some_and(is_recent) {
                    break;
                }
                let (section, cause) = phases.blame(by, shot, &world.level, sections);
                let is_fatal = std::mem::take(&mut is_fatal);
                run.hits.push(Hit {
                    frame: world.frame(),
                    moment,
                    section,
                    cause,
                    position,
                    is_fatal,
                });
            }
            if world.is_lost() {
                world.set_lives(lives);
            }
        }
        Self {
            touches: world.totals.hits,
            sudden_births: births.found,
            is_finished: world.is_finished(),
            ..run
        }
    }

    fn note_encounters(&mut self, world: &World, moment: Moment, sections: &Sections) {
        let frame = world.frame();
        for enemy in world.enemy_states().iter().filter(|enemy| enemy.mount.is_none()) {
            let first = Encounter { start: moment, first_frame: frame, last_frame: frame };
            let section = sections.of_enemy(enemy.entity, enemy.phase);
            self.encounters.entry(section).or_insert(first).last_frame = frame;
        }
    }
}
