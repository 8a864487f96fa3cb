//! How model pilots fare over many seeds.

use super::Progress;
use super::pilot::{Pilot, SKILLS, Skill};
use crate::map::Ship;
use crate::math::RandomStream;
use crate::sim::{Options, World};

pub const RANKS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Pressure is averaged over spans of this length.
pub const PRESSURE_FRAMES: u32 = 15;
/// The runs of each skill and rank together make about this many bullet moves, within `RUNS`.
const WORK_PER_POINT: u64 = 10_000_000;
const RUNS: [u32; 2] = [4, 24];

/// One skill at one rank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The share of the runs that took no hit.
    pub survival: f32,
    pub hits_per_run: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    /// Of each skill, each with a seed of its own.
    pub runs: u32,
    /// In the order of [`SKILLS`].
    pub outcomes: [Outcome; SKILLS.len()],
    /// For each span, the share of their moves that looked like a hit to the pilots.
    pub pressure: Vec<f32>,
}

/// How many seeds there is time for, given the bullet moves of one run.
pub fn affordable_runs(bullet_frames: u64) -> u32 {
    (WORK_PER_POINT / bullet_frames.max(1)).clamp(RUNS[0].into(), RUNS[1].into()) as u32
}

/// What all the runs of one study share.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// Frame 0. Its seed is that of the first run.
    pub start: &'a World,
    pub ship: &'a Ship,
    pub frames: u32,
    pub runs: u32,
}

impl Trial<'_> {
    /// At the rank of the start. Pilots fly on after a hit, so that all of the time is measured.
    pub fn difficulty(&self, progress: Progress<'_>) -> Option<Difficulty> {
        let mut pressure = vec![0.0; self.frames.div_ceil(PRESSURE_FRAMES) as usize];
        let mut outcomes = [Outcome::default(); SKILLS.len()];
        let flights = self.runs * SKILLS.len() as u32;
        for (at, skill) in SKILLS.into_iter().enumerate() {
            let hits = (0..self.runs).map(|run| {
                let done = self.share_done(at as u32 * self.runs + run, flights);
                let world = self.fly(skill, self.start.options.rank, run, |world, pilot| {
                    let span = (world.frame() - 1) / PRESSURE_FRAMES;
                    let length = PRESSURE_FRAMES.min(self.frames - span * PRESSURE_FRAMES);
                    pressure[span as usize] += pilot.pressure / (flights * length) as f32;
                    progress(done)
                });
                progress(done).then_some(world.totals.hits)
            });
            let hits: Vec<u64> = hits.collect::<Option<_>>()?;
            outcomes[at] = Outcome {
                survival: hits.iter().filter(|&&hits| hits == 0).count() as f32 / self.runs as f32,
                hits_per_run: hits.iter().sum::<u64>() as f32 / self.runs as f32,
            };
        }
        Some(Difficulty { runs: self.runs, outcomes, pressure })
    }

    /// For each of [`SKILLS`], the survival at each of [`RANKS`].
    pub fn survival_by_rank(
        &self,
        progress: Progress<'_>,
    ) -> Option<[[f32; RANKS.len()]; SKILLS.len()]> {
        let mut table = [[0.0; RANKS.len()]; SKILLS.len()];
        let points = table.as_flattened_mut();
        let count = points.len() as u32;
        for (at, survival) in points.iter_mut().enumerate() {
            let skill = SKILLS[at / RANKS.len()];
            let rank = RANKS[at % RANKS.len()];
            let done = self.share_done(at as u32, count);
            let flights = (0..self.runs).map(|run| {
                self.fly(skill, rank, run, |world, _| world.totals.hits == 0 && progress(done))
            });
            *survival =
                flights.filter(|world| world.totals.hits == 0).count() as f32 / self.runs as f32;
            progress(done).then_some(())?;
        }
        Some(table)
    }

    /// As a frame, which is what progress is told.
    fn share_done(&self, done: u32, all: u32) -> u32 {
        (u64::from(self.frames) * u64::from(done) / u64::from(all)) as u32
    }

    /// `goes_on` sees each frame after its step.
    fn fly(
        &self,
        skill: Skill,
        rank: f32,
        run: u32,
        mut goes_on: impl FnMut(&World, &Pilot<'_>) -> bool,
    ) -> World {
        let seed = self.start.options.seed.wrapping_add(run.into());
        let mut world =
            World::with_options(&self.start.level, Options { seed, rank, ..self.start.options });
        let mut pilot = Pilot::new(skill, self.ship, &world, RandomStream::new(!seed));
        while world.frame() < self.frames && !world.is_finished() {
            world.step(pilot.steer(&world));
            if !goes_on(&world, &pilot) {
                break;
            }
        }
        world
    }
}
