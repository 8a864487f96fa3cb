//! Auto-tiling: choosing tiles for the collision grid by each cell's neighbours.

use super::{AutoSet, Layer, Map, Tile};
use crate::collision::tiles::{Cell, CellGrid, Flip};
use crate::math::{IVec2, Vec2, ivec2};

/// Which neighbours each tile of a set joins, as the set is laid out. The bits are those of a
/// 3 x 3 block in reading order, from 1 at its top left to 256 at its bottom right.
const JOINS: [[u16; 12]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];

/// A layer's tiles as they are seen: those painted on it, and beneath them its auto-tiles.
#[derive(Debug)]
pub struct AutoTiler<'a> {
    layer: &'a Layer,
    cells: &'a CellGrid,
    /// For a solid cell, by its joins. Empty without auto-tiles.
    by_joins: Vec<Tile>,
    /// For any other, the first tile that carries its kind, turned if need be.
    by_kind: [Tile; Cell::ALL.len()],
}

impl<'a> AutoTiler<'a> {
    pub fn new(map: &'a Map, layer: &'a Layer) -> Self {
        let mut dressed =
            Self { layer, cells: &map.cells, by_joins: Vec::new(), by_kind: Default::default() };
        let Some(index) = map
            .tilesets
            .iter()
            .position(|tileset| Some(&tileset.name) == layer.dressed_by.as_ref())
        else {
            return dressed;
        };
        let tileset = &map.tilesets[index];
        for cell in Cell::ALL.into_iter().skip(1) {
            let found = Flip::all().find_map(|flip| {
                let info =
                    tileset.tiles.iter().find(|info| info.collision.flipped(flip) == cell)?;
                Some(Tile::new(index, info.place()).flipped(flip))
            });
            dressed.by_kind[cell as usize] = found.unwrap_or_default();
        }
        if let Some(auto) = &tileset.auto {
            const SIDES_AND_CENTRE: u16 = 0b010_111_010;
            let tile = |joins: u16| {
                let joins =
                    if auto.set == AutoSet::Sixteen { joins & SIDES_AND_CENTRE } else { joins };
                let at = JOINS.as_flattened().iter().position(|&known| known == joins).unwrap_or(0)
                    as i32;
                Tile::new(
                    index,
                    (Vec2::from(auto.first).as_ivec2() + ivec2(at % 12, at / 12))
                        .min(IVec2::splat(Tile::MAX_SIDE - 1)),
                )
            };
            dressed.by_joins = (0..512).map(tile).collect();
        }
        dressed
    }

    /// Beyond it there are no tiles.
    pub fn size(&self) -> IVec2 {
        let painted = self.layer.tiles.0.size();
        if self.layer.dressed_by.is_some() { painted.max(self.cells.size()) } else { painted }
    }

    pub fn tile(&self, place: IVec2) -> Tile {
        match self.painted_or_kind(place) {
            Err(Cell::Solid) if !self.by_joins.is_empty() => self.by_joins[self.joins(place)],
            other => other.unwrap_or_else(|cell| self.by_kind[cell as usize]),
        }
    }

    /// Without looking at the neighbours, for a view too far out to show edges.
    pub fn rough_tile(&self, place: IVec2) -> Tile {
        match self.painted_or_kind(place) {
            Err(Cell::Solid) if let Some(&inner) = self.by_joins.last() => inner,
            other => other.unwrap_or_else(|cell| self.by_kind[cell as usize]),
        }
    }

    fn painted_or_kind(&self, place: IVec2) -> Result<Tile, Cell> {
        match self.layer.tiles.0.get(place) {
            Tile::NONE if self.layer.dressed_by.is_some() => Err(self.cells.get(place)),
            painted => Ok(painted),
        }
    }

    /// The map's edge counts as more of the same, and a corner only between two joined sides.
    fn joins(&self, place: IVec2) -> usize {
        let cell =
            |step: IVec2| self.cells.get((place + step).clamp(IVec2::ZERO, self.cells.size() - 1));
        let joins_side = |step: IVec2| {
            step == IVec2::ZERO
                || !self.cells.contains(place + step)
                || cell(step).fills_side(-step)
        };
        let joins = |step: IVec2| {
            joins_side(step * IVec2::X) && joins_side(step * IVec2::Y) && cell(step).is_wall()
        };
        (0..9).filter(|bit| joins(ivec2(bit % 3 - 1, bit / 3 - 1))).map(|bit| 1 << bit).sum()
    }

    /// Row by row.
    pub fn all(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let places = (0..self.size().y).flat_map(|y| (0..self.size().x).map(move |x| ivec2(x, y)));
        places.map(|place| (place, self.tile(place))).filter(|&(_, tile)| tile != Tile::NONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{AutoTiles, TileInfo, Tileset};
    use crate::testing::terrain;

    fn dress(rows: &[&str], set: AutoSet) -> Vec<String> {
        let tiles = vec![TileInfo {
            at: [0.0, 9.0],
            collision: Cell::SlopeBottomRight,
            ..TileInfo::default()
        }];
        let tileset =
            Tileset { auto: Some(AutoTiles { set, first: [0.0; 2] }), tiles, ..Tileset::default() };
        let map = Map { cells: terrain(rows).cells, tilesets: vec![tileset], ..Map::default() };
        let layer = Layer { dressed_by: Some(String::new()), ..Layer::default() };
        AutoTiler::new(&map, &layer).all().map(|(_, tile)| tile.to_string()).collect()
    }

    #[test]
    fn the_256_neighbourhoods_use_47_tiles_or_16() {
        for (set, count) in [(AutoSet::FortySeven, 47), (AutoSet::Sixteen, 16)] {
            let middles: std::collections::BTreeSet<String> = (0..512u32)
                .filter(|bits| bits & 16 != 0)
                .map(|bits| {
                    let row = |y: u32| {
                        (0..3)
                            .map(|x| if bits >> (y * 3 + x) & 1 == 1 { '#' } else { '.' })
                            .collect::<String>()
                    };
                    dress(&[&row(0), &row(1), &row(2)], set)
                        .swap_remove((bits & 15).count_ones() as usize)
                })
                .collect();
            assert_eq!(middles.len(), count);
        }
    }

    #[test]
    fn a_block_gets_corners_and_a_slope_is_mirrored_from_its_twin() {
        assert_eq!(
            dress(&["....", ".##.", ".##.", "...."], AutoSet::FortySeven),
            ["8,0", "11,0", "8,3", "11,3"]
        );
        assert_eq!(dress(&[".....", ".J#L.", "....."], AutoSet::Sixteen), ["0,9", "2,3", "0,9h"]);
    }
}
