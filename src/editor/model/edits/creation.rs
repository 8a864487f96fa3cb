//! New things that a field is made to name, in the same edit.

use super::flags::add_flag;
use crate::document::Document;
use crate::editor::model::Item;
use crate::map::Flag;
use crate::pattern::{Parameter, Routine, Style};

/// Something to add to a pattern or a map, under a name that it does not use yet.
#[derive(Clone, Debug)]
pub enum Creation {
    Parameter(Parameter),
    Style(Style),
    Flag(Flag),
    Routine {
        name: String,
    },
    /// A tag for the bullets of the emitter with this number.
    Tag {
        name: String,
        emitter: usize,
    },
}

impl Creation {
    /// Adds it to the pattern that an item is part of, or else to the map.
    pub fn add_beside(self, item: Item, document: &mut Document) {
        if let Self::Flag(flag) = &self
            && let Some(map) = document.map_mut()
        {
            add_flag(flag, map);
        }
        let Some(pattern) = item.pattern_slot().and_then(|slot| document.pattern_mut(slot)) else {
            return;
        };
        match self {
            Self::Parameter(parameter) => pattern.parameters.push(parameter),
            Self::Style(style) => pattern.styles.push(style),
            Self::Routine { name } => pattern.routines.push(Routine { name, ..Routine::default() }),
            Self::Tag { name, emitter } => {
                if let Some(emitter) = pattern.emitter_mut(emitter) {
                    emitter.bullet.tags.push(name);
                }
            }
            Self::Flag(_) => {}
        }
    }
}
