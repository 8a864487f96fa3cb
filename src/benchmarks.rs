//! What the benchmarks measure besides the API. None of it is promised.

use std::path::Path;

use crate::collision::broad::{BroadPhase, Index, QuadtreeLimits};
use crate::convert::Import;
use crate::fairness::{Verdict, reach, way_through};
use crate::file::Disk;
use crate::level::Overrides;
use crate::map::PlayerMover;
use crate::math::{Aabb, Vec2};
use crate::{Level, Options, World};

/// Whether the ship finds one.
pub fn finds_a_way(level: &Level, frames: u32) -> bool {
    let PlayerMover::Ship(ship) = &level.0.map.player.mover else { return false };
    matches!(
        way_through(&World::new(level), ship.speed, frames, &|_| true),
        Some(Verdict::Found { .. })
    )
}

/// Whether the hero does, after finding every place that they can reach.
pub fn reaches_the_exit(level: &Level) -> bool {
    let PlayerMover::Platformer(hero) = &level.0.map.player.mover else { return false };
    reach(&level.0, hero, &|_| true)
        .is_some_and(|reach| reach.exit(&level.0).is_some_and(|exit| exit.is_reached()))
}

/// A BulletML file, as `sim --free-flight --fixed-rand 0.5` plays it once it is imported.
pub fn bulletml_in_free_flight(path: &Path) -> Result<World, crate::Error> {
    let (document, _) = Import::read(path, None)?.finish()?;
    let options = Options { free_flight: true, fixed_random: Some(0.5), ..Options::default() };
    Ok(World::with_options(&Level::build(document, Overrides::default(), &mut Disk), options))
}

/// A broad phase by itself.
#[derive(Default)]
pub struct PairFinder {
    index: Index,
    boxes: Vec<Aabb>,
}

impl PairFinder {
    /// With the grid, or with a quadtree of these levels. It builds either anew.
    pub fn find(
        &mut self,
        centres: &[[f32; 2]],
        radius: f32,
        field: [f32; 2],
        levels: Option<u32>,
        report: impl FnMut(usize, usize),
    ) {
        self.boxes.clear();
        self.boxes
            .extend(centres.iter().map(|&centre| Aabb::around(centre.into(), Vec2::splat(radius))));
        let (method, limits) = match levels {
            Some(levels) => {
                (BroadPhase::Quadtree, QuadtreeLimits { levels, ..QuadtreeLimits::default() })
            }
            None => (BroadPhase::Grid, QuadtreeLimits::default()),
        };
        self.index.rebuild(method, limits, Aabb::between(Vec2::ZERO, field.into()), &self.boxes);
        self.index.pairs(&self.boxes, 0..centres.len(), report);
    }
}
