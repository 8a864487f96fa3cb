//! The things that are placed on a map.

use super::{Block, Datum, Enemy, EntityType, Map, Property, Role};
use crate::math::{Aabb, Vec2};
use crate::schema::{Field, NameKind, choice, record};

pub(super) const NAME: Field = Field::new("Name");
pub(super) const POSITION: Field = Field::new("Position").position();
pub(super) const TAGS: Field = Field::new("Tag").items(64).section("For the game");
pub(super) const PROPERTIES: Field = Field::new("Property").items(1000);
pub(super) const AMOUNT: Field = Field::new("Amount").count(0, 1_000_000_000);
pub(super) const ENTITY_TYPE: Field =
    Field::new("Entity type").refers_to(NameKind::EntityType).optional("none", 0.0).since(2);
pub(super) const ID: Field = Field::new("Id").count(0, Datum::MAX_ENTITY_ID).hidden().since(2);
/// A field that names a flag, or none.
pub(super) const FLAG: Field = Field::new("Flag").refers_to(NameKind::Flag).since(2);
pub(super) const SETS: Field = FLAG.labelled("Turns on").optional("no flag", 0.0);

choice! {
    /// Something placed on a map.
    pub enum Entity {
        /// One enemy of a type, or a formation of them.
        Enemy(Enemy = Enemy::default()) => Field::new("Enemy"),
        /// A circle that bounces off other bodies, the player, walls and the playfield's edge.
        Body(Body = Body::default()) => Field::new("Body"),
        /// Something for the player to collect.
        Pickup(Pickup = Pickup::default()) => Field::new("Pickup"),
        /// A named point that only the game gives a meaning.
        Marker(Marker = Marker::default()) => Field::new("Marker"),
        /// A rectangle that notices the player.
        Region(Region = Region::default()) => Field::new("Region"),
        /// A box that is a wall: a moving platform or a door.
        Block(Block = Block::default()) => Field::new("Block").since(2),
    }
}

record! {
    /// A free or fixed circular body.
    pub struct Body {
        /// What it is called in the outline.
        name: String = String::new() => NAME.section("Body"),
        /// Its centre at the start.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// Its velocity at the start.
        velocity: [f32; 2] = [0.0, 0.0] => Field::new("Velocity").speed().signed(),
        /// Its size.
        radius: f32 = 12.0 => Field::new("Radius").length(),
        /// The heavier of two bodies gives less ground.
        mass: f32 = 1.0 => Field::new("Mass").number("kg", 0.001, 1e6, 0.02),
        /// The share of its speed that a bounce keeps. Of two bodies, the lower counts.
        restitution: f32 = 1.0 => Field::new("Restitution").number("×", 0.0, 1.0, 0.005),
        /// Nothing moves it, and it ignores its velocity.
        fixed: bool = false => Field::new("Fixed"),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
    }
}

record! {
    /// A pickup that lies on the map.
    pub struct Pickup {
        /// What it is called in the outline.
        name: String = String::new() => NAME.section("Pickup"),
        /// The entity type that gives it a role, a picture and fields.
        entity_type: Option<String> = None => ENTITY_TYPE,
        /// Its centre.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// What collecting it gives.
        kind: PickupKind = PickupKind::Score => Field::new("Gives"),
        /// How much of that.
        amount: u32 = 100 => AMOUNT,
        /// The flag that collecting it turns on. That makes it a key.
        sets: Option<String> = None => SETS,
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
    }
}

choice! {
    /// What collecting a pickup gives.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    pub enum PickupKind {
        /// It adds to the score.
        Score => Field::new("Score"),
        /// It adds to `power`, which the expressions of the player's weapon can use.
        Power => Field::new("Power"),
        /// The game decides, and is told when it is collected.
        Other => Field::new("The game's own"),
        /// It adds to the lives, where the rules count them.
        Life => Field::new("Lives").since(2),
        /// It adds to the bombs, where the rules have them.
        Bomb => Field::new("Bombs").since(2),
        /// It gives back hit points, where the rules count them.
        Health => Field::new("Hit points").since(2),
    }
}

record! {
    /// Pickups that a destroyed enemy leaves.
    pub struct Loot {
        /// What each gives.
        kind: PickupKind = PickupKind::Score => Field::new("Gives"),
        /// How much of that.
        amount: u32 = 10 => AMOUNT,
        /// How many there are.
        count: u32 = 1 => Field::new("Count").count(1, 100),
    }
}

record! {
    /// A point for the game.
    pub struct Marker {
        /// What the game finds it by.
        name: String = String::new() => NAME.section("Marker"),
        /// The entity type that gives it a role, a picture and fields.
        entity_type: Option<String> = None => ENTITY_TYPE,
        /// Where it is.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// Flips the picture of its type left to right.
        mirrored: bool = false => Field::new("Mirrored").since(2),
        /// Turns that picture clockwise about its pivot.
        rotation: f32 = 0.0 => Field::new("Rotation").angle().since(2),
        /// Multiplies the width and the height of that picture.
        scale: [f32; 2] = [1.0, 1.0] => Field::new("Scale").number("×", 0.001, 1000.0, 0.005).since(2),
        /// Takes that picture from another corner of the same sheet.
        picture_at: Option<[f32; 2]> = None => Field::new("Picture at").texels(0).optional("as its type", 0.0).since(2),
        /// A decoration on a layer is drawn over that layer's tiles, and is hidden, faded and moved with them.
        layer: Option<String> = None => Field::new("On layer").refers_to(NameKind::Layer).optional("over those behind", 0.0).since(2),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
    }
}

record! {
    /// A rectangle on the map. The game is told whenever the player enters one.
    pub struct Region {
        /// What the game finds it by.
        name: String = String::new() => NAME.section("Region"),
        /// The entity type that gives it a role, a picture and fields.
        entity_type: Option<String> = None => ENTITY_TYPE,
        /// Its centre.
        position: [f32; 2] = [0.0, 0.0] => POSITION,
        /// Its width and height.
        size: [f32; 2] = [32.0, 32.0] => Field::new("Size").position().at_least(0.0),
        /// What entering it does.
        kind: RegionKind = RegionKind::Checkpoint => Field::new("Does").always_written(),
        /// Where in the project an exit leads. One that leads nowhere ends the game, or the stage.
        to: Option<Destination> = None => Field::new("Leads to").optional("the end", 0.0).since(2),
        /// The flag that entering it turns on.
        sets: Option<String> = None => SETS,
        /// The flag that entering it turns off.
        clears: Option<String> = None => FLAG.labelled("Turns off").optional("no flag", 0.0),
        /// Words for the game.
        tags: Vec<String> = Vec::new() => TAGS,
        /// Named values for the game.
        properties: Vec<Property> = Vec::new() => PROPERTIES,
        /// What other entities refer to it by. With 0, none does.
        id: u32 = 0 => ID,
    }
}

record! {
    /// A place in a project.
    pub struct Destination {
        /// The room.
        room: String = String::new() => Field::new("Room").refers_to(NameKind::Room),
        /// The name of the marker or other entity at which the player arrives.
        marker: Option<String> = None => Field::new("Arrives at").refers_to(NameKind::Marker).optional("its start", 0.0),
    }
}

choice! {
    /// What entering a region does.
    #[derive(Copy)]
    pub enum RegionKind {
        /// From then on the player respawns at its centre.
        Checkpoint => Field::new("Checkpoint"),
        /// It finishes the level.
        Exit => Field::new("Exit"),
        /// It counts as a hit and respawns the player, even an invulnerable one.
        Kill => Field::new("Kill"),
        /// The game decides.
        Other => Field::new("The game's own"),
    }
}

impl Marker {
    /// The box around a picture of this size, as it scales and turns that.
    pub fn extent(&self, size: Vec2) -> Aabb {
        let half_size = size * Vec2::from(self.scale) / 2.0;
        let turn = crate::math::direction(self.rotation).abs();
        Aabb::around(
            self.position.into(),
            turn.x * half_size + turn.y * Vec2::new(half_size.y, half_size.x),
        )
    }

    /// The index of the layer that it is drawn with, given its type.
    pub fn layer_index(&self, kind: &EntityType, map: &Map) -> Option<usize> {
        let name = self.layer.as_ref().filter(|_| kind.role == Role::Decoration)?;
        map.layers.iter().position(|layer| layer.name == *name)
    }
}

impl Region {
    /// The rectangle that it covers.
    pub fn area(&self) -> Aabb {
        Aabb::around(self.position.into(), Vec2::from(self.size) / 2.0)
    }
}

/// Borrows a field that every kind of entity has.
macro_rules! common {
    ($entity:expr, $field:ident) => {
        match $entity {
            Self::Enemy(Enemy { $field, .. })
            | Self::Body(Body { $field, .. })
            | Self::Pickup(Pickup { $field, .. })
            | Self::Marker(Marker { $field, .. })
            | Self::Region(Region { $field, .. })
            | Self::Block(Block { $field, .. }) => $field,
        }
    };
}

impl Entity {
    pub fn name(&self) -> &str {
        common!(self, name)
    }

    pub fn position(&self) -> Vec2 {
        Vec2::from(*common!(self, position))
    }

    pub fn set_position(&mut self, to: Vec2) {
        // Adding zero turns -0 into 0, which is what a file should show.
        *common!(self, position) = (to + Vec2::ZERO).into();
    }

    pub fn tags(&self) -> &[String] {
        common!(self, tags)
    }

    pub fn properties(&self) -> &[Property] {
        common!(self, properties)
    }

    #[cfg(feature = "cli")]
    pub fn properties_mut(&mut self) -> &mut Vec<Property> {
        common!(self, properties)
    }

    /// What other entities refer to it by, or 0.
    pub fn id(&self) -> u32 {
        *common!(self, id)
    }

    #[cfg(feature = "cli")]
    pub fn set_id(&mut self, id: u32) {
        *common!(self, id) = id;
    }

    /// The name of its entity type, if it has one.
    pub fn type_name(&self) -> Option<&str> {
        match self {
            Self::Enemy(Enemy { entity_type, .. })
            | Self::Pickup(Pickup { entity_type, .. })
            | Self::Marker(Marker { entity_type, .. })
            | Self::Region(Region { entity_type, .. })
            | Self::Block(Block { entity_type, .. }) => entity_type.as_deref(),
            Self::Body(_) => None,
        }
    }

    /// Gives it an entity type, unless it is a body.
    pub fn set_type_name(&mut self, name: Option<String>) {
        match self {
            Self::Enemy(Enemy { entity_type, .. })
            | Self::Pickup(Pickup { entity_type, .. })
            | Self::Marker(Marker { entity_type, .. })
            | Self::Region(Region { entity_type, .. })
            | Self::Block(Block { entity_type, .. }) => *entity_type = name,
            Self::Body(_) => {}
        }
    }

    /// The width and height of a region or a block.
    pub fn size(&self) -> Option<[f32; 2]> {
        match self {
            Self::Region(Region { size, .. }) | Self::Block(Block { size, .. }) => Some(*size),
            _ => None,
        }
    }

    /// Resizes a region or a block. Any other entity stays as it is.
    #[cfg(feature = "cli")]
    pub fn set_size(&mut self, size: Vec2) {
        match self {
            Self::Region(region) => region.size = size.into(),
            Self::Block(block) => {
                block.size = size.clamp(Vec2::ONE, Vec2::splat(Field::MAX_LENGTH_PX)).into();
            }
            _ => {}
        }
    }

    /// The flag that it turns on when it is collected, entered or destroyed.
    pub fn flag_set(&self) -> Option<&String> {
        match self {
            Self::Enemy(Enemy { sets, .. })
            | Self::Pickup(Pickup { sets, .. })
            | Self::Region(Region { sets, .. }) => sets.as_ref(),
            _ => None,
        }
    }

    /// The flags that it turns on or off.
    #[cfg(feature = "cli")]
    pub fn flags_switched(&self) -> impl Iterator<Item = &String> {
        let cleared = if let Self::Region(region) = self { region.clears.as_ref() } else { None };
        self.flag_set().into_iter().chain(cleared)
    }

    /// The flags that decide whether it is there, or moves.
    #[cfg(feature = "cli")]
    pub fn flags_read(&self) -> impl Iterator<Item = &String> {
        let names = match self {
            Self::Block(block) => [&block.opens_with, &block.closes_with, &block.moves_with],
            Self::Enemy(enemy) => [&enemy.waits_for, &enemy.unless, &None],
            _ => [&None; 3],
        };
        names.into_iter().flatten()
    }

    pub fn is_mirrored(&self) -> bool {
        matches!(
            self,
            Self::Enemy(Enemy { mirrored: true, .. }) | Self::Marker(Marker { mirrored: true, .. })
        )
    }

    /// Takes over the fields that every kind of entity has.
    pub fn take_identity_of(&mut self, other: &Self) {
        other.name().clone_into(common!(self, name));
        other.tags().clone_into(common!(self, tags));
        other.properties().clone_into(common!(self, properties));
        *common!(self, id) = other.id();
        self.set_position(other.position());
    }

    /// Gives it a name and properties, whatever its kind.
    #[cfg(feature = "cli")]
    pub fn describe(&mut self, name: String, properties: Vec<Property>) {
        *common!(self, name) = name;
        *common!(self, properties) = properties;
    }

    pub fn enemy(&self) -> Option<&Enemy> {
        if let Self::Enemy(enemy) = self { Some(enemy) } else { None }
    }

    #[cfg(feature = "editor")]
    pub fn enemy_mut(&mut self) -> Option<&mut Enemy> {
        if let Self::Enemy(enemy) = self { Some(enemy) } else { None }
    }
}
