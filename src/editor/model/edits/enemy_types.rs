//! Adding enemy types to a map.

use crate::map::{EnemyType, Map};
use crate::schema::unused_name;
use crate::value::Colour;

/// New enemy types and terrains take these in turn.
pub(super) const TYPE_COLOURS: [Colour; 6] =
    [Colour::RED, Colour::YELLOW, Colour::GREEN, Colour::VIOLET, Colour::CYAN, Colour::ORANGE];

/// Adds a type under an unused name like its own, and returns its index.
pub fn add_enemy_type(kind: EnemyType, map: &mut Map) -> usize {
    let name = unused_name(&kind.name, map.enemy_types.iter().map(|kind| kind.name.as_str()));
    map.enemy_types.push(EnemyType { name, ..kind });
    map.enemy_types.len() - 1
}
