//! A level as a library of patterns, for a game that has its own player and enemies.

use std::collections::BTreeSet;

use crate::level::Level;

/// A number that a designer has left for a game to [set](crate::World::set_parameter).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter<'a> {
    /// What it is set by.
    pub name: &'a str,
    /// Its value until then.
    pub value: f32,
    /// Its least and its greatest value.
    pub range: [f32; 2],
}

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

    /// The parameters of its patterns. Of several with one name, which are set together, it lists the first.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter<'_>> {
        let mut seen = BTreeSet::new();
        let all = self.patterns().iter().flat_map(|(_, pattern)| &pattern.parameters);
        all.filter(move |parameter| seen.insert(&parameter.name)).map(|parameter| {
            let [a, b] = parameter.range;
            Parameter { name: &parameter.name, value: parameter.value, range: [a.min(b), a.max(b)] }
        })
    }

    /// The names of the cues that its patterns send, each once, so that their sounds can be loaded ahead.
    pub fn cue_names(&self) -> impl Iterator<Item = &str> {
        self.program().cues.iter().map(String::as_str)
    }

    /// The tags of its patterns' bullets, each once, in alphabetical order.
    pub fn bullet_tags(&self) -> impl Iterator<Item = &str> {
        let patterns = self.patterns().iter();
        let emitters = patterns.flat_map(|(_, pattern)| pattern.tree()).map(|node| node.emitter);
        let tags = emitters.flat_map(|emitter| &emitter.bullet.tags).map(String::as_str);
        tags.collect::<BTreeSet<_>>().into_iter()
    }

    /// An index into the program's patterns.
    pub(crate) fn pattern_named(&self, name: &str) -> Option<usize> {
        self.pattern_names().position(|known| known == name)
    }
}
