//! The steps that change how something moves.

use super::aim;
use super::context::ScriptContext;
use super::shooter::{Shooter, motion_mut};
use super::thread::ScriptThread;
use crate::math::{turn_over_top_deg, vec2, within_turn_deg};
use crate::pattern::{Accelerate, Aim, ChangeSpeed, Drift, Op, Turn};
use crate::sim::bullets::motion::change::Ramp;
use crate::sim::bullets::motion::pace::Pace;
use crate::value::Scope;

/// Starts the change of motion that `op` asks for, and returns how many frames to wait for it. The
/// shooter's pose and the scope's are kept up to date. An owner without a motion state only waits.
pub fn steer(
    context: &mut ScriptContext<'_>,
    op: &Op,
    thread: &mut ScriptThread,
    shooter: &mut Shooter,
    scope: &mut Scope<'_>,
) -> u32 {
    let placing = scope.spawn_context.placing;
    // A turn's aim draws its random numbers before its frames do.
    let aim_deg = match op {
        Op::Turn(turn) => {
            let pose = &shooter.pose;
            aim::resolve_deg(context, &turn.aim, shooter, pose.position, scope, |_| {
                Pace::steady(pose.speed).scaled(placing.scale)
            })
        }
        _ => 0.0,
    };
    let (frames, waits, lags) = match op {
        Op::Speed(ChangeSpeed { frames, waits, lags, .. })
        | Op::Accelerate(Accelerate { frames, waits, lags, .. })
        | Op::Turn(Turn { frames, waits, lags, .. })
        | Op::Drift(Drift { frames, waits, lags, .. }) => (frames, *waits, *lags),
        Op::Glide(glide) => (&glide.frames, glide.waits, false),
        _ => return 0,
    };
    let ramp = Ramp { frames: scope.count(frames), lags, late_frames: thread.late_frames };
    let wait_frames = if waits { ramp.frames } else { 0 };
    let Some(motion) = motion_mut(shooter.handle, context.actors, &mut context.bullets.pools)
    else {
        return wait_frames;
    };

    let mirrored = vec2(shooter.handedness, 1.0);
    match op {
        Op::Speed(change) => {
            let to = scope.number(&change.to);
            thread.gun.last.speed = Some(to);
            motion.change_speed(to - motion.speed(), ramp);
        }
        Op::Accelerate(change) => {
            motion.change_speed(scope.number(&change.by) * ramp.frames as f32, ramp);
        }
        Op::Turn(turn) => {
            let offset_deg = scope.number(&turn.offset) * shooter.handedness;
            if turn.aim == Aim::Heading {
                // A turn from its own heading goes the way that it says, however far.
                motion.turn(offset_deg, ramp);
            } else {
                let to_deg = within_turn_deg(aim_deg + offset_deg);
                thread.gun.last.heading_deg = Some(to_deg);
                motion.turn(turn_over_top_deg(motion.heading_deg(), to_deg), ramp);
            }
        }
        Op::Drift(drift) if placing.turn_deg != 0.0 => {
            // The pattern's axes are not the map's, so a change of one is a change of both.
            let mut goal = placing.turned_back(motion.drift());
            for (axis, to) in [&drift.x, &drift.y].into_iter().enumerate() {
                if let Some(to) = to {
                    goal[axis] = scope.number(to) * mirrored[axis];
                }
            }
            let goal = placing.turned(goal);
            motion.change_drift(0, goal.x, ramp);
            motion.change_drift(1, goal.y, ramp);
        }
        Op::Drift(drift) => {
            for (axis, to) in [&drift.x, &drift.y].into_iter().enumerate() {
                if let Some(to) = to {
                    motion.change_drift(axis, scope.number(to) * mirrored[axis], ramp);
                }
            }
        }
        Op::Glide(glide) => {
            let from_home = vec2(scope.number(&glide.x), scope.number(&glide.y)) * mirrored;
            let goal = motion.home + placing.turned(from_home) * placing.scale;
            motion.glide((goal - shooter.pose.position) / placing.scale, ramp, glide.ease);
        }
        _ => {}
    }
    for pose in [&mut shooter.pose, &mut scope.pose] {
        pose.heading_deg = motion.facing_deg();
        pose.speed = motion.speed();
        pose.drift = motion.drift();
    }
    wait_frames
}
