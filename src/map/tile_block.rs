//! Small blocks of tiles: what a rule stamps, and the stamps that a designer has saved.

use serde::{Deserialize, Serialize};

use super::Tile;
use super::entity::NAME;
use super::tile_rows::{Run, read_runs, write_runs};
use crate::math::{IVec2, ivec2};
use crate::schema::{Field, Node, NodeMut, Reflect, record};

record! {
    /// A block of tiles that has been saved to paint with.
    pub struct SavedStamp {
        /// What it is called.
        name: String = String::new() => NAME.section("Stamp"),
        /// A string for each row.
        tiles: TileBlock = TileBlock::default() => Field::new("Tiles").hidden(),
    }
}

/// A rectangle of tiles, row by row. It is saved as a layer's are. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct TileBlock {
    size: IVec2,
    tiles: Vec<Tile>,
}

impl TileBlock {
    pub const MAX_SIDE: i32 = 32;

    /// Makes a block, or names the limit that its size breaks.
    pub fn from_fn(size: IVec2, tile_at: impl Fn(IVec2) -> Tile) -> Result<Self, String> {
        if size.max_element() > Self::MAX_SIDE {
            return Err(Self::too_large());
        }
        if size.min_element() == 0 {
            return Ok(Self::default());
        }
        let places = (0..size.element_product()).map(|index| ivec2(index % size.x, index / size.x));
        Ok(Self { size, tiles: places.map(tile_at).collect() })
    }

    fn too_large() -> String {
        format!("a stamp may have at most {} tiles a side", Self::MAX_SIDE)
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The tile at a place within it.
    #[cfg(feature = "editor")]
    pub fn get(&self, place: IVec2) -> Tile {
        self.tiles[(place.y * self.size.x + place.x) as usize]
    }

    /// Its tiles with their places, without the gaps.
    pub fn occupied(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let places = (0..).map(|index| ivec2(index % self.size.x, index / self.size.x));
        let all = self.tiles.iter().zip(places).map(|(&tile, place)| (place, tile));
        all.filter(|&(_, tile)| tile != Tile::NONE)
    }

    /// Changes each tile.
    #[cfg(feature = "cli")]
    pub fn remap(&mut self, change: &mut dyn FnMut(Tile) -> Tile) {
        for tile in self.tiles.iter_mut().filter(|tile| **tile != Tile::NONE) {
            *tile = change(*tile);
        }
    }
}

impl TryFrom<Vec<String>> for TileBlock {
    type Error = String;

    fn try_from(texts: Vec<String>) -> Result<Self, String> {
        const MAX_SIDE: usize = TileBlock::MAX_SIDE as usize;
        let mut rows: Vec<Vec<Tile>> = Vec::new();
        for text in &texts {
            let mut row = Vec::new();
            for run in read_runs(text) {
                let Run { tile, count } = run?;
                if count > MAX_SIDE - row.len() {
                    return Err(Self::too_large());
                }
                row.resize(row.len() + count, tile);
            }
            if rows.len() == MAX_SIDE {
                return Err(Self::too_large());
            }
            rows.push(row);
        }
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(ivec2(columns as i32, rows.len() as i32), |place| {
            rows[place.y as usize].get(place.x as usize).copied().unwrap_or_default()
        })
    }
}

impl From<TileBlock> for Vec<String> {
    fn from(block: TileBlock) -> Self {
        let text_of = |row: &[Tile]| {
            let runs = row.chunk_by(|a, b| a == b);
            write_runs(runs.map(|same| Run { tile: same[0], count: same.len() }))
        };
        block.tiles.chunks(block.size.x.max(1) as usize).map(text_of).collect()
    }
}

impl Reflect for TileBlock {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}
