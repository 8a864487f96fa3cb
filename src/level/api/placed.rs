//! What a game reads of the entities that a designer placed.

use crate::level::Level;
use crate::map::{Datum, Entity, Property};

/// An entity as the designer placed it: an enemy, a body, a pickup, a marker or a region.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "Entity")]
#[doc(alias = "MapObject")]
pub struct Placed<'a>(pub(crate) &'a Entity);

/// The value of a property that a designer gave to a map or an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue<'a> {
    /// Any text.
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
}

/// The value of the first property with this name.
pub(super) fn find_property<'a>(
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
    })
}

impl<'a> Placed<'a> {
    /// What the designer called it. It may be empty.
    pub fn name(self) -> &'a str {
        self.0.name()
    }

    /// Its centre on the map, in pixels.
    pub fn position(self) -> [f32; 2] {
        self.0.position().into()
    }

    /// For a region, its width and height.
    pub fn size(self) -> Option<[f32; 2]> {
        if let Entity::Region(region) = self.0 { Some(region.size) } else { None }
    }

    /// For an enemy, the name of its type.
    pub fn enemy_type(self) -> Option<&'a str> {
        self.0.enemy().map(|enemy| enemy.kind.as_str())
    }

    /// Whether it has this tag.
    pub fn has_tag(self, tag: &str) -> bool {
        self.0.tags().iter().any(|own| own == tag)
    }

    /// Its first property of this name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        find_property(self.0.properties(), name)
    }
}

impl Level {
    /// Everything that was placed on the map, in the designer's order.
    pub fn entities(&self) -> impl Iterator<Item = Placed<'_>> {
        self.map().entities.iter().map(Placed)
    }

    /// The map's own first property of this name.
    pub fn property(&self, name: &str) -> Option<PropertyValue<'_>> {
        find_property(&self.map().properties, name)
    }

    /// The bytes of a PNG that an export holds, by the key that its tileset names.
    pub fn image(&self, key: &str) -> Option<&[u8]> {
        self.map().embedded_image(key).map(|png| &*png.0)
    }
}
