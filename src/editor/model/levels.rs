//! Builds the levels of open documents, and knows when one is out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DocumentId, LinkedFiles, OpenDocument, Revision, Store, members};
use crate::document::{Document, Project, RoomTotals};
use crate::file::{Error, ErrorKind, Loader};
use crate::level::{Atlas, Level, Overrides, room_level};
use crate::pattern::Pattern;

/// The revisions that a level was built from.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    documents: Vec<(DocumentId, Revision)>,
    files: BTreeMap<PathBuf, Revision>,
    /// For a level of a project, the revision of the list of open files.
    roster: Option<Revision>,
}

impl Dependencies {
    /// Whether a level with these is what building it again would give.
    pub fn are_current(&self, store: &Store) -> bool {
        self.roster.is_none_or(|roster| roster == store.roster)
            && self
                .documents
                .iter()
                .all(|&(id, revision)| store.get(id).map(OpenDocument::revision) == Some(revision))
            && self.changed_files(store).next().is_none()
    }

    /// The linked files that have changed since the level was built.
    pub fn changed_files<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = &'a Path> {
        let changed = self.files.iter().filter(|(path, revision)| {
            let open = open_pattern_at(&store.documents, path).map(OpenDocument::revision);
            open.or_else(|| store.linked_files.revision_of(path)) != Some(**revision)
        });
        changed.map(|(path, _)| path.as_path())
    }

    fn add_file(&mut self, path: &Path, store: &mut Store) {
        let on_disk = store.linked_files.note(path);
        let open = open_pattern_at(&store.documents, path);
        self.files.insert(path.to_owned(), open.map_or(on_disk, OpenDocument::revision));
    }

    fn add_all(&mut self, other: &Self) {
        self.documents.extend(&other.documents);
        for (path, &revision) in &other.files {
            if !self.files.contains_key(path) {
                self.files.insert(path.clone(), revision);
            }
        }
    }
}

/// The level of each room as it plays alone, and of each project's shared things, by its document. An
/// edit thus compiles only the rooms that it concerns.
#[derive(Default)]
pub(super) struct Parts(pub BTreeMap<DocumentId, (Level, Dependencies)>);

/// Builds the level of an open document. `played` is that document, or the preview's version of it.
/// Whatever it links to is played as it stands if that is open too, saved or not.
pub fn build_level(
    store: &mut Store,
    id: DocumentId,
    played: Arc<Document>,
) -> (Level, Dependencies) {
    let project_id = store.project_of(id);
    let room = store.room_index_of(id);
    let (level, mut dependencies) = match project_id {
        Some(project_id) if project_id == id || room.is_some() => {
            let (atlas, mut dependencies) = build_atlas(store, project_id);
            let is_as_it_stands =
                store.get(id).is_some_and(|open| Arc::ptr_eq(open.document(), &played));
            let level = match room {
                None => atlas.start(),
                Some(index) if is_as_it_stands => atlas.rooms[index].level.within(&atlas, index),
                Some(index) => {
                    let (level, own) = build_alone(store, id, played);
                    dependencies.add_all(&own);
                    level.within(&atlas, index)
                }
            };
            (level, dependencies)
        }
        _ => build_alone(store, id, played),
    };
    if project_id.is_some() || level.document().project_file().is_some() {
        dependencies.roster = Some(store.roster);
        dependencies
            .documents
            .extend(project_id.and_then(|id| Some((id, store.get(id)?.revision()))));
    }
    store.note_files_in_use(id, dependencies.files.keys().cloned().collect::<BTreeSet<_>>());
    (level, dependencies)
}

/// Builds the level of an open document's `saved` state by itself, with the saved state of whatever that
/// links to. `played` makes the preview's version of it.
pub fn build_saved_level(
    store: &mut Store,
    id: DocumentId,
    played: impl Fn(&Document) -> Document,
    saved: &Document,
) -> Level {
    let mut document = saved.clone();
    if let Some(open) = store.project_of(id).and_then(|id| store.get(id))
        && let Some(project) = open.disk.saved.as_deref().unwrap_or(open.document()).project()
    {
        document.fill(project);
    }
    let mut loader = OpenFirst { takes_saved: true, ..OpenFirst::of(store) };
    Level::build(played(&document), Overrides::default(), &mut loader)
}

fn build_alone(store: &mut Store, id: DocumentId, played: Arc<Document>) -> (Level, Dependencies) {
    let level = Level::build(played, Overrides::default(), &mut OpenFirst::of(store));
    let mut dependencies = Dependencies::default();
    dependencies.documents.extend(store.get(id).map(|open| (id, open.revision())));
    add_files_of(&level, &mut dependencies, store);
    (level, dependencies)
}

/// An open project is left out, since what a member has of that is in its own document.
fn add_files_of(level: &Level, dependencies: &mut Dependencies, store: &mut Store) {
    for path in level.files() {
        if store.project_at(path).is_none() {
            dependencies.add_file(path, store);
        }
    }
}

/// The level that a document adds to its project, which is built anew only if it is out of date.
fn part(
    store: &mut Store,
    id: DocumentId,
    whole: &mut Dependencies,
    document: impl FnOnce() -> Arc<Document>,
) -> Level {
    if store.parts.0.get(&id).is_none_or(|(_, built_from)| !built_from.are_current(store)) {
        let built = build_alone(store, id, document());
        store.parts.0.insert(id, built);
    }
    let (level, built_from) = &store.parts.0[&id];
    whole.add_all(built_from);
    level.clone()
}

fn build_atlas(store: &mut Store, id: DocumentId) -> (Arc<Atlas>, Dependencies) {
    let project = Arc::new(
        store.get(id).and_then(|open| open.document().project()).cloned().unwrap_or_default(),
    );
    let mut dependencies = Dependencies::default();
    let shared =
        part(store, id, &mut dependencies, || Arc::new(Document::Map(Box::new(project.as_map()))));
    let open_files = members::by_path(store);
    let open_room = |path: &Path| {
        let open =
            open_files.get(path.as_os_str()).filter(|open| open.document().map().is_some())?;
        Some((open.id(), open.document().clone()))
    };
    let documents: Vec<_> =
        project.rooms.iter().map(|room| room.file.file().and_then(open_room)).collect();

    let mut totals = RoomTotals::default();
    let mut levels = Vec::new();
    for (room, document) in project.rooms.iter().zip(documents) {
        levels.push(match (room.file.file().filter(|_| room.map.0.is_none()), document) {
            (Some(path), Some((room_id, document))) => {
                let level =
                    totals.check().map(|()| part(store, room_id, &mut dependencies, || document));
                totals
                    .add_emitters(level.as_ref().map_or(0, |level| level.program().emitters.len()));
                let too_large = |cause| Arc::new(Error::new(ErrorKind::Invalid, Some(path), cause));
                totals.check().and(level).map_err(too_large)
            }
            (Some(path), None) => {
                dependencies.add_file(path, store);
                let unread =
                    || Arc::new(Error::new(ErrorKind::Io, Some(path), "it has not been read yet"));
                Err(members::failure(store, path, "map").unwrap_or_else(unread))
            }
            (None, _) => room_level(room, &project, &mut totals, &mut OpenFirst::of(store))
                .inspect(|level| add_files_of(level, &mut dependencies, store))
                .map_err(Arc::new),
        });
    }
    (Arc::new(Atlas::new(project, shared, levels)), dependencies)
}

fn open_pattern_at<'a>(
    documents: &'a BTreeMap<DocumentId, OpenDocument>,
    path: &Path,
) -> Option<&'a OpenDocument> {
    documents
        .values()
        .find(|open| open.document().pattern(None).is_some() && open.path() == Some(path))
}

/// Supplies a pattern or a project from its open document if it has one, and otherwise from its file.
struct OpenFirst<'a> {
    documents: &'a BTreeMap<DocumentId, OpenDocument>,
    files: &'a mut LinkedFiles,
    /// Whether it takes an open pattern as that was last saved.
    takes_saved: bool,
}

impl<'a> OpenFirst<'a> {
    fn of(store: &'a mut Store) -> Self {
        Self { documents: &store.documents, files: &mut store.linked_files, takes_saved: false }
    }
}

impl Loader for OpenFirst<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.files.bytes(path)
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        let open = open_pattern_at(self.documents, path);
        let document = open.map(|open| match &open.disk.saved {
            Some(saved) if self.takes_saved && open.is_modified() => saved,
            _ => open.document(),
        });
        match document.and_then(|document| document.pattern(None)) {
            Some(pattern) => Ok(Arc::new(pattern.clone())),
            None => self.files.pattern(path),
        }
    }

    fn project(&mut self, path: &Path) -> Result<Arc<Project>, Error> {
        let open = self
            .documents
            .values()
            .find_map(|open| open.document().project().filter(|_| open.path() == Some(path)));
        match open {
            Some(project) => Ok(Arc::new(project.clone())),
            None => self.files.project(path),
        }
    }
}
