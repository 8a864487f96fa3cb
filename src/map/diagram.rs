//! A terrain's diagram: a slot for each look that a cell can have, and the tiles in those.
//!
//! The look of a full cell depends on which of its eight neighbours it joins. A corner shows only
//! when both sides next to it are joined, and is left out otherwise. That leaves 47 of the 256
//! neighbourhoods. A designer fills as many as they have art for, and the rest borrow the nearest.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Variants;
use crate::collision::tiles::{Cell, Flip};
use crate::math::{IVec2, ivec2};
use crate::schema::{Node, NodeMut, Reflect};

/// Which neighbours a cell joins: a bit for each cell of the 3 x 3 block in reading order, from 1
/// at the top left to 256 at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Joins(u16);

/// The 47 looks, laid out as Godot's 3×3 minimal template. The gap has 0.
const BLOCK_OF_47: [[u16; 12]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];
/// Each side, with how much it spoils a cell if its tile lacks an edge there. A floor matters most.
const SIDES: [(IVec2, u32); 4] =
    [(IVec2::NEG_Y, 24), (IVec2::NEG_X, 8), (IVec2::X, 8), (IVec2::Y, 6)];
const CORNERS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];
/// An edge in the middle of the ground is worse than all edges missing.
const STRAY_EDGE_COST: u32 = 64;
const STRAY_CORNER_COST: u32 = 4;
const MISSING_CORNER_COST: u32 = 1;

impl Joins {
    pub const ALL: Self = Self(0b111_111_111);
    pub const BLOCK_OF_47_SIZE: IVec2 = ivec2(12, 4);

    /// Asks `is_joined` about each step to a neighbour that matters.
    #[inline]
    pub fn from_fn(is_joined: impl Fn(IVec2) -> bool) -> Self {
        let mut joins = Self(Self::bit(IVec2::ZERO));
        for (side, _) in SIDES {
            if is_joined(side) {
                joins.0 |= Self::bit(side);
            }
        }
        for corner in CORNERS {
            if joins.has_sides_of(corner) && is_joined(corner) {
                joins.0 |= Self::bit(corner);
            }
        }
        joins
    }

    /// The look in this column and row of a block of 47, unless that is its gap.
    pub fn in_block_of_47(place: IVec2) -> Option<Self> {
        let bits = BLOCK_OF_47[place.y as usize][place.x as usize];
        (bits != 0).then_some(Self(bits))
    }

    /// The look in this column and row of a block of 16, which knows no inner corners. It has a
    /// column, a row, and 3 by 3 between them.
    pub fn in_block_of_16(place: IVec2) -> Self {
        let sides = Self(BLOCK_OF_47[place.y as usize][place.x as usize]);
        Self::from_fn(|step| CORNERS.contains(&step) || sides.has(step))
    }

    #[inline]
    fn bit(step: IVec2) -> u16 {
        1 << ((step.y + 1) * 3 + step.x + 1)
    }

    /// Whether it joins the neighbour that is this step away.
    #[inline]
    pub fn has(self, step: IVec2) -> bool {
        self.0 & Self::bit(step) != 0
    }

    #[inline]
    fn has_sides_of(self, corner: IVec2) -> bool {
        self.has(corner * IVec2::X) && self.has(corner * IVec2::Y)
    }

    fn mirrored(self) -> Self {
        Self::from_fn(|step| self.has(step * ivec2(-1, 1)))
    }

    /// How wrong the tile of `slot` would look in a cell with these joins.
    fn cost_of(self, slot: Self) -> u32 {
        let mut cost = 0;
        for (side, missing_edge_cost) in SIDES {
            if self.has(side) != slot.has(side) {
                cost += if self.has(side) { STRAY_EDGE_COST } else { missing_edge_cost };
            }
        }
        for corner in CORNERS {
            let has_notch = |joins: Self| joins.has_sides_of(corner) && !joins.has(corner);
            if has_notch(self) != has_notch(slot) {
                cost += if has_notch(slot) { STRAY_CORNER_COST } else { MISSING_CORNER_COST };
            }
        }
        cost
    }
}

/// A place in a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Slot {
    /// A full cell. It is saved as a picture of its neighbours, such as `".../.##/.##"`.
    Full(Joins),
    /// A slope, a ladder or the like. It is saved as that kind of collision is.
    Shape(Cell),
}

impl Slot {
    /// The size of a table with an entry for each [`Self::number`].
    pub const COUNT: usize = Self::FIRST_SHAPE + Cell::ALL.len();
    const FIRST_SHAPE: usize = 1 << 9;

    /// A number that no other slot has.
    pub fn number(self) -> usize {
        match self {
            Self::Full(Joins(bits)) => bits.into(),
            Self::Shape(cell) => Self::FIRST_SHAPE + cell as usize,
        }
    }
}

impl Ord for Slot {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl PartialOrd for Slot {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TryFrom<String> for Slot {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let symbols: Vec<char> = text.chars().filter(|symbol| !"/ ".contains(*symbol)).collect();
        if let [symbol] = symbols[..]
            && let Some(cell) = Cell::from_symbol(symbol)
            && !matches!(cell, Cell::Empty | Cell::Solid)
        {
            return Ok(Self::Shape(cell));
        }
        if symbols.len() == 9 && symbols.iter().all(|symbol| ".#".contains(*symbol)) {
            let is_joined = |step: IVec2| symbols[((step.y + 1) * 3 + step.x + 1) as usize] == '#';
            return Ok(Self::Full(Joins::from_fn(is_joined)));
        }
        Err(format!(
            "{text:.20} is not a slot: draw a cell's neighbours as in \".../.##/.##\", \
             or write a kind of collision such as \"H\""
        ))
    }
}

impl From<Slot> for String {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Shape(cell) => cell.symbol().to_string(),
            Slot::Full(joins) => {
                let symbol = |x: i32, y: i32| if joins.has(ivec2(x, y)) { '#' } else { '.' };
                let row = |y: i32| (-1..=1).map(|x| symbol(x, y)).collect::<Self>();
                [-1, 0, 1].map(row).join("/")
            }
        }
    }
}

/// The tiles in each slot that has been filled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diagram(pub BTreeMap<Slot, Variants>);

impl Diagram {
    /// The tiles that a cell of this look gets, and how they are flipped.
    ///
    /// A full cell takes the filled slot that would look least wrong, mirrored left to right if
    /// that fits better. A shape takes its own slot, or that of a shape which flips into it.
    pub fn tiles_for(&self, wanted: Slot) -> Option<(&Variants, Flip)> {
        let filled = || self.0.iter().filter(|(_, variants)| !variants.0.is_empty());
        match wanted {
            Slot::Shape(shape) => Flip::all().find_map(|flip| {
                let fits =
                    |slot: Slot| matches!(slot, Slot::Shape(cell) if cell.flipped(flip) == shape);
                filled().find(|(slot, _)| fits(**slot)).map(|(_, variants)| (variants, flip))
            }),
            Slot::Full(joins) => {
                let mut best = None;
                // Of two that cost the same, the one that needs no mirror wins.
                let mut least_cost = u32::MAX;
                for (flip, seen) in [(Flip::NONE, joins), (Flip::HORIZONTAL, joins.mirrored())] {
                    for (slot, variants) in filled() {
                        let Slot::Full(offered) = *slot else { continue };
                        let cost = seen.cost_of(offered);
                        if cost < least_cost {
                            least_cost = cost;
                            best = Some((variants, flip));
                        }
                    }
                }
                best
            }
        }
    }

    /// Changes each tile, and empties the slots whose tiles all become none.
    pub fn remap(&mut self, change: &mut dyn FnMut(super::Tile) -> super::Tile) {
        self.0.retain(|_, variants| {
            variants.remap(change);
            !variants.0.is_empty()
        });
    }
}

impl Reflect for Diagram {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
