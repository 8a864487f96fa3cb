//! Delivers the signals that steps send.
//!
//! A signal starts a routine on every bullet that has its tag. A crowd of enemies may all send the same
//! one on the same frame, and searching the bullets for each would take enemies times bullets. So
//! signals wait until a bullet's turn has come, and the bullets are then searched once for each
//! instruction that sent any. Nothing shows the wait: a signal still reaches only the bullets that were
//! born before it, and each bullet gets its routines in the order that they were sent.

use std::ops::Range;

use super::dispatcher::{Dispatcher, SignalHandler};
use crate::pattern::{Op, Program, SourceRef};
use crate::sim::bullets::pool::{BulletRow, Pools};
use crate::sim::ids::Id;
use crate::sim::limits::{MAX_THREADS, MAX_WORK_PER_FRAME};
use crate::sim::problems::ProblemKind;

/// A signal that has been sent.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    /// The address of the instruction that sent it.
    pub address: usize,
    /// What to blame for its problems.
    pub source: SourceRef,
    /// It reaches only the bullets with a lower id than this.
    pub first_unborn: Id,
    /// The id of whoever runs the pattern that sent it.
    pub sender: u32,
}

impl Signal {
    /// Returns its tag, and the index of its routine.
    fn tag_and_routine(self, program: &Program) -> (&str, usize) {
        match &program.ops[self.address] {
            Op::Signal { tag, routine, .. } => (tag, *routine),
            _ => unreachable!("only a signal's instruction sends one"),
        }
    }

    /// Returns the group of its audience that a bullet from this source is in. A signal reaches only the
    /// group of its own sender, and unless it keeps to their bullets there is just one.
    fn group_of(self, source: u32, program: &Program) -> u32 {
        if matches!(program.ops[self.address], Op::Signal { own_only: true, .. }) {
            source
        } else {
            0
        }
    }
}

/// A bullet that has a signal's tag.
#[derive(Clone, Copy, Debug)]
struct Receiver {
    group: u32,
    id: Id,
    at: BulletRow,
    /// Whether it has been given the routine. In each group, those that have come first.
    is_reached: bool,
}

/// The bullets that one instruction's signals can reach.
#[derive(Clone, Debug)]
struct Audience {
    address: usize,
    /// Its part of the list of receivers, which is in order of group and then of id.
    receivers: Range<usize>,
}

/// The signals that wait to be delivered.
#[derive(Clone, Debug, Default)]
pub struct Signals {
    waiting: Vec<Signal>,
    /// These two are used only during a delivery. The audiences are in order of address.
    audiences: Vec<Audience>,
    receivers: Vec<Receiver>,
}

impl Signals {
    pub fn send(&mut self, signal: Signal) {
        self.waiting.push(signal);
    }

    #[inline]
    pub fn are_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Starts the routines of all the signals that wait. Each search of the bullets counts as `work`.
    ///
    /// If there is no room for so many threads, each instruction reaches each bullet only once.
    pub fn deliver(&mut self, pools: &Pools, dispatcher: &mut Dispatcher<'_>, work: &mut u64) {
        let program = dispatcher.env.level.program();
        let mut thread_count = dispatcher.scheduler.len();
        for index in 0..self.waiting.len() {
            let signal = self.waiting[index];
            if let Err(place) = self.audience_of(signal) {
                *work += pools.count() as u64;
                if *work > MAX_WORK_PER_FRAME {
                    dispatcher.report(signal.source, ProblemKind::TooMuchWork);
                    self.waiting.truncate(index);
                    break;
                }
                let audience = self.find_audience(signal, pools, program);
                self.audiences.insert(place, audience);
            }
            thread_count += self.receivers_of(signal, program).len();
        }

        let has_room = thread_count <= MAX_THREADS;
        for &signal in &self.waiting {
            let (_, routine) = signal.tag_and_routine(program);
            let range = self.receivers_of(signal, program);
            let receivers = &mut self.receivers[range];
            let skipped = if has_room {
                0
            } else {
                receivers.partition_point(|receiver| receiver.is_reached)
            };
            if skipped > 0 {
                dispatcher.report(signal.source, ProblemKind::TooManySignals);
            }
            for receiver in &mut receivers[skipped..] {
                let handler = SignalHandler { routine, source: signal.source };
                dispatcher.start_handler(pools, receiver.at, handler, dispatcher.env.frame);
                receiver.is_reached = true;
            }
        }
        self.waiting.clear();
        self.audiences.clear();
        self.receivers.clear();
    }

    /// Returns the index of a signal's audience, or else where that belongs.
    fn audience_of(&self, signal: Signal) -> Result<usize, usize> {
        self.audiences.binary_search_by_key(&signal.address, |audience| audience.address)
    }

    fn find_audience(&mut self, signal: Signal, pools: &Pools, program: &Program) -> Audience {
        let (tag, _) = signal.tag_and_routine(program);
        let first = self.receivers.len();
        for at in pools.rows() {
            let info = &pools[at.team].infos[at.row];
            let tags = &program.emitters[info.emitter as usize].spec.bullet.tags;
            if tags.iter().any(|own| own == tag) {
                let group = signal.group_of(info.source, program);
                self.receivers.push(Receiver { group, id: info.id, at, is_reached: false });
            }
        }
        self.receivers[first..].sort_unstable_by_key(|receiver| (receiver.group, receiver.id));
        Audience { address: signal.address, receivers: first..self.receivers.len() }
    }

    /// Returns the part of the list of receivers that a signal is for, and that was born before it.
    fn receivers_of(&self, signal: Signal, program: &Program) -> Range<usize> {
        let Ok(audience) = self.audience_of(signal) else { return 0..0 };
        let all = &self.audiences[audience].receivers;
        let group = signal.group_of(signal.sender, program);
        let place_of = |id: Id| {
            let is_before = |receiver: &Receiver| (receiver.group, receiver.id) < (group, id);
            all.start + self.receivers[all.clone()].partition_point(is_before)
        };
        place_of(Id(0))..place_of(signal.first_unborn)
    }
}
