//! The state of all the running scripts.

use serde::{Deserialize, Serialize};

use super::dispatcher::{Dispatcher, PendingVolley};
use super::parameters::Parameters;
use super::scheduler::{SavedThreads, Scheduler};
use super::signals::Signals;
use super::thread::{ScriptThread, ThreadSlots};
use crate::level::Level;
use crate::math::{StateHash, Vec2};
use crate::pattern::Program;
use crate::sim::env::Env;
use crate::sim::ids::{BulletHandle, Handle};
use crate::sim::problems::Problems;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::value::FrameContext;

/// The threads of a world, the volleys that they have yet to fire, and the patterns' parameters.
#[derive(Clone, Debug)]
pub struct Scripts {
    /// The threads are kept apart from their scheduler, so that one can run in its slot while it
    /// starts others.
    slots: ThreadSlots,
    scheduler: Scheduler,
    pending_volleys: Vec<PendingVolley>,
    /// This is empty between frames.
    signals: Signals,
    pub parameters: Parameters,
}

/// The scripts as a saved world has them.
#[derive(Serialize, Deserialize)]
pub struct SavedScripts {
    threads: SavedThreads,
    pending_volleys: Vec<PendingVolley>,
    parameters: Parameters,
}

impl SavedScripts {
    pub fn of(scripts: &Scripts) -> Self {
        let Scripts { slots, scheduler, pending_volleys, signals: _, parameters } = scripts;
        Self {
            threads: scheduler.save(slots),
            pending_volleys: pending_volleys.clone(),
            parameters: parameters.clone(),
        }
    }

    /// The handles in the result have yet to be given their keys.
    pub fn restore(self) -> Scripts {
        let Self { threads, pending_volleys, parameters } = self;
        Scripts {
            slots: ThreadSlots::default(),
            scheduler: Scheduler::restore(threads),
            pending_volleys,
            signals: Signals::default(),
            parameters,
        }
    }
}

impl Scripts {
    pub fn new(program: &Program) -> Self {
        Self {
            slots: ThreadSlots::default(),
            scheduler: Scheduler::default(),
            pending_volleys: Vec::new(),
            signals: Signals::default(),
            parameters: Parameters::new(program),
        }
    }

    pub fn thread_count(&self) -> usize {
        self.scheduler.len()
    }

    /// Lends out the means to start threads and queue volleys.
    pub fn dispatcher<'a>(
        &'a mut self,
        env: Env<'a>,
        problems: &'a mut Problems,
    ) -> Dispatcher<'a> {
        let (_, _, dispatcher) = self.split(env, problems);
        dispatcher
    }

    /// Lends out the threads and their signals too, for running them.
    pub fn split<'a>(
        &'a mut self,
        env: Env<'a>,
        problems: &'a mut Problems,
    ) -> (&'a mut ThreadSlots, &'a mut Signals, Dispatcher<'a>) {
        let Self { slots, scheduler, pending_volleys, signals, parameters: _ } = self;
        (slots, signals, Dispatcher { env, scheduler, pending_volleys, problems })
    }

    /// Lists the handles that it keeps of bullets.
    pub fn handles_mut(&mut self) -> impl Iterator<Item = &mut BulletHandle> {
        let threads = self.slots.iter_mut().flatten().chain(self.scheduler.new_threads_mut());
        let owners = threads.map(|thread| &mut thread.owner);
        let shooters = self.pending_volleys.iter_mut().map(|volley| &mut volley.shooter.handle);
        owners.chain(shooters).filter_map(Handle::bullet_mut)
    }

    /// Ends every thread that `owner` runs.
    pub(super) fn stop_threads_of(&mut self, owner: Handle) {
        self.scheduler.retain(&mut self.slots, |other| other != owner);
    }

    /// Now and then forgets the parameters of guests that have no bullet or volley left. `sources` are
    /// those of the live guests and bullets.
    pub fn purge_parameters(&mut self, level: &Level, sources: impl Iterator<Item = u32>) {
        let of_volleys = self.pending_volleys.iter().map(|volley| volley.spawn_context.source);
        self.parameters.purge(level, || sources.chain(of_volleys).collect());
    }

    /// Returns what every value sees on this frame, for a player who is not focused. `origin` is
    /// the top left corner of the playfield.
    pub fn frame_context(&self, env: &Env<'_>, origin: Vec2, power: u32) -> FrameContext {
        FrameContext {
            frame: env.frame,
            rank: env.options.rank,
            fixed_random: env.options.fixed_random,
            is_focused: false,
            power: power as f32,
            origin,
            parameters: self.parameters.shared.clone(),
            overrides: self.parameters.overrides(env.level).clone(),
            fault: None.into(),
        }
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        let Self { slots, scheduler, pending_volleys, signals: _, parameters: _ } = self;
        for thread in slots.iter_mut().flatten() {
            thread.renumber(renumbering);
        }
        scheduler.renumber(renumbering);
        for volley in pending_volleys {
            volley.shooter.handle = renumbering.handle(volley.shooter.handle);
            volley.emitter = renumbering.emitter(volley.emitter);
        }
    }

    /// Returns a hash for each thread, pending volley and parameter.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { slots, scheduler, pending_volleys, signals: _, parameters } = self;
        let threads = slots.iter().flatten().chain(scheduler.new_threads());
        threads
            .map(ScriptThread::hash)
            .chain(pending_volleys.iter().map(PendingVolley::hash))
            .chain(parameters.hashes())
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        let Self { slots, scheduler, pending_volleys, signals: _, parameters: _ } = self;
        slots.len() * size_of::<Option<ScriptThread>>()
            + scheduler.bytes()
            + size_of_val(pending_volleys.as_slice())
    }
}
