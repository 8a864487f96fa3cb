//! The report of an import.

use std::fmt;

/// One line of an import's report.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The file does not say, so the importer chose.
    Guessed(String),
    /// Something became the nearest thing that Curtainfire has.
    Approximated(String),
    /// Something has no counterpart here.
    LeftOut(String),
    /// Something is wrong with the file, and the rest has been kept.
    Warning(String),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guessed(text) => write!(formatter, "guessed: {text}"),
            Self::Approximated(text) => write!(formatter, "approximated: {text}"),
            Self::LeftOut(text) => write!(formatter, "left out: {text}"),
            Self::Warning(text) => write!(formatter, "warning: {text}"),
        }
    }
}

/// A report that says each thing once, and stays short.
#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<Note>);

impl Notes {
    const MAX: usize = 40;

    fn add(&mut self, note: Note) {
        if self.0.contains(&note) {
            return;
        }
        match self.0.len() {
            ..Self::MAX => self.0.push(note),
            Self::MAX => self.0.push(Note::LeftOut("further notes like these".to_owned())),
            _ => {}
        }
    }

    pub fn guessed(&mut self, what: impl Into<String>) {
        self.add(Note::Guessed(what.into()));
    }

    pub fn left_out(&mut self, what: impl Into<String>) {
        self.add(Note::LeftOut(what.into()));
    }

    pub fn approximated(&mut self, what: impl Into<String>) {
        self.add(Note::Approximated(what.into()));
    }

    pub fn warn(&mut self, what: impl Into<String>) {
        self.add(Note::Warning(what.into()));
    }
}
