//! From bytes to a validated document.

use std::path::{Path, PathBuf};

use super::explain::explain;
use super::loader::{MAX_FILE_BYTES, TOO_LARGE};
use super::paths::in_folder;
use super::syntax::{Entry, excess, has_comments};
use super::{Error, ErrorKind, folder_of, read_bytes, ron_options};
use crate::document::{Document, resolve_keys};
use crate::pattern::Pattern;
use crate::schema::{MAX_ENTRIES, PathStep, ValidationError, Version};

/// The text of a file, kept so that any later mistake can be given its place.
#[derive(Debug)]
pub struct Source {
    path: Option<PathBuf>,
    text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::decode(Some(path), &read_bytes(path)?)
    }

    /// Accepts UTF-8 and UTF-16, with or without a byte order mark, and any line ends.
    pub fn decode(path: Option<&Path>, bytes: &[u8]) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::new(ErrorKind::Invalid, path, cause);
        if bytes.len() > MAX_FILE_BYTES {
            return Err(invalid(TOO_LARGE));
        }
        let from_utf16 = |unit: fn([u8; 2]) -> u16| {
            let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
            char::decode_utf16(units)
                .collect::<Result<String, _>>()
                .map_err(|_| invalid("this is not a text file"))
        };
        let mut text = match bytes {
            [0xff, 0xfe, ..] | [1..=127, 0, ..] => from_utf16(u16::from_le_bytes)?,
            [0xfe, 0xff, ..] | [0, 1..=127, ..] => from_utf16(u16::from_be_bytes)?,
            _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
                let readable = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
                invalid("this is not UTF-8 text: save the file as UTF-8")
                    .at(&readable, readable.len())
            })?,
        };
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // `ron` refuses a last comment that has no line end.
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Self { path: path.map(Path::to_owned), text })
    }

    /// Links to files come back as absolute paths, which hold wherever the map is saved.
    pub fn parse(&self) -> Result<Document, Error> {
        // Before it is parsed, which is what takes the memory.
        if self.text.len() > 2 * MAX_ENTRIES
            && let Some((offset, limit)) = excess(&self.text)
        {
            return Err(Error::new(ErrorKind::Invalid, self.path(), limit).at(&self.text, offset));
        }
        let mut document: Document = self.deserialize()?;
        document.validate().map_err(|ValidationError { path, cause }| {
            self.error_at(ErrorKind::Invalid, &path, cause)
        })?;
        match self.path().map(folder_of) {
            Some(folder) => resolve_keys(&mut document, |written| in_folder(&folder, written)),
            None => resolve_keys(&mut document, |written| written.into()),
        }
        Ok(document)
    }

    pub fn deserialize<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        ron_options().from_str(&self.text).map_err(|error| {
            self.newer_version().unwrap_or_else(|| {
                let (offset, cause) = explain(&error, &self.text);
                Error::new(ErrorKind::Invalid, self.path.as_deref(), cause).at(&self.text, offset)
            })
        })
    }

    pub fn parse_pattern(&self) -> Result<Pattern, Error> {
        match self.parse()? {
            Document::Pattern(pattern) => Ok(*pattern),
            Document::Map(_) => Err(Error::new(
                ErrorKind::Invalid,
                self.path(),
                "this is a map, but a pattern is needed",
            )),
        }
    }

    pub fn has_comments(&self) -> bool {
        has_comments(&self.text)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn error_at(&self, kind: ErrorKind, path: &[PathStep], cause: String) -> Error {
        let offset = Entry::root(&self.text).map_or(0, |root| root.find(path).value_start);
        Error::new(kind, self.path(), cause).at(&self.text, offset)
    }

    /// A newer file may fail on any field before its version is reached.
    fn newer_version(&self) -> Option<Error> {
        let path = [PathStep::Key("version")];
        let number: u32 = Entry::root(&self.text)?.find(&path).value.parse().ok()?;
        let cause = Version::try_from(number).err().filter(|_| number > 0)?;
        Some(self.error_at(ErrorKind::TooNew, &path, cause))
    }
}
