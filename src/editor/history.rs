//! Undo as a list of whole documents. Grids share their chunks, so a step costs what it changed.

use std::sync::Arc;

use crate::document::Document;
use crate::map::{Entity, Layer, Tiles};
use crate::pattern::{Emitter, Pattern};

const MAX_BYTES: usize = 256 << 20;

#[derive(Debug)]
struct Step {
    document: Arc<Document>,
    /// What led to it.
    label: String,
    bytes: usize,
}

#[derive(Debug)]
pub struct History {
    steps: Vec<Step>,
    /// The step that is shown, unless there is a draft.
    current: usize,
    /// A gesture in progress. It becomes one step, or none if it is cancelled.
    draft: Option<Step>,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self {
            steps: vec![Step { document: Arc::new(document), label: String::new(), bytes: 0 }],
            current: 0,
            draft: None,
        }
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.draft.as_ref().unwrap_or(&self.steps[self.current]).document
    }

    /// The document as it was before the gesture with this label began.
    pub fn before(&self, label: &str) -> &Arc<Document> {
        match &self.draft {
            Some(draft) if draft.label != label => &draft.document,
            _ => &self.steps[self.current].document,
        }
    }

    /// Changes with one label join into one step until [`Self::commit`].
    pub fn propose(&mut self, label: &str, document: Document) {
        if document == **self.document() {
            return;
        }
        if self.draft.as_ref().is_some_and(|draft| draft.label != label) {
            self.commit();
        }
        self.draft = Some(Step { document: Arc::new(document), label: label.to_owned(), bytes: 0 });
    }

    pub fn commit(&mut self) {
        let before = &self.steps[self.current].document;
        let Some(mut step) = self.draft.take().filter(|draft| draft.document != *before) else {
            return;
        };
        step.bytes = bytes_beyond(&step.document, before);
        self.steps.truncate(self.current + 1);
        self.steps.push(step);
        let mut total: usize = self.steps.iter().map(|step| step.bytes).sum();
        while total > MAX_BYTES && self.steps.len() > 2 {
            total -= self.steps.remove(0).bytes;
        }
        self.current = self.steps.len() - 1;
    }

    pub fn cancel(&mut self) {
        self.draft = None;
    }

    pub fn undo_label(&self) -> Option<&str> {
        let step = self.draft.as_ref().or((self.current > 0).then(|| &self.steps[self.current]));
        step.map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.steps
            .get(self.current + 1)
            .filter(|_| self.draft.is_none())
            .map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        self.commit();
        self.current = self.current.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.commit();
        self.current = (self.current + 1).min(self.steps.len() - 1);
    }
}

/// Roughly the memory that `document` does not share with `before`.
fn bytes_beyond(document: &Document, before: &Document) -> usize {
    let of_pattern = |pattern: &Pattern| {
        size_of::<Pattern>()
            + pattern.notes.len()
            + pattern.emitters.len() * size_of::<Emitter>() * 2
    };
    match (document, before) {
        (Document::Map(map), Document::Map(before)) => {
            let patterns: usize = map.patterns.iter().map(|kept| of_pattern(&kept.pattern)).sum();
            // A layer may have been moved, so it is set against whichever old one it shares most with.
            let blank = Tiles::default();
            let of_layer = |layer: &Layer| {
                before
                    .layers
                    .iter()
                    .map(|old| &old.tiles)
                    .chain([&blank])
                    .map(|old| layer.tiles.0.bytes_beyond(&old.0))
                    .min()
            };
            let tiles: usize = map
                .tilesets
                .iter()
                .map(|tileset| size_of_val(tileset.tiles.as_slice()))
                .chain(map.layers.iter().filter_map(of_layer))
                .sum();
            size_of_val(&**map)
                + tiles
                + map.cells.bytes_beyond(&before.cells)
                + map.entities.len() * size_of::<Entity>()
                + patterns
        }
        (Document::Pattern(pattern), _) => of_pattern(pattern),
        (Document::Map(_), Document::Pattern(_)) => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Document {
        Document::Pattern(Box::new(Pattern { name: name.into(), ..Pattern::default() }))
    }

    #[test]
    fn a_gesture_is_one_step() {
        let mut history = History::new(named(""));
        ["a", "ab", "abc"].into_iter().for_each(|name| history.propose("Name", named(name)));
        history.propose("Other", named("x"));
        history.undo();
        assert_eq!(**history.document(), named("abc"));
        history.undo();
        assert_eq!((&**history.document(), history.undo_label()), (&named(""), None));
    }

    #[test]
    fn a_cancelled_or_empty_gesture_keeps_the_redo_steps() {
        let mut history = History::new(named(""));
        history.propose("First", named("a"));
        history.undo();
        history.propose("Cancelled", named("b"));
        history.cancel();
        history.propose("There and back", named("c"));
        history.propose("There and back", named(""));
        history.redo();
        assert_eq!(**history.document(), named("a"));
    }
}
