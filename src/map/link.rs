//! The patterns and images that a map uses.

use super::Map;
use crate::pattern::Pattern;
pub use crate::schema::link::{EmbeddedImage, Link, Png};
use crate::schema::link::{embed_image, find_image, key_for, relink};
use crate::schema::{Field, PathStep, record};

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What phases and the player's weapon call it.
        key: String = String::new() => Field::new("Key"),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
    }
}

impl Map {
    pub fn embedded(&self, key: &str) -> Option<&Pattern> {
        self.patterns.iter().find(|kept| kept.key == key).map(|kept| &kept.pattern)
    }

    pub fn embedded_image(&self, key: &str) -> Option<&Png> {
        find_image(&self.images, key)
    }

    /// Keeps a copy of `pattern` under an unused key like `wanted_key`, and links to it.
    pub fn embed(&mut self, wanted_key: &str, pattern: Pattern) -> Link {
        let (key, is_free) = key_for(wanted_key, &pattern, |key| self.embedded(key));
        self.patterns.extend(is_free.then(|| Embedded { key: key.clone(), pattern }));
        Link(key.into())
    }

    pub fn embed_image(&mut self, wanted_key: &str, png: Png) -> Link {
        embed_image(&mut self.images, wanted_key, png)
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
        let sprites = self.enemy_types.iter().filter_map(|kind| Some(&kind.sprite.as_ref()?.image));
        links.chain(sprites).filter(|link| !link.0.is_empty())
    }

    /// Replaces each link to a pattern for which `change` has a new one.
    pub fn relink(&mut self, change: impl FnMut(&Link) -> Option<Link>) {
        let phases = self.enemy_types.iter_mut().flat_map(|kind| &mut kind.phases);
        relink(phases.map(|phase| &mut phase.pattern).chain([&mut self.player.weapon]), change);
    }

    pub fn relink_images(&mut self, change: impl FnMut(&Link) -> Option<Link>) {
        let links = self.tilesets.iter_mut().flat_map(|tileset| {
            std::iter::once(&mut tileset.image)
                .chain(tileset.tiles.iter_mut().map(|tile| &mut tile.image))
        });
        let sprites =
            self.enemy_types.iter_mut().filter_map(|kind| Some(&mut kind.sprite.as_mut()?.image));
        relink(links.chain(sprites), change);
    }

    /// Drops the embedded images that nothing uses.
    pub fn forget_unused_images(&mut self) {
        let used: std::collections::BTreeSet<Link> = self.image_links().cloned().collect();
        self.images.retain(|kept| used.contains(&Link(kept.key.as_str().into())));
    }
}
