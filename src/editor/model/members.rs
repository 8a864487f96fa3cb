//! Opens the files of a project together, so that an edit in one reaches all the others.
//!
//! The *members* of a project are the open maps and patterns that link to it. With it they are a *family*.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DiskState, DocumentId, OpenDocument, SavedFile, Store, sharing};
use crate::document::{Document, Project, RoomTotals};
use crate::file::{Error, ErrorKind, wrong_kind};

/// The files of a family, read by a job before the window's thread needs them.
#[derive(Debug, Default)]
pub struct ReadAhead(pub(super) BTreeMap<PathBuf, SavedFile>);

impl ReadAhead {
    /// Reads a document's project and the rooms of that. What cannot be read is found out again later.
    pub fn for_document(document: &Document) -> Self {
        let mut files = BTreeMap::new();
        let mut read = |path: &Path| {
            let file = SavedFile::read(path).ok()?;
            files.insert(path.to_owned(), file.clone());
            Some(file.document)
        };
        let linked = document.project_file().and_then(&mut read);
        if let Some(project) = linked.as_deref().unwrap_or(document).project() {
            let mut totals = RoomTotals::default();
            for path in room_files(project) {
                if let Some(map) = read(path).as_deref().and_then(Document::map) {
                    totals.add(map, project.styles.len());
                }
                if totals.check().is_err() {
                    break;
                }
            }
        }
        Self(files)
    }

    /// Returns the project that a document links to, if that could be read.
    pub fn project_of(&self, document: &Document) -> Option<&Project> {
        self.0.get(document.project_file()?)?.document.project()
    }
}

fn room_files(project: &Project) -> impl Iterator<Item = &Path> {
    project.rooms.iter().filter(|room| room.map.0.is_none()).filter_map(|room| room.file.file())
}

/// The open documents that have files, by their paths.
pub(super) fn by_path(store: &Store) -> HashMap<&OsStr, &OpenDocument> {
    store.documents().filter_map(|open| Some((open.path()?.as_os_str(), open))).collect()
}

/// Opens the project of each open member, and the rooms and patterns of each open project.
pub(super) fn gather(store: &mut Store) {
    let projects = store.documents().filter_map(|open| open.document().project_file());
    for path in unopened(store, projects) {
        open(store, &path, "project", |document| document.project().is_some());
    }
    let projects = store.documents().filter(|open| open.document().project().is_some());
    let projects: Vec<Arc<Document>> = projects.map(|open| open.document().clone()).collect();
    for project in projects.iter().filter_map(|document| document.project()) {
        open_rooms(store, project);
    }
    let is_open_project = |path: &Path| store.documents().any(|open| open.path() == Some(path));
    let patterns = store
        .linked_files
        .patterns()
        .filter(|(_, pattern)| pattern.project.file().is_some_and(is_open_project));
    for path in unopened(store, patterns.map(|(path, _)| path)) {
        open(store, &path, "pattern", |document| document.pattern(None).is_some());
    }
    link_listed_rooms(store);
}

/// Opens a project's rooms, as far as the first that passes a limit on all of them.
fn open_rooms(store: &mut Store, project: &Project) {
    let mut totals = RoomTotals::default();
    for path in unopened(store, room_files(project)) {
        if totals.check().is_ok()
            && let Some(file) = read(store, &path, "map", |document| document.map().is_some())
            && let Some(map) = file.document.map()
        {
            totals.add(map, project.styles.len());
            if totals.check().is_ok() {
                insert(store, &path, file);
            }
        }
        if let Err(cause) = totals.check() {
            store.linked_files.note(&path);
            store
                .linked_files
                .set_failure(&path, Error::new(ErrorKind::Invalid, Some(&path), cause));
        }
    }
}

/// Keeps the order of `wanted`, so that rooms are open, and are searched, as their project lists them.
fn unopened<'a>(store: &Store, wanted: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let mut wanted = wanted.peekable();
    let open = if wanted.peek().is_some() { by_path(store) } else { HashMap::new() };
    let mut seen = BTreeSet::new();
    wanted
        .filter(|path| !open.contains_key(path.as_os_str()) && seen.insert(*path))
        .map(Path::to_owned)
        .collect()
}

/// Opens a file without a tab.
fn open(store: &mut Store, path: &Path, needed: &str, is_needed: fn(&Document) -> bool) {
    if let Some(file) = read(store, path, needed, is_needed) {
        insert(store, path, file);
    }
}

fn insert(store: &mut Store, path: &Path, file: SavedFile) {
    store.insert("", file.document.clone(), DiskState::of_file(path.to_owned(), file));
}

/// Reads a file of the kind that is needed. If that fails, it is tried again once the file has changed.
fn read(
    store: &mut Store,
    path: &Path,
    needed: &str,
    is_needed: fn(&Document) -> bool,
) -> Option<SavedFile> {
    if store.linked_files.failure(path).is_some() {
        return None;
    }
    store.linked_files.note(path);
    let error = match store.read_ahead.0.remove(path).map_or_else(|| SavedFile::read(path), Ok) {
        Ok(file) if is_needed(&file.document) => return Some(file),
        Ok(file) => wrong_kind(&file.document, needed, Some(path)),
        Err(error) => error,
    };
    store.linked_files.set_failure(path, error);
    None
}

/// Links each listed room to its project, unless it has one that can be read.
fn link_listed_rooms(store: &mut Store) {
    let mut joining: Vec<(DocumentId, PathBuf, Arc<Document>)> = Vec::new();
    for open in store.documents() {
        let Some((project, project_file)) = open.document().project().zip(open.path()) else {
            continue;
        };
        let open_files = by_path(store);
        for room in room_files(project).filter_map(|path| open_files.get(path.as_os_str())) {
            let is_free = room
                .document()
                .project_file()
                .is_none_or(|own| own != project_file && store.linked_files.failure(own).is_some());
            if is_free && room.document().map().is_some() {
                joining.push((room.id(), project_file.to_owned(), open.document().clone()));
            }
        }
    }
    for (id, project_file, project) in joining {
        if let Some((room, project)) = store.get_mut(id).zip(project.project()) {
            room.amend(|document| {
                document.set_project_file(&project_file);
                sharing::refill(document, project);
            });
        }
    }
}

/// Why the file of a room or a project is not among the open documents as one.
pub(super) fn failure(store: &Store, path: &Path, needed: &str) -> Option<Arc<Error>> {
    match store.documents().find(|open| open.path() == Some(path)) {
        Some(other) => Some(Arc::new(wrong_kind(other.document(), needed, Some(path)))),
        None => store.linked_files.failure(path).cloned(),
    }
}
