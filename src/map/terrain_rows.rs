//! A layer's terrains as they are saved: one string for each row, which may stop short.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::cell_rows::PlainText;
use super::{GrowingGrid, TerrainGrid, TerrainId};
use crate::collision::tiles::Grid;
use crate::math::{IVec2, ivec2};

impl Serialize for TerrainGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let extent = self.0.extent();
        let row = |y: i32| {
            let mut cells = self.0.read(ivec2(0, y), extent.x as usize);
            while cells.last() == Some(&TerrainId::NONE) {
                cells.pop();
            }
            PlainText(cells.into_iter().map(TerrainId::symbol).collect())
        };
        serializer.collect_seq((0..extent.y).map(row))
    }
}

impl<'de> Deserialize<'de> for TerrainGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows::default())
    }
}

/// A grid that is being read. It is read row by row, so that a mistake is reported at its own line.
#[derive(Default)]
struct Rows {
    rows: Vec<Vec<TerrainId>>,
    /// The length of the longest row so far.
    columns: usize,
}

impl Rows {
    fn push(&mut self, text: &str) -> Result<(), String> {
        let row_number = self.rows.len() + 1;
        let mut row = Vec::new();
        for (column, symbol) in (1..).zip(text.trim_end().chars()) {
            let Some(terrain) = TerrainId::from_symbol(symbol) else {
                return Err(format!(
                    "cell {column} of row {row_number} is {symbol:?}, but a terrain is a letter or a digit: \
                     `a` is the map's first, and `.` is none"
                ));
            };
            row.push(terrain);
        }
        self.columns = self.columns.max(row.len());
        self.rows.push(row);
        Grid::<TerrainId>::check_size(self.columns.max(1), row_number)
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = TerrainGrid;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<TerrainGrid, A::Error> {
        while rows.next_element_seed(&mut self)?.is_some() {}
        let size = ivec2(self.columns as i32, self.rows.len() as i32);
        let mut grid = Grid::empty(size.max(IVec2::ONE));
        for (y, row) in (0..).zip(&self.rows) {
            grid.write(ivec2(0, y), row);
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
