//! The enemies that have yet to enter.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::math::{StateHash, Vec2};
use crate::sim::env::Env;
use crate::sim::flags::Flags;

/// One member of a formation, which enters on a known frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct QueuedSpawn {
    frame: u32,
    /// An index into the map's entities.
    pub entity: usize,
    /// Its place in the formation, from 0.
    pub member: u32,
    /// Where the playfield's corner was when the formation was queued or, for a timed one, where
    /// it was planned to be. An enemy that rides with the playfield is placed relative to that.
    pub planned_origin: Vec2,
}

/// How far the level's spawn table has been worked through.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpawnSchedule {
    /// How many of the table's timed formations have been queued.
    timed_done: usize,
    /// Indices into the table's formations that wait to come into view, the next one last.
    /// Snapshots share the list, since it is long and seldom changes.
    waiting: Arc<Vec<u32>>,
    /// The formations that are due but wait for a flag, each with its planned origin.
    held: Vec<(usize, Vec2)>,
    queue: Vec<QueuedSpawn>,
}

impl SpawnSchedule {
    pub(super) fn new(level: &Level) -> Self {
        let waiting = (0..level.spawn_table().waiting.len() as u32).rev().collect();
        Self { timed_done: 0, waiting: Arc::new(waiting), held: Vec::new(), queue: Vec::new() }
    }

    /// Takes the next timed formation if it is due by `clock`, and returns its entry in the table.
    pub(super) fn pop_timed(&mut self, level: &Level, clock: u32) -> Option<(u32, usize)> {
        let &(due, entity) = level.spawn_table().timed.get(self.timed_done)?;
        if due > clock {
            return None;
        }
        self.timed_done += 1;
        Some((due, entity))
    }

    pub(super) fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    /// Returns the table's entry for one of the formations that still wait.
    pub(super) fn waiting_at(&self, level: &Level, place: usize) -> (f32, usize) {
        level.spawn_table().waiting[self.waiting[place] as usize]
    }

    pub(super) fn stop_waiting(&mut self, place: usize) {
        Arc::make_mut(&mut self.waiting).remove(place);
    }

    /// Queues the formations whose flag has come on.
    pub(super) fn release_held(&mut self, env: &Env<'_>, flags: &Flags) {
        let is_free = |&(entity, _): &(usize, Vec2)| {
            let (placed, _) = env.level.placement(entity);
            flags.is_named_on(env.level, placed.waits_for.as_ref())
        };
        while let Some(place) = self.held.iter().position(is_free) {
            let (entity, planned_origin) = self.held.remove(place);
            self.queue_formation(env, flags, entity, planned_origin);
        }
    }

    /// Queues the members of a formation one after another, unless this difficulty or a flag leaves
    /// it out. One that waits for a flag is held until that is on.
    pub(super) fn queue_formation(
        &mut self,
        env: &Env<'_>,
        flags: &Flags,
        entity: usize,
        planned_origin: Vec2,
    ) {
        let (placed, kind) = env.level.placement(entity);
        let rank = env.options.rank;
        let is_on = |name: &Option<String>| flags.is_named_on(env.level, name.as_ref());
        if !placed.difficulties.include(rank)
            || kind.first_phase(rank).is_none()
            || is_on(&placed.unless)
        {
            return;
        }
        if placed.waits_for.is_some() && !is_on(&placed.waits_for) {
            self.held.push((entity, planned_origin));
            return;
        }
        for member in 0..placed.count {
            let frame = env.frame.saturating_add(member * placed.gap);
            self.queue.push(QueuedSpawn { frame, entity, member, planned_origin });
        }
    }

    /// Takes the queued spawns that are due by `frame`, in the order that they were queued.
    pub fn take_due(&mut self, frame: u32) -> impl Iterator<Item = QueuedSpawn> {
        self.queue.extract_if(.., move |spawn| spawn.frame <= frame)
    }

    /// Whether a member of an entity's formation is about to enter.
    pub fn has_queued(&self, entity: usize) -> bool {
        self.queue.iter().any(|spawn| spawn.entity == entity)
    }

    /// Whether no timed formation and no queued member is still to come.
    pub fn is_exhausted(&self, level: &Level) -> bool {
        self.timed_done == level.spawn_table().timed.len() && self.queue.is_empty()
    }

    /// Goes over to an edited level, in which the `changed` entities have all yet to enter.
    #[cfg(feature = "editor")]
    pub fn follow_edit(&mut self, old: &Level, new: &Level, changed: &[usize]) {
        let mut is_to_come = vec![false; old.map().entities.len().max(new.map().entities.len())];
        for place in 0..self.waiting.len() {
            let (_, entity) = self.waiting_at(old, place);
            is_to_come[entity] = true;
        }
        for &entity in changed {
            is_to_come[entity] = true;
        }
        let table = &new.spawn_table().waiting;
        let waiting = (0..table.len()).rev().filter(|&index| is_to_come[table[index].1]);
        self.waiting = Arc::new(waiting.map(|index| index as u32).collect());
    }

    pub(super) fn add_to(&self, hash: StateHash) -> StateHash {
        let Self { timed_done, waiting, held, queue } = self;
        hash.word((timed_done + queue.len()) as u64).word((waiting.len() + held.len()) as u64)
    }

    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.held.as_slice()) + size_of_val(self.queue.as_slice())
    }
}
