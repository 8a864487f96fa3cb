//! Where programs sleep: a ring of lists, one for each frame, so that waiting and waking cost the same
//! however many there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Owner, Runner};
use crate::math::StateHash;
use crate::sim::Id;

/// One that waits longer is looked at once on each lap.
const RING_FRAMES: usize = 256;
const END: u32 = u32::MAX;

/// A runner's place, with what orders it within its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    owner: Id,
    serial: u64,
    place: u32,
}

/// Apart from the runners, so that following a list reads little memory.
#[derive(Clone, Copy, Debug)]
struct Link {
    ticket: Ticket,
    wake_frame: u32,
    next: u32,
}

#[derive(Clone, Debug)]
pub struct Runners {
    /// `None` in a free place, and in that of the one that is running.
    places: Vec<Option<Runner>>,
    links: Vec<Link>,
    free: Vec<u32>,
    ring: [u32; RING_FRAMES],
    /// While a frame's programs run: that frame, those that slept until it with the first last, and
    /// those that were started during it.
    now: Option<u32>,
    woken: Vec<Ticket>,
    fresh: BinaryHeap<Reverse<Ticket>>,
    count: usize,
    started: u64,
    /// How many there were when the dead were last forgotten.
    survivors: usize,
}

impl Default for Runners {
    fn default() -> Self {
        let (places, links, free, woken, fresh) = Default::default();
        Self {
            places,
            links,
            free,
            ring: [END; RING_FRAMES],
            now: None,
            woken,
            fresh,
            count: 0,
            started: 0,
            survivors: 0,
        }
    }
}

impl Runners {
    /// Bounds the memory of emitters and signals that multiply without end.
    pub const LIMIT: usize = 250_000;

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.places.as_slice()) + size_of_val(self.links.as_slice())
    }

    /// Says whether there was room for it.
    #[must_use]
    pub fn start(&mut self, runner: Runner) -> bool {
        if self.count >= Self::LIMIT {
            return false;
        }
        self.started += 1;
        let place = self.free.pop().unwrap_or(self.places.len() as u32);
        let link = Link {
            ticket: Ticket { owner: runner.owner.id, serial: self.started, place },
            wake_frame: 0,
            next: END,
        };
        match self.links.get_mut(place as usize) {
            Some(old) => *old = link,
            None => {
                self.links.push(link);
                self.places.push(None);
            }
        }
        self.put_back(place, runner);
        true
    }

    pub(super) fn put_back(&mut self, place: u32, runner: Runner) {
        let link = &mut self.links[place as usize];
        link.wake_frame = runner.wake_frame;
        match self.now.filter(|&now| runner.wake_frame <= now) {
            Some(_) => self.fresh.push(Reverse(link.ticket)),
            None => {
                link.next =
                    std::mem::replace(&mut self.ring[link.wake_frame as usize % RING_FRAMES], place)
            }
        }
        self.places[place as usize] = Some(runner);
        self.count += 1;
    }

    /// For the place of a runner that has ended.
    pub(super) fn release(&mut self, place: u32) {
        self.free.push(place);
    }

    pub(super) fn begin_frame(&mut self, frame: u32) {
        let head = &mut self.ring[frame as usize % RING_FRAMES];
        let mut place = std::mem::replace(head, END);
        while let Some(link) = self.links.get_mut(place as usize) {
            place = link.next;
            if link.wake_frame <= frame {
                self.woken.push(link.ticket);
            } else {
                link.next = std::mem::replace(head, link.ticket.place);
            }
        }
        self.woken.sort_unstable_by(|a, b| b.cmp(a));
        self.now = Some(frame);
    }

    /// By owner, and then in the order that they were started. `None` ends the frame.
    pub(super) fn take_next(&mut self) -> Option<(u32, Runner)> {
        let is_fresh = self
            .fresh
            .peek()
            .is_some_and(|Reverse(fresh)| self.woken.last().is_none_or(|woken| fresh < woken));
        let Some(Ticket { place, .. }) = (if is_fresh {
            self.fresh.pop().map(|Reverse(ticket)| ticket)
        } else {
            self.woken.pop()
        }) else {
            self.now = None;
            return None;
        };
        self.count -= 1;
        Some((place, self.places[place as usize].take()?))
    }

    /// Between frames.
    fn retain(&mut self, keeps: impl Fn(Owner) -> bool) {
        for head in &mut self.ring {
            let mut place = std::mem::replace(head, END);
            while let Some(link) = self.links.get_mut(place as usize) {
                let own = std::mem::replace(&mut place, link.next);
                if self.places[own as usize].take_if(|runner| !keeps(runner.owner)).is_some() {
                    self.free.push(own);
                    self.count -= 1;
                } else {
                    link.next = std::mem::replace(head, own);
                }
            }
        }
    }

    pub fn stop_all_of(&mut self, id: Id) {
        self.retain(|owner| owner.id != id);
    }

    /// A runner ends when it wakes without an owner, but that may be long in coming.
    pub(super) fn has_many_dead(&self) -> bool {
        self.count > (self.survivors * 2).clamp(1024, Self::LIMIT - 1)
    }

    pub(super) fn forget_the_dead(&mut self, is_alive: impl Fn(Owner) -> bool) {
        self.retain(is_alive);
        self.survivors = self.count;
    }

    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        self.places.iter().flatten().map(Runner::hash)
    }
}
