//! The names that the fields of a form may use.

use std::collections::BTreeMap;

use crate::document::{Document, Names, bindings, flag_bindings};
use crate::editor::model::Item;
use crate::editor::model::edits::terrains::terrain_layers;
use crate::editor::preview::titles;
use crate::level::Level;
use crate::map::Entity;
use crate::pattern::Style;
use crate::schema::{NameKind, Owner};
use crate::value::Binding;

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// What expressions may name.
    pub(super) bindings: Vec<(String, Binding)>,
    names: BTreeMap<NameKind, Vec<String>>,
    /// Whether the item is part of a pattern, to which things can be added.
    pub(super) is_in_pattern: bool,
    /// The title of each of that pattern's emitters, by its number.
    pub(super) emitter_titles: Vec<String>,
    /// That pattern's styles.
    pub(super) styles: Vec<Style>,
}

impl Vocabulary {
    /// The names that an item of a document can use. `level` is that document's.
    pub fn of(item: Item, document: &Document, level: &Level) -> Self {
        let mut vocabulary = Self::default();
        if let Some(pattern) = item.pattern_slot().and_then(|slot| document.pattern(slot)) {
            let routine =
                if let Item::Routine(_, index) = item { pattern.routines.get(index) } else { None };
            vocabulary.bindings = bindings(pattern, routine, None);
            vocabulary.is_in_pattern = true;
            vocabulary.styles.clone_from(&pattern.styles);
            vocabulary.emitter_titles = pattern.tree().iter().map(titles::of_emitter).collect();
            let names = Names::of_pattern(pattern);
            for kind in [NameKind::Parameter, NameKind::Emitter, NameKind::Routine, NameKind::Tag] {
                vocabulary.add(kind, names.defined(kind, Owner::default()));
            }
        } else if let Some(map) = document.map() {
            vocabulary.bindings = flag_bindings(map, 0);
            vocabulary.add(NameKind::Flag, map.flags.iter().map(|flag| flag.name.as_str()));
            vocabulary
                .add(NameKind::EnemyType, map.enemy_types.iter().map(|kind| kind.name.as_str()));
            vocabulary
                .add(NameKind::Tileset, map.tilesets.iter().map(|tileset| tileset.name.as_str()));
            vocabulary
                .add(NameKind::EntityType, map.entity_types.iter().map(|kind| kind.name.as_str()));
            vocabulary
                .add(NameKind::Terrain, map.terrains.iter().map(|terrain| terrain.name.as_str()));
            vocabulary.add(NameKind::Group, map.groups.iter().map(|group| group.name.as_str()));
            let layers: Vec<usize> = if let Item::Layer(own) = item {
                terrain_layers(map).filter(|&index| index != own).collect()
            } else {
                (0..map.layers.len()).collect()
            };
            vocabulary
                .add(NameKind::Layer, layers.iter().map(|&index| map.layers[index].name.as_str()));
            if let Item::Entity(index) = item
                && let Some(enemy) = map.entities.get(index).and_then(|entity| entity.enemy())
            {
                let patterns = map
                    .type_of(enemy)
                    .phases
                    .iter()
                    .filter_map(|phase| level.pattern(&phase.pattern));
                let parameters = patterns.flat_map(|pattern| &pattern.parameters);
                vocabulary
                    .add(NameKind::Parameter, parameters.map(|parameter| parameter.name.as_str()));
            }
        }
        if let Some(atlas) = level.atlas() {
            vocabulary
                .add(NameKind::Room, atlas.project.rooms.iter().map(|room| room.name.as_str()));
            if let Item::Entity(index) = item
                && let Some(Entity::Region(region)) =
                    document.map().and_then(|map| map.entities.get(index))
                && let Some(room) = region.to.as_ref().and_then(|to| atlas.find_room(&to.room))
            {
                let names = atlas.rooms[room].level.map().entities.iter().map(Entity::name);
                vocabulary.add(NameKind::Marker, names.filter(|name| !name.is_empty()));
            }
        }
        vocabulary
    }

    fn add<'a>(&mut self, kind: NameKind, names: impl Iterator<Item = &'a str>) {
        let known = self.names.entry(kind).or_default();
        for name in names {
            if !known.iter().any(|other| other == name) {
                known.push(name.to_owned());
            }
        }
    }

    pub(super) fn names(&self, kind: NameKind) -> &[String] {
        self.names.get(&kind).map_or(&[], Vec::as_slice)
    }
}
