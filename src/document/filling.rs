//! Gives a room or a pattern what its project shares.
//!
//! A file holds only its own things. Once it is read, it is *filled* with a copy of each shared thing,
//! marked as shared, so that all other code sees an ordinary map or pattern. A thing of its own hides a
//! shared one of the same name. Saving leaves the copies out again.

use std::collections::{BTreeMap, BTreeSet};

use super::Project;
use super::room_totals::MAX_ENTRIES;
use crate::map::{Entity, Map, Player, Role, Terrain, Tile, Tileset};
use crate::pattern::Pattern;
use crate::schema::{NameKind, Shareable};

/// Says by its kind and name whether a shared thing is to be copied.
pub type Filter<'a> = &'a dyn Fn(NameKind, &str) -> bool;

/// Adds the shared things that a map lacks, and brings those that it has up to date.
pub fn fill_map(map: &mut Map, project: &Project) {
    fill_player(map, project);
    fill_lists(map, project, &|_, _| true);
}

/// Gives a map the project's player, unless it has one of its own.
pub fn fill_player(map: &mut Map, project: &Project) {
    let start_alone = Player { position: map.player.position, ..Player::default() };
    if map.player.shared || map.player == start_alone {
        map.player =
            Player { position: map.player.position, shared: true, ..project.player.clone() };
    }
}

/// Fills a map with those of the named things that are `wanted`.
pub fn fill_lists(map: &mut Map, project: &Project, wanted: Filter<'_>) {
    fill_list(&mut map.flags, &project.flags, wanted);
    fill_list(&mut map.enemy_types, &project.enemy_types, wanted);
    fill_list(&mut map.entity_types, &project.entity_types, wanted);
    fill_list(&mut map.tilesets, &project.tilesets, wanted);
    let renumber = |terrain: &Terrain| with_tiles_of(terrain, &project.tilesets, &map.tilesets);
    let terrains: Vec<Terrain> = project.terrains.iter().map(renumber).collect();
    fill_list(&mut map.terrains, &terrains, wanted);
    fill_list(&mut map.patterns, &project.patterns, wanted);
    fill_list(&mut map.images, &project.images, wanted);
    // A map past this limit is refused when it is read, but an edit can take an open one there.
    let room_for_patterns = MAX_ENTRIES / project.styles.len().max(1);
    for embedded in map.patterns.iter_mut().take(room_for_patterns) {
        // A pattern that has just been copied has no shared style yet.
        if embedded.pattern.styles.iter().any(Shareable::is_shared) {
            fill_list(&mut embedded.pattern.styles, &project.styles, wanted);
        } else {
            fill_pattern(&mut embedded.pattern, project);
        }
    }
}

/// Adds the shared styles that a pattern lacks, and brings those that it has up to date.
pub fn fill_pattern(pattern: &mut Pattern, project: &Project) {
    fill_list(&mut pattern.styles, &project.styles, &|_, _| true);
}

/// Fills one list with those of the `shared` things that are `wanted`.
pub fn fill_list<T: Shareable>(own: &mut Vec<T>, shared: &[T], wanted: Filter<'_>) {
    let mut indices: BTreeMap<String, usize> = BTreeMap::new();
    for (index, thing) in own.iter().enumerate().rev() {
        indices.insert(thing.name().to_owned(), index);
    }
    for thing in shared.iter().filter(|thing| wanted(T::KIND, thing.name())) {
        match indices.get(thing.name()) {
            Some(&index) if own[index].is_shared() => own[index] = thing.marked(true),
            Some(_) => {}
            None => own.push(thing.marked(true)),
        }
    }
}

/// A terrain whose tiles were of the tilesets `from`, with those of the same names among `to`.
pub fn with_tiles_of(terrain: &Terrain, from: &[Tileset], to: &[Tileset]) -> Terrain {
    let new_index = |old: usize| {
        let name = &from.get(old)?.name;
        to.iter().take(Tile::MAX_TILESETS).position(|tileset| tileset.name == *name)
    };
    let mut terrain = terrain.clone();
    terrain.diagram.remap(&mut |tile| tile.moved_to(tile.tileset().and_then(new_index)));
    terrain
}

/// The indices of the shared enemy types that a room has no use for. Their patterns are not compiled
/// with it, and an export leaves them out.
pub fn idle_enemy_types(map: &Map) -> BTreeSet<usize> {
    let mut idle: BTreeSet<usize> =
        (0..map.enemy_types.len()).filter(|&index| map.enemy_types[index].shared).collect();
    if idle.is_empty() {
        return idle;
    }
    let placed_types: BTreeSet<&str> = map.entities.iter().filter_map(Entity::type_name).collect();
    let mut wanted: Vec<&str> =
        map.entities.iter().filter_map(Entity::enemy).map(|enemy| &*enemy.kind).collect();
    for kind in
        map.entity_types.iter().filter(|kind| !kind.shared || placed_types.contains(&*kind.name))
    {
        if let Role::Enemy(name) = &kind.role {
            wanted.push(name);
        }
    }
    let own_types = map.enemy_types.iter().filter(|kind| !kind.shared);
    wanted.extend(own_types.flat_map(|kind| &kind.parts).map(|part| &*part.kind));
    let indices = map.type_indices();
    while let Some(name) = wanted.pop() {
        if let Some(index) = indices.get(name)
            && idle.remove(index)
        {
            wanted.extend(map.enemy_types[*index].parts.iter().map(|part| &*part.kind));
        }
    }
    idle
}
