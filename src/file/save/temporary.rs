//! The temporary files that saves are written to, and the removal of those that a kill has left.
//!
//! A save locks its temporary file while it writes, and the system frees the lock however the
//! process ends. So a file that can be locked has been abandoned. Where a disk has no locks,
//! nothing is removed.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use tempfile::TempPath;

const PREFIX: &str = ".curtainfire-";
const SUFFIX: &str = ".tmp";

/// Makes a new file in `folder`, which is locked until it is closed. Dropping its path removes it.
pub fn create(folder: &Path) -> io::Result<(File, TempPath)> {
    // Opened as any new file is, so that it gets the user's usual permissions.
    let temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Saving does not depend on the lock.
    temporary.as_file().try_lock().ok();
    Ok(temporary.into_parts())
}

/// Removes the temporary files in `folder` that no save is writing, as far as it is able to.
pub fn remove_abandoned(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten().filter(is_temporary) {
        let path = entry.path();
        // On NFS an exclusive lock needs write access.
        if let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
        {
            fs::remove_file(path).ok();
        }
    }
}

fn is_temporary(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    name.starts_with(PREFIX)
        && name.ends_with(SUFFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}
