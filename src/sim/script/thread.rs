//! A running sequence of instructions.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::math::StateHash;
use crate::pattern::SourceRef;
use crate::sim::ids::{Handle, Id};
use crate::sim::paged_list::PagedList;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::value::{LastShot, MAX_ARGUMENTS, SpawnContext};

/// The threads of a world, with `None` in each free slot.
pub type ThreadSlots = PagedList<Option<ScriptThread>>;

/// An open loop or call.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum StackFrame {
    /// A loop on this iteration, counted from 0. Without `times` it never ends.
    Loop { iteration: u32, times: Option<u32> },
    /// A call, with the caller's next address and its arguments.
    Call { return_to: u32, arguments: [f32; MAX_ARGUMENTS] },
}

/// The way that a volley was aimed, and when.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LastAim {
    pub heading_deg: f32,
    pub frame: u32,
}

/// What a thread remembers from one volley to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gun {
    /// How many volleys it has fired or skipped.
    pub volleys: u32,
    /// How far its spin has turned it.
    pub spin_deg: f32,
    /// The last aim is kept only for a lock or a top turning rate.
    pub aim: Option<LastAim>,
    pub is_locked: bool,
    pub last: LastShot,
}

/// A running sequence of instructions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptThread {
    /// The frame on which it runs next.
    pub(super) wake_frame: u32,
    /// Who runs it. It ends when it wakes to find them gone.
    pub(super) owner: Handle,
    /// What to blame for its problems.
    pub(super) source: SourceRef,
    /// The address of its next instruction.
    pub(super) address: usize,
    #[serde(with = "crate::sim::small_list")]
    pub(super) stack: SmallVec<[StackFrame; 2]>,
    pub(super) gun: Gun,
    pub(super) spawn_context: SpawnContext,
    /// Whether it runs an emitter's timing, where `volley` counts its own volleys.
    pub(super) is_emitter: bool,
    /// Whether it only times an event or a wander, which may go on for ever.
    pub(super) is_timer: bool,
    /// The frames lost to Next frame steps, which later waits make up.
    pub(super) late_frames: u32,
    /// The frame on which a wait for the edge last ended, or 0, so that one crossing ends only one.
    pub(super) edge_frame: u32,
}

impl ScriptThread {
    pub fn new(
        owner: Handle,
        source: SourceRef,
        address: usize,
        spawn_context: SpawnContext,
        wake_frame: u32,
    ) -> Self {
        Self {
            wake_frame,
            owner,
            source,
            address,
            stack: SmallVec::new(),
            gun: Gun::default(),
            spawn_context,
            is_emitter: false,
            is_timer: false,
            late_frames: 0,
            edge_frame: 0,
        }
    }

    /// Returns the guest whose emitter or steps it runs, if any.
    #[inline]
    pub(super) fn guest_at_work(&self) -> Option<Id> {
        match self.owner {
            Handle::Guest(guest) if !self.is_timer => Some(guest),
            _ => None,
        }
    }

    /// Returns the iteration of the innermost loop, or 0 outside any.
    pub(super) fn iteration(&self) -> u32 {
        for frame in self.stack.iter().rev() {
            if let StackFrame::Loop { iteration, .. } = *frame {
                return iteration;
            }
        }
        0
    }

    /// Whether it is in a loop that has no end.
    pub(super) fn is_in_endless_loop(&self) -> bool {
        self.stack.iter().any(|frame| matches!(frame, StackFrame::Loop { times: None, .. }))
    }

    /// Returns how many calls are open.
    pub(super) fn call_depth(&self) -> usize {
        self.stack.iter().filter(|frame| matches!(frame, StackFrame::Call { .. })).count()
    }

    #[cfg(feature = "editor")]
    pub(super) fn renumber(&mut self, renumbering: &Renumbering) {
        self.owner = renumbering.handle(self.owner);
        self.source = renumbering.source(self.source);
        self.address = renumbering.address(self.address);
        for frame in &mut self.stack {
            if let StackFrame::Call { return_to, .. } = frame {
                *return_to = renumbering.address(*return_to as usize) as u32;
            }
        }
    }

    /// Hashes how far it has got. Addresses are left out, since they depend on the compiler.
    pub(super) fn hash(&self) -> StateHash {
        let Self {
            wake_frame,
            owner,
            source: _,
            address: _,
            ref stack,
            gun: Gun { volleys, spin_deg, aim, is_locked: _, last: _ },
            spawn_context: _,
            is_emitter: _,
            is_timer: _,
            late_frames: _,
            edge_frame: _,
        } = *self;
        let hash = StateHash::default()
            .word(wake_frame)
            .word(owner.id().0)
            .word(self.iteration())
            .word(volleys)
            .float(spin_deg)
            .word(stack.len() as u64);
        aim.map_or(hash, |aim| hash.float(aim.heading_deg))
    }
}
