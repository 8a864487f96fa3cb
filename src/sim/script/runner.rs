//! A running program.

use smallvec::SmallVec;

use crate::math::StateHash;
use crate::pattern::SourceRef;
use crate::sim::{Id, Team};
use crate::value::{Last, MAX_ARGUMENTS, SpawnContext};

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
    pub(super) author: SourceRef,
    pub(super) address: usize,
    pub(super) nests: SmallVec<[Nest; 2]>,
    pub(super) gun: Gun,
    pub(super) spawn_context: SpawnContext,
    /// Whether it runs an emitter's timing, where `volley` counts its own volleys.
    pub(super) is_emitter: bool,
    /// Frames lost to Next frame steps, which later waits make up.
    pub(super) late: u32,
    /// When a wait for the edge last ended, so that one crossing ends only one.
    pub(super) edge_frame: u32,
}

impl Runner {
    pub fn new(
        owner: Owner,
        author: SourceRef,
        address: usize,
        spawn_context: SpawnContext,
        wake_frame: u32,
    ) -> Self {
        Self {
            wake_frame,
            owner,

            author,
            address,
            nests: SmallVec::new(),
            gun: Gun::default(),
            spawn_context,
            is_emitter: false,
            late: 0,
            edge_frame: 0,
        }
    }

    pub(super) fn pass(&self) -> u32 {
        let passes =
            self.nests.iter().rev().find_map(|nest| {
                if let Nest::Loop { pass, .. } = nest { Some(*pass) } else { None }
            });
        passes.unwrap_or(0)
    }

    pub(super) fn hash(&self) -> StateHash {
        let hash =
            StateHash::default().word(self.wake_frame).word(self.owner.id.0).word(self.pass());
        let hash =
            hash.word(self.gun.volleys).float(self.gun.spin_deg).word(self.nests.len() as u64);
        self.gun.aim.map_or(hash, |(aim_deg, _)| hash.float(aim_deg))
    }
}
