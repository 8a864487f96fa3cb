//! The owner of all open documents, and of the files that they link to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::levels::Parts;
use super::watcher::Watcher;
use super::{
    DiskState, DocumentId, LinkedFiles, OpenDocument, ReadAhead, Revision, members, sharing,
};
use crate::document::Document;
use crate::editor::support::job::Waker;
use crate::file::{Error, FileVersion, is_same_file};

pub struct Store {
    pub(super) documents: BTreeMap<DocumentId, OpenDocument>,
    last_id: u64,
    /// It is new whenever a document is opened, is closed or gets another file.
    pub(super) roster: Revision,
    pub(super) linked_files: LinkedFiles,
    pub(super) read_ahead: ReadAhead,
    pub(super) parts: Parts,
    /// The files that each document's newest level links to.
    files_in_use: BTreeMap<DocumentId, BTreeSet<PathBuf>>,
    watcher: Watcher,
}

impl Store {
    pub fn new(waker: &Waker) -> Self {
        Self {
            documents: BTreeMap::new(),
            last_id: 0,
            roster: Revision::unique(),
            read_ahead: ReadAhead::default(),
            parts: Parts::default(),
            linked_files: LinkedFiles::default(),
            files_in_use: BTreeMap::new(),
            watcher: Watcher::new(waker),
        }
    }

    /// Opens a document. `name` is its title while it has no file.
    pub fn insert(&mut self, name: &str, document: Arc<Document>, disk: DiskState) -> DocumentId {
        self.last_id += 1;
        self.roster = Revision::unique();
        let id = DocumentId(self.last_id);
        self.documents.insert(id, OpenDocument::new(id, name, document, disk));
        id
    }

    pub fn remove(&mut self, id: DocumentId) {
        self.roster = Revision::unique();
        self.documents.remove(&id);
        self.parts.0.remove(&id);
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

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut OpenDocument> {
        self.documents.values_mut()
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

    /// Keeps the files that a job has read.
    pub fn preload(&mut self, files: LinkedFiles, family: ReadAhead) {
        self.linked_files.absorb(files);
        self.read_ahead = family;
    }

    /// Opens what the open projects and their members lack, and carries each edit to all that it concerns.
    pub fn settle(&mut self) {
        members::gather(self);
        self.read_ahead = ReadAhead::default();
        sharing::keep_in_step(self);
    }

    /// The open project that has this file.
    pub(super) fn project_at(&self, path: &Path) -> Option<&OpenDocument> {
        self.documents()
            .find(|open| open.document().project().is_some() && open.path() == Some(path))
    }

    /// The open project that a document is, or is a member of.
    pub fn project_of(&self, id: DocumentId) -> Option<DocumentId> {
        let document = self.get(id)?.document();
        if document.project().is_some() {
            return Some(id);
        }
        self.project_at(document.project_file()?).map(OpenDocument::id)
    }

    /// Why the project that a document links to is not open.
    pub fn project_failure(&self, id: DocumentId) -> Option<Arc<Error>> {
        let path =
            self.get(id)?.document().project_file().filter(|_| self.project_of(id).is_none())?;
        members::failure(self, path, "project")
    }

    /// A document's project with all the members of that, or without one only itself.
    pub fn family_of(&self, id: DocumentId) -> BTreeSet<DocumentId> {
        let Some(project) = self.project_of(id).and_then(|id| self.get(id)) else {
            return BTreeSet::from([id]);
        };
        let is_member = |open: &&OpenDocument| {
            project.path().is_some() && open.document().project_file() == project.path()
        };
        self.documents().filter(is_member).chain([project]).map(OpenDocument::id).collect()
    }

    /// A map's index among the rooms of its project, if it is listed there.
    pub fn room_index_of(&self, id: DocumentId) -> Option<usize> {
        let open = self.get(id).filter(|open| open.document().map().is_some())?;
        let project = self.get(self.project_of(id)?)?.document().project()?;
        let path = open.path()?.as_os_str();
        project.rooms.iter().position(|room| {
            room.map.0.is_none() && room.file.file().map(Path::as_os_str) == Some(path)
        })
    }

    pub(super) fn note_files_in_use(&mut self, id: DocumentId, files: BTreeSet<PathBuf>) {
        if self.files_in_use.get(&id) != Some(&files) {
            self.files_in_use.insert(id, files);
            self.forget_unused_files();
        }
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

    /// Gives a document another file. If it is a room or a project, the links of its family follow.
    pub fn set_path(&mut self, id: DocumentId, path: PathBuf) {
        let family = self.family_of(id);
        if let Some(moved) = self.get(id).filter(|open| open.document().pattern(None).is_none())
            && let Some(old_path) = moved.disk.path.clone()
        {
            for open in self.documents_mut().filter(|open| family.contains(&open.id())) {
                open.redirect_links(&old_path, &path);
            }
        }
        self.roster = Revision::unique();
        if let Some(open) = self.get_mut(id) {
            open.disk.path = Some(path);
        }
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
