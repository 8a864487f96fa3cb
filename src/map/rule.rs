//! The rules by which a terrain layer adds tiles of its own.

use super::entity::NAME;
use super::{Outcomes, TileBlock, Variants};
use crate::collision::tiles::Flip;
use crate::math::{IVec2, Vec2};
use crate::schema::{Field, NameKind, choice, record};

const CELLS: Field = Field::new("").count(0, Rule::MAX_REACH as u32).signed();
const PIXELS: Field = Field::new("").number("px", 0.0, Rule::MAX_SHIFT_PX, 0.2);

record! {
    /// Gives a tile to each cell whose surroundings are as it says.
    pub struct Rule {
        /// What it is called.
        name: String = String::new() => NAME.section("Rule"),
        /// Whether it is in use.
        enabled: bool = true => Field::new("On"),
        /// What must hold of the cell and of those around it.
        conditions: Vec<Condition> = Vec::new() => Field::new("Conditions").items(5000).hidden(),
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
        /// Every second one of those rows, or columns, starts a cell earlier.
        stagger: Stagger = Stagger::None => Field::new("Staggered").section("More"),
        /// It applies only in patches of about this size, which cover half of the map.
        patches: Option<f32> = None => Field::new("In patches").number("cells", 1.0, 1000.0, 0.1).optional("everywhere", 5.0),
        /// What its conditions find beyond the edge of the map.
        outside: Outside = Outside::AsEdge => Field::new("Off the map"),
        /// Moves its tiles by less than a cell.
        shift: [f32; 2] = [0.0, 0.0] => PIXELS.labelled("Shift").signed(),
        /// Moves them further by chance, to the right and down, by up to this much.
        jitter: [f32; 2] = [0.0, 0.0] => PIXELS.labelled("Jitter"),
        /// How solid its tiles are.
        opacity: f32 = 1.0 => Field::new("Opacity").number("×", 0.0, 1.0, 0.005),
        /// In an imported map, what it gave in each cell: unflipped, flipped across, down, and both ways. That counts instead of chance.
        kept: Vec<Outcomes> = Vec::new() => Field::new("Kept").items(4).hidden(),
        /// The seed of its random numbers. Without one that is its place among the rules, from 1.
        key: Option<u32> = None => Field::new("Key").count(0, 1_000_000).optional("its place", 0.0).hidden(),
    }
}

choice! {
    /// Which of a rule's lines are staggered, as bricks are.
    #[derive(Copy)]
    pub enum Stagger {
        /// They all start alike.
        None => Field::new("No"),
        /// Every second row starts a cell to the left.
        Rows => Field::new("Rows"),
        /// Every second column starts a cell higher.
        Columns => Field::new("Columns"),
    }
}

choice! {
    /// What a rule's conditions find beyond the edge of the map.
    pub enum Outside {
        /// The map goes on as it ended.
        AsEdge => Field::new("As at the edge"),
        /// There is no terrain.
        Open => Field::new("No terrain"),
        /// There is this terrain.
        Terrain(String = String::new()) => Field::new("A terrain").refers_to(NameKind::Terrain),
        /// No condition holds.
        Fails => Field::new("Never applies"),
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
    /// The limit on its shift, and on its jitter. Together they fit an `i8`.
    pub const MAX_SHIFT_PX: f32 = 63.0;
    /// The ways in which a rule can be flipped, in the order in which they are tried.
    pub const FLIPS: [Flip; 4] =
        [Flip::NONE, Flip::HORIZONTAL, Flip::VERTICAL, Flip(Flip::HORIZONTAL.0 | Flip::VERTICAL.0)];

    /// The places in [`Self::FLIPS`] of the ways in which it applies.
    pub fn flip_indices(&self) -> impl Iterator<Item = usize> + use<> {
        let is_allowed = [true, self.flips_x, self.flips_y, self.flips_x && self.flips_y];
        (0..Self::FLIPS.len()).filter(move |&index| is_allowed[index])
    }

    /// The names of the terrains that it asks about.
    #[cfg(feature = "cli")]
    pub fn terrain_names(&self) -> impl Iterator<Item = &String> {
        let outside = if let Outside::Terrain(name) = &self.outside { Some(name) } else { None };
        self.conditions.iter().flat_map(|condition| &condition.terrain).chain(outside)
    }

    /// Whether its tiles may lie across those of other cells.
    pub fn shifts_tiles(&self) -> bool {
        self.shift != [0.0; 2] || self.jitter != [0.0; 2]
    }

    /// Whether a cell is in one of the columns and rows in which it applies.
    #[inline]
    pub fn is_in_period(&self, place: IVec2) -> bool {
        if self.period == [1.0; 2] {
            return true;
        }
        let period = Vec2::from(self.period).as_ivec2();
        let parity = place / period % 2;
        let stagger = match self.stagger {
            Stagger::None => IVec2::ZERO,
            Stagger::Rows => IVec2::X * parity.y,
            Stagger::Columns => IVec2::Y * parity.x,
        };
        (place + stagger - Vec2::from(self.phase).as_ivec2()).rem_euclid(period) == IVec2::ZERO
    }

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
