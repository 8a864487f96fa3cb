//! A wall that is not on the grid.

use serde::{Deserialize, Serialize};

use super::circles::Face;
use crate::math::{Aabb, DVec2, Vec2, vec2};

/// Where a moving platform or a door is on this frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockBox {
    /// What contacts call it.
    pub id: u32,
    /// Its corners are in double precision, so that a box rests exactly against it.
    pub min: DVec2,
    pub max: DVec2,
    /// Whether it only holds up what comes from above. Circles pass through such a block.
    pub is_one_way: bool,
}

impl BlockBox {
    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }

    /// Its four sides, clockwise from the top.
    pub(super) fn faces(&self) -> [Face; 4] {
        let Aabb { min, max } = self.bounds();
        let top_right = vec2(max.x, min.y);
        let bottom_left = vec2(min.x, max.y);
        [
            Face::between_corners(min, top_right, Vec2::NEG_Y),
            Face::between_corners(top_right, max, Vec2::X),
            Face::between_corners(max, bottom_left, Vec2::Y),
            Face::between_corners(bottom_left, min, Vec2::NEG_X),
        ]
    }
}
