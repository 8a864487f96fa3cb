//! A meeting that has been found, and has yet to be resolved.

use std::cmp::Ordering;

use super::collider::Collider;
use crate::collision::tiles::Surface;
use crate::collision::{Contact, Impact};
use crate::sim::ids::Id;

/// What a collider struck.
#[derive(Clone, Copy, Debug)]
pub enum Struck {
    /// A wall, after which the collider either goes on or ends.
    Wall {
        surface: Surface,
        survives: bool,
    },
    /// A tile that hurts the player, or a wall that the scroll presses them against.
    Hazard,
    /// A block that has pushed the player into a wall.
    Crush(Surface),
    /// The graze ring of the player or a guest.
    GrazeRing(Id),
    Collider(Collider),
}

/// The meeting of `b` with `a`. The impact's normal points out of `a`.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub a: Struck,
    pub b: Collider,
    pub impact: Impact,
}

/// The order in which hits of different kinds at the same instant are resolved.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Graze,
    Collider,
    Bounce,
    FinalWall,
    Hazard,
}

/// What orders the hits of one instant, the most significant first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TieBreak {
    precedence: Precedence,
    a: Id,
    b: Id,
    /// The bits of the numbers that tell two hits of one pair apart.
    geometry: [u32; 7],
}

impl Hit {
    /// Orders hits by time of impact and then by what met, so that no broad phase's own order shows.
    pub fn order(&self, other: &Self) -> Ordering {
        let by_time = self.impact.time.total_cmp(&other.impact.time);
        by_time.then_with(|| self.tie_break().cmp(&other.tie_break()))
    }

    #[inline]
    fn tie_break(&self) -> TieBreak {
        let (precedence, a, a_start) = match self.a {
            Struck::GrazeRing(target) => (Precedence::Graze, target, 0.0),
            Struck::Collider(a) => (Precedence::Collider, a.id, a.sweep.start),
            Struck::Wall { survives: true, .. } => (Precedence::Bounce, Id::PLAYER, 0.0),
            Struck::Wall { survives: false, .. } => (Precedence::FinalWall, Id::PLAYER, 0.0),
            Struck::Hazard | Struck::Crush(_) => (Precedence::Hazard, Id::PLAYER, 0.0),
        };
        let Contact { point, normal, depth } = self.impact.contact;
        let geometry = [a_start, self.b.sweep.start, normal.x, normal.y, depth, point.x, point.y];
        TieBreak { precedence, a, b: self.b.id, geometry: geometry.map(f32::to_bits) }
    }
}
