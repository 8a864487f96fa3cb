//! Runs the threads of a frame, and says what each instruction does.

use std::collections::BTreeSet;

use super::context::ScriptContext;
use super::shooter::{Shooter, exists, last_move_of};
use super::signals::Signal;
use super::steer::Steering;
use super::thread::{ScriptThread, StackFrame, ThreadSlots};
use super::volley::{fire, fire_pending};
use crate::collision::{Capsule, Detection, Sweep};
use crate::level::Level;
use crate::math::Vec2;
use crate::pattern::{Arrival, Look, Op, Trigger};
use crate::sim::bullets::pool::{BulletFlags, BulletRow};
use crate::sim::events::Event;
use crate::sim::ids::{Handle, Id, Team};
use crate::sim::limits::{MAX_OPS_WITHOUT_WAIT, MAX_OPS_WITHOUT_WAIT_ONCE_STUCK};
use crate::sim::problems::ProblemKind;
use crate::sim::streams;
use crate::value::{MAX_NESTING, Scope, SpawnContext, Value};

/// A wait for a wall ends this much early, to allow for a path that curves or speeds up.
const WALL_MARGIN_PX: f32 = 1.0;
/// The instructions that go round while an `Until` waits: a wait of one frame, and itself.
const UNTIL_LOOP_OPS: usize = 2;

/// Runs one frame of all the scripts: it ends the bullets whose lifetime is over, fires the volleys
/// that have been triggered, and gives each thread that is due its turn.
pub fn run_frame(context: &mut ScriptContext<'_>, slots: &mut ThreadSlots) {
    let frame = context.env.frame;
    end_expired_bullets(context);
    fire_pending(context);

    let mut ending_guests = BTreeSet::new();
    context.dispatcher.scheduler.begin_frame(frame, first_bullet(context.env.level), slots);
    while let Some(slot) = next_turn(context, slots) {
        let thread = slots[slot].as_mut().expect("a scheduled slot holds a thread");
        match resume(context, thread) {
            Some(wake_frame) => context.dispatcher.scheduler.sleep(slot, wake_frame),
            None => {
                if let Some(guest) = thread.guest_at_work() {
                    ending_guests.insert(guest);
                }
                context.dispatcher.scheduler.finish(slot, slots);
            }
        }
    }
    if !ending_guests.is_empty() {
        announce_ends(ending_guests, slots, context);
    }

    let pools = &mut context.bullets.pools;
    for team in Team::ALL {
        pools[team].remove_dead();
    }
    context.dispatcher.scheduler.purge_orphans(slots, |owner| exists(owner, context.actors, pools));
}

/// Tells the game of those guests, among some that have had a thread end, that have none left at work.
#[cold]
fn announce_ends(mut guests: BTreeSet<Id>, slots: &ThreadSlots, context: &mut ScriptContext<'_>) {
    for guest in slots.iter().flatten().filter_map(ScriptThread::guest_at_work) {
        guests.remove(&guest);
    }
    context.ledger.events.extend(guests.into_iter().map(|guest| Event::PatternsEnded { guest }));
}

/// Returns the slot of the next thread to run. Signals are delivered before any bullet has its turn,
/// which comes after those of the player and the map's enemies.
#[inline]
fn next_turn(context: &mut ScriptContext<'_>, slots: &mut ThreadSlots) -> Option<usize> {
    let frame = context.env.frame;
    if context.signals.are_waiting() {
        let next_owner = context.dispatcher.scheduler.next_owner(frame, slots);
        if next_owner.is_none_or(|owner| owner >= first_bullet(context.env.level)) {
            let pools = &context.bullets.pools;
            context.signals.deliver(pools, &mut context.dispatcher, &mut context.work);
        }
    }
    context.dispatcher.scheduler.next_turn(frame, slots)
}

/// Returns the lowest id that a bullet can have. The player and the map's entities come before it.
fn first_bullet(level: &Level) -> Id {
    Id(level.spawn_table().id_count)
}

fn end_expired_bullets(context: &mut ScriptContext<'_>) {
    let pools = &mut context.bullets.pools;
    for team in Team::ALL {
        pools[team].mark_expired(context.env.frame);
        for row in pools[team].dead_rows() {
            let at = BulletRow { team, row };
            context.dispatcher.trigger_children(at, Trigger::End, context.actors, pools, |_| {});
        }
        pools[team].remove_dead();
    }
}

/// Runs a thread up to its next wait. Returns the frame on which it goes on, unless it is over.
fn resume(context: &mut ScriptContext<'_>, thread: &mut ScriptThread) -> Option<u32> {
    let pools = &mut context.bullets.pools;
    let shooter = Shooter::wake(thread.owner, context.env.level, context.actors, pools)?;
    if let Some(placing) = context.actors.guests.placing_of(thread.owner) {
        thread.spawn_context.placing = placing;
    }
    let scope = Scope {
        pass: thread.iteration(),
        last: thread.gun.last,
        ..Scope::new(context.frame_context, thread.spawn_context, shooter.pose)
    };
    Interpreter { context, thread, shooter, scope, jumps_run: 0 }.run()
}

/// What follows an instruction.
enum Flow {
    /// The thread goes on after this many frames, or at once for none.
    Wait(u32),
    End,
}

impl Flow {
    const CONTINUE: Self = Self::Wait(0);
}

/// One turn of one thread.
struct Interpreter<'turn, 'a> {
    context: &'turn mut ScriptContext<'a>,
    thread: &'turn mut ScriptThread,
    shooter: Shooter,
    scope: Scope<'a>,
    /// How many of this turn's instructions have only led to another one.
    jumps_run: u32,
}

impl<'a> Interpreter<'_, 'a> {
    /// Runs instructions until one waits. Returns the frame on which to go on, if there is one.
    fn run(&mut self) -> Option<u32> {
        let ops = self.context.env.level.program().ops.as_slice();
        let frame_context = self.context.frame_context;
        let source = self.thread.source;
        let mut ops_run = 0;
        loop {
            if ops_run >= MAX_OPS_WITHOUT_WAIT_ONCE_STUCK && self.is_stuck(ops_run) {
                return None;
            }
            let op = &ops[self.thread.address];
            if let Some(log) = &mut self.context.log {
                log.add_step(op, self.thread);
            }
            self.thread.address += 1;
            let flow = self.execute(op, ops_run);
            self.context.dispatcher.report_fault(frame_context, source);
            if !self.context.spend(1, source) {
                return None;
            }
            match flow {
                Flow::Wait(0) => ops_run += 1,
                Flow::Wait(frames) => return self.suspend(frames),
                Flow::End => return None,
            }
        }
    }

    /// Whether it must be stopped, now that it has run so many instructions without a wait.
    #[cold]
    fn is_stuck(&mut self, ops_run: u32) -> bool {
        if ops_run == MAX_OPS_WITHOUT_WAIT {
            self.context.dispatcher.report(self.thread.source, ProblemKind::NeverWaits);
            return true;
        }
        ops_run == MAX_OPS_WITHOUT_WAIT_ONCE_STUCK && self.is_stuck_like_another()
    }

    /// Whether it is in an endless loop, and another thread of its source has got stuck. Without
    /// this, each bullet of a volley would use up all the instructions that a turn may take.
    fn is_stuck_like_another(&self) -> bool {
        self.thread.is_in_endless_loop()
            && self.context.dispatcher.problems.has(self.thread.source, ProblemKind::NeverWaits)
    }

    /// Saves the thread for its next turn, and returns that frame unless the clock has run out.
    fn suspend(&mut self, frames: u32) -> Option<u32> {
        let now = self.context.env.frame;
        let wake_frame = now.saturating_add(frames);
        self.thread.wake_frame = wake_frame;
        self.thread.spawn_context = self.scope.spawn_context;
        self.thread.gun.last = self.scope.last;
        (wake_frame > now).then_some(wake_frame)
    }

    /// Waits for some frames, less those that the thread is running late.
    #[inline(always)]
    fn wait(&mut self, frames: u32) -> Flow {
        if self.thread.late_frames == 0 {
            return Flow::Wait(frames);
        }
        let made_up = frames.min(self.thread.late_frames);
        self.thread.late_frames -= made_up;
        Flow::Wait(frames - made_up)
    }

    /// Runs one instruction, after `ops_run` others in this turn.
    #[inline(always)]
    fn execute(&mut self, op: &Op, ops_run: u32) -> Flow {
        match op {
            Op::Start(frame) => {
                let frames = self.scope.count(frame).saturating_sub(1);
                return self.wait(frames);
            }
            Op::Wait(frames) => {
                let frames = self.scope.count(frames);
                return self.wait(frames);
            }
            // It waits only if something has been done on this frame.
            Op::NextFrame if ops_run == self.jumps_run => {}
            Op::NextFrame => {
                self.thread.late_frames = self.thread.late_frames.saturating_add(1);
                return Flow::Wait(1);
            }
            Op::Until(arrival) => {
                if !self.has_arrived(arrival) {
                    self.thread.address -= UNTIL_LOOP_OPS;
                }
            }
            Op::Repeat { times, end } => self.begin_loop(times.as_ref(), *end),
            Op::Next(start) => {
                self.end_iteration(*start);
                self.jumps_run += 1;
            }
            Op::Jump(to) => {
                self.thread.address = *to;
                self.jumps_run += 1;
            }
            Op::JumpUnless { condition, to } => {
                if self.scope.number(condition) == 0.0 {
                    self.thread.address = *to;
                }
            }
            Op::Call { routine, arguments, alongside: false } => {
                return self.call(*routine, arguments);
            }
            Op::Call { routine, arguments, alongside: true } => {
                self.call_alongside(*routine, arguments);
            }
            Op::Return => return self.return_from_call(),
            Op::Fire(emitter) => {
                self.thread.gun.last = self.scope.last;
                fire(self.context, *emitter, &self.shooter, &mut self.thread.gun, &self.scope);
                self.scope.last = self.thread.gun.last;
                if self.thread.is_emitter {
                    self.scope.spawn_context.volley = self.thread.gun.volleys;
                }
            }
            Op::EndAfter(volleys) => {
                // A stream of its own gives a random limit the same value every time.
                let limit = self.scope.branch(streams::VOLLEY_LIMIT).count(volleys);
                if self.thread.gun.volleys >= limit {
                    return Flow::End;
                }
            }
            Op::Unlock => self.thread.gun.is_locked = false,
            Op::Speed(step) => return self.steer(|steering| steering.change_speed(step)),
            Op::Accelerate(step) => return self.steer(|steering| steering.accelerate(step)),
            Op::Turn(step) => return self.steer(|steering| steering.turn(step)),
            Op::Drift(step) => return self.steer(|steering| steering.drift(step)),
            Op::Glide(step) => return self.steer(|steering| steering.glide(step)),
            Op::Look(look) => self.change_look(look),
            Op::Cue(cue) => self.context.send_cue(*cue, &self.shooter),
            Op::Signal { .. } => self.signal(),
            Op::Vanish => self.vanish(),
        }
        Flow::CONTINUE
    }

    /// Starts a change of the owner's motion, and waits for as long as that says.
    #[inline(always)]
    fn steer(&mut self, start: impl FnOnce(Steering<'_, 'a>) -> u32) -> Flow {
        let Self { context, thread, shooter, scope, .. } = self;
        let frames = start(Steering { context, thread, shooter, scope });
        self.wait(frames)
    }

    /// Opens a loop or, if it is to run no times, jumps to its `end`.
    fn begin_loop(&mut self, times: Option<&Value>, end: usize) {
        let times = times.map(|times| self.scope.count(times));
        if times == Some(0) {
            self.thread.address = end;
        } else {
            self.thread.stack.push(StackFrame::Loop { iteration: 0, times });
            self.scope.pass = 0;
        }
    }

    /// Goes back to the `start` of the innermost loop, or closes it after its last iteration.
    fn end_iteration(&mut self, start: usize) {
        if let Some(StackFrame::Loop { iteration, times }) = self.thread.stack.last_mut()
            && times.is_none_or(|times| *iteration + 1 < times)
        {
            *iteration = iteration.saturating_add(1);
            self.thread.address = start;
            self.scope.pass = *iteration;
        } else {
            self.thread.stack.pop();
            self.scope.pass = self.thread.iteration();
        }
    }

    fn call(&mut self, routine: usize, arguments: &[Value]) -> Flow {
        let program = self.context.env.level.program();
        let arguments = self.scope.arguments(arguments);
        // A tail call takes no stack, so a routine may end by calling itself for ever.
        let is_tail_call = matches!(program.ops[self.thread.address], Op::Return);
        if !is_tail_call {
            if self.thread.call_depth() == MAX_NESTING {
                self.context.dispatcher.report(self.thread.source, ProblemKind::CallsTooDeep);
                return Flow::End;
            }
            self.thread.stack.push(StackFrame::Call {
                return_to: self.thread.address as u32,
                arguments: self.scope.spawn_context.arguments,
            });
        }
        self.thread.address = program.routines[routine];
        self.scope.spawn_context.arguments = arguments;
        Flow::CONTINUE
    }

    /// Starts a routine as a thread of its own, on this frame.
    #[inline(never)]
    fn call_alongside(&mut self, routine: usize, arguments: &[Value]) {
        // A thread runs one instruction even past the limit, which must not start yet another.
        if !self.context.spend(0, self.thread.source) {
            return;
        }
        let env = self.context.env;
        let arguments = self.scope.arguments(arguments);
        let random = self.scope.spawn_context.random.split();
        let spawn_context = SpawnContext { random, arguments, ..self.scope.spawn_context };
        let address = env.level.program().routines[routine];
        let ScriptThread { owner, source, .. } = *self.thread;
        self.context.dispatcher.start(ScriptThread::new(
            owner,
            source,
            address,
            spawn_context,
            env.frame,
        ));
    }

    /// Goes back to the caller, or ends the thread if there is none.
    fn return_from_call(&mut self) -> Flow {
        let Some(StackFrame::Call { return_to, arguments }) = self.thread.stack.pop() else {
            return Flow::End;
        };
        self.thread.address = return_to as usize;
        self.scope.spawn_context.arguments = arguments;
        self.jumps_run += 1;
        Flow::CONTINUE
    }

    /// Returns where the owner is, if it is a bullet.
    fn own_bullet(&self) -> Option<BulletRow> {
        match self.shooter.handle {
            Handle::Bullet(bullet) => self.context.bullets.pools.locate(bullet),
            Handle::Player | Handle::Bomb | Handle::Enemy(_) | Handle::Guest(_) => None,
        }
    }

    /// Whether the owner has got to where an `Until` waits for.
    #[inline(never)]
    fn has_arrived(&mut self, arrival: &Arrival) -> bool {
        let pools = &self.context.bullets.pools;
        let position = self.shooter.pose.position;
        let last_move =
            last_move_of(self.shooter.handle, self.context.actors, pools).unwrap_or_default();
        match arrival {
            Arrival::Near(distance) => {
                let way = Capsule { ends: [position - last_move, position], radius: 0.0 };
                let target = self.shooter.pose.target;
                way.nearest(target).centre.distance(target) <= self.scope.number(distance)
            }
            Arrival::Edge => self.claim_edge_crossing(position, last_move),
            Arrival::Wall => {
                let radius = self.own_bullet().map_or(0.0, |at| pools[at.team].radii[at.row]);
                let over_ground = last_move + self.context.stage.scroll;
                let next_move = Sweep::whole_frame(position, radius + WALL_MARGIN_PX, over_ground);
                self.context.totals.footprint.add(next_move.bounds());
                self.context
                    .stage
                    .walls
                    .collision_map
                    .impact(&next_move, Detection::Swept)
                    .is_some()
            }
        }
    }

    /// Whether the owner is leaving the playfield. Each crossing counts for only one wait.
    fn claim_edge_crossing(&mut self, position: Vec2, last_move: Vec2) -> bool {
        let playfield = self.context.stage.playfield;
        let frame = self.context.env.frame;
        let is_leaving = if playfield.contains(position) {
            !playfield.contains(position + last_move)
        } else {
            // A curving path may leave when its next move did not look like it.
            playfield.contains(position - last_move)
        };
        let is_claimed = self.thread.edge_frame != 0 && frame - self.thread.edge_frame <= 1;
        if !is_leaving || is_claimed {
            return false;
        }
        self.thread.edge_frame = frame;
        true
    }

    /// Changes a bullet's size, hit radius, colour, shape or effects. Other owners ignore it.
    #[inline(never)]
    fn change_look(&mut self, look: &Look) {
        let Some(BulletRow { team, row }) = self.own_bullet() else {
            return;
        };
        let pool = &mut self.context.bullets.pools[team];
        if let Some(size) = &look.size {
            pool.infos[row].size = self.scope.length(size);
            pool.infos[row].flags.insert(BulletFlags::RESIZED);
        }
        if let Some(radius) = &look.radius {
            pool.radii[row] = self.scope.length(radius);
        }
        if let Some(colour) = look.colour {
            pool.infos[row].colour = colour;
            pool.infos[row].flags.remove(BulletFlags::COLOURED_BY_AGE);
            pool.infos[row].flags.insert(BulletFlags::RECOLOURED);
        }
        if let Some(shape) = look.shape
            && let Some(motion) = pool.wake(row)
        {
            motion.shape = Some(shape);
        }
        if look.effects.is_some()
            && let Some(motion) = pool.wake(row)
        {
            motion.effects_address = Some(self.thread.address as u32 - 1);
        }
    }

    /// Sends the signal of the instruction that is being run.
    #[inline(never)]
    fn signal(&mut self) {
        let context = &mut *self.context;
        context.signals.send(Signal {
            address: self.thread.address - 1,
            source: self.thread.source,
            first_unborn: Id(context.ledger.next_id),
            sender: self.scope.spawn_context.source,
        });
        // A bullet may be among the receivers, and go on to start other threads of its own.
        if let Handle::Bullet(_) = self.thread.owner {
            let pools = &context.bullets.pools;
            context.signals.deliver(pools, &mut context.dispatcher, &mut context.work);
        }
    }

    /// Ends a bullet, or an enemy's phase, and fires what waits for that. A bullet's other threads
    /// stop at once, and this one at its next wait.
    #[inline(never)]
    fn vanish(&mut self) {
        let context = &mut *self.context;
        let pools = &mut context.bullets.pools;
        match self.shooter.handle {
            Handle::Bullet(bullet) => {
                if let Some(at) = pools.locate(bullet)
                    && !pools[at.team].has(at.row, BulletFlags::DEAD)
                {
                    pools[at.team].mark_dead(at.row);
                    context.dispatcher.trigger_children(
                        at,
                        Trigger::End,
                        context.actors,
                        pools,
                        |_| {},
                    );
                }
            }
            Handle::Enemy(id) => {
                if let Some(row) = context.actors.enemies.row_of(id) {
                    context.dispatcher.end_enemy_phase(row, context.actors);
                }
            }
            Handle::Player | Handle::Bomb | Handle::Guest(_) => {}
        }
        fire_pending(context);
    }
}
