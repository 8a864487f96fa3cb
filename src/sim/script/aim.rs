//! Works out which way a volley or a turn points.

use super::context::ScriptContext;
use super::lead::{Lead, pace_of};
use super::shooter::Shooter;
use super::thread::{Gun, LastAim};
use crate::math::{Vec2, heading_deg, shorter_turn_deg, vec2};
use crate::pattern::{Aim, AimLock, Emitter, Layout};
use crate::sim::bullets::motion::launch::Launch;
use crate::sim::bullets::motion::pace::Pace;
use crate::sim::streams;
use crate::value::Scope;

/// Returns the heading that `aim` means for a shot from `from`. Only leading a target asks for the
/// shot's `pace`.
#[inline(always)]
pub fn resolve_deg(
    context: &ScriptContext<'_>,
    aim: &Aim,
    shooter: &Shooter,
    from: Vec2,
    scope: &mut Scope<'_>,
    pace: impl FnOnce(&mut Scope<'_>) -> Pace,
) -> f32 {
    let target = || context.actors.target(context.env.level, shooter.team, from);
    let placing = scope.spawn_context.placing;
    match aim {
        Aim::Fixed(angle) if shooter.handedness < 0.0 => {
            placing.turned_deg(180.0 - scope.number(angle))
        }
        Aim::Fixed(angle) => placing.turned_deg(scope.number(angle)),
        Aim::Heading => shooter.pose.heading_deg,
        Aim::Sequence(step) if let Some(last_deg) = scope.last.heading_deg => {
            last_deg + scope.number(step) * shooter.handedness
        }
        // The first of a sequence has nothing to follow.
        Aim::Player | Aim::Sequence(_) => heading_deg(target().position - from),
        Aim::Ahead => heading_deg(target().intercept(from, pace(scope))),
    }
}

/// Where a volley points.
pub struct Aimed {
    pub muzzle: Vec2,
    /// The launch that its layouts start from. Its position has yet to be scaled about the shooter's.
    pub launch: Launch,
    /// What each bullet leads for itself. A gun with a lock or a top turning rate fires as it points.
    pub lead: Option<Lead>,
}

/// Aims an emitter's next volley.
pub fn aim_volley(
    context: &ScriptContext<'_>,
    spec: &Emitter,
    shooter: &Shooter,
    gun: &mut Gun,
    scope: &mut Scope<'_>,
) -> Aimed {
    let centre = shooter.pose.position;
    let placing = scope.spawn_context.placing;
    let unscaled_muzzle =
        centre + placing.turned(Vec2::from(spec.muzzle) * vec2(shooter.handedness, 1.0));
    let muzzle = placing.scaled_about(centre, unscaled_muzzle);
    let aim_from = |from: Vec2, scope: &mut Scope<'_>| {
        resolve_deg(context, &spec.aim, shooter, from, scope, |scope| {
            // This draw is not used, but the volley's later random numbers count on it.
            scope.number(&spec.speed);
            let launch = Launch::new(from, scope.pose.heading_deg, shooter.handedness);
            pace_of(spec, &launch, scope.branch(streams::nth(0)))
        })
    };
    let wanted_deg = aim_from(muzzle, scope);
    let aim_deg = turn_gun(gun, spec, wanted_deg, context.env.frame, scope);

    // A mirror's axis runs through the centre, so that the twin of an aimed gun is aimed too.
    let is_aimed_off_centre = muzzle != centre
        && matches!(spec.aim, Aim::Player | Aim::Ahead)
        && spec.layouts.contains(&Layout::Mirror);
    let parallax_deg = if is_aimed_off_centre { aim_from(centre, scope) - wanted_deg } else { 0.0 };
    let heading_deg = aim_deg + (scope.number(&spec.offset) + gun.spin_deg) * shooter.handedness;
    let launch = Launch {
        axis_point: centre,
        axis_deg: aim_deg + parallax_deg,
        ..Launch::new(unscaled_muzzle, heading_deg, shooter.handedness)
    };
    let mut lead = None;
    if matches!(spec.aim, Aim::Ahead) && spec.lock == AimLock::Never && spec.max_turn.is_none() {
        let target = context.actors.target(context.env.level, shooter.team, muzzle);
        if target.last_move != Vec2::ZERO {
            lead = Some(Lead { target, muzzle, heading_deg: wanted_deg });
        }
    }
    Aimed { muzzle, launch, lead }
}

/// Turns a gun towards `wanted_deg` as far as its lock and its top turning rate allow, and returns
/// its heading.
fn turn_gun(
    gun: &mut Gun,
    spec: &Emitter,
    wanted_deg: f32,
    frame: u32,
    scope: &mut Scope<'_>,
) -> f32 {
    let can_lock = spec.lock != AimLock::Never;
    let heading_deg = match (gun.aim, &spec.max_turn) {
        (Some(last), _) if can_lock && gun.is_locked => last.heading_deg,
        (Some(last), Some(rate)) => {
            let most_deg = scope.number(rate) * (frame - last.frame) as f32;
            let turn_deg =
                shorter_turn_deg(last.heading_deg, wanted_deg).clamp(-most_deg, most_deg);
            (last.heading_deg + turn_deg) % 360.0
        }
        _ => wanted_deg,
    };
    if can_lock || spec.max_turn.is_some() {
        gun.aim = Some(LastAim { heading_deg, frame });
        gun.is_locked = true;
    }
    heading_deg
}
