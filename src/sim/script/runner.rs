//! Running programs, and the heap in which they sleep.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::math::StateHash;
use crate::pattern::Author;
use crate::schema::value::{Last, Lineage, MAX_ARGUMENTS};
use crate::sim::{Id, Team};

/// Whose program it is. It goes stale safely: ids are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub id: Id,
    /// For a bullet, its pool and the key of its flight there.
    pub flight: Option<(Team, u32)>,
}

impl Owner {
    pub fn actor(id: Id) -> Self {
        Self { id, flight: None }
    }
}

/// An open loop or call.
#[derive(Clone, Copy, Debug)]
pub(super) enum Nest {
    Loop { pass: u32, times: Option<u32> },
    Call { return_to: u32, arguments: [f32; MAX_ARGUMENTS] },
}

/// What a gun remembers from one volley to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gun {
    pub volleys: u32,
    pub spin_deg: f32,
    /// The last aim, and its frame. Kept only for a lock or a top turning rate.
    pub aim: Option<(f32, u32)>,
    pub is_locked: bool,
    pub last: Last,
}

#[derive(Clone, Debug)]
pub struct Runner {
    pub(super) wake_frame: u32,
    pub owner: Owner,
    /// Orders the runners of one owner.
    pub(super) serial: u64,
    pub(super) author: Author,
    pub(super) address: usize,
    pub(super) nests: SmallVec<[Nest; 2]>,
    pub(super) gun: Gun,
    pub(super) lineage: Lineage,
    /// Whether it runs an emitter's timing, where `volley` counts its own volleys.
    pub(super) is_emitter: bool,
    /// Frames lost to Next frame steps, which later waits make up.
    pub(super) late: u32,
}

impl Runner {
    pub fn new(
        owner: Owner,
        author: Author,
        address: usize,
        lineage: Lineage,
        wake_frame: u32,
    ) -> Self {
        Self {
            wake_frame,
            owner,
            serial: 0,
            author,
            address,
            nests: SmallVec::new(),
            gun: Gun::default(),
            lineage,
            is_emitter: false,
            late: 0,
        }
    }

    fn turn(&self) -> (u32, Id, u64) {
        (self.wake_frame, self.owner.id, self.serial)
    }

    pub(super) fn pass(&self) -> u32 {
        let passes =
            self.nests.iter().rev().find_map(|nest| {
                if let Nest::Loop { pass, .. } = nest { Some(*pass) } else { None }
            });
        passes.unwrap_or(0)
    }

    fn hash(&self) -> StateHash {
        let hash =
            StateHash::default().word(self.wake_frame).word(self.owner.id.0).word(self.pass());
        let hash =
            hash.word(self.gun.volleys).float(self.gun.spin_deg).word(self.nests.len() as u64);
        self.gun.aim.map_or(hash, |(aim_deg, _)| hash.float(aim_deg))
    }
}

/// The runner whose turn comes first is the greatest, and so is on top of the heap.
impl Ord for Runner {
    fn cmp(&self, other: &Self) -> Ordering {
        other.turn().cmp(&self.turn())
    }
}

impl PartialOrd for Runner {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Runner {
    fn eq(&self, other: &Self) -> bool {
        self.turn() == other.turn()
    }
}

impl Eq for Runner {}

#[derive(Clone, Debug, Default)]
pub struct Runners {
    heap: BinaryHeap<Runner>,
    started: u64,
    /// How many there were when the dead were last forgotten.
    survivors: usize,
}

impl Runners {
    /// Bounds the memory of emitters and signals that multiply without end.
    pub const LIMIT: usize = 250_000;

    pub fn len(&self) -> usize {
        self.heap.len()
    }

    /// Says whether there was room for it.
    #[must_use]
    pub fn start(&mut self, runner: Runner) -> bool {
        let has_room = self.len() < Self::LIMIT;
        if has_room {
            self.started += 1;
            self.heap.push(Runner { serial: self.started, ..runner });
        }
        has_room
    }

    pub(super) fn pop_due(&mut self, frame: u32) -> Option<Runner> {
        if self.heap.peek()?.wake_frame <= frame { self.heap.pop() } else { None }
    }

    pub(super) fn put_back(&mut self, runner: Runner) {
        self.heap.push(runner);
    }

    pub fn stop_all_of(&mut self, id: Id) {
        self.heap.retain(|runner| runner.owner.id != id);
    }

    /// A runner ends when it wakes without an owner, but that may be long in coming.
    pub(super) fn forget_the_dead(&mut self, is_alive: impl Fn(Owner) -> bool) {
        if self.len() > (self.survivors * 2).clamp(1024, Self::LIMIT - 1) {
            self.heap.retain(|runner| is_alive(runner.owner));
            self.survivors = self.len();
        }
    }

    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        self.heap.iter().map(Runner::hash)
    }
}
