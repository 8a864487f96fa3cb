//! Decides which thread runs next.
//!
//! Threads sleep in a timing wheel: a ring of linked lists, one for each frame, so that waiting and
//! waking cost the same however many threads there are. Within a frame they run in order of their
//! owners' ids, and then in the order that they were started, so the order of storage never shows.
//! A thread that is started for the current frame joins that order at its end, as a new bullet's
//! does, or else through a heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use serde::{Deserialize, Serialize};

use super::thread::{ScriptThread, ThreadSlots};
use crate::sim::ids::{Handle, Id};
use crate::sim::limits::MAX_THREADS;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;

/// The number of lists in the wheel. A thread that waits longer is looked at once on each lap.
const WHEEL_FRAMES: usize = 256;
/// The slot that ends a list.
const END: u32 = u32::MAX;
/// With no more threads than this, those without an owner are not worth searching for.
const MIN_THREADS_TO_PURGE: usize = 1024;

/// A thread's slot, after what orders it within its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    owner: Id,
    serial: u64,
    slot: u32,
}

/// A node of a list. It is kept apart from its thread, so that following a list reads little memory.
#[derive(Clone, Copy, Debug)]
struct Link {
    ticket: Ticket,
    wake_frame: u32,
    next: u32,
}

/// The order in which threads run. The threads themselves lie in [`ThreadSlots`].
#[derive(Clone, Debug)]
pub struct Scheduler {
    /// The threads that have been started, and have yet to be given a slot.
    new_threads: Vec<ScriptThread>,
    /// The link for each slot.
    links: Vec<Link>,
    free_slots: Vec<u32>,
    /// The first slot of each list.
    wheel: [u32; WHEEL_FRAMES],
    /// The threads that are to run on the current frame, in their order.
    due: VecDeque<Ticket>,
    /// Those of them that are not bullets', while they are being gathered.
    woken_actors: Vec<Ticket>,
    /// The threads that were started during the current frame, to run before the last that is due.
    started_now: BinaryHeap<Reverse<Ticket>>,
    /// The number of threads, apart from one that is running.
    count: usize,
    /// The serial number of the last thread to be given a slot.
    last_serial: u64,
    count_after_purge: usize,
}

/// The threads as a saved world has them, with nothing of their slots.
#[derive(Serialize, Deserialize)]
pub struct SavedThreads {
    /// In the order that they were started.
    all: Vec<ScriptThread>,
    count_after_purge: usize,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            new_threads: Vec::new(),
            links: Vec::new(),
            free_slots: Vec::new(),
            wheel: [END; WHEEL_FRAMES],
            due: VecDeque::new(),
            woken_actors: Vec::new(),
            started_now: BinaryHeap::new(),
            count: 0,
            last_serial: 0,
            count_after_purge: 0,
        }
    }
}

impl Scheduler {
    pub fn len(&self) -> usize {
        self.count
    }

    /// Returns the threads that are not yet in a slot.
    pub fn new_threads(&self) -> &[ScriptThread] {
        &self.new_threads
    }

    pub fn new_threads_mut(&mut self) -> &mut [ScriptThread] {
        &mut self.new_threads
    }

    /// This is not for while threads run.
    pub fn save(&self, slots: &ThreadSlots) -> SavedThreads {
        let mut order: Vec<usize> = (0..slots.len()).collect();
        order.sort_unstable_by_key(|&slot| self.links[slot].ticket.serial);
        let admitted = order.into_iter().filter_map(|slot| slots[slot].as_ref());
        let all = admitted.chain(&self.new_threads).cloned().collect();
        SavedThreads { all, count_after_purge: self.count_after_purge }
    }

    /// Starts the threads anew, which keeps their order.
    pub fn restore(SavedThreads { all, count_after_purge }: SavedThreads) -> Self {
        Self { count: all.len(), new_threads: all, count_after_purge, ..Self::default() }
    }

    /// Adds a thread, and returns whether there was room for it.
    #[must_use]
    #[inline]
    pub fn start(&mut self, thread: ScriptThread) -> bool {
        if self.count >= MAX_THREADS {
            return false;
        }
        self.count += 1;
        self.new_threads.push(thread);
        true
    }

    /// Wakes the threads whose frame this is.
    ///
    /// Bullets that wait alike wake in the order that they fell asleep, so they need no sorting unless
    /// an actor's thread stands among them. Those of ids below `first_bullet` are thus gathered apart.
    pub fn begin_frame(&mut self, frame: u32, first_bullet: Id, slots: &mut ThreadSlots) {
        self.admit_new_threads(None, slots);
        // It is empty already. This resets its ring, so that what is put in front lies in one piece.
        self.due.clear();
        let head = &mut self.wheel[frame as usize % WHEEL_FRAMES];
        let mut slot = std::mem::replace(head, END);
        while let Some(link) = self.links.get_mut(slot as usize) {
            slot = link.next;
            if link.wake_frame > frame {
                link.next = *head;
                *head = link.ticket.slot;
            } else if link.ticket.owner < first_bullet {
                self.woken_actors.push(link.ticket);
            } else {
                self.due.push_front(link.ticket);
            }
        }
        for ticket in self.woken_actors.drain(..) {
            self.due.push_front(ticket);
        }
        self.due.make_contiguous().sort_unstable();
    }

    /// Returns the owner of the thread that would have the next turn on this frame.
    pub fn next_owner(&mut self, frame: u32, slots: &mut ThreadSlots) -> Option<Id> {
        self.admit_new_threads(Some(frame), slots);
        let started = self.started_now.peek().map(|Reverse(ticket)| ticket);
        started.into_iter().chain(self.due.front()).map(|ticket| ticket.owner).min()
    }

    /// Returns the slot of the next thread to run on this frame. Its turn must be ended with
    /// [`Self::sleep`] or [`Self::finish`].
    #[inline]
    pub fn next_turn(&mut self, frame: u32, slots: &mut ThreadSlots) -> Option<usize> {
        self.admit_new_threads(Some(frame), slots);
        let is_new_one_first = match (self.started_now.peek(), self.due.front()) {
            (Some(Reverse(new)), Some(due)) => new < due,
            (Some(_), None) => true,
            (None, _) => false,
        };
        let ticket =
            if is_new_one_first { self.started_now.pop()?.0 } else { self.due.pop_front()? };
        self.count -= 1;
        Some(ticket.slot as usize)
    }

    /// Ends the turn of a thread that goes on at a later frame.
    pub fn sleep(&mut self, slot: usize, wake_frame: u32) {
        let link = &mut self.links[slot];
        link.wake_frame = wake_frame;
        push_link(&mut self.wheel, link);
        self.count += 1;
    }

    /// Ends the turn of a thread that is over.
    pub fn finish(&mut self, slot: usize, slots: &mut ThreadSlots) {
        slots[slot] = None;
        self.free_slots.push(slot as u32);
    }

    /// Gives each new thread a slot. `running_frame` is the frame whose threads have been woken
    /// already, if any.
    #[inline(always)]
    fn admit_new_threads(&mut self, running_frame: Option<u32>, slots: &mut ThreadSlots) {
        if !self.new_threads.is_empty() {
            self.give_slots(running_frame, slots);
        }
    }

    #[inline(never)]
    fn give_slots(&mut self, running_frame: Option<u32>, slots: &mut ThreadSlots) {
        for thread in self.new_threads.drain(..) {
            self.last_serial += 1;
            let slot = self.free_slots.pop().unwrap_or(slots.len() as u32);
            let ticket = Ticket { owner: thread.owner.id(), serial: self.last_serial, slot };
            let mut link = Link { ticket, wake_frame: thread.wake_frame, next: END };
            if running_frame.is_none_or(|frame| thread.wake_frame > frame) {
                push_link(&mut self.wheel, &mut link);
            } else if self.due.back().is_none_or(|last| *last < ticket) {
                self.due.push_back(ticket);
            } else {
                self.started_now.push(Reverse(ticket));
            }
            if slot as usize == slots.len() {
                self.links.push(link);
                slots.push(Some(thread));
            } else {
                self.links[slot as usize] = link;
                slots[slot as usize] = Some(thread);
            }
        }
    }

    /// Ends the threads whose owner `keeps` refuses. This is not for while threads run.
    pub fn retain(&mut self, slots: &mut ThreadSlots, keeps: impl Fn(Handle) -> bool) {
        self.admit_new_threads(None, slots);
        for head in &mut self.wheel {
            let mut next = std::mem::replace(head, END);
            while let Some(link) = self.links.get_mut(next as usize) {
                let slot = next;
                next = link.next;
                let thread = &mut slots[slot as usize];
                if thread.as_ref().is_some_and(|thread| keeps(thread.owner)) {
                    link.next = *head;
                    *head = slot;
                } else {
                    *thread = None;
                    self.free_slots.push(slot);
                    self.count -= 1;
                }
            }
        }
    }

    /// Ends the threads whose owner is gone, if the threads have doubled since that was last done.
    ///
    /// Such a thread also ends when it wakes, but that may be long in coming. Waiting for a
    /// doubling keeps the cost of the search constant for each thread that is started.
    pub fn purge_orphans(&mut self, slots: &mut ThreadSlots, exists: impl Fn(Handle) -> bool) {
        let threshold = (self.count_after_purge * 2).clamp(MIN_THREADS_TO_PURGE, MAX_THREADS - 1);
        if self.count > threshold {
            self.retain(slots, exists);
            self.count_after_purge = self.count;
        }
    }

    /// This is not for while threads run.
    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for thread in &mut self.new_threads {
            thread.renumber(renumbering);
        }
        for link in &mut self.links {
            link.ticket.owner = renumbering.id(link.ticket.owner);
        }
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.new_threads.as_slice())
            + size_of_val(self.links.as_slice())
            + size_of_val(self.free_slots.as_slice())
    }
}

/// Puts a link at the front of the list for its frame.
fn push_link(wheel: &mut [u32; WHEEL_FRAMES], link: &mut Link) {
    let head = &mut wheel[link.wake_frame as usize % WHEEL_FRAMES];
    link.next = *head;
    *head = link.ticket.slot;
}
