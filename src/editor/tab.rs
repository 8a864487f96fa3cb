//! One open document, with its history, selection, view and preview.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::canvas::Camera;
use super::history::History;
use super::links::{Offer, OpenPattern};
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
    pub camera: Camera,
    pub toolbox: Toolbox,
    pub gesture: Option<Gesture>,
    pub preview: Preview,
    /// Why the last edit was not made.
    pub refusal: Option<String>,
    pub level: Level,
    pub broken_links: BTreeMap<PatternLink, Error>,
    /// What `level` was built from, or `None` when the files that it links to may have changed.
    built_from: Option<Arc<Document>>,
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
            camera: Camera::default(),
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
        if !self.selection.exists_in(&document) {
            self.selection = Selection::whole(&document);
        }
        if self.built_from.as_ref().is_some_and(|built| Arc::ptr_eq(built, &document)) {
            return;
        }
        let (scene, broken_links) = Scene::assemble(Document::clone(&document), |path| {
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
        (self.broken_links, self.built_from) = (broken_links, Some(document));
    }

    /// The selection's emitters, as indices into the level's program.
    pub fn selected_emitters(&self) -> Range<usize> {
        let scene = &self.level.0;
        let Selection::Emitter(slot, index) = self.selection else {
            return 0..0;
        };
        let embedded = scene.map.patterns.get(slot.unwrap_or(0));
        let all =
            embedded.map_or(0..0, |kept| scene.emitters_of(&PatternLink(kept.key.as_str().into())));
        (all.start + index).min(all.end)..(all.start + index + 1).min(all.end)
    }

    /// Selects an emitter of the program that is on show. One in a linked file cannot be edited
    /// here, so the enemy or player that fires it is selected instead.
    pub fn select_emitter(&mut self, emitter: usize) {
        let scene = self.preview.moment.world.scene();
        let Some(source) = scene.program.emitters.get(emitter).map(|emitter| emitter.source) else {
            return;
        };
        let Some(link) = scene.patterns.keys().nth(source.pattern) else {
            return;
        };
        self.selection = match self.document().map() {
            None => Selection::Emitter(None, source.emitter),
            Some(map)
                if let Some(slot) = map.patterns.iter().position(|kept| kept.key == *link.0) =>
            {
                Selection::Emitter(Some(slot), source.emitter)
            }
            Some(map) => {
                let fires_it = |entity: &crate::map::Entity| matches!(entity, crate::map::Entity::Enemy(enemy) if enemy.pattern == *link);
                map.entities.iter().position(fires_it).map_or(Selection::Player, Selection::Entity)
            }
        };
    }
}
