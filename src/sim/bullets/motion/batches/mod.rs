//! The vector path: a batch for each kind of motion, which steers its members a block at a time.
//!
//! A *kernel* is the few numbers that one kind of motion needs, with the code that advances them. A
//! batch keeps them as columns. A motion that no kernel can make stays with the scalar code: any first
//! move, a glide, a change of drift, a drawn path, a scaled pattern, and a step's turn on a path that is not straight.

mod batch;
mod formula;
mod kernels;
mod ramps;
mod tracing;

use std::collections::BTreeMap;

use batch::{AnyBatch, Batch};
pub use batch::{Member, REVIEW_FRAMES};
use formula::FormulaBatch;
use kernels::{Homing, Spiral, Straight, Turning};
use tracing::Tracing;

use super::faults::Faults;
use super::figure::{Figure, Lissajous, Orbit, Rose, Wave};
use super::path::Path;
use super::state::MotionState;
use super::surroundings::Surroundings;
use crate::math::Vec2;
use crate::sim::paged_list::PagedList;

/// Names a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Straight,
    Turning,
    Spiral,
    Homing,
    Wave,
    Orbit,
    Rose,
    Lissajous,
    /// The bullets of one emitter, which share their formulas.
    Formula {
        emitter: u32,
    },
}

impl Kind {
    const BUILT_IN: [Self; 8] = [
        Self::Straight,
        Self::Turning,
        Self::Spiral,
        Self::Homing,
        Self::Wave,
        Self::Orbit,
        Self::Rose,
        Self::Lissajous,
    ];

    /// Returns the batch that has all the parts of a state's motion, if any does.
    #[inline]
    fn of(state: &MotionState, emitter: u32) -> Option<Self> {
        // A first move does not curl, speed up or fall, and a kernel cannot tell it from the others.
        if state.age == 0 || state.is_gliding_or_changing_drift() || state.scale() != 1.0 {
            return None;
        }
        if state.heading_change.is_running() {
            return matches!(state.path, Path::Straight).then_some(Self::Turning);
        }
        Some(match &state.path {
            Path::Homing { until_age, .. } if state.age < *until_age => Self::Homing,
            Path::Straight | Path::Fall { .. } | Path::Homing { .. } => Self::Straight,
            Path::Curl { .. } => Self::Spiral,
            Path::Drawn(_) => return None,
            Path::Figure { figure, .. } => match figure {
                Figure::Wave(_) => Self::Wave,
                Figure::Orbit(_) => Self::Orbit,
                Figure::Rose(_) => Self::Rose,
                Figure::Lissajous(_) => Self::Lissajous,
                Figure::Formula(_) => Self::Formula { emitter },
            },
        })
    }
}

/// Where in the batches a motion is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchPlace {
    kind: Kind,
    index: u32,
}

impl BatchPlace {
    /// Returns the same place, once its bullet's emitter has this index.
    #[cfg(feature = "editor")]
    pub fn for_emitter(self, emitter: u32) -> Self {
        match self.kind {
            Kind::Formula { .. } => Self { kind: Kind::Formula { emitter }, ..self },
            _ => self,
        }
    }
}

/// The batches of one pool.
#[derive(Clone, Debug, Default)]
pub struct Batches {
    straight: Batch<Straight>,
    turning: Batch<Turning>,
    spiral: Batch<Spiral>,
    homing: Batch<Homing>,
    wave: Batch<Tracing<Wave>>,
    orbit: Batch<Tracing<Orbit>>,
    rose: Batch<Tracing<Rose>>,
    lissajous: Batch<Tracing<Lissajous>>,
    /// By the index of the emitter.
    formulas: BTreeMap<u32, FormulaBatch>,
}

impl Batches {
    #[inline]
    fn get(&self, kind: Kind) -> &dyn AnyBatch {
        match kind {
            Kind::Straight => &self.straight,
            Kind::Turning => &self.turning,
            Kind::Spiral => &self.spiral,
            Kind::Homing => &self.homing,
            Kind::Wave => &self.wave,
            Kind::Orbit => &self.orbit,
            Kind::Rose => &self.rose,
            Kind::Lissajous => &self.lissajous,
            Kind::Formula { emitter } => &self.formulas[&emitter],
        }
    }

    #[inline]
    fn get_mut(&mut self, kind: Kind) -> &mut dyn AnyBatch {
        match kind {
            Kind::Straight => &mut self.straight,
            Kind::Turning => &mut self.turning,
            Kind::Spiral => &mut self.spiral,
            Kind::Homing => &mut self.homing,
            Kind::Wave => &mut self.wave,
            Kind::Orbit => &mut self.orbit,
            Kind::Rose => &mut self.rose,
            Kind::Lissajous => &mut self.lissajous,
            Kind::Formula { emitter } => self.formulas.entry(emitter).or_default(),
        }
    }

    fn all(&self) -> impl Iterator<Item = &dyn AnyBatch> {
        let formulas = self.formulas.values().map(|formula| formula as &dyn AnyBatch);
        Kind::BUILT_IN.into_iter().map(|kind| self.get(kind)).chain(formulas)
    }

    /// Puts a motion in the batch that can make all its moves from the next one on, if there is one.
    /// It keeps its `old_place` if that is in the same batch. If not, the caller must remove that.
    #[inline]
    pub fn put(
        &mut self,
        member: Member,
        emitter: u32,
        state: &MotionState,
        old_place: Option<BatchPlace>,
    ) -> Option<BatchPlace> {
        let kind = Kind::of(state, emitter)?;
        let old_index = old_place.filter(|old| old.kind == kind).map(|old| old.index);
        // Bullets that steps turn come and go most often, so their batch is called directly.
        let index = match kind {
            Kind::Turning => self.turning.put(member, state, old_index)?,
            _ => self.get_mut(kind).put(member, state, old_index)?,
        };
        Some(BatchPlace { kind, index })
    }

    /// Removes a motion, and returns the key of the one that takes its place.
    pub fn remove(&mut self, place: BatchPlace) -> Option<u32> {
        self.get_mut(place.kind).remove(place.index)
    }

    /// Notes that a motion's bullet has moved to another row.
    pub fn set_row(&mut self, place: BatchPlace, row: u32) {
        self.get_mut(place.kind).set_row(place.index, row);
    }

    /// Brings a state up to date with the `frames` moves that its batch has made for it.
    #[inline(always)]
    pub fn write_back(&self, place: BatchPlace, frames: u32, state: &mut MotionState) {
        match place.kind {
            Kind::Turning => self.turning.write_back(place.index, frames, state),
            kind => self.get(kind).write_back(place.index, frames, state),
        }
    }

    /// Calls `visit` with the key of each motion that no longer suits its batch.
    pub fn for_each_due_to_leave(&self, mut visit: impl FnMut(u32)) {
        for batch in self.all() {
            batch.for_each_due_to_leave(&mut visit);
        }
    }

    /// Advances every motion by one frame, and writes its velocity to its row. `states` are by key.
    pub fn steer(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        states: &PagedList<MotionState>,
        velocities: &mut [Vec2],
        faults: &mut Faults,
    ) {
        self.straight.steer(velocities);
        self.turning.steer(velocities);
        self.spiral.steer(velocities);
        self.homing.steer_towards_targets(surroundings, velocities);
        self.wave.steer(velocities);
        self.orbit.steer(velocities);
        self.rose.steer(velocities);
        self.lissajous.steer(velocities);
        for (&emitter, batch) in &mut self.formulas {
            batch.steer(surroundings, states, velocities, |field| faults.add(emitter, field));
        }
    }

    #[cfg(feature = "editor")]
    pub fn renumber_emitters(&mut self, new_index: impl Fn(u32) -> u32) {
        let formulas = std::mem::take(&mut self.formulas).into_iter();
        self.formulas = formulas.map(|(emitter, batch)| (new_index(emitter), batch)).collect();
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        self.all().map(AnyBatch::bytes).sum()
    }

    /// Returns the number of members of each batch.
    #[cfg(test)]
    pub fn sizes(&self) -> Vec<usize> {
        self.all().map(AnyBatch::len).collect()
    }
}
