//! Where the files that a document links to come from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Error, ErrorKind, Source};
use crate::pattern::Pattern;

pub const MAX_FILE_BYTES: usize = 256 << 20;
pub const TOO_LARGE: &str = "a file may have at most 256 MiB";

/// A supply of files. A level reads nothing but through one.
pub trait Loader {
    /// The whole of a file.
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error>;

    /// The text of a file.
    fn source(&mut self, path: &Path) -> Result<Source, Error> {
        Source::decode(Some(path), &self.bytes(path)?)
    }

    /// The pattern in a file. A loader that has it in memory need not parse it.
    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        self.source(path)?.parse_pattern().map(Arc::new)
    }
}

/// Reads from the file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        read_bytes(path)
    }
}

/// Has no files, for a document that must hold all that it uses.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Loader for NoFiles {
    fn bytes(&mut self, _: &Path) -> Result<Vec<u8>, Error> {
        Err(Error::new(ErrorKind::Io, None, "only an export can be read from bytes"))
    }
}

/// The whole of a file that is within the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::io(path, "read it", &error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Invalid, Some(path), TOO_LARGE));
    }
    Ok(bytes)
}

/// When a file was changed and how long it is, or `None` if it is missing.
#[cfg(any(feature = "editor", feature = "hot-reload"))]
pub type FileVersion = Option<(std::time::SystemTime, u64)>;

#[cfg(any(feature = "editor", feature = "hot-reload"))]
pub fn version_of(path: &Path) -> FileVersion {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
