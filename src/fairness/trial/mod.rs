//! How model pilots fare over many seeds, at the chosen rank and on each difficulty.
//!
//! A trial grows by one run at a time, so it can be read while it is flown, and taken up again after it
//! was stopped.

mod births;
mod blame;
mod estimate;
mod pilot;
mod run;
mod sections;
mod tally;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

#[cfg(feature = "editor")]
pub use births::REACTION_FRAMES;
pub use blame::Cause;
pub use estimate::Estimate;
pub use pilot::SKILLS;
use run::{FlownFrame, Run};
pub use sections::SectionKind;
use sections::{Section, Sections};
pub use tally::{PRESSURE_FRAMES, Peak, Tally};

use crate::level::Level;
use crate::map::{PlayerMover, Ship};
use crate::sim::{Options, World};
use crate::value::DIFFICULTY_RANKS;

/// The ranks at which survival is measured: the lowest, and that of each difficulty.
pub const RANKS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The runs of one pilot at one rank together make about this many bullet moves.
const BULLET_MOVES_PER_PILOT: u64 = 10_000_000;
const MIN_RUNS: u64 = 4;
const MAX_RUNS: u64 = 24;
/// A section is harder on a lower difficulty if it is so by this many standard errors. A stage has
/// some hundred such pairs, and chance should flag none of them.
const INVERSION_ERRORS: f64 = 3.0;
/// An edit has changed the hits if it has done so by this many.
const CHANGE_ERRORS: f64 = 2.0;

/// How many seeds there is time for, given the bullet moves of one run.
pub fn affordable_runs(bullet_frames: u64) -> u32 {
    (BULLET_MOVES_PER_PILOT / bullet_frames.max(1)).clamp(MIN_RUNS, MAX_RUNS) as u32
}

/// What an edit has done to the hits, as far as the runs can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Easier,
    Harder,
    /// The difference is small, or within chance.
    Unclear,
}

impl Change {
    pub fn between(before: &Estimate, after: &Estimate) -> Self {
        if before.exceeds(after, CHANGE_ERRORS) {
            Self::Easier
        } else if after.exceeds(before, CHANGE_ERRORS) {
            Self::Harder
        } else {
            Self::Unclear
        }
    }
}

/// The hits to expect on each difficulty, from easy.
#[derive(Clone, Copy, Debug)]
pub struct ByDifficulty(pub [Estimate; DIFFICULTY_RANKS.len()]);

impl ByDifficulty {
    /// The first difficulty that is harder than a higher one, and that one.
    pub fn inversion(&self) -> Option<[usize; 2]> {
        for (lower, hits) in self.0.iter().enumerate() {
            for higher in lower + 1..self.0.len() {
                if hits.exceeds(&self.0[higher], INVERSION_ERRORS) {
                    return Some([lower, higher]);
                }
            }
        }
        None
    }
}

/// The pilots' runs of one level.
#[derive(Debug)]
pub struct Trial {
    pub level: Level,
    /// The chosen rank, and the seed of each pilot's first run. Each later run has the next.
    pub options: Options,
    /// The most frames that a run lasts.
    pub frames: u32,
    pub ship: Ship,
    pub sections: Sections,
    /// The best pilot's first run at the chosen rank.
    pub example: OnceLock<Vec<FlownFrame>>,
    /// The chosen rank, and then the others of [`RANKS`].
    tallies: Vec<(f32, Mutex<Tally>)>,
}

impl Trial {
    /// Readies a trial of one stage, unless its player is no ship.
    pub fn new(level: &Level, options: Options, frames: u32) -> Option<Self> {
        let PlayerMover::Ship(ship) = &level.map().player.mover else { return None };
        let sections = Sections::of(level);
        let other_ranks = RANKS.into_iter().filter(|&rank| rank != options.rank);
        let ranks = std::iter::once(options.rank).chain(other_ranks);
        let tallies = ranks.map(|rank| (rank, Mutex::new(Tally::new(&sections)))).collect();
        Some(Self {
            level: level.alone(),
            options,
            frames,
            ship: ship.clone(),
            sections,
            example: OnceLock::new(),
            tallies,
        })
    }

    /// The ranks that it is flown at, from the chosen one.
    pub fn ranks(&self) -> impl Iterator<Item = f32> {
        self.tallies.iter().map(|&(rank, _)| rank)
    }

    /// The runs so far at one of its [`ranks`](Self::ranks). Hold only one tally at a time.
    pub fn tally(&self, rank: f32) -> MutexGuard<'_, Tally> {
        let index = self.ranks().position(|own| own == rank).unwrap_or(0);
        self.tallies[index].1.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The runs so far at the chosen rank.
    pub fn chosen(&self) -> MutexGuard<'_, Tally> {
        self.tally(self.options.rank)
    }

    /// The hits to expect on each difficulty, in one section or else in a whole run.
    pub fn by_difficulty(&self, section: Option<usize>) -> ByDifficulty {
        ByDifficulty(DIFFICULTY_RANKS.map(|rank| {
            let tally = self.tally(rank);
            section.map_or(tally.hits, |section| tally.sections[section].hits)
        }))
    }

    /// The hits to expect in what a section of another version of the level is in this one.
    pub fn hits_in_counterpart(&self, other: &Section) -> Option<Estimate> {
        Some(self.chosen().sections[self.sections.counterpart(other)?].hits)
    }

    /// The sections that are worth a line: all but a terrain that has hurt no one.
    pub fn sections_of_interest(&self) -> std::ops::Range<usize> {
        let terrain = self.sections.terrain();
        let has_hurt = |rank: f32| self.tally(rank).sections[terrain].hardest.is_some();
        0..terrain + usize::from(self.ranks().any(has_hurt))
    }

    /// Has the pilots fly in turn at a rank, until each has flown `seeds` times. Returns `None` once
    /// `goes_on`, which is asked on every frame, says to stop.
    pub fn fly(&self, rank: f32, seeds: u32, goes_on: &dyn Fn() -> bool) -> Option<()> {
        // Below the difficulties, all that is asked is whether a pilot is hit at all.
        let ends_at_first_hit = rank != self.options.rank && !DIFFICULTY_RANKS.contains(&rank);
        loop {
            let done = self.tally(rank).runs();
            let nth_seed = done / SKILLS.len() as u32;
            let skill = done as usize % SKILLS.len();
            if nth_seed >= seeds {
                return Some(());
            }
            let seed = self.options.seed.wrapping_add(nth_seed.into());
            let start = World::with_options(&self.level, Options { seed, rank, ..self.options });
            let run = Run::fly(start, &self.ship, SKILLS[skill], &self.sections, |world| {
                let is_settled = ends_at_first_hit && world.totals.hits > 0;
                !goes_on() || world.frame() >= self.frames || is_settled
            });
            if !goes_on() {
                return None;
            }
            self.tally(rank).add(skill, &run);
            if rank == self.options.rank && nth_seed == 0 && skill == SKILLS.len() - 1 {
                self.example.get_or_init(|| run.frames);
            }
        }
    }
}
