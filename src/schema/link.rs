//! How a document names the patterns and images that it uses.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Field, Node, Reflect, record};

/// The key of a pattern or image inside the document, or else the path of a file. Empty for none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Link(pub Arc<str>);

impl Reflect for Link {
    fn node(&mut self) -> Node<'_> {
        Node::Link(&mut self.0)
    }
}

record! {
    /// An image kept inside a map or a pattern.
    pub struct EmbeddedImage {
        /// What tilesets and sprites call it.
        key: String = String::new() => Field::new("Key"),
        /// The bytes of a PNG file, in base64.
        png: Png = Png::default() => Field::new("PNG"),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Png(pub Arc<[u8]>);

impl Reflect for Png {
    fn node(&mut self) -> Node<'_> {
        Node::Png(self)
    }
}

impl TryFrom<String> for Png {
    type Error = String;

    fn try_from(mut text: String) -> Result<Self, String> {
        text.retain(|symbol| !symbol.is_ascii_whitespace());
        STANDARD
            .decode(text)
            .map(|bytes| Self(bytes.into()))
            .map_err(|error| format!("this is not base64: {error}"))
    }
}

impl From<Png> for String {
    fn from(png: Png) -> Self {
        STANDARD.encode(png.0)
    }
}

/// `wanted`, or "wanted 2" and so on: the first that is free, or holds the same thing already.
/// Also says whether it is free.
pub fn key_for<'a, T: PartialEq + 'a>(
    wanted: &str,
    thing: &T,
    kept: impl Fn(&str) -> Option<&'a T>,
) -> (String, bool) {
    let wanted = if wanted.is_empty() { "unnamed" } else { wanted };
    let mut keys = std::iter::once(wanted.to_owned())
        .chain((2..).map(|number: u32| format!("{wanted} {number}")));
    let key = keys.find(|key| kept(key).is_none_or(|kept| kept == thing)).unwrap_or_default();
    let is_free = kept(&key).is_none();
    (key, is_free)
}

pub fn find_image<'a>(images: &'a [EmbeddedImage], key: &str) -> Option<&'a Png> {
    images.iter().find(|kept| kept.key == key).map(|kept| &kept.png)
}

/// Keeps `png` under an unused key like `wanted_key`, and links to it.
pub fn embed_image(images: &mut Vec<EmbeddedImage>, wanted_key: &str, png: Png) -> Link {
    let (key, is_free) = key_for(wanted_key, &png, |key| find_image(images, key));
    images.extend(is_free.then(|| EmbeddedImage { key: key.clone(), png }));
    Link(key.into())
}

/// Replaces each link for which `change` has a new one.
pub fn relink<'a>(
    links: impl Iterator<Item = &'a mut Link>,
    mut change: impl FnMut(&Link) -> Option<Link>,
) {
    for link in links.filter(|link| !link.0.is_empty()) {
        if let Some(changed) = change(link) {
            *link = changed;
        }
    }
}
