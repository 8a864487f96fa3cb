//! What each instruction does.

use super::runner::Nest;
use super::shooter::Shooter;
use super::{Runner, Script};

use crate::collision::{Capsule, Detection, Sweep};
use crate::pattern::{Arrival, Look, Op, SourceRef, Trigger};
use crate::sim::event::ProblemKind;
use crate::sim::pool::Flag;
use crate::value::{MAX_ARGUMENTS, MAX_NESTING, Scope, SpawnContext};

/// A program that runs this many instructions without waiting is taken to be stuck.
const MAX_OPS_WITHOUT_WAIT: u32 = 100_000;

const WALL_MARGIN_PX: f32 = 1.0;

/// What follows an instruction.
enum Flow {
    Wait(u32),
    End,
}

impl<'a> Script<'a> {
    /// Runs up to the next wait, and says whether the program goes on after it.
    pub(super) fn resume(&mut self, runner: &mut Runner) -> bool {
        // Most steps change the flight, and reading it is cheaper once it is awake.
        self.world.flight_mut(runner.owner);
        let Some(mut shooter) =
            self.world.shooter(runner.owner).filter(|shooter| !self.has_vanished(shooter))
        else {
            return false;
        };
        let mut scope = Scope {
            pass: runner.pass(),
            ..Scope::new(self.frame_context, runner.spawn_context, shooter.pose)
        };
        let mut has_just_woken = true;
        for _ in 0..MAX_OPS_WITHOUT_WAIT {
            let op = &self.scene.program.ops[runner.address];
            runner.address = runner.address + 1;
            scope.last = runner.gun.last;
            let flow = match self.execute(op, runner, &mut shooter, &mut scope) {
                _ if matches!(op, Op::NextFrame) && !has_just_woken => {
                    runner.late = runner.late.saturating_add(1);
                    Flow::Wait(1)
                }
                Flow::Wait(frames) => {
                    let made_up = frames.min(runner.late);
                    runner.late -= made_up;
                    Flow::Wait(frames - made_up)
                }
                Flow::End => Flow::End,
            };
            has_just_woken &= matches!(op, Op::Next(_) | Op::Return | Op::Jump(_));
            self.world.report_fault(self.frame_context, runner.author);
            match flow {
                _ if !self.spend(1, runner.author) => return false,
                Flow::Wait(0) => {}
                Flow::Wait(frames) => {
                    runner.wake_frame = self.world.frame.saturating_add(frames);
                    runner.spawn_context = scope.spawn_context;
                    return runner.wake_frame > self.world.frame;
                }
                Flow::End => return false,
            }
        }
        self.world.report(runner.author, ProblemKind::NeverWaits);
        false
    }

    fn execute(
        &mut self,
        op: &Op,
        runner: &mut Runner,
        shooter: &mut Shooter,
        scope: &mut Scope<'a>,
    ) -> Flow {
        match op {
            Op::Start(frame) => return Flow::Wait(scope.count(frame).saturating_sub(1)),
            Op::Wait(frames) => return Flow::Wait(scope.count(frames)),
            Op::Until(arrival) => {
                runner.address -=
                    if self.has_arrived(arrival, shooter, &mut runner.edge_frame, scope) {
                        0
                    } else {
                        2
                    }
            }
            Op::Cue(cue) => self.send_cue(*cue, shooter),
            Op::Repeat { times, end } => match times.as_ref().map(|times| scope.count(times)) {
                Some(0) => runner.address = *end,
                times => {
                    runner.nests.push(Nest::Loop { pass: 0, times });
                    scope.pass = 0;
                }
            },
            Op::Next(start) => {
                if let Some(Nest::Loop { pass, times }) = runner.nests.pop()
                    && times.is_none_or(|times| pass + 1 < times)
                {
                    runner.nests.push(Nest::Loop { pass: pass.saturating_add(1), times });
                    runner.address = *start;
                }
                scope.pass = runner.pass();
            }
            Op::JumpUnless { condition, to } => {
                if scope.number(condition) == 0.0 {
                    runner.address = *to;
                }
            }
            Op::Jump(to) => runner.address = *to,
            Op::NextFrame => {}
            Op::Call { routine, arguments, alongside: false } => {
                return self.call(*routine, scope.arguments(arguments), runner, scope);
            }
            Op::Call { routine, arguments, alongside: true } => {
                let arguments = scope.arguments(arguments);
                let frame = self.world.frame;
                let spawn_context = SpawnContext {
                    arguments,
                    random: scope.spawn_context.random.split(),
                    ..scope.spawn_context
                };
                self.world.start(Runner::new(
                    runner.owner,
                    runner.author,
                    self.scene.program.routines[*routine],
                    spawn_context,
                    frame,
                ));
            }
            Op::Return => match runner.nests.pop() {
                Some(Nest::Call { return_to, arguments }) => {
                    (runner.address, scope.spawn_context.arguments) =
                        (return_to as usize, arguments)
                }
                _ => return Flow::End,
            },
            Op::Fire(emitter) => {
                self.fire(*emitter, shooter, &mut runner.gun, *scope);
                if runner.is_emitter {
                    scope.spawn_context.volley = runner.gun.volleys;
                }
            }
            // A stream of its own gives a random limit the same value every time.
            Op::EndAfter(volleys)
                if runner.gun.volleys >= scope.branch(u64::MAX).count(volleys) =>
            {
                return Flow::End;
            }
            Op::EndAfter(_) => {}
            Op::Unlock => runner.gun.is_locked = false,
            Op::Speed(_) | Op::Accelerate(_) | Op::Turn(_) | Op::Drift(_) | Op::Glide(_) => {
                return Flow::Wait(self.steer(op, shooter, runner, scope));
            }
            Op::Look(look) => self.change_look(look, shooter, scope),
            Op::Signal { tag, routine } => self.signal(tag, *routine, runner.author),
            Op::Vanish => self.vanish(shooter),
        }
        Flow::Wait(0)
    }

    fn call(
        &mut self,
        routine: usize,
        arguments: [f32; MAX_ARGUMENTS],
        runner: &mut Runner,
        scope: &mut Scope<'_>,
    ) -> Flow {
        let is_tail_call = matches!(self.scene.program.ops[runner.address], Op::Return);
        if !is_tail_call {
            if runner.nests.iter().filter(|nest| matches!(nest, Nest::Call { .. })).count()
                == MAX_NESTING
            {
                self.world.report(runner.author, ProblemKind::CallsTooDeep);
                return Flow::End;
            }
            runner.nests.push(Nest::Call {
                return_to: runner.address as u32,
                arguments: scope.spawn_context.arguments,
            });
        }
        runner.address = self.scene.program.routines[routine];
        scope.spawn_context.arguments = arguments;
        Flow::Wait(0)
    }

    fn has_arrived(
        &self,
        arrival: &Arrival,
        shooter: &Shooter,
        edge_frame: &mut u32,
        scope: &mut Scope<'_>,
    ) -> bool {
        let position = shooter.pose.position;
        let last_move = self.world.last_move_of(shooter.owner).unwrap_or_default();
        match arrival {
            Arrival::Near(distance) => {
                let way = Capsule { ends: [position - last_move, position], radius: 0.0 };
                let target = shooter.pose.target;
                way.nearest(target).centre.distance(target) <= scope.number(distance)
            }
            Arrival::Edge => {
                let [was_in, is_in, will_be_in] = [-1.0, 0.0, 1.0]
                    .map(|moves| self.world.progress.field.contains(position + last_move * moves));
                // A curving path may leave when its next move did not look like it.
                let leaves = if is_in { !will_be_in } else { was_in }
                    && (*edge_frame == 0 || self.world.frame - *edge_frame > 1);
                *edge_frame = if leaves { self.world.frame } else { *edge_frame };
                leaves
            }
            Arrival::Wall => {
                // The margin allows for a path that curves or speeds up.
                let radius = self
                    .world
                    .row_of(shooter.owner)
                    .map_or(0.0, |(team, row)| self.world.pools[team as usize].radii[row]);
                let next = Sweep::whole_frame(
                    position,
                    radius + WALL_MARGIN_PX,
                    last_move + self.world.progress.scroll,
                );
                self.scene.terrain.impact(&next, Detection::Swept).is_some()
            }
        }
    }

    /// On this frame, and so it is still there to be found. An enemy's programs all finish the frame.
    fn has_vanished(&self, shooter: &Shooter) -> bool {
        self.world.row_of(shooter.owner).is_some_and(|(team, row)| {
            self.world.pools[team as usize].details[row].flags.has(Flag::Doomed)
        })
    }

    fn change_look(&mut self, look: &Look, shooter: &Shooter, scope: &mut Scope<'_>) {
        let Some((team, row)) = self.world.row_of(shooter.owner) else {
            return;
        };
        let pool = &mut self.world.pools[team as usize];
        let mut update =
            |old: f32, new: &Option<_>| new.as_ref().map_or(old, |value| scope.number(value));
        pool.details[row].size = update(pool.details[row].size, &look.size);
        pool.radii[row] = update(pool.radii[row], &look.radius);
        if let Some(colour) = look.colour {
            pool.details[row].colour = colour;
            pool.details[row].flags.set(Flag::ColouredByAge, false);
        }
        if let Some(flight) = pool.flight_mut(row) {
            flight.shape = look.shape.or(flight.shape);
        }
    }

    fn signal(&mut self, tag: &str, routine: usize, author: SourceRef) {
        if self.spend(self.world.bullet_count() as u64, author) {
            self.world.signal_bullets(&self.scene.program, tag, self.world.frame, |_| {
                Some((author, routine))
            });
        }
    }

    /// A bullet's other programs stop at once, and this one at its next wait.
    fn vanish(&mut self, shooter: &Shooter) {
        match self.world.row_of(shooter.owner) {
            Some((team, row)) if self.world.pools[team as usize].doom(row) => {
                self.world.set_off_children(&self.scene.program, team, row, Trigger::End, |_| {});
            }
            Some(_) => {}
            None => self.world.end_enemy(&self.scene.program, shooter.owner.id),
        }
        self.fire_afterbursts();
    }
}
