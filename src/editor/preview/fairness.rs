//! Works out a level's fairness in the background, one analysis at a time.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Preview;
use crate::editor::support::job::{JobSlot, Progress, Waker};
use crate::fairness::{
    Difficulty, RANKS, Reach, Route, SKILLS, Survey, Trial, Verdict, affordable_runs, reach,
    safe_spots, survey, way_through,
};
use crate::level::Level;
use crate::map::{PlayerMover, Ship};
use crate::math::Vec2;
use crate::sim::{Options, World};

/// A drag makes a new level on every frame, and only the last is worth any work.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// Each part appears when it is ready. A hero has only the reach, and a ship all the rest.
#[derive(Debug, Default)]
pub struct Findings {
    pub verdict: OnceLock<Verdict>,
    pub survey: OnceLock<Survey>,
    pub difficulty: OnceLock<Difficulty>,
    pub survival_by_rank: OnceLock<[[f32; RANKS.len()]; SKILLS.len()]>,
    pub safe_spots: OnceLock<Vec<Vec2>>,
    pub reach: OnceLock<Reach>,
}

impl Findings {
    pub fn are_complete(&self) -> bool {
        self.safe_spots.get().is_some() || self.reach.get().is_some()
    }

    fn work_out(&self, level: &Level, options: Options, frames: u32, progress: &Progress) {
        let report = |done: u32| progress.report(done, frames);
        match &level.map().player.mover {
            PlayerMover::Platformer(_) => {
                if let Some(found) = reach(level, &report) {
                    self.reach.get_or_init(|| found);
                }
            }
            PlayerMover::Ship(ship) => {
                self.work_out_for_ship(
                    &World::with_options(&level.alone(), options),
                    ship,
                    frames,
                    &report,
                );
            }
        }
    }

    /// Each part gives nothing once the work is cancelled.
    fn work_out_for_ship(
        &self,
        start: &World,
        ship: &Ship,
        frames: u32,
        report: &(dyn Fn(u32) -> bool + Sync),
    ) {
        let Some(verdict) = way_through(start, ship.speed, frames, report) else { return };
        self.verdict.get_or_init(|| verdict);
        let Some(survey) = survey(start, frames, report) else { return };
        let survey = self.survey.get_or_init(|| survey);
        let trial = Trial { start, ship, frames, runs: affordable_runs(survey.bullet_frames) };
        let Some(difficulty) = trial.difficulty(report) else { return };
        self.difficulty.get_or_init(|| difficulty);
        let Some(survival) = trial.survival_by_rank(report) else { return };
        self.survival_by_rank.get_or_init(|| survival);
        let Some(spots) = safe_spots(start, survey, frames, report) else { return };
        self.safe_spots.get_or_init(|| spots);
    }
}

/// The analysis of one level with one set of options.
#[derive(Debug)]
pub struct Analysis {
    pub level: Level,
    options: Options,
    frames: u32,
    pub findings: Arc<Findings>,
    /// The route that a ghost hero walks.
    pub route: Option<Route>,
    /// Whether a dead end may still move the playhead, which would be a nuisance after each edit.
    pub may_seek: bool,
}

impl Analysis {
    fn is_of(&self, level: &Level, options: Options, frames: u32) -> bool {
        let is_hero = matches!(level.map().player.mover, PlayerMover::Platformer(_));
        self.level.is_same(level) && (is_hero || (self.options == options && self.frames == frames))
    }

    /// The room that the ghost hero is in on a frame, and where. It waits at the end of its route.
    pub fn ghost_hero_at(&self, frame: u32) -> Option<(usize, Vec2)> {
        let path = &self.route.as_ref()?.path;
        path.get(frame as usize).or(path.last()).copied()
    }
}

/// A tab's fairness analysis, and the job that works on it.
pub struct Fairness {
    /// `None` while the Fairness page is hidden.
    pub analysis: Option<Analysis>,
    job: JobSlot<()>,
}

impl Fairness {
    pub fn new(waker: &Waker) -> Self {
        Self { analysis: None, job: JobSlot::new(waker) }
    }

    /// Analyses this level, unless that is under way or done. Call it on every frame.
    pub fn analyse(&mut self, level: &Level, options: Options, frames: u32) {
        self.job.wait(Duration::ZERO);
        if self.analysis.as_ref().is_some_and(|analysis| analysis.is_of(level, options, frames)) {
            return;
        }
        let findings = Arc::new(Findings::default());
        let may_seek = self.analysis.is_none();
        let analysis = Analysis {
            level: level.clone(),
            options,
            frames,
            findings: findings.clone(),
            route: None,
            may_seek,
        };
        self.analysis = Some(analysis);
        let level = level.clone();
        self.job.start(move |progress| {
            std::thread::sleep(SETTLING_TIME);
            if !progress.is_cancelled() {
                findings.work_out(&level, options, frames, progress);
            }
        });
    }

    /// Stops the work, and keeps what has been found.
    pub fn cancel(&mut self) {
        self.job.cancel();
    }

    /// Stops the work, and forgets what has been found.
    pub fn clear(&mut self) {
        self.job.cancel();
        self.analysis = None;
    }

    pub fn is_working(&self) -> bool {
        self.job.is_busy()
    }

    /// How far the part that is being worked on has got: in frames for a ship, and in footholds for a hero.
    pub fn progress(&self) -> u32 {
        self.job.progress().map_or(0, Progress::done)
    }

    /// Has the ghost hero walk a route from its start.
    pub fn watch_route(&mut self, route: Route, preview: &mut Preview) {
        let Some(analysis) = &mut self.analysis else { return };
        // Seeking to the end first makes the timeline long enough.
        preview.seek(route.inputs.len() as u32);
        preview.seek(0);
        preview.is_playing = true;
        preview.loop_frames = None;
        analysis.route = Some(route);
    }

    /// Does nothing unless the hero's reach is shown and includes this point of a room.
    pub fn watch_route_to(&mut self, room: usize, point: Vec2, preview: &mut Preview) {
        if let Some(analysis) = &self.analysis
            && let Some(reach) = analysis.findings.reach.get()
            && let Some(route) = reach.route_to(room, point)
        {
            self.watch_route(route, preview);
        }
    }
}
