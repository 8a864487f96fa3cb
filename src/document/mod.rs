//! The document: a pattern or a map, with the links and names that tie its parts together.

#[cfg(feature = "editor")]
mod anonymous;
mod bind;
mod links;
mod names;
#[cfg(feature = "editor")]
mod rename;
#[cfg(feature = "editor")]
mod resolve;
#[cfg(all(test, feature = "editor"))]
mod tests;

#[cfg(feature = "editor")]
pub use anonymous::anonymous;
pub use bind::*;
pub use links::*;
pub use names::Names;
#[cfg(feature = "editor")]
pub use rename::{rename, rename_tag_everywhere};
use serde::{Deserialize, Serialize};

use crate::map::Map;
use crate::pattern::{Emitter, Pattern};
use crate::schema::{Node, NodeMut, Reflect, ValidationError, validate};

/// What a file holds. An export is a document that links to no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Pattern(Box<Pattern>),
    Map(Box<Map>),
}

/// Which pattern of a document is meant: `None` for the document itself, or the index of one that
/// a map embeds.
#[cfg(feature = "editor")]
pub type PatternSlot = Option<usize>;

impl Reflect for Document {
    fn node(&self) -> Node<'_> {
        match self {
            Self::Pattern(pattern) => pattern.node(),
            Self::Map(map) => map.node(),
        }
    }

    fn node_mut(&mut self) -> NodeMut<'_> {
        match self {
            Self::Pattern(pattern) => pattern.node_mut(),
            Self::Map(map) => map.node_mut(),
        }
    }
}

impl Document {
    /// What the designer has called it.
    #[cfg(feature = "editor")]
    pub fn name(&self) -> &str {
        match self {
            Self::Pattern(pattern) => &pattern.name,
            Self::Map(map) => &map.name,
        }
    }

    /// Finds the first mistake that keeps it from being played, or from being read again once saved.
    pub fn validate(&self) -> Result<(), ValidationError> {
        validate(self)?;
        match self {
            Self::Pattern(pattern) => check_emitter_count(pattern),
            Self::Map(map) => {
                map.validate_whole()?;
                for embedded in &map.patterns {
                    check_emitter_count(&embedded.pattern)?;
                }
                Ok(())
            }
        }
    }

    /// Returns it as a file has it: with the version that it needs, and each embedded pattern with its own.
    #[cfg(feature = "cli")]
    pub fn with_versions(&self) -> std::borrow::Cow<'_, Self> {
        use crate::schema::Version;

        let mut stamped = std::borrow::Cow::Borrowed(self);
        let has_shallow_slope =
            |map: &Map| map.cells.has_any(crate::collision::tiles::Cell::is_shallow);
        let mut version = Version::needed_by(self.node());
        if version == Version::FIRST && self.map().is_some_and(has_shallow_slope) {
            version = Version::SECOND;
        }
        if version == Version::FIRST {
            return stamped;
        }
        match stamped.to_mut() {
            Self::Pattern(pattern) => pattern.version = version,
            Self::Map(map) => {
                map.version = version;
                for embedded in &mut map.patterns {
                    embedded.pattern.version = Version::needed_by(embedded.pattern.node());
                }
            }
        }
        stamped
    }

    /// The map that it is, unless it is a pattern.
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    #[cfg(feature = "editor")]
    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    /// The pattern in this slot, if it has one there.
    #[cfg(feature = "editor")]
    pub fn pattern(&self, slot: PatternSlot) -> Option<&Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (Self::Map(map), Some(index)) => Some(&map.patterns.get(index)?.pattern),
            _ => None,
        }
    }

    #[cfg(feature = "editor")]
    pub fn pattern_mut(&mut self, slot: PatternSlot) -> Option<&mut Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (Self::Map(map), Some(index)) => Some(&mut map.patterns.get_mut(index)?.pattern),
            _ => None,
        }
    }
}

/// Checks the limit on all of a pattern's emitters together, children included.
fn check_emitter_count(pattern: &Pattern) -> Result<(), ValidationError> {
    let count: usize = pattern.emitters.iter().map(Emitter::family_size).sum();
    if count <= Pattern::MAX_EMITTERS as usize {
        return Ok(());
    }
    let cause =
        format!("a pattern has {count} emitters, and the limit is {}", Pattern::MAX_EMITTERS);
    Err(ValidationError { path: Vec::new(), cause })
}
