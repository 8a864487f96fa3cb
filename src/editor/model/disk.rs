//! What an open document knows of its file, so that neither replaces news of the other.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Document, strip};
use crate::file::{Error, FileVersion, Source, version_of};
use crate::schema::Shareable;

/// A document's file at one moment.
#[derive(Clone, Debug)]
pub struct SavedFile {
    pub document: Arc<Document>,
    /// Saving would lose them.
    pub has_comments: bool,
    pub version: FileVersion,
}

impl SavedFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        // The version is taken first, so that a write in between is seen later.
        let version = version_of(path);
        let source = Source::read(path)?;
        Ok(Self {
            document: Arc::new(source.parse()?),
            has_comments: source.has_comments(),
            version,
        })
    }
}

/// The file of an open document, as it was when it was last read or written.
#[derive(Clone, Debug, Default)]
pub struct DiskState {
    pub path: Option<PathBuf>,
    /// The foreign file that the document was made from, which is never written.
    pub imported_from: Option<PathBuf>,
    /// What could be had again after closing. `None` if the file is gone, or not known.
    pub saved: Option<Arc<Document>>,
    pub has_comments: bool,
    /// The version that the edits are based on. Replacing any other needs the designer's consent.
    pub base_version: FileVersion,
    /// The newest version that has been looked at, whether or not it was taken.
    pub seen_version: FileVersion,
    /// Another program's version, which the designer has not yet been asked about.
    pub conflict: Option<SavedFile>,
}

impl DiskState {
    /// For a document without a file, which has nothing to lose until it is changed.
    pub fn pristine(document: Arc<Document>) -> Self {
        Self { saved: Some(document), ..Self::default() }
    }

    /// For a document that has a place for its file, and may replace what is there now.
    pub fn unwritten(path: PathBuf) -> Self {
        let version = version_of(&path);
        Self { path: Some(path), base_version: version, seen_version: version, ..Self::default() }
    }

    pub fn of_file(path: PathBuf, file: SavedFile) -> Self {
        let mut state = Self { path: Some(path), ..Self::default() };
        state.accept(file);
        state
    }

    /// Takes `file` as what the edits are based on, so the next save replaces it without asking.
    pub fn accept(&mut self, file: SavedFile) {
        self.saved = Some(file.document);
        self.has_comments = file.has_comments;
        self.base_version = file.version;
        self.seen_version = file.version;
        self.conflict = None;
    }

    /// Whether `file` says nothing new, as after a change of its time or its comments alone.
    pub fn matches(&self, file: &SavedFile) -> bool {
        self.saved.as_ref().is_some_and(|saved| says_the_same(saved, &file.document))
    }
}

/// Whether the files of two documents would be read as the same. What a project shares is in neither.
pub(super) fn says_the_same(first: &Arc<Document>, second: &Arc<Document>) -> bool {
    if Arc::ptr_eq(first, second) {
        return true;
    }
    if first.project_file().is_none() {
        return first == second;
    }
    let mut stripped = [first, second].map(|document| Document::clone(document));
    for document in &mut stripped {
        strip(document);
    }
    if let [Document::Map(first), Document::Map(second)] = &mut stripped {
        drop_later_names(&mut first.tilesets, &mut second.tilesets);
        drop_later_names(&mut first.terrains, &mut second.terrains);
    }
    stripped[0] == stripped[1]
}

/// Leaves out the names of shared things that one list has beyond the end of the other. Reading adds those.
fn drop_later_names<T: Shareable>(first: &mut Vec<T>, second: &mut Vec<T>) {
    let common = first.len().min(second.len());
    for list in [first, second] {
        if list[common..].iter().all(T::is_shared) {
            list.truncate(common);
        }
    }
}
