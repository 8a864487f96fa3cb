//! Axis-aligned bounding boxes.

use serde::{Deserialize, Serialize};

use super::Vec2;

/// An axis-aligned box. Since y points down, `min` is its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// The empty box, which overlaps no finite box and adds nothing to a union.
    pub const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The box with these opposite corners, in either order.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that reaches `half_size` either way from `centre`.
    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// This box with each side moved out by `margin`.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// This box shifted by an offset.
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// This box shifted by the least that puts it inside `bounds`, which must be no smaller.
    pub fn kept_within(self, bounds: Self) -> Self {
        let min = self.min.min(bounds.max - self.size()).max(bounds.min);
        Self { min, max: min + self.size() }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that both boxes cover. If they are apart, its `min` lies beyond its `max`.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The top left and bottom right corners, as the public API gives a box.
    pub fn corners(self) -> [[f32; 2]; 2] {
        [self.min.into(), self.max.into()]
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the boxes overlap or touch.
    pub fn overlaps(self, other: Self) -> bool {
        // `&` keeps loops over many boxes free of branches.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether the boxes overlap by more than a touch.
    pub fn overlaps_strictly(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// Whether the point is inside the box or on its border.
    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }
}
