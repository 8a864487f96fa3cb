//! What follows from an edit of a map, whichever tool or field made it.

use super::tools::Carried;
use crate::map::{Map, TileInfo};

/// `start` is the map before the gesture, and `last` before its latest change.
pub fn follow_edit(map: &mut Map, start: &Map, last: &Map) {
    map.keep_waves_on_screen(last);
    follow_renames(map, start, last);
    if map.tilesets != last.tilesets {
        for tileset in &mut map.tilesets {
            tileset.tiles.retain(|info| *info != TileInfo { at: info.at, ..TileInfo::default() });
        }
        Carried::follow_change(map, last);
        map.forget_unused_images();
    }
}

/// It goes by the start of the gesture, as a half-typed name may be that of another for a moment.
fn follow_renames(map: &mut Map, start: &Map, last: &Map) {
    let types =
        |map: &Map| map.enemy_types.iter().map(|kind| kind.name.clone()).collect::<Vec<_>>();
    let tilesets =
        |map: &Map| map.tilesets.iter().map(|tileset| tileset.name.clone()).collect::<Vec<_>>();
    let renamed = |names: &dyn Fn(&Map) -> Vec<String>| {
        let now = names(map);
        let then = names(start);
        (now.len() == then.len() && now != names(last)).then_some(move |old: &String| {
            then.iter().position(|name| name == old).map(|at| now[at].clone())
        })
    };
    let type_now = renamed(&types);
    let tileset_now = renamed(&tilesets);
    if let Some(new_name) = type_now.filter(|_| map.entities.len() == start.entities.len()) {
        for (enemy, old) in map
            .entities
            .iter_mut()
            .zip(&start.entities)
            .filter_map(|(entity, old)| entity.enemy_mut().zip(old.enemy()))
        {
            enemy.kind = new_name(&old.kind).unwrap_or_else(|| old.kind.clone());
        }
    }
    if let Some(new_name) = tileset_now.filter(|_| map.layers.len() == start.layers.len()) {
        for (layer, old) in map.layers.iter_mut().zip(&start.layers) {
            layer.dressed_by =
                old.dressed_by.as_ref().map(|old| new_name(old).unwrap_or_else(|| old.clone()));
        }
    }
}
