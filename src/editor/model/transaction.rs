//! An edit in progress, such as a drag or a word being typed. It becomes one undo step, or none.

use std::ops::{Deref, DerefMut};

use super::Item;
use super::history::Snapshot;
use crate::document::Document;
use crate::schema::NodePath;

/// What a transaction does. Updates with equal labels belong to the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// What the Undo menu calls it.
    pub text: String,
    /// The field that it changes, where two edits with one text could follow each other directly.
    pub subject: NodePath,
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), subject: NodePath::new() }
    }
}

#[derive(Debug)]
pub(super) struct Transaction {
    pub label: Label,
    /// The document as its updates have left it, once one has changed something.
    pub latest: Option<Snapshot>,
}

/// The copy of a document that one update of a transaction works on.
pub struct Draft<'a> {
    pub(super) document: Document,
    /// The document as it was when the transaction began.
    pub(super) start: &'a Document,
    pub(super) selected: Vec<Item>,
    pub(super) refusal: Option<String>,
}

impl Draft<'_> {
    /// Undoes the transaction's earlier updates, so that this one replaces them rather than adding
    /// to them. Shrinking a map and growing it again in one drag thus loses no cells.
    pub fn rewind(&mut self) {
        self.document.clone_from(self.start);
    }

    /// Has this selected if the update is accepted. Several calls select several things.
    pub fn select(&mut self, item: Item) {
        self.selected.push(item);
    }

    /// Throws the update away if `outcome` is an error, and tells the designer its cause.
    pub fn require(&mut self, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            self.refusal = Some(cause);
        }
    }
}

impl Deref for Draft<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}

impl DerefMut for Draft<'_> {
    fn deref_mut(&mut self) -> &mut Document {
        &mut self.document
    }
}
