//! Terrains, and the layers on which they are painted.

use super::entity::{NAME, TAGS};
use super::{Diagram, Rule, TerrainGrid};
use crate::collision::tiles::Cell;
use crate::schema::{Field, NameKind, SHARED, record, shareable};
use crate::value::Colour;

record! {
    /// A kind of ground, such as grass, rock or water, that chooses its own tiles as it is painted.
    pub struct Terrain {
        /// What layers and rules call it.
        name: String = String::new() => NAME.defines(NameKind::Terrain).section("Terrain"),
        /// Painting the terrain paints this too.
        collision: Cell = Cell::Solid => Field::new("Collision"),
        /// It has no edge where it meets another terrain with the same collision.
        joins_others: bool = true => Field::new("Joins others"),
        /// What stands for it in the editor, in rules and where it has no tile.
        colour: Colour = Colour::GREEN => Field::new("Colour"),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Its tiles, by the neighbours that a cell joins.
        diagram: Diagram = Diagram::default() => Field::new("Diagram").hidden(),
        /// It belongs to the project. A room's file has only its name, which gives it its number there.
        shared: bool = false => SHARED,
    }
}

shareable!(Terrain, Terrain, name);

record! {
    /// The terrains that are painted on a layer, and its rules.
    pub struct TerrainLayer {
        /// Wherever the collision grid has something and no terrain is painted, this one shows.
        walls: Option<String> = None => Field::new("Walls are").refers_to(NameKind::Terrain).optional("not shown", 0.0),
        /// Its rules read the terrains of that layer. It has none of its own then, and draws no diagrams.
        follows: Option<String> = None => Field::new("Follows").refers_to(NameKind::Layer).optional("its own terrain", 0.0),
        /// Another number gives other variants, and other results to rules that go by chance.
        seed: u32 = 0 => Field::new("Seed").count(0, 1_000_000),
        /// The rules that add tiles, or replace those of the diagrams. The first lies on top.
        rules: Vec<Rule> = Vec::new() => Field::new("Rules").items(Rule::MAX_PER_LAYER).hidden(),
        /// A string for each row, and a letter for each cell.
        cells: TerrainGrid = TerrainGrid::default() => Field::new("Cells").hidden(),
    }
}

/// One of a map's terrains, as a cell holds it. The default is no terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(u8);

impl TerrainId {
    pub const NONE: Self = Self(0);
    /// The characters of a saved row: first that of no terrain, and then one for each of the map's.
    pub const SYMBOLS: &str = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    pub const MAX_TERRAINS: usize = Self::SYMBOLS.len() - 1;

    /// The terrain with this index. One past the limit is none.
    pub fn new(index: usize) -> Self {
        if index < Self::MAX_TERRAINS { Self(index as u8 + 1) } else { Self::NONE }
    }

    /// Its index among the map's terrains, unless it is none.
    pub fn index(self) -> Option<usize> {
        self.number().checked_sub(1)
    }

    /// Its place in a table that has an entry for no terrain first.
    pub fn number(self) -> usize {
        self.0.into()
    }

    pub(super) fn symbol(self) -> u8 {
        Self::SYMBOLS.as_bytes()[self.number()]
    }

    /// The terrain that a character stands for. A space is none too.
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        let index = match symbol {
            '.' | ' ' => return Some(Self::NONE),
            'a'..='z' => symbol as u8 - b'a',
            'A'..='Z' => symbol as u8 - b'A' + 26,
            '0'..='9' => symbol as u8 - b'0' + 52,
            _ => return None,
        };
        Some(Self(index + 1))
    }
}
