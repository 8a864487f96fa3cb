//! Replacing a file so that, whatever happens, it is either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::file::{Error, folder_of};

const MAX_LINKS: usize = 40;
/// On Windows a virus scanner or a game that reads the old file keeps it from being replaced for a moment.
const RETRIES: u32 = if cfg!(windows) { 10 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// Writes a temporary sibling, flushes it, and only then puts it in the old file's place.
pub fn write_safely(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    target_of(path)
        .and_then(|target| replace(&target, bytes))
        .map_err(|error| Error::io(path, "write it", &error))
}

/// Saving through a symbolic link must change its target, even one that is not there yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut chain = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder_of(link).join(link.read_link().ok()?))
    })
    .take(MAX_LINKS);
    chain
        .find(|path| !path.is_symlink())
        .ok_or_else(|| io::Error::other("its symbolic links go round in a circle"))
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    let folder = folder_of(target);
    if old.as_ref().is_some_and(|old| old.is_dir()) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or not an ordinary file"));
    }
    // Opened as any new file is, so that it gets the user's usual permissions.
    let mut sibling = tempfile::Builder::new()
        .prefix(".curtainfire-")
        .make_in(&folder, |path| File::create_new(path))?;
    sibling.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        sibling.as_file().set_permissions(old.permissions())?;
    }
    sibling.as_file().sync_all()?;
    let mut retries_left = RETRIES;
    while let Err(refusal) = sibling.persist(target) {
        retries_left = retries_left.checked_sub(1).ok_or(refusal.error)?;
        sibling = refusal.file;
        std::thread::sleep(RETRY_PAUSE);
    }
    // Makes the new name outlast a power cut too, where a folder can be flushed.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}
