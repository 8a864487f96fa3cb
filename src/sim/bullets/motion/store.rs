//! The motion states of one pool.
//!
//! A state is large, and stepping each on every frame would spend most of the time on memory. So
//! only a state that needs the scalar code is *awake*. The rest *sleep*: the bullet keeps its
//! velocity, or the batch steers it. A sleeping state is out of date, but it knows since when, and
//! is brought up to date whenever it is asked for. Waking a state is always safe: if it need not be
//! awake, it falls asleep again on the next frame.

use std::borrow::Cow;

use slab::Slab;

use super::batch::{Batch, entry_of};
use super::state::MotionState;
use crate::math::Vec2;
use crate::pattern::Shape;

/// The place of a state in a list that it is not in.
const NOWHERE: u32 = u32::MAX;
/// The batch is searched this often for motions that no longer need it.
const IDLE_CHECK_FRAMES: u32 = 32;

/// Where a state's bullet is, and how the state is being stepped. It is kept apart from the state,
/// so that finding a row reads little memory.
#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The bullet's row in the pool.
    row: u32,
    /// Its place in the batch, or `NOWHERE`. It keeps that place while it is briefly awake.
    batch_place: u32,
    /// Its place in the list of those awake, or `NOWHERE`.
    awake_place: u32,
    /// The store's clock when the state was last up to date.
    asleep_since: u32,
}

impl Slot {
    fn is_asleep(&self) -> bool {
        self.awake_place == NOWHERE
    }

    /// Takes the moves that were made in its sleep into its state.
    fn catch_up(&self, state: &mut MotionState, clock: u32, batch: &Batch) {
        let frames = clock.wrapping_sub(self.asleep_since);
        state.age = state.age.saturating_add(frames);
        if self.batch_place != NOWHERE && frames > 0 {
            batch.write_back(self.batch_place as usize, frames, state);
        }
    }
}

/// What drawing a bullet needs from its state.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// The number of moves made so far.
    pub age: u32,
    /// The shape that a step has given it.
    pub shape: Option<Shape>,
}

/// The motion states of one pool, by key. A key that holds no state finds nothing.
#[derive(Clone, Debug, Default)]
pub struct MotionStore {
    slots: Slab<Slot>,
    /// The state for each key. Those of free keys are stale.
    states: Vec<MotionState>,
    /// The keys of the states that are awake.
    awake: Vec<u32>,
    batch: Batch,
    /// The number of frames steered.
    clock: u32,
}

impl MotionStore {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Adds the state of the bullet in `row`, awake, and returns its key.
    pub fn insert(&mut self, row: u32, state: MotionState) -> u32 {
        let awake_place = self.awake.len() as u32;
        let key =
            self.slots.insert(Slot { row, batch_place: NOWHERE, awake_place, asleep_since: 0 });
        self.awake.push(key as u32);
        match self.states.get_mut(key) {
            Some(stale) => *stale = state,
            None => self.states.push(state),
        }
        key as u32
    }

    pub fn remove(&mut self, key: u32) {
        if !self.slots.contains(key as usize) {
            return;
        }
        leave_batch(key, &mut self.slots, &mut self.batch);
        let slot = self.slots.remove(key as usize);
        if !slot.is_asleep() {
            self.awake.swap_remove(slot.awake_place as usize);
            if let Some(&moved) = self.awake.get(slot.awake_place as usize) {
                self.slots[moved as usize].awake_place = slot.awake_place;
            }
        }
    }

    /// Returns the row of the bullet that has this key.
    pub fn row(&self, key: u32) -> Option<usize> {
        Some(self.slots.get(key as usize)?.row as usize)
    }

    /// Notes that a bullet has moved to another row.
    pub fn set_row(&mut self, key: u32, row: u32) {
        let Some(slot) = self.slots.get_mut(key as usize) else {
            return;
        };
        slot.row = row;
        if let Some(batch_row) = self.batch.rows.get_mut(slot.batch_place as usize) {
            *batch_row = row;
        }
    }

    /// Returns a state that is up to date, which for a sleeping one is a copy.
    pub fn get(&self, key: u32) -> Option<Cow<'_, MotionState>> {
        let slot = self.slots.get(key as usize)?;
        let mut state = Cow::Borrowed(self.states.get(key as usize)?);
        if slot.is_asleep() {
            slot.catch_up(state.to_mut(), self.clock, &self.batch);
        }
        Some(state)
    }

    /// Returns what drawing needs, without the cost of [`Self::get`].
    #[inline]
    pub fn appearance(&self, key: u32) -> Option<Appearance> {
        let slot = self.slots.get(key as usize)?;
        let state = &self.states[key as usize];
        let frames_asleep =
            if slot.is_asleep() { self.clock.wrapping_sub(slot.asleep_since) } else { 0 };
        Some(Appearance { age: state.age.saturating_add(frames_asleep), shape: state.shape })
    }

    /// Wakes a state, so that it may be changed and will set its bullet's next velocity anew.
    pub fn wake(&mut self, key: u32) -> Option<&mut MotionState> {
        let slot = self.slots.get_mut(key as usize)?;
        let state = self.states.get_mut(key as usize)?;
        if slot.is_asleep() {
            slot.catch_up(state, self.clock, &self.batch);
            slot.awake_place = self.awake.len() as u32;
            self.awake.push(key);
        }
        Some(state)
    }

    /// Moves every state's home along with a scrolling playfield.
    pub fn carry(&mut self, by: Vec2) {
        for (key, _) in &self.slots {
            self.states[key].home += by;
        }
    }

    /// Sets the velocities that change on this frame. `next_move` is given each state that needs
    /// the scalar code, with its row.
    pub fn steer(
        &mut self,
        velocities: &mut [Vec2],
        mut next_move: impl FnMut(&mut MotionState, usize) -> Vec2,
    ) {
        if self.clock.is_multiple_of(IDLE_CHECK_FRAMES) {
            self.wake_idle();
        }
        let mut still_awake = 0;
        self.awake.retain(|&key| {
            let state = &mut self.states[key as usize];
            let slot = &mut self.slots[key as usize];
            let is_steady = state.is_steady();
            if !is_steady && let Some(entry) = entry_of(state) {
                // The batch makes this frame's move, and those after it.
                if slot.batch_place == NOWHERE {
                    slot.batch_place = self.batch.push(slot.row, key) as u32;
                }
                self.batch.set(slot.batch_place as usize, entry);
                slot.awake_place = NOWHERE;
                slot.asleep_since = self.clock;
                return false;
            }
            velocities[slot.row as usize] = next_move(state, slot.row as usize);
            slot.asleep_since = self.clock.wrapping_add(1);
            if is_steady {
                slot.awake_place = NOWHERE;
            } else {
                slot.awake_place = still_awake;
                still_awake += 1;
            }
            if slot.batch_place != NOWHERE {
                leave_batch(key, &mut self.slots, &mut self.batch);
            }
            !is_steady
        });
        self.batch.steer(velocities);
        self.clock = self.clock.wrapping_add(1);
    }

    /// Wakes the states that the batch no longer changes, which will then leave it.
    fn wake_idle(&mut self) {
        for place in 0..self.batch.keys.len() {
            if self.batch.is_idle(place) {
                self.wake(self.batch.keys[place]);
            }
        }
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        self.states.len() * (size_of::<MotionState>() + size_of::<Option<Slot>>())
            + self.batch.bytes()
            + size_of_val(self.awake.as_slice())
    }

    /// Returns how many motions the batch steers.
    #[cfg(test)]
    pub fn batched_count(&self) -> usize {
        self.batch.keys.len()
    }
}

/// Takes a state out of the batch, if it is there.
fn leave_batch(key: u32, slots: &mut Slab<Slot>, batch: &mut Batch) {
    let slot = &mut slots[key as usize];
    let place = slot.batch_place;
    if place == NOWHERE {
        return;
    }
    slot.batch_place = NOWHERE;
    if let Some(moved) = batch.remove(place as usize) {
        slots[moved as usize].batch_place = place;
    }
}
