//! Enemies and bodies while they play.

use std::fmt;

use super::flight::Flight;
use crate::collision::{Ball, Circle, Sweep};
use crate::map;
use crate::math::{StateHash, Vec2};

/// Names the player, an entity, a guest, a pickup or a bullet. Within a run no id is used
/// twice, so an old one cannot name something else. Going back to a snapshot takes back the ids
/// that were given since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u64);

impl Id {
    /// The number that it displays as, and that `curtainfire sim --trace` prints.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    pub(crate) const PLAYER: Self = Self(0);
    pub(crate) const NOBODY: Self = Self(u64::MAX);
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Debug)]
pub struct Enemy {
    pub id: Id,
    pub circle: Circle,
    /// Infinite for an enemy that nothing destroys.
    pub hit_points: f32,
    pub full_hit_points: f32,
    /// An index into the map's entities.
    pub entity: usize,
    /// An index into its type's phases.
    pub phase: usize,
    /// Frames since it entered, and since its phase began.
    pub age: u32,
    pub phase_age: u32,
    /// An index into the program's patterns, until the end of its phase has been dealt with.
    pub pattern: Option<usize>,
    pub flight: Flight,
    /// As the camera saw it.
    pub last_move: Vec2,
}

impl Enemy {
    /// The last move.
    pub fn leg(&self) -> Sweep {
        Sweep::whole_frame(self.circle.centre - self.last_move, self.circle.radius, self.last_move)
    }

    /// Until the frame is cleaned up, the end of any phase looks like its death.
    pub fn is_alive(&self) -> bool {
        self.hit_points > 0.0
    }

    pub fn hash(&self) -> StateHash {
        StateHash::default()
            .word(self.id.0)
            .vector(self.circle.centre)
            .float(self.hit_points)
            .vector(self.last_move)
            .word(self.phase as u64)
            .word(self.age)
            .word(self.phase_age)
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    pub id: Id,
    pub ball: Ball,
    /// How far through the current frame it has been moved, from 0 to 1.
    pub time: f32,
}

impl Body {
    pub fn new(id: Id, body: &map::Body) -> Self {
        let ball = Ball {
            circle: Circle { centre: body.position.into(), radius: body.radius },
            velocity: if body.fixed { Vec2::ZERO } else { body.velocity.into() },
            inverse_mass: if body.fixed { 0.0 } else { 1.0 / body.mass },
            restitution: body.restitution,
        };
        Self { id, ball, time: 0.0 }
    }

    pub fn is_fixed(&self) -> bool {
        self.ball.inverse_mass == 0.0
    }

    pub fn hash(&self) -> StateHash {
        StateHash::default()
            .word(self.id.0)
            .vector(self.ball.circle.centre)
            .vector(self.ball.velocity)
    }
}
