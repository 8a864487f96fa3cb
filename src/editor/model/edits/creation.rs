//! New things that a field is made to name, in the same edit.

use crate::pattern::{Parameter, Pattern, Routine, Style};

/// Something to add to a pattern, under a name that it does not use yet.
#[derive(Clone, Debug)]
pub enum Creation {
    Parameter(Parameter),
    Style(Style),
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
    pub fn add_to(self, pattern: &mut Pattern) {
        match self {
            Self::Parameter(parameter) => pattern.parameters.push(parameter),
            Self::Style(style) => pattern.styles.push(style),
            Self::Routine { name } => pattern.routines.push(Routine { name, ..Routine::default() }),
            Self::Tag { name, emitter } => {
                if let Some(emitter) = pattern.emitter_mut(emitter) {
                    emitter.bullet.tags.push(name);
                }
            }
        }
    }
}
