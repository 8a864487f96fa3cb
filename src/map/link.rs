//! How a map names the patterns and images that it uses.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::Map;
use crate::pattern::Pattern;
use crate::schema::{Field, Node, PathStep, Reflect, record};

/// The key of a pattern or image inside the map, or else the path of a file. Empty for none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Link(pub Arc<str>);

impl Reflect for Link {
    fn node(&mut self) -> Node<'_> {
        Node::Link(&mut self.0)
    }
}

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What phases and the player's weapon call it.
        key: String = String::new() => Field::new("Key"),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
    }
}

record! {
    /// An image kept inside a map.
    pub struct EmbeddedImage {
        /// What tilesets call it.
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
        Node::Opaque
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
fn key_for<'a, T: PartialEq + 'a>(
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

impl Map {
    pub fn embedded(&self, key: &str) -> Option<&Pattern> {
        self.patterns.iter().find(|kept| kept.key == key).map(|kept| &kept.pattern)
    }

    pub fn embedded_image(&self, key: &str) -> Option<&Png> {
        self.images.iter().find(|kept| kept.key == key).map(|kept| &kept.png)
    }

    /// Keeps a copy of `pattern` under an unused key like `wanted_key`, and links to it.
    pub fn embed(&mut self, wanted_key: &str, pattern: Pattern) -> Link {
        let (key, is_free) = key_for(wanted_key, &pattern, |key| self.embedded(key));
        self.patterns.extend(is_free.then(|| Embedded { key: key.clone(), pattern }));
        Link(key.into())
    }

    pub fn embed_image(&mut self, wanted_key: &str, png: Png) -> Link {
        let (key, is_free) = key_for(wanted_key, &png, |key| self.embedded_image(key));
        self.images.extend(is_free.then(|| EmbeddedImage { key: key.clone(), png }));
        Link(key.into())
    }

    /// Every link that names a pattern, with where it stands in the document.
    pub fn links(&self) -> impl Iterator<Item = (&Link, Vec<PathStep>)> {
        use PathStep::{Index, Key};
        let phases = self.enemy_types.iter().enumerate().flat_map(|(index, kind)| {
            kind.phases.iter().enumerate().map(move |(number, phase)| {
                (
                    &phase.pattern,
                    vec![
                        Key("enemy_types"),
                        Index(index),
                        Key("phases"),
                        Index(number),
                        Key("pattern"),
                    ],
                )
            })
        });
        let weapon = (&self.player.weapon, vec![Key("player"), Key("weapon")]);
        std::iter::once(weapon).chain(phases).filter(|(link, _)| !link.0.is_empty())
    }

    pub fn image_links(&self) -> impl Iterator<Item = &Link> {
        let links = self.tilesets.iter().flat_map(|tileset| {
            std::iter::once(&tileset.image).chain(tileset.tiles.iter().map(|tile| &tile.image))
        });
        links.filter(|link| !link.0.is_empty())
    }

    /// Replaces each link to a pattern for which `change` has a new one.
    pub fn relink(&mut self, change: impl FnMut(&Link) -> Option<Link>) {
        let phases = self.enemy_types.iter_mut().flat_map(|kind| &mut kind.phases);
        replace(phases.map(|phase| &mut phase.pattern).chain([&mut self.player.weapon]), change);
    }

    pub fn relink_images(&mut self, change: impl FnMut(&Link) -> Option<Link>) {
        let links = self.tilesets.iter_mut().flat_map(|tileset| {
            std::iter::once(&mut tileset.image)
                .chain(tileset.tiles.iter_mut().map(|tile| &mut tile.image))
        });
        replace(links, change);
    }

    /// Drops the embedded images that no tileset uses.
    pub fn forget_unused_images(&mut self) {
        let used: std::collections::BTreeSet<Link> = self.image_links().cloned().collect();
        self.images.retain(|kept| used.contains(&Link(kept.key.as_str().into())));
    }
}

fn replace<'a>(
    links: impl Iterator<Item = &'a mut Link>,
    mut change: impl FnMut(&Link) -> Option<Link>,
) {
    for link in links.filter(|link| !link.0.is_empty()) {
        if let Some(changed) = change(link) {
            *link = changed;
        }
    }
}
