//! Gives the objects of a foreign map entity types.

use super::draft::Draft;
use crate::map::{Entity, EntityType, Role};
use crate::schema::unused_name;

pub const MAX_TYPES: usize = 1000;
pub const MAX_FIELDS: usize = 200;

/// The role of a type whose placements are like this entity.
pub fn role_of(entity: &Entity, has_picture: bool) -> Role {
    match entity {
        Entity::Region(region) => Role::Region(region.kind),
        _ if has_picture => Role::Decoration,
        _ => Role::Marker,
    }
}

/// Whether a type got its name from `wanted`, perhaps with a number to tell it from another.
fn is_named_after(name: &str, wanted: &str) -> bool {
    let stem = |name: &str| {
        name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end().to_owned()
    };
    name == wanted || (name.contains(' ') && stem(name) == stem(wanted))
}

/// Adds an entity as a placement of the map's type that is like `wanted`, which is added if there is none.
/// Objects of one class that differ in their sheet or their role get a type each.
pub fn place(mut entity: Entity, mut wanted: EntityType, draft: &mut Draft) {
    let types = &mut draft.map.entity_types;
    let corner = wanted.sprite.as_ref().map(|sprite| sprite.corner);
    let is_marker = matches!(entity, Entity::Marker(_));
    let is_alike = |kind: &EntityType| {
        let mut sprite = kind.sprite.clone();
        if let Some((sprite, corner)) = sprite.as_mut().zip(corner).filter(|_| is_marker) {
            sprite.corner = corner;
        }
        kind.role == wanted.role
            && sprite == wanted.sprite
            && is_named_after(&kind.name, &wanted.name)
    };
    let wanted_sprite = wanted.sprite.clone();
    let mut index = types.iter().position(is_alike);
    if index.is_none() && types.len() < MAX_TYPES {
        wanted.name = unused_name(&wanted.name, types.iter().map(|kind| kind.name.as_str()));
        index = Some(types.len());
        types.push(wanted);
    }
    match index.map(|index| &types[index]) {
        Some(kind) => {
            entity.set_type_name(Some(kind.name.clone()));
            if let Entity::Marker(marker) = &mut entity {
                marker.picture_at = corner.filter(|_| kind.sprite != wanted_sprite);
            }
        }
        None => draft.notes.left_out(format!(
            "the types and pictures of objects after the first {MAX_TYPES} kinds"
        )),
    }
    draft.map.entities.push(entity);
}
