//! Copying the selection as text, and pasting text.

use super::edit::add_to_pattern;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{emitter_clipboard, lists, map_clipboard};
use crate::editor::tools::state::{Tool, ToolContext};
use crate::map::Map;
use crate::math::Vec2;

/// The text of the selected cells, or else of the selected emitters or entities.
pub fn copy(context: &ToolContext<'_>) -> Option<String> {
    let editing = &context.editing;
    if let Some(block) = context.toolbox.selected_cells() {
        return Some(map_clipboard::copy_cells(editing.map()?, context.toolbox.surface, block));
    }
    match editing.selected() {
        Item::Emitter(slot, _) => {
            let document = editing.document();
            let paths = lists::outermost(editing.selection().paths());
            let emitters =
                paths.iter().filter_map(|path| Item::at(document, path).emitter(document));
            Some(emitter_clipboard::copy(document.pattern(slot)?, emitters))
        }
        _ => Some(map_clipboard::copy_entities(editing.map()?, &editing.selection().entities())),
    }
}

/// Pastes what the clipboard held. `pointer` is where on the map entities should land. Returns what
/// to tell the designer.
pub fn paste(
    context: &mut ToolContext<'_>,
    copied: Document,
    pointer: Option<Vec2>,
) -> Option<&'static str> {
    match copied {
        Document::Map(_) if context.editing.map().is_none() => {
            Some("Cells and entities are pasted in a map.")
        }
        Document::Map(copied) if copied.entities.is_empty() => Some(paste_cells(context, &copied)),
        Document::Map(copied) => {
            paste_entities(context, &copied, pointer);
            None
        }
        Document::Pattern(_) if context.editing.selected().pattern_slot().is_none() => {
            Some("Select a pattern or an emitter to paste emitters into.")
        }
        Document::Pattern(copied) => {
            let after = match context.editing.selected() {
                Item::Emitter(_, number) => Some(number),
                _ => None,
            };
            add_to_pattern(&mut context.editing, "Paste", |pattern| {
                Some(Item::Emitter(None, emitter_clipboard::paste(*copied, after, pattern)?))
            });
            None
        }
    }
}

/// They land around the pointer, or else beside the originals.
fn paste_entities(context: &mut ToolContext<'_>, copied: &Map, pointer: Option<Vec2>) {
    let offset = match pointer {
        Some(at) => at - map_clipboard::centre_of_entities(copied),
        None => copied.cell_size.into(),
    };
    let offset = context.snapped(offset);
    context.editing.edit("Paste", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let first = map.entities.len();
        map_clipboard::add_entities(copied.entities.iter(), copied, offset, map);
        for index in first..map.entities.len() {
            draft.select(Item::Entity(index));
        }
    });
}

/// Cells become the brush.
fn paste_cells(context: &mut ToolContext<'_>, copied: &Map) -> &'static str {
    if map_clipboard::surface_of(copied) == Surface::Collision {
        context.toolbox.surface = Surface::Collision;
    } else if context.toolbox.surface == Surface::Collision {
        return "Those are tiles. Choose an art layer, then paste again.";
    }
    let mut stamp = None;
    let has_tilesets = context.editing.edit_map("Add a tileset", |map| {
        stamp = Some(map_clipboard::paste_cells(copied, map));
    });
    if has_tilesets && let Some(stamp) = stamp {
        context.toolbox.load(stamp);
        context.toolbox.take_up(Tool::Brush);
        context.toolbox.is_random = false;
    }
    "Click to put it down. X and Y flip it, and Z turns it."
}
