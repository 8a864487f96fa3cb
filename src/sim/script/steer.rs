//! The steps that change how something moves.

use super::shooter::Shooter;
use super::{Runner, Script};
use crate::math::{turn_over_top_deg, vec2, within_turn_deg};
use crate::pattern::{Accelerate, Aim, ChangeSpeed, Drift, Op, Turn};
use crate::sim::flight::Ramp;
use crate::value::Scope;

impl Script<'_> {
    /// Starts a change of motion, and returns how long to wait for it.
    pub(super) fn steer(
        &mut self,
        op: &Op,
        shooter: &mut Shooter,
        runner: &mut Runner,
        scope: &mut Scope<'_>,
    ) -> u32 {
        let aim_deg = match op {
            Op::Turn(turn) => {
                self.aim_deg(&turn.aim, shooter, shooter.pose.position, scope, |_| {
                    shooter.pose.speed
                })
            }
            _ => 0.0,
        };
        let (frames, waits, lags) = match op {
            Op::Speed(ChangeSpeed { frames, waits, lags, .. })
            | Op::Accelerate(Accelerate { frames, waits, lags, .. })
            | Op::Turn(Turn { frames, waits, lags, .. })
            | Op::Drift(Drift { frames, waits, lags, .. }) => (scope.count(frames), *waits, *lags),
            Op::Glide(glide) => (scope.count(&glide.frames), glide.waits, false),
            _ => return 0,
        };
        let ramp = Ramp { frames, lags, late: runner.late };
        let mirrored = vec2(shooter.handedness, 1.0);
        let last = &mut runner.gun.last;
        let wait_frames = if waits { frames } else { 0 };
        let Some(flight) = self.world.flight_mut(shooter.owner) else { return wait_frames };
        match op {
            Op::Speed(change) => flight
                .change_speed(*last.speed.insert(scope.number(&change.to)) - flight.speed(), ramp),
            Op::Accelerate(change) => {
                flight.change_speed(scope.number(&change.by) * frames as f32, ramp)
            }
            // A turn from its own heading goes the way that it says, however far.
            Op::Turn(turn) if turn.aim == Aim::Heading => {
                flight.turn(scope.number(&turn.offset) * shooter.handedness, ramp)
            }
            Op::Turn(turn) => {
                let to_deg =
                    within_turn_deg(aim_deg + scope.number(&turn.offset) * shooter.handedness);
                last.heading_deg = Some(to_deg);
                flight.turn(turn_over_top_deg(flight.heading_deg(), to_deg), ramp);
            }
            Op::Drift(drift) => {
                for (axis, to) in [&drift.x, &drift.y].into_iter().enumerate() {
                    to.iter().for_each(|to| {
                        flight.change_drift(axis, scope.number(to) * mirrored[axis], ramp)
                    });
                }
            }
            Op::Glide(glide) => {
                let goal =
                    flight.home + vec2(scope.number(&glide.x), scope.number(&glide.y)) * mirrored;
                flight.glide(goal - shooter.pose.position, ramp, glide.ease);
            }
            _ => {}
        }
        let pose = &mut shooter.pose;
        pose.heading_deg = flight.facing_deg();
        pose.speed = flight.speed();
        pose.drift = flight.drift();
        scope.pose = *pose;
        wait_frames
    }
}
