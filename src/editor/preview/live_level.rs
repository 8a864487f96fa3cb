//! The level and the art that a tab shows, kept in line with its document.

use std::sync::Arc;

use super::PreviewOverrides;
use crate::document::Document;
use crate::editor::model::{Dependencies, DocumentId, Store, build_level};
use crate::file::Error;
use crate::level::Level;
use crate::map::Link;
use crate::scene::Art;

pub struct LiveLevel {
    pub level: Level,
    pub art: Art,
    pub overrides: PreviewOverrides,
    /// Why the project that the document links to is not open.
    pub project_failure: Option<Arc<Error>>,
    built_from: Inputs,
}

/// Everything that decides what the level is.
struct Inputs {
    document: Arc<Document>,
    dependencies: Dependencies,
    overrides: PreviewOverrides,
}

impl LiveLevel {
    /// `art` may hold images that have been decoded already.
    pub fn new(store: &mut Store, id: DocumentId, document: Arc<Document>, art: Art) -> Self {
        let (level, dependencies) = build_level(store, id, document.clone());
        let overrides = PreviewOverrides::default();
        let built_from = Inputs { document, dependencies, overrides: overrides.clone() };
        let mut live =
            Self { level, art, overrides, project_failure: store.project_failure(id), built_from };
        live.update_art();
        live
    }

    /// Builds the level again if anything that it depends on has changed, and returns whether it did.
    pub fn refresh(&mut self, store: &mut Store, id: DocumentId) -> bool {
        let Some(open) = store.get(id) else { return false };
        if self.built_from.dependencies.are_current(store)
            && self.overrides == self.built_from.overrides
        {
            return false;
        }
        let document = open.document().clone();
        for file in self.built_from.dependencies.changed_files(store) {
            self.art.forget(&Link::to_file(file));
        }
        self.overrides.keep_within(&document, &self.built_from.document);
        let played = if self.overrides.is_empty() {
            document.clone()
        } else {
            Arc::new(self.overrides.applied_to(&document))
        };
        let (level, dependencies) = build_level(store, id, played);
        self.built_from = Inputs { document, dependencies, overrides: self.overrides.clone() };
        self.project_failure = store.project_failure(id);
        // An equal level would only throw the preview's checkpoints away.
        let is_equal = level.document() == self.level.document()
            && level.patterns() == self.level.patterns()
            && level.broken_links().is_empty()
            && level.atlas().or(self.level.atlas()).is_none();
        if !is_equal {
            self.level = level;
        }
        self.update_art();
        true
    }

    fn update_art(&mut self) {
        match &*self.built_from.document {
            Document::Map(map) => self.art.update(map),
            Document::Project(_) => self.art.update(self.level.map()),
            Document::Pattern(_) => {}
        }
        self.art.update_sprites(&self.level);
    }
}
