//! Edits of entity types, of the fields of their placements, and of references between entities.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use super::enemy_types::add_enemy_type;
use crate::map::{
    Datum, EnemyType, Entity, EntityType, Map, Property, Reward, Role, misfits, referenced_id,
};
use crate::math::{StateHash, Vec2};
use crate::schema::unused_name;

/// Adds a type under an unused name like its own, and returns its index.
pub fn add_entity_type(kind: EntityType, map: &mut Map) -> usize {
    let name = unused_name(&kind.name, map.entity_types.iter().map(|own| own.name.as_str()));
    map.entity_types.push(EntityType { name, ..kind });
    map.entity_types.len() - 1
}

/// The role that an entity has as it stands. A body has none.
fn role_of(entity: &Entity) -> Option<Role> {
    Some(match entity {
        Entity::Enemy(enemy) => Role::Enemy(enemy.kind.clone()),
        Entity::Pickup(pickup) => Role::Pickup(Reward { kind: pickup.kind, amount: pickup.amount }),
        Entity::Marker(_) => Role::Marker,
        Entity::Region(region) => Role::Region(region.kind),
        Entity::Block(_) => Role::Block,
        Entity::Body(_) => return None,
    })
}

/// The word that says what an entity is: its first tag, where imports put the class, or else its name.
fn class_of(entity: &Entity) -> &str {
    entity.tags().first().map_or(entity.name(), String::as_str)
}

/// Lists the indices of the entities without a type that are of one kind with this one, itself included.
pub fn like_entities(index: usize, map: &Map) -> Vec<usize> {
    let model = &map.entities[index];
    let role = role_of(model);
    let is_like = |other: &Entity| {
        discriminant(other) == discriminant(model)
            && other.type_name().is_none()
            && class_of(other) == class_of(model)
            && role_of(other) == role
    };
    (0..map.entities.len())
        .filter(|&other| role.is_some() && is_like(&map.entities[other]))
        .collect()
}

/// Makes a type from an entity, whose properties become its fields, and gives it to all that are
/// like that entity. Returns the type's index.
pub fn make_type_of(index: usize, map: &mut Map) -> Option<usize> {
    let model = &map.entities[index];
    let name = Some(class_of(model)).filter(|class| !class.is_empty()).unwrap_or("thing");
    let mut kind = EntityType {
        name: name.to_owned(),
        role: role_of(model)?,
        fields: model.properties().to_vec(),
        ..EntityType::default()
    };
    for field in kind.fields.iter_mut().filter(|field| referenced_id(&field.value).is_some()) {
        field.value = Datum::Entity(0);
    }
    if let Some(size) = model.size() {
        kind.size = Vec2::from(size).clamp(Vec2::ONE, Vec2::splat(10_000.0)).into();
    }
    let placements = like_entities(index, map);
    let type_index = add_entity_type(kind, map);
    let kind = &map.entity_types[type_index];
    for placement in placements {
        let entity = &mut map.entities[placement];
        entity.set_type_name(Some(kind.name.clone()));
        entity.properties_mut().retain(|own| !kind.fields.contains(own));
    }
    Some(type_index)
}

/// Makes every placement what its type's role says. A type that has just become an enemy gets an enemy
/// type of its own name and size.
pub(super) fn follow_roles(map: &mut Map) {
    for index in 0..map.entity_types.len() {
        let kind = &map.entity_types[index];
        if kind.role != Role::Enemy(String::new()) {
            continue;
        }
        let name = if kind.name.is_empty() { "enemy" } else { &kind.name }.to_owned();
        if map.enemy_types.iter().all(|own| own.name != name) {
            let radius = Vec2::from(kind.size).min_element() / 2.0;
            add_enemy_type(EnemyType { name: name.clone(), radius, ..EnemyType::default() }, map);
        }
        map.entity_types[index].role = Role::Enemy(name);
    }
    for (entity, kind) in misfits(map) {
        map.entity_types[kind].conform(&mut map.entities[entity]);
    }
}

/// Leaves the placements of a type that is about to be deleted as they are, with its fields as their own.
pub fn detach(index: usize, map: &mut Map) {
    let kind = &map.entity_types[index];
    if map.entity_types.iter().filter(|own| own.name == kind.name).count() > 1 {
        return;
    }
    for entity in map.entities.iter_mut().filter(|entity| entity.type_name() == Some(&kind.name)) {
        *entity.properties_mut() = crate::map::fields_of(entity, Some(kind)).cloned().collect();
        entity.set_type_name(None);
    }
}

/// Makes markers of the types whose enemy type is about to be deleted.
pub fn detach_enemy_type(name: &str, map: &mut Map) {
    for kind in &mut map.entity_types {
        if matches!(&kind.role, Role::Enemy(own) if own == name) {
            kind.role = Role::Marker;
        }
    }
}

/// Adds a number, under an unused name.
pub fn add_field(kind: &mut EntityType) {
    let name = unused_name("field", kind.fields.iter().map(|own| own.name.as_str()));
    kind.fields.push(Property { name, value: Datum::Number(0.0) });
}

/// Renames a field of a type, and the values that its placements have for it.
pub fn rename_field(kind: usize, field: usize, name: &str, map: &mut Map) -> Result<(), String> {
    let kind = &mut map.entity_types[kind];
    let old_name = kind.fields.get(field).map(|own| own.name.clone()).unwrap_or_default();
    if old_name != name && kind.fields.iter().any(|own| own.name == name) {
        return Err(format!("another field is called \"{name}\""));
    }
    let placements =
        map.entities.iter_mut().filter(|entity| entity.type_name() == Some(&kind.name));
    for own in placements.flat_map(Entity::properties_mut).chain(kind.fields.get_mut(field)) {
        if own.name == old_name {
            name.clone_into(&mut own.name);
        }
    }
    Ok(())
}

/// Gives an entity a value of its own for a field, or with `None` takes that away.
pub fn set_value(entity: &mut Entity, name: &str, value: Option<Datum>) {
    let properties = entity.properties_mut();
    let Some(value) = value else {
        properties.retain(|own| own.name != name);
        return;
    };
    match properties.iter_mut().find(|own| own.name == name) {
        Some(own) => own.value = value,
        None => properties.push(Property { name: name.to_owned(), value }),
    }
}

/// Every id that an entity has, or refers to.
fn ids_in_use(map: &Map) -> BTreeSet<u32> {
    let properties = map.entities.iter().flat_map(Entity::properties);
    let referenced = properties.filter_map(|property| referenced_id(&property.value));
    map.entities.iter().map(Entity::id).chain(referenced).collect()
}

/// Takes an id for an entity. Ids are scattered, so that a reference which is pasted into another
/// map is most unlikely to find a stranger there.
fn new_id(entity: &Entity, taken: &mut BTreeSet<u32>) -> u32 {
    let mut hash = StateHash::default().vector(entity.position());
    loop {
        hash = hash.word(taken.len() as u64);
        let id = 1 + (hash.0 % u64::from(Datum::MAX_ENTITY_ID)) as u32;
        if taken.insert(id) {
            return id;
        }
    }
}

/// Returns the id of the entity with this index, which is given one if it has none.
pub fn id_of(index: usize, map: &mut Map) -> u32 {
    if map.entities[index].id() == 0 {
        let id = new_id(&map.entities[index], &mut ids_in_use(map));
        map.entities[index].set_id(id);
    }
    map.entities[index].id()
}

/// Gives the entities from `first_new` on ids of their own, if they are copies of earlier ones. Their
/// references to each other follow.
pub fn settle_ids(map: &mut Map, first_new: usize) {
    if map.entities[first_new..].iter().all(|entity| entity.id() == 0) {
        return;
    }
    let old_ids: BTreeSet<u32> = map.entities[..first_new].iter().map(Entity::id).collect();
    let mut taken = ids_in_use(map);
    let mut new_ids = BTreeMap::new();
    let copies = &mut map.entities[first_new..];
    for entity in
        copies.iter_mut().filter(|entity| entity.id() != 0 && old_ids.contains(&entity.id()))
    {
        let id = new_id(entity, &mut taken);
        new_ids.insert(entity.id(), id);
        entity.set_id(id);
    }
    for property in copies.iter_mut().flat_map(Entity::properties_mut) {
        if let Some(&id) = referenced_id(&property.value).and_then(|old| new_ids.get(&old)) {
            property.value = Datum::Entity(id);
        }
    }
}
