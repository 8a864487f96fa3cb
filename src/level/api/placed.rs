//! What a game reads of the entities that a designer placed.

use crate::level::Level;
use crate::map::{Datum, Entity, EntityType, Map, Property, RegionKind, referenced_id};

/// An entity as the designer placed it: an enemy, a body, a pickup, a marker, a region or a block.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "Entity")]
#[doc(alias = "MapObject")]
pub struct Placed<'a> {
    pub(crate) level: &'a Level,
    /// Its index among the map's entities.
    pub(crate) index: usize,
}

/// What a placed entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlacedKind {
    /// An enemy, or a formation of them.
    Enemy,
    /// A free or a fixed circle.
    Body,
    /// Something to collect.
    Pickup,
    /// A point for the game, or a decoration.
    Marker,
    /// A moving platform or a door.
    Block,
    /// A region at whose centre the player respawns once they have entered it.
    Checkpoint,
    /// A region that finishes the level, or leads to another room.
    Exit,
    /// A region that hurts the player and sends them back.
    Kill,
    /// A region of the game's own.
    Region,
}

/// The value of a property that a designer gave to a map or an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue<'a> {
    /// Any text, or the word that was chosen from several.
    #[doc(alias = "String")]
    Text(&'a str),
    /// A number with a fraction.
    #[doc(alias = "Float")]
    Number(f32),
    /// A number without a fraction.
    #[doc(alias = "Int")]
    Whole(i32),
    /// True or false.
    #[doc(alias = "Bool")]
    Flag(bool),
    /// Red, green and blue, in sRGB.
    #[doc(alias = "Color")]
    Colour([u8; 3]),
    /// A point, measured from the position of the entity that has it.
    Point([f32; 2]),
    /// The points of a line, measured in the same way.
    Path(&'a [[f32; 2]]),
    /// The path of a file, which is empty if none was chosen. An export does not hold the file.
    File(&'a str),
    /// Another entity, by its place among [`Level::entities`]. It is `None` if that is not set or is gone.
    Entity(Option<usize>),
}

/// The value of the first property with this name.
pub(super) fn find_property<'a>(
    map: &Map,
    properties: &'a [Property],
    name: &str,
) -> Option<PropertyValue<'a>> {
    let property = properties.iter().find(|property| property.name == name)?;
    Some(match &property.value {
        Datum::Text(text) => PropertyValue::Text(text),
        Datum::Number(number) => PropertyValue::Number(*number),
        Datum::Whole(number) => PropertyValue::Whole(*number),
        Datum::Flag(flag) => PropertyValue::Flag(*flag),
        Datum::Colour(colour) => PropertyValue::Colour(colour.0),
        Datum::Choice(choice) => PropertyValue::Text(choice.word()),
        Datum::Point(point) => PropertyValue::Point(*point),
        Datum::Path(points) => PropertyValue::Path(points),
        Datum::File(link) => PropertyValue::File(link.as_str()),
        reference @ Datum::Entity(_) => {
            PropertyValue::Entity(referenced_id(reference).and_then(|id| map.entity_with_id(id)))
        }
    })
}

impl<'a> Placed<'a> {
    pub(crate) fn entity(self) -> &'a Entity {
        &self.level.map().entities[self.index]
    }

    pub(crate) fn type_index(self) -> Option<usize> {
        self.level.spawn_table().spawns[self.index].entity_type
    }

    /// Its entity type.
    pub(crate) fn definition(self) -> Option<&'a EntityType> {
        Some(&self.level.map().entity_types[self.type_index()?])
    }

    /// What it is.
    pub fn kind(self) -> PlacedKind {
        match self.entity() {
            Entity::Enemy(_) => PlacedKind::Enemy,
            Entity::Body(_) => PlacedKind::Body,
            Entity::Pickup(_) => PlacedKind::Pickup,
            Entity::Marker(_) => PlacedKind::Marker,
            Entity::Block(_) => PlacedKind::Block,
            Entity::Region(region) => match region.kind {
                RegionKind::Checkpoint => PlacedKind::Checkpoint,
                RegionKind::Exit => PlacedKind::Exit,
                RegionKind::Kill => PlacedKind::Kill,
                RegionKind::Other => PlacedKind::Region,
            },
        }
    }

    /// The name of its entity type, if it has one.
    #[doc(alias = "class")]
    pub fn entity_type(self) -> Option<&'a str> {
        self.entity().type_name()
    }

    /// The width and height that its entity type gives it.
    pub fn type_size(self) -> Option<[f32; 2]> {
        Some(self.definition()?.size)
    }

    /// Whether its [sprite](Self::sprite) is a part of the scenery, as those of decorations and regions
    /// are. A marker's is for the editor, and enemies and pickups are drawn while they live.
    pub fn is_scenery(self) -> bool {
        self.definition().is_some_and(|kind| kind.role.is_scenery())
    }

    /// The place among [`Level::layers`] of the layer that its sprite lies on. It is drawn over that
    /// layer's tiles, with the layer's tint, and moved by [`ArtLayer::lag`](crate::ArtLayer::lag).
    pub fn layer(self) -> Option<usize> {
        let Entity::Marker(marker) = self.entity() else { return None };
        marker.layer_index(self.definition()?, self.level.map())
    }

    /// What the designer called it. It may be empty.
    pub fn name(self) -> &'a str {
        self.entity().name()
    }

    /// Its centre on the map, in pixels.
    pub fn position(self) -> [f32; 2] {
        self.entity().position().into()
    }

    /// For a region or a block, its width and height.
    pub fn size(self) -> Option<[f32; 2]> {
        self.entity().size()
    }

    /// For an enemy, the name of its type.
    pub fn enemy_type(self) -> Option<&'a str> {
        self.entity().enemy().map(|enemy| enemy.kind.as_str())
    }

    /// Its tags.
    pub fn tags(self) -> impl Iterator<Item = &'a str> {
        self.entity().tags().iter().map(String::as_str)
    }

    /// Whether it has this tag.
    pub fn has_tag(self, tag: &str) -> bool {
        self.entity().tags().iter().any(|own| own == tag)
    }

    /// Its first property of this name, or else the default of that field in its entity type.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        let map = self.level.map();
        let own = find_property(map, self.entity().properties(), name);
        own.or_else(|| find_property(map, &self.definition()?.fields, name))
    }
}

impl Level {
    /// Everything that was placed on the map, in the designer's order.
    pub fn entities(&self) -> impl Iterator<Item = Placed<'_>> {
        (0..self.map().entities.len()).map(|index| Placed { level: self, index })
    }

    /// The map's own first property of this name.
    pub fn property(&self, name: &str) -> Option<PropertyValue<'_>> {
        find_property(self.map(), &self.map().properties, name)
    }

    /// The bytes of a PNG that an export holds, by the key that its tileset or its layer names.
    pub fn image(&self, key: &str) -> Option<&[u8]> {
        self.map().embedded_image(key).map(|png| &*png.0)
    }
}
