//! The one error type of reading and writing files.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file could not be used, and where in it.
///
/// It displays as `file:line:column: cause`, leaving out the parts that do not apply.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    place: Option<Place>,
    cause: String,
}

/// The broad reason for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it links to, could not be read or written.
    Io,
    /// The file has a mistake, or is past a limit.
    Invalid,
    /// The file was made by a later version of Curtainfire.
    TooNew,
    /// A level no longer plays as it did when a replay was recorded.
    Changed,
}

/// A place in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    #[cfg(feature = "cli")]
    excerpt: String,
}

impl Error {
    /// The broad reason.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file with the mistake, which may be one that the loaded file links to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line and column of the mistake, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }

    /// An equal error. `Clone` is not implemented, since that would be a public promise.
    pub(crate) fn copied(&self) -> Self {
        let Self { kind, file, place, cause } = self;
        Self { kind: *kind, file: file.clone(), place: place.clone(), cause: cause.clone() }
    }

    /// What is wrong, without the file and the place.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The text around the mistake and a line with a caret under it, for a monospace font.
    #[cfg(feature = "cli")]
    pub(crate) fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.excerpt.as_str())
    }

    pub(crate) fn new(kind: ErrorKind, file: Option<&Path>, cause: impl Into<String>) -> Self {
        Self { kind, file: file.map(Path::to_owned), place: None, cause: cause.into() }
    }

    /// Words a failure of the file system. `action` completes "cannot ...".
    pub(crate) fn io(file: &Path, action: &str, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder",
            io::ErrorKind::Unsupported if cfg!(target_family = "wasm") => {
                "a web page has no files, so use the editor's File > Export, which holds them all"
            }
            io::ErrorKind::IsADirectory => "it is a folder",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full",
            io::ErrorKind::FileTooLarge => "the disk takes no file this large",
            io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
            io::ErrorKind::PermissionDenied if cfg!(windows) => {
                "it is protected, or another program has it open"
            }
            io::ErrorKind::PermissionDenied => "you have no permission for it or its folder",
            _ => &error.to_string(),
        };
        Self::new(ErrorKind::Io, Some(file), format!("cannot {action}: {reason}"))
    }

    /// Gives the error the place that `byte_offset` has in `text`.
    pub(crate) fn at(self, text: &str, byte_offset: usize) -> Self {
        let before = &text[..byte_offset];
        let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        let line = before.matches('\n').count() + 1;
        let place = Place {
            line,
            column: before[line_start..].chars().count() + 1,
            #[cfg(feature = "cli")]
            excerpt: super::excerpt::render(&before[line_start..], &text[byte_offset..], line),
        };
        Self { place: Some(place), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}:", file.display())?;
        }
        if let Some((line, column)) = self.line_and_column() {
            write!(formatter, "{line}:{column}:")?;
        }
        if self.file.is_some() || self.place.is_some() {
            formatter.write_str(" ")?;
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
