//! Copies of unsaved work, kept apart from the user's files.
//!
//! Each running editor has a folder, and holds a lock on a file beside it. The system drops the lock however
//! the editor ends, so a folder whose lock is free was left by one that did not close properly.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::{DocumentId, OpenDocument};
use crate::document::{Document, strip};
use crate::editor::support::job::{Job, Waker};
use crate::file::{Error, FileVersion, Source, to_ron, version_of, write_safely};

/// Edits are gathered for this long, and then written.
const DELAY: Duration = Duration::from_secs(1);

/// Where a copy came from. It is the copy's first line, as a comment, and the rest is an ordinary document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub title: String,
    pub path: Option<PathBuf>,
    /// The version of that file which the work is based on. Copies of format version 1 lack it.
    pub base: Option<FileVersion>,
}

/// A document with changes.
#[derive(Clone, Debug)]
struct Unsaved {
    id: DocumentId,
    origin: Origin,
    document: Arc<Document>,
}

impl Unsaved {
    fn of(open: &OpenDocument) -> Self {
        let path = open.disk.path.clone();
        let origin = Origin { title: open.title(), path, base: Some(open.disk.base_version) };
        Self { id: open.id(), origin, document: open.document().clone() }
    }
}

impl PartialEq for Unsaved {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && self.origin == other.origin
            && Arc::ptr_eq(&self.document, &other.document)
    }
}

/// A folder of copies, which nobody else takes while this lives. Dropping it removes it if it is empty.
#[derive(Debug)]
pub struct RecoveryDir {
    folder: PathBuf,
    _lock: File,
}

impl RecoveryDir {
    fn create(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let folder = root.join(format!("{}-{}", since_1970.as_nanos(), std::process::id()));
        let lock = open_lock_file(&folder)?;
        lock.lock()?;
        fs::create_dir(&folder)?;
        Ok(Self { folder, _lock: lock })
    }

    /// The folders that no running editor has, the oldest first.
    pub fn abandoned(root: &Path) -> Vec<Self> {
        let mut abandoned = Vec::new();
        for folder in entries(root).into_iter().filter(|path| path.is_dir()) {
            if let Ok(lock) = open_lock_file(&folder)
                && lock.try_lock().is_ok()
            {
                abandoned.push(Self { folder, _lock: lock });
            }
        }
        abandoned
    }

    pub fn copies(&self) -> Vec<RecoveryCopy> {
        let mut copies = Vec::new();
        for file in entries(&self.folder) {
            if file.extension().is_some_and(|extension| extension == "ron") {
                copies.push(RecoveryCopy { origin: read_origin(&file).unwrap_or_default(), file });
            }
        }
        copies
    }

    fn file_of(&self, id: DocumentId) -> PathBuf {
        self.folder.join(format!("{}.ron", id.0))
    }
}

impl Drop for RecoveryDir {
    fn drop(&mut self) {
        if self.copies().is_empty()
            && !std::thread::panicking()
            && fs::remove_dir_all(&self.folder).is_ok()
        {
            fs::remove_file(self.folder.with_extension("lock")).ok();
        }
    }
}

/// Windows locks only a file that is open for reading or writing: appending is not enough.
fn open_lock_file(folder: &Path) -> io::Result<File> {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.with_extension("lock"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn read_origin(file: &Path) -> Option<Origin> {
    let first_line = BufReader::new(File::open(file).ok()?).lines().next()?.ok()?;
    ron::from_str(first_line.strip_prefix("//")?).ok()
}

/// A copy that an earlier editor left.
#[derive(Clone, Debug)]
pub struct RecoveryCopy {
    pub file: PathBuf,
    pub origin: Origin,
}

impl RecoveryCopy {
    pub fn read(&self) -> Result<Document, Error> {
        Source::read(&self.file)?.parse()
    }

    pub fn written_at(&self) -> Option<SystemTime> {
        Some(version_of(&self.file)?.0)
    }

    /// The version of its original that it is based on, given the `present` one. If the copy does not
    /// say, the present one counts only if it is older than the copy.
    pub fn base_version(&self, present: FileVersion) -> FileVersion {
        match self.origin.base {
            Some(base) => base,
            None => present.filter(|&(changed_at, _)| Some(changed_at) <= self.written_at()),
        }
    }
}

/// Writes copies in the background. Dropping it, as a panic does too, first writes what is still due.
pub struct Recovery {
    folder: Arc<RecoveryDir>,
    wanted: Vec<Unsaved>,
    requests: Option<Sender<Vec<Unsaved>>>,
    failures: Receiver<Error>,
    writer: Job<()>,
}

impl Recovery {
    pub fn start(root: &Path, waker: &Waker) -> Result<Self, Error> {
        let folder =
            RecoveryDir::create(root).map_err(|error| Error::io(root, "write it", &error))?;
        let folder = Arc::new(folder);
        let (requests, inbox) = mpsc::channel();
        let (outbox, failures) = mpsc::channel();
        let shared = folder.clone();
        let writer = Job::spawn(waker, move |_| write_copies(&shared, &inbox, &outbox));
        Ok(Self { folder, wanted: Vec::new(), requests: Some(requests), failures, writer })
    }

    /// From now on, keeps copies of just these. Returns why an earlier one could not be written, if so.
    pub fn keep<'a>(&mut self, documents: impl Iterator<Item = &'a OpenDocument>) -> Option<Error> {
        let wanted: Vec<Unsaved> = documents.map(Unsaved::of).collect();
        if wanted != self.wanted {
            self.wanted.clone_from(&wanted);
            self.requests.as_ref()?.send(wanted).ok();
        }
        self.failures.try_recv().ok()
    }

    /// Takes over the copy that a document was restored from, so that it is never without one.
    pub fn adopt(&self, copy: &RecoveryCopy, id: DocumentId) {
        fs::rename(&copy.file, self.folder.file_of(id)).ok();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.requests = None;
        self.writer.wait(Duration::MAX);
    }
}

/// Makes the folder match each newest request, until the editor ends.
fn write_copies(folder: &RecoveryDir, inbox: &Receiver<Vec<Unsaved>>, failures: &Sender<Error>) {
    let mut written: Vec<Unsaved> = Vec::new();
    // A document that was wanted only briefly may still have a copy, which it adopted.
    let mut may_have_copy = BTreeSet::new();
    while let Ok(mut wanted) = inbox.recv() {
        let due = Instant::now() + DELAY;
        loop {
            may_have_copy.extend(wanted.iter().map(|unsaved| unsaved.id));
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(newer) => wanted = newer,
                Err(_) => break,
            }
        }
        let still_wanted: BTreeSet<DocumentId> = wanted.iter().map(|unsaved| unsaved.id).collect();
        for &id in may_have_copy.difference(&still_wanted) {
            fs::remove_file(folder.file_of(id)).ok();
        }
        may_have_copy = still_wanted;
        let before = std::mem::take(&mut written);
        for unsaved in wanted {
            let outcome =
                if before.contains(&unsaved) { Ok(()) } else { write_copy(folder, &unsaved) };
            match outcome {
                Ok(()) => written.push(unsaved),
                Err(error) => failures.send(error).unwrap_or_default(),
            }
        }
    }
}

fn write_copy(folder: &RecoveryDir, unsaved: &Unsaved) -> Result<(), Error> {
    // A path that is not text cannot be written down, and the work matters more.
    let origin = ron::to_string(&unsaved.origin).unwrap_or_default();
    let mut own = Document::clone(&unsaved.document);
    strip(&mut own);
    let text = format!("// {origin}\n{}", to_ron(&own));
    write_safely(&folder.file_of(unsaved.id), text.as_bytes())
}
