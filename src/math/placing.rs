//! A turn and a change of size.

use serde::{Deserialize, Serialize};

use super::{Vec2, direction};

/// How a pattern lies, compared with how it was designed. The default changes nothing, to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// How far it is turned, clockwise.
    pub turn_deg: f32,
    /// The factor on all its lengths and speeds.
    pub scale: f32,
}

impl Default for Placing {
    fn default() -> Self {
        Self { turn_deg: 0.0, scale: 1.0 }
    }
}

impl Placing {
    #[inline]
    pub fn turned_deg(self, heading_deg: f32) -> f32 {
        if self.turn_deg == 0.0 { heading_deg } else { heading_deg + self.turn_deg }
    }

    #[inline]
    pub fn turned(self, vector: Vec2) -> Vec2 {
        if self.turn_deg == 0.0 { vector } else { direction(self.turn_deg).rotate(vector) }
    }

    /// Undoes [`Self::turned`].
    pub fn turned_back(self, vector: Vec2) -> Vec2 {
        Self { turn_deg: -self.turn_deg, ..self }.turned(vector)
    }

    /// Moves a point to its scale times as far from `centre`.
    #[inline]
    pub fn scaled_about(self, centre: Vec2, point: Vec2) -> Vec2 {
        if self.scale == 1.0 { point } else { centre + (point - centre) * self.scale }
    }
}
