//! Tiles of which chance picks one.

use serde::{Deserialize, Serialize};

use super::Tile;
use super::tile_rows::{Run, read_runs, write_runs};
use crate::schema::{Node, NodeMut, Reflect};

/// One of the tiles that a cell may get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// It may be no tile, which leaves some cells bare.
    pub tile: Tile,
    /// How often it is picked, against the others.
    pub weight: u32,
}

/// A weighted choice of tiles. It is saved as a row of a layer is, where `*3` is a weight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Variants(pub Vec<Variant>);

impl Variants {
    pub const MAX_COUNT: usize = 64;
    pub const MAX_WEIGHT: u32 = 1000;

    /// The choice that always gives this tile.
    pub fn only(tile: Tile) -> Self {
        Self(vec![Variant { tile, weight: 1 }])
    }

    /// The tile that stands for all of them, if there is any.
    pub fn first(&self) -> Tile {
        self.0.first().map_or(Tile::NONE, |variant| variant.tile)
    }

    /// Picks a tile. `draw` gives a number from 0 to 1, and is called only if there is a choice.
    pub fn pick(&self, draw: impl FnOnce() -> f32) -> Tile {
        let [.., last] = self.0[..] else { return Tile::NONE };
        if self.0.len() == 1 {
            return last.tile;
        }
        let total: u32 = self.0.iter().map(|variant| variant.weight).sum();
        let mut left = (draw() * total as f32) as u32;
        for variant in &self.0 {
            if left < variant.weight {
                return variant.tile;
            }
            left -= variant.weight;
        }
        last.tile
    }

    /// The tile with this index, or the first if there are not so many.
    pub fn nth(&self, index: usize) -> Tile {
        self.0.get(index).or(self.0.first()).map_or(Tile::NONE, |variant| variant.tile)
    }

    /// Adds a tile, or if it is there already makes it more likely.
    #[cfg(feature = "editor")]
    pub fn add(&mut self, tile: Tile) {
        if let Some(known) = self.0.iter_mut().find(|variant| variant.tile == tile) {
            known.weight = (known.weight + 1).min(Self::MAX_WEIGHT);
        } else if self.0.len() < Self::MAX_COUNT {
            self.0.push(Variant { tile, weight: 1 });
        }
    }

    /// Changes each tile, and drops those that become none.
    pub fn remap(&mut self, change: &mut dyn FnMut(Tile) -> Tile) {
        self.0.retain_mut(|variant| {
            if variant.tile == Tile::NONE {
                return true;
            }
            variant.tile = change(variant.tile);
            variant.tile != Tile::NONE
        });
    }
}

impl TryFrom<String> for Variants {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut variants = Vec::new();
        for run in read_runs(&text) {
            let Run { tile, count } = run?;
            if !(1..=Self::MAX_WEIGHT as usize).contains(&count) {
                return Err(format!("a weight is from 1 to {}, not {count}", Self::MAX_WEIGHT));
            }
            if variants.len() == Self::MAX_COUNT {
                return Err(format!("there may be at most {} variants", Self::MAX_COUNT));
            }
            variants.push(Variant { tile, weight: count as u32 });
        }
        Ok(Self(variants))
    }
}

impl From<Variants> for String {
    fn from(Variants(variants): Variants) -> Self {
        write_runs(variants.iter().map(|each| Run { tile: each.tile, count: each.weight as usize }))
    }
}

impl Reflect for Variants {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
