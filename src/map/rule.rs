//! The rules by which a terrain layer adds tiles of its own.

use super::entity::NAME;
use super::{TileBlock, Variants};
use crate::math::{IVec2, Vec2};
use crate::schema::{Field, NameKind, record};

const CELLS: Field = Field::new("").count(0, Rule::MAX_REACH as u32).signed();

record! {
    /// Gives a tile to each cell whose surroundings are as it says.
    pub struct Rule {
        /// What it is called.
        name: String = String::new() => NAME.section("Rule"),
        /// Whether it is in use.
        enabled: bool = true => Field::new("On"),
        /// What must hold of the cell and of those around it.
        conditions: Vec<Condition> = Vec::new() => Field::new("Conditions").items(200).hidden(),
        /// The tiles that it gives one of.
        tiles: Variants = Variants::default() => Field::new("Tiles").hidden(),
        /// A block of tiles that it gives too, with its top left one on the cell.
        stamp: TileBlock = TileBlock::default() => Field::new("Stamp").hidden(),
        /// Where it applies, neither later rules nor the terrain's diagram do.
        replaces: bool = false => Field::new("Replaces"),
        /// Moves what it gives by this many cells.
        offset: [f32; 2] = [0.0, 0.0] => CELLS.labelled("Offset"),
        /// It also applies mirrored left to right, and mirrors its tiles then.
        flips_x: bool = false => Field::new("Flip across"),
        /// It also applies mirrored top to bottom, and mirrors its tiles then.
        flips_y: bool = false => Field::new("Flip down"),
        /// The share of the fitting cells to which it applies.
        chance: f32 = 1.0 => Field::new("Chance").number("×", 0.0, 1.0, 0.005),
        /// It applies in every so many columns, and rows.
        period: [f32; 2] = [1.0, 1.0] => Field::new("Period").count(1, 256),
        /// The first of those columns and rows.
        phase: [f32; 2] = [0.0, 0.0] => Field::new("Starting at").count(0, 255),
        /// The seed of its random numbers. Without one that is its place among the rules, from 1.
        key: Option<u32> = None => Field::new("Key").count(0, 1_000_000).optional("its place", 0.0).hidden(),
    }
}

record! {
    /// What a rule asks of one cell.
    pub struct Condition {
        /// How many cells to the right and down that lies.
        at: [f32; 2] = [0.0, 0.0] => CELLS.labelled("At").always_written(),
        /// Whether the cell must be the terrain, or must not be.
        is: bool = true => Field::new("Is"),
        /// Which terrain is meant.
        terrain: Option<String> = None => Field::new("Terrain").refers_to(NameKind::Terrain).optional("any terrain", 0.0),
    }
}

impl Rule {
    pub const MAX_PER_LAYER: u32 = 500;
    /// The limit on how far a rule looks and moves its tiles, in cells.
    pub const MAX_REACH: i32 = 8;
    pub const MAX_STAMP_SIDE: i32 = 8;

    /// Returns the seed of its random numbers, given its index among its layer's rules.
    pub fn key_at(&self, index: usize) -> u32 {
        self.key.unwrap_or(index as u32 + 1)
    }
}

impl Condition {
    /// The way from the rule's cell to the one that it asks about.
    pub fn step(&self) -> IVec2 {
        Vec2::from(self.at).as_ivec2()
    }
}
