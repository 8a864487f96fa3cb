//! The limits and rules of a map that concern more than one field.

use std::collections::BTreeSet;

use super::tile_rows::check_stored_cells;
use super::{Assembly, Entity, Layer, Map, Rule};
use crate::schema::{PathStep, ValidationError};

/// The limit on bodies, since in a pile each is tested against every other.
const MAX_BODIES: usize = 5000;
/// The limit on blocks, since whatever moves is tested against each.
const MAX_BLOCKS: usize = 256;
/// The limit on enemies, with every member of a formation and every part counted.
const MAX_ENEMIES: usize = 100_000;

pub(super) fn check(map: &Map) -> Result<(), ValidationError> {
    let bodies = map.entities.iter().filter(|entity| matches!(entity, Entity::Body(_)));
    check_entity_count(bodies.count(), "bodies", MAX_BODIES)?;
    let blocks = map.entities.iter().filter(|entity| matches!(entity, Entity::Block(_)));
    check_entity_count(blocks.count(), "blocks", MAX_BLOCKS)?;
    let formations = map.entities.iter().filter_map(Entity::enemy);
    let assemblies = Assembly::of_each_type(map);
    let type_indices = map.type_indices();
    let mut enemies = 0;
    for enemy in formations {
        let type_index = type_indices.get(enemy.kind.as_str());
        let part_count = type_index.map_or(0, |&index| assemblies[index].parts.len());
        enemies += enemy.count as usize * (1 + part_count);
    }
    check_entity_count(enemies, "enemies in all formations", MAX_ENEMIES)?;

    let stored_cells = map.layers.iter().map(Layer::stored_cells).sum();
    if let Err(cause) = check_stored_cells(stored_cells) {
        return Err(ValidationError { path: vec![PathStep::Key("layers")], cause });
    }

    check_rule_stamps(map)?;

    check_keys_differ("patterns", map.patterns.iter().map(|pattern| pattern.key.as_str()))?;
    check_keys_differ("images", map.images.iter().map(|image| image.key.as_str()))
}

fn check_rule_stamps(map: &Map) -> Result<(), ValidationError> {
    use PathStep::{Index, Key};
    let is_too_large = |rule: &Rule| rule.stamp.size().max_element() > Rule::MAX_STAMP_SIDE;
    for (index, layer) in map.layers.iter().enumerate() {
        if let Some(rule) = layer.rules().iter().position(is_too_large) {
            let path = vec![
                Key("layers"),
                Index(index),
                Key("terrain"),
                Key("rules"),
                Index(rule),
                Key("stamp"),
            ];
            let cause =
                format!("a rule's stamp may have at most {} tiles a side", Rule::MAX_STAMP_SIDE);
            return Err(ValidationError { path, cause });
        }
    }
    Ok(())
}

fn check_entity_count(count: usize, noun: &str, limit: usize) -> Result<(), ValidationError> {
    if count > limit {
        let cause = format!("there are {count} {noun}, and the limit is {limit}");
        return Err(ValidationError { path: vec![PathStep::Key("entities")], cause });
    }
    Ok(())
}

fn check_keys_differ<'a>(
    list: &'static str,
    keys: impl Iterator<Item = &'a str>,
) -> Result<(), ValidationError> {
    let mut seen = BTreeSet::new();
    for (index, key) in keys.enumerate() {
        if !seen.insert(key) {
            let path = vec![PathStep::Key(list), PathStep::Index(index), PathStep::Key("key")];
            let cause = format!("two {list} have the key {key:?}: rename one");
            return Err(ValidationError { path, cause });
        }
    }
    Ok(())
}
