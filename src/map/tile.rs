//! A painted tile, and how a layer's rows of them are saved.
//!
//! A row is words with spaces between: `.` for nothing, or `column,row`, with `tileset:` before it
//! unless that is 0, and any of `d`, `h` and `v` after it. `*n` repeats a word.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::Layer;
use super::rows::PlainText;
use crate::collision::tiles::{Flip, Grid};
use crate::math::{IVec2, ivec2};
use crate::schema::{Node, NodeMut, Reflect};

/// So many empty cells in a row are skipped rather than read.
const LONG_GAP: usize = 16;
/// Of all layers together: 256 MiB.
const MAX_STORED_CELLS: usize = 4 * 4096 * 4096;
const TOO_MANY_TILES: &str =
    "the layers together may cover at most 4 x 4096 x 4096 cells, which is 256 MiB of tiles";

const FLIP_LETTERS: [(u8, Flip); 3] =
    [(b'd', Flip::DIAGONAL), (b'h', Flip::HORIZONTAL), (b'v', Flip::VERTICAL)];

/// A tile is named by its column and row rather than by a number, so a sheet can grow wider
/// without spoiling the maps that use it. The default is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

impl Tile {
    pub const NONE: Self = Self(0);
    /// Of a tileset, in tiles.
    pub const MAX_SIDE: i32 = 1024;
    pub const MAX_TILESETS: usize = 511;

    /// Both must be within the limits.
    pub fn new(tileset: usize, place: IVec2) -> Self {
        Self((tileset as u32 + 1) << 20 | (place.y as u32) << 10 | place.x as u32)
    }

    pub fn tileset(self) -> Option<usize> {
        ((self.0 >> 20 & 511) as usize).checked_sub(1)
    }

    pub fn place(self) -> IVec2 {
        ivec2((self.0 & 1023) as i32, (self.0 >> 10 & 1023) as i32)
    }

    pub fn flip(self) -> Flip {
        Flip((self.0 >> 29) as u8)
    }

    pub fn unflipped(self) -> Self {
        Self(self.0 << 3 >> 3)
    }

    pub fn flipped(self, flip: Flip) -> Self {
        if self == Self::NONE {
            self
        } else {
            Self(self.unflipped().0 | u32::from(self.flip().then(flip).0) << 29)
        }
    }

    /// The same tile of another tileset, or none.
    pub fn moved_to(self, tileset: Option<usize>) -> Self {
        tileset.map_or(Self::NONE, |tileset| Self::new(tileset, self.place()).flipped(self.flip()))
    }

    /// Reads the word at the start of `text` and moves past it. Returns it with its count. This and
    /// [`Self::write`] go byte by byte, since a layer may have millions of words.
    fn parse(text: &mut &[u8]) -> Option<(Self, usize)> {
        let skip = |text: &mut &[u8], byte: u8| {
            text.strip_prefix(&[byte]).map(|rest| *text = rest).is_some()
        };
        let number = |text: &mut &[u8], limit: usize| {
            let digits = text
                .split_off(..text.iter().take_while(|byte| byte.is_ascii_digit()).count())
                .filter(|digits| (1..10).contains(&digits.len()))?;
            Some(digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')))
                .filter(|&number| number < limit)
        };
        let mut tile = Self::NONE;
        if !skip(text, b'.') {
            let first = number(text, Self::MAX_SIDE as usize)?;
            let (tileset, column) = if skip(text, b':') {
                (first, number(text, Self::MAX_SIDE as usize)?)
            } else {
                (0, first)
            };
            (skip(text, b',') && tileset < Self::MAX_TILESETS).then_some(())?;
            tile = Self::new(
                tileset,
                ivec2(column as i32, number(text, Self::MAX_SIDE as usize)? as i32),
            );
            while let Some((_, flip)) = FLIP_LETTERS.iter().find(|(letter, _)| skip(text, *letter))
            {
                tile.0 |= u32::from(flip.0) << 29;
            }
        }
        let count = if skip(text, b'*') { number(text, usize::MAX)? } else { 1 };
        text.first().is_none_or(u8::is_ascii_whitespace).then_some((tile, count))
    }

    fn write(self, count: usize, text: &mut Vec<u8>) {
        fn number(value: usize, text: &mut Vec<u8>) {
            if value >= 10 {
                number(value / 10, text);
            }
            text.push(b'0' + (value % 10) as u8);
        }
        if let Some(tileset @ 1..) = self.tileset() {
            number(tileset, text);
            text.push(b':');
        }
        if self == Self::NONE {
            text.push(b'.');
        } else {
            number(self.place().x as usize, text);
            text.push(b',');
            number(self.place().y as usize, text);
            FLIP_LETTERS
                .iter()
                .filter(|(_, flip)| self.flip().has(*flip))
                .for_each(|(letter, _)| text.push(*letter));
        }
        if count > 1 {
            text.push(b'*');
            number(count, text);
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(1, &mut text);
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

/// A layer's tiles. The grid is only as large as painting has made it, and its size means nothing.
#[derive(Clone, Debug)]
pub struct Tiles(pub Grid<Tile>);

impl Tiles {
    pub fn check_size(size: IVec2) -> Result<(), String> {
        Grid::<Tile>::check_size(size.x as usize, size.y as usize)
    }

    pub fn grow_to(&mut self, size: IVec2) {
        if size != self.0.size() {
            self.0 = self.0.shifted(size, IVec2::ZERO);
        }
    }

    fn row_text(&self, y: i32) -> Vec<u8> {
        let row = self.0.read(ivec2(0, y), self.0.size().x as usize);
        let length = row.iter().rposition(|&tile| tile != Tile::NONE).map_or(0, |last| last + 1);
        let mut text = Vec::new();
        for run in row[..length].chunk_by(|a, b| a == b) {
            run[0].write(run.len(), &mut text);
            text.push(b' ');
        }
        text.pop();
        text
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self(Grid::empty(IVec2::ONE))
    }
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        if self.0.size() == other.0.size() {
            self.0 == other.0
        } else {
            self.0.all_occupied().eq(other.0.all_occupied())
        }
    }
}

impl Reflect for Tiles {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows: Vec<Vec<u8>> = (0..self.0.size().y).map(|y| self.row_text(y)).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        serializer.collect_seq(rows.into_iter().map(PlainText))
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows::default())
    }
}

/// Reads row by row, so that a mistake is reported at its own line.
#[derive(Default)]
struct Rows {
    /// For each row, where each stretch without a long gap starts, and its tiles.
    rows: Vec<Vec<(usize, Vec<Tile>)>>,
    columns: usize,
}

impl<'de> Visitor<'de> for Rows {
    type Value = Tiles;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Tiles, A::Error> {
        while rows.next_element_seed(&mut self)?.is_some() {}
        let mut grid =
            Grid::empty(ivec2(self.columns as i32, self.rows.len() as i32).max(IVec2::ONE));
        for (y, row) in (0..).zip(self.rows) {
            row.iter().for_each(|(x, tiles)| grid.write(ivec2(*x as i32, y), tiles));
        }
        Ok(Tiles(grid))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.push(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Rows {
    fn push(&mut self, text: &str) -> Result<(), String> {
        let mut row = Vec::<(usize, Vec<Tile>)>::new();
        let mut length = 0;
        let number = self.rows.len() + 1;
        let mut rest = text.trim_ascii_start().as_bytes();
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let Some((tile, count)) = Tile::parse(&mut rest) else {
                let word = text[start..].split_whitespace().next().unwrap_or_default();
                return Err(format!(
                    "`{word:.20}` in row {number} is not a tile: write `column,row` as in `3,0`, or `.` for none"
                ));
            };
            if length + count > self.columns {
                self.columns = length + count;
                Grid::<Tile>::check_size(self.columns, number)?;
            }
            if tile != Tile::NONE || count < LONG_GAP {
                if row.last().is_none_or(|(start, tiles)| start + tiles.len() < length) {
                    row.push((length, Vec::new()));
                }
                row.last_mut()
                    .into_iter()
                    .for_each(|(_, tiles)| tiles.resize(tiles.len() + count, tile));
            }
            length += count;
            rest = rest.trim_ascii_start();
        }
        self.rows.push(row);
        Grid::<Tile>::check_size(self.columns.max(1), number)
    }
}

pub(super) fn check_layers(layers: &[Layer]) -> Result<(), String> {
    let stored: usize = layers.iter().map(|layer| layer.tiles.0.stored_cells()).sum();
    if stored > MAX_STORED_CELLS { Err(TOO_MANY_TILES.to_owned()) } else { Ok(()) }
}

/// Stops at the first layer past the limit, since a few lines can stand for a great many tiles.
pub(super) fn read_layers<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Layer>, D::Error> {
    struct Layers;
    impl<'de> Visitor<'de> for Layers {
        type Value = Vec<Layer>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list of layers")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Layer>, A::Error> {
            let mut layers = Vec::new();
            let mut stored = 0;
            while let Some(layer) = list.next_element::<Layer>()? {
                stored += layer.tiles.0.stored_cells();
                layers.push(layer);
                if stored > MAX_STORED_CELLS {
                    return Err(de::Error::custom(TOO_MANY_TILES));
                }
                if layers.len() > super::Map::MAX_LAYERS as usize {
                    return Err(de::Error::custom(format!(
                        "a map may have at most {} layers",
                        super::Map::MAX_LAYERS
                    )));
                }
            }
            Ok(layers)
        }
    }
    deserializer.deserialize_seq(Layers)
}
