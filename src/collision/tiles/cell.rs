//! The kinds of cell, and the shape of each.

use super::Flip;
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
    }
}

impl Cell {
    /// Every kind, in the order in which they are declared.
    pub(crate) const ALL: [Self; 13] = [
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
    ];

    /// The characters of a saved row, in the order of `ALL`. A slope's letter has its shape.
    pub(crate) const SYMBOLS: &str = ".#=~HJLF7^v<>";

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

    /// The direction of a slope's solid corner from the cell's centre.
    pub(crate) fn slope(self) -> Option<IVec2> {
        match self {
            Self::SlopeBottomRight => Some(ivec2(1, 1)),
            Self::SlopeBottomLeft => Some(ivec2(-1, 1)),
            Self::SlopeTopLeft => Some(ivec2(-1, -1)),
            Self::SlopeTopRight => Some(ivec2(1, -1)),
            _ => None,
        }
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

    /// The way that a slope or spikes face. No two kinds of cell share one.
    fn orientation(self) -> Option<IVec2> {
        self.slope().or(self.spikes().map(|pointing| pointing.as_ivec2()))
    }

    /// The cell that this becomes under a flip. Only slopes and spikes change.
    pub(crate) fn flipped(self, flip: Flip) -> Self {
        let Some(orientation) = self.orientation() else {
            return self;
        };
        let wanted = Some(flip.apply(orientation));
        Self::ALL.into_iter().find(|cell| cell.orientation() == wanted).unwrap_or(self)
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
        match self {
            Self::Solid => &[TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeBottomRight => &[TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeBottomLeft => &[TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT],
            Self::SlopeTopLeft => &[TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT],
            Self::SlopeTopRight => &[TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT],
            _ => &[],
        }
    }

    /// Whether the whole of the side in this direction is wall.
    pub(crate) fn fills_side(self, side: IVec2) -> bool {
        self == Self::Solid || self.slope().is_some_and(|corner| corner.dot(side) > 0)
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
