//! Loading a level and its images, with messages about what is wrong in them.

use std::path::Path;

use super::messages::warn;
use crate::file::{Disk, Error, ErrorKind, Source};
use crate::level::Level;
use crate::scene::Art;

/// Finding a problem's line takes a pass over its file, and nobody reads more than these.
const MAX_NAME_PROBLEMS_SHOWN: usize = 20;

/// Loads a level as a game would, and warns of the wrong names that a game lets pass.
pub fn load_level(path: &Path) -> Result<Level, Error> {
    let source = Source::read(path)?;
    let level = Level::read(&source, &mut Disk)?;
    for error in name_errors(&level, &source) {
        warn(error);
    }
    Ok(level)
}

/// Returns the level's first name problems with their places, and then a count of any others.
/// For a project, those are all of its problems. `source` is the text of the file that was loaded.
pub fn name_errors(level: &Level, source: &Source) -> Vec<Error> {
    let (mut errors, count): (Vec<Error>, usize) = match level.atlas() {
        Some(atlas) => {
            let shown = atlas.problems().iter().take(MAX_NAME_PROBLEMS_SHOWN);
            (
                shown.map(|problem| problem.located(&atlas.project, source, &mut Disk)).collect(),
                atlas.problems().len(),
            )
        }
        None => {
            let shown = level.name_problems().iter().take(MAX_NAME_PROBLEMS_SHOWN);
            (
                shown.map(|problem| problem.located(source, &mut Disk)).collect(),
                level.name_problems().len(),
            )
        }
    };
    if count > errors.len() {
        let cause = format!("and {} more like these", count - errors.len());
        errors.push(Error::new(ErrorKind::Invalid, source.path(), cause));
    }
    errors
}

/// Warns of each image that could not be read. A level plays the same without them.
pub fn warn_of_missing_images(art: &Art) {
    for (_, error) in art.all_failures() {
        warn(error);
    }
}
