//! Notices when a tab's file changes, or one that it links to.
//!
//! It asks for their times twice a second. That also sees a file that is replaced, one that did not
//! exist yet, and one on a network drive.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::file::FileVersion;
use crate::map::Link;

const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
struct Files {
    stamps: BTreeMap<Link, FileVersion>,
    changed: Vec<Link>,
}

#[derive(Debug)]
pub struct Watcher(Arc<Mutex<Files>>);

fn version_of(link: &Link) -> FileVersion {
    crate::file::version_of((*link.0).as_ref())
}

impl Watcher {
    /// Its thread ends with it.
    pub fn spawn(wake: impl Fn() + Send + 'static) -> Self {
        let watcher = Self(Arc::default());
        let files = Arc::downgrade(&watcher.0);
        std::thread::spawn(move || {
            while let Some(files) = files.upgrade() {
                if Self(files).look() {
                    wake();
                }
                std::thread::sleep(INTERVAL);
            }
        });
        watcher
    }

    fn with<R>(&self, use_files: impl FnOnce(&mut Files) -> R) -> R {
        use_files(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Says whether any file has changed. The lock is not held while the disk answers.
    pub fn look(&self) -> bool {
        let known = self.with(|files| files.stamps.clone());
        let changed: Vec<(Link, FileVersion)> = known
            .into_iter()
            .filter_map(|(link, old)| {
                Some((version_of(&link), link))
                    .filter(|(new, _)| *new != old)
                    .map(|(new, link)| (link, new))
            })
            .collect();
        self.with(|files| {
            files.changed.extend(changed.iter().map(|(link, _)| link.clone()));
            files.stamps.extend(changed);
            !files.changed.is_empty()
        })
    }

    /// From now on, just these.
    pub fn watch<'a>(&self, links: impl Iterator<Item = &'a Link>) {
        self.with(|files| {
            files.stamps = links
                .map(|link| {
                    (
                        link.clone(),
                        files.stamps.get(link).copied().unwrap_or_else(|| version_of(link)),
                    )
                })
                .collect();
        });
    }

    pub fn take_changed(&self) -> Vec<Link> {
        self.with(|files| std::mem::take(&mut files.changed))
    }
}
