//! Takes what a project shares out of a room or a pattern again, or makes it the document's own.

use std::collections::BTreeSet;

use super::{Document, idle_enemy_types};
use crate::map::{Entity, Link, Map, Player, Role, Terrain, Tileset, renumber};
use crate::pattern::Pattern;
use crate::schema::{Mention, NameKind, Shareable, references};

/// Leaves only what the document's own file holds. Without a project, that is all of it.
pub fn strip(document: &mut Document) {
    if document.project_file().is_none() {
        return;
    }
    match document {
        Document::Map(map) => strip_map(map),
        Document::Pattern(pattern) => strip_pattern(pattern),
        Document::Project(_) => {}
    }
}

pub fn strip_pattern(pattern: &mut Pattern) {
    pattern.styles.retain(|style| !style.shared);
}

fn strip_map(map: &mut Map) {
    if map.player.shared {
        map.player = Player { position: map.player.position, ..Player::default() };
    }
    map.flags.retain(|flag| !flag.shared);
    map.enemy_types.retain(|kind| !kind.shared);
    map.entity_types.retain(|kind| !kind.shared);
    map.patterns.retain(|embedded| !embedded.shared);
    map.images.retain(|image| !image.shared);
    for embedded in &mut map.patterns {
        strip_pattern(&mut embedded.pattern);
    }
    // Cells know these two by number, so their names keep their places.
    for tileset in map.tilesets.iter_mut().filter(|tileset| tileset.shared) {
        *tileset = Tileset { name: tileset.name.clone(), shared: true, ..Tileset::default() };
    }
    for terrain in map.terrains.iter_mut().filter(|terrain| terrain.shared) {
        *terrain = Terrain { name: terrain.name.clone(), shared: true, ..Terrain::default() };
    }
}

/// Frees a filled map from its project. It keeps the shared things that it uses, and every flag, as its own.
pub fn detach_map(map: &mut Map) {
    let idle = idle_enemy_types(map);
    for index in idle.into_iter().rev() {
        map.enemy_types.remove(index);
    }
    let placed: BTreeSet<&str> = map.entities.iter().filter_map(Entity::type_name).collect();
    // A pickup that is dropped looks like a type of pickup.
    map.entity_types.retain(|kind| {
        !kind.shared || placed.contains(&*kind.name) || matches!(kind.role, Role::Pickup(_))
    });
    for index in idle_among(&map.terrains, || renumber::used_terrains(map)) {
        renumber::free_terrain(index, map);
        map.terrains.remove(index);
    }
    for index in idle_among(&map.tilesets, || renumber::used_tilesets(map)) {
        renumber::free_tileset(index, map);
        map.tilesets.remove(index);
    }
    map.project = Link::None;
    own_everything(map);
    for embedded in &mut map.patterns {
        detach_pattern(&mut embedded.pattern);
    }
}

/// Frees a filled pattern from its project. It keeps the shared styles that it uses as its own.
pub fn detach_pattern(pattern: &mut Pattern) {
    let mut used = BTreeSet::new();
    for reference in references(pattern) {
        if let Mention::Use(NameKind::Style, name) = reference.mention {
            used.insert(name.to_owned());
        }
    }
    pattern.styles.retain(|style| !style.shared || used.contains(&style.name));
    own(&mut pattern.styles);
    pattern.project = Link::None;
}

/// Marks none of a map's things as shared, but for the styles of its patterns.
pub fn own_everything(map: &mut Map) {
    map.player.shared = false;
    own(&mut map.flags);
    own(&mut map.enemy_types);
    own(&mut map.entity_types);
    own(&mut map.tilesets);
    own(&mut map.terrains);
    own(&mut map.patterns);
    own(&mut map.images);
}

fn own<T: Shareable>(things: &mut [T]) {
    for thing in things {
        thing.set_shared(false);
    }
}

/// The indices of the shared things that are not among those `used`, from the last.
fn idle_among<T: Shareable>(things: &[T], used: impl FnOnce() -> BTreeSet<usize>) -> Vec<usize> {
    if !things.iter().any(T::is_shared) {
        return Vec::new();
    }
    let used = used();
    (0..things.len())
        .rev()
        .filter(|index| things[*index].is_shared() && !used.contains(index))
        .collect()
}
