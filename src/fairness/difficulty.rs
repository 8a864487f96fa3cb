//! How model pilots fare over many seeds.

use super::pilot::{Pilot, SKILLS, Skill};
use super::{Progress, progress_frame};
use crate::map::Ship;
use crate::math::RandomStream;
use crate::sim::{Options, World};

/// The ranks at which [`Trial::survival_by_rank`] measures.
pub const RANKS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Pressure is averaged over spans of this many frames.
pub const PRESSURE_FRAMES: u32 = 15;
/// The runs of one skill at one rank together make about this many bullet moves.
const BULLET_MOVES_PER_OUTCOME: u64 = 10_000_000;
const MIN_RUNS: u64 = 4;
const MAX_RUNS: u64 = 24;

/// How the pilot of one skill fared at one rank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The share of the runs that took no hit.
    pub survival: f32,
    pub hits_per_run: f32,
}

/// How all the pilots fared at one rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    /// How many runs each pilot flew, each with a seed of its own.
    pub runs: u32,
    /// The outcome for each of [`SKILLS`].
    pub outcomes: [Outcome; SKILLS.len()],
    /// For each span of [`PRESSURE_FRAMES`], the share of their moves that looked like a hit to the pilots.
    pub pressure: Vec<f32>,
}

/// How many seeds there is time for, given the bullet moves of one run.
pub fn affordable_runs(bullet_frames: u64) -> u32 {
    (BULLET_MOVES_PER_OUTCOME / bullet_frames.max(1)).clamp(MIN_RUNS, MAX_RUNS) as u32
}

/// A level for the pilots to fly, and how long and how often they fly it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The world at frame 0. The first run has its seed, and each later run the next.
    pub start: &'a World,
    pub ship: &'a Ship,
    /// The most frames that a run lasts.
    pub frames: u32,
    /// How many runs each pilot flies at each rank.
    pub runs: u32,
}

impl Trial<'_> {
    /// Measures each pilot at the rank of the start. Pilots fly on after a hit, so that the
    /// pressure covers the whole level.
    pub fn difficulty(&self, progress: Progress<'_>) -> Option<Difficulty> {
        let mut pressure = vec![0.0; self.frames.div_ceil(PRESSURE_FRAMES) as usize];
        let mut outcomes = [Outcome::default(); SKILLS.len()];
        let all_runs = self.runs * SKILLS.len() as u32;
        let mut runs_done = 0;
        for (outcome, skill) in outcomes.iter_mut().zip(SKILLS) {
            let mut survivors = 0;
            let mut hits = 0;
            for run in 0..self.runs {
                let reported_frame = progress_frame(runs_done, all_runs as usize, self.frames);
                let end = self.fly(skill, self.start.options.rank, run, |world, pilot| {
                    let span = (world.frame() - 1) / PRESSURE_FRAMES;
                    let span_frames = PRESSURE_FRAMES.min(self.frames - span * PRESSURE_FRAMES);
                    pressure[span as usize] += pilot.pressure() / (all_runs * span_frames) as f32;
                    progress(reported_frame)
                });
                if !progress(reported_frame) {
                    return None;
                }
                runs_done += 1;
                survivors += u32::from(end.totals.hits == 0);
                hits += end.totals.hits;
            }
            *outcome = Outcome {
                survival: survivors as f32 / self.runs as f32,
                hits_per_run: hits as f32 / self.runs as f32,
            };
        }
        Some(Difficulty { runs: self.runs, outcomes, pressure })
    }

    /// Measures the survival of each of [`SKILLS`] at each of [`RANKS`]. A run ends at its first hit.
    pub fn survival_by_rank(
        &self,
        progress: Progress<'_>,
    ) -> Option<[[f32; RANKS.len()]; SKILLS.len()]> {
        let mut table = [[0.0; RANKS.len()]; SKILLS.len()];
        let mut entries_done = 0;
        for (row, skill) in table.iter_mut().zip(SKILLS) {
            for (survival, rank) in row.iter_mut().zip(RANKS) {
                let reported_frame =
                    progress_frame(entries_done, SKILLS.len() * RANKS.len(), self.frames);
                let mut survivors = 0;
                for run in 0..self.runs {
                    let end = self.fly(skill, rank, run, |world, _| {
                        world.totals.hits == 0 && progress(reported_frame)
                    });
                    survivors += u32::from(end.totals.hits == 0);
                }
                if !progress(reported_frame) {
                    return None;
                }
                entries_done += 1;
                *survival = survivors as f32 / self.runs as f32;
            }
        }
        Some(table)
    }

    /// Flies one run and returns the world at its end. `goes_on` is called after each step, and can
    /// end the run early.
    fn fly(
        &self,
        skill: Skill,
        rank: f32,
        run: u32,
        mut goes_on: impl FnMut(&World, &Pilot<'_>) -> bool,
    ) -> World {
        let seed = self.start.options.seed.wrapping_add(run.into());
        let options = Options { seed, rank, ..self.start.options };
        let mut world = World::with_options(&self.start.level, options);
        // Inverting the seed keeps the pilot's errors unrelated to the pattern's random numbers.
        let mut pilot = Pilot::new(skill, self.ship, &world, RandomStream::new(!seed));
        while world.frame() < self.frames && !world.is_finished() {
            let input = pilot.steer(&world);
            world.step(input);
            if !goes_on(&world, &pilot) {
                break;
            }
        }
        world
    }
}
