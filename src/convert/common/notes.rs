//! The report of an import.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::mem::take;
use std::panic::Location;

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
///
/// The notes that come from one place in the code say the same of different things. Only the first few
/// of those are listed, so that no flood of them hides a note of another kind.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    listed: Vec<(Topic, Note)>,
    /// The texts of the notes that are only counted.
    unlisted: BTreeMap<Topic, BTreeSet<String>>,
}

type Topic = &'static Location<'static>;

impl Note {
    fn text_mut(&mut self) -> &mut String {
        let (Self::Guessed(text)
        | Self::Approximated(text)
        | Self::LeftOut(text)
        | Self::Warning(text)) = self;
        text
    }

    /// The place of its kind in a report, and how many of one topic are listed.
    fn rank_and_limit(&self) -> (u8, usize) {
        match self {
            Self::Guessed(_) => (0, 12),
            Self::Approximated(_) => (1, 24),
            Self::LeftOut(_) => (2, 24),
            Self::Warning(_) => (3, 3),
        }
    }
}

impl Notes {
    fn add(&mut self, topic: Topic, mut note: Note) {
        if self.listed.iter().any(|(_, known)| *known == note) {
            return;
        }
        let (_, limit) = note.rank_and_limit();
        if self.listed.iter().filter(|(known, _)| *known == topic).count() < limit {
            self.listed.push((topic, note));
        } else {
            self.unlisted.entry(topic).or_default().insert(take(note.text_mut()));
        }
    }

    #[track_caller]
    pub fn guessed(&mut self, what: impl Into<String>) {
        self.add(Location::caller(), Note::Guessed(what.into()));
    }

    #[track_caller]
    pub fn left_out(&mut self, what: impl Into<String>) {
        self.add(Location::caller(), Note::LeftOut(what.into()));
    }

    #[track_caller]
    pub fn approximated(&mut self, what: impl Into<String>) {
        self.add(Location::caller(), Note::Approximated(what.into()));
    }

    #[track_caller]
    pub fn warn(&mut self, what: impl Into<String>) {
        self.add(Location::caller(), Note::Warning(what.into()));
    }

    pub fn append(&mut self, other: Self) {
        for (topic, note) in other.listed {
            self.add(topic, note);
        }
        for (topic, texts) in other.unlisted {
            self.unlisted.entry(topic).or_default().extend(texts);
        }
    }

    /// Lists the guesses, then what was approximated, what was left out, and the warnings.
    pub fn into_report(mut self) -> Vec<Note> {
        for (topic, texts) in &self.unlisted {
            if let Some((_, last)) = self.listed.iter_mut().rfind(|(known, _)| known == topic) {
                *last.text_mut() += &format!(" (and {} more like this)", texts.len());
            }
        }
        let mut report: Vec<Note> = self.listed.into_iter().map(|(_, note)| note).collect();
        report.sort_by_key(|note| note.rank_and_limit().0);
        report
    }
}
