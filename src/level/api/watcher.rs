//! Hot reload. It asks for the files' times, which also works for a file that is replaced, one that
//! does not exist yet and one on a network drive.

use std::path::{Path, PathBuf};

use crate::document::Document;
use crate::file::{Error, FileVersion, Source, version_of};
use crate::level::{Level, Scene};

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
pub struct Watcher {
    path: PathBuf,
    level: Level,
    versions: Vec<(PathBuf, FileVersion)>,
}

impl Watcher {
    /// Loads a level as [`Level::load`] does, and starts to watch it.
    ///
    /// # Errors
    /// If a file cannot be read or has a mistake.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = crate::file::resolved(path.as_ref());
        let mut versions = Vec::new();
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

/// Each file is stamped before it is read, so that a save in between is seen the next time.
fn load_noting_versions(
    path: &Path,
    versions: &mut Vec<(PathBuf, FileVersion)>,
) -> Result<Level, Error> {
    *versions = vec![(path.to_owned(), version_of(path))];
    let source = Source::read(path)?;
    let document = source.parse()?;
    if let Document::Map(map) = &document {
        let patterns =
            map.links().map(|(link, _)| link).filter(|link| map.embedded(&link.0).is_none());
        let images = map.image_links().filter(|link| map.embedded_image(&link.0).is_none());
        let paths: std::collections::BTreeSet<&Path> =
            patterns.chain(images).map(|link| Path::new(&*link.0)).collect();
        versions.extend(paths.into_iter().map(|path| (path.to_owned(), version_of(path))));
    }
    let scene = Scene::of(document, &source)?;
    versions.extend(
        scene
            .sheet_files()
            .map(|link| Path::new(&*link.0))
            .map(|path| (path.to_owned(), version_of(path))),
    );
    Ok(Level::new(scene))
}
