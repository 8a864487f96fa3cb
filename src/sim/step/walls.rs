//! Stops and bounces bullets at the walls of the map.

use super::collider::{Collider, ColliderKind};
use super::hit::{Hit, Struck};
use super::inspection::Party;
use super::inspector::Inspector;
use super::scratch::Deflection;
use crate::collision::Detection;
use crate::collision::tiles::{CollisionMap, Rebound};
use crate::level::Level;
use crate::math::{Aabb, heading_deg};
use crate::pattern::AtWall;
use crate::sim::bullets::motion::state::ENDLESS_BOUNCES;
use crate::sim::bullets::pool::{BulletFlags, BulletRow, Pool};
use crate::sim::footprint::Footprint;
use crate::sim::ids::Team;

/// What the wall test of bullets needs, and where it puts what it finds.
pub struct WallTest<'a, 'i> {
    pub level: &'a Level,
    pub collision_map: &'a CollisionMap,
    pub detection: Detection,
    pub deflections: &'a mut Vec<Deflection>,
    pub hits: &'a mut Vec<Hit>,
    pub footprint: &'a mut Footprint,
    pub inspector: &'a mut Inspector<'i>,
}

impl WallTest<'_, '_> {
    /// Corrects the moves that a pool has just made through whatever was in the way. Most bullets
    /// are nowhere near a wall, and cost one look at the grid.
    pub fn run(&mut self, team: Team, pool: &mut Pool) {
        let collision_map = self.collision_map;
        let mut tested = Aabb::NOTHING;
        for row in 0..pool.len() {
            let bounds = pool.sweep(row).bounds();
            tested = tested.union(bounds);
            if !collision_map.is_clear(bounds) {
                self.redo_move(BulletRow { team, row }, pool);
            }
        }
        self.footprint.add(tested);
    }

    /// Makes a bullet's move again, this time with the walls.
    #[inline(never)]
    fn redo_move(&mut self, bullet: BulletRow, pool: &mut Pool) {
        let BulletRow { team, row } = bullet;
        let collision_map = self.collision_map;
        let bounces = match self.level.program().emitters[pool.emitter(row)].spec.bullet.at_wall {
            AtWall::Pass => return,
            AtWall::Vanish => 0,
            AtWall::Bounce(_) => {
                pool.motion(row).map_or(ENDLESS_BOUNCES, |motion| motion.bounces_left)
            }
        };
        let rebound =
            Rebound { detection: self.detection, restitution: 1.0, bounces, is_confined: false };
        let whole_move = pool.sweep(row);
        let id = pool.infos[row].id;
        let mut has_met_wall = false;
        let (position, velocity) = collision_map.travel(whole_move, rebound, |stretch| {
            let sweep = stretch.sweep;
            self.footprint.add(sweep.bounds());
            if let Some((surface, impact)) = stretch.wall {
                has_met_wall = true;
                let a = Struck::Wall { surface, survives: stretch.survives };
                let b = Collider { kind: ColliderKind::Bullet(team), id, row, sweep };
                self.hits.push(Hit { a, b, impact });
                // The velocity is about to change, so the motion is woken even without a bounce.
                if let Some(motion) = pool.wake(row)
                    && stretch.bounced
                {
                    motion.bounce(impact.contact.normal);
                }
            }
            if has_met_wall {
                self.deflections.push(Deflection { bullet, sweep });
            }
        });
        if !has_met_wall {
            let swept_impact = || collision_map.impact(&whole_move, Detection::Swept);
            let parties = || (Party::of_bullet(team, id, pool.emitter(row)), None);
            self.inspector.record_if_tunnelled(&whole_move, swept_impact, parties);
            return;
        }
        pool.positions[row] = position;
        pool.velocities[row] = velocity;
        pool.infos[row].heading_deg = heading_deg(velocity);
        pool.infos[row].flags.insert(BulletFlags::DEFLECTED);
    }
}
