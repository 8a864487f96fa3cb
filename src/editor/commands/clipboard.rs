//! Copying the selection as text, and pasting text.

use std::sync::Arc;

use super::edit::add_to_pattern;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::adoption::{Adopter, OnClash};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::{emitter_clipboard, lists, map_clipboard, waves};
use crate::editor::tools::paint::marquee;
use crate::editor::tools::state::{Tool, ToolContext};
use crate::map::Map;
use crate::math::Vec2;

/// The text of the selected cells, or else of the selected items.
pub fn copy(context: &ToolContext<'_>) -> Option<String> {
    let editing = &context.editing;
    if context.toolbox.selected_cells().is_some() {
        return Some(map_clipboard::copy_piece(editing.map()?, &marquee::lift(context)?.piece));
    }
    match editing.selected() {
        Item::Emitter(slot, _) => {
            let document = editing.document();
            let paths = lists::outermost(editing.selection().paths());
            let emitters =
                paths.iter().filter_map(|path| Item::at(document, path).emitter(document));
            Some(emitter_clipboard::copy(document.pattern(slot)?, emitters))
        }
        _ => Some(map_clipboard::copy_items(editing.map()?, editing.selection().items())),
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
        Document::Project(_) => Some("A project cannot be pasted. Open its file."),
        Document::Map(copied) => paste_map(context, &copied, pointer, OnClash::KeepBoth),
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

/// Pastes a part of a map into the one that is being edited. Returns what to tell the designer.
pub fn paste_map(
    context: &mut ToolContext<'_>,
    copied: &Map,
    pointer: Option<Vec2>,
    on_clash: OnClash,
) -> Option<&'static str> {
    let adopter = &mut Adopter::new(copied, on_clash);
    let is_on_tiles = matches!(context.toolbox.surface, Surface::Layer(_));
    match (&map_clipboard::filled_surfaces(copied)[..], copied.entities.is_empty()) {
        ([], true) => paste_definitions(context, adopter, copied),
        ([], false)
            if copied.scrolling().is_some() && context.shown_map().scrolling().is_some() =>
        {
            paste_waves(context, adopter, copied);
            return Some("It enters at the playhead, in the same place on the screen.");
        }
        ([], false) => paste_entities(context, adopter, copied, pointer),
        (&[surface], true)
            if surface == Surface::Collision
                || (is_on_tiles && matches!(surface, Surface::Layer(_))) =>
        {
            paste_brush(context, adopter, copied, surface);
            return Some("Click to put it down. X and Y flip it, and Z turns it.");
        }
        _ => {
            paste_piece(context, adopter, copied, pointer);
            return Some("Drag it into place. X and Y flip it, and Z turns it.");
        }
    }
    None
}

fn paste_definitions(context: &mut ToolContext<'_>, adopter: &mut Adopter<'_>, copied: &Map) {
    context.editing.edit("Paste", |draft| {
        if let Some(item) =
            draft.map_mut().and_then(|map| map_clipboard::paste_definitions(adopter, copied, map))
        {
            draft.select(item);
        }
    });
}

fn paste_waves(context: &mut ToolContext<'_>, adopter: &mut Adopter<'_>, copied: &Map) {
    let clock = context.world().stage().clock;
    context.editing.edit("Paste", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let Some(table) = map.scroll_table() else { return };
        let first = map.entities.len();
        map_clipboard::paste_entities(adopter, copied, Vec2::ZERO, map);
        waves::schedule(&mut map.entities[first..], clock, &table);
        for index in first..map.entities.len() {
            draft.select(Item::Entity(index));
        }
    });
}

/// They land around the pointer, or else beside the originals.
fn paste_entities(
    context: &mut ToolContext<'_>,
    adopter: &mut Adopter<'_>,
    copied: &Map,
    pointer: Option<Vec2>,
) {
    let offset = match pointer {
        Some(at) => at - map_clipboard::centre_of_entities(copied),
        None => copied.cell_size.into(),
    };
    let offset = context.snapped(offset);
    context.editing.edit("Paste", |draft| {
        let Some(map) = draft.map_mut() else { return };
        let first = map.entities.len();
        map_clipboard::paste_entities(adopter, copied, offset, map);
        for index in first..map.entities.len() {
            draft.select(Item::Entity(index));
        }
    });
}

/// The cells of one surface become the brush.
fn paste_brush(
    context: &mut ToolContext<'_>,
    adopter: &mut Adopter<'_>,
    copied: &Map,
    surface: Surface,
) {
    if surface == Surface::Collision {
        context.toolbox.surface = Surface::Collision;
    }
    let mut stamp = None;
    let has_tilesets = context.editing.edit_map("Add a tileset", |map| {
        stamp = Some(map_clipboard::paste_stamp(adopter, copied, surface, map));
    });
    if has_tilesets && let Some(stamp) = stamp {
        context.toolbox.load(stamp);
        context.toolbox.take_up(Tool::Brush);
        context.toolbox.is_random = false;
    }
}

/// A piece of several layers lands around the pointer, or else the player. It stays selected.
fn paste_piece(
    context: &mut ToolContext<'_>,
    adopter: &mut Adopter<'_>,
    copied: &Map,
    pointer: Option<Vec2>,
) {
    let centre = pointer.unwrap_or(context.world().player_state().centre());
    let mut pasted = None;
    let is_accepted = context.editing.edit_map("Paste", |map| {
        let piece = map_clipboard::paste_piece(adopter, copied, centre, map);
        let beneath = map.clone();
        piece.put_on(map);
        pasted = Some((piece, beneath));
    });
    let Some((mut piece, beneath)) = pasted.filter(|_| is_accepted) else { return };
    // The edit has given the new entities ids and keys of their own.
    for (index, entity) in &mut piece.entities {
        let position = entity.position();
        entity.clone_from(&context.shown_map().entities[*index]);
        entity.set_position(position);
    }
    context.toolbox.take_up(Tool::Marquee);
    marquee::hold(context, piece, Arc::new(beneath));
}
