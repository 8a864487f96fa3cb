//! Reading and writing documents, and turning them into playable levels.

mod arsenal;
mod cast;
#[cfg(all(test, feature = "cli"))]
mod docs_tests;
mod error;
mod explain;
#[cfg(feature = "cli")]
mod images;
#[cfg(feature = "cli")]
mod layout;
mod level;
mod placed;
mod read;
#[cfg(feature = "hot-reload")]
mod reload;
#[cfg(feature = "cli")]
mod save;
mod scenery;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod write;

pub use cast::Cast;
pub use error::{Error, ErrorKind};
#[cfg(feature = "cli")]
pub use images::{decode_image, decode_sheet, image_size};
pub use level::{Level, Scene};
pub use placed::{Placed, PropertyValue};
pub use read::{Source, Stamp, folder_of, load_pattern, read_bytes, resolved, stamp_of};
#[cfg(feature = "hot-reload")]
pub use reload::Watcher;
use ron::extensions::Extensions;
pub use scenery::{ArtLayer, ArtTile};
use serde::{Deserialize, Serialize};
#[cfg(feature = "cli")]
pub use write::write_safely;

use crate::map::Map;
use crate::pattern::{Emitter, Pattern};
use crate::schema::value::MAX_NESTING;
use crate::schema::{Mistake, validate};

/// What a file holds. An export is a document that links to no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Pattern(Box<Pattern>),
    Map(Box<Map>),
}

impl Document {
    /// Finds the first mistake that keeps it from being played, or from being read again once saved.
    pub fn validate(&mut self) -> Result<(), Mistake> {
        let whole = |cause: String| Mistake { path: Vec::new(), cause };
        match self {
            Self::Pattern(pattern) => validate(pattern.as_mut())?,
            Self::Map(map) => validate(map.as_mut()).and_then(|()| map.validate_whole())?,
        }
        let emitters = |pattern: &mut Pattern| {
            pattern.emitters.iter().map(Emitter::family_size).sum::<usize>()
        };
        match self
            .patterns_mut()
            .map(emitters)
            .find(|&count| count > Pattern::MAX_EMITTERS as usize)
        {
            Some(count) => Err(whole(format!(
                "a pattern has {count} emitters, and the limit is {}",
                Pattern::MAX_EMITTERS
            ))),
            None => Ok(()),
        }
    }

    /// The document itself, or those that a map embeds.
    pub fn patterns_mut(&mut self) -> impl Iterator<Item = &mut Pattern> {
        let (own, embedded) = match self {
            Self::Pattern(pattern) => (Some(&mut **pattern), &mut [][..]),
            Self::Map(map) => (None, &mut map.patterns[..]),
        };
        own.into_iter().chain(embedded.iter_mut().map(|kept| &mut kept.pattern))
    }
}

/// Lets files say `lifetime: 240` and `Fan(count: 5)`, without `Some` or doubled brackets.
pub fn ron_options() -> ron::Options {
    // Room for the deepest nesting that validation allows, at up to eight levels of ron's each.
    ron::Options::default()
        .with_recursion_limit(MAX_NESTING * 8 + 64)
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
