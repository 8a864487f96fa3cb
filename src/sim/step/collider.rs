//! The circles of one frame, and the layers that say which of them meet.

use std::ops::Range;

use bitflags::bitflags;

use crate::collision::Sweep;
use crate::math::Aabb;
use crate::sim::bullets::pool::BulletRow;
use crate::sim::ids::{Id, Team};

bitflags! {
    /// A set of collision layers. Each collider is in one, which is its category.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Layers: u8 {
        const PLAYER_BULLET = 1 << 0;
        const ENEMY_BULLET = 1 << 1;
        const ENEMY = 1 << 2;
        const BODY = 1 << 3;
        const PLAYER = 1 << 4;
        /// A guest on the player's team.
        const PLAYER_GUEST = 1 << 5;
        /// A guest on the enemies' team.
        const ENEMY_GUEST = 1 << 6;
    }
}

/// A category of collider that asks the broad phase, and the layers that it asks for.
pub struct Filter {
    pub category: Layers,
    pub mask: Layers,
}

/// The player meets enemy bullets, enemies and bodies.
pub const PLAYER_MASK: Layers = Layers::ENEMY_BULLET.union(Layers::ENEMY).union(Layers::BODY);

/// Every pair that can meet, listed once, under the side of which there are fewer.
pub const FILTERS: [Filter; 5] = [
    Filter { category: Layers::BODY, mask: Layers::BODY },
    Filter { category: Layers::PLAYER, mask: PLAYER_MASK },
    Filter { category: Layers::ENEMY, mask: Layers::PLAYER_BULLET },
    Filter { category: Layers::PLAYER_GUEST, mask: Layers::ENEMY_BULLET },
    Filter { category: Layers::ENEMY_GUEST, mask: Layers::PLAYER_BULLET },
];

/// What a collider stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColliderKind {
    Player,
    Enemy,
    Body,
    Guest(Team),
    Bullet(Team),
}

impl ColliderKind {
    fn category(self) -> Layers {
        match self {
            Self::Player => Layers::PLAYER,
            Self::Enemy => Layers::ENEMY,
            Self::Body => Layers::BODY,
            Self::Guest(Team::Player) => Layers::PLAYER_GUEST,
            Self::Guest(Team::Enemy) => Layers::ENEMY_GUEST,
            Self::Bullet(Team::Player) => Layers::PLAYER_BULLET,
            Self::Bullet(Team::Enemy) => Layers::ENEMY_BULLET,
        }
    }
}

/// One straight move of a circle. Something that bounces within the frame has several.
#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub kind: ColliderKind,
    pub id: Id,
    /// Its owner's place in the pool or list of its kind.
    pub row: usize,
    pub sweep: Sweep,
}

impl Collider {
    pub fn player(sweep: Sweep) -> Self {
        Self { kind: ColliderKind::Player, id: Id::PLAYER, row: 0, sweep }
    }

    /// Returns where its bullet is, if it stands for one.
    pub fn bullet(&self) -> Option<BulletRow> {
        match self.kind {
            ColliderKind::Bullet(team) => Some(BulletRow { team, row: self.row }),
            _ => None,
        }
    }
}

/// Consecutive colliders of one category.
#[derive(Debug)]
struct Group {
    category: Layers,
    indices: Range<usize>,
}

/// The colliders of one frame, in groups by category. That turns a mask into a few ranges of
/// indices, so the broad phase never tests a pair that the layers rule out.
#[derive(Debug, Default)]
pub struct Colliders {
    pub all: Vec<Collider>,
    /// The box around each collider's whole move.
    pub boxes: Vec<Aabb>,
    /// The groups in order. None is empty.
    groups: Vec<Group>,
}

impl Colliders {
    pub fn clear(&mut self) {
        self.all.clear();
        self.boxes.clear();
        self.groups.clear();
    }

    /// Adds a collider to the open group.
    pub fn push(&mut self, collider: Collider) {
        self.push_within(collider.sweep.bounds(), collider);
    }

    /// Adds a collider whose shape is more than its circle to the open group.
    pub fn push_within(&mut self, bounds: Aabb, collider: Collider) {
        self.boxes.push(bounds);
        self.all.push(collider);
    }

    /// Closes the open group, which must hold all the colliders of one category.
    pub fn end_group(&mut self) {
        let start = self.groups.last().map_or(0, |group| group.indices.end);
        if let Some(first) = self.all.get(start) {
            self.groups
                .push(Group { category: first.kind.category(), indices: start..self.all.len() });
        }
    }

    /// Returns the indices of the colliders of one category.
    pub fn group(&self, category: Layers) -> Range<usize> {
        let group = self.groups.iter().find(|group| group.category == category);
        group.map_or(0..0, |group| group.indices.clone())
    }

    /// Returns the indices of the colliders in these layers, as the fewest ranges.
    pub fn ranges(&self, mask: Layers) -> impl Iterator<Item = Range<usize>> {
        let is_wanted = move |group: &Group| mask.contains(group.category);
        self.groups
            .chunk_by(move |a, b| is_wanted(a) == is_wanted(b))
            .filter(move |run| is_wanted(&run[0]))
            .map(|run| run[0].indices.start..run[run.len() - 1].indices.end)
    }

    /// Returns the number of pairs that the filters allow, which is what brute force tests.
    pub fn pair_count(&self) -> u64 {
        let mut pairs = 0;
        for Filter { category, mask } in FILTERS {
            let askers = self.group(category).len() as u64;
            if askers == 0 {
                continue;
            }
            if mask.contains(category) {
                pairs += askers * (askers - 1) / 2;
            }
            for range in self.ranges(mask - category) {
                pairs += askers * range.len() as u64;
            }
        }
        pairs
    }
}
