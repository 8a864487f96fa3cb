//! Edits of a map's entities.

use std::collections::BTreeSet;

use super::enemy_types::{TYPE_COLOURS, add_enemy_type};
use super::links::PatternChoice;
use crate::editor::support::examples::Group;
use crate::map::{Enemy, EnemyType, Entity, Link, Map, Marker, Phase};
use crate::math::{Vec2, vec2};
use crate::value::constant;

/// One volley of the template's weapon destroys a small enemy.
const SMALL_ENEMY_HIT_POINTS: f32 = 3.0;

/// What the enemy tool places, or what is dragged from the library.
#[derive(Clone, Debug, PartialEq)]
pub enum EntityChoice {
    /// An enemy type, by name.
    Type(String),
    /// A plain type that fires just this pattern.
    Pattern(PatternChoice),
    /// An entity type, by name. It need not be an enemy.
    EntityType(String),
}

impl EntityChoice {
    pub fn title(&self) -> &str {
        match self {
            Self::Type(name) | Self::EntityType(name) => name,
            Self::Pattern(choice) => choice.title().trim_end_matches(".ron"),
        }
    }

    /// Makes one at a point, after adding its type to the map if need be.
    pub fn make(&self, position: Vec2, map: &mut Map) -> Entity {
        let mut entity = Entity::Marker(Marker::default());
        if let Self::EntityType(name) = self {
            if let Some(kind) = map.entity_types.iter().find(|kind| kind.name == *name) {
                kind.conform(&mut entity);
            }
        } else {
            entity = Entity::Enemy(Enemy { kind: self.find_or_add_type(map), ..Enemy::default() });
        }
        entity.set_position(position);
        entity
    }

    /// Returns the name of its enemy type, after adding that to the map if need be.
    pub fn find_or_add_type(&self, map: &mut Map) -> String {
        let pattern = match self {
            Self::Type(name) if map.enemy_types.iter().any(|kind| kind.name == *name) => {
                return name.clone();
            }
            Self::Type(_) | Self::EntityType(_) => Link::None,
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
        let mut phase = Phase { pattern, ..Phase::default() };
        let mut small_enemies = Group::SmallEnemies.search("").into_iter();
        if small_enemies.any(|(_, example)| example.key == self.title()) {
            phase.hit_points = constant(SMALL_ENEMY_HIT_POINTS);
        }
        let kind = EnemyType {
            name: self.title().to_owned(),
            colour: TYPE_COLOURS[map.enemy_types.len() % TYPE_COLOURS.len()],
            phases: vec![phase],
            ..EnemyType::default()
        };
        let index = add_enemy_type(kind, map);
        map.enemy_types[index].name.clone()
    }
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
        if let Entity::Marker(marker) = entity
            && marker.entity_type.is_some()
        {
            marker.mirrored = !marker.mirrored;
        }
        if let Entity::Block(block) = entity {
            for [x, _] in &mut block.path {
                // Subtracting from zero gives no -0.
                *x = 0.0 - *x;
            }
        }
        let position = entity.position();
        entity.set_position(vec2((2.0 * screen.centre().x).round() - position.x, position.y));
    }
}
