//! Works out a level's fairness in the background, one analysis at a time.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{LiveLevel, Preview, PreviewOverrides};
use crate::document::Document;
use crate::editor::model::{DocumentId, Store, build_saved_level};
use crate::editor::support::job::{JobSlot, Progress, Waker};
use crate::fairness::{Reach, Route, Study, Trial, reach};
use crate::level::Level;
use crate::map::PlayerMover;
use crate::math::Vec2;
use crate::sim::Options;

/// A drag makes a new level on every frame, and only the last is worth any work.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// What is found out: a study of a ship, or else the reach of a hero.
#[derive(Debug)]
pub struct Findings {
    pub study: Option<Study>,
    pub reach: OnceLock<Reach>,
}

impl Findings {
    pub fn are_complete(&self) -> bool {
        match &self.study {
            Some(study) => study.safe_spots.get().is_some(),
            None => self.reach.get().is_some(),
        }
    }

    fn work_out(&self, level: &Level, frames: u32, progress: &Progress) {
        let report = |done: u32| progress.report(done, frames);
        if let Some(study) = &self.study {
            study.work_out(&report);
        } else if let Some(found) = reach(level, &report) {
            self.reach.get_or_init(|| found);
        }
    }
}

/// The level as its files have it, to compare edits with.
struct SavedVersion {
    document: Arc<Document>,
    overrides: PreviewOverrides,
    level: Level,
    /// Its runs so far, which every later analysis takes over.
    trial: Option<Arc<Trial>>,
}

impl SavedVersion {
    fn plays_like(&self, level: &Level) -> bool {
        self.level.document() == level.document() && self.level.patterns() == level.patterns()
    }

    fn trial(&mut self, options: Options, frames: u32) -> Option<Arc<Trial>> {
        if !self.trial.as_ref().is_some_and(|own| own.options == options && own.frames == frames) {
            self.trial = Trial::new(&self.level, options, frames).map(Arc::new);
        }
        self.trial.clone()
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
    /// Whether the level has been saved as it is, so that there is nothing to compare.
    pub is_saved: bool,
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
    /// The pilots' runs of the level as it is. They outlast the page, for the timeline to show.
    pub trial: Option<Arc<Trial>>,
    saved: Option<SavedVersion>,
    job: JobSlot<()>,
}

impl Fairness {
    pub fn new(waker: &Waker) -> Self {
        Self { analysis: None, trial: None, saved: None, job: JobSlot::new(waker) }
    }

    /// Keeps up with the saved version of a ship's level. Call it before each [`Self::analyse`].
    pub fn follow_saves(&mut self, store: &mut Store, id: DocumentId, live: &LiveLevel) {
        let is_ship = matches!(live.level.map().player.mover, PlayerMover::Ship(_));
        let document = store.get(id).and_then(|open| open.disk.saved.clone());
        let Some(document) = document.filter(|saved| is_ship && saved.project().is_none()) else {
            self.saved = None;
            return;
        };
        let overrides = &live.overrides;
        if self.saved.as_ref().is_some_and(|saved| {
            Arc::ptr_eq(&saved.document, &document) && saved.overrides == *overrides
        }) {
            return;
        }
        let level = build_saved_level(store, id, |saved| overrides.applied_to(saved), &document);
        let mut saved = SavedVersion { document, overrides: overrides.clone(), level, trial: None };
        if let Some(analysis) = &mut self.analysis
            && saved.plays_like(&analysis.level)
        {
            analysis.is_saved = true;
            saved.trial.clone_from(&self.trial);
        }
        self.saved = Some(saved);
    }

    /// Has the saved version read again, since a file that it links to may have changed.
    pub fn forget_saved(&mut self) {
        self.saved = None;
    }

    /// Analyses this level, unless that is under way or done. Call it on every frame.
    pub fn analyse(&mut self, level: &Level, options: Options, frames: u32) {
        self.job.wait(Duration::ZERO);
        if self.analysis.as_ref().is_some_and(|analysis| analysis.is_of(level, options, frames)) {
            return;
        }
        self.drop_outdated_trial(level, options, frames);
        if self.trial.is_none() {
            self.trial = Trial::new(level, options, frames).map(Arc::new);
        }
        let mut baseline = None;
        match &mut self.saved {
            Some(saved) if saved.plays_like(level) => saved.trial.clone_from(&self.trial),
            Some(saved) => baseline = saved.trial(options, frames),
            None => {}
        }
        let is_saved = baseline.is_none();
        let study = self.trial.clone().map(|trial| Study::new(trial, baseline));
        let findings = Arc::new(Findings { study, reach: OnceLock::new() });
        self.analysis = Some(Analysis {
            level: level.clone(),
            options,
            frames,
            findings: findings.clone(),
            route: None,
            may_seek: self.analysis.is_none(),
            is_saved,
        });
        let level = level.clone();
        self.job.start(move |progress| {
            std::thread::sleep(SETTLING_TIME);
            if !progress.is_cancelled() {
                findings.work_out(&level, frames, progress);
            }
        });
    }

    /// Forgets the pilots' runs, unless they are of this level with these options.
    pub fn drop_outdated_trial(&mut self, level: &Level, options: Options, frames: u32) {
        self.trial.take_if(|trial| {
            !trial.level.is_same(&level.alone())
                || trial.options != options
                || trial.frames != frames
        });
    }

    /// Stops the work, and keeps what has been found.
    pub fn cancel(&mut self) {
        self.job.cancel();
    }

    /// Stops the work, and forgets what has been found, but for the pilots' runs.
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
