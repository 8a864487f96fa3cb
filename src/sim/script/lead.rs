//! Has each bullet of a volley that is aimed ahead lead its target by its own flight time.

use crate::math::{Vec2, heading_deg};
use crate::pattern::Emitter;
use crate::sim::actors::target::Target;
use crate::sim::bullets::motion::launch::Launch;
use crate::sim::bullets::motion::pace::Pace;
use crate::sim::bullets::motion::state::MotionState;
use crate::value::Scope;

/// What a volley was aimed ahead of.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub target: Target,
    pub muzzle: Vec2,
    /// The heading that the volley as a whole was given.
    pub heading_deg: f32,
}

impl Lead {
    /// Returns how much further round than the volley a bullet of this pace must be aimed.
    pub fn correction_deg(&self, pace: Pace) -> f32 {
        heading_deg(self.target.intercept(self.muzzle, pace)) - self.heading_deg
    }
}

/// Works out the pace of the bullet that will be born with this launch and this scope. It draws the
/// same random numbers as that bullet will. A bullet in a figure gets the pace of the figure's centre.
pub fn pace_of(spec: &Emitter, launch: &Launch, mut scope: Scope<'_>) -> Pace {
    let launch = Launch { speed_scale: launch.centre_speed_scale, ..*launch };
    scope.pose.position = launch.position;
    scope.pose.heading_deg = launch.heading_deg;
    let speed = launch.scaled(scope.number(&spec.speed) + launch.extra_speed);
    let motion = MotionState::of_bullet(&spec.bullet, &launch, speed, false, &mut scope);
    let pace = motion.map_or(Pace::steady(speed), |motion| motion.pace());
    Pace { head_start_px: launch.head_start_px, ..pace }.scaled(scope.spawn_context.placing.scale)
}
