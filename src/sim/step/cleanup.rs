//! Removes the bullets that are done with, and notices the end of a stage.

use crate::level::Level;
use crate::math::{Aabb, Vec2};
use crate::sim::actors::enemies::Enemies;
use crate::sim::bullets::laser::Lasers;
use crate::sim::bullets::pool::{BulletFlags, BulletInfo, Pools};
use crate::sim::env::Env;
use crate::sim::ids::Team;
use crate::sim::limits::{CULL_MARGIN_PX, RETURN_MARGIN_PX};
use crate::sim::stage::{Stage, rail_of};

/// Removes the bullets that are marked dead or have left the playfield, and returns how many.
pub fn remove_bullets(env: &Env<'_>, playfield: Aabb, pools: &mut Pools, lasers: &Lasers) -> usize {
    let may_come_back = |position: Vec2, info: &BulletInfo| {
        if info.flags.contains(BulletFlags::LASER)
            && lasers.get(info.id).is_some_and(|laser| laser.can_reach(playfield))
        {
            return true;
        }
        let spec = &env.level.program().emitters[info.emitter as usize].spec.bullet;
        (spec.returns || spec.attached) && playfield.grown(RETURN_MARGIN_PX).contains(position)
    };
    let mut removed = 0;
    for team in Team::ALL {
        if !env.options.free_flight {
            pools[team].mark_outside(playfield.grown(CULL_MARGIN_PX), may_come_back);
        }
        removed += pools[team].remove_dead();
    }
    removed
}

/// Whether a scrolling stage has reached the end of its map, and has no wave or boss left.
pub fn is_stage_over(level: &Level, stage: &Stage, enemies: &Enemies) -> bool {
    rail_of(level).is_some_and(|rail| stage.has_reached(rail.length_px))
        && stage.schedule.is_exhausted(level)
        && !enemies.hold_scroll(level, stage)
        && !enemies.are_passing(level)
        && !waits_for_enemies(level, stage, enemies)
}

/// Whether the stage is one that ends only when it is clear, and an enemy that can go is in view.
fn waits_for_enemies(level: &Level, stage: &Stage, enemies: &Enemies) -> bool {
    level.map().scrolling().is_some_and(|scrolling| scrolling.waits_for_enemies)
        && enemies.all.iter().any(|enemy| {
            let can_go = enemy.health().is_some() || enemy.frames_left(level).is_some();
            can_go && stage.playfield.contains(enemy.circle.centre)
        })
}
