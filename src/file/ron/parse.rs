//! From the text of a file to a validated document.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::decode::{DecodeError, decode};
use super::explain::explain;
use super::limits::{Excess, first_excess, first_too_deep, shallow_part};
use super::ron_options;
use super::syntax::Entry;
use crate::document::{Document, Project, resolve_held_keys, resolve_keys};
use crate::file::{Error, ErrorKind, check_file_size, folder_of, in_folder, read_bytes};
use crate::pattern::Pattern;
use crate::schema::{PathStep, Version, too_deep};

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
        let mut document: Document = match first_excess(&self.text) {
            Some(Excess::Size { offset, cause }) => Err(self.invalid_at(offset, cause)),
            Some(Excess::Depth { offset }) => Err(self.depth_error::<Document>(offset)),
            None => self.deserialize_shallow(),
        }?;
        if let Err(error) = document.validate() {
            return Err(self.error_at(ErrorKind::Invalid, &error.path, error.cause));
        }
        let folder = self.path().map(folder_of);
        let locate = |written: &str| match &folder {
            Some(folder) => in_folder(folder, written),
            None => written.into(),
        };
        resolve_keys(&mut document, locate);
        if let Document::Project(project) = &mut document {
            for map in project.held_maps_mut() {
                resolve_held_keys(map, locate);
            }
        }
        Ok(document)
    }

    /// Parses the document, which must be a pattern.
    pub fn parse_pattern(&self) -> Result<Pattern, Error> {
        match self.parse()? {
            Document::Pattern(pattern) => Ok(*pattern),
            other => Err(wrong_kind(&other, "pattern", self.path())),
        }
    }

    /// Parses the document, which must be a project.
    pub fn parse_project(&self) -> Result<Project, Error> {
        match self.parse()? {
            Document::Project(project) => Ok(*project),
            other => Err(wrong_kind(&other, "project", self.path())),
        }
    }

    /// Parses the text as any type, without validating it.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Error> {
        match first_too_deep(&self.text) {
            Some(offset) => Err(self.depth_error::<T>(offset)),
            None => self.deserialize_shallow(),
        }
    }

    /// Parses a text that is known not to nest too deep for the stack.
    fn deserialize_shallow<T: DeserializeOwned>(&self) -> Result<T, Error> {
        ron_options().from_str(&self.text).map_err(|error| {
            let explanation = explain(&error, &self.text);
            self.newer_version()
                .unwrap_or_else(|| self.invalid_at(explanation.offset, explanation.cause))
        })
    }

    /// The error for a text that nests too deep at `offset`.
    ///
    /// The parser recurses, so it is shown only the shallow beginning. A mistake there is the better
    /// message: after a lost quote, the brackets within strings only seem to nest.
    fn depth_error<T: DeserializeOwned>(&self, offset: usize) -> Error {
        self.newer_version()
            .or_else(|| self.early_mistake::<T>())
            .unwrap_or_else(|| self.invalid_at(offset, too_deep()))
    }

    /// A mistake in the shallow beginning of the text, other than that it ends there.
    fn early_mistake<T: DeserializeOwned>(&self) -> Option<Error> {
        let beginning = shallow_part(&self.text);
        let explanation = explain(&ron_options().from_str::<T>(beginning).err()?, beginning);
        (!explanation.is_at_end).then(|| self.invalid_at(explanation.offset, explanation.cause))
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
        if number <= Version::NEWEST.into() {
            return None;
        }
        let cause = Version::try_from(number).err()?;
        Some(self.error_at(ErrorKind::TooNew, &path, cause))
    }
}

/// The error for a file that holds another kind of document than the one that is `needed`.
pub fn wrong_kind(found: &Document, needed: &str, path: Option<&Path>) -> Error {
    let found = match found {
        Document::Pattern(_) => "pattern",
        Document::Map(_) => "map",
        Document::Project(_) => "project",
    };
    Error::new(ErrorKind::Invalid, path, format!("this is a {found}, but a {needed} is needed"))
}
