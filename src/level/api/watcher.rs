//! Hot reload. It asks for the files' times, which also works for a file that is replaced, one that
//! does not exist yet and one on a network drive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::file::{Disk, Error, FileVersion, Loader, version_of};
use crate::level::Level;

/// A level that is loaded again when its file changes, or a pattern or image that it links to.
///
/// ```no_run
/// # use curtainfire::{Watcher, World};
/// let mut watcher = Watcher::load("maps/stage1.ron")?;
/// let mut world = World::new(watcher.level());
/// // On each frame:
/// match watcher.poll() {
///     Ok(Some(level)) => world = World::new(level),
///     Ok(None) => {}
///     Err(error) => eprintln!("{error}"),
/// }
/// # Ok::<(), curtainfire::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "hot_reload")]
pub struct Watcher {
    path: PathBuf,
    level: Level,
    versions: BTreeMap<PathBuf, FileVersion>,
}

impl Watcher {
    /// Loads a level as [`Level::load`] does, and starts to watch it.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = crate::file::resolved(path.as_ref());
        let mut versions = BTreeMap::new();
        let level = load_noting_versions(&path, &mut versions)?;
        Ok(Self { path, level, versions })
    }

    /// The last version that was good.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Returns the new level if a file has changed. It asks the disk about each file, so with many
    /// of them call it a few times a second rather than on every frame.
    ///
    /// # Errors
    /// Once for each change that leaves the level broken. The last good one is kept.
    pub fn poll(&mut self) -> Result<Option<&Level>, Error> {
        if self.versions.iter().all(|(path, version)| version_of(path) == *version) {
            return Ok(None);
        }
        self.level = load_noting_versions(&self.path, &mut self.versions)?;
        Ok(Some(&self.level))
    }
}

/// A loader that notes each file's version before it reads the file, so that a save in between is
/// seen the next time.
struct NotingLoader<'a>(&'a mut BTreeMap<PathBuf, FileVersion>);

impl NotingLoader<'_> {
    fn note(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| version_of(path));
    }
}

impl Loader for NotingLoader<'_> {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.note(path);
        Disk.bytes(path)
    }
}

/// Loads a level, and replaces `versions` with those of the files that were asked for. If it fails,
/// those include the one at fault, even a missing one, so that mending it is seen.
fn load_noting_versions(
    path: &Path,
    versions: &mut BTreeMap<PathBuf, FileVersion>,
) -> Result<Level, Error> {
    versions.clear();
    let mut loader = NotingLoader(versions);
    let level = Level::read(&loader.source(path)?, &mut loader)?;
    // The images, which the game reads by itself.
    for file in level.files() {
        loader.note(file);
    }
    Ok(level)
}
