//! Starts threads and queues volleys, on behalf of any pass.

use serde::{Deserialize, Serialize};

use super::scheduler::Scheduler;
use super::shooter::Shooter;
use super::thread::ScriptThread;
use crate::math::StateHash;
use crate::pattern::{SourceRef, Trigger};
use crate::sim::actors::Actors;
use crate::sim::bullets::pool::{BulletRow, Pools};
use crate::sim::env::Env;
use crate::sim::ids::Handle;
use crate::sim::limits::MAX_PENDING_VOLLEYS;
use crate::sim::problems::{ProblemKind, Problems};
use crate::sim::streams;
use crate::value::{FrameContext, Pose, SpawnContext};

/// A volley that its parent's end, or a wall, has triggered. The parent may be gone before it is fired.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PendingVolley {
    pub(super) shooter: Shooter,
    /// An index into the program's emitters.
    pub(super) emitter: usize,
    pub(super) spawn_context: SpawnContext,
    /// How many were queued before it.
    pub(super) serial: u32,
}

impl PendingVolley {
    pub(super) fn hash(&self) -> StateHash {
        let Self { shooter, emitter: _, spawn_context: _, serial: _ } = self;
        StateHash::default()
            .word(shooter.handle.id().0)
            .vector(shooter.pose.position)
            .float(shooter.pose.heading_deg)
    }
}

/// A routine for a signal to start.
pub struct SignalHandler {
    /// An index into the program's routines.
    pub routine: usize,
    /// What to blame for its problems.
    pub source: SourceRef,
}

/// The part of the script store that may be changed even while a thread runs.
pub struct Dispatcher<'a> {
    pub(super) env: Env<'a>,
    pub(super) scheduler: &'a mut Scheduler,
    pub(super) pending_volleys: &'a mut Vec<PendingVolley>,
    pub(super) problems: &'a mut Problems,
}

impl Dispatcher<'_> {
    pub(super) fn report(&mut self, source: SourceRef, kind: ProblemKind) {
        self.problems.report(&self.env, source, kind);
    }

    /// Blames `source` if an expression has failed since the last call.
    #[inline]
    pub(super) fn report_fault(&mut self, frame_context: &FrameContext, source: SourceRef) {
        self.problems.report_fault(&self.env, frame_context, source);
    }

    /// Starts a thread, or reports that there is no room for it.
    #[inline]
    pub fn start(&mut self, thread: ScriptThread) {
        let source = thread.source;
        if !self.scheduler.start(thread) {
            self.report(source, ProblemKind::TooManyThreads);
        }
    }

    /// Starts those of these emitters that run by their timing. Their frame 1 is `first_frame`.
    #[inline]
    pub(super) fn start_emitters(
        &mut self,
        emitters: &[usize],
        owner: Handle,
        parent: &SpawnContext,
        first_frame: u32,
    ) {
        for &index in emitters {
            let emitter = &self.env.level.program().emitters[index];
            if emitter.spec.timing.trigger != Trigger::Alive || emitter.spec.muted {
                continue;
            }
            let spawn_context = SpawnContext {
                random: parent.random.branch(streams::emitter(emitter.key)),
                parent_index: parent.index,
                volley: 0,
                ..*parent
            };
            let source = SourceRef::Emitter(index);
            let mut thread =
                ScriptThread::new(owner, source, emitter.entry, spawn_context, first_frame);
            thread.is_emitter = true;
            self.start(thread);
        }
    }

    /// Queues a volley from each of these emitters that waits for `trigger`.
    fn trigger_emitters(
        &mut self,
        emitters: &[usize],
        trigger: Trigger,
        shooter: Shooter,
        parent: &SpawnContext,
    ) {
        for &index in emitters {
            let emitter = &self.env.level.program().emitters[index];
            if emitter.spec.timing.trigger != trigger {
                continue;
            }
            let queued = self.pending_volleys.len();
            if queued >= MAX_PENDING_VOLLEYS {
                self.report(SourceRef::Emitter(index), ProblemKind::TooManyThreads);
                continue;
            }
            let random = parent
                .random
                .branch(streams::emitter(emitter.key))
                .branch(streams::frame(self.env.frame));
            self.pending_volleys.push(PendingVolley {
                shooter,
                emitter: index,
                spawn_context: SpawnContext { random, ..*parent },
                serial: queued as u32,
            });
        }
    }

    /// Queues the volleys of a bullet's child emitters that wait for `trigger`. `adjust` may say
    /// where the bullet was at the time.
    #[inline]
    pub fn trigger_children(
        &mut self,
        at: BulletRow,
        trigger: Trigger,
        actors: &Actors,
        pools: &Pools,
        adjust: impl FnOnce(&mut Pose),
    ) {
        let level = self.env.level;
        let pool = &pools[at.team];
        let children = &level.program().emitters[pool.emitter(at.row)].children;
        if !children.is_empty()
            && let Some(motion) = pool.motion(at.row)
            && let Some(mut shooter) =
                Shooter::find(Handle::Bullet(pools.handle(at)), level, actors, pools)
        {
            adjust(&mut shooter.pose);
            self.trigger_emitters(children, trigger, shooter, &motion.spawn_context);
        }
    }

    /// Takes the last hit point of the enemy in this row, and queues the volleys that wait for that.
    /// The clean-up pass then moves it on to its next phase, or removes it.
    pub fn end_enemy_phase(&mut self, row: usize, actors: &mut Actors) {
        let level = self.env.level;
        let shooter = Shooter::of_enemy(&actors.enemies.all[row], level, actors);
        let enemy = &mut actors.enemies.all[row];
        enemy.hit_points = 0.0;
        if let Some(pattern) = enemy.pattern.take() {
            let emitters = &level.program().patterns[pattern].roots;
            self.trigger_emitters(emitters, Trigger::End, shooter, &enemy.motion.spawn_context);
        }
    }

    /// Starts a routine at `frame` on each bullet with this tag, and returns on how many.
    /// `handler_of` is given the index of the bullet's emitter.
    pub fn signal(
        &mut self,
        pools: &Pools,
        tag: &str,
        frame: u32,
        handler_of: impl Fn(usize) -> Option<SignalHandler>,
    ) -> usize {
        let program = self.env.level.program();
        let threads_before = self.scheduler.len();
        // The scheduler puts them in order of id. Past the limit on threads, the pools' order decides.
        for at in pools.rows() {
            let pool = &pools[at.team];
            let emitter = pool.emitter(at.row);
            if program.emitters[emitter].spec.bullet.tags.iter().any(|own| own == tag)
                && let Some(handler) = handler_of(emitter)
            {
                self.start_handler(pools, at, handler, frame);
            }
        }
        self.scheduler.len() - threads_before
    }

    /// Starts a signal's routine on one bullet at `frame`.
    pub(super) fn start_handler(
        &mut self,
        pools: &Pools,
        at: BulletRow,
        SignalHandler { routine, source }: SignalHandler,
        frame: u32,
    ) {
        let Some(inherited) = pools[at.team].spawn_context(at.row) else {
            return;
        };
        let random = inherited.random.branch(streams::interrupt(frame));
        let spawn_context = SpawnContext { random, ..*inherited };
        let owner = Handle::Bullet(pools.handle(at));
        let address = self.env.level.program().routines[routine];
        self.start(ScriptThread::new(owner, source, address, spawn_context, frame));
    }
}
