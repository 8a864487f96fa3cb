//! Keeps each tab and its file in step, without either overwriting news of the other.

use std::path::Path;
use std::sync::Arc;

use super::app::Editor;
use super::dialogs::{Dialog, Question};
use super::tab::Tab;
use crate::document::Document;
use crate::file::{Error, FileVersion, Source, version_of};
use crate::map::Link;

/// A tab's file, as it was when it was last read or written.
#[derive(Clone, Debug, Default)]
pub struct OnDisk {
    /// `None` if the file is gone or broken.
    pub document: Option<Arc<Document>>,
    pub has_comments: bool,
    stamp: FileVersion,
    /// It has changed since, and nothing has been done about that.
    is_stale: bool,
}

impl OnDisk {
    /// For a document without a file, which has nothing to lose until it is changed.
    pub fn pristine(document: Arc<Document>) -> Self {
        Self { document: Some(document), ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<(Document, Self), Error> {
        // Stamped first, so that a write in between is seen later.
        let stamp = version_of(path);
        let source = Source::read(path)?;
        let document = source.parse()?;
        Ok((
            document.clone(),
            Self {
                document: Some(Arc::new(document)),
                has_comments: source.has_comments(),
                stamp,
                is_stale: false,
            },
        ))
    }
}

impl Tab {
    pub fn is_modified(&self) -> bool {
        let now = self.history.document();
        let is_import = self.imported_from.is_some() && self.path.is_none();
        is_import
            || self
                .on_disk
                .document
                .as_ref()
                .is_none_or(|saved| !Arc::ptr_eq(saved, now) && saved != now)
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        self.history.commit();
        self.document().save(path)?;
        self.on_disk =
            OnDisk { stamp: version_of(path), ..OnDisk::pristine(self.history.document().clone()) };
        self.path = Some(path.to_owned());
        self.forget_linked_files();
        Ok(())
    }

    /// Whether saving would replace something that the tab has never seen.
    pub fn has_news_on_disk(&self) -> bool {
        let Some(path) = self
            .path
            .as_deref()
            .filter(|path| version_of(path).is_some_and(|stamp| Some(stamp) != self.on_disk.stamp))
        else {
            return false;
        };
        OnDisk::read(path).map_or(true, |(_, now)| now.document != self.on_disk.document)
    }

    /// As a step that can be undone.
    pub fn reload(&mut self) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        let (document, on_disk) = OnDisk::read(path)?;
        self.history.commit();
        self.history.propose("Reload", document);
        self.history.commit();
        self.on_disk = on_disk;
        Ok(())
    }

    /// The next save then replaces the file without asking.
    pub fn keep_own_version(&mut self) {
        let Some(path) = &self.path else { return };
        self.on_disk = OnDisk::read(path)
            .map_or(OnDisk { stamp: version_of(path), ..OnDisk::default() }, |(_, on_disk)| {
                on_disk
            });
    }

    fn notice_changed_files(&mut self) {
        for link in self.watcher.take_changed() {
            self.art.forget(&link);
            self.forget_linked_files();
            self.on_disk.is_stale |=
                self.path.as_deref().is_some_and(|path| Link::to_file(path) == link);
        }
    }
}

impl Editor {
    /// A clean tab is reloaded. One with changes is asked about once it is shown.
    pub fn follow_disk(&mut self) {
        for (index, tab) in self.tabs.iter_mut().enumerate() {
            tab.notice_changed_files();
            let can_ask = index == self.active && self.dialogs.is_empty() && tab.gesture.is_none();
            if !tab.on_disk.is_stale || (tab.is_modified() && !can_ask) {
                continue;
            }
            tab.on_disk.is_stale = false;
            if tab.path.as_deref().and_then(version_of).is_none() {
                tab.on_disk.document = None;
                self.notice =
                    Some(format!("{} is gone from the disk. Save writes it again.", tab.title()));
            } else if !tab.has_news_on_disk() {
                tab.keep_own_version();
            } else if tab.is_modified() {
                self.dialogs.push(Dialog::Question(Question::ChangedOnDisk(None)));
            } else {
                self.notice = Some(match tab.reload() {
                    Ok(()) => format!("Reloaded {}, which changed on disk.", tab.title()),
                    Err(error) => format!("Not reloaded: {error}"),
                });
            }
        }
    }
}
