//! What is selected in one view of a document.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::Item;
use crate::document::Document;
use crate::schema::{NodePath, PathStep, Reflect};

/// A set of list entries, by their paths, and the one item that the inspector shows.
///
/// Deleting, duplicating and reordering work on the paths, whatever kind of thing they lead to.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    primary: Item,
    /// It is empty when the primary item is in no list, as the player is.
    paths: BTreeSet<NodePath>,
    /// The item at each of those paths.
    items: Vec<Item>,
}

impl Selection {
    /// Selects those of `items` that exist. The last is the primary one, and with none it is the root.
    pub fn of(document: &Document, items: impl IntoIterator<Item = Item>) -> Self {
        let mut selection =
            Self { primary: Item::root(document), paths: BTreeSet::new(), items: Vec::new() };
        for item in items.into_iter().filter(|item| item.exists_in(document)) {
            selection.primary = item;
            selection.paths.extend(item.entry_path(document));
        }
        selection.find_items(document);
        selection
    }

    fn find_items(&mut self, document: &Document) {
        self.items = self.paths.iter().map(|path| Item::at(document, path)).collect();
    }

    /// What a document opens with: its first emitter, or else itself.
    pub fn initial(document: &Document) -> Self {
        Self::of(document, [Item::Emitter(None, 0)])
    }

    pub fn primary(&self) -> Item {
        self.primary
    }

    pub fn paths(&self) -> &BTreeSet<NodePath> {
        &self.paths
    }

    /// The selected entries of lists, in the order of the document.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Entity(index) => self.has_entity(index),
            _ => {
                item == self.primary || (item.can_join(self.primary) && self.items.contains(&item))
            }
        }
    }

    /// The items that the inspector edits: the primary one, and then those with the same fields.
    pub fn peers(&self, document: &Document) -> Vec<Item> {
        let kind_of = |item: Item| match item {
            Item::Entity(index) => document.map()?.entities.get(index).map(discriminant),
            _ => None,
        };
        let is_peer = |&item: &Item| item != self.primary && kind_of(item) == kind_of(self.primary);
        std::iter::once(self.primary).chain(self.items.iter().copied().filter(is_peer)).collect()
    }

    /// The indices of the selected entities, in order.
    pub fn entities(&self) -> Vec<usize> {
        let index_of = |path: &NodePath| match path[..] {
            [PathStep::Key("entities"), PathStep::Index(index)] => Some(index),
            _ => None,
        };
        self.paths.iter().filter_map(index_of).collect()
    }

    pub fn has_entity(&self, index: usize) -> bool {
        self.paths.contains(&[PathStep::Key("entities"), PathStep::Index(index)][..])
    }

    /// Drops what the document no longer has, as after an undo.
    pub fn keep_within(&mut self, document: &Document) {
        match self.primary.entry_path(document) {
            Some(path) if self.paths.contains(&path) => {
                self.paths.retain(|path| document.node().at(path).is_some());
                self.find_items(document);
            }
            _ => *self = Self::of(document, [self.primary]),
        }
    }
}
