//! Undo as a list of whole documents. Grids share their chunks, so a step costs what it changed.

use std::sync::Arc;

use super::Revision;
use crate::document::Document;
use crate::map::{Entity, Layer, Map, TerrainGrid, TerrainLayer, Tiles};
use crate::pattern::{Emitter, Pattern};

const MAX_BYTES: usize = 256 << 20;

/// One state of a document.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub document: Arc<Document>,
    pub revision: Revision,
}

impl Snapshot {
    pub fn new(document: Arc<Document>) -> Self {
        Self { document, revision: Revision::unique() }
    }

    /// Changes it. It keeps its revision if it comes out the same.
    pub fn amend(&mut self, change: impl FnOnce(&mut Document)) {
        let mut document = Document::clone(&self.document);
        change(&mut document);
        if document != *self.document {
            *self = Self::new(Arc::new(document));
        }
    }
}

#[derive(Debug)]
struct Step {
    snapshot: Snapshot,
    /// What led to it.
    label: String,
    bytes: usize,
}

/// The committed states of a document, and which of them is the present one.
#[derive(Debug)]
pub struct History {
    steps: Vec<Step>,
    current: usize,
}

impl History {
    pub fn new(snapshot: Snapshot) -> Self {
        Self { steps: vec![Step { snapshot, label: String::new(), bytes: 0 }], current: 0 }
    }

    pub fn current(&self) -> &Snapshot {
        &self.steps[self.current].snapshot
    }

    pub fn current_mut(&mut self) -> &mut Snapshot {
        &mut self.steps[self.current].snapshot
    }

    /// Every state, with those that have been undone.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.steps.iter_mut().map(|step| &mut step.snapshot)
    }

    /// Adds a step in place of any that were undone, and forgets the oldest if they take too much room.
    pub fn push(&mut self, label: String, snapshot: Snapshot) {
        let bytes = bytes_beyond(&snapshot.document, &self.current().document);
        self.steps.truncate(self.current + 1);
        self.steps.push(Step { snapshot, label, bytes });
        let mut total_bytes: usize = self.steps.iter().map(|step| step.bytes).sum();
        while total_bytes > MAX_BYTES && self.steps.len() > 2 {
            total_bytes -= self.steps.remove(0).bytes;
        }
        self.current = self.steps.len() - 1;
    }

    pub fn undo_label(&self) -> Option<&str> {
        (self.current > 0).then(|| self.steps[self.current].label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.steps.get(self.current + 1)?.label)
    }

    pub fn undo(&mut self) {
        self.current = self.current.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.current = (self.current + 1).min(self.steps.len() - 1);
    }
}

/// Roughly the memory that `document` does not share with `before`.
fn bytes_beyond(document: &Document, before: &Document) -> usize {
    match (document, before) {
        (Document::Map(map), Document::Map(before)) => map_bytes_beyond(map, before),
        (Document::Map(map), _) => map_bytes_beyond(map, &Map::default()),
        (Document::Pattern(pattern), _) => pattern_bytes(pattern),
        (Document::Project(project), _) => {
            let patterns: usize =
                project.patterns.iter().map(|embedded| pattern_bytes(&embedded.pattern)).sum();
            size_of_val(&**project) + size_of_val(project.rooms.as_slice()) + patterns
        }
    }
}

fn pattern_bytes(pattern: &Pattern) -> usize {
    // An emitter's steps and layouts are taken to be as large as the emitter itself.
    size_of::<Pattern>() + pattern.notes.len() + pattern.emitters.len() * size_of::<Emitter>() * 2
}

fn map_bytes_beyond(map: &Map, before: &Map) -> usize {
    let mut bytes = size_of::<Map>() + map.entities.len() * size_of::<Entity>();
    bytes += map.cells.bytes_beyond(&before.cells);
    for embedded in &map.patterns {
        bytes += pattern_bytes(&embedded.pattern);
    }
    for tileset in &map.tilesets {
        bytes += size_of_val(tileset.tiles.as_slice());
    }
    for layer in &map.layers {
        bytes += layer_bytes_beyond(layer, &before.layers);
    }
    bytes
}

/// A layer may have been moved, so it is set against whichever old one it shares most with.
fn layer_bytes_beyond(layer: &Layer, old_layers: &[Layer]) -> usize {
    let unshared = layer.tiles.0.bytes_beyond(&Tiles::default().0);
    let mut bytes = old_layers
        .iter()
        .map(|old| layer.tiles.0.bytes_beyond(&old.tiles.0))
        .fold(unshared, usize::min);
    if let Some(TerrainLayer { cells, rules, .. }) = &layer.terrain {
        let unshared = cells.0.bytes_beyond(&TerrainGrid::default().0);
        let old_terrains = old_layers.iter().flat_map(|old| &old.terrain);
        bytes +=
            old_terrains.map(|old| cells.0.bytes_beyond(&old.cells.0)).fold(unshared, usize::min);
        // A rule's conditions are taken to be as large as the rule itself.
        bytes += 2 * size_of_val(rules.as_slice());
    }
    bytes
}
