//! Works out this frame's velocity of each bullet that has a motion state, and bounces or wraps
//! bullets at the edges of the playfield.
//!
//! A bullet has a motion state if it does more than fly straight at one speed. Velocities are in
//! pixels per frame, so a velocity is also the move that the bullet is about to make.

use crate::math::{Aabb, Vec2};
use crate::pattern::{AtEdge, Program, SourceRef};
use crate::sim::actors::Actors;
use crate::sim::bullets::motion::faults::{Fault, Faults};
use crate::sim::bullets::pool::{Pool, Pools};
use crate::sim::env::Env;
use crate::sim::ids::Team;
use crate::sim::limits::CULL_MARGIN_PX;
use crate::sim::problems::{ProblemKind, Problems};
use crate::value::FrameContext;

/// The furthest outside the playfield that a bullet goes before it wraps. This is well within the
/// margin at which bullets are removed.
const MAX_WRAP_MARGIN_PX: f32 = CULL_MARGIN_PX / 2.0;

/// Sets the velocity of each bullet that has a motion state, and reports the expressions that gave
/// no finite number on the way.
pub fn steer_bullets(
    env: &Env<'_>,
    frame_context: &FrameContext,
    actors: &Actors,
    pools: &mut Pools,
    problems: &mut Problems,
) {
    let mut faults = Faults::default();
    for team in Team::ALL {
        let target_from = |position: Vec2| actors.target(env.level, team, position).position;
        pools[team].steer(frame_context, target_from, &mut faults);
    }
    for Fault { emitter, field } in faults.into_sorted() {
        problems.report(env, SourceRef::Emitter(emitter as usize), ProblemKind::NotFinite(field));
    }
}

/// One of the four edges of the playfield.
#[derive(Clone, Copy)]
struct Edge {
    /// The axis along which a bullet crosses the edge: 0 for x, and 1 for y.
    axis: usize,
    /// The direction along that axis which leads out: 1 or -1.
    outward: f32,
}

impl Edge {
    const LEFT: Self = Self { axis: 0, outward: -1.0 };
    const RIGHT: Self = Self { axis: 0, outward: 1.0 };
    const TOP: Self = Self { axis: 1, outward: -1.0 };
    const BOTTOM: Self = Self { axis: 1, outward: 1.0 };

    /// Returns how far along its axis a move ends beyond this edge of `area`, if it crosses it from
    /// the inside. The result has the sign of `outward`.
    #[inline]
    fn overshoot(self, area: Aabb, position: Vec2, velocity: Vec2) -> Option<f32> {
        let corner = if self.outward < 0.0 { area.min } else { area.max };
        let to_edge = corner[self.axis] - position[self.axis];
        let overshoot = velocity[self.axis] - to_edge;
        let starts_inside = to_edge * self.outward >= 0.0;
        let ends_outside = overshoot * self.outward > 0.0;
        (starts_inside && ends_outside).then_some(overshoot)
    }
}

/// Bounces or wraps the bullets whose move would cross an edge of the playfield, if they have a
/// rule for that and have not used it up.
pub fn apply_edge_rules(program: &Program, playfield: Aabb, pool: &mut Pool) {
    for row in 0..pool.len() {
        let rule = &program.emitters[pool.emitter(row)].spec.bullet.at_edge;
        let (AtEdge::Bounce(edges) | AtEdge::Wrap(edges)) = rule else {
            continue;
        };
        let wraps = matches!(rule, AtEdge::Wrap(_));
        // A bullet wraps only once it is out of sight. Its size is the radius that is drawn.
        let margin_px = if wraps { pool.infos[row].size.min(MAX_WRAP_MARGIN_PX) } else { 0.0 };
        let area = playfield.grown(margin_px);
        for (edge, is_enabled) in [
            (Edge::LEFT, edges.sides),
            (Edge::RIGHT, edges.sides),
            (Edge::TOP, edges.top),
            (Edge::BOTTOM, edges.bottom),
        ] {
            if is_enabled
                && let Some(overshoot) =
                    edge.overshoot(area, pool.positions[row], pool.velocities[row])
                // A sleeping motion state keeps its velocity, so it must be woken to be changed.
                && let Some(motion) = pool.wake(row)
                && motion.edges_left > 0
            {
                motion.edges_left -= 1;
                if wraps {
                    pool.positions[row][edge.axis] -= edge.outward * area.size()[edge.axis];
                } else {
                    // The mirrored motion gives the moves of later frames. This frame's move is
                    // shortened, to end as far inside the edge as it would have ended outside.
                    motion.mirror(Vec2::AXES[edge.axis]);
                    pool.velocities[row][edge.axis] -= 2.0 * overshoot;
                }
            }
        }
    }
}
