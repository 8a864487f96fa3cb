//! The collision grid as it is saved: one string for each row, so that a level reads in a diff.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer, ser};

use crate::collision::tiles::{Cell, CellGrid};
use crate::math::ivec2;
use crate::schema::{Node, NodeMut, Reflect};

/// A string of ASCII that needs no escapes. RON would look at each character to find that out.
pub(super) struct PlainText(pub Vec<u8>);

impl Serialize for PlainText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let quoted = format!("\"{}\"", str::from_utf8(&self.0).map_err(ser::Error::custom)?);
        ron::value::RawValue::from_ron(&quoted).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl Reflect for CellGrid {
    fn node(&self) -> Node<'_> {
        Node::Opaque
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        NodeMut::Opaque
    }
}

impl Serialize for CellGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |y: i32| {
            let cells = self.read(ivec2(0, y), self.size().x as usize);
            PlainText(cells.into_iter().map(|cell| cell.symbol() as u8).collect())
        };
        serializer.collect_seq((0..self.size().y).map(row))
    }
}

impl<'de> Deserialize<'de> for CellGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows::default())
    }
}

/// A grid that is being read. It is read row by row, so that a mistake is reported at its own line.
#[derive(Default)]
struct Rows {
    cells: Vec<Cell>,
    columns: usize,
    rows: usize,
}

impl<'de> Visitor<'de> for Rows {
    type Value = CellGrid;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<CellGrid, A::Error> {
        while rows.next_element_seed(&mut self)?.is_some() {}
        let mut grid = CellGrid::new(self.columns, self.rows).map_err(de::Error::custom)?;
        for (y, row) in (0..).zip(self.cells.chunks(self.columns)) {
            grid.write(ivec2(0, y), row);
        }
        Ok(grid)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.push(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Rows {
    fn push(&mut self, row: &str) -> Result<(), String> {
        let width = row.chars().count();
        self.rows += 1;
        if self.rows == 1 {
            self.columns = width;
        } else if width != self.columns {
            return Err(format!(
                "row {} has {width} cells, but the first row has {}",
                self.rows, self.columns
            ));
        }
        CellGrid::check_size(self.columns, self.rows)?;
        // Every cell's symbol is one byte, so the bytes before the first mistake are its column.
        let cell_of = |byte: u8| Cell::from_symbol(char::from(byte));
        if let Some(column) = row.bytes().position(|byte| cell_of(byte).is_none()) {
            let symbol = row[column..].chars().next().unwrap_or_default();
            return Err(format!(
                "cell {} of row {} is {symbol:?}, but cells are one of {}",
                column + 1,
                self.rows,
                Cell::SYMBOLS
            ));
        }
        self.cells.extend(row.bytes().map(|byte| cell_of(byte).unwrap_or_default()));
        Ok(())
    }
}
