//! The formats that a level can be exported in.

use std::path::Path;

use super::{json, tiled};
use crate::document::detach_map;
use crate::file::{Error, ErrorKind, write_safely};
use crate::level::{Level, check_not_an_input, export_ron};
use crate::map::Map;
use crate::math::ivec2;

/// What a document can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One file that a game loads with the runtime.
    Ron,
    /// One file for an engine that does not use the runtime.
    Json,
    /// A Tiled map, with a folder of images beside it.
    Tmx,
    /// A map's collision grid.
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

    /// Returns the format that a path's extension stands for, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Writes a level to `path`, and returns any warnings. It writes nothing if that would replace
    /// `source`, which is the level's own file, or a file that the level links to. `check_output` is
    /// asked about each file when that is ready, and can still stop all of them from being written.
    pub fn export(
        self,
        level: &Level,
        path: &Path,
        source: Option<&Path>,
        check_output: impl Fn(&Path) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let check_output = |output: &Path| {
            check_not_an_input(level, source, output)?;
            check_output(output)
        };
        match (self, level.document().map()) {
            (Self::Ron, _) => export_ron(level, path, check_output),
            (Self::Json, _) => json::export(level, path, check_output),
            (Self::Tmx | Self::Csv, _) if level.atlas().is_some() => {
                let cause = format!(
                    "this is a project, and only one of its rooms can be exported as .{}",
                    self.extension()
                );
                Err(Error::new(ErrorKind::Invalid, source, cause))
            }
            (Self::Tmx, Some(map)) => {
                let mut map = map.clone();
                detach_map(&mut map);
                tiled::export(&map, path, check_output)
            }
            (Self::Csv, Some(map)) => {
                let text = collision_csv(map);
                check_output(path)?;
                write_safely(path, &text)?;
                Ok(Vec::new())
            }
            (Self::Tmx | Self::Csv, None) => {
                let extension = self.extension();
                let cause =
                    format!("this is a pattern, and only a map can be exported as .{extension}");
                Err(Error::new(ErrorKind::Invalid, source, cause))
            }
        }
    }
}

/// Writes the number of each cell's kind. A map may have millions of cells, so the one or two digits
/// are made by hand.
fn collision_csv(map: &Map) -> Vec<u8> {
    let size = map.cells.size();
    let mut text = Vec::new();
    for y in 0..size.y {
        for cell in map.cells.read(ivec2(0, y), size.x as usize) {
            let number = cell as u8;
            if number >= 10 {
                text.push(b'0' + number / 10);
            }
            text.extend([b'0' + number % 10, b',']);
        }
        // The line ends in place of its last comma.
        text.pop();
        text.push(b'\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_that_is_stopped_at_the_last_moment_writes_nothing() {
        let level = Level::from_bytes(b"Map()").unwrap();
        let folder = tempfile::tempdir().unwrap();
        let stop = |output: &Path| Err(Error::new(ErrorKind::Io, Some(output), "stopped"));
        for format in Format::ALL {
            let path = folder.path().join("out").with_extension(format.extension());
            assert_eq!(format.export(&level, &path, None, stop).unwrap_err().cause(), "stopped");
        }
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
