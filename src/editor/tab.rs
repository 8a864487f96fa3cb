//! One open document, with its history, selection, view and preview.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::canvas::Camera;
use super::disk::OnDisk;
use super::history::History;
use super::links::{OpenPattern, Wanted};
use super::panels::curves::CurveView;
use super::preview::Preview;
use super::rehearsal::{Rehearsal, rehearsed};
use super::selection::Selection;
use super::tools::{Gesture, Page, Surface, Tool, Toolbox};
use super::upkeep::follow_edit;
use super::watch::Watcher;
use crate::document::Document;
use crate::draw::Art;
use crate::file::{Error, load_pattern};
use crate::level::{Level, Scene};
use crate::map::{Link, Map};
use crate::pattern::Pattern;
use crate::sim::{ContactReport, Id};

/// Something in the simulation whose numbers are shown on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Bullet(Id),
    Contact(ContactReport),
}

pub struct Tab {
    /// Tells tabs apart while a dialog is open, whatever their order.
    pub serial: u64,
    pub path: Option<PathBuf>,
    /// A foreign file, which is never written.
    pub imported_from: Option<PathBuf>,
    /// Its title until it has a file.
    name: String,
    pub history: History,
    pub on_disk: OnDisk,
    pub selection: Selection,
    /// Entities that are selected together, if the selection is one of them.
    pub group: BTreeSet<usize>,
    /// The selection that the left panel and the tools have last followed.
    followed: Selection,
    pub pick: Option<Pick>,
    pub rehearsal: Option<Rehearsal>,
    /// What the file that a dialog is asking for will be used for.
    pub wanted: Option<Wanted>,
    /// The emitter that alone fires in the preview, with its parents and children.
    pub solo: Option<Selection>,
    pub is_renaming: bool,
    pub camera: Camera,
    /// The part of the timeline that is shown, when it is zoomed in.
    pub timeline_frames: Option<egui::Rangef>,
    pub curve_view: CurveView,
    pub toolbox: Toolbox,
    pub gesture: Option<Gesture>,
    pub preview: Preview,
    /// While the Fairness page is shown.
    pub analysis: Option<super::analysis::Analysis>,
    /// Why the last edit was not made.
    pub refusal: Option<String>,
    pub level: Level,
    pub art: Art,
    pub watcher: Watcher,
    pub broken_links: BTreeMap<Link, Error>,
    /// What `level` was built from, or `None` when the files that it links to may have changed.
    built_from: Option<(Arc<Document>, Option<Selection>, Option<Rehearsal>)>,
    linked_files: BTreeMap<PathBuf, Pattern>,
}

impl Tab {
    pub fn new(
        serial: u64,
        name: &str,
        path: Option<PathBuf>,
        document: Document,
        context: &egui::Context,
    ) -> Self {
        let first_emitter = Selection::Emitter(None, 0);
        let selection = if first_emitter.exists_in(&document) {
            first_emitter
        } else {
            Selection::whole(&document)
        };
        let (scene, broken_links) = Scene::assemble(document.clone(), load_pattern);
        let level = Level::new(scene);
        let history = History::new(document);
        let waker = context.clone();
        Self {
            serial,
            path,
            imported_from: None,
            name: name.to_owned(),
            on_disk: OnDisk::pristine(history.document().clone()),
            history,
            selection,
            group: BTreeSet::new(),
            followed: selection,
            pick: None,
            analysis: None,
            rehearsal: None,
            wanted: None,
            solo: None,
            is_renaming: false,
            camera: Camera::default(),
            timeline_frames: None,
            curve_view: CurveView::default(),
            toolbox: Toolbox::default(),
            gesture: None,
            preview: Preview::new(&level, context.clone()),
            refusal: None,
            level,
            art: Art::default(),
            watcher: Watcher::spawn(move || waker.request_repaint()),
            broken_links,
            built_from: None,
            linked_files: BTreeMap::new(),
        }
    }

    pub fn title(&self) -> String {
        let file_name = self.path.as_deref().and_then(Path::file_name);
        file_name.map_or_else(|| self.name.clone(), |name| name.to_string_lossy().into_owned())
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// The one way to change the document. Edits with the same label join into one undo step until
    /// the pointer is released. `change` may return something new to select.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Document) -> Option<Selection>) {
        self.edit_copy(label, self.document().clone(), change);
    }

    /// For a form that has changed a copy of the document.
    pub fn replace(&mut self, label: &str, document: Document) {
        self.edit_copy(label, document, |_| None);
    }

    /// For an edit that renumbers emitters, after which a solo would point at the wrong one.
    pub fn rearrange(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Document) -> Option<Selection>,
    ) {
        self.solo = None;
        self.rehearsal = None;
        self.edit(label, change);
    }

    /// As [`Self::edit`], but each change in the gesture replaces the last one instead of adding
    /// to it. Shrinking a map and growing it again in one drag thus loses no cells.
    pub fn edit_afresh(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Document) -> Option<Selection>,
    ) {
        self.edit_copy(label, Document::clone(self.history.before(label)), change);
    }

    fn edit_copy(
        &mut self,
        label: &str,
        mut document: Document,
        change: impl FnOnce(&mut Document) -> Option<Selection>,
    ) {
        let selection = change(&mut document).unwrap_or(self.selection);
        if let (Some(map), Some(start), Some(last)) =
            (document.map_mut(), self.history.before(label).map(), self.document().map())
        {
            follow_edit(map, start, last);
        }
        // What could not be opened again must never be made.
        match document.validate() {
            Ok(()) => {
                self.history.propose(label, document);
                self.selection = selection;
                self.follow_selection();
            }
            Err(mistake) => self.refusal = Some(mistake.cause),
        }
    }

    /// For a change of the whole map, which may run into a limit. It is made afresh, too.
    pub fn reshape(&mut self, label: &str, change: impl FnOnce(&mut Map) -> Result<(), String>) {
        let mut document = Document::clone(self.history.before(label));
        match document.map_mut().map(change) {
            Some(Err(limit)) => self.refusal = Some(limit),
            _ => self.replace(label, document),
        }
    }

    /// Has the pattern files read again.
    pub fn forget_linked_files(&mut self) {
        self.linked_files.clear();
        self.built_from = None;
    }

    /// Keeps the selection and the tools to what exists, and shows what has just been selected.
    fn follow_selection(&mut self) {
        let document = self.history.document();
        let toolbox = &mut self.toolbox;
        self.solo.take_if(|solo| !solo.exists_in(document));
        if !self.selection.exists_in(document) {
            self.selection = Selection::whole(document);
        }
        let is_grouped =
            matches!(self.selection, Selection::Entity(index) if self.group.contains(&index));
        self.group.retain(|&index| is_grouped && Selection::Entity(index).exists_in(document));
        if matches!(toolbox.surface, Surface::Layer(index) if !Selection::Layer(index).exists_in(document))
        {
            toolbox.surface = Surface::Collision;
        }
        if std::mem::replace(&mut self.followed, self.selection) == self.selection {
            return;
        }
        match self.selection {
            Selection::Map => {}
            Selection::Layer(index) => {
                (toolbox.page, toolbox.surface) = (Page::Layers, Surface::Layer(index))
            }
            Selection::Tileset(index) | Selection::Tile(index, _) => {
                (toolbox.page, toolbox.tileset) = (Page::Layers, index)
            }
            _ => {
                (toolbox.page, toolbox.tool) = (
                    Page::Entities,
                    if toolbox.tool.works_on_cells() { Tool::Select } else { toolbox.tool },
                )
            }
        }
    }

    /// Brings the level, the art and the selection in line with the document.
    pub fn refresh(&mut self, open: &[OpenPattern]) {
        self.follow_selection();
        let document = self.history.document().clone();
        if self.built_from.as_ref().is_some_and(|(built, solo, rehearsal)| {
            Arc::ptr_eq(built, &document) && (*solo, *rehearsal) == (self.solo, self.rehearsal)
        }) {
            return;
        }
        document.map().into_iter().for_each(|map| self.art.update(map));
        let (scene, broken_links) =
            Scene::assemble(rehearsed(&document, self.solo, self.rehearsal), |path| {
                let in_tab = open.iter().find(|tab| tab.path.as_deref() == Some(path));
                match in_tab
                    .and_then(|tab| tab.document.pattern(None))
                    .or(self.linked_files.get(path))
                {
                    Some(pattern) => Ok(pattern.clone()),
                    None => load_pattern(path).inspect(|pattern| {
                        drop(self.linked_files.insert(path.to_owned(), pattern.clone()))
                    }),
                }
            });
        let map = &scene.map;
        let patterns =
            map.links().map(|(link, _)| link).filter(|link| map.embedded(&link.0).is_none());
        let images = map.image_links().filter(|link| map.embedded_image(&link.0).is_none());
        let own = self.path.as_deref().map(Link::to_file);
        self.watcher.watch(patterns.chain(images).chain(scene.sheet_files()).chain(&own));
        self.art.sprites.update(&scene.program.sheets);
        // An equal level would only throw the checkpoints away.
        if (&scene.document, &scene.patterns) != (&self.level.0.document, &self.level.0.patterns) {
            self.level = Level::new(scene);
        }
        self.preview.fit_length(&self.level.0);
        self.broken_links = broken_links;
        self.built_from = Some((document, self.solo, self.rehearsal));
    }
}
