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

pub(super) type Places = Vec<Option<Runner>>;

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
    /// `None` in a free place. Lent out while a frame's programs run, so that each runs where it lies.
    places: Places,
    /// Those that were started meanwhile.
    newcomers: Vec<Runner>,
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
        let (places, newcomers, links, free, woken, fresh) = Default::default();
        Self {
            places,
            newcomers,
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
        let has_room = self.count < Self::LIMIT;
        self.count += usize::from(has_room);
        match self.now {
            _ if !has_room => {}
            Some(_) => self.newcomers.push(runner),
            None => {
                let mut places = std::mem::take(&mut self.places);
                self.admit(runner, &mut places);
                self.places = places;
            }
        }
        has_room
    }

    fn admit(&mut self, runner: Runner, places: &mut Places) {
        self.started += 1;
        let place = self.free.pop().unwrap_or(places.len() as u32);
        let link = Link {
            ticket: Ticket { owner: runner.owner.id, serial: self.started, place },
            wake_frame: 0,
            next: END,
        };
        if place as usize == places.len() {
            self.links.push(link);
            places.push(None);
        }
        self.links[place as usize] = link;
        self.put_to_sleep(place, runner.wake_frame);
        places[place as usize] = Some(runner);
    }

    fn put_to_sleep(&mut self, place: u32, wake_frame: u32) {
        let link = &mut self.links[place as usize];
        link.wake_frame = wake_frame;
        match self.now.filter(|&now| wake_frame <= now) {
            Some(_) => self.fresh.push(Reverse(link.ticket)),
            None => {
                link.next =
                    std::mem::replace(&mut self.ring[wake_frame as usize % RING_FRAMES], place)
            }
        }
    }

    /// After a runner's turn, with the frame on which it goes on, if it does.
    pub(super) fn end_turn(&mut self, place: usize, wake_frame: Option<u32>, places: &mut Places) {
        match wake_frame {
            Some(frame) => {
                self.put_to_sleep(place as u32, frame);
                self.count += 1;
            }
            None => {
                places[place] = None;
                self.free.push(place as u32);
            }
        }
    }

    pub(super) fn end_frame(&mut self, places: Places) {
        self.places = places;
        self.now = None;
    }

    pub(super) fn begin_frame(&mut self, frame: u32) -> Places {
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
        std::mem::take(&mut self.places)
    }

    /// The place of the next to run: by owner, and then in the order that they were started.
    pub(super) fn next_turn(&mut self, places: &mut Places) -> Option<usize> {
        if !self.newcomers.is_empty() {
            let mut newcomers = std::mem::take(&mut self.newcomers);
            newcomers.drain(..).for_each(|runner| self.admit(runner, places));
            self.newcomers = newcomers;
        }
        let is_fresh = self
            .fresh
            .peek()
            .is_some_and(|Reverse(fresh)| self.woken.last().is_none_or(|woken| fresh < woken));
        let ticket = if is_fresh { self.fresh.pop()?.0 } else { self.woken.pop()? };
        self.count -= 1;
        Some(ticket.place as usize)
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
