//! The owner of all open documents, and of the files that they link to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::watcher::Watcher;
use super::{DiskState, DocumentId, LinkedFiles, OpenDocument, Revision};
use crate::document::Document;
use crate::editor::support::job::Waker;
use crate::file::{Error, FileVersion, Loader, is_same_file};
use crate::level::{Level, Overrides};
use crate::pattern::Pattern;

/// The revisions that a level was built from.
#[derive(Clone, Debug)]
pub struct Dependencies {
    document: Revision,
    files: Vec<(PathBuf, Revision)>,
}

pub struct Store {
    documents: BTreeMap<DocumentId, OpenDocument>,
    last_id: u64,
    linked_files: LinkedFiles,
    /// The files that each document's newest level links to.
    files_in_use: BTreeMap<DocumentId, BTreeSet<PathBuf>>,
    watcher: Watcher,
}

impl Store {
    pub fn new(waker: &Waker) -> Self {
        Self {
            documents: BTreeMap::new(),
            last_id: 0,
            linked_files: LinkedFiles::default(),
            files_in_use: BTreeMap::new(),
            watcher: Watcher::new(waker),
        }
    }

    /// Opens a document. `name` is its title while it has no file.
    pub fn insert(&mut self, name: &str, document: Arc<Document>, disk: DiskState) -> DocumentId {
        self.last_id += 1;
        let id = DocumentId(self.last_id);
        self.documents.insert(id, OpenDocument::new(id, name, document, disk));
        id
    }

    pub fn remove(&mut self, id: DocumentId) {
        self.documents.remove(&id);
        self.files_in_use.remove(&id);
        self.forget_unused_files();
    }

    /// `None` once it has been closed, which a dialog or a job may find when it ends.
    pub fn get(&self, id: DocumentId) -> Option<&OpenDocument> {
        self.documents.get(&id)
    }

    pub fn get_mut(&mut self, id: DocumentId) -> Option<&mut OpenDocument> {
        self.documents.get_mut(&id)
    }

    /// In the order in which they were opened.
    pub fn documents(&self) -> impl Iterator<Item = &OpenDocument> {
        self.documents.values()
    }

    /// The document that has this file open, however its path is spelt.
    pub fn find_file(&self, path: &Path) -> Option<DocumentId> {
        let has_it = |open: &&OpenDocument| open.path().is_some_and(|own| is_same_file(own, path));
        self.documents().find(has_it).map(OpenDocument::id)
    }

    /// The files that open documents link to.
    pub fn files_in_use(&self) -> impl Iterator<Item = &Path> {
        self.files_in_use.values().flatten().map(PathBuf::as_path)
    }

    /// Keeps linked files that a job has read.
    pub fn preload(&mut self, files: LinkedFiles) {
        self.linked_files.absorb(files);
    }

    /// Builds the level of an open document. `played` is that document, or the preview's version of
    /// it. A linked pattern that is open too is played as it stands, saved or not.
    pub fn build_level(&mut self, id: DocumentId, played: Arc<Document>) -> (Level, Dependencies) {
        let mut loader = OpenFirst { documents: &self.documents, files: &mut self.linked_files };
        let level = Level::build(played, Overrides::default(), &mut loader);
        let mut files = Vec::new();
        for path in level.files() {
            let on_disk = self.linked_files.note(path);
            let open = open_pattern_at(&self.documents, path);
            files.push((path.clone(), open.map_or(on_disk, OpenDocument::revision)));
        }
        if self.files_in_use.get(&id) != Some(level.files()) {
            self.files_in_use.insert(id, level.files().clone());
            self.forget_unused_files();
        }
        let document = self.get(id).map_or_else(Revision::unique, OpenDocument::revision);
        (level, Dependencies { document, files })
    }

    /// Whether a level with these dependencies is what building it again would give.
    pub fn is_current(&self, id: DocumentId, built_from: &Dependencies) -> bool {
        self.get(id).map(OpenDocument::revision) == Some(built_from.document)
            && self.changed_files(built_from).next().is_none()
    }

    /// The linked files that have changed since a level was built.
    pub fn changed_files<'a>(
        &self,
        built_from: &'a Dependencies,
    ) -> impl Iterator<Item = &'a Path> {
        let changed = built_from.files.iter().filter(|(path, revision)| {
            let open = open_pattern_at(&self.documents, path).map(OpenDocument::revision);
            open.or_else(|| self.linked_files.revision_of(path)) != Some(*revision)
        });
        changed.map(|(path, _)| path.as_path())
    }

    fn forget_unused_files(&mut self) {
        let in_use = self.files_in_use.values().flatten().map(PathBuf::as_path).collect();
        self.linked_files.retain(&in_use);
    }

    /// Has the next poll look at every file, whether or not the system has reported a change.
    pub fn request_scan(&self) {
        self.watcher.request_scan();
    }

    /// Notes that the editor itself has written a file, which other documents may link to.
    pub fn note_written(&mut self, path: &Path, version: FileVersion) {
        self.linked_files.set_version(path, version);
    }

    /// Follows changes on disk, waiting up to `patience` for a scan. A linked file that has changed
    /// gets a new revision. Returns the documents whose own files have changed.
    pub fn poll_disk(&mut self, patience: Duration) -> Vec<DocumentId> {
        let own_files = self.documents().filter_map(|open| open.disk.path.as_ref());
        self.watcher.watch(own_files.chain(self.linked_files.paths()).cloned().collect());
        let mut changed = Vec::new();
        for (path, version) in self.watcher.poll(patience).unwrap_or_default() {
            self.linked_files.set_version(&path, version);
            for open in self.documents() {
                if open.path() == Some(&path) && open.disk.seen_version != version {
                    changed.push(open.id());
                }
            }
        }
        changed
    }
}

fn open_pattern_at<'a>(
    documents: &'a BTreeMap<DocumentId, OpenDocument>,
    path: &Path,
) -> Option<&'a OpenDocument> {
    documents.values().find(|open| open.path() == Some(path) && open.document().map().is_none())
}

/// Supplies a pattern from its open document if it has one, and otherwise from its file.
struct OpenFirst<'a> {
    documents: &'a BTreeMap<DocumentId, OpenDocument>,
    files: &'a mut LinkedFiles,
}

impl Loader for OpenFirst<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.files.bytes(path)
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        let open = open_pattern_at(self.documents, path);
        match open.and_then(|open| open.document().pattern(None)) {
            Some(pattern) => Ok(Arc::new(pattern.clone())),
            None => self.files.pattern(path),
        }
    }
}
