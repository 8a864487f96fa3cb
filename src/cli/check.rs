//! `check`: reports what is wrong in patterns, maps, projects and exports.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::common::failure::Failure;
use super::common::load::name_errors;
use super::common::messages::{tell_error, warn};
use crate::draw::stray_tiles;
use crate::file::{Disk, Error, ErrorKind, Source};
use crate::level::{Level, ProjectProblem};
use crate::scene::Art;

/// Finding a tile's line takes a pass over its file.
const MAX_STRAY_TILES_SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// A map's pattern files and images are checked with it, and a project's rooms
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for file in &self.files {
            let errors = errors_in(file).unwrap_or_else(|unreadable| vec![unreadable]);
            if errors.is_empty() {
                // A closed pipe must not hide a later file's failure from the exit status.
                writeln!(out, "{}: ok", file.display()).and_then(|()| out.flush()).ok();
            } else {
                outcome = Err(Failure::Reported);
            }
            for error in &errors {
                tell_error(error);
            }
        }
        outcome
    }
}

/// Lists the mistakes of a document that parses. This is stricter than a game's loading, which lets
/// some wrong names pass.
fn errors_in(file: &Path) -> Result<Vec<Error>, Error> {
    let source = Source::read(file)?;
    let level = Level::open(&source, &mut Disk)?;
    let mut errors = Vec::new();
    // Loading stops at the first broken link, and says where that is.
    if level.atlas().is_none()
        && !level.broken_links().is_empty()
        && let Err(error) = Level::read(&source, &mut Disk)
    {
        errors.push(error);
    }
    errors.extend(name_errors(&level, &source));
    if errors.is_empty() {
        warn_of_art(&level, &source);
    }
    Ok(errors)
}

/// Warns of each room's missing images and tiles. A level plays the same without them.
fn warn_of_art(level: &Level, source: &Source) {
    let mut art = Art::default();
    let mut missing_images = BTreeSet::new();
    let mut strays_left = MAX_STRAY_TILES_SHOWN;
    for room in level.rooms() {
        art.update_for(&room);
        for (link, error) in art.all_failures() {
            if missing_images.insert(link.clone()) {
                warn(error);
            }
        }
        for stray in stray_tiles(room.map(), &art).into_iter().take(strays_left) {
            strays_left -= 1;
            warn(match room.atlas() {
                Some(atlas) => {
                    ProjectProblem::new(Some(room.room_index()), stray.path, stray.cause, false)
                        .located(&atlas.project, source, &mut Disk)
                }
                None => source.error_at(ErrorKind::Invalid, &stray.path, stray.cause),
            });
        }
    }
}
