//! What follows from an edit of a map, whichever tool or field made it.

use super::surface::TileCollision;
use crate::document::{Document, remove_unused};
use crate::map::{TileInfo, settle_keys};
use crate::schema::NameKind;

/// `previous` is the document before this update.
pub fn apply(document: &mut Document, previous: &Document) {
    let (Some(map), Some(previous)) = (document.map_mut(), previous.map()) else { return };
    if map.entities.len() > previous.entities.len() {
        settle_keys(map, previous.entities.len());
    }
    map.keep_waves_on_screen(previous);
    if map.tilesets != previous.tilesets {
        for tileset in &mut map.tilesets {
            tileset.tiles.retain(|info| *info != TileInfo { at: info.at, ..TileInfo::default() });
        }
        TileCollision::follow_change(map, previous);
        remove_unused(map, NameKind::Image);
    }
}
