//! The steps that change how something moves.

use super::aim;
use super::context::ScriptContext;
use super::shooter::{Shooter, awake_motion};
use super::thread::ScriptThread;
use crate::math::{turn_over_top_deg, vec2, within_turn_deg};
use crate::pattern::{Accelerate, Aim, ChangeSpeed, Drift, Glide, Turn};
use crate::sim::bullets::motion::change::Ramp;
use crate::sim::bullets::motion::pace::Pace;
use crate::sim::bullets::motion::state::MotionState;
use crate::value::{Scope, Value};

/// What a step needs to change the motion of its thread's owner.
///
/// Each method starts one kind of change, and returns how many frames to wait for it. The shooter's
/// pose and the scope's are kept up to date. An owner without a motion state only waits.
pub struct Steering<'turn, 'a> {
    pub context: &'turn mut ScriptContext<'a>,
    pub thread: &'turn ScriptThread,
    pub shooter: &'turn mut Shooter,
    pub scope: &'turn mut Scope<'a>,
}

/// The fields of a step that say how its change is spread over time.
struct Duration<'a> {
    frames: &'a Value,
    waits: bool,
    lags: bool,
}

impl Steering<'_, '_> {
    #[inline(always)]
    pub fn change_speed(self, step: &ChangeSpeed) -> u32 {
        let duration = Duration { frames: &step.frames, waits: step.waits, lags: step.lags };
        self.start(duration, |motion, ramp, scope| {
            let to = scope.number(&step.to);
            scope.last.speed = Some(to);
            motion.change_speed(to - motion.speed(), ramp);
        })
    }

    pub fn accelerate(self, step: &Accelerate) -> u32 {
        let duration = Duration { frames: &step.frames, waits: step.waits, lags: step.lags };
        self.start(duration, |motion, ramp, scope| {
            motion.change_speed(scope.number(&step.by) * ramp.frames as f32, ramp);
        })
    }

    #[inline(always)]
    pub fn turn(self, step: &Turn) -> u32 {
        let shooter = &*self.shooter;
        let handedness = shooter.handedness;
        let pace = |scope: &mut Scope<'_>| {
            Pace::steady(shooter.pose.speed).scaled(scope.spawn_context.placing.scale)
        };
        // The aim draws its random numbers before the frames do.
        let from = shooter.pose.position;
        let aim_deg = aim::resolve_deg(self.context, &step.aim, shooter, from, self.scope, pace);
        let duration = Duration { frames: &step.frames, waits: step.waits, lags: step.lags };
        self.start(duration, |motion, ramp, scope| {
            let offset_deg = scope.number(&step.offset) * handedness;
            if matches!(step.aim, Aim::Heading) {
                // A turn from its own heading goes the way that it says, however far.
                motion.turn(offset_deg, ramp);
            } else {
                let to_deg = within_turn_deg(aim_deg + offset_deg);
                scope.last.heading_deg = Some(to_deg);
                motion.turn(turn_over_top_deg(motion.heading_deg(), to_deg), ramp);
            }
        })
    }

    pub fn drift(self, step: &Drift) -> u32 {
        let mirrored = vec2(self.shooter.handedness, 1.0);
        let placing = self.scope.spawn_context.placing;
        let duration = Duration { frames: &step.frames, waits: step.waits, lags: step.lags };
        self.start(duration, |motion, ramp, scope| {
            let mut goal = placing.turned_back(motion.drift());
            for (axis, to) in [&step.x, &step.y].into_iter().enumerate() {
                if let Some(to) = to {
                    goal[axis] = scope.number(to) * mirrored[axis];
                }
            }
            let goal = placing.turned(goal);
            for (axis, to) in [&step.x, &step.y].into_iter().enumerate() {
                // The axes of a turned pattern are not the map's, so a change of one is a change of both.
                if to.is_some() || placing.turn_deg != 0.0 {
                    motion.change_drift(axis, goal[axis], ramp);
                }
            }
        })
    }

    pub fn glide(self, step: &Glide) -> u32 {
        let mirrored = vec2(self.shooter.handedness, 1.0);
        let position = self.shooter.pose.position;
        let placing = self.scope.spawn_context.placing;
        let duration = Duration { frames: &step.frames, waits: step.waits, lags: false };
        self.start(duration, |motion, ramp, scope| {
            let from_home = vec2(scope.number(&step.x), scope.number(&step.y)) * mirrored;
            let goal = motion.home + placing.turned(from_home) * placing.scale;
            motion.glide((goal - position) / placing.scale, ramp, step.ease);
        })
    }

    #[inline(always)]
    fn start(
        self,
        Duration { frames, waits, lags }: Duration<'_>,
        change: impl FnOnce(&mut MotionState, Ramp, &mut Scope<'_>),
    ) -> u32 {
        let Self { context, thread, shooter, scope } = self;
        let ramp = Ramp { frames: scope.count(frames), lags, late_frames: thread.late_frames };
        let pools = &mut context.bullets.pools;
        if let Some(motion) = awake_motion(shooter.handle, context.actors, pools) {
            change(motion, ramp, scope);
            let facing_deg = motion.facing_deg();
            for pose in [&mut shooter.pose, &mut scope.pose] {
                pose.heading_deg = facing_deg;
                pose.speed = motion.speed();
                pose.drift = motion.drift();
            }
        }
        if waits { ramp.frames } else { 0 }
    }
}
