//! The document: a pattern or a map, as it is saved.

use serde::{Deserialize, Serialize};

use crate::map::Map;
use crate::pattern::{Emitter, Pattern};
use crate::schema::{ValidationError, validate};

/// What a file holds. An export is a document that links to no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Pattern(Box<Pattern>),
    Map(Box<Map>),
}

impl Document {
    /// Finds the first mistake that keeps it from being played, or from being read again once saved.
    pub fn validate(&mut self) -> Result<(), ValidationError> {
        let whole = |cause: String| ValidationError { path: Vec::new(), cause };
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
