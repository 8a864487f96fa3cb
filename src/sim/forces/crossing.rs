//! What force fields do to one move of one bullet.

use super::field::{ActiveField, Entry, Force};
use crate::collision::reflect;
use crate::math::{Vec2, direction};
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::limits::MAX_PUSHED_SPEED;

/// A move after the force fields have acted on it.
pub struct Crossing {
    pub velocity: Vec2,
    /// Whether the move ends at an eraser.
    pub is_erased: bool,
}

/// The outline of a mirror or an eraser, where a move meets it.
#[derive(Clone, Copy)]
struct Barrier {
    entry: Entry,
    erases: bool,
}

/// Takes the move by `velocity` from `position` through some force fields.
///
/// The force fields that it starts in bend it first. The bent move then goes as far as the
/// earliest barrier. `run_routine` is called for each force field with a routine that it enters up
/// to there, with the routine's address.
pub fn cross<'a>(
    force_fields: impl Iterator<Item = &'a ActiveField> + Clone,
    motion: &mut MotionState,
    position: Vec2,
    mut velocity: Vec2,
    mut run_routine: impl FnMut(&ActiveField, usize, &MotionState),
) -> Crossing {
    for active in force_fields.clone() {
        if active.contains(position) {
            velocity = bend(active, motion, position, velocity);
        }
    }
    velocity = velocity.clamp_length_max(MAX_PUSHED_SPEED);

    let mut earliest: Option<Barrier> = None;
    for active in force_fields.clone() {
        if let Some(barrier) = meet_barrier(active, motion, position, velocity)
            && earliest
                .is_none_or(|earliest| barrier.entry.time.total_cmp(&earliest.entry.time).is_lt())
        {
            earliest = Some(barrier);
        }
    }
    let unhindered = velocity * earliest.map_or(1.0, |barrier| barrier.entry.time);

    for active in force_fields {
        let Force::Run { address: Some(address) } = active.force else {
            continue;
        };
        let is_inside = active.entry(position, unhindered).is_some();
        if is_inside && (active.is_new || !has_entered(active, motion)) {
            run_routine(active, address, motion);
        }
        set_entered(active, motion, is_inside);
    }

    match earliest {
        Some(Barrier { entry: Entry { time, normal }, erases: false }) => {
            motion.mirror(normal);
            let rebound = reflect(velocity, normal) * (1.0 - time);
            Crossing { velocity: unhindered + rebound, is_erased: false }
        }
        Some(Barrier { erases: true, .. }) => Crossing { velocity: unhindered, is_erased: true },
        None => Crossing { velocity: unhindered, is_erased: false },
    }
}

/// Applies the effects that work on each frame that a bullet starts inside, and returns its new move.
fn bend(active: &ActiveField, motion: &mut MotionState, position: Vec2, velocity: Vec2) -> Vec2 {
    let offset = position - active.centre;
    match active.force {
        Force::Attract(strength) => {
            velocity + motion.accelerate(-offset.normalize_or_zero() * strength)
        }
        Force::Push(by) => velocity + motion.accelerate(by),
        Force::Swirl { turn_deg } => {
            motion.rotate(turn_deg);
            velocity + (direction(turn_deg).rotate(offset) - offset)
        }
        Force::Slow(share) => velocity * share,
        Force::Reflect | Force::Erase | Force::Run { .. } => velocity,
    }
}

/// Returns where a force field ends or turns a move, if it does. A mirror lets a bullet that was
/// born inside it leave, and notes in the motion that it has yet to.
fn meet_barrier(
    active: &ActiveField,
    motion: &mut MotionState,
    position: Vec2,
    velocity: Vec2,
) -> Option<Barrier> {
    match active.force {
        Force::Erase => Some(Barrier { entry: active.entry(position, velocity)?, erases: true }),
        Force::Reflect => {
            let was_born_inside =
                active.contains(position) && (motion.is_newborn() || has_entered(active, motion));
            set_entered(active, motion, was_born_inside);
            if was_born_inside {
                return None;
            }
            let entry = active.entry(position, velocity)?;
            let is_heading_in = velocity.dot(entry.normal) < 0.0;
            is_heading_in.then_some(Barrier { entry, erases: false })
        }
        _ => None,
    }
}

fn has_entered(active: &ActiveField, motion: &MotionState) -> bool {
    motion.force_fields_entered & (1 << active.index) != 0
}

fn set_entered(active: &ActiveField, motion: &mut MotionState, is_inside: bool) {
    let bit = 1 << active.index;
    if is_inside {
        motion.force_fields_entered |= bit;
    } else {
        motion.force_fields_entered &= !bit;
    }
}
