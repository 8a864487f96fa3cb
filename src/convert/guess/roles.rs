//! What a foreign map's entity types and terrains do in the game.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::collision::tiles::Cell;
use crate::convert::common::names::{doubt_as_start, is_pickup};
use crate::convert::common::notes::Notes;
use crate::map::{Entity, Joins, Map, Reward, Role, Slot, Tile, TileCollision, apply_roles};

/// Makes pickups of the types that are named like one, and shows the player's picture only in the editor.
pub fn give_roles(map: &mut Map, notes: &mut Notes) {
    // A pickup always has the plain picture of its type.
    let is_plain = |entity: &Entity| matches!(entity, Entity::Marker(marker) if marker.scale == [1.0; 2] && marker.rotation == 0.0 && marker.picture_at.is_none());
    let types_of = |is_meant: &dyn Fn(&Entity) -> bool| -> BTreeSet<String> {
        map.entities
            .iter()
            .filter(|entity| is_meant(entity))
            .filter_map(Entity::type_name)
            .map(str::to_owned)
            .collect()
    };
    let starts = types_of(&|entity| doubt_as_start(entity).is_some());
    let others = types_of(&|entity| doubt_as_start(entity).is_none());
    let varied = types_of(&|entity| !is_plain(entity));
    for kind in map
        .entity_types
        .iter_mut()
        .filter(|kind| matches!(kind.role, Role::Decoration | Role::Marker))
    {
        if starts.contains(&kind.name) && !others.contains(&kind.name) {
            kind.role = Role::Marker;
        } else if is_pickup(&kind.name) && !varied.contains(&kind.name) {
            kind.role = Role::Pickup(Reward::default());
            notes.guessed(format!("each {:?} is a pickup", kind.name));
        }
    }
    let mut changed = Cow::Borrowed(&*map);
    apply_roles(&mut changed);
    if let Cow::Owned(changed) = changed {
        *map = changed;
    }
}

/// Gives each terrain that has a diagram the collision of its middle tile: what that carries, or else
/// what it has where it is first painted.
pub fn give_terrains_collision(map: &mut Map) {
    let carried = TileCollision::of(map);
    for index in 0..map.terrains.len() {
        let Some((variants, _)) = map.terrains[index].diagram.tiles_for(Slot::Full(Joins::ALL))
        else {
            continue;
        };
        let tile: Tile = variants.first();
        let mut collision = carried.by(tile);
        if collision == Cell::Empty {
            let aligned = map.layers.iter().filter(|layer| map.is_aligned(layer));
            let mut painted = aligned.flat_map(|layer| layer.tiles.0.all_occupied());
            collision = painted
                .find(|&(_, own)| own == tile)
                .map_or(Cell::Empty, |(place, _)| map.cells.get(place));
        }
        map.terrains[index].collision = collision;
    }
}
