//! A layer's tiles as they are saved: one string for each row.
//!
//! A row is words with spaces between: `.` for nothing, or `column,row`, with `tileset:` before it
//! unless that is 0, and any of `d`, `h` and `v` after it. `*n` repeats a word. Words are read and
//! written byte by byte, since a layer may have millions.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::cell_rows::PlainText;
use super::{GrowingGrid, Layer, Map, Tile, Tiles};
use crate::collision::tiles::{Flip, Grid};
use crate::math::{IVec2, ivec2};

/// While a row is read, a run of this many cells is kept as it is written, and not cell by cell.
const LONG_RUN: usize = 16;
/// The limit on the cells of all layers together, which take 256 MiB.
const MAX_STORED_CELLS: usize = 4 * 4096 * 4096;
/// Numbers of this many digits can be added without overflow.
const MAX_DIGITS: usize = 9;

const NOT_A_TILE: &str = "is not a tile: write `column,row` as in `3,0`, or `.` for none";
const FLIP_LETTERS: [(u8, Flip); 3] =
    [(b'd', Flip::DIAGONAL), (b'h', Flip::HORIZONTAL), (b'v', Flip::VERTICAL)];

/// One word of a row: a tile, and how often it is repeated.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub tile: Tile,
    pub count: usize,
}

impl Run {
    fn write(self, text: &mut Vec<u8>) {
        write_tile(self.tile, text);
        if self.count > 1 {
            text.push(b'*');
            write_number(self.count, text);
        }
    }
}

#[inline(always)]
fn write_tile(tile: Tile, text: &mut Vec<u8>) {
    let Some(tileset) = tile.tileset() else {
        text.push(b'.');
        return;
    };
    if tileset > 0 {
        write_number(tileset, text);
        text.push(b':');
    }
    write_number(tile.place().x as usize, text);
    text.push(b',');
    write_number(tile.place().y as usize, text);
    for (letter, flip) in FLIP_LETTERS {
        if tile.flip().has(flip) {
            text.push(letter);
        }
    }
}

#[inline]
fn write_number(number: usize, text: &mut Vec<u8>) {
    // Most have one digit.
    if number < 10 {
        text.push(b'0' + number as u8);
    } else {
        write_digits(number, text);
    }
}

fn write_digits(number: usize, text: &mut Vec<u8>) {
    for power in (0..=number.ilog10()).rev() {
        text.push(b'0' + (number / 10_usize.pow(power) % 10) as u8);
    }
}

/// Writes a row, without the empty cells at its end.
fn row_text(tiles: &Tiles, y: i32) -> Vec<u8> {
    let row = tiles.0.read(ivec2(0, y), tiles.0.size().x as usize);
    let length = row.iter().rposition(|&tile| tile != Tile::NONE).map_or(0, |last| last + 1);
    let mut text = Vec::new();
    for same in row[..length].chunk_by(|a, b| a == b) {
        if !text.is_empty() {
            text.push(b' ');
        }
        Run { tile: same[0], count: same.len() }.write(&mut text);
    }
    text
}

/// Writes a few words as one row.
pub(super) fn write_runs(runs: impl Iterator<Item = Run>) -> String {
    let mut text = Vec::new();
    for run in runs {
        if !text.is_empty() {
            text.push(b' ');
        }
        run.write(&mut text);
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Reads the words of a row that belongs to no layer.
pub(super) fn read_runs(text: &str) -> impl Iterator<Item = Result<Run, String>> {
    text.split_whitespace().map(|word| {
        Cursor(word.as_bytes()).run().ok_or_else(|| format!("`{word:.20}` {NOT_A_TILE}"))
    })
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write_tile(*self, &mut text);
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows: Vec<Vec<u8>> = (0..self.0.size().y).map(|y| row_text(self, y)).collect();
        while rows.last().is_some_and(Vec::is_empty) {
            rows.pop();
        }
        serializer.collect_seq(rows.into_iter().map(PlainText))
    }
}

/// The part of a row that has not been read yet.
struct Cursor<'a>(&'a [u8]);

// A call for each word would cost a third as much again as reading it.
impl Cursor<'_> {
    /// Reads one word and the spaces after it.
    #[inline(always)]
    fn run(&mut self) -> Option<Run> {
        let tile = if self.eat(b'.') { Tile::NONE } else { self.tile()? };
        let count = if self.eat(b'*') { self.number()? } else { 1 };
        if self.0.first().is_some_and(|next| !next.is_ascii_whitespace()) {
            return None;
        }
        self.0 = self.0.trim_ascii_start();
        Some(Run { tile, count })
    }

    #[inline(always)]
    fn tile(&mut self) -> Option<Tile> {
        let mut tileset = 0;
        let mut column = self.number()?;
        if self.eat(b':') {
            tileset = column;
            column = self.number()?;
        }
        if !self.eat(b',') {
            return None;
        }
        let row = self.number()?;
        if tileset >= Tile::MAX_TILESETS || column.max(row) >= Tile::MAX_SIDE as usize {
            return None;
        }
        Some(Tile::new(tileset, ivec2(column as i32, row as i32)).with_flip(self.flip()))
    }

    /// Reads any flip letters, in any order.
    #[inline(always)]
    fn flip(&mut self) -> Flip {
        let mut bits = 0;
        while let [next @ b'a'..=b'z', rest @ ..] = self.0
            && let Some((_, flip)) = FLIP_LETTERS.iter().find(|(letter, _)| letter == next)
        {
            bits |= flip.0;
            self.0 = rest;
        }
        Flip(bits)
    }

    #[inline(always)]
    fn number(&mut self) -> Option<usize> {
        let mut number = self.digit()?;
        for _ in 0..MAX_DIGITS {
            let Some(digit) = self.digit() else {
                return Some(number);
            };
            number = number.checked_mul(10)?.checked_add(digit)?;
        }
        None
    }

    fn digit(&mut self) -> Option<usize> {
        let [digit @ b'0'..=b'9', rest @ ..] = self.0 else {
            return None;
        };
        self.0 = rest;
        Some(usize::from(digit - b'0'))
    }

    /// Moves past `byte` if that comes next, and says whether it did.
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.0.first() == Some(&byte);
        if is_next {
            self.0 = &self.0[1..];
        }
        is_next
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows::default())
    }
}

/// A part of a row that is being read.
enum Segment {
    Long(Run),
    /// The tiles of short runs that lie side by side.
    Mixed(Vec<Tile>),
}

/// A layer that is being read. It is read row by row, so that a mistake is reported at its own line.
#[derive(Default)]
struct Rows {
    rows: Vec<Vec<Segment>>,
    /// The length of the longest row so far.
    columns: usize,
}

impl Rows {
    fn push(&mut self, text: &str) -> Result<(), String> {
        let row_number = self.rows.len() + 1;
        let mut segments = Vec::new();
        let mut column = 0;
        let mut cursor = Cursor(text.trim_ascii_start().as_bytes());
        while !cursor.0.is_empty() {
            let word_start = text.len() - cursor.0.len();
            let Some(run) = cursor.run() else {
                let word = text[word_start..].split_whitespace().next().unwrap_or_default();
                return Err(format!("`{word:.20}` in row {row_number} {NOT_A_TILE}"));
            };
            // The size is checked before the run is stored, since its count may be huge.
            if column + run.count > self.columns {
                self.columns = column + run.count;
                Grid::<Tile>::check_size(self.columns, row_number)?;
            }
            store(run, &mut segments);
            column += run.count;
        }
        self.rows.push(segments);
        Grid::<Tile>::check_size(self.columns.max(1), row_number)
    }
}

/// Adds a run to the end of a row.
fn store(run: Run, segments: &mut Vec<Segment>) {
    match segments.last_mut() {
        _ if run.count >= LONG_RUN => segments.push(Segment::Long(run)),
        Some(Segment::Mixed(tiles)) if run.count == 1 => tiles.push(run.tile),
        Some(Segment::Mixed(tiles)) => tiles.resize(tiles.len() + run.count, run.tile),
        _ => segments.push(Segment::Mixed(vec![run.tile; run.count])),
    }
}

/// Writes the segments of row `y` into a grid that is empty there.
fn write_row(segments: Vec<Segment>, y: i32, grid: &mut Grid<Tile>) {
    let mut column = 0;
    for segment in segments {
        let tiles = match segment {
            Segment::Long(Run { tile: Tile::NONE, count }) => {
                column += count;
                continue;
            }
            Segment::Long(run) => vec![run.tile; run.count],
            Segment::Mixed(tiles) => tiles,
        };
        grid.write(ivec2(column as i32, y), &tiles);
        column += tiles.len();
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Tiles;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Tiles, A::Error> {
        while rows.next_element_seed(&mut self)?.is_some() {}
        let size = ivec2(self.columns as i32, self.rows.len() as i32);
        let mut grid = Grid::empty(size.max(IVec2::ONE));
        for (y, segments) in (0..).zip(self.rows) {
            write_row(segments, y, &mut grid);
        }
        Ok(GrowingGrid(grid))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.push(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Refuses layers that together store too many cells.
pub(super) fn check_stored_cells(count: usize) -> Result<(), String> {
    if count > MAX_STORED_CELLS {
        let cause = "the layers together may cover at most 4 x 4096 x 4096 cells, which is 256 MiB of tiles";
        return Err(cause.to_owned());
    }
    Ok(())
}

/// Reads a map's layers. It stops at the first that is past a limit, since a few lines can stand
/// for a great many tiles.
pub(super) fn read_layers<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Layer>, D::Error> {
    deserializer.deserialize_seq(LayersVisitor)
}

struct LayersVisitor;

impl<'de> Visitor<'de> for LayersVisitor {
    type Value = Vec<Layer>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of layers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Layer>, A::Error> {
        let mut layers = Vec::new();
        let mut stored_cells = 0;
        while let Some(layer) = list.next_element::<Layer>()? {
            stored_cells += layer.stored_cells();
            check_stored_cells(stored_cells).map_err(de::Error::custom)?;
            layers.push(layer);
            if layers.len() > Map::MAX_LAYERS as usize {
                let cause = format!("a map may have at most {} layers", Map::MAX_LAYERS);
                return Err(de::Error::custom(cause));
            }
        }
        Ok(layers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_and_short_runs_land_in_their_columns() {
        let tiles: Tiles =
            ron::from_str(r#"["1,0*16 .*16 2,0 . 3,0*15 12,345vh*17 .*2 4,0"]"#).unwrap();
        let tile = |column, row| Tile::new(0, ivec2(column, row));
        let turned = tile(12, 345).with_flip(Flip(Flip::HORIZONTAL.0 | Flip::VERTICAL.0));
        let expected = [
            vec![tile(1, 0); 16],
            vec![Tile::NONE; 16],
            vec![tile(2, 0), Tile::NONE],
            vec![tile(3, 0); 15],
            vec![turned; 17],
            vec![Tile::NONE, Tile::NONE, tile(4, 0)],
        ];
        assert_eq!(tiles.0.size(), ivec2(69, 1));
        assert_eq!(tiles.0.read(IVec2::ZERO, 69), expected.concat());
    }
}
