//! The one cache of the files that open documents link to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Revision;
use crate::file::{Disk, Error, FileVersion, Loader, version_of};
use crate::pattern::Pattern;

#[derive(Debug)]
struct Entry {
    version: FileVersion,
    revision: Revision,
    /// Filled in when a level first asks for it. An image never has one.
    pattern: Option<Result<Arc<Pattern>, Error>>,
    /// Why it could not be opened as a room or a project.
    failure: Option<Arc<Error>>,
}

impl Entry {
    fn of(version: FileVersion) -> Self {
        Self { version, revision: Revision::unique(), pattern: None, failure: None }
    }
}

/// Gives each linked file a revision, and parses each version of a pattern once.
#[derive(Debug, Default)]
pub struct LinkedFiles(BTreeMap<PathBuf, Entry>);

impl LinkedFiles {
    /// The version is taken before the file is read, so that a write in between is seen later.
    fn entry(&mut self, path: &Path) -> &mut Entry {
        self.0.entry(path.to_owned()).or_insert_with(|| Entry::of(version_of(path)))
    }

    /// Starts to follow a file, unless it is followed already.
    pub fn note(&mut self, path: &Path) -> Revision {
        self.entry(path).revision
    }

    pub(super) fn revision_of(&self, path: &Path) -> Option<Revision> {
        Some(self.0.get(path)?.revision)
    }

    pub(super) fn failure(&self, path: &Path) -> Option<&Arc<Error>> {
        self.0.get(path)?.failure.as_ref()
    }

    pub(super) fn set_failure(&mut self, path: &Path, error: Error) {
        self.entry(path).failure = Some(Arc::new(error));
    }

    /// The patterns that have been read.
    pub(super) fn patterns(&self) -> impl Iterator<Item = (&Path, &Pattern)> {
        self.0.iter().filter_map(|(path, entry)| {
            Some((path.as_path(), &**entry.pattern.as_ref()?.as_ref().ok()?))
        })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// Gives a file a new revision if `version` is not the one that is known.
    pub(super) fn set_version(&mut self, path: &Path, version: FileVersion) {
        if let Some(entry) = self.0.get_mut(path)
            && entry.version != version
        {
            *entry = Entry::of(version);
        }
    }

    /// Takes over what a job has read, so that the window's thread need not.
    pub(super) fn absorb(&mut self, other: Self) {
        for (path, entry) in other.0 {
            if self.0.get(&path).is_none_or(|known| known.version != entry.version) {
                self.0.insert(path, entry);
            }
        }
    }

    pub(super) fn retain(&mut self, wanted: &BTreeSet<&Path>) {
        self.0.retain(|path, _| wanted.contains(path.as_path()));
    }
}

impl Loader for LinkedFiles {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        Disk.bytes(path)
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Error> {
        match self.entry(path).pattern.get_or_insert_with(|| Disk.pattern(path)) {
            Ok(pattern) => Ok(pattern.clone()),
            Err(error) => Err(error.copied()),
        }
    }
}
