//! A painted tile.

use crate::collision::tiles::Flip;
use crate::math::{IVec2, ivec2};

const ROW_SHIFT: u32 = 10;
const TILESET_SHIFT: u32 = 20;
const FLIP_SHIFT: u32 = 29;
const PLACE_MASK: u32 = (1 << ROW_SHIFT) - 1;
const UNFLIPPED_MASK: u32 = (1 << FLIP_SHIFT) - 1;

/// One tile of one tileset, perhaps flipped. The default is no tile.
///
/// A tile is named by its column and row rather than by a number, so a sheet can grow wider without
/// spoiling the maps that use it. From the lowest bit up, it packs 10 bits each of column and row,
/// 9 of the tileset's index plus one, and 3 of the flip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

impl Tile {
    pub const NONE: Self = Self(0);
    /// The most tiles that a tileset has along one side.
    pub const MAX_SIDE: i32 = 1 << ROW_SHIFT;
    pub const MAX_TILESETS: usize = (UNFLIPPED_MASK >> TILESET_SHIFT) as usize;

    /// The tile in this column and row of a tileset. Both arguments must be within the limits.
    pub fn new(tileset: usize, place: IVec2) -> Self {
        Self((tileset as u32 + 1) << TILESET_SHIFT | (place.y as u32) << ROW_SHIFT | place.x as u32)
    }

    /// The index of its tileset, unless it is no tile.
    pub fn tileset(self) -> Option<usize> {
        ((self.unflipped().0 >> TILESET_SHIFT) as usize).checked_sub(1)
    }

    /// Its column and row in its tileset.
    pub fn place(self) -> IVec2 {
        ivec2((self.0 & PLACE_MASK) as i32, (self.0 >> ROW_SHIFT & PLACE_MASK) as i32)
    }

    pub fn flip(self) -> Flip {
        Flip((self.0 >> FLIP_SHIFT) as u8)
    }

    pub fn unflipped(self) -> Self {
        Self(self.0 & UNFLIPPED_MASK)
    }

    /// The same tile with `flip` in place of its own.
    pub(super) fn with_flip(self, flip: Flip) -> Self {
        Self(self.unflipped().0 | u32::from(flip.0) << FLIP_SHIFT)
    }

    /// The same tile with `flip` applied after its own.
    pub fn flipped(self, flip: Flip) -> Self {
        if self == Self::NONE { self } else { self.with_flip(self.flip().then(flip)) }
    }

    /// Another tile of the same tileset, flipped in the same way.
    pub fn at_place(self, place: IVec2) -> Self {
        Self(
            self.0 >> TILESET_SHIFT << TILESET_SHIFT
                | (place.y as u32) << ROW_SHIFT
                | place.x as u32,
        )
    }

    /// The same tile of another tileset, or none.
    pub fn moved_to(self, tileset: Option<usize>) -> Self {
        match tileset {
            Some(tileset) => Self::new(tileset, self.place()).flipped(self.flip()),
            None => Self::NONE,
        }
    }
}
