//! The bytes of an image that a document links to or holds.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::file::{Error, ErrorKind, read_bytes};
use crate::map::{Link, Png};
use crate::pattern::Sheet;

/// An image that has yet to be decoded.
pub struct LinkedImage<'a> {
    /// Its file, or the key of one that is embedded.
    pub name: PathBuf,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> LinkedImage<'a> {
    /// Finds a sprite sheet, inside its document or else in its file.
    pub fn of_sheet(sheet: &'a Sheet) -> Result<Self, Error> {
        Self::read(&sheet.image, sheet.png.as_ref())
    }

    /// Reads the file that a link leads to. For a link to a key, `embedded` is what the document holds.
    pub fn read(link: &Link, embedded: Option<&'a Png>) -> Result<Self, Error> {
        if let Some(path) = link.file() {
            return Ok(Self { name: path.to_owned(), bytes: read_bytes(path)?.into() });
        }
        let key = Path::new(link.as_str());
        let Some(png) = embedded else {
            return Err(Error::new(
                ErrorKind::Invalid,
                Some(key),
                "the document does not hold this image",
            ));
        };
        // A key may end as the file did that it was made from.
        let name = if is_aseprite(key) { key.with_extension("png") } else { key.to_owned() };
        Ok(Self { name, bytes: Cow::Borrowed(&png.0) })
    }
}

pub(super) fn is_aseprite(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("aseprite") || extension.eq_ignore_ascii_case("ase")
}
