//! Other programs' formats.

mod bulletml;
mod clues;
mod import;
mod json;
mod ldtk;
mod names;
mod outline;
#[cfg(test)]
mod tests;
mod text;
mod tiled;

use std::path::Path;

pub use import::{Import, Note};

use crate::document::Document;
use crate::file::{Error, ErrorKind, write_safely};
use crate::level::{Level, check_not_an_input, export_ron};
use crate::map::Map;
use crate::math::ivec2;

/// What a document can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Json,
    Tmx,
    Csv,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Ron, Self::Json, Self::Tmx, Self::Csv];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
            Self::Tmx => "tmx",
            Self::Csv => "csv",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|format| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension()))
        })
    }

    /// It never replaces `source` or a file in use. Returns any warnings.
    pub fn export(
        self,
        level: &Level,
        path: &Path,
        source: Option<&Path>,
    ) -> Result<Vec<String>, Error> {
        check_not_an_input(level, source, path)?;
        match (self, &**level.document()) {
            (Self::Ron, _) => export_ron(level, path),
            (Self::Json, _) => json::export(level, path),
            (Self::Tmx, Document::Map(map)) => tiled::export(map, path),
            (Self::Csv, Document::Map(map)) => {
                write_safely(path, &collision_csv(map)).map(|()| Vec::new())
            }
            (_, Document::Pattern(_)) => Err(Error::new(
                ErrorKind::Invalid,
                source,
                format!(
                    "this is a pattern, and only a map can be exported as .{}",
                    self.extension()
                ),
            )),
        }
    }
}

fn collision_csv(map: &Map) -> Vec<u8> {
    let size = map.cells.size();
    let mut text = Vec::new();
    for y in 0..size.y {
        for cell in map.cells.read(ivec2(0, y), size.x as usize) {
            text.extend((cell as u8 >= 10).then_some(b'1'));
            text.extend([b'0' + cell as u8 % 10, b',']);
        }
        text.pop();
        text.push(b'\n');
    }
    text
}
