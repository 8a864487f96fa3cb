use crate::math::{IVec2, ivec2};

/// One of the eight ways that a square can lie. The diagonal flip comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip(pub u8);

impl Flip {
    pub const NONE: Self = Self(0);
    /// Exchanges x and y.
    pub const DIAGONAL: Self = Self(1);
    pub const VERTICAL: Self = Self(2);
    pub const HORIZONTAL: Self = Self(4);
    pub const CLOCKWISE: Self = Self(Self::DIAGONAL.0 | Self::HORIZONTAL.0);

    pub fn all() -> impl Iterator<Item = Self> {
        [0, 4, 2, 6, 5, 3, 1, 7].into_iter().map(Self)
    }

    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    /// Where a direction points afterwards.
    pub fn apply(self, way: IVec2) -> IVec2 {
        let sign = |part: Self| if self.has(part) { -1 } else { 1 };
        self.size_after(way) * ivec2(sign(Self::HORIZONTAL), sign(Self::VERTICAL))
    }

    pub fn size_after(self, size: IVec2) -> IVec2 {
        if self.has(Self::DIAGONAL) { ivec2(size.y, size.x) } else { size }
    }

    /// Where a place within a block of this size goes.
    pub fn place_after(self, place: IVec2, size: IVec2) -> IVec2 {
        (self.apply(place * 2 + 1 - size) + self.size_after(size) - 1) / 2
    }

    /// This flip followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let probe = next.apply(self.apply(ivec2(1, 2)));
        Self(u8::from(probe.x.abs() == 2) | u8::from(probe.y < 0) << 1 | u8::from(probe.x < 0) << 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::tiles::Cell;

    #[test]
    fn a_clockwise_turn_takes_up_to_right_and_four_make_none() {
        let turn = Flip::CLOCKWISE;
        assert_eq!(Cell::SpikesUp.flipped(turn), Cell::SpikesRight);
        assert_eq!(Cell::SlopeBottomRight.flipped(turn), Cell::SlopeBottomLeft);
        assert_eq!(turn.place_after(ivec2(0, 0), ivec2(3, 2)), ivec2(1, 0));
        assert_eq!(turn.then(turn), Flip::HORIZONTAL.then(Flip::VERTICAL));
        assert_eq!(turn.then(turn).then(turn).then(turn), Flip::NONE);
    }
}
