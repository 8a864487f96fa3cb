//! Finds the force fields that are on, and applies them to the bullets.

use crate::math::{Vec2, vec2};
use crate::pattern::SourceRef;
use crate::sim::actors::Actors;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::pool::{BulletRow, Pools};
use crate::sim::env::Env;
use crate::sim::forces::ForceFields;
use crate::sim::forces::crossing::cross;
use crate::sim::forces::field::{ActiveField, Force};
use crate::sim::ids::{Handle, Team};
use crate::sim::problems::Problems;
use crate::sim::script::dispatcher::Dispatcher;
use crate::sim::script::shooter::{Shooter, exists};
use crate::sim::script::thread::ScriptThread;
use crate::sim::streams;
use crate::value::{FrameContext, Scope, SpawnContext};

/// Lists the force fields that are on in this frame, with their places and values.
pub fn activate(
    env: &Env<'_>,
    frame_context: &FrameContext,
    forces: &mut ForceFields,
    actors: &Actors,
    pools: &Pools,
    problems: &mut Problems,
) {
    forces.owners.retain(|owner| exists(owner.handle, actors, pools));
    forces.active.clear();
    for (owner, owner_index) in forces.owners.iter().zip(0..) {
        let Some(shooter) = Shooter::find(owner.handle, env.level, actors, pools) else {
            continue;
        };
        let placing = actors.guests.placing_of(owner.handle).unwrap_or_default();
        let spawn_context = SpawnContext { placing, ..owner.spawn_context };
        let pattern_frame = env.frame - owner.spawn_context.start_frame;
        let specs = &env.level.program().patterns[owner.pattern].fields;
        for (index, (spec, address)) in specs.iter().enumerate() {
            let Some(age) = spec.age_at(pattern_frame) else {
                continue;
            };
            let mut scope = Scope::new(frame_context, spawn_context, shooter.pose)
                .branch(streams::force_field(index))
                .branch(streams::frame(env.frame));
            let offset = Vec2::from(spec.position) * vec2(shooter.handedness, 1.0);
            forces.active.push(ActiveField {
                source: owner.id,
                pattern: owner.pattern,
                index,
                owner_index,
                centre: shooter.anchor_point(spec.anchor, actors)
                    + placing.turned(offset) * placing.scale,
                area: spec.area.scaled(placing.scale),
                force: Force::new(&spec.effect, *address, shooter.handedness, &mut scope),
                is_new: age == 0,
            });
            problems.report_fault(env, frame_context, SourceRef::Pattern(owner.pattern));
        }
    }
    forces.sort_active();
}

/// Changes the moves that the bullets are about to make, and lists in `erased` those that end in
/// an eraser. A force field acts only on bullets of its own pattern and source.
pub fn apply(
    env: &Env<'_>,
    forces: &ForceFields,
    pools: &mut Pools,
    dispatcher: &mut Dispatcher<'_>,
    erased: &mut Vec<BulletRow>,
) {
    if forces.active.is_empty() {
        return;
    }
    for team in Team::ALL {
        for row in 0..pools[team].len() {
            let info = pools[team].infos[row];
            let emitter = &env.level.program().emitters[info.emitter as usize];
            if emitter.fields == 0 {
                continue;
            }
            let at = BulletRow { team, row };
            let owner = Handle::Bullet(pools.handle(at));
            let run_routine = |active: &ActiveField, address: usize, motion: &MotionState| {
                let inherited = motion.spawn_context;
                let random = inherited
                    .random
                    .branch(streams::interrupt(env.frame))
                    .branch(streams::nth(active.index as u32));
                let spawn_context = SpawnContext { random, ..inherited };
                let source = SourceRef::Emitter(info.emitter as usize);
                dispatcher.start(ScriptThread::new(
                    owner,
                    source,
                    address,
                    spawn_context,
                    env.next_frame(),
                ));
            };
            let acting = forces
                .active_of(info.source, emitter.pattern)
                .filter(|active| emitter.fields & (1 << active.index) != 0);

            let pool = &mut pools[team];
            let position = pool.positions[row];
            let velocity = pool.velocities[row];
            let Some(motion) = pool.wake(row) else {
                continue;
            };
            let crossing = cross(acting, motion, position, velocity, run_routine);
            pool.velocities[row] = crossing.velocity;
            if crossing.is_erased {
                erased.push(at);
            }
        }
    }
}
