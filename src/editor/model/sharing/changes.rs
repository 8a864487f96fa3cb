//! What one edit of a member has done to the shared things, and doing that to the project.

use std::collections::BTreeSet;

use super::Key;
use crate::document::{Document, Project, strip_pattern, with_tiles_of};
use crate::map::{Embedded, Map, Player, Terrain, Tileset};
use crate::schema::Shareable;

/// The shared things that an edit has changed.
#[derive(Debug, Default)]
pub struct Changes {
    /// Each by its old name, with its new one.
    pub renamed: Vec<(Key, String)>,
    pub removed: Vec<Key>,
    /// Those that are new or different, by their new names.
    pub updated: BTreeSet<Key>,
    pub has_new_player: bool,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.renamed.is_empty()
            && self.removed.is_empty()
            && self.updated.is_empty()
            && !self.has_new_player
    }

    /// Compares two states of a member, and makes the same changes in its project.
    pub fn make(before: &Document, after: &Document, project: &mut Project) -> Self {
        let mut changes = Self::default();
        match (before, after) {
            (Document::Map(old), Document::Map(new)) => changes.add_of_map(old, new, project),
            (Document::Pattern(old), Document::Pattern(new)) => {
                changes.add(&old.styles, &new.styles, &mut project.styles);
            }
            _ => {}
        }
        changes
    }

    fn add_of_map(&mut self, old: &Map, new: &Map, project: &mut Project) {
        let without_start = |player: &Player| Player {
            position: project.player.position,
            shared: false,
            ..player.clone()
        };
        let player = without_start(&new.player);
        if new.player.shared
            && player != project.player
            && (!old.player.shared || player != without_start(&old.player))
        {
            project.player = player;
            self.has_new_player = true;
        }
        self.add(&old.flags, &new.flags, &mut project.flags);
        self.add(&old.enemy_types, &new.enemy_types, &mut project.enemy_types);
        self.add(&old.entity_types, &new.entity_types, &mut project.entity_types);
        self.add(&old.images, &new.images, &mut project.images);
        self.add(
            &without_shared_styles(&old.patterns),
            &without_shared_styles(&new.patterns),
            &mut project.patterns,
        );
        for embedded in &new.patterns {
            if let Some(old_pattern) = old.embedded_pattern(&embedded.key) {
                self.add(&old_pattern.styles, &embedded.pattern.styles, &mut project.styles);
            }
        }
        self.add_of_terrains(old, new, project);
    }

    /// A terrain knows its tilesets by number, and each file numbers those in its own way.
    fn add_of_terrains(&mut self, old: &Map, new: &Map, project: &mut Project) {
        let mut former_tilesets = project.tilesets.clone();
        let mut old_tilesets = old.tilesets.clone();
        self.add(&old.tilesets, &new.tilesets, &mut project.tilesets);
        for tileset in former_tilesets.iter_mut().chain(&mut old_tilesets) {
            if let Some((_, name)) = self.renamed.iter().find(|(key, _)| *key == key_of(tileset)) {
                tileset.name.clone_from(name);
            }
        }
        let renumbered = |terrains: &[Terrain], from: &[Tileset]| -> Vec<Terrain> {
            terrains.iter().map(|terrain| with_tiles_of(terrain, from, &project.tilesets)).collect()
        };
        let mut terrains = renumbered(&project.terrains, &former_tilesets);
        self.add(
            &renumbered(&old.terrains, &old_tilesets),
            &renumbered(&new.terrains, &new.tilesets),
            &mut terrains,
        );
        // In every member, a terrain loses the tiles of a tileset that has gone. It may also have drawn
        // from a member's own tileset, which hid one that has been renamed.
        let mut former_keys = self.removed.iter().chain(self.renamed.iter().map(|(key, _)| key));
        if former_keys.any(|(kind, _)| *kind == Tileset::KIND) {
            self.updated.extend(terrains.iter().map(key_of));
        }
        project.terrains = terrains;
    }

    /// Compares two states of one list, and makes the same changes in the project's.
    fn add<T: Shareable>(&mut self, old: &[T], new: &[T], project_list: &mut Vec<T>) {
        if old == new {
            return;
        }
        for (index, thing) in old.iter().enumerate().filter(|(_, thing)| thing.is_shared()) {
            let Some(place) = project_list.iter().position(|own| own.name() == thing.name()) else {
                continue;
            };
            let is_gone = match named(new, thing.name()) {
                // One that differs is another, which hides it. One that is alike has been taken back.
                Some(now) => !now.is_shared() && now.marked(true) == *thing,
                None => true,
            };
            if !is_gone {
                continue;
            }
            let successor = new.get(index).filter(|now| {
                old.len() == new.len() && now.is_shared() && named(old, now.name()).is_none()
            });
            if let Some(now) = successor {
                project_list[place].set_name(now.name());
                self.renamed.push((key_of(thing), now.name().to_owned()));
                // A member that hid it under its old name has no copy to rename.
                self.updated.insert(key_of(now));
            } else {
                project_list.remove(place);
                self.removed.push(key_of(thing));
            }
        }
        for thing in
            new.iter().filter(|thing| thing.is_shared() && named(old, thing.name()) != Some(thing))
        {
            let unmarked = thing.marked(false);
            match project_list.iter_mut().find(|own| own.name() == thing.name()) {
                Some(own) if *own == unmarked => continue,
                Some(own) => *own = unmarked,
                None => project_list.push(unmarked),
            }
            self.updated.insert(key_of(thing));
        }
    }
}

pub(super) fn named<'a, T: Shareable>(things: &'a [T], name: &str) -> Option<&'a T> {
    things.iter().find(|thing| thing.name() == name)
}

fn key_of<T: Shareable>(thing: &T) -> Key {
    (T::KIND, thing.name().to_owned())
}

fn without_shared_styles(patterns: &[Embedded]) -> Vec<Embedded> {
    let mut patterns = patterns.to_vec();
    for embedded in &mut patterns {
        strip_pattern(&mut embedded.pattern);
    }
    patterns
}

/// The keys of a member's things that equal the project's of the same name, shared or not.
pub(super) fn alike(document: &Document, project: &Project) -> BTreeSet<Key> {
    let mut keys = BTreeSet::new();
    match document {
        Document::Pattern(pattern) => add_alike(&pattern.styles, &project.styles, &mut keys),
        Document::Map(map) => {
            add_alike(&map.flags, &project.flags, &mut keys);
            add_alike(&map.enemy_types, &project.enemy_types, &mut keys);
            add_alike(&map.entity_types, &project.entity_types, &mut keys);
            add_alike(&map.tilesets, &project.tilesets, &mut keys);
            add_alike(&map.images, &project.images, &mut keys);
            add_alike(&without_shared_styles(&map.patterns), &project.patterns, &mut keys);
            let renumbered =
                |terrain: &Terrain| with_tiles_of(terrain, &project.tilesets, &map.tilesets);
            add_alike(
                &map.terrains,
                &project.terrains.iter().map(renumbered).collect::<Vec<_>>(),
                &mut keys,
            );
            // Several patterns may each have a style of one name. It counts if all of those are alike.
            for style in &project.styles {
                let mut namesakes = map
                    .patterns
                    .iter()
                    .filter_map(|embedded| named(&embedded.pattern.styles, &style.name));
                if namesakes.all(|own| own.marked(false) == *style) {
                    keys.insert(key_of(style));
                }
            }
        }
        Document::Project(_) => {}
    }
    keys
}

fn add_alike<T: Shareable>(own: &[T], shared: &[T], keys: &mut BTreeSet<Key>) {
    keys.extend(
        own.iter()
            .filter(|thing| named(shared, thing.name()) == Some(&thing.marked(false)))
            .map(key_of),
    );
}
