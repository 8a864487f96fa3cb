//! What the inspector shows, and the edits that act on it as a whole.

use crate::file::Document;
use crate::map::{Map, PatternLink};
use crate::pattern::Pattern;
use crate::schema::Reflect;

/// Which pattern of a document: `None` for the document itself, or one that a map embeds.
pub type Slot = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    Map,
    Player,
    Entity(usize),
    Pattern(Slot),
    Emitter(Slot, usize),
}

impl Document {
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::Pattern(_) => None,
        }
    }

    pub fn pattern(&self, slot: Slot) -> Option<&Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (_, slot) => Some(&self.map()?.patterns.get(slot?)?.pattern),
        }
    }

    pub fn pattern_mut(&mut self, slot: Slot) -> Option<&mut Pattern> {
        match (self, slot) {
            (Self::Pattern(pattern), None) => Some(pattern),
            (document, slot) => Some(&mut document.map_mut()?.patterns.get_mut(slot?)?.pattern),
        }
    }
}

impl Selection {
    pub fn whole(document: &Document) -> Self {
        if document.map().is_some() { Self::Map } else { Self::Pattern(None) }
    }

    /// The pattern that it is, or is part of.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Pattern(slot) | Self::Emitter(slot, _) => Some(slot),
            Self::Map | Self::Player | Self::Entity(_) => None,
        }
    }

    pub fn exists_in(self, document: &Document) -> bool {
        match self {
            Self::Map | Self::Player => document.map().is_some(),
            Self::Entity(index) => document.map().is_some_and(|map| index < map.entities.len()),
            Self::Pattern(slot) => document.pattern(slot).is_some(),
            Self::Emitter(slot, index) => {
                document.pattern(slot).is_some_and(|pattern| index < pattern.emitters.len())
            }
        }
    }

    pub fn target(self, document: &mut Document) -> Option<&mut dyn Reflect> {
        Some(match self {
            Self::Map => document.map_mut()?,
            Self::Player => &mut document.map_mut()?.player,
            Self::Entity(index) => document.map_mut()?.entities.get_mut(index)?,
            Self::Pattern(slot) => document.pattern_mut(slot)?,
            Self::Emitter(slot, index) => document.pattern_mut(slot)?.emitters.get_mut(index)?,
        })
    }

    pub fn can_duplicate(self) -> bool {
        matches!(self, Self::Entity(_) | Self::Emitter(..))
    }

    pub fn can_delete(self) -> bool {
        self.can_duplicate() || matches!(self, Self::Pattern(Some(_)))
    }

    /// Returns the copy.
    pub fn duplicate(self, document: &mut Document) -> Option<Self> {
        match self {
            Self::Entity(index) => {
                let map = document.map_mut()?;
                let mut copy = map.entities.get(index)?.clone();
                *copy.position_mut() =
                    (copy.position() + crate::math::Vec2::from(map.cell_size)).into();
                map.entities.push(copy);
                Some(Self::Entity(map.entities.len() - 1))
            }
            Self::Emitter(slot, index) => {
                document.pattern_mut(slot)?.rearrange(|emitters| {
                    let mut copy = emitters[index].clone();
                    (copy.key, copy.name) =
                        (None, super::presets::unused_name(&copy.name, emitters));
                    emitters.insert(index + 1, copy);
                });
                Some(Self::Emitter(slot, index + 1))
            }
            Self::Map | Self::Player | Self::Pattern(_) => None,
        }
    }

    /// Returns what to select next.
    pub fn delete(self, document: &mut Document) -> Option<Self> {
        match self {
            Self::Entity(index) => {
                document.map_mut()?.entities.remove(index);
                Some(Self::Map)
            }
            Self::Emitter(slot, index) => {
                let pattern = document.pattern_mut(slot)?;
                pattern.rearrange(|emitters| drop(emitters.remove(index)));
                let last = pattern.emitters.len().checked_sub(1);
                Some(last.map_or(Self::Pattern(slot), |last| Self::Emitter(slot, index.min(last))))
            }
            Self::Pattern(Some(index)) => {
                let map = document.map_mut()?;
                let removed = map.patterns.remove(index);
                map.relink(|link| (*link.0 == removed.key).then(PatternLink::default));
                Some(Self::Map)
            }
            Self::Map | Self::Player | Self::Pattern(None) => None,
        }
    }
}
