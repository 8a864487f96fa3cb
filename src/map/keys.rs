//! Keeps each enemy's random numbers as they are when other entities come and go.

use super::Map;

/// Gives every enemy the key that its place stands for, before the places change.
pub fn pin_keys(map: &mut Map) {
    for (index, entity) in map.entities.iter_mut().enumerate() {
        if let Some(enemy) = entity.enemy_mut() {
            enemy.key = Some(enemy.key_at(index));
        }
    }
}

/// Gives the enemies from `first_new` on keys that no other has, and drops the keys that say no more
/// than a place does.
pub fn settle_keys(map: &mut Map, first_new: usize) {
    let mut highest_key = 0u32;
    for (index, entity) in map.entities.iter_mut().enumerate() {
        let Some(enemy) = entity.enemy_mut() else { continue };
        let own_place = index as u32 + 1;
        let key = if index < first_new {
            enemy.key_at(index)
        } else {
            own_place.max(highest_key.saturating_add(1))
        };
        highest_key = highest_key.max(key);
        enemy.key = (key != own_place).then_some(key);
    }
}
