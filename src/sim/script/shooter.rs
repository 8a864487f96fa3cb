//! Whoever runs a script, seen in one way whether it is the player, an enemy, a guest or a bullet.

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::math::Vec2;
use crate::pattern::Anchor;
use crate::sim::actors::Actors;
use crate::sim::actors::enemy::Enemy;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::pool::{BulletFlags, BulletRow, Pools};
use crate::sim::ids::{Handle, Team};
use crate::value::Pose;

/// The heading of the enemies' side when nothing else says: down the screen.
pub const DOWN_DEG: f32 = 90.0;
/// The heading of the player's side.
const UP_DEG: f32 = 270.0;

/// The owner of a script, as it stood after its last move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shooter {
    pub handle: Handle,
    pub team: Team,
    pub pose: Pose,
    /// 1, or -1 in a mirror and for a hero who faces left.
    pub handedness: f32,
}

impl Shooter {
    /// Looks up what a handle names. Returns `None` once that is gone.
    #[inline(always)]
    pub fn find(handle: Handle, level: &Level, actors: &Actors, pools: &Pools) -> Option<Self> {
        let mut shooter = match handle {
            Handle::Player | Handle::Bomb => {
                let player = &actors.player;
                let upright =
                    Self::upright(handle, Team::Player, player.centre(), player.last_move);
                Self { handedness: player.facing, ..upright }
            }
            Handle::Guest(id) => {
                let state = actors.guests.get(id)?;
                let guest = &state.guest;
                let mut shooter =
                    Self::upright(handle, guest.team, guest.position, state.last_move);
                shooter.pose.heading_deg = guest.placing.turned_deg(shooter.pose.heading_deg);
                shooter.handedness = if guest.is_mirrored { -1.0 } else { 1.0 };
                shooter
            }
            Handle::Enemy(id) => {
                return Some(Self::of_enemy(actors.enemies.get(id)?, level, actors));
            }
            Handle::Bullet(bullet) => {
                let at = pools.locate(bullet)?;
                let pool = &pools[at.team];
                let position = pool.positions[at.row];
                pool.read_motion(at.row, |motion| {
                    Self::in_motion(handle, at.team, position, motion)
                })?
            }
        };
        shooter.pose.target = actors.target(level, shooter.team, shooter.pose.position).position;
        Some(shooter)
    }

    /// Looks up the owner of a thread whose turn it is. A bullet is woken, since most steps change its
    /// motion. One that has vanished on this frame runs no more, but an enemy's threads all finish the frame.
    #[inline(always)]
    pub fn wake(owner: Handle, level: &Level, actors: &Actors, pools: &mut Pools) -> Option<Self> {
        let Handle::Bullet(bullet) = owner else {
            return Self::find(owner, level, actors, pools);
        };
        let BulletRow { team, row } = pools.locate(bullet)?;
        let pool = &mut pools[team];
        if pool.has(row, BulletFlags::DEAD) {
            return None;
        }
        let position = pool.positions[row];
        let mut shooter = Self::in_motion(owner, team, position, pool.wake_by_key(bullet.key)?);
        shooter.pose.target = actors.target(level, team, position).position;
        Some(shooter)
    }

    pub fn of_enemy(enemy: &Enemy, level: &Level, actors: &Actors) -> Self {
        let position = enemy.circle.centre;
        let mut shooter =
            Self::in_motion(Handle::Enemy(enemy.id), Team::Enemy, position, &enemy.motion);
        shooter.pose.target = actors.target(level, Team::Enemy, position).position;
        shooter
    }

    /// Describes, but for its target, one that always faces the other team's end of the screen.
    fn upright(handle: Handle, team: Team, position: Vec2, last_move: Vec2) -> Self {
        let heading_deg = match team {
            Team::Player => UP_DEG,
            Team::Enemy => DOWN_DEG,
        };
        let pose = Pose { position, heading_deg, speed: last_move.length(), ..Pose::default() };
        Self { handle, team, pose, handedness: 1.0 }
    }

    /// Describes, but for its target, one that has a motion state.
    #[inline]
    fn in_motion(handle: Handle, team: Team, position: Vec2, motion: &MotionState) -> Self {
        let pose = Pose {
            position,
            heading_deg: motion.facing_deg(),
            speed: motion.speed(),
            drift: motion.drift(),
            ..Pose::default()
        };
        Self { handle, team, pose, handedness: motion.handedness }
    }

    /// Returns the point from which the position of one of its force fields is measured. Only an
    /// enemy remembers its start.
    pub fn anchor_point(&self, anchor: Anchor, actors: &Actors) -> Vec2 {
        match (anchor, self.handle) {
            (Anchor::Start, Handle::Enemy(id)) if let Some(enemy) = actors.enemies.get(id) => {
                enemy.motion.home
            }
            (Anchor::Start | Anchor::Shooter, _) => self.pose.position,
            (Anchor::Target, _) => self.pose.target,
        }
    }
}

/// Returns the last move of what a handle names, or `None` once that is gone.
pub fn last_move_of(handle: Handle, actors: &Actors, pools: &Pools) -> Option<Vec2> {
    match handle {
        Handle::Player | Handle::Bomb => Some(actors.player.last_move),
        Handle::Enemy(id) => Some(actors.enemies.get(id)?.last_move),
        Handle::Guest(id) => Some(actors.guests.get(id)?.last_move),
        Handle::Bullet(bullet) => {
            let at = pools.locate(bullet)?;
            Some(pools[at.team].velocities[at.row])
        }
    }
}

/// Whether what a handle names is still there.
pub fn exists(handle: Handle, actors: &Actors, pools: &Pools) -> bool {
    last_move_of(handle, actors, pools).is_some()
}

/// Returns the motion state of a thread's owner during its turn, for which a bullet has been woken. The
/// player and guests have none.
#[inline(always)]
pub fn awake_motion<'a>(
    owner: Handle,
    actors: &'a mut Actors,
    pools: &'a mut Pools,
) -> Option<&'a mut MotionState> {
    if let Handle::Bullet(bullet) = owner {
        return Some(pools[bullet.team].awake_motion(bullet.key));
    }
    enemy_motion(owner, actors)
}

/// Returns the motion state of an owner that is an enemy. As a call, it keeps the code for bullets short.
#[inline(never)]
fn enemy_motion(owner: Handle, actors: &mut Actors) -> Option<&mut MotionState> {
    let Handle::Enemy(id) = owner else { return None };
    Some(&mut actors.enemies.get_mut(id)?.motion)
}
