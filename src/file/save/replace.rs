//! Replacing a file so that, whatever happens, it is either the old one or the new one.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::temporary;
use crate::file::{Error, folder_of};

/// A chain of more symbolic links than this is taken for a circle, as Linux does.
const MAX_LINKS: usize = 40;
/// How often a save starts again because its temporary file has gone.
const MAX_RESTARTS: u32 = 8;
/// On Windows a virus scanner, or a game that reads the old file, keeps it in place for a moment.
const RENAME_RETRIES: u32 = if cfg!(windows) { 10 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// The system's codes for "this disk cannot do that" which `std` gives no kind.
const UNSUPPORTED_CODES: &[i32] = if cfg!(target_vendor = "apple") {
    // ENOTTY and ENOTSUP. `sync_all` is F_FULLFSYNC there, which network disks lack.
    &[25, 45]
} else if cfg!(windows) {
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    &[1, 50]
} else {
    &[]
};

/// Writes a temporary sibling, flushes it, and only then puts it in the old file's place.
pub fn write_safely(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    target_of(path)
        .and_then(|target| replace(&target, bytes))
        .map_err(|error| Error::io(path, "write it", &error))
}

/// Follows symbolic links, since saving through one must change its target, even one that is not
/// there yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = folder_of(&target).join(target.read_link()?);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The temporary file is closed before it is renamed, because on Windows its lock would keep a game
/// from reading the new file. In that instant, and in the one before it is locked, another save may
/// take it for abandoned and remove it. This one then starts again.
fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = permissions_to_keep(target)?;
    let folder = folder_of(target);
    temporary::remove_abandoned(&folder);
    let mut restarts = 0;
    loop {
        let sibling = write_sibling(&folder, bytes, permissions.as_ref())?;
        match rename(&sibling, target) {
            Ok(()) => break,
            Err(_) if !sibling.exists() && restarts < MAX_RESTARTS => restarts += 1,
            Err(error) => return Err(error),
        }
    }
    // This makes the new name outlast a power cut too, where a folder can be flushed.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The permissions of the file that is replaced, if there is one. Fails if it must not be replaced.
fn permissions_to_keep(target: &Path) -> io::Result<Option<Permissions>> {
    let Ok(old) = fs::metadata(target) else { return Ok(None) };
    if old.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not an ordinary file"));
    }
    Ok(Some(old.permissions()))
}

fn write_sibling(
    folder: &Path,
    bytes: &[u8],
    permissions: Option<&Permissions>,
) -> io::Result<TempPath> {
    let (mut file, path) = temporary::create(folder)?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        unless_unsupported(file.set_permissions(permissions.clone()))?;
    }
    unless_unsupported(file.sync_all())?;
    Ok(path)
}

/// Forgives a disk for lacking a feature, but not for failing.
fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    let Err(error) = outcome else { return Ok(()) };
    // POSIX has fsync answer EINVAL for a file that cannot be flushed.
    let has_kind = matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput);
    let has_code = error.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code));
    if has_kind || has_code { Ok(()) } else { Err(error) }
}

/// Renames with `std`, which takes Windows paths of any length. tempfile's `persist` stops at 260
/// characters.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut retries_left = RENAME_RETRIES;
    loop {
        let outcome = fs::rename(from, to);
        if outcome.is_ok() || retries_left == 0 {
            return outcome;
        }
        retries_left -= 1;
        std::thread::sleep(RETRY_PAUSE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_that_cannot_flush_is_forgiven_and_one_that_fails_is_not() {
        assert!(unless_unsupported(Err(io::ErrorKind::Unsupported.into())).is_ok());
        for &code in UNSUPPORTED_CODES {
            assert!(unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok());
        }
        for kind in [io::ErrorKind::StorageFull, io::ErrorKind::QuotaExceeded, io::ErrorKind::Other]
        {
            assert!(unless_unsupported(Err(kind.into())).is_err());
        }
    }

    #[test]
    fn a_save_removes_abandoned_files_but_not_one_in_use_nor_the_users_own() {
        let folder = tempfile::tempdir().unwrap();
        let (_file, in_use) = temporary::create(folder.path()).unwrap();
        let abandoned = folder.path().join(".curtainfire-abc123.tmp");
        let own = folder.path().join(".curtainfire-config");
        fs::write(&abandoned, "half").unwrap();
        fs::write(&own, "mine").unwrap();
        write_safely(&folder.path().join("a.ron"), b"new").unwrap();
        assert!(in_use.exists() && own.exists() && !abandoned.exists());
    }

    #[test]
    fn saves_into_one_folder_at_once_all_succeed() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                scope.spawn(move || {
                    for round in 0..50 {
                        write_safely(&path, &[round]).unwrap();
                        assert_eq!(fs::read(&path).unwrap(), [round]);
                    }
                });
            }
        });
        assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    }

    #[test]
    fn a_path_of_more_than_260_characters_is_saved() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("a".repeat(150)).join("b".repeat(150));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join("c".repeat(250));
        write_safely(&path, b"old").unwrap();
        write_safely(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
