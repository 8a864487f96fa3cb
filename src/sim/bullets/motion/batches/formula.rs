//! The batch of one emitter's bullets that trace its own x(t) and y(t).

use smallvec::SmallVec;

use super::batch::{Batch, move_lanes, update_lanes};
use super::ramps::Speed;
use super::tracing::Tracer;
use crate::math::{LANES, Vec2, vec2};
use crate::sim::bullets::motion::figure::Figure;
use crate::sim::bullets::motion::path::Path;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::motion::surroundings::Surroundings;
use crate::value::{Pose, Scope, SpawnContext};

/// Motions that all have the same formulas.
#[derive(Clone, Debug, Default)]
pub struct FormulaBatch {
    pub batch: Batch<Tracer>,
}

impl FormulaBatch {
    /// Advances every motion by one frame, and writes its velocity to its row. `states` are by key.
    /// `report_fault` is given the label of a formula that has no finite number for some bullet.
    pub fn steer(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        states: &[MotionState],
        velocities: &mut [Vec2],
        mut report_fault: impl FnMut(&'static str),
    ) {
        let first_path = self.batch.first_member().map(|member| &states[member.key as usize].path);
        let Some(Path::Figure { figure: Figure::Formula(formula), .. }) = first_path else {
            return;
        };
        let needs_scopes = formula.x.needs_scope() || formula.y.needs_scope();
        let mut scopes = SmallVec::<[Scope<'_>; LANES]>::new();
        let blank_scope =
            Scope::new(surroundings.frame_context, SpawnContext::default(), Pose::default());
        self.batch.steer_blocks(
            velocities,
            #[inline(always)]
            |block, members| {
                let speeds = Speed::advance_all(block, |tracer: &mut Tracer| &mut tracer.speed);
                let ages = update_lanes(
                    block,
                    #[inline(always)]
                    |tracer: &mut Tracer, lane| tracer.begin_move(speeds[lane]),
                );
                if needs_scopes {
                    scopes.resize(members.len(), blank_scope);
                    for (lane, (scope, member)) in scopes.iter_mut().zip(members).enumerate() {
                        let state = &states[member.key as usize];
                        let position = surroundings.positions[member.row as usize];
                        // Of all this, only the speed and the age change while a state sleeps.
                        scope.spawn_context = state.spawn_context;
                        scope.progress = ages[lane];
                        scope.pose.position = position;
                        scope.pose.heading_deg = state.heading_deg;
                        scope.pose.speed = speeds[lane];
                        scope.pose.drift = state.drift;
                        scope.pose.target = (surroundings.target_from)(position);
                    }
                }
                let xs = formula.x.for_block(&ages, &mut scopes);
                let ys = formula.y.for_block(&ages, &mut scopes);

                // A bullet reports only its last fault.
                let lanes_in_use = u32::MAX >> (LANES - members.len());
                if xs.faults & !ys.faults & lanes_in_use != 0 {
                    report_fault(xs.field);
                }
                if ys.faults & lanes_in_use != 0 {
                    report_fault(ys.field);
                }
                move_lanes(
                    block,
                    #[inline(always)]
                    |tracer: &mut Tracer, lane| {
                        tracer.end_move(vec2(xs.numbers[lane], ys.numbers[lane]))
                    },
                )
            },
        );
    }
}
