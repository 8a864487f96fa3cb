//! A painted tile, and how a layer's rows of them are saved.
//!
//! A row is words with spaces between: `.` for nothing, or `column,row`, with `tileset:` before it
//! unless that is 0, and any of `d`, `h` and `v` after it. `*n` repeats a word.

use std::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::collision::tiles::{Flip, Grid};
use crate::math::{IVec2, ivec2};
use crate::schema::{Node, Reflect};

const FLIP_LETTERS: [(char, Flip); 3] =
    [('d', Flip::DIAGONAL), ('h', Flip::HORIZONTAL), ('v', Flip::VERTICAL)];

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

    fn parse(word: &str) -> Option<Self> {
        if word == "." {
            return Some(Self::NONE);
        }
        let numbers = word.trim_end_matches(['d', 'h', 'v']);
        let flip = FLIP_LETTERS
            .iter()
            .filter(|(letter, _)| word[numbers.len()..].contains(*letter))
            .map(|(_, flip)| flip.0)
            .sum();
        let (tileset, place) = numbers.split_once(':').unwrap_or(("0", numbers));
        let (column, row) = place.split_once(',')?;
        let below =
            |text: &str, limit: usize| text.parse::<usize>().ok().filter(|&number| number < limit);
        let [column, row] = [column, row].map(|text| below(text, Self::MAX_SIDE as usize));
        Some(
            Self::new(below(tileset, Self::MAX_TILESETS)?, ivec2(column? as i32, row? as i32))
                .flipped(Flip(flip)),
        )
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tileset() {
            None => return formatter.write_char('.'),
            Some(0) => {}
            Some(tileset) => write!(formatter, "{tileset}:")?,
        }
        write!(formatter, "{},{}", self.place().x, self.place().y)?;
        FLIP_LETTERS
            .iter()
            .filter(|(_, flip)| self.flip().has(*flip))
            .try_for_each(|(letter, _)| formatter.write_char(*letter))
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

    fn row_text(&self, y: i32) -> String {
        let row = self.0.read(ivec2(0, y), self.0.size().x as usize);
        let length = row.iter().rposition(|&tile| tile != Tile::NONE).map_or(0, |last| last + 1);
        let mut text = String::new();
        for run in row[..length].chunk_by(|a, b| a == b) {
            let gap = if text.is_empty() { "" } else { " " };
            match run {
                [tile] => write!(text, "{gap}{tile}"),
                _ => write!(text, "{gap}{}*{}", run[0], run.len()),
            }
            .ok();
        }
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
    fn node(&mut self) -> Node<'_> {
        Node::Opaque
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows: Vec<String> = (0..self.0.size().y).map(|y| self.row_text(y)).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows.serialize(serializer)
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
    rows: Vec<Vec<Tile>>,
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
        (0..).zip(self.rows).for_each(|(y, row)| grid.write(ivec2(0, y), &row));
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
        let (mut row, number) = (Vec::new(), self.rows.len() + 1);
        for word in text.split_ascii_whitespace() {
            let (tile, count) = word.split_once('*').unwrap_or((word, "1"));
            let (Some(tile), Ok(count)) = (Tile::parse(tile), count.parse::<u32>()) else {
                return Err(format!(
                    "`{word}` in row {number} is not a tile: write `column,row` as in `3,0`, or `.` for none"
                ));
            };
            self.columns = self.columns.max(row.len() + count as usize);
            Grid::<Tile>::check_size(self.columns.max(1), number)?;
            row.extend(std::iter::repeat_n(tile, count as usize));
        }
        self.rows.push(row);
        Grid::<Tile>::check_size(self.columns.max(1), number)
    }
}
