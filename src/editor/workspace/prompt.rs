//! What the workspace needs the designer to see or decide. The window shows each as a dialog.

use super::open::ImportDraft;
use super::paths::PathRequest;
use super::recover::RecoveryOffer;
use super::tasks::AfterSave;
use crate::editor::model::uses::Place;
use crate::editor::model::{DocumentId, Revision, SavedFile};
use crate::file::Error;
use crate::map::Map;
use crate::math::Vec2;
use crate::schema::NameKind;

pub enum Prompt {
    Question(DocumentId, Question),
    Message(Message),
    Path(PathRequest),
    Import(Box<ImportDraft>),
    Recovery(RecoveryOffer),
    SpliceTime(DocumentId),
    RenameTag(DocumentId),
    PasteClash(PasteClash),
    /// The list of what uses a thing.
    Uses(Place),
    New,
    Palette,
    Gallery,
    Shortcuts,
}

/// A paste that waits to be told what to do about names that are taken.
pub struct PasteClash {
    pub id: DocumentId,
    pub copied: Box<Map>,
    /// The kind and the name of each thing that the map has a different one of.
    pub clashes: Vec<(NameKind, String)>,
    /// Where in the world the pointer was.
    pub pointer: Option<Vec2>,
}

/// What is asked before work in a document, or in its file, would be lost.
#[derive(Clone, Debug)]
pub enum Question {
    Unsaved(Leaving),
    ChangedOnDisk {
        /// The other program's version, unless that cannot be read.
        theirs: Option<SavedFile>,
        /// What follows the save, if it was found out by saving.
        saving: Option<AfterSave>,
    },
    /// The file has comments, which saving would lose.
    Comments(AfterSave),
}

/// Why unsaved work is being asked about.
#[derive(Clone, Debug)]
pub enum Leaving {
    Close,
    /// Quitting, with the states of other documents that have been given up so far.
    Quit(Vec<Revision>),
}

#[derive(Clone, Debug)]
pub struct Message {
    pub title: &'static str,
    pub text: String,
    /// The lines of a file around a mistake.
    pub excerpt: Option<String>,
}

impl Message {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, excerpt: None }
    }

    pub fn of_error(title: &'static str, error: &Error) -> Self {
        Self { title, text: error.to_string(), excerpt: error.excerpt().map(Into::into) }
    }
}
