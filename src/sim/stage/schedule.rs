//! The enemies that have yet to enter.

use std::sync::Arc;

use crate::level::Level;
use crate::math::{StateHash, Vec2};
use crate::sim::env::Env;

/// One member of a formation, which enters on a known frame.
#[derive(Clone, Copy, Debug)]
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
#[derive(Clone, Debug)]
pub struct SpawnSchedule {
    /// How many of the table's timed formations have been queued.
    timed_done: usize,
    /// Indices into the table's formations that wait to come into view, the next one last.
    /// Snapshots share the list, since it is long and seldom changes.
    waiting: Arc<Vec<u32>>,
    queue: Vec<QueuedSpawn>,
}

impl SpawnSchedule {
    pub(super) fn new(level: &Level) -> Self {
        let waiting = (0..level.spawn_table().waiting.len() as u32).rev().collect();
        Self { timed_done: 0, waiting: Arc::new(waiting), queue: Vec::new() }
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

    /// Queues the members of a formation one after another, unless this difficulty leaves it out.
    pub(super) fn queue_formation(&mut self, env: &Env<'_>, entity: usize, planned_origin: Vec2) {
        let (placed, kind) = env.level.placement(entity);
        let rank = env.options.rank;
        if !placed.difficulties.include(rank) || kind.first_phase(rank).is_none() {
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
        let Self { timed_done, waiting, queue } = self;
        hash.word((timed_done + queue.len()) as u64).word(waiting.len() as u64)
    }

    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.queue.as_slice())
    }
}
