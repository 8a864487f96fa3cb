//! Bullets in dense parallel arrays, with one pool for each team.
//!
//! All bullets move in one loop of additions. Those that can do more also own a [`MotionState`],
//! which sets their velocity beforehand, so straight bullets pay nothing for curved ones. A row's
//! place means nothing: the last row fills the hole that a removed one leaves.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::motion::faults::Faults;
use super::motion::state::MotionState;
use super::motion::store::{Appearance, MotionStore};
use super::motion::surroundings::Surroundings;
use super::search;
use crate::collision::Sweep;
use crate::math::{Aabb, StateHash, Vec2, widest};
use crate::sim::events::Shot;
use crate::sim::ids::{BulletHandle, Id, Team};
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::value::{Colour, FrameContext, SpawnContext};

/// The expiry of a bullet without a lifetime.
pub const NEVER: u32 = u32::MAX;

bitflags! {
    /// What is so of a bullet. Saved worlds hold these bits.
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(from = "u8", into = "u8")]
    pub struct BulletFlags: u8 {
        /// It has entered a graze ring, and no other will count.
        const GRAZED = 1 << 0;
        /// It is removed at the end of this pass or frame.
        const DEAD = 1 << 1;
        /// It met a wall in this frame, so its path is not one straight sweep.
        const DEFLECTED = 1 << 2;
        /// Its colour comes from its emitter's palette and its age.
        const COLOURED_BY_AGE = 1 << 3;
        /// It collides as its laser, not as a circle.
        const LASER = 1 << 4;
        /// A step has given it a colour of its own.
        const RECOLOURED = 1 << 5;
        /// A step has given it a size of its own.
        const RESIZED = 1 << 6;
    }
}

impl From<u8> for BulletFlags {
    fn from(bits: u8) -> Self {
        Self::from_bits_truncate(bits)
    }
}

impl From<BulletFlags> for u8 {
    fn from(flags: BulletFlags) -> Self {
        flags.bits()
    }
}

/// The part of a bullet that the per-frame loops do not read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BulletInfo {
    pub id: Id,
    /// An index into the program's emitters.
    pub emitter: u32,
    /// The id of the player, enemy or guest whose pattern it is part of.
    pub source: u32,
    /// The radius to draw.
    pub size: f32,
    /// Which way it points while it stands still.
    pub heading_deg: f32,
    pub damage: f32,
    pub colour: Colour,
    pub flags: BulletFlags,
}

impl BulletInfo {
    pub fn as_shot(&self) -> Shot {
        Shot { shooter: Id(self.source.into()), damage: self.damage, emitter: self.emitter }
    }
}

/// A whole bullet, outside any pool.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewBullet {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// The first frame on which it is not seen.
    pub expiry: u32,
    pub info: BulletInfo,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motion: Option<MotionState>,
}

/// Where a bullet is, until bullets are next removed.
#[derive(Clone, Copy, Debug)]
pub struct BulletRow {
    pub team: Team,
    pub row: usize,
}

/// One team's bullets. Each list has an entry for each row.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub positions: Vec<Vec2>,
    /// The move of the current frame. Whoever changes one must [wake](Self::wake) its bullet.
    pub velocities: Vec<Vec2>,
    pub radii: Vec<f32>,
    pub expiries: Vec<u32>,
    pub infos: Vec<BulletInfo>,
    motion_keys: Vec<u32>,
    motions: MotionStore,
    /// No bullet expires before this frame.
    next_expiry: u32,
    dead_rows: Vec<u32>,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Returns the number of its bullets that have a motion state.
    pub fn motion_count(&self) -> usize {
        self.motions.len()
    }

    /// Adds a bullet, and returns its row.
    pub fn spawn(&mut self, bullet: NewBullet) -> usize {
        let row = self.spawn_without_motion(&bullet);
        if let Some(motion) = bullet.motion {
            self.give_motion(row, motion);
        }
        row
    }

    /// Adds all of a bullet but its motion state, and returns its row.
    #[inline(always)]
    pub fn spawn_without_motion(&mut self, bullet: &NewBullet) -> usize {
        let row = self.len();
        self.positions.push(bullet.position);
        self.velocities.push(bullet.velocity);
        self.radii.push(bullet.radius);
        self.expiries.push(bullet.expiry);
        self.infos.push(bullet.info);
        self.motion_keys.push(BulletHandle::NO_MOTION);
        self.next_expiry = self.next_expiry.min(bullet.expiry);
        row
    }

    /// Gives a motion state to a bullet that has been spawned without one.
    #[inline(always)]
    pub fn give_motion(&mut self, row: usize, motion: MotionState) {
        self.motion_keys[row] = self.motions.insert(row as u32, self.infos[row].emitter, motion);
    }

    /// Returns all that there is of a bullet.
    pub fn copy(&self, row: usize) -> NewBullet {
        NewBullet {
            position: self.positions[row],
            velocity: self.velocities[row],
            radius: self.radii[row],
            expiry: self.expiries[row],
            info: self.infos[row],
            motion: self.motion(row).map(Cow::into_owned),
        }
    }

    /// Removes a bullet and returns it. This is for between frames, when no other is marked dead.
    pub fn remove(&mut self, row: usize) -> NewBullet {
        let bullet = self.copy(row);
        self.mark_dead(row);
        self.remove_dead();
        bullet
    }

    /// Whether a bullet has this flag.
    #[inline]
    pub fn has(&self, row: usize, flag: BulletFlags) -> bool {
        self.infos[row].flags.contains(flag)
    }

    /// Returns the index of a bullet's emitter in the program.
    #[inline]
    pub fn emitter(&self, row: usize) -> usize {
        self.infos[row].emitter as usize
    }

    /// Returns a bullet's motion state, if it has one.
    #[inline(always)]
    pub fn motion(&self, row: usize) -> Option<Cow<'_, MotionState>> {
        self.motions.get(self.motion_keys[row])
    }

    /// Calls `read` with a bullet's motion state, if it has one. This is faster than [`Self::motion`].
    #[inline(always)]
    pub fn read_motion<T>(&self, row: usize, read: impl FnOnce(&MotionState) -> T) -> Option<T> {
        self.motions.read(self.motion_keys[row], read)
    }

    /// Wakes a bullet's motion state, if it has one, and returns it. The state will then set the
    /// next velocity anew.
    #[inline]
    pub fn wake(&mut self, row: usize) -> Option<&mut MotionState> {
        self.motions.wake(self.motion_keys[row])
    }

    /// Does what [`Self::wake`] does, for the motion state with this key.
    #[inline(always)]
    pub fn wake_by_key(&mut self, key: u32) -> Option<&mut MotionState> {
        self.motions.wake(key)
    }

    /// Returns the motion state with this key, which must be awake.
    #[inline(always)]
    pub fn awake_motion(&mut self, key: u32) -> &mut MotionState {
        self.motions.get_awake(key)
    }

    /// Returns what a bullet has inherited, if it has a motion state.
    pub fn spawn_context(&self, row: usize) -> Option<&SpawnContext> {
        self.motions.spawn_context(self.motion_keys[row])
    }

    /// Returns what a bullet's motion state says of its looks, if it has one.
    #[inline]
    pub fn appearance(&self, row: usize) -> Option<Appearance> {
        self.motions.appearance(self.motion_keys[row])
    }

    /// Sets the velocity of each bullet that has a motion state. `target_from` returns what a
    /// bullet at a position aims at.
    pub fn steer(
        &mut self,
        frame_context: &FrameContext,
        target_from: impl Fn(Vec2) -> Vec2,
        faults: &mut Faults,
    ) {
        let surroundings = Surroundings { frame_context, positions: &self.positions, target_from };
        self.motions.steer(&surroundings, &mut self.velocities, faults);
    }

    /// Takes every bullet along with a scrolling playfield.
    pub fn carry(&mut self, by: Vec2) {
        for position in &mut self.positions {
            *position += by;
        }
        self.motions.carry(by);
    }

    /// Moves every bullet by one frame, through whatever is in the way.
    pub fn advance(&mut self) {
        let moves = self.positions.iter_mut().zip(&self.velocities);
        widest(
            #[inline(always)]
            || {
                for (position, velocity) in moves {
                    *position += *velocity;
                }
            },
        );
    }

    /// Returns the move that [`Self::advance`] has just made.
    pub fn sweep(&self, row: usize) -> Sweep {
        let velocity = self.velocities[row];
        Sweep::whole_frame(self.positions[row] - velocity, self.radii[row], velocity)
    }

    /// Calls `visit` with each row whose last move touched `area`, and a few that came close.
    pub fn scan(&self, area: Aabb, visit: impl FnMut(usize)) {
        let Self { positions, velocities, radii, .. } = self;
        search::moves_near(area, positions, velocities, radii, visit);
    }

    /// Marks a bullet for [`Self::remove_dead`]. Rows hold still until then.
    pub fn mark_dead(&mut self, row: usize) {
        mark_dead(row, &mut self.infos, &mut self.dead_rows);
    }

    /// Returns the rows that are marked dead, in the order that they were marked.
    pub fn dead_rows(&self) -> impl Iterator<Item = usize> {
        self.dead_rows.iter().map(|&row| row as usize)
    }

    /// Marks the bullets whose lifetime is over on this frame.
    pub fn mark_expired(&mut self, frame: u32) {
        if frame < self.next_expiry {
            return;
        }
        let Self { expiries, infos, dead_rows, .. } = self;
        self.next_expiry = search::expired(frame, expiries, |row| mark_dead(row, infos, dead_rows));
    }

    /// Marks the bullets outside `area`, except those for whose position `is_spared` holds.
    pub fn mark_outside(&mut self, area: Aabb, is_spared: impl Fn(Vec2, &BulletInfo) -> bool) {
        let Self { positions, infos, dead_rows, .. } = self;
        search::outside(area, positions, |row| {
            if !is_spared(positions[row], &infos[row]) {
                mark_dead(row, infos, dead_rows);
            }
        });
    }

    /// Removes the bullets that are marked dead, and returns how many there were.
    pub fn remove_dead(&mut self) -> usize {
        let count = self.dead_rows.len();
        // Going from the last row down, the row that fills a hole is never a dead one.
        self.dead_rows.sort_unstable();
        while let Some(row) = self.dead_rows.pop() {
            let hole = row as usize;
            self.positions.swap_remove(hole);
            self.velocities.swap_remove(hole);
            self.radii.swap_remove(hole);
            self.expiries.swap_remove(hole);
            self.infos.swap_remove(hole);
            let key = self.motion_keys.swap_remove(hole);
            self.motions.remove(key);
            if let Some(&moved) = self.motion_keys.get(hole) {
                self.motions.set_row(moved, row);
            }
        }
        count
    }

    #[cfg(feature = "editor")]
    pub(super) fn renumber(&mut self, renumbering: &Renumbering) {
        for info in &mut self.infos {
            info.id = renumbering.id(info.id);
            info.emitter = renumbering.emitter(info.emitter as usize) as u32;
        }
        self.motions.renumber_emitters(|emitter| renumbering.emitter(emitter as usize) as u32);
        self.motions.renumber_addresses(|address| renumbering.address(address as usize) as u32);
    }

    /// Hashes the bullets, whatever rows they are in.
    fn hash(&self) -> StateHash {
        let Self {
            positions,
            velocities,
            radii,
            expiries,
            infos,
            motion_keys,
            motions,
            next_expiry: _,
            dead_rows: _,
        } = self;
        let bullets = (0..self.len()).map(|row| {
            let BulletInfo {
                id,
                emitter: _,
                source: _,
                size: _,
                heading_deg: _,
                damage,
                colour: _,
                flags,
            } = infos[row];
            let hash = StateHash::default()
                .word(id.0)
                .vector(positions[row])
                .vector(velocities[row])
                .float(radii[row])
                .word(expiries[row])
                .float(damage)
                .word(flags.contains(BulletFlags::GRAZED));
            match motions.get(motion_keys[row]) {
                Some(motion) => motion.add_to(hash),
                None => hash,
            }
        });
        StateHash::default().unordered(bullets)
    }

    #[cfg(feature = "cli")]
    fn bytes(&self) -> usize {
        size_of_val(self.positions.as_slice())
            + size_of_val(self.velocities.as_slice())
            + size_of_val(self.radii.as_slice())
            + size_of_val(self.expiries.as_slice())
            + size_of_val(self.infos.as_slice())
            + size_of_val(self.motion_keys.as_slice())
            + self.motions.bytes()
    }

    /// Has the scalar code make every move that differs from the one before.
    #[cfg(test)]
    pub fn use_scalar_code_only(&mut self) {
        self.motions.is_scalar_only = true;
    }

    /// Returns how many bullets each batch steers.
    #[cfg(test)]
    pub fn batch_sizes(&self) -> Vec<usize> {
        self.motions.batch_sizes()
    }
}

#[inline]
fn mark_dead(row: usize, infos: &mut [BulletInfo], dead_rows: &mut Vec<u32>) {
    let flags = &mut infos[row].flags;
    if !flags.contains(BulletFlags::DEAD) {
        flags.insert(BulletFlags::DEAD);
        dead_rows.push(row as u32);
    }
}

/// The pools of both teams, indexed by team.
#[derive(Clone, Debug, Default)]
pub struct Pools([Pool; 2]);

impl Pools {
    /// Returns the number of bullets.
    pub fn count(&self) -> usize {
        self.0.iter().map(Pool::len).sum()
    }

    /// Returns the number of bullets that have a motion state.
    pub fn motion_count(&self) -> usize {
        self.0.iter().map(Pool::motion_count).sum()
    }

    /// Returns where every bullet is.
    pub fn rows(&self) -> impl Iterator<Item = BulletRow> {
        Team::ALL
            .into_iter()
            .flat_map(|team| (0..self[team].len()).map(move |row| BulletRow { team, row }))
    }

    /// Returns a handle to a bullet. It finds nothing unless the bullet has a motion state.
    pub fn handle(&self, BulletRow { team, row }: BulletRow) -> BulletHandle {
        let pool = &self[team];
        BulletHandle { id: pool.infos[row].id, team, key: pool.motion_keys[row] }
    }

    /// Returns where a bullet is, unless it is gone.
    #[inline]
    pub fn locate(&self, BulletHandle { id, team, key }: BulletHandle) -> Option<BulletRow> {
        let pool = &self[team];
        let row = pool.motions.row(key)?;
        (pool.infos[row].id == id).then_some(BulletRow { team, row })
    }

    /// Searches for a bullet. A table of ids would slow every birth and death, for a rare call.
    pub fn find(&self, id: Id) -> Option<BulletRow> {
        Team::ALL.into_iter().find_map(|team| {
            let row = self[team].infos.iter().position(|info| info.id == id)?;
            Some(BulletRow { team, row })
        })
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self(pools) = self;
        pools.iter().zip(0u32..).map(|(pool, team)| pool.hash().word(team))
    }

    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(Pool::bytes).sum()
    }
}

impl Index<Team> for Pools {
    type Output = Pool;

    #[inline]
    fn index(&self, team: Team) -> &Pool {
        &self.0[team as usize]
    }
}

impl IndexMut<Team> for Pools {
    #[inline]
    fn index_mut(&mut self, team: Team) -> &mut Pool {
        &mut self.0[team as usize]
    }
}
