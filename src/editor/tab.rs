//! One open document, with its history, selection, view and preview.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::canvas::Camera;
use super::history::History;
use super::links::{Offer, OpenPattern};
use super::panels::curves::CurveView;
use super::preview::Preview;
use super::selection::Selection;
use super::tools::{Gesture, Toolbox};
use crate::file::{Document, Error, Level, Scene, load_pattern};
use crate::map::PatternLink;
use crate::pattern::Pattern;
use crate::schema::validate;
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
    /// Its title until it has a file.
    name: String,
    pub history: History,
    /// As it was opened or last saved.
    saved: Arc<Document>,
    pub selection: Selection,
    pub pick: Option<Pick>,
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
    /// Why the last edit was not made.
    pub refusal: Option<String>,
    pub level: Level,
    pub broken_links: BTreeMap<PatternLink, Error>,
    /// What `level` was built from, or `None` when the files that it links to may have changed.
    built_from: Option<(Arc<Document>, Option<Selection>)>,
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
        let (level, history) = (Level::new(scene), History::new(document));
        Self {
            serial,
            path,
            name: name.to_owned(),
            saved: history.document().clone(),
            history,
            selection,
            pick: None,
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

    pub fn is_modified(&self) -> bool {
        !Arc::ptr_eq(self.history.document(), &self.saved) && *self.history.document() != self.saved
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
        // What could not be opened again must never be made.
        match Selection::whole(&document).target(&mut document).map_or(Ok(()), validate) {
            Ok(()) => {
                self.history.propose(label, document);
                self.selection = selection;
            }
            Err(mistake) => self.refusal = Some(mistake.cause),
        }
    }

    /// To the selected enemy, or the player as a weapon.
    pub fn give_pattern(&mut self, offer: &Offer) {
        let selection = self.selection;
        self.edit("Choose a pattern", |document| {
            offer.give_to(selection, document.map_mut()?);
            None
        });
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        self.history.commit();
        self.document().save(path)?;
        (self.path, self.saved) = (Some(path.to_owned()), self.history.document().clone());
        Ok(())
    }

    /// Has the pattern files read again.
    pub fn forget_linked_files(&mut self) {
        self.linked_files.clear();
        self.built_from = None;
    }

    /// Brings the level and the selection in line with the document.
    pub fn refresh(&mut self, open: &[OpenPattern]) {
        let document = self.history.document().clone();
        self.solo.take_if(|solo| !solo.exists_in(&document));
        if !self.selection.exists_in(&document) {
            self.selection = Selection::whole(&document);
        }
        if self
            .built_from
            .as_ref()
            .is_some_and(|(built, solo)| Arc::ptr_eq(built, &document) && *solo == self.solo)
        {
            return;
        }
        let (scene, broken_links) = Scene::assemble(soloed(&document, self.solo), |path| {
            let in_tab = open.iter().find(|tab| tab.path.as_deref() == Some(path));
            match in_tab.and_then(|tab| tab.document.pattern(None)).or(self.linked_files.get(path))
            {
                Some(pattern) => Ok(pattern.clone()),
                None => load_pattern(path).inspect(|pattern| {
                    drop(self.linked_files.insert(path.to_owned(), pattern.clone()))
                }),
            }
        });
        // An equal level would only throw the checkpoints away.
        if (&scene.document, &scene.patterns) != (&self.level.0.document, &self.level.0.patterns) {
            self.level = Level::new(scene);
        }
        (self.broken_links, self.built_from) = (broken_links, Some((document, self.solo)));
    }
}

/// The document with every emitter muted that is not the solo, or its parent or child.
fn soloed(document: &Document, solo: Option<Selection>) -> Document {
    let mut soloed = document.clone();
    if let Some(Selection::Emitter(slot, solo)) = solo
        && let (Some(pattern), Some(muted)) = (document.pattern(slot), soloed.pattern_mut(slot))
    {
        let tree = pattern.tree();
        let contains = |outer: usize, inner: usize| {
            (outer..outer + tree[outer].emitter.family_size()).contains(&inner)
        };
        for number in
            (0..tree.len()).filter(|&number| !contains(number, solo) && !contains(solo, number))
        {
            muted.emitter_mut(number).into_iter().for_each(|emitter| emitter.muted = true);
        }
    }
    soloed
}
