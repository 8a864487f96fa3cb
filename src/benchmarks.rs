//! What the benchmarks measure besides the API. None of it is promised.

use std::path::Path;

use crate::collision::broad::{BroadPhase, Index, QuadtreeLimits};
use crate::convert::{Import, Levels};
use crate::fairness::{Study, Trial, Verdict, reach};
use crate::file::Disk;
use crate::level::Overrides;
use crate::math::{Aabb, Vec2};
use crate::{Error, Level, Options, World};

/// Whether the level's ship finds a way through its first `frames`.
pub fn finds_a_way(level: &Level, frames: u32) -> bool {
    study_of(level, frames)
        .is_some_and(|study| matches!(study.find_way(&|_| true), Some(Verdict::Found(_))))
}

/// Studies a ship's level as the Fairness page does, until each pilot has flown `seeds` times at the
/// default rank. `on_frame` is called as often as the study asks whether to go on.
pub fn study_fairness(level: &Level, frames: u32, seeds: u32, on_frame: &dyn Fn()) {
    let Some(study) = study_of(level, frames) else { return };
    study.work_out(&|_| {
        on_frame();
        study.trial.chosen().outcomes.iter().any(|outcomes| outcomes.runs < seeds)
    });
}

fn study_of(level: &Level, frames: u32) -> Option<Study> {
    Some(Study::new(Trial::new(level, Options::default(), frames)?.into(), None))
}

/// Searches for every place that the level's hero can reach, and says whether the exit is one.
pub fn reaches_the_exit(level: &Level) -> bool {
    let Some(reach) = reach(level, &|_| true) else { return false };
    reach.exit().is_some_and(|exit| exit.is_reached())
}

/// Imports a BulletML file, and starts it as `sim --free-flight --fixed-rand 0.5` would.
pub fn bulletml_in_free_flight(path: &Path) -> Result<World, Error> {
    let (document, _) = Import::read(path, &Levels::First)?.finish()?;
    let options = Options { free_flight: true, fixed_random: Some(0.5), ..Options::default() };
    let level = Level::build(document, Overrides::default(), &mut Disk);
    Ok(World::with_options(&level, options))
}

/// A broad phase by itself.
#[derive(Default)]
pub struct PairFinder {
    index: Index,
    boxes: Vec<Aabb>,
}

impl PairFinder {
    /// Reports each candidate pair among these circles. It builds a quadtree of `levels` anew, or
    /// without those a grid.
    pub fn find(
        &mut self,
        centres: &[[f32; 2]],
        radius: f32,
        playfield_size: [f32; 2],
        levels: Option<u32>,
        report: impl FnMut(usize, usize),
    ) {
        self.boxes.clear();
        let half_size = Vec2::splat(radius);
        self.boxes.extend(centres.iter().map(|&centre| Aabb::around(centre.into(), half_size)));
        let mut method = BroadPhase::Grid;
        let mut limits = QuadtreeLimits::default();
        if let Some(levels) = levels {
            method = BroadPhase::Quadtree;
            limits.levels = levels;
        }
        let playfield = Aabb::between(Vec2::ZERO, playfield_size.into());
        self.index.rebuild(method, limits, playfield, &self.boxes);
        self.index.pairs(&self.boxes, 0..centres.len(), report);
    }
}
