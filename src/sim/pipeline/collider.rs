//! The circles of one frame, and who meets whom.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use crate::collision::tiles::Surface;
use crate::collision::{Impact, Sweep};
use crate::math::Aabb;
use crate::sim::{Id, Team};

/// Ordered so that whatever a layer meets is one run of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Shots,
    Bullets,
    Enemies,
    Bodies,
    Player,
    /// The guests on the player's team, and those on the enemies'.
    Allies,
    Foes,
}

/// Each layer that asks the broad phase, and the layers that it meets. Bodies also meet each other.
pub const MEETS: [(Layer, RangeInclusive<Layer>); 4] = [
    (Layer::Player, Layer::Bullets..=Layer::Bodies),
    (Layer::Enemies, Layer::Shots..=Layer::Shots),
    (Layer::Allies, Layer::Bullets..=Layer::Bullets),
    (Layer::Foes, Layer::Shots..=Layer::Shots),
];

impl Layer {
    pub fn of(team: Team) -> Self {
        match team {
            Team::Enemy => Self::Bullets,
            Team::Player => Self::Shots,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub layer: Layer,
    pub id: Id,
    /// Its owner's place in the pool or list of its layer.
    pub row: usize,
    pub leg: Sweep,
}

#[derive(Debug, Default)]
pub struct Colliders {
    pub all: Vec<Collider>,
    /// The box of each, around its whole sweep.
    pub boxes: Vec<Aabb>,
}

impl Colliders {
    pub fn clear(&mut self) {
        self.all.clear();
        self.boxes.clear();
    }

    /// Layers must come in order.
    pub fn push(&mut self, collider: Collider) {
        self.push_within(collider.leg.bounds(), collider);
    }

    pub fn push_within(&mut self, bounds: Aabb, collider: Collider) {
        self.boxes.push(bounds);
        self.all.push(collider);
    }

    pub fn range(&self, layers: RangeInclusive<Layer>) -> Range<usize> {
        let before =
            |layer: usize| self.all.partition_point(|collider| (collider.layer as usize) < layer);
        before(*layers.start() as usize)..before(*layers.end() as usize + 1)
    }
}

/// What a collider struck.
#[derive(Clone, Copy, Debug)]
pub enum Struck {
    Wall { surface: Surface, survives: bool },
    Hazard,
    GrazeRing(Id),
    Collider(Collider),
}

/// A meeting that the frame has yet to answer.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub a: Struck,
    pub b: Collider,
    pub impact: Impact,
}

impl Touch {
    /// By time of impact and then by ids, so that no broad phase's own order shows.
    pub fn order(&self, other: &Self) -> Ordering {
        let rest = |touch: &Self| {
            let (rank, id, leg_start) = match touch.a {
                Struck::GrazeRing(target) => (0, target, 0.0),
                Struck::Collider(a) => (1, a.id, a.leg.start),
                Struck::Wall { survives, .. } => (3 - u8::from(survives), Id::PLAYER, 0.0),
                Struck::Hazard => (4, Id::PLAYER, 0.0),
            };
            let contact = touch.impact.contact;
            let legs =
                [leg_start, touch.b.leg.start, contact.normal.x, contact.normal.y, contact.depth];
            (rank, id, touch.b.id, legs.map(f32::to_bits))
        };
        self.impact.time.total_cmp(&other.impact.time).then_with(|| rest(self).cmp(&rest(other)))
    }
}
