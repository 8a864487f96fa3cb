//! Where the files that a document links to come from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Error, ErrorKind, Source};
use crate::document::Project;
use crate::pattern::Pattern;

const MAX_FILE_BYTES: usize = 256 << 20;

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

    /// The project in a file, likewise.
    fn project(&mut self, path: &Path) -> Result<Arc<Project>, Error> {
        self.source(path)?.parse_project().map(Arc::new)
    }
}

/// The loader that reads from the file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Loader for Disk {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        read_bytes(path)
    }
}

/// The loader that has no files, for a document that must hold all that it uses.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Loader for NoFiles {
    fn bytes(&mut self, _: &Path) -> Result<Vec<u8>, Error> {
        Err(Error::new(
            ErrorKind::Io,
            None,
            "only an export can be read from bytes, so use the editor's File > Export",
        ))
    }
}

/// Reads the whole of a file, unless it is past the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let failed = |error| Error::io(path, "read it", &error);
    let file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    // A pipe has no length to ask for, so one byte more than the limit is read.
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_file_size(Some(path), bytes.len())?;
    Ok(bytes)
}

/// Refuses a file that is too large to be read.
pub(super) fn check_file_size(path: Option<&Path>, bytes: usize) -> Result<(), Error> {
    if bytes > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Invalid, path, "a file may have at most 256 MiB"));
    }
    Ok(())
}

/// When a file was changed and how long it is, or `None` if it is missing.
#[cfg(any(feature = "editor", feature = "hot-reload"))]
pub type FileVersion = Option<(std::time::SystemTime, u64)>;

/// Asks the disk for the present version of a file.
#[cfg(any(feature = "editor", feature = "hot-reload"))]
pub fn version_of(path: &Path) -> FileVersion {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
