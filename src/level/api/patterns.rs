//! A level as a library of patterns, for a game that has its own player and enemies.

use crate::level::Level;

impl Level {
    /// The same patterns, walls and art, with no player, no entities and no scrolling. A world of it
    /// is empty until the game [adds guests](crate::World::add_guest), and ignores input.
    #[must_use]
    pub fn bullets_only(&self) -> Self {
        self.with_overrides(|overrides| overrides.bullets_only = true)
    }

    /// This level, knowing the patterns of another too.
    #[must_use]
    #[doc(alias = "merge")]
    pub fn with_patterns_of(&self, other: &Self) -> Self {
        self.with_overrides(|overrides| overrides.more_patterns.extend_from_slice(other.patterns()))
    }

    /// The Name that each of its patterns has in the editor, or for one without a name what its
    /// map calls it. Of two with one name, the first is meant.
    pub fn pattern_names(&self) -> impl Iterator<Item = &str> {
        self.patterns().iter().map(|(link, pattern)| match pattern.name.as_str() {
            "" => link.stem(),
            name => name,
        })
    }

    /// An index into the program's patterns.
    pub(crate) fn pattern_named(&self, name: &str) -> Option<usize> {
        self.pattern_names().position(|known| known == name)
    }
}
