//! Which rows the outline has, and in what order.

use crate::document::{Document, PatternSlot};
use crate::editor::model::Item;
use crate::editor::tools::state::Page;
use crate::pattern::EmitterNode;

#[derive(Clone, Copy)]
pub enum Row<'a> {
    /// The collision grid, which is painted on like a layer but is no item.
    Collision,
    /// The map itself, or a part of it that is in no pattern.
    MapPart(Item),
    /// A pattern itself, a force field or a routine.
    PatternPart(Item),
    /// An emitter, with its place in the tree so that drawing it need not walk the tree again.
    Emitter(Item, EmitterNode<'a>),
}

impl Row<'_> {
    pub fn item(&self) -> Option<Item> {
        match *self {
            Self::Collision => None,
            Self::MapPart(item) | Self::PatternPart(item) | Self::Emitter(item, _) => Some(item),
        }
    }
}

/// All the rows, from the top. A pattern file has no pages.
pub fn list(document: &Document, selected: Item, page: Page) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let Some(map) = document.map() else {
        push_pattern(&mut rows, document, None, selected);
        return rows;
    };
    rows.push(Row::MapPart(Item::Map));
    match page {
        Page::Layers => {
            rows.push(Row::Collision);
            rows.extend((0..map.layers.len()).rev().map(Item::Layer).map(Row::MapPart));
            rows.extend((0..map.tilesets.len()).map(Item::Tileset).map(Row::MapPart));
        }
        Page::Entities => {
            // Growing the list after the entities would copy them all.
            rows.reserve(1 + map.enemy_types.len() + map.entities.len() + map.patterns.len());
            rows.push(Row::MapPart(Item::Player));
            rows.extend((0..map.enemy_types.len()).map(Item::EnemyType).map(Row::MapPart));
            rows.extend((0..map.entities.len()).map(Item::Entity).map(Row::MapPart));
            for index in 0..map.patterns.len() {
                push_pattern(&mut rows, document, Some(index), selected);
            }
        }
    }
    rows
}

/// Adds a pattern's row, and those of its parts while the selection is within it.
fn push_pattern<'a>(
    rows: &mut Vec<Row<'a>>,
    document: &'a Document,
    slot: PatternSlot,
    selected: Item,
) {
    rows.push(Row::PatternPart(Item::Pattern(slot)));
    if selected.pattern_slot() != Some(slot) {
        return;
    }
    let Some(pattern) = document.pattern(slot) else { return };
    for (number, node) in pattern.tree().into_iter().enumerate() {
        rows.push(Row::Emitter(Item::Emitter(slot, number), node));
    }
    for index in 0..pattern.fields.len() {
        rows.push(Row::PatternPart(Item::ForceField(slot, index)));
    }
    for index in 0..pattern.routines.len() {
        rows.push(Row::PatternPart(Item::Routine(slot, index)));
    }
}
