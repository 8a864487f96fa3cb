//! The kinds of cell, and the shape of each.

use super::Flip;
use super::slope::{Halves, Slope};
use crate::math::{Aabb, IVec2, Vec2, ivec2, vec2};
use crate::schema::{Field, choice};

choice! {
    /// What one cell of the collision grid is. Slopes are named for their solid corner.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    #[repr(u8)]
    pub enum Cell {
        /// Nothing is in the way.
        Empty => Field::new("Empty"),
        /// Stops the player, bodies and bullets.
        Solid => Field::new("Solid"),
        /// A hero lands on it from above. Down with jump drops through.
        OneWay => Field::new("One-way"),
        /// Hurts the player.
        Hazard => Field::new("Hazard"),
        /// A hero climbs it with up and down.
        Ladder => Field::new("Ladder"),
        /// A wall that the player can run up.
        SlopeBottomRight => Field::new("Slope up to the right"),
        /// A wall that the player can run up.
        SlopeBottomLeft => Field::new("Slope up to the left"),
        /// A slanted ceiling.
        SlopeTopLeft => Field::new("Ceiling slope, left"),
        /// A slanted ceiling.
        SlopeTopRight => Field::new("Ceiling slope, right"),
        /// Only the spikes themselves hurt.
        SpikesUp => Field::new("Spikes up"),
        /// Only the spikes themselves hurt.
        SpikesDown => Field::new("Spikes down"),
        /// Only the spikes themselves hurt.
        SpikesLeft => Field::new("Spikes left"),
        /// Only the spikes themselves hurt.
        SpikesRight => Field::new("Spikes right"),
        /// The thin half of a slope that is two cells long.
        ThinBottomRight => Field::new("Shallow slope up to the right: thin half").since(2),
        /// The thick half of a slope that is two cells long.
        ThickBottomRight => Field::new("Shallow slope up to the right: thick half").since(2),
        /// The thin half of a slope that is two cells long.
        ThinBottomLeft => Field::new("Shallow slope up to the left: thin half").since(2),
        /// The thick half of a slope that is two cells long.
        ThickBottomLeft => Field::new("Shallow slope up to the left: thick half").since(2),
        /// The thin half of a ceiling that is two cells long.
        ThinTopLeft => Field::new("Shallow ceiling, left: thin half").since(2),
        /// The thick half of a ceiling that is two cells long.
        ThickTopLeft => Field::new("Shallow ceiling, left: thick half").since(2),
        /// The thin half of a ceiling that is two cells long.
        ThinTopRight => Field::new("Shallow ceiling, right: thin half").since(2),
        /// The thick half of a ceiling that is two cells long.
        ThickTopRight => Field::new("Shallow ceiling, right: thick half").since(2),
    }
}

impl Cell {
    /// Every kind, in the order in which they are declared.
    pub(crate) const ALL: [Self; 21] = [
        Self::Empty,
        Self::Solid,
        Self::OneWay,
        Self::Hazard,
        Self::Ladder,
        Self::SlopeBottomRight,
        Self::SlopeBottomLeft,
        Self::SlopeTopLeft,
        Self::SlopeTopRight,
        Self::SpikesUp,
        Self::SpikesDown,
        Self::SpikesLeft,
        Self::SpikesRight,
        Self::ThinBottomRight,
        Self::ThickBottomRight,
        Self::ThinBottomLeft,
        Self::ThickBottomLeft,
        Self::ThinTopLeft,
        Self::ThickTopLeft,
        Self::ThinTopRight,
        Self::ThickTopRight,
    ];

    /// The characters of a saved row, in the order of `ALL`. A slope's letter has its shape.
    pub(crate) const SYMBOLS: &str = ".#=~HJLF7^v<>jdlbfptq";

    /// The cell for each byte. A large map has millions to read.
    const BY_CODE: [Option<Self>; 256] = {
        let mut cells = [None; 256];
        cells[b' ' as usize] = Some(Self::Empty);
        let mut index = 0;
        while index < Self::ALL.len() {
            cells[Self::SYMBOLS.as_bytes()[index] as usize] = Some(Self::ALL[index]);
            index += 1;
        }
        cells
    };

    /// How much of a cell its spikes fill.
    pub(crate) const SPIKE_HEIGHT: f32 = 0.375;

    /// The character that stands for the cell in a saved row.
    pub(crate) fn symbol(self) -> char {
        char::from(Self::SYMBOLS.as_bytes()[self as usize])
    }

    /// The cell that a character stands for. A space is empty too.
    #[inline]
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        *Self::BY_CODE.get(symbol as usize)?
    }

    /// Its shape, if it is a slope.
    #[inline]
    pub(crate) fn slope(self) -> Option<Slope> {
        Some(match self {
            Self::SlopeBottomRight => Slope::diagonal(ivec2(1, 1)),
            Self::SlopeBottomLeft => Slope::diagonal(ivec2(-1, 1)),
            Self::SlopeTopLeft => Slope::diagonal(ivec2(-1, -1)),
            Self::SlopeTopRight => Slope::diagonal(ivec2(1, -1)),
            Self::ThinBottomRight => Slope::thin(ivec2(1, 1)),
            Self::ThinBottomLeft => Slope::thin(ivec2(-1, 1)),
            Self::ThinTopLeft => Slope::thin(ivec2(-1, -1)),
            Self::ThinTopRight => Slope::thin(ivec2(1, -1)),
            Self::ThickBottomRight => Slope::thick(ivec2(1, 1)),
            Self::ThickBottomLeft => Slope::thick(ivec2(-1, 1)),
            Self::ThickTopLeft => Slope::thick(ivec2(-1, -1)),
            Self::ThickTopRight => Slope::thick(ivec2(1, -1)),
            _ => return None,
        })
    }

    /// Whether it is one half of a slope that is two cells long.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn is_shallow(self) -> bool {
        // Every save asks this of every cell, and a range is vector code.
        (Self::ThinBottomRight as u8..=Self::ThickTopRight as u8).contains(&(self as u8))
    }

    /// The way that spikes point.
    pub(crate) fn spikes(self) -> Option<Vec2> {
        match self {
            Self::SpikesUp => Some(Vec2::NEG_Y),
            Self::SpikesDown => Some(Vec2::Y),
            Self::SpikesLeft => Some(Vec2::NEG_X),
            Self::SpikesRight => Some(Vec2::X),
            _ => None,
        }
    }

    /// The cell that this becomes under a flip. Only slopes and spikes change. No cell is steeper than
    /// 45 degrees, so that is what a shallow slope becomes when it is turned on end.
    pub(crate) fn flipped(self, flip: Flip) -> Self {
        let found = if let Some(slope) = self.slope() {
            let corner = flip.apply(slope.corner);
            let is_on_end = flip.apply(IVec2::X).x == 0;
            let wanted =
                if is_on_end { Slope::diagonal(corner) } else { Slope { corner, ..slope } };
            Self::ALL.into_iter().find(|cell| cell.slope() == Some(wanted))
        } else if let Some(pointing) = self.spikes() {
            let wanted = flip.apply(pointing.as_ivec2()).as_vec2();
            Self::ALL.into_iter().find(|cell| cell.spikes() == Some(wanted))
        } else {
            None
        };
        found.unwrap_or(self)
    }

    /// Whether it stops things from every side.
    pub(crate) fn is_wall(self) -> bool {
        self == Self::Solid || self.slope().is_some()
    }

    /// The corners of a wall in a unit cell, clockwise on screen. Other cells have none.
    pub(crate) fn outline(self) -> &'static [Vec2] {
        const TOP_LEFT: Vec2 = vec2(0.0, 0.0);
        const TOP_RIGHT: Vec2 = vec2(1.0, 0.0);
        const BOTTOM_RIGHT: Vec2 = vec2(1.0, 1.0);
        const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);
        const LEFT: Vec2 = vec2(0.0, 0.5);
        const RIGHT: Vec2 = vec2(1.0, 0.5);
        match self {
            Self::Solid => &[TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeBottomRight => &[TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeBottomLeft => &[TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeTopLeft => &[TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT],
            Self::SlopeTopRight => &[TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT],
            Self::ThinBottomRight => &[RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::ThickBottomRight => &[TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT, LEFT],
            Self::ThinBottomLeft => &[LEFT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::ThickBottomLeft => &[TOP_LEFT, RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::ThinTopLeft => &[TOP_LEFT, TOP_RIGHT, LEFT],
            Self::ThickTopLeft => &[TOP_LEFT, TOP_RIGHT, RIGHT, BOTTOM_LEFT],
            Self::ThinTopRight => &[TOP_LEFT, TOP_RIGHT, RIGHT],
            Self::ThickTopRight => &[TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, LEFT],
            _ => &[],
        }
    }

    /// The halves of the side in this direction that are wall.
    #[inline]
    pub(super) fn wall_on_side(self, side: IVec2) -> Halves {
        match self.slope() {
            Some(slope) => slope.wall_on_side(side),
            None if self == Self::Solid => Halves::all(),
            None => Halves::empty(),
        }
    }

    /// Whether the whole of the side in this direction is wall.
    #[inline]
    pub(crate) fn fills_side(self, side: IVec2) -> bool {
        self.wall_on_side(side).is_all()
    }

    /// The part of a unit cell that hurts.
    pub(crate) fn harmful_part(self) -> Option<Aabb> {
        let whole = Aabb { min: Vec2::ZERO, max: Vec2::ONE };
        let Some(pointing) = self.spikes() else {
            return (self == Self::Hazard).then_some(whole);
        };
        // The spikes are what is left of the cell once it is slid back against their direction.
        let clear = pointing * (1.0 - Self::SPIKE_HEIGHT);
        Some(Aabb { min: whole.min.max(whole.min - clear), max: whole.max.min(whole.max - clear) })
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::Cell;

    #[test]
    fn the_shallow_cells_are_the_slopes_that_rise_less_than_a_cell() {
        for cell in Cell::ALL {
            let rises_less = cell.slope().is_some_and(|slope| slope.rise() < 1.0);
            assert_eq!(cell.is_shallow(), rises_less, "{cell:?}");
        }
    }
}
