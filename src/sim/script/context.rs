//! What a running script may see and change.

use super::dispatcher::Dispatcher;
use super::shooter::Shooter;
use super::signals::Signals;
use super::skipping::Skipping;
use crate::pattern::SourceRef;
use crate::sim::actors::Actors;
use crate::sim::bullets::Bullets;
use crate::sim::env::Env;
use crate::sim::events::{Cue, Event};
use crate::sim::ledger::{Ledger, Totals};
use crate::sim::limits::MAX_WORK_PER_FRAME;
use crate::sim::problems::ProblemKind;
use crate::sim::stage::Stage;
use crate::value::FrameContext;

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
    /// When the frame is inspected, this gets the emitter of each volley.
    pub fired: Option<&'a mut Vec<u32>>,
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
