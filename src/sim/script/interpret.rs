//! What each instruction does.

use super::runner::Nest;
use super::shooter::Shooter;
use super::{Runner, Script};
use crate::math::{shorter_turn_deg, vec2};
use crate::pattern::{Aim, Author, Look, Op, Trigger};
use crate::schema::value::{Lineage, MAX_ARGUMENTS, MAX_NESTING, Scope};
use crate::sim::Team;
use crate::sim::event::ProblemKind;
use crate::sim::pool::Flag;

/// A program that runs this many instructions without waiting is taken to be stuck.
const MAX_OPS_WITHOUT_WAIT: u32 = 100_000;

/// What follows an instruction.
enum Flow {
    Wait(u32),
    End,
}

impl<'a> Script<'a> {
    /// Runs up to the next wait, and says whether the program goes on after it.
    pub(super) fn resume(&mut self, runner: &mut Runner) -> bool {
        let Some(mut shooter) =
            self.world.shooter(runner.owner).filter(|shooter| !self.has_vanished(shooter))
        else {
            return false;
        };
        let mut scope =
            Scope { pass: runner.pass(), ..Scope::new(self.ambient, runner.lineage, shooter.pose) };
        for _ in 0..MAX_OPS_WITHOUT_WAIT {
            runner.address += 1;
            let flow = self.execute(
                &self.scene.program.ops[runner.address - 1],
                runner,
                &mut shooter,
                &mut scope,
            );
            self.world.report_fault(self.ambient, runner.author);
            match flow {
                _ if !self.spend(1, runner.author) => return false,
                Flow::Wait(0) => {}
                Flow::Wait(frames) => {
                    (runner.wake_frame, runner.lineage) =
                        (self.world.frame.saturating_add(frames), scope.lineage);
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
            Op::Call { routine, arguments } => {
                let mut passed = [0.0; MAX_ARGUMENTS];
                passed
                    .iter_mut()
                    .zip(arguments)
                    .for_each(|(slot, value)| *slot = scope.number(value));
                return self.call(*routine, passed, runner, scope);
            }
            Op::Return => match runner.nests.pop() {
                Some(Nest::Call { return_to, arguments }) => {
                    (runner.address, scope.lineage.arguments) = (return_to as usize, arguments)
                }
                _ => return Flow::End,
            },
            Op::Fire(emitter) => {
                self.fire(*emitter, shooter, &mut runner.gun, *scope);
                if runner.is_emitter {
                    scope.lineage.volley = runner.gun.volleys;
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
            Op::Speed(_) | Op::Turn(_) | Op::Drift(_) | Op::Glide(_) => {
                let frames = self.steer(op, shooter, scope);
                *shooter = self.world.shooter(runner.owner).unwrap_or(*shooter);
                scope.pose = shooter.pose;
                return Flow::Wait(frames);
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
                arguments: scope.lineage.arguments,
            });
        }
        (runner.address, scope.lineage.arguments) =
            (self.scene.program.routines[routine], arguments);
        Flow::Wait(0)
    }

    /// Starts a change of motion, and returns how long to wait for it.
    fn steer(&mut self, op: &Op, shooter: &Shooter, scope: &mut Scope<'_>) -> u32 {
        let mirrored = vec2(shooter.handedness, 1.0);
        let aim_deg = match op {
            Op::Turn(turn) => {
                self.aim_deg(&turn.aim, shooter, shooter.pose.position, scope, |_| {
                    shooter.pose.speed
                })
            }
            _ => 0.0,
        };
        let (frames, waits) = match op {
            Op::Speed(change) => (scope.count(&change.frames), change.waits),
            Op::Turn(turn) => (scope.count(&turn.frames), turn.waits),
            Op::Drift(drift) => (scope.count(&drift.frames), drift.waits),
            Op::Glide(glide) => (scope.count(&glide.frames), glide.waits),
            _ => (0, false),
        };
        match (op, self.world.flight_mut(shooter.owner)) {
            (Op::Speed(change), Some(flight)) => {
                flight.change_speed(scope.number(&change.to), frames)
            }
            (Op::Turn(turn), Some(flight)) => {
                let offset_deg = scope.number(&turn.offset) * shooter.handedness;
                // A turn from its own heading goes the way that it says, however far.
                let by_deg = if turn.aim == Aim::Heading {
                    offset_deg
                } else {
                    shorter_turn_deg(flight.heading_deg(), aim_deg + offset_deg)
                };
                flight.turn(by_deg, frames);
            }
            (Op::Drift(drift), Some(flight)) => flight.change_drift(
                vec2(scope.number(&drift.x), scope.number(&drift.y)) * mirrored,
                frames,
            ),
            (Op::Glide(glide), Some(flight)) => {
                let goal =
                    flight.home + vec2(scope.number(&glide.x), scope.number(&glide.y)) * mirrored;
                flight.glide(goal - shooter.pose.position, frames, glide.ease);
            }
            _ => {}
        }
        if waits { frames } else { 0 }
    }

    fn bullet_of(&self, shooter: &Shooter) -> Option<(Team, usize)> {
        let (team, key) = shooter.owner.flight?;
        Some((team, self.world.pools[team as usize].row_of(key, shooter.owner.id)?))
    }

    /// On this frame, and so it is still there to be found.
    fn has_vanished(&self, shooter: &Shooter) -> bool {
        match self.bullet_of(shooter) {
            Some((team, row)) => {
                self.world.pools[team as usize].details[row].flags.has(Flag::Doomed)
            }
            None => self
                .world
                .enemy_row(shooter.owner.id)
                .is_some_and(|row| !self.world.enemies[row].is_alive()),
        }
    }

    fn change_look(&mut self, look: &Look, shooter: &Shooter, scope: &mut Scope<'_>) {
        let Some((team, row)) = self.bullet_of(shooter) else {
            return;
        };
        let pool = &mut self.world.pools[team as usize];
        let mut update =
            |old: f32, new: &Option<_>| new.as_ref().map_or(old, |value| scope.number(value));
        (pool.details[row].size, pool.radii[row]) =
            (update(pool.details[row].size, &look.size), update(pool.radii[row], &look.radius));
        if let Some(colour) = look.colour {
            pool.details[row].colour = colour;
            pool.details[row].flags.set(Flag::ColouredByAge, false);
        }
        if let Some(flight) = pool.flight_mut(row) {
            flight.shape = look.shape.or(flight.shape);
        }
    }

    fn signal(&mut self, tag: &str, routine: usize, author: Author) {
        let (program, frame) = (&self.scene.program, self.world.frame);
        if !self.spend(self.world.bullet_count() as u64, author) {
            return;
        }
        // The heap puts them in order of id. Past the limit on programs, the pools' order decides.
        for team in Team::ALL {
            for row in 0..self.world.pools[team as usize].len() {
                let pool = &self.world.pools[team as usize];
                if let Some(flight) = pool.flight(row)
                    && program.emitters[pool.details[row].emitter as usize]
                        .spec
                        .bullet
                        .tags
                        .iter()
                        .any(|own| own == tag)
                {
                    let lineage = Lineage {
                        random: flight.lineage.random.branch(!u64::from(frame)),
                        ..flight.lineage
                    };
                    self.world.start(Runner::new(
                        pool.owner(team, row),
                        author,
                        program.routines[routine],
                        lineage,
                        frame,
                    ));
                }
            }
        }
    }

    /// Its other programs stop at once, and this one at its next wait.
    fn vanish(&mut self, shooter: &Shooter) {
        match self.bullet_of(shooter) {
            Some((team, row)) if self.world.pools[team as usize].doom(row) => {
                self.world.set_off_children(&self.scene.program, team, row, Trigger::End, |_| {});
            }
            Some(_) => {}
            None => self.world.end_enemy(&self.scene.program, shooter.owner.id),
        }
        self.fire_afterbursts();
    }
}
