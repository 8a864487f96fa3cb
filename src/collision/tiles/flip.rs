//! Mirroring and turning tiles and blocks of cells.

use crate::math::{IVec2, ivec2};

/// One of the eight ways that a square can lie, as a bit for each of three mirrors. The diagonal one
/// is applied first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip(pub u8);

impl Flip {
    pub const NONE: Self = Self(0);
    /// The mirror that exchanges x and y.
    pub const DIAGONAL: Self = Self(1);
    /// The mirror that exchanges top and bottom.
    pub const VERTICAL: Self = Self(2);
    /// The mirror that exchanges left and right.
    pub const HORIZONTAL: Self = Self(4);
    /// A quarter turn clockwise.
    #[cfg(any(test, feature = "editor"))]
    pub const CLOCKWISE: Self = Self(Self::DIAGONAL.0 | Self::HORIZONTAL.0);

    /// All eight flips: first the four that keep the axes, and then the four that exchange them.
    pub fn all() -> impl Iterator<Item = Self> {
        [0, 4, 2, 6, 5, 3, 1, 7].into_iter().map(Self)
    }

    /// Whether this flip includes one of the three mirrors.
    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    /// Where a direction points after the flip.
    pub fn apply(self, way: IVec2) -> IVec2 {
        let sign = |part: Self| if self.has(part) { -1 } else { 1 };
        self.size_after(way) * ivec2(sign(Self::HORIZONTAL), sign(Self::VERTICAL))
    }

    /// A block's size after the flip.
    pub fn size_after(self, size: IVec2) -> IVec2 {
        if self.has(Self::DIAGONAL) { ivec2(size.y, size.x) } else { size }
    }

    /// Where a place within a block of this size goes.
    pub fn place_after(self, place: IVec2, size: IVec2) -> IVec2 {
        // Counted in half cells, the offset from the middle of the block is a whole number.
        let from_middle = place * 2 + 1 - size;
        (self.apply(from_middle) + self.size_after(size) - 1) / 2
    }

    /// Where an offset points after the flip.
    #[cfg(feature = "cli")]
    pub fn apply_to_offset(self, offset: crate::math::Vec2) -> crate::math::Vec2 {
        self.apply(IVec2::X).as_vec2() * offset.x + self.apply(IVec2::Y).as_vec2() * offset.y
    }

    /// The flip that undoes this one.
    #[cfg(feature = "editor")]
    pub fn inverse(self) -> Self {
        Self::all().find(|&inverse| self.then(inverse) == Self::NONE).unwrap_or_default()
    }

    /// This flip followed by `next`.
    pub fn then(self, next: Self) -> Self {
        // Each of the eight flips takes (1, 2) somewhere else, so its image tells which this is.
        let image = next.apply(self.apply(ivec2(1, 2)));
        let bit_if = |is_set: bool, mirror: Self| if is_set { mirror.0 } else { 0 };
        let diagonal = bit_if(image.x.abs() == 2, Self::DIAGONAL);
        let vertical = bit_if(image.y < 0, Self::VERTICAL);
        let horizontal = bit_if(image.x < 0, Self::HORIZONTAL);
        Self(diagonal | vertical | horizontal)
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
