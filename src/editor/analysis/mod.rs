//! Works out a level's fairness on a thread of its own.

mod marks;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::fairness::{
    Difficulty, RANKS, Reach, Route, SKILLS, Survey, Trial, Verdict, affordable_runs, reach,
    safe_spots, survey, way_through,
};
use crate::level::Level;
use crate::map::PlayerMover;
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
    /// What the part that is being worked on last reported.
    pub progress: AtomicU32,
    pub is_cancelled: AtomicBool,
}

impl Findings {
    pub fn are_complete(&self) -> bool {
        self.safe_spots.get().is_some() || self.reach.get().is_some()
    }

    fn work_out(&self, start: &World, frames: u32) -> Option<()> {
        let progress = &|done: u32| {
            self.progress.store(done, Relaxed);
            !self.is_cancelled.load(Relaxed)
        };
        let ship = match &start.scene().map.player.mover {
            PlayerMover::Platformer(hero) => {
                return self.reach.set(reach(start.scene(), hero, progress)?).ok();
            }
            PlayerMover::Ship(ship) => ship,
        };
        self.verdict.set(way_through(start, ship.speed, frames, progress)?).ok()?;
        self.survey.set(survey(start, frames, progress)?).ok()?;
        let trial =
            Trial { start, ship, frames, runs: affordable_runs(self.survey.get()?.bullet_frames) };
        self.difficulty.set(trial.difficulty(progress)?).ok()?;
        self.survival_by_rank.set(trial.survival_by_rank(progress)?).ok()?;
        self.safe_spots.set(safe_spots(start, self.survey.get()?, frames, progress)?).ok()
    }
}

/// Dropping it ends the work.
#[derive(Debug)]
pub struct Analysis {
    pub level: Level,
    options: Options,
    pub frames: u32,
    pub findings: Arc<Findings>,
    /// The one that a ghost hero walks.
    pub route: Option<Route>,
    /// Whether a dead end may still move the playhead, which would be a nuisance after each edit.
    pub may_seek: bool,
}

impl Analysis {
    pub fn start(level: &Level, options: Options, frames: u32, may_seek: bool) -> Self {
        let analysis = Self {
            level: level.clone(),
            options,
            frames,
            findings: Arc::default(),
            route: None,
            may_seek,
        };
        let level = level.clone();
        let findings = analysis.findings.clone();
        std::thread::spawn(move || {
            std::thread::sleep(SETTLING_TIME);
            findings.work_out(&World::with_options(&level, options), frames)
        });
        analysis
    }

    pub fn is_of(&self, level: &Level, options: Options, frames: u32) -> bool {
        let is_hero = matches!(level.0.map.player.mover, PlayerMover::Platformer(_));
        Arc::ptr_eq(&self.level.0, &level.0)
            && (is_hero || (self.options, self.frames) == (options, frames))
    }

    /// It waits at the end of its route.
    pub fn ghost_hero_at(&self, frame: u32) -> Option<Vec2> {
        let path = &self.route.as_ref()?.path;
        path.get(frame as usize).or(path.last()).copied()
    }
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.findings.is_cancelled.store(true, Relaxed);
    }
}

impl super::tab::Tab {
    pub fn watch_route(&mut self, route: Route) {
        if let Some(analysis) = &mut self.analysis {
            self.preview.seek(route.inputs.len() as u32);
            self.preview.frame = 0;
            self.preview.is_playing = true;
            self.preview.loop_frames = None;
            analysis.route = Some(route);
        }
    }

    /// Does nothing unless the hero's reach is shown and includes the point.
    pub fn watch_route_to(&mut self, point: Vec2) {
        let found = self
            .analysis
            .as_ref()
            .and_then(|analysis| analysis.findings.reach.get()?.route_to(point, &analysis.level.0));
        found.into_iter().for_each(|route| self.watch_route(route));
    }
}
