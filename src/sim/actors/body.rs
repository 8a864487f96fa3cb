//! A ball that bounces off walls, the player and other balls.

use serde::{Deserialize, Serialize};

use crate::collision::tiles::Rebound;
use crate::collision::{Ball, Circle, Detection, Sweep};
use crate::map;
use crate::math::{StateHash, Vec2};
use crate::sim::ids::Id;

/// A body while it plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

    /// Returns the move that it would make from its own time until `end`, with nothing in the way.
    pub fn sweep_until(&self, end: f32) -> Sweep {
        Sweep { circle: self.ball.circle, velocity: self.ball.velocity, start: self.time, end }
    }

    /// Returns how it behaves at walls, of which the edge of the map is one.
    pub fn rebound(&self, detection: Detection) -> Rebound {
        Rebound {
            detection,
            restitution: self.ball.restitution,
            bounces: u32::MAX,
            is_confined: true,
        }
    }

    pub(super) fn hash(&self) -> StateHash {
        let Self { id, ball, time: _ } = self;
        StateHash::default().word(id.0).vector(ball.circle.centre).vector(ball.velocity)
    }
}
