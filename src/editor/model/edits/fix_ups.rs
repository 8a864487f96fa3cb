//! What follows from an edit of a map, whichever tool or field made it.

use super::{carried, entity_types, rules};
use crate::document::{Document, detach_pattern, own_everything, remove_unused};
use crate::map::{Map, TileInfo, settle_keys};
use crate::schema::NameKind;

/// `previous` is the document before this update.
pub fn apply(document: &mut Document, previous: &Document) {
    let Some(map) = document.map_mut() else { return };
    let Some(previous) = previous.map() else { return };
    if map.entities.len() > previous.entities.len() {
        settle_keys(map, previous.entities.len());
        entity_types::settle_ids(map, previous.entities.len());
    }
    if map.project.is_none() {
        own_what_was_pasted(map);
    }
    entity_types::follow_roles(map);
    rules::settle_keys(map, previous);
    carried::follow_terrains(map, previous);
    map.keep_waves_on_screen(previous);
    if map.tilesets != previous.tilesets {
        for tileset in &mut map.tilesets {
            tileset.tiles.retain(|info| *info != TileInfo { at: info.at, ..TileInfo::default() });
        }
        carried::follow_tiles(map, previous);
    }
    let has_same_images = map
        .layers
        .iter()
        .map(|layer| &layer.image)
        .eq(previous.layers.iter().map(|layer| &layer.image));
    if !map.images.is_empty()
        && (!has_same_images
            || map.tilesets != previous.tilesets
            || map.entity_types != previous.entity_types)
    {
        remove_unused(map, NameKind::Image);
    }
}

/// What comes from a room of a project is marked as shared, which means nothing in a map without one.
fn own_what_was_pasted(map: &mut Map) {
    own_everything(map);
    for embedded in &mut map.patterns {
        if embedded.pattern.styles.iter().any(|style| style.shared) {
            detach_pattern(&mut embedded.pattern);
        }
    }
}
