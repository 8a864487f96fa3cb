//! Edits of a map's entities and enemy types.

use std::collections::BTreeSet;

use super::links::PatternChoice;
use crate::map::{EnemyType, Link, Map, Phase};
use crate::math::vec2;
use crate::schema::unused_name;
use crate::value::Colour;

/// New enemy types take these in turn.
const TYPE_COLOURS: [Colour; 6] =
    [Colour::RED, Colour::YELLOW, Colour::GREEN, Colour::VIOLET, Colour::CYAN, Colour::ORANGE];

/// What the enemy tool places, or what is dragged from the library.
#[derive(Clone, Debug, PartialEq)]
pub enum EnemyChoice {
    /// An enemy type, by name.
    Type(String),
    /// A plain type that fires just this pattern.
    Pattern(PatternChoice),
}

impl EnemyChoice {
    pub fn title(&self) -> &str {
        match self {
            Self::Type(name) => name,
            Self::Pattern(choice) => choice.title().trim_end_matches(".ron"),
        }
    }

    /// Returns the name of its type, after adding that to the map if need be.
    pub fn find_or_add_type(&self, map: &mut Map) -> String {
        let pattern = match self {
            Self::Type(name) if map.enemy_types.iter().any(|kind| kind.name == *name) => {
                return name.clone();
            }
            Self::Type(_) => Link::None,
            Self::Pattern(choice) => choice.link_from(map),
        };
        // A boss or a part may fire the same pattern, but is not what was asked for.
        let parts: BTreeSet<&str> =
            map.enemy_types.iter().flat_map(|kind| &kind.parts).map(|part| &*part.kind).collect();
        for kind in &map.enemy_types {
            let is_plain = !kind.is_boss() && kind.parts.is_empty() && !parts.contains(&*kind.name);
            if is_plain && matches!(&kind.phases[..], [only] if only.pattern == pattern) {
                return kind.name.clone();
            }
        }
        let kind = EnemyType {
            name: self.title().to_owned(),
            colour: TYPE_COLOURS[map.enemy_types.len() % TYPE_COLOURS.len()],
            phases: vec![Phase { pattern, ..Phase::default() }],
            ..EnemyType::default()
        };
        let index = add_enemy_type(kind, map);
        map.enemy_types[index].name.clone()
    }
}

/// Adds a type under an unused name like its own, and returns its index.
pub fn add_enemy_type(kind: EnemyType, map: &mut Map) -> usize {
    let name = unused_name(&kind.name, map.enemy_types.iter().map(|kind| kind.name.as_str()));
    map.enemy_types.push(EnemyType { name, ..kind });
    map.enemy_types.len() - 1
}

/// Mirrors entities across the middle of the map. In a scrolling stage, an enemy is mirrored across
/// the screen that it enters.
pub fn mirror(indices: &[usize], map: &mut Map) {
    let scroll_table = map.scroll_table();
    let bounds = map.bounds();
    for &index in indices {
        let entity = &mut map.entities[index];
        let mut screen = bounds;
        if let Some(enemy) = entity.enemy_mut() {
            enemy.mirrored = !enemy.mirrored;
            if let Some(table) = &scroll_table {
                screen = table.camera_at(table.entry_clock(enemy, 0.0));
            }
        }
        let position = entity.position();
        entity.set_position(vec2((2.0 * screen.centre().x).round() - position.x, position.y));
    }
}
