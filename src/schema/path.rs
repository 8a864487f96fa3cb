//! The address of a part of a document.

/// One step on the way from a document's root to a part. Choices and options take no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathStep {
    /// Into a field of a record.
    Key(&'static str),
    /// Into an item of a list.
    Index(usize),
}

/// The way from a document's root to one of its parts. A part sorts before everything inside it.
pub type NodePath = Vec<PathStep>;
