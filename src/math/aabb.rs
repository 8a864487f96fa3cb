use super::Vec2;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Overlaps nothing, and adds nothing to a union.
    pub const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Moved the least that puts it inside `bounds`, which must be no smaller.
    pub fn kept_within(self, bounds: Self) -> Self {
        let min = self.min.min(bounds.max - self.size()).max(bounds.min);
        Self { min, max: min + self.size() }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// In the form that games are given.
    pub fn corners(self) -> [[f32; 2]; 2] {
        [self.min.into(), self.max.into()]
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Touching counts. `&` keeps loops over many boxes free of branches.
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }
}
