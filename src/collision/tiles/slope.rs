//! The shape of a slanted cell.

use crate::math::{IVec2, Vec2};

bitflags::bitflags! {
    /// The halves of a cell's side. A level side is never split.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Halves: u8 {
        const UPPER = 1;
        const LOWER = 2;
    }
}

/// A wall that stands on the floor of its cell or hangs from its ceiling, and has a slanted face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// The direction of its solid corner from the cell's centre.
    pub corner: IVec2,
    /// Its thickness at the side of that corner, as a share of the cell's height.
    pub tall: f32,
    /// Its thickness at the other side.
    pub short: f32,
}

impl Slope {
    pub(super) const fn diagonal(corner: IVec2) -> Self {
        Self { corner, tall: 1.0, short: 0.0 }
    }

    pub(super) const fn thin(corner: IVec2) -> Self {
        Self { corner, tall: 0.5, short: 0.0 }
    }

    pub(super) const fn thick(corner: IVec2) -> Self {
        Self { corner, tall: 1.0, short: 0.5 }
    }

    /// The share of the cell's height that its face climbs.
    pub fn rise(self) -> f32 {
        self.tall - self.short
    }

    /// A vector that points straight into its face, in a square cell.
    pub fn inward(self) -> Vec2 {
        self.corner.as_vec2() * Vec2::new(self.rise(), 1.0)
    }

    /// How far within it a point is, which is given in cells from the cell's centre. Only the sign
    /// counts: it is 0 on the face, and negative outside.
    pub fn depth_at(self, from_middle: Vec2) -> f32 {
        from_middle.dot(self.inward()) + (self.tall + self.short - 1.0) / 2.0
    }

    #[inline]
    pub(super) fn wall_on_side(self, side: IVec2) -> Halves {
        let is_by_corner = self.corner.dot(side) > 0;
        let thickness = match (side.x != 0, is_by_corner) {
            (true, true) => self.tall,
            (true, false) => self.short,
            (false, true) => 1.0,
            (false, false) => 0.0,
        };
        if thickness == 1.0 {
            Halves::all()
        } else if thickness == 0.0 {
            Halves::empty()
        } else if self.corner.y > 0 {
            Halves::LOWER
        } else {
            Halves::UPPER
        }
    }
}
