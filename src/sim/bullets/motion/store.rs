//! The motion states of one pool.
//!
//! A state is large, and stepping each on every frame would spend most of the time on memory. So
//! only a state that needs the scalar code is *awake*. The rest *sleep*: the bullet keeps its
//! velocity, or a batch steers it. A sleeping state is out of date, but it knows since when, and
//! is brought up to date whenever it is asked for. Waking a state is always safe: if it need not be
//! awake, it falls asleep again on the next frame.

use std::borrow::Cow;

use slab::Slab;

use super::batches::{BatchPlace, Batches, Member, REVIEW_FRAMES};
use super::faults::Faults;
use super::state::MotionState;
use super::surroundings::Surroundings;
use crate::math::Vec2;
use crate::pattern::Shape;
use crate::sim::paged_list::PagedList;
use crate::value::SpawnContext;

/// The place of a sleeping state in the list of those awake.
const NOWHERE: u32 = u32::MAX;

/// Where a state's bullet is, and how the state is being stepped. It is kept apart from the state,
/// so that finding a row reads little memory.
#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The bullet's row in the pool.
    row: u32,
    /// The bullet's emitter, as an index into the program's emitters.
    emitter: u32,
    /// Its place in a batch, which it keeps while it is briefly awake.
    batch_place: Option<BatchPlace>,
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
    #[inline(always)]
    fn catch_up(&self, state: &mut MotionState, clock: u32, batches: &Batches) {
        let frames = clock.wrapping_sub(self.asleep_since);
        state.age = state.age.saturating_add(frames);
        if let Some(place) = self.batch_place
            && frames > 0
        {
            batches.write_back(place, frames, state);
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
    /// The address of the step that has given it its effects.
    pub effects_address: Option<u32>,
}

/// The motion states of one pool, by key. A key that holds no state finds nothing.
#[derive(Clone, Debug, Default)]
pub struct MotionStore {
    slots: Slab<Slot>,
    /// The state for each key. Those of free keys are stale.
    states: PagedList<MotionState>,
    /// The keys of the states that are awake.
    awake: Vec<u32>,
    batches: Batches,
    /// The number of frames steered.
    clock: u32,
    /// Whether no state goes to a batch, for tests to compare with.
    #[cfg(test)]
    pub is_scalar_only: bool,
}

impl MotionStore {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Adds the state of the bullet in `row`, awake, and returns its key.
    #[inline(always)]
    pub fn insert(&mut self, row: u32, emitter: u32, state: MotionState) -> u32 {
        let awake_place = self.awake.len() as u32;
        let key = self.slots.insert(Slot {
            row,
            emitter,
            batch_place: None,
            awake_place,
            asleep_since: 0,
        });
        self.awake.push(key as u32);
        match self.states.get_mut(key) {
            Some(stale) => *stale = state,
            None => self.states.push(state),
        }
        key as u32
    }

    pub fn remove(&mut self, key: u32) {
        let Some(slot) = self.slots.try_remove(key as usize) else {
            return;
        };
        if let Some(place) = slot.batch_place {
            vacate(place, &mut self.slots, &mut self.batches);
        }
        if !slot.is_asleep() {
            self.awake.swap_remove(slot.awake_place as usize);
            if let Some(&moved) = self.awake.get(slot.awake_place as usize) {
                self.slots[moved as usize].awake_place = slot.awake_place;
            }
        }
    }

    /// Returns the row of the bullet that has this key.
    #[inline]
    pub fn row(&self, key: u32) -> Option<usize> {
        Some(self.slots.get(key as usize)?.row as usize)
    }

    /// Notes that a bullet has moved to another row.
    pub fn set_row(&mut self, key: u32, row: u32) {
        let Some(slot) = self.slots.get_mut(key as usize) else {
            return;
        };
        slot.row = row;
        if let Some(place) = slot.batch_place {
            self.batches.set_row(place, row);
        }
    }

    /// Returns a state that is up to date, which for a sleeping one is a copy.
    #[inline(always)]
    pub fn get(&self, key: u32) -> Option<Cow<'_, MotionState>> {
        let slot = self.slots.get(key as usize)?;
        let mut state = Cow::Borrowed(self.states.get(key as usize)?);
        if slot.is_asleep() {
            slot.catch_up(state.to_mut(), self.clock, &self.batches);
        }
        Some(state)
    }

    /// Calls `read` with a state that is up to date. For one that is awake, this copies nothing.
    #[inline(always)]
    pub fn read<T>(&self, key: u32, read: impl FnOnce(&MotionState) -> T) -> Option<T> {
        if self.slots.get(key as usize)?.is_asleep() {
            return Some(read(&*self.get(key)?));
        }
        Some(read(self.states.get(key as usize)?))
    }

    /// Returns what a state's bullet has inherited, which does not change in its sleep.
    pub fn spawn_context(&self, key: u32) -> Option<&SpawnContext> {
        self.slots.contains(key as usize).then(|| &self.states[key as usize].spawn_context)
    }

    /// Returns what drawing needs, without the cost of [`Self::get`].
    #[inline]
    pub fn appearance(&self, key: u32) -> Option<Appearance> {
        let slot = self.slots.get(key as usize)?;
        let state = &self.states[key as usize];
        let frames_asleep =
            if slot.is_asleep() { self.clock.wrapping_sub(slot.asleep_since) } else { 0 };
        Some(Appearance {
            age: state.age.saturating_add(frames_asleep),
            shape: state.shape,
            effects_address: state.effects_address,
        })
    }

    /// Wakes a state, so that it may be changed and will set its bullet's next velocity anew.
    #[inline(always)]
    pub fn wake(&mut self, key: u32) -> Option<&mut MotionState> {
        let slot = self.slots.get_mut(key as usize)?;
        let state = self.states.get_mut(key as usize)?;
        if slot.is_asleep() {
            slot.catch_up(state, self.clock, &self.batches);
            slot.awake_place = self.awake.len() as u32;
            self.awake.push(key);
        }
        Some(state)
    }

    /// Returns a state that is known to be awake.
    #[inline(always)]
    pub fn get_awake(&mut self, key: u32) -> &mut MotionState {
        debug_assert!(!self.slots[key as usize].is_asleep());
        &mut self.states[key as usize]
    }

    /// Moves every state's home along with a scrolling playfield.
    pub fn carry(&mut self, by: Vec2) {
        for (key, _) in &self.slots {
            self.states[key].home += by;
        }
    }

    /// Sets the velocities that change on this frame.
    pub fn steer(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        velocities: &mut [Vec2],
        faults: &mut Faults,
    ) {
        if self.clock.is_multiple_of(REVIEW_FRAMES) {
            self.wake_those_due_to_leave();
        }
        self.steer_awake(surroundings, velocities, faults);
        self.batches.steer(surroundings, &self.states, velocities, faults);
        self.clock = self.clock.wrapping_add(1);
    }

    /// Hands each state that is awake to a batch, which makes this frame's move and those after it,
    /// or else makes its move with the scalar code.
    fn steer_awake(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        velocities: &mut [Vec2],
        faults: &mut Faults,
    ) {
        let frame_context = surroundings.frame_context;
        #[cfg(test)]
        let uses_batches = !self.is_scalar_only;
        #[cfg(not(test))]
        let uses_batches = true;
        let mut still_awake = 0;
        for place in 0..self.awake.len() {
            let key = self.awake[place];
            let state = &mut self.states[key as usize];
            let slot = &mut self.slots[key as usize];
            let is_steady = state.is_steady();
            let old_place = slot.batch_place;
            let member = Member { row: slot.row, key };
            slot.batch_place = if is_steady || !uses_batches {
                None
            } else {
                self.batches.put(member, slot.emitter, state, old_place)
            };
            slot.asleep_since = self.clock;
            if slot.batch_place.is_none() {
                let position = surroundings.positions[slot.row as usize];
                let target = || (surroundings.target_from)(position);
                velocities[slot.row as usize] = state.next_move(position, frame_context, target);
                slot.asleep_since = self.clock.wrapping_add(1);
                if let Some(field) = frame_context.fault.take() {
                    faults.add(slot.emitter, field);
                }
            }

            let stays_awake = !is_steady && slot.batch_place.is_none();
            slot.awake_place = NOWHERE;
            if stays_awake {
                slot.awake_place = still_awake as u32;
                self.awake[still_awake] = key;
                still_awake += 1;
            }
            if let Some(place) = old_place
                && slot.batch_place != old_place
            {
                vacate(place, &mut self.slots, &mut self.batches);
            }
        }
        self.awake.truncate(still_awake);
    }

    /// Wakes the states that no longer suit their batch, which will then leave it.
    fn wake_those_due_to_leave(&mut self) {
        self.batches.for_each_due_to_leave(|key| {
            let slot = &mut self.slots[key as usize];
            if slot.is_asleep() {
                slot.catch_up(&mut self.states[key as usize], self.clock, &self.batches);
                slot.awake_place = self.awake.len() as u32;
                self.awake.push(key);
            }
        });
    }

    #[cfg(feature = "editor")]
    pub fn renumber_emitters(&mut self, new_index: impl Fn(u32) -> u32) {
        for (_, slot) in &mut self.slots {
            slot.emitter = new_index(slot.emitter);
            slot.batch_place = slot.batch_place.map(|place| place.for_emitter(slot.emitter));
        }
        self.batches.renumber_emitters(new_index);
    }

    #[cfg(feature = "editor")]
    pub fn renumber_addresses(&mut self, new_address: impl Fn(u32) -> u32) {
        for (key, _) in &self.slots {
            let address = &mut self.states[key].effects_address;
            *address = address.map(&new_address);
        }
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        self.states.len() * (size_of::<MotionState>() + size_of::<Option<Slot>>())
            + self.batches.bytes()
            + size_of_val(self.awake.as_slice())
    }

    /// Returns how many motions each batch steers.
    #[cfg(test)]
    pub fn batch_sizes(&self) -> Vec<usize> {
        self.batches.sizes()
    }
}

/// Gives up a place in a batch, which another state may then fill.
fn vacate(place: BatchPlace, slots: &mut Slab<Slot>, batches: &mut Batches) {
    if let Some(moved) = batches.remove(place) {
        slots[moved as usize].batch_place = Some(place);
    }
}
