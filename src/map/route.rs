//! The line that a placed enemy follows, and what it does at its end.

use super::{AtEnd, Enemy};
use crate::math::{Joining, Polyline, Vec2, vec2};

/// The line that an enemy follows, measured from its position.
#[derive(Clone, Debug, Default)]
pub struct Route {
    line: Polyline,
    at_end: AtEnd,
}

impl Route {
    /// The route of an enemy, mirrored if that is.
    pub fn of(enemy: &Enemy) -> Self {
        let mut knots = vec![Vec2::ZERO];
        knots.extend(enemy.path.iter().map(|&[x, y]| vec2(x * enemy.handedness(), y)));
        let joining = Joining { is_smooth: true, is_closed: enemy.at_end == AtEnd::Loop };
        Self { line: Polyline::through(&knots, joining), at_end: enemy.at_end }
    }

    /// The ends of its straight pieces, in order.
    #[cfg(feature = "editor")]
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.line.points()
    }

    pub fn length_px(&self) -> f32 {
        self.line.length_px()
    }

    /// Whether an enemy is gone once it has reached the end.
    pub fn leads_away(&self) -> bool {
        self.at_end == AtEnd::Leave && !self.line.is_empty()
    }

    /// Where an enemy is that has gone this far.
    pub fn at(&self, distance_px: f32) -> Vec2 {
        let length_px = self.length_px();
        if length_px == 0.0 {
            return Vec2::ZERO;
        }
        self.line.at(match self.at_end {
            AtEnd::Leave | AtEnd::Stay => distance_px,
            AtEnd::Loop => distance_px % length_px,
            AtEnd::Patrol => length_px - (distance_px % (2.0 * length_px) - length_px).abs(),
        })
    }
}
