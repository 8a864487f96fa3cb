//! The batch of one emitter's bullets that trace its own x(t) and y(t).

use smallvec::SmallVec;

use super::batch::{AnyBatch, Batch, Member, move_lanes, update_lanes};
use super::ramps::Speed;
use super::tracing::Tracer;
use crate::math::{LANES, Vec2, vec2};
use crate::sim::bullets::motion::figure::Figure;
use crate::sim::bullets::motion::path::Path;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::motion::surroundings::Surroundings;
use crate::sim::paged_list::PagedList;
use crate::value::{Pose, Scope, SpawnContext};

/// Motions that all have the same formulas.
#[derive(Clone, Debug, Default)]
pub struct FormulaBatch {
    batch: Batch<Tracer>,
    /// An entry for each member. Reading these from the states would touch four times the memory.
    constants: Vec<ScopeConstants>,
}

/// What a formula may read of a state, and what does not change while that sleeps.
#[derive(Clone, Copy, Debug)]
struct ScopeConstants {
    spawn_context: SpawnContext,
    heading_deg: f32,
    drift: Vec2,
}

impl FormulaBatch {
    /// Advances every motion by one frame, and writes its velocity to its row. `states` are by key.
    /// `report_fault` is given the label of a formula that has no finite number for some bullet.
    pub fn steer(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        states: &PagedList<MotionState>,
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
        let mut constants_by_block = self.constants.chunks(LANES);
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
                if needs_scopes && let Some(constants) = constants_by_block.next() {
                    scopes.resize(members.len(), blank_scope);
                    for (lane, (scope, member)) in scopes.iter_mut().zip(members).enumerate() {
                        let constants = &constants[lane];
                        let position = surroundings.positions[member.row as usize];
                        scope.spawn_context = constants.spawn_context;
                        scope.progress = ages[lane];
                        scope.pose.position = position;
                        scope.pose.heading_deg = constants.heading_deg;
                        scope.pose.speed = speeds[lane];
                        scope.pose.drift = constants.drift;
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

impl AnyBatch for FormulaBatch {
    fn put(&mut self, member: Member, state: &MotionState, index: Option<u32>) -> Option<u32> {
        let index = self.batch.put(member, state, index)?;
        let MotionState { spawn_context, heading_deg, drift, .. } = *state;
        let constants = ScopeConstants { spawn_context, heading_deg, drift };
        match self.constants.get_mut(index as usize) {
            Some(old) => *old = constants,
            None => self.constants.push(constants),
        }
        Some(index)
    }

    fn remove(&mut self, index: u32) -> Option<u32> {
        self.constants.swap_remove(index as usize);
        self.batch.remove(index)
    }

    fn set_row(&mut self, index: u32, row: u32) {
        self.batch.set_row(index, row);
    }

    fn write_back(&self, index: u32, frames: u32, state: &mut MotionState) {
        self.batch.write_back(index, frames, state);
    }

    fn for_each_due_to_leave(&self, visit: &mut dyn FnMut(u32)) {
        self.batch.for_each_due_to_leave(visit);
    }

    #[cfg(feature = "cli")]
    fn bytes(&self) -> usize {
        self.batch.bytes() + size_of_val(self.constants.as_slice())
    }

    #[cfg(test)]
    fn len(&self) -> usize {
        self.batch.len()
    }
}
