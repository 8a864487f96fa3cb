//! How a document names the patterns and images that it uses.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Field, NameKind, SHARED, record, shareable};

/// Where a pattern or an image is.
///
/// A file has one string for it, so reading takes every string for a path until
/// `document::resolve_keys` has compared it with the document's keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    None,
    /// Inside the document, under this key.
    Embedded(Arc<str>),
    /// In the file at this path, which has forward slashes.
    File(Arc<str>),
}

impl Link {
    /// A link to the file at `path`.
    pub fn to_file(path: &Path) -> Self {
        Self::File(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into())
    }

    /// A link to what the document embeds under `key`.
    pub fn to_key(key: &str) -> Self {
        Self::Embedded(key.into())
    }

    /// The key or the path, as it is written in a file.
    pub fn as_str(&self) -> &str {
        match self {
            Self::None => "",
            Self::Embedded(text) | Self::File(text) => text,
        }
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Its key, if it leads to something embedded.
    pub fn key(&self) -> Option<&str> {
        if let Self::Embedded(key) = self { Some(key) } else { None }
    }

    /// Its path, if it leads to a file.
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(Path::new(&**path)) } else { None }
    }

    /// The key, or the file's name without its folder and extension.
    pub fn stem(&self) -> &str {
        let stem = Path::new(self.as_str()).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

/// Links sort by their text, because a level numbers its patterns in that order.
impl Ord for Link {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |link: &Self| match link {
            Self::None => 0,
            Self::Embedded(_) => 1,
            Self::File(_) => 2,
        };
        self.as_str().cmp(other.as_str()).then_with(|| rank(self).cmp(&rank(other)))
    }
}

impl PartialOrd for Link {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Ok(if text.is_empty() { Self::None } else { Self::File(text.into()) })
    }
}

record! {
    /// An image kept inside a map or a pattern.
    pub struct EmbeddedImage {
        /// What tilesets and sprites call it.
        key: String = String::new() => Field::new("Key").defines(NameKind::Image),
        /// The bytes of a PNG file, in base64.
        png: Png = Png::default() => Field::new("PNG"),
        /// It belongs to the project, and every room has it.
        shared: bool = false => SHARED,
    }
}

shareable!(EmbeddedImage, Image, key);

/// The bytes of a PNG file, which a document holds as base64.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Png(pub Arc<[u8]>);

impl TryFrom<String> for Png {
    type Error = String;

    fn try_from(mut text: String) -> Result<Self, String> {
        text.retain(|symbol| !symbol.is_ascii_whitespace());
        match STANDARD.decode(text) {
            Ok(bytes) => Ok(Self(bytes.into())),
            Err(error) => Err(format!("this is not base64: {error}")),
        }
    }
}

impl From<Png> for String {
    fn from(png: Png) -> Self {
        STANDARD.encode(png.0)
    }
}

/// The first of `wanted`, "wanted 2" and so on that is free, or that holds `thing` already.
/// `held_by` says what a key holds.
#[cfg(feature = "cli")]
pub fn key_for<'a, T: PartialEq + 'a>(
    wanted: &str,
    thing: &T,
    held_by: impl Fn(&str) -> Option<&'a T>,
) -> String {
    let wanted = if wanted.is_empty() { "unnamed" } else { wanted };
    let mut key = wanted.to_owned();
    let mut number = 1;
    while held_by(&key).is_some_and(|held| held != thing) {
        number += 1;
        key = format!("{wanted} {number}");
    }
    key
}

/// The embedded image with this key.
pub fn find_image<'a>(images: &'a [EmbeddedImage], key: &str) -> Option<&'a Png> {
    images.iter().find(|image| image.key == key).map(|image| &image.png)
}

/// A document's embedded images, for looking up many. Of two with one key, the first counts.
pub struct ImagesByKey<'a>(BTreeMap<&'a str, &'a Png>);

impl<'a> ImagesByKey<'a> {
    pub fn of(images: &'a [EmbeddedImage]) -> Self {
        let mut by_key = BTreeMap::new();
        for image in images {
            by_key.entry(image.key.as_str()).or_insert(&image.png);
        }
        Self(by_key)
    }

    /// Returns the image that a link leads to, if that is one of them.
    pub fn get(&self, link: &Link) -> Option<&'a Png> {
        self.0.get(link.key()?).copied()
    }
}

/// Keeps `png` under an unused key like `wanted_key`, and links to it.
#[cfg(feature = "editor")]
pub fn embed_image(images: &mut Vec<EmbeddedImage>, wanted_key: &str, png: Png) -> Link {
    let key = key_for(wanted_key, &png, |key| find_image(images, key));
    let link = Link::to_key(&key);
    if find_image(images, &key).is_none() {
        images.push(EmbeddedImage { key, png, shared: false });
    }
    link
}
