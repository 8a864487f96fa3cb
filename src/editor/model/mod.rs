//! The open documents and every way to change them. Nothing here knows of egui.
//!
//! The [`Store`] owns the documents. Each is changed only by a transaction, which gives validation,
//! undo, the unsaved mark and a new revision. Whatever is derived from a document notes the
//! revisions that it was made from, and is made again when one of them has moved on.

mod disk;
mod editing;
pub mod edits;
mod history;
mod item;
mod levels;
mod linked_files;
mod members;
mod open_document;
pub mod recovery;
mod revision;
mod selection;
pub mod sharing;
mod store;
#[cfg(test)]
mod tests;
mod transaction;
pub mod uses;
mod watcher;

pub use disk::{DiskState, SavedFile};
pub use editing::Editing;
pub use item::Item;
pub use levels::{Dependencies, build_level, build_saved_level};
pub use linked_files::LinkedFiles;
pub use members::ReadAhead;
pub use open_document::{DocumentId, OpenDocument};
pub use revision::Revision;
pub use selection::Selection;
pub use store::Store;
pub use transaction::Draft;
