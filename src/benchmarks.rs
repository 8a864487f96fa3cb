//! What the benchmarks measure besides the API. None of it is promised.

use crate::fairness::{Verdict, reach, way_through};
use crate::map::PlayerMover;
use crate::{Level, World};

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
