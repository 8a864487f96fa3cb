//! The patterns and images that a map uses.

use super::Map;
use crate::pattern::Pattern;
pub use crate::schema::link::{EmbeddedImage, Link, Png};
use crate::schema::link::{find_image, key_for};
use crate::schema::{Field, NameKind, record};

record! {
    /// A pattern kept inside a map.
    pub struct Embedded {
        /// What phases and the player's weapon call it.
        key: String = String::new() => Field::new("Key").defines(NameKind::Pattern),
        /// The pattern itself.
        pattern: Pattern = Pattern::default() => Field::new("Pattern"),
    }
}

impl Map {
    /// The index of the embedded pattern with this key.
    pub fn embedded_index(&self, key: &str) -> Option<usize> {
        self.patterns.iter().position(|embedded| embedded.key == key)
    }

    pub fn embedded_pattern(&self, key: &str) -> Option<&Pattern> {
        Some(&self.patterns[self.embedded_index(key)?].pattern)
    }

    pub fn embedded_image(&self, key: &str) -> Option<&Png> {
        find_image(&self.images, key)
    }

    /// Keeps `pattern` under an unused key like `wanted_key`, and links to it.
    pub fn embed(&mut self, wanted_key: &str, pattern: Pattern) -> Link {
        let key = key_for(wanted_key, &pattern, |key| self.embedded_pattern(key));
        let link = Link::to_key(&key);
        if self.embedded_index(&key).is_none() {
            self.patterns.push(Embedded { key, pattern });
        }
        link
    }
}
