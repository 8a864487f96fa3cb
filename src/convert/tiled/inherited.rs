//! The attributes that a layer shares with the groups that it is in.

use serde_json::Value as Json;

use super::properties::{class_of, colour_of, properties_of};
use crate::collision::tiles::Cell;
use crate::convert::common::collision_sources::kind_of_layer;
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::kind_of;
use crate::math::Vec2;
use crate::value::Colour;

/// A layer's attributes, combined with those of all the groups around it.
#[derive(Clone, Debug)]
pub struct Inherited {
    pub offset_px: Vec2,
    pub opacity: f32,
    pub is_visible: bool,
    pub tint: Colour,
    /// The collision that is suggested by the layer, or else by the nearest group that suggests any.
    pub kind: Option<Cell>,
}

impl Inherited {
    /// Returns what the map itself gives to its layers.
    pub fn from_map(offset_px: Vec2) -> Self {
        Self { offset_px, opacity: 1.0, is_visible: true, tint: Colour::WHITE, kind: None }
    }

    /// Returns the attributes of a layer or a group that lies within this one.
    pub fn combined_with(&self, layer: &Json) -> Self {
        let (Colour(own_tint), tint_alpha) =
            colour_of(layer.text("tintcolor")).unwrap_or((Colour::WHITE, u8::MAX));
        let own_opacity = (layer.number("opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0);
        let tint = std::array::from_fn(|channel| {
            (u16::from(own_tint[channel]) * u16::from(self.tint.0[channel]) / 255) as u8
        });
        let own_kind = kind_of_layer(layer.text("name"), &properties_of(layer))
            .or_else(|| kind_of(&class_of(layer)?));
        Self {
            offset_px: self.offset_px + layer.pair("offsetx", "offsety"),
            opacity: self.opacity * own_opacity * (f32::from(tint_alpha) / 255.0),
            is_visible: self.is_visible && layer.flag("visible").unwrap_or(true),
            tint: Colour(tint),
            kind: own_kind.or(self.kind),
        }
    }
}
