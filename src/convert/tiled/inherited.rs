//! The attributes that a layer shares with the groups that it is in.

use serde_json::Value as Json;

use super::properties::{class_of, colour_of, properties_of};
use crate::collision::tiles::Cell;
use crate::convert::common::collision_sources::kind_of_layer;
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::kind_of;
use crate::map::LayerGroup;
use crate::math::Vec2;
use crate::value::Colour;

const MAX_PARALLAX: f32 = 100.0;

/// What a layer has from itself and from the groups around it.
#[derive(Clone, Debug)]
pub struct Inherited {
    pub offset_px: Vec2,
    pub tint: Colour,
    /// The collision that is suggested by the layer, or else by the nearest group that suggests any.
    pub kind: Option<Cell>,
    /// The groups around it as one, if there are any.
    pub group: Option<LayerGroup>,
}

/// Reads the settings that layers and groups have alike. The opacity includes that of the tint.
pub fn settings_of(layer: &Json) -> LayerGroup {
    let tint_alpha = colour_of(layer.text("tintcolor")).map_or(u8::MAX, |(_, alpha)| alpha);
    let opacity = (layer.number("opacity").unwrap_or(1.0) as f32).clamp(0.0, 1.0);
    LayerGroup {
        name: layer.text("name").to_owned(),
        visible: layer.flag("visible").unwrap_or(true),
        locked: layer.flag("locked").unwrap_or(false),
        opacity: opacity * (f32::from(tint_alpha) / 255.0),
        parallax: ["parallaxx", "parallaxy"].map(|key| {
            (layer.number(key).unwrap_or(1.0) as f32).clamp(-MAX_PARALLAX, MAX_PARALLAX)
        }),
    }
}

impl Inherited {
    /// Returns what the map itself gives to its layers.
    pub fn from_map(offset_px: Vec2) -> Self {
        Self { offset_px, tint: Colour::WHITE, kind: None, group: None }
    }

    /// Returns the attributes of a layer or a group that lies within this one.
    pub fn combined_with(&self, layer: &Json) -> Self {
        let Colour(own_tint) =
            colour_of(layer.text("tintcolor")).map_or(Colour::WHITE, |(colour, _)| colour);
        let tint = std::array::from_fn(|channel| {
            (u16::from(own_tint[channel]) * u16::from(self.tint.0[channel]) / 255) as u8
        });
        let own_kind = kind_of_layer(layer.text("name"), &properties_of(layer))
            .or_else(|| kind_of(&class_of(layer)?));
        let group = if layer.text("type") == "group" {
            Some(self.around(settings_of(layer)))
        } else {
            self.group.clone()
        };
        Self {
            offset_px: self.offset_px + layer.pair("offsetx", "offsety"),
            tint: Colour(tint),
            kind: own_kind.or(self.kind),
            group,
        }
    }

    /// One group that does what the groups so far and an inner one do together.
    fn around(&self, inner: LayerGroup) -> LayerGroup {
        let Some(outer) = &self.group else { return inner };
        let parallax = Vec2::from(outer.parallax) * Vec2::from(inner.parallax);
        LayerGroup {
            name: format!("{} / {}", outer.name, inner.name),
            visible: outer.visible && inner.visible,
            locked: outer.locked || inner.locked,
            opacity: outer.opacity * inner.opacity,
            parallax: parallax.to_array().map(|factor| factor.clamp(-MAX_PARALLAX, MAX_PARALLAX)),
        }
    }

    /// Whether a layer that has these attributes is seen.
    pub fn shows(&self, layer: &Json) -> bool {
        settings_of(layer).visible && self.group.as_ref().is_none_or(|group| group.visible)
    }
}
