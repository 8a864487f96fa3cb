//! The bullet store: the pools of both teams, and what some of their bullets have besides.

pub mod attachments;
mod beam;
pub mod laser;
pub mod look;
pub mod motion;
mod piercings;
pub mod pool;
mod ribbon;
pub mod saved;
mod search;
#[cfg(test)]
mod tests;

use attachments::Attachments;
use laser::{LaserState, Lasers};
use piercings::Piercings;
use pool::{BulletFlags, BulletRow, Pools};

use super::ids::Team;
#[cfg(feature = "editor")]
use super::renumbering::Renumbering;
use crate::collision::{Capsule, Circle, reflect};
use crate::level::clamp_length;
use crate::math::{StateHash, Vec2, heading_deg};

/// All the bullets of a world.
#[derive(Clone, Debug, Default)]
pub struct Bullets {
    pub pools: Pools,
    pub lasers: Lasers,
    pub attachments: Attachments,
    pub piercings: Piercings,
}

impl Bullets {
    /// Returns each laser whose bullet is still there, with where that is.
    pub fn live_lasers(&self) -> impl Iterator<Item = (&LaserState, BulletRow)> {
        self.lasers.all().iter().filter_map(|laser| Some((laser, self.pools.locate(laser.bullet)?)))
    }

    /// Removes a team's bullets and lasers that touch a circle, and returns how many there were.
    pub fn clear(&mut self, team: Team, area: Circle) -> usize {
        let pool = &mut self.pools[team];
        for row in 0..pool.len() {
            let reach_px = area.radius + clamp_length(pool.radii[row]);
            let is_near = |point: Vec2| point.distance(area.centre) <= reach_px;
            let mut touches = is_near(pool.positions[row]);
            if !touches
                && pool.has(row, BulletFlags::LASER)
                && let Some(laser) = self.lasers.get(pool.infos[row].id)
            {
                let mut lines = laser.segments().map(|ends| Capsule { ends, radius: 0.0 });
                touches = lines.any(|line| is_near(line.nearest(area.centre).centre));
            }
            if touches {
                pool.mark_dead(row);
            }
        }
        pool.remove_dead()
    }

    /// Bounces a bullet off a mirror with this unit normal.
    pub fn reflect(&mut self, BulletRow { team, row }: BulletRow, normal: Vec2) {
        let pool = &mut self.pools[team];
        pool.velocities[row] = reflect(pool.velocities[row], normal);
        pool.infos[row].heading_deg = heading_deg(pool.velocities[row]);
        if let Some(motion) = pool.wake(row) {
            motion.mirror(normal);
        }
    }

    /// Moves a bullet to another team's pool. Its laser goes with it, and its other handles go stale.
    pub fn change_team(&mut self, at: BulletRow, team: Team) {
        let mut bullet = self.pools[at.team].remove(at.row);
        bullet.info.flags.remove(BulletFlags::GRAZED);
        let row = self.pools[team].spawn(bullet);
        self.lasers.update_handle(self.pools.handle(BulletRow { team, row }));
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        let Self { pools, lasers, attachments, piercings } = self;
        for team in Team::ALL {
            pools[team].renumber(renumbering);
        }
        lasers.renumber(renumbering);
        attachments.renumber(renumbering);
        piercings.renumber(renumbering);
    }

    /// Gives every bullet the colour and the size that its emitter has in an edited program.
    #[cfg(feature = "editor")]
    pub fn restyle(&mut self, program: &crate::pattern::Program) {
        for team in Team::ALL {
            for info in &mut self.pools[team].infos {
                look::restyle(info, &program.emitters[info.emitter as usize].spec.bullet);
            }
        }
    }

    /// Returns a hash for each pool, each laser and each shot that is piercing something.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        // The lasers are hashed only while their bullets live.
        let Self { pools, lasers: _, attachments: _, piercings } = self;
        pools
            .hashes()
            .chain(self.live_lasers().map(|(laser, _)| laser.hash()))
            .chain(piercings.hashes())
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        let Self { pools, lasers, attachments, piercings } = self;
        pools.bytes() + lasers.bytes() + attachments.bytes() + piercings.bytes()
    }
}
