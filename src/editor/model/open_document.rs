//! One open document, with its history and the state of its file.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::disk::says_the_same;
use super::edits::fix_ups;
use super::history::{History, Snapshot};
use super::transaction::{Draft, Label, Transaction};
use super::{DiskState, Item, Revision, SavedFile};
use crate::document::{Document, relink};
use crate::map::Link;

/// Names an open document for as long as the editor runs, wherever its tab is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(pub u64);

#[derive(Debug)]
pub struct OpenDocument {
    id: DocumentId,
    /// Its title until it has a file.
    name: String,
    history: History,
    transaction: Option<Transaction>,
    pub disk: DiskState,
    /// The state that its project last agreed with. It has none when it has just been read.
    in_step: Option<Arc<Document>>,
    last_comparison: RefCell<Option<Comparison>>,
}

/// Whether a state differs from a saved one. The window asks that of every document on every frame.
#[derive(Debug)]
struct Comparison {
    revision: Revision,
    saved: Arc<Document>,
    differs: bool,
}

impl OpenDocument {
    pub(super) fn new(
        id: DocumentId,
        name: &str,
        document: Arc<Document>,
        disk: DiskState,
    ) -> Self {
        let history = History::new(Snapshot::new(document));
        Self {
            id,
            name: name.to_owned(),
            history,
            transaction: None,
            disk,
            in_step: None,
            last_comparison: RefCell::default(),
        }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    /// Its file's name, or else its own, or else what it was opened as.
    pub fn title(&self) -> String {
        match self.path().and_then(Path::file_name) {
            Some(file_name) => file_name.to_string_lossy().into_owned(),
            None if self.disk.imported_from.is_some()
                || self.document().name().trim().is_empty() =>
            {
                self.name.clone()
            }
            None => self.document().name().to_owned(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.disk.path.as_deref()
    }

    /// The document as it stands, with the updates of any open transaction.
    pub fn document(&self) -> &Arc<Document> {
        &self.latest().document
    }

    pub fn revision(&self) -> Revision {
        self.latest().revision
    }

    fn latest(&self) -> &Snapshot {
        self.uncommitted().unwrap_or(self.history.current())
    }

    fn uncommitted(&self) -> Option<&Snapshot> {
        self.transaction.as_ref()?.latest.as_ref()
    }

    /// Whether closing it would lose something.
    pub fn is_modified(&self) -> bool {
        let Some(saved) = &self.disk.saved else { return true };
        let revision = self.revision();
        let mut last = self.last_comparison.borrow_mut();
        last.take_if(|last| last.revision != revision || !Arc::ptr_eq(&last.saved, saved));
        let compare = || Comparison {
            revision,
            saved: saved.clone(),
            differs: !says_the_same(saved, self.document()),
        };
        last.get_or_insert_with(compare).differs
    }

    /// The document without the updates of any open transaction.
    pub(super) fn committed(&self) -> &Arc<Document> {
        &self.history.current().document
    }

    pub(super) fn last_in_step(&self) -> Option<&Arc<Document>> {
        self.in_step.as_ref()
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.in_step.as_ref().is_some_and(|state| Arc::ptr_eq(state, self.committed()))
    }

    pub(super) fn mark_in_step(&mut self) {
        self.in_step = Some(self.committed().clone());
    }

    /// Changes every state that it has had, to follow what happened elsewhere. That is no undo step.
    pub fn amend(&mut self, change: impl Fn(&mut Document)) {
        let was_in_step = self.is_in_step();
        let uncommitted = self.transaction.as_mut().and_then(|open| open.latest.as_mut());
        for snapshot in self.history.all_mut().chain(uncommitted) {
            snapshot.amend(&change);
        }
        if was_in_step {
            self.mark_in_step();
        } else if let Some(state) = &mut self.in_step {
            change(Arc::make_mut(state));
        }
    }

    /// Points its links at a file's new place.
    pub fn redirect_links(&mut self, from: &Path, to: &Path) {
        self.amend(|document| {
            relink(document, |used| (used.link.file() == Some(from)).then(|| Link::to_file(to)));
        });
    }

    /// Changes the present state, as a part of the step that led to it.
    pub(super) fn amend_present(&mut self, change: impl Fn(&mut Document)) {
        self.history.current_mut().amend(&change);
        if let Some(uncommitted) = self.transaction.as_mut().and_then(|open| open.latest.as_mut()) {
            uncommitted.amend(&change);
        }
    }

    /// Opens a transaction. One with the same label goes on, and any other is committed first.
    pub fn begin(&mut self, label: Label) {
        if self.transaction.as_ref().is_none_or(|open| open.label != label) {
            self.commit();
            self.transaction = Some(Transaction { label, latest: None });
        }
    }

    /// Changes the document within the open transaction. Returns what `change` asked to select.
    ///
    /// # Errors
    /// If `change` refuses, or makes a document that could not be opened again. Nothing has changed then.
    pub fn update(&mut self, change: impl FnOnce(&mut Draft<'_>)) -> Result<Vec<Item>, String> {
        let Some(transaction) = &mut self.transaction else {
            return Err("no edit has begun".to_owned());
        };
        let start = self.history.current();
        let previous = &transaction.latest.as_ref().unwrap_or(start).document;
        let mut draft = Draft {
            document: Document::clone(previous),
            start: &start.document,
            selected: Vec::new(),
            refusal: None,
        };
        change(&mut draft);
        let Draft { mut document, selected, refusal, .. } = draft;
        if let Some(cause) = refusal {
            return Err(cause);
        }
        fix_ups::apply(&mut document, previous);
        document.validate().map_err(|error| error.cause)?;
        if document != **previous {
            transaction.latest = Some(Snapshot::new(Arc::new(document)));
        }
        Ok(selected)
    }

    /// Ends the open transaction. It becomes an undo step, unless it left everything as it was.
    pub fn commit(&mut self) {
        if let Some(Transaction { label, latest: Some(latest) }) = self.transaction.take()
            && latest.document != self.history.current().document
        {
            self.history.push(label.text, latest);
        }
    }

    /// Ends the open transaction, and undoes it.
    pub fn cancel(&mut self) {
        self.transaction = None;
    }

    /// Replaces the whole document with one that has been read from a file, as one undo step. That
    /// has been validated, and must not be fixed up, or it would differ from its file.
    pub fn load(&mut self, label: &str, document: Arc<Document>) {
        self.commit();
        let latest = Some(Snapshot::new(document));
        self.transaction = Some(Transaction { label: label.into(), latest });
        self.commit();
        if self.document().project().is_none() {
            self.in_step = None;
        }
    }

    /// Takes the file's contents in place of its own. Undo brings its own back.
    pub fn reload(&mut self, file: SavedFile) {
        self.load("Reload", file.document.clone());
        self.disk.accept(file);
    }

    pub fn undo_label(&self) -> Option<&str> {
        match &self.transaction {
            Some(Transaction { label, latest: Some(_) }) => Some(&label.text),
            _ => self.history.undo_label(),
        }
    }

    pub fn redo_label(&self) -> Option<&str> {
        match self.uncommitted() {
            Some(_) => None,
            None => self.history.redo_label(),
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        self.history.undo();
    }

    pub fn redo(&mut self) {
        self.commit();
        self.history.redo();
    }
}
