//! The right to edit one document and its selection, which is what a tool or a panel is handed.

use std::sync::Arc;

use super::transaction::Label;
use super::{Draft, Item, OpenDocument, Selection};
use crate::document::{Document, rename};
use crate::level::Level;
use crate::map::{Link, Map};
use crate::schema::NodePath;

pub struct Editing<'a> {
    open: &'a mut OpenDocument,
    selection: &'a mut Selection,
    /// Why the last edit was not made.
    refusal: &'a mut Option<String>,
}

impl<'a> Editing<'a> {
    pub fn new(
        open: &'a mut OpenDocument,
        selection: &'a mut Selection,
        refusal: &'a mut Option<String>,
    ) -> Self {
        Self { open, selection, refusal }
    }

    pub fn open_document(&self) -> &OpenDocument {
        self.open
    }

    pub fn document(&self) -> &Arc<Document> {
        self.open.document()
    }

    pub fn map(&self) -> Option<&Map> {
        self.document().map()
    }

    pub fn selection(&self) -> &Selection {
        self.selection
    }

    /// The item that the inspector shows.
    pub fn selected(&self) -> Item {
        self.selection.primary()
    }

    pub fn select(&mut self, item: Item) {
        self.select_all([item]);
    }

    /// The inspector shows the last.
    pub fn select_all(&mut self, items: impl IntoIterator<Item = Item>) {
        *self.selection = Selection::of(self.open.document(), items);
    }

    pub fn select_entities(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.select_all(indices.into_iter().map(Item::Entity));
    }

    /// Adds an item to the selected ones, or takes it out of them. One of another kind replaces them.
    pub fn toggle(&mut self, item: Item) {
        let others = self.selection.items().iter().copied();
        let mut items: Vec<Item> =
            others.filter(|&other| other != item && other.can_join(item)).collect();
        if !self.selection.has(item) {
            items.push(item);
        }
        self.select_all(items);
    }

    /// Begins or continues the transaction with this label, and updates it. Returns whether the
    /// change was accepted. It stays open until the gesture ends, and is then one undo step.
    pub fn edit(&mut self, label: impl Into<Label>, change: impl FnOnce(&mut Draft<'_>)) -> bool {
        self.open.begin(label.into());
        match self.open.update(change) {
            Ok(selected) => {
                if selected.is_empty() {
                    self.selection.keep_within(self.open.document());
                } else {
                    self.select_all(selected);
                }
                *self.refusal = None;
            }
            Err(cause) => self.refuse(cause),
        }
        self.refusal.is_none()
    }

    /// [`Self::edit`] for a change that only a map can take.
    pub fn edit_map(&mut self, label: &str, change: impl FnOnce(&mut Map)) -> bool {
        self.edit(label, |draft| {
            if let Some(map) = draft.map_mut() {
                change(map);
            }
        })
    }

    /// Renames what is defined at `path`, with its uses. `level` is this document's.
    ///
    /// Each keystroke renames afresh from the start of the transaction, since a half-typed name may
    /// be that of something else for a moment. One that is refused leaves the original name.
    pub fn rename(&mut self, path: NodePath, name: &str, level: &Level) {
        let linked = |link: &Link| level.pattern(link).map(|pattern| &**pattern);
        let label = Label { text: "Rename".to_owned(), subject: path.clone() };
        let mut outcome = Ok(());
        self.edit(label, |draft| {
            draft.rewind();
            outcome = rename(draft, &path, name, &linked);
        });
        if let Err(cause) = outcome {
            self.refuse(cause);
        }
    }

    /// Tells the designer why nothing has changed.
    pub fn refuse(&mut self, cause: String) {
        *self.refusal = Some(cause);
    }

    pub fn commit(&mut self) {
        self.open.commit();
    }

    pub fn cancel(&mut self) {
        self.open.cancel();
        self.selection.keep_within(self.open.document());
    }

    pub fn undo(&mut self) {
        self.open.undo();
        self.selection.keep_within(self.open.document());
    }

    pub fn redo(&mut self) {
        self.open.redo();
        self.selection.keep_within(self.open.document());
    }
}
