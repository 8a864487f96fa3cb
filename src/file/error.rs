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

/// Line and column count from 1, and columns in characters.
#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    /// The text around the mistake, and a line with a caret under it.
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

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.excerpt.as_str())
    }

    pub(crate) fn new(kind: ErrorKind, file: Option<&Path>, cause: impl Into<String>) -> Self {
        Self { kind, file: file.map(Path::to_owned), place: None, cause: cause.into() }
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(file: &Path, action: &str, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "the disk is full".to_owned()
            }
            io::ErrorKind::FileTooLarge => "the disk takes no file this large".to_owned(),
            io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
            io::ErrorKind::PermissionDenied if cfg!(windows) => {
                "it is protected, or another program has it open".to_owned()
            }
            io::ErrorKind::PermissionDenied => {
                "you have no permission for it or its folder".to_owned()
            }
            _ => error.to_string(),
        };
        Self::new(ErrorKind::Io, Some(file), format!("cannot {action}: {reason}"))
    }

    pub(crate) fn at(self, text: &str, byte_offset: usize) -> Self {
        const CONTEXT_CHARS: usize = 60;
        let (before, after) = text.split_at(byte_offset);
        let line_start = before.rsplit('\n').next().unwrap_or_default();
        let column = line_start.chars().count() + 1;
        let shown = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        let lead: String =
            line_start.chars().skip(column.saturating_sub(CONTEXT_CHARS)).map(shown).collect();
        let lead = lead.trim_start();
        let rest: String = after
            .chars()
            .take_while(|&symbol| symbol != '\n')
            .take(CONTEXT_CHARS)
            .map(shown)
            .collect();
        let excerpt = format!("{lead}{rest}\n{}^", " ".repeat(lead.chars().count()));
        Self {
            place: Some(Place { line: before.matches('\n').count() + 1, column, excerpt }),
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line_and_column()) {
            (Some(file), Some((line, column))) => {
                write!(formatter, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(formatter, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(formatter, "{line}:{column}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
