//! Bringing the tilesets, terrains and types of one map into another, with all that they need.

use std::collections::BTreeMap;

use super::flags::adopt_flags_of;
use super::stamp::Stamp;
use crate::document::relink;
use crate::map::{Entity, Layer, Map, Outside, Role, TerrainId, Tile, Tileset};
use crate::schema::link::embed_image;
use crate::schema::{NameKind, Reflect, unused_name};

/// What is done with a thing whose name the map has given to a different one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    /// It gets another name.
    KeepBoth,
    /// The map's own stands in for it.
    UseExisting,
    /// It takes the place of the map's own.
    Replace,
}

/// Copies things of `source` as they are asked for, each once, and says what they are in the other map.
pub struct Adopter<'a> {
    source: &'a Map,
    on_clash: OnClash,
    /// The kind and the name of each thing whose name was taken.
    pub clashes: Vec<(NameKind, String)>,
    /// The new index of each thing that has been adopted, by its kind and its old index.
    adopted: BTreeMap<(NameKind, usize), usize>,
    /// The enemy types whose parts are being adopted. A type may wrongly be a part of itself.
    unfinished: Vec<usize>,
}

/// Readies a `part` of `source` for `map`, by copying the embedded things that it links to.
fn copy_embedded(part: &mut dyn Reflect, source: &Map, map: &mut Map) {
    relink(part, |used| {
        let key = used.link.key()?;
        match used.kind {
            NameKind::Pattern => Some(map.embed(key, source.embedded_pattern(key)?.clone())),
            _ => Some(embed_image(&mut map.images, key, source.embedded_image(key)?.clone())),
        }
    });
}

/// Whether two tilesets cut one sheet in the same way. Those without a sheet go by their names.
fn has_same_tiles(first: &Tileset, second: &Tileset) -> bool {
    first.image == second.image
        && first.tile_size == second.tile_size
        && first.margin == second.margin
        && first.spacing == second.spacing
        && (!first.image.is_none() || first.name == second.name)
}

impl<'a> Adopter<'a> {
    pub fn new(source: &'a Map, on_clash: OnClash) -> Self {
        Self {
            source,
            on_clash,
            clashes: Vec::new(),
            adopted: BTreeMap::new(),
            unfinished: Vec::new(),
        }
    }

    /// Puts a thing in one of a map's lists, unless that has it already, and returns its index there.
    fn settle<T: Clone + PartialEq + Reflect>(
        &mut self,
        (kind, old_index): (NameKind, usize),
        mut thing: T,
        name_of: fn(&mut T) -> &mut String,
        list_of: fn(&mut Map) -> &mut Vec<T>,
        map: &mut Map,
    ) -> usize {
        let embedded_counts = [map.patterns.len(), map.images.len()];
        copy_embedded(&mut thing, self.source, map);
        let name = name_of(&mut thing).clone();
        let list = list_of(map);
        let names: Vec<String> = list.iter_mut().map(|own| name_of(own).clone()).collect();
        // An earlier paste may have kept it under a name with a number.
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let twin = (0..list.len()).find(|&index| {
            names[index].starts_with(stem) && {
                let mut renamed = thing.clone();
                name_of(&mut renamed).clone_from(&names[index]);
                let is_free = !names.contains(&name);
                renamed == list[index] && (names[index] == name || !is_free)
            }
        });
        let namesake = names.iter().position(|own| *own == name).filter(|_| twin.is_none());
        if namesake.is_some() {
            self.clashes.push((kind, name.clone()));
        }
        let index = match (twin, namesake, self.on_clash) {
            (Some(index), ..) => index,
            (_, Some(index), OnClash::UseExisting) => {
                map.patterns.truncate(embedded_counts[0]);
                map.images.truncate(embedded_counts[1]);
                index
            }
            (_, Some(index), OnClash::Replace) => {
                list[index] = thing;
                index
            }
            _ => {
                let wanted =
                    if namesake.is_some() && name.is_empty() { kind.noun() } else { &name };
                *name_of(&mut thing) = unused_name(wanted, names.iter().map(String::as_str));
                list.push(thing);
                list.len() - 1
            }
        };
        self.adopted.insert((kind, old_index), index);
        index
    }

    /// Returns the new index of a tileset.
    pub fn tileset(&mut self, index: usize, map: &mut Map) -> Option<usize> {
        let key = (NameKind::Tileset, index);
        if let Some(&known) = self.adopted.get(&key) {
            return Some(known);
        }
        let tileset = self.source.tilesets.get(index)?;
        let image_count = map.images.len();
        let mut relinked = tileset.clone();
        copy_embedded(&mut relinked, self.source, map);
        if let Some(same) = map.tilesets.iter().position(|own| has_same_tiles(own, &relinked)) {
            self.adopted.insert(key, same);
            return Some(same);
        }
        map.images.truncate(image_count);
        Some(self.settle(key, tileset.clone(), |own| &mut own.name, |map| &mut map.tilesets, map))
    }

    fn tile(&mut self, tile: Tile, map: &mut Map) -> Tile {
        let tileset = tile.tileset().and_then(|index| self.tileset(index, map));
        tile.moved_to(tileset.filter(|&index| index < Tile::MAX_TILESETS))
    }

    /// Returns the new index of a terrain.
    pub fn terrain(&mut self, index: usize, map: &mut Map) -> Option<usize> {
        let key = (NameKind::Terrain, index);
        if let Some(&known) = self.adopted.get(&key) {
            return Some(known);
        }
        let mut terrain = self.source.terrains.get(index)?.clone();
        terrain.diagram.remap(&mut |tile| self.tile(tile, map));
        Some(self.settle(key, terrain, |own| &mut own.name, |map| &mut map.terrains, map))
    }

    /// Returns the new index of an enemy type.
    pub fn enemy_type(&mut self, index: usize, map: &mut Map) -> Option<usize> {
        let key = (NameKind::EnemyType, index);
        if let Some(&known) = self.adopted.get(&key) {
            return Some(known);
        }
        if self.unfinished.contains(&index) {
            return None;
        }
        let mut kind = self.source.enemy_types.get(index)?.clone();
        self.unfinished.push(index);
        for part in &mut kind.parts {
            self.rename_enemy_type(&mut part.kind, map);
        }
        self.unfinished.pop();
        Some(self.settle(key, kind, |own| &mut own.name, |map| &mut map.enemy_types, map))
    }

    fn rename_enemy_type(&mut self, name: &mut String, map: &mut Map) {
        let old = self.source.enemy_types.iter().position(|kind| kind.name == *name);
        if let Some(new) = old.and_then(|old| self.enemy_type(old, map)) {
            name.clone_from(&map.enemy_types[new].name);
        }
    }

    /// Returns the new index of an entity type.
    pub fn entity_type(&mut self, index: usize, map: &mut Map) -> Option<usize> {
        let key = (NameKind::EntityType, index);
        if let Some(&known) = self.adopted.get(&key) {
            return Some(known);
        }
        let mut kind = self.source.entity_types.get(index)?.clone();
        if let Role::Enemy(name) = &mut kind.role {
            self.rename_enemy_type(name, map);
        }
        Some(self.settle(key, kind, |own| &mut own.name, |map| &mut map.entity_types, map))
    }

    /// Adopts every tileset, terrain and type of the source.
    pub fn all_definitions(&mut self, map: &mut Map) {
        for index in 0..self.source.tilesets.len() {
            self.tileset(index, map);
        }
        for index in 0..self.source.terrains.len() {
            self.terrain(index, map);
        }
        for index in 0..self.source.enemy_types.len() {
            self.enemy_type(index, map);
        }
        for index in 0..self.source.entity_types.len() {
            self.entity_type(index, map);
        }
    }

    /// Returns an entity as the other map would have it.
    pub fn entity(&mut self, entity: &Entity, map: &mut Map) -> Entity {
        adopt_flags_of(entity, self.source, map);
        let mut entity = entity.clone();
        if let Some(enemy) = entity.enemy_mut() {
            self.rename_enemy_type(&mut enemy.kind, map);
        }
        if let Entity::Marker(marker) = &mut entity {
            marker.layer.take_if(|name| map.layers.iter().all(|layer| layer.name != *name));
        }
        let old = self
            .source
            .entity_types
            .iter()
            .position(|kind| Some(&*kind.name) == entity.type_name());
        if let Some(new) = old.and_then(|old| self.entity_type(old, map)) {
            entity.set_type_name(Some(map.entity_types[new].name.clone()));
        }
        entity
    }

    /// Returns a stamp as the other map would have it.
    pub fn stamp(&mut self, stamp: &Stamp, map: &mut Map) -> Stamp {
        stamp.mapped(|mut contents| {
            let terrain = contents.terrain.index().and_then(|index| self.terrain(index, map));
            contents.terrain = terrain.map_or(TerrainId::NONE, TerrainId::new);
            contents.tile = self.tile(contents.tile, map);
            contents
        })
    }

    /// Returns a layer with its rules, but with nothing on it, and no ties to the rest of its map.
    pub fn blank_layer(&mut self, layer: &Layer, map: &mut Map) -> Layer {
        let Layer { image, group, dressed_by, tiles, .. } = Layer::default();
        let mut blank = Layer { image, group, dressed_by, tiles, ..layer.clone() };
        let Some(terrain) = &mut blank.terrain else { return blank };
        terrain.cells = Default::default();
        terrain.walls = None;
        if terrain.follows.take().is_some() {
            terrain.rules.clear();
        }
        for rule in &mut terrain.rules {
            rule.tiles.remap(&mut |tile| self.tile(tile, map));
            rule.stamp.remap(&mut |tile| self.tile(tile, map));
            rule.kept.clear();
            let outside =
                if let Outside::Terrain(name) = &mut rule.outside { Some(name) } else { None };
            for name in rule
                .conditions
                .iter_mut()
                .flat_map(|condition| &mut condition.terrain)
                .chain(outside)
            {
                let old = self.source.terrain_called(name).and_then(TerrainId::index);
                if let Some(new) = old.and_then(|old| self.terrain(old, map)) {
                    name.clone_from(&map.terrains[new].name);
                }
            }
        }
        blank
    }
}
