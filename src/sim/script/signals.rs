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
}

impl Signal {
    /// Returns its tag, and the index of its routine.
    fn tag_and_routine(self, program: &Program) -> (&str, usize) {
        match &program.ops[self.address] {
            Op::Signal { tag, routine } => (tag, *routine),
            _ => unreachable!("only a signal's instruction sends one"),
        }
    }
}

/// A bullet that has a signal's tag.
#[derive(Clone, Copy, Debug)]
struct Receiver {
    id: Id,
    at: BulletRow,
}

/// The bullets that one instruction's signals can reach.
#[derive(Clone, Debug)]
struct Audience {
    address: usize,
    /// Its part of the list of receivers, which is in order of id.
    receivers: Range<usize>,
    /// How many of those have been given its routine.
    reached: usize,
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
                let audience = self.find_audience(signal, pools, dispatcher.env.level.program());
                self.audiences.insert(place, audience);
            }
            thread_count += self.receivers_of(signal).len();
        }

        let has_room = thread_count <= MAX_THREADS;
        for &signal in &self.waiting {
            let (_, routine) = signal.tag_and_routine(dispatcher.env.level.program());
            let Ok(audience) = self.audience_of(signal) else { continue };
            let receivers = self.receivers_of(signal);
            let skipped = if has_room { 0 } else { self.audiences[audience].reached };
            if skipped > 0 {
                dispatcher.report(signal.source, ProblemKind::TooManySignals);
            }
            for receiver in &receivers[skipped..] {
                let handler = SignalHandler { routine, source: signal.source };
                dispatcher.start_handler(pools, receiver.at, handler, dispatcher.env.frame);
            }
            self.audiences[audience].reached = receivers.len();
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
                self.receivers.push(Receiver { id: info.id, at });
            }
        }
        self.receivers[first..].sort_unstable_by_key(|receiver| receiver.id);
        Audience { address: signal.address, receivers: first..self.receivers.len(), reached: 0 }
    }

    /// Returns those of its audience that were born before a signal.
    fn receivers_of(&self, signal: Signal) -> &[Receiver] {
        let Ok(audience) = self.audience_of(signal) else { return &[] };
        let all = &self.receivers[self.audiences[audience].receivers.clone()];
        &all[..all.partition_point(|receiver| receiver.id < signal.first_unborn)]
    }
}
