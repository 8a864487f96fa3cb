//! Notices when a file that the editor uses is changed by another program.
//!
//! The system reports activity in the files' folders, since many programs save by replacing a file.
//! A report is only a hint: a job then asks for each file's version, and that decides. A network
//! drive may send no reports, so the editor also asks for a scan when its window gets the focus.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::editor::support::job::{JobSlot, Waker};
use crate::file::{FileVersion, folder_of, version_of};

/// Gives the other program time to finish writing.
const SETTLING_TIME: Duration = Duration::from_millis(60);

/// Each file with the version that it had when it was scanned.
pub type Versions = Vec<(PathBuf, FileVersion)>;

pub struct Watcher {
    /// `None` if the system has no watches to spare.
    system: Option<RecommendedWatcher>,
    files: Arc<BTreeSet<PathBuf>>,
    folders: BTreeSet<PathBuf>,
    is_scan_due: Arc<AtomicBool>,
    scan: JobSlot<Versions>,
}

impl Watcher {
    pub fn new(waker: &Waker) -> Self {
        let is_scan_due = Arc::new(AtomicBool::new(false));
        let flag = is_scan_due.clone();
        let window = waker.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_only_a_read = event.is_ok_and(|event| event.kind.is_access());
            if !is_only_a_read && !flag.swap(true, Relaxed) {
                window.wake();
            }
        });
        Self {
            system: system.ok(),
            files: Arc::default(),
            folders: BTreeSet::new(),
            is_scan_due,
            scan: JobSlot::new(waker),
        }
    }

    /// From now on, watches just these.
    pub fn watch(&mut self, files: BTreeSet<PathBuf>) {
        if *self.files != files {
            self.files = Arc::new(files);
            self.watch_folders();
            // One may have changed between being read and being watched.
            self.request_scan();
        }
    }

    fn watch_folders(&mut self) {
        let Some(system) = &mut self.system else { return };
        let mut wanted = BTreeSet::new();
        for file in self.files.iter() {
            // A missing folder cannot be watched, but the one in which it would appear can.
            wanted
                .extend(file.ancestors().skip(1).find(|folder| folder.is_dir()).map(PathBuf::from));
            if file.is_symlink() {
                wanted.extend(dunce::canonicalize(file).map(|target| folder_of(&target)));
            }
        }
        for folder in self.folders.difference(&wanted) {
            system.unwatch(folder).ok();
        }
        wanted.retain(|folder| {
            self.folders.contains(folder)
                || system.watch(folder, RecursiveMode::NonRecursive).is_ok()
        });
        self.folders = wanted;
    }

    pub fn request_scan(&self) {
        self.is_scan_due.store(true, Relaxed);
    }

    /// Starts a scan if one is due, and returns the findings of one that ends within `patience`.
    pub fn poll(&mut self, patience: Duration) -> Option<Versions> {
        // A scan is left to finish, or a folder that is never quiet would never be looked at.
        if !self.scan.is_busy() {
            self.start_scan_if_due();
        }
        let versions = self.scan.wait(patience)?.ok()?;
        if versions.iter().any(|(_, version)| version.is_none()) || self.folders.is_empty() {
            self.watch_folders();
        }
        self.start_scan_if_due();
        Some(versions)
    }

    fn start_scan_if_due(&mut self) {
        if self.is_scan_due.swap(false, Relaxed) && !self.files.is_empty() {
            let files = self.files.clone();
            self.scan.start(move |_| {
                std::thread::sleep(SETTLING_TIME);
                files.iter().map(|file| (file.clone(), version_of(file))).collect()
            });
        }
    }
}
