//! Reads and builds the rooms of a project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Atlas, Level, Overrides};
use crate::document::{Document, Project, Room, RoomTotals};
use crate::file::{Error, ErrorKind, Loader, wrong_kind};
use crate::pattern::Pattern;

/// Builds every room of a project, and returns the one in which the game begins.
pub(super) fn build_project(project: &Project, loader: &mut dyn Loader) -> Level {
    let loader = &mut ReadOnce { loader, patterns: BTreeMap::new(), projects: BTreeMap::new() };
    let shared =
        Level::build(Document::Map(Box::new(project.as_map())), Overrides::default(), loader);
    let mut totals = RoomTotals::default();
    let mut levels = Vec::new();
    for room in &project.rooms {
        levels.push(room_level(room, project, &mut totals, loader).map_err(Arc::new));
    }
    Arc::new(Atlas::new(Arc::new(project.clone()), shared, levels)).start()
}

/// Builds one room as it plays alone, from the map that the project holds or else from its file.
/// `totals` has the size of the rooms before it.
pub fn room_level(
    room: &Room,
    project: &Project,
    totals: &mut RoomTotals,
    loader: &mut dyn Loader,
) -> Result<Level, Error> {
    let too_large = |cause: &str| Error::new(ErrorKind::Invalid, room.file.file(), cause);
    totals.check().map_err(too_large)?;
    let mut document = match (&room.map.0, room.file.file()) {
        (Some(held), _) => Document::Map(Box::new((**held).clone())),
        (None, Some(file)) => loader.source(file)?.parse()?,
        (None, None) => return Err(Error::new(ErrorKind::Invalid, None, "it has no file")),
    };
    let map = document.map().ok_or_else(|| wrong_kind(&document, "map", room.file.file()))?;
    totals.add(map, project.styles.len());
    totals.check().map_err(too_large)?;
    document.fill(project);
    let level = Level::build(document, Overrides::default(), loader);
    totals.add_emitters(level.program().emitters.len());
    totals.check().map_err(too_large)?;
    Ok(level)
}

/// A loader that parses each file once, however many rooms link to it.
struct ReadOnce<'a> {
    loader: &'a mut dyn Loader,
    patterns: BTreeMap<PathBuf, Arc<Pattern>>,
    projects: BTreeMap<PathBuf, Arc<Project>>,
}

fn remembered<T>(
    known: &mut BTreeMap<PathBuf, Arc<T>>,
    path: &Path,
    read: impl FnOnce() -> Result<Arc<T>, Error>,
) -> Result<Arc<T>, Error> {
    if !known.contains_key(path) {
        known.insert(path.to_owned(), read()?);
    }
    Ok(known[path].clone())
}

impl Loader for ReadOnce<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.loader.bytes(path)
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        remembered(&mut self.patterns, path, || self.loader.pattern(path))
    }

    fn project(&mut self, path: &Path) -> Result<Arc<Project>, Error> {
        remembered(&mut self.projects, path, || self.loader.project(path))
    }
}
