//! The memory that passes hand to each other.

use super::collider::Colliders;
use super::hit::Hit;
use crate::collision::Sweep;
use crate::collision::broad::Index;
use crate::sim::bullets::pool::BulletRow;

/// One straight part of the move of a bullet that met a wall.
#[derive(Clone, Copy, Debug)]
pub struct Deflection {
    pub bullet: BulletRow,
    pub sweep: Sweep,
}

/// Two colliders, by their indices, whose boxes overlap. `a` is the one that asked.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub a: usize,
    pub b: usize,
}

/// Memory that each frame reuses. It holds no state, so a clone of the world starts without it.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The bullets whose move ends in a force field that erases them. They can still hit on the way.
    pub(super) erased: Vec<BulletRow>,
    pub(super) deflections: Vec<Deflection>,
    pub(super) colliders: Colliders,
    pub(super) index: Index,
    /// The pairs that wait for the narrow phase.
    pub(super) candidates: Vec<Candidate>,
    /// For each body, its earliest hits with larger ones.
    pub(super) body_hits: Vec<Vec<Hit>>,
    /// The hits to resolve. From the narrow phase on, they are sorted with the earliest last.
    pub(super) hits: Vec<Hit>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}
