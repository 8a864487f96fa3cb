//! The open tabs, and the work of opening, saving, exporting and closing them. It draws nothing.
//!
//! Slow work runs as a [task](tasks), and a question for the designer waits as a [`Prompt`]. Both
//! carry the id of their document, so they mean the same whichever tab is shown when they end.

pub mod answers;
mod camera;
pub mod close;
pub mod export;
mod follow_disk;
pub mod link;
pub mod moving;
pub mod open;
pub mod paths;
pub mod projects;
mod prompt;
pub mod recover;
pub mod replays;
pub mod rooms;
pub mod save;
pub mod save_all;
mod tab;
pub mod tasks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

pub use camera::Camera;
pub use prompt::{Leaving, Message, PasteClash, Prompt, Question};
pub use tab::{Tab, TabParts};
pub use tasks::AfterSave;
use tasks::Tasks;

use super::model::edits::templates::Template;
use super::model::recovery::Recovery;
use super::model::{DiskState, DocumentId, OpenDocument, Store};
use super::support::job::Waker;
use super::support::settings::Settings;
use crate::document::Document;
use crate::file::Error;
use crate::scene::Art;

pub struct Workspace {
    pub store: Store,
    /// It is never empty. A member of a project may be open without a tab, while another has one.
    tabs: Vec<Tab>,
    active: usize,
    pub settings: Settings,
    pub tasks: Tasks,
    /// What is waiting to be shown to the designer, in order.
    pub prompts: VecDeque<Prompt>,
    /// The outcome of the last action, which the status bar shows until the next click.
    pub notice: Option<String>,
    /// Set once every unsaved document has been asked about.
    pub may_quit: bool,
    recovery: Option<Recovery>,
    waker: Waker,
}

impl Workspace {
    /// Starts with an empty pattern, which gives way to the first document that is opened.
    pub fn new(settings: Settings, waker: Waker) -> Self {
        let mut workspace = Self {
            store: Store::new(&waker),
            tabs: Vec::new(),
            active: 0,
            settings,
            tasks: Tasks::new(&waker),
            prompts: VecDeque::new(),
            notice: None,
            may_quit: false,
            recovery: None,
            waker,
        };
        open::new_document(&mut workspace, Template::Pattern);
        workspace.tabs[0].is_placeholder = true;
        workspace
    }

    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The tab that is shown.
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    /// The tab of a document, unless that has been closed.
    pub fn tab_of(&mut self, id: DocumentId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub fn document_of(&self, tab: &Tab) -> &OpenDocument {
        self.store.get(tab.id).expect("a tab is closed with its document")
    }

    /// The parts of a document's tab, to be handed to tools and panels.
    pub fn parts_of(&mut self, id: DocumentId) -> Option<TabParts<'_>> {
        let tab = self.tabs.iter_mut().find(|tab| tab.id == id)?;
        Some(tab.parts(self.store.get_mut(id)?, &mut self.settings))
    }

    /// The parts of the tab that is shown.
    pub fn parts(&mut self) -> TabParts<'_> {
        self.parts_of(self.tab().id).expect("a tab is closed with its document")
    }

    /// Opens a document in a new tab, and shows that. `art` may hold images that are decoded already.
    pub fn add_tab(
        &mut self,
        name: &str,
        document: Arc<Document>,
        disk: DiskState,
        art: Art,
    ) -> DocumentId {
        let id = self.store.insert(name, document, disk);
        self.make_tab(id, art);
        self.show_tab(id);
        let first = &self.tabs[0];
        if first.is_placeholder
            && first.id != id
            && !self.document_of(first).is_modified()
            && self.document_of(first).path().is_none()
        {
            self.remove_tab(first.id);
        }
        id
    }

    fn make_tab(&mut self, id: DocumentId, art: Art) {
        self.store.settle();
        if let Some(document) = self.store.get(id).map(|open| open.document().clone()) {
            self.tabs.push(Tab::new(id, document, art, &mut self.store, &self.waker));
        }
    }

    /// The documents that closing a tab would close: its own, or with the last tab of a project all of that.
    fn closed_with(&self, id: DocumentId) -> BTreeSet<DocumentId> {
        let family = self.store.family_of(id);
        let stays_open = self.tabs.iter().any(|tab| tab.id != id && family.contains(&tab.id));
        if stays_open { BTreeSet::new() } else { family }
    }

    /// The documents that have something to lose. A room that never had a file has not, once it has
    /// been taken out of its project and has no tab.
    pub fn unsaved(&self) -> impl Iterator<Item = &OpenDocument> {
        self.store.documents().filter(|open| open.is_modified() && !self.is_discarded(open))
    }

    fn is_discarded(&self, open: &OpenDocument) -> bool {
        open.disk.saved.is_none()
            && open.disk.base_version.is_none()
            && open.document().map().is_some()
            && self.tabs.iter().all(|tab| tab.id != open.id())
            && self.store.room_index_of(open.id()).is_none()
    }

    /// The unsaved documents among a document's family.
    pub fn unsaved_with(&self, id: DocumentId) -> Vec<DocumentId> {
        let family = self.store.family_of(id);
        self.unsaved().map(OpenDocument::id).filter(|id| family.contains(id)).collect()
    }

    /// Closes a tab, whatever it holds.
    fn remove_tab(&mut self, id: DocumentId) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        if self.tabs.len() == 1 {
            self.tabs[0].is_placeholder = false;
            open::new_document(self, Template::Pattern);
        }
        if index == self.active {
            self.parts().put_away();
            self.store.settle();
        }
        for closed in self.closed_with(id) {
            self.store.remove(closed);
        }
        self.tabs.remove(index);
        if index < self.active || self.active == self.tabs.len() {
            self.active -= 1;
        }
    }

    /// Shows a document's tab, which a member of a project may get only now.
    pub fn show_tab(&mut self, id: DocumentId) {
        if self.tab_of(id).is_none() {
            self.make_tab(id, Art::default());
        }
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        if index != self.active {
            self.parts().put_away();
            self.active = index;
        }
    }

    /// Shows the tab that is so many to the right, going round at the ends.
    pub fn show_neighbour(&mut self, places: isize) {
        let index = (self.active as isize + places).rem_euclid(self.tabs.len() as isize);
        self.show_tab(self.tabs[index as usize].id);
    }

    /// Brings the shown tab's level, selection and tools in line with its document.
    pub fn refresh(&mut self) {
        self.store.settle();
        self.tabs[self.active].refresh(&mut self.store);
    }

    /// Lets `seconds` pass in the shown tab's simulation, after taking in any edit.
    pub fn advance(&mut self, seconds: f32) {
        self.refresh();
        self.tabs[self.active].advance(&mut self.store, &self.settings, seconds);
    }

    /// Takes in finished tasks and changes on disk, and keeps recovery copies. It must also be called
    /// while the window is hidden.
    pub fn poll(&mut self) {
        self.poll_within(Duration::ZERO);
    }

    /// Waits for every task, as tests and benchmarks do.
    pub fn finish_tasks(&mut self) {
        while let Some(completion) = self.tasks.next_completion(Duration::MAX) {
            completion(self);
        }
    }

    fn poll_within(&mut self, patience: Duration) {
        for id in self.store.poll_disk(patience) {
            follow_disk::check_file(self, id);
        }
        while let Some(completion) = self.tasks.next_completion(patience) {
            completion(self);
        }
        self.store.settle();
        follow_disk::ask_about_conflict(self);
        self.keep_recovery_copies();
    }

    /// Has a copy kept of each document with changes, and of no other.
    pub fn keep_recovery_copies(&mut self) {
        let Some(mut recovery) = self.recovery.take() else { return };
        let failure = recovery.keep(self.unsaved().filter(|_| !self.may_quit));
        self.recovery = Some(recovery);
        if let Some(error) = failure {
            self.notice = Some(format!("No recovery copy was kept, so save soon. {error}"));
        }
    }

    /// Looks at every file now, and waits for what follows from that.
    #[cfg(test)]
    pub fn scan_disk(&mut self) {
        // The first round may only finish a scan that had begun before the change.
        for _ in 0..2 {
            self.store.request_scan();
            self.poll_within(Duration::MAX);
        }
    }

    /// Queues a message about an error.
    pub fn report(&mut self, title: &'static str, error: &Error) {
        self.prompts.push_back(Prompt::Message(Message::of_error(title, error)));
    }

    /// The settings with the files that are open, or still being opened.
    pub fn settings_to_store(&self) -> Settings {
        let open = self.tabs.iter().filter_map(|tab| self.document_of(tab).path());
        Settings {
            open_files: open.chain(self.tasks.files_being_opened()).map(Into::into).collect(),
            active_file: self.document_of(self.tab()).disk.path.clone(),
            ..self.settings.clone()
        }
    }
}
