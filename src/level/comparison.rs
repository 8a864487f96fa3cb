//! Finds what plays differently in two levels, one of which is an edit of the other.
//!
//! Each comparison names the fields that the simulation never reads, and takes all others to count.
//! So a new field can only make an edit look larger than it is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Level;
use crate::document::anonymous;
use crate::map::{Enemy, EnemyType, Entity, Link, Map, Marker, Part, Phase, Player};
use crate::math::Aabb;
use crate::pattern::{Motion, Pattern};
use crate::schema::{Mention, NameKind, references};

/// Two levels that start alike, and what plays differently in them.
pub struct Comparison {
    pub old: Level,
    pub new: Level,
    /// For each of the old program's patterns, the index of the new one that plays just the same.
    pub patterns: Vec<Option<usize>>,
    /// The indices, in order, at which the two maps' entities differ in play, or only one has any.
    /// An enemy differs if its id, its type or one of its patterns does.
    pub changed_entities: Vec<usize>,
    /// A box around the collision cells that differ.
    pub changed_cells: Option<Aabb>,
    /// Whether all that the player fires is the same, bombs included.
    pub has_same_weapon: bool,
}

impl Comparison {
    /// Returns `None` if the two differ in something that counts from the start.
    pub fn of(old: &Level, new: &Level) -> Option<Self> {
        if !start_alike(old, new) {
            return None;
        }
        let collision_map = old.collision_map();
        let changed_cells =
            collision_map.cells.differing_block(&new.collision_map().cells).map(|[first, last]| {
                collision_map.cell_bounds(first).union(collision_map.cell_bounds(last))
            });
        // Without walls, a run does not note where its bullets have been.
        if changed_cells.is_some() && !old.has_walls() {
            return None;
        }
        let mut comparison = Self {
            old: old.clone(),
            new: new.clone(),
            patterns: match_patterns(old, new),
            changed_entities: Vec::new(),
            changed_cells,
            has_same_weapon: false,
        };
        let weapon = |level: &Level| level.pattern_index(&level.map().player.weapon);
        comparison.has_same_weapon = comparison.is_same_pattern(weapon(old), weapon(new))
            && old.map().player.rules.patterns().all(|link| {
                comparison.is_same_pattern(old.pattern_index(link), new.pattern_index(link))
            });
        comparison.changed_entities = comparison.find_changed_entities();
        Some(comparison)
    }

    /// Whether any emitter that plays the same gives its bullets another colour or size.
    pub fn restyles_bullets(&self) -> bool {
        let looks = |level, pattern: usize| {
            let program = Level::program(level);
            let emitters = &program.emitters[program.patterns[pattern].emitters.clone()];
            emitters.iter().map(|emitter| (emitter.spec.bullet.colour, &emitter.spec.bullet.size))
        };
        let mut matches = self.patterns.iter().enumerate();
        matches.any(|(old, new)| {
            new.is_some_and(|new| looks(&self.old, old).ne(looks(&self.new, new)))
        })
    }

    /// Whether an old pattern plays as a new one does, or both are missing.
    fn is_same_pattern(&self, old: Option<usize>, new: Option<usize>) -> bool {
        match old {
            Some(old) => new.is_some() && self.patterns[old] == new,
            None => new.is_none(),
        }
    }

    fn find_changed_entities(&self) -> Vec<usize> {
        let count = self.old.map().entities.len().max(self.new.map().entities.len());
        let mut compared_types = BTreeMap::new();
        (0..count).filter(|&index| !self.is_same_entity(index, &mut compared_types)).collect()
    }

    /// `compared_types` remembers the answer for each pair of an old and a new enemy type.
    fn is_same_entity(
        &self,
        index: usize,
        compared_types: &mut BTreeMap<[Option<usize>; 2], bool>,
    ) -> bool {
        let spawns = [&self.old, &self.new].map(|level| level.spawn_table().spawns.get(index));
        let [Some(old_spawn), Some(new_spawn)] = spawns else {
            return false;
        };
        let old = &self.old.map().entities[index];
        let new = &self.new.map().entities[index];
        if old_spawn.first_id != new_spawn.first_id
            || (old != new && played_part(old) != played_part(new))
        {
            return false;
        }
        let Some(old) = old.enemy() else { return true };
        let Some(new) = new.enemy() else { return true };
        let kinds = [old_spawn.kind, new_spawn.kind];
        let is_alike = || self.is_same_type(kinds) && self.has_same_parts(index);
        *compared_types.entry(kinds).or_insert_with(is_alike)
            && own_values(&self.old, old, old_spawn.kind).eq(own_values(
                &self.new,
                new,
                new_spawn.kind,
            ))
    }

    fn has_same_parts(&self, entity: usize) -> bool {
        let old = self.old.spawn_table().parts(entity);
        let new = self.new.spawn_table().parts(entity);
        old.len() == new.len()
            && old.iter().zip(new).all(|(old, new)| {
                old.parent == new.parent && self.is_same_type([old.kind, new.kind])
            })
    }

    fn is_same_type(&self, [old_kind, new_kind]: [Option<usize>; 2]) -> bool {
        let old = self.old.map().enemy_type(old_kind);
        let new = self.new.map().enemy_type(new_kind);
        let has_same_pattern = |(old, new): (&Phase, &Phase)| {
            let old_pattern = self.old.pattern_index(&old.pattern);
            self.is_same_pattern(old_pattern, self.new.pattern_index(&new.pattern))
        };
        played_part_of_type(old) == played_part_of_type(new)
            && old.phases.iter().zip(&new.phases).all(has_same_pattern)
    }
}

/// Whether two levels agree in all that is not compared piece by piece.
fn start_alike(old: &Level, new: &Level) -> bool {
    let Map {
        cell_size,
        camera,
        tunnelling,
        substeps,
        player,
        cells,
        flags,
        enemy_types: _,
        entities: _,
        patterns: _,
        version: _,
        project: _,
        name: _,
        notes: _,
        shows_collision: _,
        properties: _,
        tilesets: _,
        layers: _,
        background: _,
        parallax_origin: _,
        entity_types: _,
        terrains: _,
        stamps: _,
        groups: _,
        images: _,
    } = old.map();
    let other = new.map();
    let unarmed = |player: &Player| Player {
        weapon: Link::None,
        sprite: None,
        animations: Vec::new(),
        shared: false,
        ..player.clone()
    };
    *cell_size == other.cell_size
        && *camera == other.camera
        && *tunnelling == other.tunnelling
        && *substeps == other.substeps
        && unarmed(player) == unarmed(&other.player)
        && *flags == other.flags
        && cells.size() == other.cells.size()
        && old.collision_map().bounds == new.collision_map().bounds
        && is_in_same_world(old, new)
        && old.has_player() == new.has_player()
        && old.always_fires() == new.always_fires()
}

/// Whether two levels are the same room of projects that differ in no other, or both play alone.
fn is_in_same_world(old: &Level, new: &Level) -> bool {
    let Some(old_atlas) = old.atlas() else { return new.atlas().is_none() };
    let Some(new_atlas) = new.atlas() else { return false };
    let mut rooms = old_atlas.rooms.iter().zip(&new_atlas.rooms).enumerate();
    old.room_index() == new.room_index()
        && old_atlas.project.rooms == new_atlas.project.rooms
        && old_atlas.project.flags == new_atlas.project.flags
        && rooms.all(|(index, (before, after))| {
            index == old.room_index() || before.level.is_same(&after.level)
        })
}

/// Returns an entity without what only people and games read, and without its names for other things.
fn played_part(entity: &Entity) -> Entity {
    let mut played = entity.clone();
    played.take_identity_of(&Entity::Marker(Marker::default()));
    played.set_type_name(None);
    match &mut played {
        Entity::Marker(_) => return Entity::Marker(Marker::default()),
        Entity::Enemy(enemy) => {
            enemy.kind.clear();
            enemy.parameters.clear();
        }
        Entity::Body(_) | Entity::Pickup(_) | Entity::Region(_) | Entity::Block(_) => {}
    }
    played.set_position(entity.position());
    played
}

/// Returns an enemy type without its names, its looks and its links.
fn played_part_of_type(kind: &EnemyType) -> EnemyType {
    let EnemyType { name, hull, colour, sprite, .. } = EnemyType::default();
    let plain_phase =
        |phase: &Phase| Phase { name: String::new(), pattern: Link::None, ..phase.clone() };
    let phases = kind.phases.iter().map(plain_phase).collect();
    let parts =
        kind.parts.iter().map(|part| Part { kind: String::new(), ..part.clone() }).collect();
    EnemyType { name, hull, colour, sprite, phases, parts, shared: false, ..kind.clone() }
}

/// Lists the value that a placement gives to each parameter of each of its phases, if it gives any.
fn own_values(
    level: &Level,
    enemy: &Enemy,
    kind: Option<usize>,
) -> impl Iterator<Item = Option<f32>> {
    let phases = level.map().enemy_type(kind).phases.iter();
    let patterns = phases.filter_map(|phase| level.pattern(&phase.pattern));
    patterns.flat_map(|pattern| &pattern.parameters).map(|parameter| {
        enemy.parameters.iter().find(|own| own.name == parameter.name).map(|own| own.value)
    })
}

/// For each old pattern, finds the new one with its link or else with a link of its own, if that plays
/// just the same.
fn match_patterns(old: &Level, new: &Level) -> Vec<Option<usize>> {
    let renamed_tag = renamed_tag(old, new);
    let old_first_parameters = first_parameters(old);
    let new_first_parameters = first_parameters(new);
    let plays_alike = |old_index: usize, new_index: usize| {
        let (_, before) = &old.patterns()[old_index];
        let (_, after) = &new.patterns()[new_index];
        // A motion keeps a copy of its formulas, which know the parameters by their indices.
        let keeps_parameters = old_first_parameters[old_index] == new_first_parameters[new_index]
            || before.parameters.is_empty()
            || !has_formula_path(before);
        keeps_parameters && (before == after || differ_only_in_names(before, after, renamed_tag))
    };

    let is_new_link = |&index: &usize| old.pattern_index(&new.patterns()[index].0).is_none();
    let mut unclaimed: Vec<usize> = (0..new.patterns().len()).filter(is_new_link).collect();
    let mut matches = Vec::new();
    for (old_index, (link, _)) in old.patterns().iter().enumerate() {
        matches.push(match new.pattern_index(link) {
            Some(new_index) => plays_alike(old_index, new_index).then_some(new_index),
            // Only one is tried, so that replacing every pattern does not compare all pairs.
            None => unclaimed.pop().filter(|&new_index| plays_alike(old_index, new_index)),
        });
    }
    matches
}

/// Returns the index in the program of each pattern's first parameter.
fn first_parameters(level: &Level) -> Vec<usize> {
    let mut firsts = vec![0];
    for (_, pattern) in level.patterns() {
        firsts.push(firsts[firsts.len() - 1] + pattern.parameters.len());
    }
    firsts
}

fn has_formula_path(pattern: &Pattern) -> bool {
    let is_formula = |motion: &Motion| matches!(motion, Motion::Formula(_));
    is_formula(&pattern.motion)
        || pattern.tree().iter().any(|node| is_formula(&node.emitter.bullet.motion))
}

fn differ_only_in_names(old: &Pattern, new: &Pattern, renamed_tag: Option<[&str; 2]>) -> bool {
    let before = anonymous(old, |tag| match renamed_tag {
        Some([from, to]) if tag == from => to,
        _ => tag,
    });
    before.is_some() && before == anonymous(new, |tag| tag)
}

/// Returns a tag that only the old level has, and one that only the new has.
fn renamed_tag<'a>(old: &'a Level, new: &'a Level) -> Option<[&'a str; 2]> {
    if old.patterns() == new.patterns() {
        return None;
    }
    let old_tags = tags_of(old.patterns());
    let new_tags = tags_of(new.patterns());
    Some([old_tags.difference(&new_tags).next()?, new_tags.difference(&old_tags).next()?])
}

fn tags_of(patterns: &[(Link, Arc<Pattern>)]) -> BTreeSet<&str> {
    let references = patterns.iter().flat_map(|(_, pattern)| references(&**pattern));
    let tags = references.filter_map(|reference| match reference.mention {
        Mention::Definition(NameKind::Tag, name) | Mention::Use(NameKind::Tag, name) => Some(name),
        _ => None,
    });
    tags.collect()
}
