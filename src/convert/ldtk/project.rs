//! An LDtk project's definitions, and the members that all kinds of layer have.

use std::path::Path;

use serde_json::Value as Json;

use crate::convert::common::draft::{MAX_CELL_PX, MAX_COORDINATE};
use crate::convert::common::json::{LooseJson, as_number};
use crate::math::Vec2;

/// The size of a layer's cells if it does not give one.
pub const DEFAULT_GRID_PX: f32 = 16.0;

/// What a level needs of the project that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Project<'a> {
    pub path: &'a Path,
    pub definitions: &'a Json,
}

impl<'a> Project<'a> {
    /// Finds a definition in the list `layers`, `tilesets` or `entities`. One that is missing is null.
    pub fn definition(self, list: &str, uid: Option<f64>) -> &'a Json {
        let Some(uid) = uid else { return &Json::Null };
        let mut definitions = self.definitions.items(list).iter();
        definitions.find(|definition| definition.number("uid") == Some(uid)).unwrap_or(&Json::Null)
    }
}

/// Reads an array of two numbers.
pub fn point_of(value: &Json) -> Vec2 {
    let point = Vec2::from([0, 1].map(|axis| as_number(&value[axis]).unwrap_or(0.0) as f32));
    point.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE))
}

pub fn offset_px_of(layer: &Json) -> Vec2 {
    layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY")
}

/// Returns the side of a layer's cells, which are square.
pub fn grid_px_of(layer: &Json) -> f32 {
    layer.number("__gridSize").map_or(DEFAULT_GRID_PX, |side| side as f32).clamp(1.0, MAX_CELL_PX)
}
