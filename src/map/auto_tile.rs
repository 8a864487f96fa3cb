//! Auto-tiling: choosing tiles for the collision grid by each cell's neighbours.
//!
//! The look of a solid cell depends on which of its eight neighbours it joins. That is kept as a
//! *mask*, with a bit for each cell of the 3 x 3 block in reading order, from 1 at the top left to
//! 256 at the bottom right. A corner shows only when both sides next to it are joined, so it is
//! left out of the mask otherwise. That leaves 47 of the 256 neighbourhoods, or 16 if corners are
//! ignored. Slopes, spikes and the like get the first tile that carries their kind of collision.
//!
//! Nothing is stored: a tile is worked out when it is asked for, so it can never be out of date.

use super::{AutoSet, AutoTiles, Layer, Map, Tile, Tileset};
use crate::collision::tiles::{Cell, CellGrid, Flip};
use crate::math::{IVec2, Vec2, ivec2};

const SET_COLUMNS: usize = 12;
/// The mask of each tile of a set, as the set is laid out. The first four columns are the set of 16.
const MASKS: [[u16; SET_COLUMNS]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];
const ALL_JOINED: u16 = 0b111_111_111;
const SIDES_AND_CENTRE: u16 = 0b010_111_010;

/// A layer's tiles as they are seen: those painted on it, and beneath them its auto-tiles.
#[derive(Debug)]
pub struct AutoTiler<'a> {
    layer: &'a Layer,
    cells: &'a CellGrid,
    /// The tile of a solid cell, for each mask. It is empty if the tileset has no auto-tiles.
    by_mask: Vec<Tile>,
    /// The tile of any other cell, for each kind.
    by_kind: [Tile; Cell::ALL.len()],
}

impl<'a> AutoTiler<'a> {
    /// Prepares the tables for one of the map's layers.
    pub fn new(map: &'a Map, layer: &'a Layer) -> Self {
        let mut tiler =
            Self { layer, cells: &map.cells, by_mask: Vec::new(), by_kind: Default::default() };
        let is_chosen = |tileset: &Tileset| Some(&tileset.name) == layer.dressed_by.as_ref();
        let Some(index) = map.tilesets.iter().position(is_chosen) else {
            return tiler;
        };
        let tileset = &map.tilesets[index];
        for cell in Cell::ALL {
            if cell != Cell::Empty {
                tiler.by_kind[cell as usize] = tile_carrying(cell, tileset, index);
            }
        }
        if let Some(auto) = &tileset.auto {
            let tile_of = |mask| Tile::new(index, place_in_set(auto, mask));
            tiler.by_mask = (0..=ALL_JOINED).map(tile_of).collect();
        }
        tiler
    }

    /// The size of the grid beyond which there are no tiles.
    pub fn size(&self) -> IVec2 {
        let painted = self.layer.tiles.0.size();
        if self.layer.dressed_by.is_some() { painted.max(self.cells.size()) } else { painted }
    }

    /// The tile that shows at `place`.
    pub fn tile(&self, place: IVec2) -> Tile {
        self.choose(place, || self.mask_at(place))
    }

    /// The tile at `place` if all of its neighbours were solid, for a view too far out to show edges.
    #[cfg(feature = "cli")]
    pub fn rough_tile(&self, place: IVec2) -> Tile {
        self.choose(place, || ALL_JOINED)
    }

    /// Every tile that shows, with its place, row by row.
    #[cfg(any(test, feature = "cli"))]
    pub fn all(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let size = self.size();
        let places = (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
        places.map(|place| (place, self.tile(place))).filter(|&(_, tile)| tile != Tile::NONE)
    }

    fn choose(&self, place: IVec2, mask: impl FnOnce() -> u16) -> Tile {
        let painted = self.layer.tiles.0.get(place);
        if painted != Tile::NONE || self.layer.dressed_by.is_none() {
            return painted;
        }
        match self.cells.get(place) {
            Cell::Solid if !self.by_mask.is_empty() => self.by_mask[usize::from(mask())],
            cell => self.by_kind[cell as usize],
        }
    }

    /// Which neighbours a solid cell joins. The map's edge counts as more of the same.
    fn mask_at(&self, place: IVec2) -> u16 {
        let last = self.cells.size() - 1;
        let neighbour = |step: IVec2| self.cells.get((place + step).clamp(IVec2::ZERO, last));
        let joins_side = |step: IVec2| {
            step == IVec2::ZERO
                || !self.cells.contains(place + step)
                || neighbour(step).fills_side(-step)
        };
        let mut mask = 0;
        for bit in 0..9 {
            let step = ivec2(bit % 3 - 1, bit / 3 - 1);
            if joins_side(step * IVec2::X)
                && joins_side(step * IVec2::Y)
                && neighbour(step).is_wall()
            {
                mask |= 1 << bit;
            }
        }
        mask
    }
}

/// The first tile of a tileset that carries this kind of collision, flipped if need be.
fn tile_carrying(cell: Cell, tileset: &Tileset, tileset_index: usize) -> Tile {
    for flip in Flip::all() {
        if let Some(info) = tileset.tiles.iter().find(|info| info.collision.flipped(flip) == cell) {
            return Tile::new(tileset_index, info.place()).flipped(flip);
        }
    }
    Tile::NONE
}

/// The column and row in the tileset of the auto-tile for a mask.
fn place_in_set(auto: &AutoTiles, mask: u16) -> IVec2 {
    let mask = match auto.set {
        AutoSet::FortySeven => mask,
        AutoSet::Sixteen => mask & SIDES_AND_CENTRE,
    };
    let index = MASKS.as_flattened().iter().position(|&known| known == mask).unwrap_or(0);
    let within_set = ivec2((index % SET_COLUMNS) as i32, (index / SET_COLUMNS) as i32);
    (Vec2::from(auto.first).as_ivec2() + within_set).min(IVec2::splat(Tile::MAX_SIDE - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::TileInfo;
    use crate::testing::collision_map;

    fn auto_tile(rows: &[&str], set: AutoSet) -> Vec<String> {
        let tiles = vec![TileInfo {
            at: [0.0, 9.0],
            collision: Cell::SlopeBottomRight,
            ..TileInfo::default()
        }];
        let tileset =
            Tileset { auto: Some(AutoTiles { set, first: [0.0; 2] }), tiles, ..Tileset::default() };
        let map =
            Map { cells: collision_map(rows).cells, tilesets: vec![tileset], ..Map::default() };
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
                    auto_tile(&[&row(0), &row(1), &row(2)], set)
                        .swap_remove((bits & 15).count_ones() as usize)
                })
                .collect();
            assert_eq!(middles.len(), count);
        }
    }

    #[test]
    fn a_block_gets_corners_and_a_slope_is_mirrored_from_its_twin() {
        assert_eq!(
            auto_tile(&["....", ".##.", ".##.", "...."], AutoSet::FortySeven),
            ["8,0", "11,0", "8,3", "11,3"]
        );
        assert_eq!(
            auto_tile(&[".....", ".J#L.", "....."], AutoSet::Sixteen),
            ["0,9", "2,3", "0,9h"]
        );
    }
}
