//! Entity types: what all the placements of one kind of thing share.

use std::collections::BTreeMap;

use super::entity::{AMOUNT, NAME};
use super::{
    Block, Datum, Enemy, Entity, Map, Marker, Pickup, PickupKind, Property, Region, RegionKind,
};
use crate::pattern::Sprite;
use crate::schema::{Field, NameKind, SHARED, choice, record, shareable};

record! {
    /// A kind of thing that is placed on the map, such as a torch, a key or a door.
    pub struct EntityType {
        /// What its placements call it.
        name: String = String::new() => NAME.defines(NameKind::EntityType).section("Entity type"),
        /// What its placements are in the game. They all change with it.
        role: Role = Role::Decoration => Field::new("Role"),
        /// The width and height of a placement. That of a region or a block can be changed for each.
        size: [f32; 2] = [16.0, 16.0] => Field::new("Size").length().at_least(1.0),
        /// How it looks.
        sprite: Option<Sprite> = None => Field::new("Picture").optional("none", 0.0),
        /// The named values that each placement has, with their defaults.
        fields: Vec<Property> = Vec::new() => Field::new("Field").items(200).section("Fields"),
        /// It belongs to the project, and every room has it.
        shared: bool = false => SHARED,
    }
}

shareable!(EntityType, EntityType, name);

choice! {
    /// What the placements of an entity type are in the game.
    pub enum Role {
        /// Its picture is drawn, and it does nothing.
        Decoration => Field::new("Decoration"),
        /// A point for the game. Only the editor shows its picture.
        Marker => Field::new("Marker"),
        /// The player collects it.
        Pickup(Reward = Reward::default()) => Field::new("Pickup"),
        /// A rectangle that notices the player.
        Region(RegionKind = RegionKind::Checkpoint) => Field::new("Region"),
        /// An enemy of this enemy type.
        Enemy(String = String::new()) => Field::new("Enemy").refers_to(NameKind::EnemyType),
        /// A moving platform or a door, which its picture fills.
        Block => Field::new("Block"),
    }
}

record! {
    /// What a type of pickup gives.
    pub struct Reward {
        /// What collecting it gives.
        kind: PickupKind = PickupKind::Score => Field::new("Gives"),
        /// How much of that.
        amount: u32 = 100 => AMOUNT,
    }
}

impl Role {
    /// Whether the game shows the picture where it was placed, for as long as the level lasts.
    pub fn is_scenery(&self) -> bool {
        matches!(self, Self::Decoration | Self::Region(_))
    }
}

impl EntityType {
    /// Whether a placement is what the role says.
    fn fits(&self, entity: &Entity) -> bool {
        match (&self.role, entity) {
            (Role::Decoration | Role::Marker, Entity::Marker(_))
            | (Role::Block, Entity::Block(_)) => true,
            (Role::Pickup(reward), Entity::Pickup(pickup)) => {
                reward.kind == pickup.kind && reward.amount == pickup.amount
            }
            (Role::Region(kind), Entity::Region(region)) => *kind == region.kind,
            (Role::Enemy(kind), Entity::Enemy(enemy)) => *kind == enemy.kind,
            _ => false,
        }
    }

    /// Makes an entity a placement of this type. It keeps all that the role has a use for.
    pub fn conform(&self, entity: &mut Entity) {
        let mut changed = match (&self.role, entity.clone()) {
            (Role::Decoration | Role::Marker, Entity::Marker(old)) => Entity::Marker(old),
            (Role::Decoration | Role::Marker, old) => {
                Entity::Marker(Marker { mirrored: old.is_mirrored(), ..Marker::default() })
            }
            (&Role::Pickup(Reward { kind, amount }), old) => {
                let sets = old.flag_set().cloned();
                Entity::Pickup(Pickup { kind, amount, sets, ..Pickup::default() })
            }
            (Role::Block, Entity::Block(old)) => Entity::Block(old),
            (Role::Block, _) => Entity::Block(Block { size: self.size, ..Block::default() }),
            (&Role::Region(kind), Entity::Region(old)) => Entity::Region(Region { kind, ..old }),
            (&Role::Region(kind), _) => {
                Entity::Region(Region { kind, size: self.size, ..Region::default() })
            }
            (Role::Enemy(kind), Entity::Enemy(old)) => {
                Entity::Enemy(Enemy { kind: kind.clone(), ..old })
            }
            (Role::Enemy(kind), old) => Entity::Enemy(Enemy {
                kind: kind.clone(),
                mirrored: old.is_mirrored(),
                ..Enemy::default()
            }),
        };
        changed.take_identity_of(entity);
        changed.set_type_name(Some(self.name.clone()));
        *entity = changed;
    }
}

/// For each entity, the index of its entity type. Of two types with one name, the first counts.
pub fn entity_type_indices(map: &Map) -> impl Iterator<Item = Option<usize>> {
    let mut indices = BTreeMap::new();
    for (index, kind) in map.entity_types.iter().enumerate() {
        indices.entry(kind.name.as_str()).or_insert(index);
    }
    map.entities.iter().map(move |entity| indices.get(entity.type_name()?).copied())
}

/// Makes each placement what the role of its type says. The map is copied only if one is not.
pub fn apply_roles(map: &mut std::borrow::Cow<'_, Map>) {
    for (entity, kind) in misfits(map) {
        let Map { entities, entity_types, .. } = map.to_mut();
        entity_types[kind].conform(&mut entities[entity]);
    }
}

/// Lists the index of each entity that is not what its role says, with that of its type.
pub fn misfits(map: &Map) -> Vec<(usize, usize)> {
    if map.entity_types.is_empty() {
        return Vec::new();
    }
    let typed =
        entity_type_indices(map).enumerate().filter_map(|(entity, kind)| Some((entity, kind?)));
    typed.filter(|&(entity, kind)| !map.entity_types[kind].fits(&map.entities[entity])).collect()
}

/// Lists an entity's named values: its type's fields, each with the entity's own value if it has
/// one, and then its other properties.
#[cfg(feature = "editor")]
pub fn fields_of<'a>(
    entity: &'a Entity,
    kind: Option<&'a EntityType>,
) -> impl Iterator<Item = &'a Property> {
    let own = entity.properties();
    let defaults = kind.map_or(&[][..], |kind| &kind.fields);
    let declared =
        defaults.iter().map(|field| own.iter().find(|set| set.name == field.name).unwrap_or(field));
    declared.chain(own.iter().filter(|set| defaults.iter().all(|field| field.name != set.name)))
}

/// The id of the entity that a value refers to, if it is a reference that has been set.
pub fn referenced_id(value: &Datum) -> Option<u32> {
    match *value {
        Datum::Entity(id) if id != 0 => Some(id),
        _ => None,
    }
}
