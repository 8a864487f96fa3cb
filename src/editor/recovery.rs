//! Copies of unsaved work, kept apart from the user's files.
//!
//! Each running editor has a folder, and holds a lock on a file beside it. The system drops the lock however
//! the editor ends, so a folder whose lock is free was left by one that did not close properly.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::file::{Error, Source, write_safely};

/// Edits are gathered for this long, and then written.
const DELAY: Duration = Duration::from_secs(1);

/// The first line of a copy, as a comment. The rest is an ordinary document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub title: String,
    pub path: Option<PathBuf>,
}

/// A tab with changes.
#[derive(Clone, Debug)]
pub struct Unsaved {
    pub serial: u64,
    pub origin: Origin,
    pub document: Arc<Document>,
}

impl PartialEq for Unsaved {
    fn eq(&self, other: &Self) -> bool {
        (self.serial, &self.origin) == (other.serial, &other.origin)
            && Arc::ptr_eq(&self.document, &other.document)
    }
}

/// A folder of copies, which nobody else takes while this lives. Dropping it removes it if it is empty.
#[derive(Debug)]
pub struct Locker {
    folder: PathBuf,
    _lock: File,
}

impl Locker {
    fn create(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let folder = root.join(format!("{}-{}", since_1970.as_nanos(), std::process::id()));
        let lock = File::create_new(folder.with_extension("lock"))?;
        lock.lock()?;
        fs::create_dir(&folder)?;
        Ok(Self { folder, _lock: lock })
    }

    /// Those that no running editor has, the oldest first.
    pub fn abandoned(root: &Path) -> Vec<Self> {
        let lockers = entries(root).into_iter().filter(|path| path.is_dir()).filter_map(|folder| {
            let lock = File::options()
                .create(true)
                .append(true)
                .open(folder.with_extension("lock"))
                .ok()?;
            lock.try_lock().ok().map(|()| Self { folder, _lock: lock })
        });
        lockers.collect()
    }

    pub fn copies(&self) -> impl Iterator<Item = Copy> + use<> {
        let files = entries(&self.folder)
            .into_iter()
            .filter(|file| file.extension().is_some_and(|extension| extension == "ron"));
        files.map(|file| {
            let first_line = File::open(&file)
                .ok()
                .and_then(|file| io::BufRead::lines(io::BufReader::new(file)).next()?.ok());
            let origin = first_line.and_then(|line| ron::from_str(line.strip_prefix("//")?).ok());
            Copy { origin: origin.unwrap_or_default(), file }
        })
    }

    fn file_of(&self, serial: u64) -> PathBuf {
        self.folder.join(format!("{serial}.ron"))
    }
}

impl Drop for Locker {
    fn drop(&mut self) {
        if self.copies().next().is_none() && !std::thread::panicking() {
            fs::remove_dir_all(&self.folder)
                .and_then(|()| fs::remove_file(self.folder.with_extension("lock")))
                .ok();
        }
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// One that an earlier editor left.
#[derive(Debug)]
pub struct Copy {
    pub file: PathBuf,
    pub origin: Origin,
}

impl Copy {
    pub fn read(&self) -> Result<Document, Error> {
        Source::read(&self.file)?.parse()
    }
}

/// Writes on a thread of its own. Dropping it, as a panic does too, first writes what is still due.
pub struct Recovery {
    locker: Arc<Locker>,
    wanted: Vec<Unsaved>,
    requests: Option<Sender<Vec<Unsaved>>>,
    failures: Receiver<Error>,
    thread: Option<JoinHandle<()>>,
}

impl Recovery {
    pub fn start(root: &Path) -> Result<Self, Error> {
        let locker =
            Arc::new(Locker::create(root).map_err(|error| Error::io(root, "write it", &error))?);
        let (requests, inbox) = mpsc::channel();
        let (outbox, failures) = mpsc::channel();
        let theirs = locker.clone();
        let thread = std::thread::spawn(move || serve(&theirs, &inbox, &outbox));
        Ok(Self {
            locker,
            wanted: Vec::new(),
            requests: Some(requests),
            failures,
            thread: Some(thread),
        })
    }

    /// From now on just these. Returns why an earlier one could not be written, if so.
    pub fn keep(&mut self, unsaved: Vec<Unsaved>) -> Option<Error> {
        if unsaved != self.wanted {
            self.wanted.clone_from(&unsaved);
            self.requests.as_ref()?.send(unsaved).ok();
        }
        self.failures.try_recv().ok()
    }

    /// Takes over the copy that a tab was restored from, so that it is never without one.
    pub fn adopt(&self, copy: &Copy, serial: u64) {
        fs::rename(&copy.file, self.locker.file_of(serial)).ok();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.requests = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn serve(locker: &Locker, inbox: &Receiver<Vec<Unsaved>>, failures: &Sender<Error>) {
    let mut written = Vec::<Unsaved>::new();
    let mut asked = Vec::new();
    while let Ok(mut wanted) = inbox.recv() {
        let due = Instant::now() + DELAY;
        loop {
            asked.extend(wanted.iter().map(|unsaved| unsaved.serial));
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(newer) => wanted = newer,
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
            }
        }
        for serial in
            asked.extract_if(.., |serial| wanted.iter().all(|unsaved| unsaved.serial != *serial))
        {
            fs::remove_file(locker.file_of(serial)).ok();
        }
        asked.sort_unstable();
        asked.dedup();
        wanted.retain(|unsaved| {
            written.contains(unsaved)
                || write(locker, unsaved).map_err(|error| failures.send(error)).is_ok()
        });
        written = wanted;
    }
}

fn write(locker: &Locker, unsaved: &Unsaved) -> Result<(), Error> {
    // A path that is not text cannot be written down, and the work matters more.
    let origin = ron::to_string(&unsaved.origin).unwrap_or_default();
    write_safely(
        &locker.file_of(unsaved.serial),
        format!("// {origin}\n{}", unsaved.document.to_ron()).as_bytes(),
    )
}
