//! Everything that is found out about a ship's level, in the order that a designer wants it.

use std::sync::{Arc, OnceLock};

use super::safe_spots::safe_spots;
use super::survey::{Survey, survey};
use super::trial::{Trial, affordable_runs};
use super::way::{Verdict, way_through};
use super::{Progress, progress_frame};
use crate::math::Vec2;
use crate::sim::World;

/// The findings about one level. Each appears when it is ready, and can be read from another thread.
#[derive(Debug)]
pub struct Study {
    pub trial: Arc<Trial>,
    /// The trial of an earlier version of the level, to compare with.
    pub baseline: Option<Arc<Trial>>,
    pub verdict: OnceLock<Verdict>,
    pub survey: OnceLock<Survey>,
    /// How many seeds each pilot flies at each rank. Unless it is set first, the number of bullets decides.
    pub seeds: OnceLock<u32>,
    /// These come last.
    pub safe_spots: OnceLock<Vec<Vec2>>,
}

impl Study {
    pub fn new(trial: Arc<Trial>, baseline: Option<Arc<Trial>>) -> Self {
        Self {
            trial,
            baseline,
            verdict: OnceLock::new(),
            survey: OnceLock::new(),
            seeds: OnceLock::new(),
            safe_spots: OnceLock::new(),
        }
    }

    fn start(&self) -> World {
        World::with_options(&self.trial.level, self.trial.options)
    }

    /// Looks only for a way through.
    pub fn find_way(&self, progress: Progress<'_>) -> Option<&Verdict> {
        let verdict = way_through(&self.start(), &self.trial.ship, self.trial.frames, progress)?;
        Some(self.verdict.get_or_init(|| verdict))
    }

    /// Makes every finding. Returns `None` if `progress` stops it.
    pub fn work_out(&self, progress: Progress<'_>) -> Option<()> {
        let trial = &self.trial;
        let frames = trial.frames;
        let chosen_rank = trial.options.rank;
        // One run of each pilot already shows where the trouble is.
        trial.fly(chosen_rank, 1, &|| progress(0))?;
        self.find_way(progress)?;
        let survey = survey(&self.start(), frames, progress)?;
        let survey = self.survey.get_or_init(|| survey);
        let seeds = *self.seeds.get_or_init(|| affordable_runs(survey.bullet_frames));

        // Rounds of one seed fill in every number roughly before they refine any.
        for round in 1..=seeds {
            let goes_on = || progress(progress_frame(round as usize - 1, seeds as usize, frames));
            trial.fly(chosen_rank, round, &goes_on)?;
            if let Some(baseline) = &self.baseline {
                baseline.fly(chosen_rank, round, &goes_on)?;
            }
            for rank in trial.ranks() {
                trial.fly(rank, round, &goes_on)?;
            }
        }
        let spots = safe_spots(&self.start(), survey, frames, progress)?;
        self.safe_spots.get_or_init(|| spots);
        Some(())
    }
}
