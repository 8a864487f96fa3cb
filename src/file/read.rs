//! From bytes to a validated document.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::explain::explain;
use super::syntax::{Entry, excess, has_comments};
use crate::document::Document;
use crate::file::{Error, ErrorKind, ron_options};
use crate::map::{Link, Map};
use crate::pattern::Pattern;
use crate::schema::{MAX_ENTRIES, PathStep, ValidationError, Version};

pub(super) const MAX_FILE_BYTES: usize = 256 << 20;
pub(super) const TOO_LARGE: &str = "a file may have at most 256 MiB";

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
        if let Some(path) = &self.path {
            let folder = folder_of(path);
            document
                .relink_files(|link| lexical_join(&folder, Path::new(&link.replace('\\', "/"))));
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

/// The whole of a file that is within the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::io(path, "read it", &error))?;
    if bytes.len() > MAX_FILE_BYTES {
        Err(Error::new(ErrorKind::Invalid, Some(path), TOO_LARGE))
    } else {
        Ok(bytes)
    }
}

/// When a file was changed and how long it is, or `None` if it is missing.
pub type FileVersion = Option<(std::time::SystemTime, u64)>;

pub fn version_of(path: &Path) -> FileVersion {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub fn load_pattern(path: &Path) -> Result<Pattern, Error> {
    Source::read(path)?.parse_pattern()
}

/// Leaves alone the links that are one of `keys`.
fn moved(
    keys: BTreeSet<String>,
    change: &dyn Fn(&str) -> PathBuf,
) -> impl FnMut(&Link) -> Option<Link> {
    move |Link(link): &Link| (!keys.contains(&**link)).then(|| Link::to_file(&change(link)))
}

impl Document {
    /// Rewrites the links that name files rather than embedded patterns or images.
    pub fn relink_files(&mut self, change: impl Fn(&str) -> PathBuf) {
        match self {
            Self::Map(map) => map.relink_files(change),
            Self::Pattern(pattern) => pattern.relink_files(&change),
        }
    }
}

impl Map {
    pub fn relink_files(&mut self, change: impl Fn(&str) -> PathBuf) {
        self.relink(moved(self.patterns.iter().map(|kept| kept.key.clone()).collect(), &change));
        self.relink_images(moved(
            self.images.iter().map(|kept| kept.key.clone()).collect(),
            &change,
        ));
        self.patterns.iter_mut().for_each(|kept| kept.pattern.relink_files(&change));
    }
}

impl Pattern {
    fn relink_files(&mut self, change: &dyn Fn(&str) -> PathBuf) {
        self.relink_images(moved(
            self.images.iter().map(|kept| kept.key.clone()).collect(),
            change,
        ));
    }
}

impl Link {
    /// To a file as `from` names it.
    pub fn beside(from: &Path, relative: &str) -> Self {
        Self::to_file(&lexical_join(&folder_of(from), Path::new(&relative.replace('\\', "/"))))
    }

    pub fn to_file(path: &Path) -> Self {
        Self(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into())
    }
}

/// The absolute folder of a file, with links resolved so that `..` means what it says.
pub fn folder_of(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    // On Windows a canonical path takes a form in which `/` is no separator.
    if cfg!(windows) {
        folder.to_owned()
    } else {
        folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
    }
}

/// One spelling for each file, the same as in the links of an opened map.
pub fn resolved(path: &Path) -> PathBuf {
    let last = path.components().next_back();
    lexical_join(&folder_of(path), last.as_ref().map_or(path, AsRef::as_ref))
}

fn lexical_join(folder: &Path, relative: &Path) -> PathBuf {
    let mut joined = folder.to_owned();
    for component in relative.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    joined
}
