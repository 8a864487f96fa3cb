//! Keeps a bullet from being born beyond a wall.

use super::context::ScriptContext;
use crate::collision::{Detection, Sweep};
use crate::math::Vec2;
use crate::pattern::{AtWall, Bullet};

/// A bullet that a wall holds back is born this far short of touching it.
const WALL_GAP_PX: f32 = 0.01;

/// Returns where a bullet is born that is put from `from` to `to`: there, or against the first wall
/// between the two. What starts inside a wall, as a turret may, is not held back.
pub fn birthplace(
    context: &mut ScriptContext<'_>,
    spec: &Bullet,
    from: Vec2,
    to: Vec2,
    radius: f32,
) -> Vec2 {
    if from == to || matches!(spec.at_wall, AtWall::Pass) || context.env.options.free_flight {
        return to;
    }
    let collision_map = &context.stage.walls.collision_map;
    let way = to - from;
    let sweep = Sweep::whole_frame(from, radius, way);
    context.totals.footprint.add(sweep.bounds());
    if collision_map.is_solid_at(from) {
        return to;
    }
    // One that only brushes a corner on the way has crossed nothing.
    let Some(crossing) = collision_map.impact(&sweep.with_radius(0.0), Detection::Swept) else {
        return to;
    };
    let touch = collision_map.impact(&sweep, Detection::Swept).unwrap_or(crossing);
    from + way * (touch.time.min(crossing.time) - WALL_GAP_PX / way.length()).max(0.0)
}
