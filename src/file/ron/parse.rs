//! From the text of a file to a validated document.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use serde::de::DeserializeOwned;

use super::decode::{DecodeError, decode};
use super::explain::explain;
use super::limits::{first_excess, first_too_deep, nests_deeper_than};
use super::ron_options;
use super::syntax::Entry;
use crate::document::{Document, resolve_keys};
use crate::file::{Error, ErrorKind, check_file_size, folder_of, in_folder, read_bytes};
use crate::pattern::Pattern;
use crate::schema::{PathStep, Version, too_deep};

/// A text whose brackets nest no deeper than this is parsed on the caller's stack.
const ORDINARY_BRACKET_DEPTH: usize = 24;
/// The stack on which any other is parsed.
const DEEP_STACK_BYTES: usize = 16 << 20;

/// The text of a file, kept so that any later mistake can be given its place.
#[derive(Debug)]
pub struct Source {
    path: Option<PathBuf>,
    text: String,
}

impl Source {
    /// Reads and decodes a file on the disk.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::decode(Some(path), &read_bytes(path)?)
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark, with any line ends.
    pub fn decode(path: Option<&Path>, bytes: &[u8]) -> Result<Self, Error> {
        check_file_size(path, bytes.len())?;
        match decode(bytes) {
            Ok(text) => Ok(Self { path: path.map(Path::to_owned), text }),
            Err(DecodeError { readable, cause }) => {
                Err(Error::new(ErrorKind::Invalid, path, cause).at(&readable, readable.len()))
            }
        }
    }

    /// Parses and validates the document. Its links to files come back as absolute paths, which
    /// hold wherever it is saved.
    pub fn parse(&self) -> Result<Document, Error> {
        if let Some(excess) = first_excess(&self.text) {
            return Err(self.invalid_at(excess.offset, excess.cause));
        }
        let mut document: Document = self.deserialize()?;
        if let Err(error) = document.validate() {
            return Err(self.error_at(ErrorKind::Invalid, &error.path, error.cause));
        }
        match self.path().map(folder_of) {
            Some(folder) => resolve_keys(&mut document, |written| in_folder(&folder, written)),
            None => resolve_keys(&mut document, |written| written.into()),
        }
        Ok(document)
    }

    /// Parses the document, which must be a pattern.
    pub fn parse_pattern(&self) -> Result<Pattern, Error> {
        match self.parse()? {
            Document::Pattern(pattern) => Ok(*pattern),
            Document::Map(_) => {
                let cause = "this is a map, but a pattern is needed";
                Err(Error::new(ErrorKind::Invalid, self.path(), cause))
            }
        }
    }

    /// Parses the text as any type, without validating it.
    ///
    /// The parser recurses, and in a game's unoptimised build each level of emitters takes some
    /// 30 kB of stack. So the rare text that nests deeply is parsed on a thread with room for it.
    /// Where there are no threads, as in WebAssembly, an optimised build fits in 1 MB.
    pub fn deserialize<T: DeserializeOwned + Send>(&self) -> Result<T, Error> {
        if !nests_deeper_than(&self.text, ORDINARY_BRACKET_DEPTH) {
            return self.deserialize_up_to(None);
        }
        let parse = || self.deserialize_up_to(first_too_deep(&self.text));
        thread::scope(|scope| {
            match thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn_scoped(scope, parse) {
                Ok(parser) => parser.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => parse(),
            }
        })
    }

    /// Shows the parser the text before `cut`, which is the first bracket that nests too deep.
    ///
    /// It then either runs into that end, or finds an earlier mistake. The earlier one is the better
    /// message: after a lost quote, the brackets within strings only seem to nest.
    fn deserialize_up_to<T: DeserializeOwned>(&self, cut: Option<usize>) -> Result<T, Error> {
        let shown = &self.text[..cut.unwrap_or(self.text.len())];
        let mistake = match (ron_options().from_str(shown), cut) {
            (Ok(parsed), None) => return Ok(parsed),
            (Ok(_), Some(cut)) => self.invalid_at(cut, too_deep()),
            (Err(error), _) => {
                let explanation = explain(&error, shown);
                match cut {
                    Some(cut) if explanation.is_at_end => self.invalid_at(cut, too_deep()),
                    _ => self.invalid_at(explanation.offset, explanation.cause),
                }
            }
        };
        Err(self.newer_version().unwrap_or(mistake))
    }

    /// Whether the text has comments, which saving the document would lose.
    #[cfg(feature = "editor")]
    pub fn has_comments(&self) -> bool {
        super::lexer::has_comments(&self.text)
    }

    /// The file that the text came from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Makes an error that points at the part of the document to which `path` leads.
    pub fn error_at(&self, kind: ErrorKind, path: &[PathStep], cause: String) -> Error {
        let offset = Entry::root(&self.text).map_or(0, |root| root.find(path).value_start);
        Error::new(kind, self.path(), cause).at(&self.text, offset)
    }

    fn invalid_at(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, self.path(), cause).at(&self.text, offset)
    }

    /// The error for a file of a later version, which may fail on any field before that is reached.
    fn newer_version(&self) -> Option<Error> {
        let path = [PathStep::Key("version")];
        let number: u32 = Entry::root(&self.text)?.find(&path).value.parse().ok()?;
        if number <= Version::CURRENT.into() {
            return None;
        }
        let cause = Version::try_from(number).err()?;
        Some(self.error_at(ErrorKind::TooNew, &path, cause))
    }
}
