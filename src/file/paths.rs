//! One spelling for each file, so that paths can be compared and links survive a move.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

/// The absolute folder of a file, with symbolic links resolved so that `..` means what it says.
pub fn folder_of(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}

/// The absolute path of a file, spelt as in the links of an opened document.
#[cfg(any(feature = "cli", feature = "hot-reload"))]
pub fn resolved(path: &Path) -> PathBuf {
    match path.components().next_back() {
        Some(name) => folder_of(path).join(name).clean(),
        None => folder_of(path),
    }
}

/// Where a path that is written in a file of `folder` leads. It may have either kind of slash.
pub fn in_folder(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/")).clean()
}

/// Where a path that is written in the file `from` leads.
#[cfg(feature = "cli")]
pub fn beside(from: &Path, written: &str) -> PathBuf {
    in_folder(&folder_of(from), written)
}

/// Whether two paths lead to one file, as `Boss.ron` and `boss.ron` do on most Windows and macOS disks.
#[cfg(feature = "cli")]
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // Comparing opens both, which would wait for ever on a named pipe.
    let are_files = first.is_file() && second.is_file();
    resolved(first) == resolved(second)
        || (are_files && same_file::is_same_file(first, second).unwrap_or(false))
}
