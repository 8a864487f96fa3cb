//! What a running script may see and change.

use super::dispatcher::Dispatcher;
use super::shooter::Shooter;
use super::signals::Signals;
use super::skipping::Skipping;
use super::thread::ScriptThread;
use crate::pattern::{Op, SourceRef};
use crate::sim::actors::Actors;
use crate::sim::bullets::Bullets;
use crate::sim::env::Env;
use crate::sim::events::{Cue, Event};
use crate::sim::ids::Handle;
use crate::sim::ledger::{Ledger, Totals};
use crate::sim::limits::MAX_WORK_PER_FRAME;
use crate::sim::problems::ProblemKind;
use crate::sim::stage::Stage;
use crate::value::FrameContext;

/// The most steps that are logged in one frame.
const MAX_LOGGED_STEPS: usize = 64;

/// What the scripts of one frame have done, for the timeline.
pub struct ScriptLog<'a> {
    /// The emitter of each volley.
    pub fired: &'a mut Vec<u32>,
    /// The address of each step that an enemy itself has begun, and of each signal.
    pub steps: &'a mut Vec<u32>,
}

impl ScriptLog<'_> {
    /// Logs the instruction that a thread is about to run, if it is one of those.
    #[cold]
    pub(super) fn add_step(&mut self, op: &Op, thread: &ScriptThread) {
        let is_enemys_own = matches!(thread.owner, Handle::Enemy(_)) && !thread.is_emitter;
        let is_logged =
            matches!(op, Op::Signal { .. }) || (is_enemys_own && op.action_name().is_some());
        let address = thread.address as u32;
        if is_logged && self.steps.len() < MAX_LOGGED_STEPS && !self.steps.contains(&address) {
            self.steps.push(address);
        }
    }
}

/// The stores that the scripts of one frame work on.
pub struct ScriptContext<'a> {
    pub env: Env<'a>,
    pub frame_context: &'a FrameContext,
    pub stage: &'a Stage,
    pub actors: &'a mut Actors,
    pub bullets: &'a mut Bullets,
    pub dispatcher: Dispatcher<'a>,
    pub signals: &'a mut Signals,
    pub ledger: &'a mut Ledger,
    pub totals: &'a mut Totals,
    /// This is there when the frame is inspected.
    pub log: Option<ScriptLog<'a>>,
    /// While a pattern is fast-forwarded, this leaves out bullets.
    pub skipping: Option<&'a mut Skipping>,
    /// The instructions run and bullets fired so far in this frame.
    pub work: u64,
}

impl ScriptContext<'_> {
    /// Counts work, and returns whether the frame has room for it. If not, `source` is blamed.
    #[inline]
    pub(super) fn spend(&mut self, work: u64, source: SourceRef) -> bool {
        self.work += work;
        if self.work > MAX_WORK_PER_FRAME {
            self.dispatcher.report(source, ProblemKind::TooMuchWork);
            return false;
        }
        true
    }

    /// Sends the game a cue, by its index in the program.
    pub(super) fn send_cue(&mut self, cue: u32, shooter: &Shooter) {
        self.ledger.events.push(Event::Cue {
            cue: Cue(cue),
            by: shooter.handle.id(),
            position: shooter.pose.position.into(),
        });
    }
}
