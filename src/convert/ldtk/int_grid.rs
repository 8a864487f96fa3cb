//! LDtk's IntGrid layers, which hold a number in each cell, as collision sources.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::project::{Project, grid_px_of, offset_px_of};
use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::draft::Draft;
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{is_like, is_wall_like, kind_of};
use crate::math::ivec2;

/// Higher values are ignored, since each one that is used takes a grid.
const MAX_VALUE: i64 = 4096;
/// A value with such a name does not collide, even in a layer that does.
const OPEN_STEMS: [&str; 6] = ["water", "air", "empty", "floor", "void", "background"];

/// One of the values that an IntGrid's cells can have.
struct GridValue {
    number: f64,
    name: String,
    /// The kind that its name suggests, or else its layer's name.
    kind: Option<Cell>,
}

fn values_of(project: Project<'_>, layer: &Json) -> Vec<GridValue> {
    let layer_name = layer.text("__identifier");
    let layer_kind = match kind_of(layer_name) {
        None if is_like(layer_name, &["wall"]) => Some(Cell::Solid),
        kind => kind,
    };
    let definition = project.definition("layers", layer.number("layerDefUid"));
    let mut values = Vec::new();
    for (position, value) in (1..).zip(definition.items("intGridValues")) {
        // Old projects number their values by position.
        let number = value.number("value").unwrap_or(position.into());
        let name = value.text("identifier");
        let kind = match kind_of(name) {
            None if is_wall_like(name) => Some(Cell::Solid),
            None if !is_like(name, &OPEN_STEMS) => layer_kind,
            kind => kind,
        };
        let name = if name.is_empty() { format!("{layer_name} {number}") } else { name.to_owned() };
        values.push(GridValue { number, name, kind });
    }
    values
}

pub fn has_solid_value(project: Project<'_>, layer: &Json) -> bool {
    values_of(project, layer).iter().any(|value| value.kind == Some(Cell::Solid))
}

/// Adds a collision source for each value that the layer uses. In a level's only IntGrid, the value 1
/// is marked as the one to fall back on.
pub fn add_sources(project: Project<'_>, layer: &Json, is_only_grid: bool, draft: &mut Draft) {
    let mut cells_by_value = resample(layer, draft);
    let is_approximate = grid_px_of(layer) % draft.map.cell_size[0] != 0.0;
    for GridValue { number, name, kind } in values_of(project, layer) {
        let Some(cells) = cells_by_value.remove(&(number as i64)) else { continue };
        draft.collision_sources.push(CollisionSource {
            is_fallback: is_only_grid && number == 1.0 && kind.is_none(),
            is_approximate,
            ..CollisionSource::new(SourceKey::new(Origin::IntGridValue, &name, kind), cells)
        });
        if kind.is_none() {
            let what = format!("the IntGrid value {name:?}, unless it is taken for collision");
            draft.notes.left_out(what);
        }
    }
}

/// Returns the map's cells that have each value. The layer may have another cell size or an offset,
/// so each of the map's cells takes the value that lies under its centre.
fn resample(layer: &Json, draft: &mut Draft) -> BTreeMap<i64, CellGrid> {
    let values = layer.items("intGridCsv");
    let columns = (layer.number("__cWid").unwrap_or(1.0) as usize).max(1);
    let expected = columns.saturating_mul(layer.number("__cHei").unwrap_or(0.0) as usize);
    if values.len() != expected {
        draft.notes.warn(format!(
            "the layer {:?} has {} values for {expected} cells; those that fit are kept",
            layer.text("__identifier"),
            values.len()
        ));
    }

    let size = draft.map.cells.size();
    let offset_px = offset_px_of(layer);
    let grid_px = grid_px_of(layer);
    let mut grids = BTreeMap::new();
    for y in 0..size.y {
        for x in 0..size.x {
            let place = ivec2(x, y);
            let centre_px = (place.as_vec2() + 0.5) * draft.map.cell_size[0];
            let in_layer = ((centre_px - offset_px) / grid_px).floor();
            let column = in_layer.x as usize;
            if in_layer.min_element() < 0.0 || column >= columns {
                continue;
            }
            let index = (in_layer.y as usize).saturating_mul(columns).saturating_add(column);
            if let Some(value @ 1..=MAX_VALUE) = values.get(index).and_then(Json::as_i64) {
                grids.entry(value).or_insert_with(|| CellGrid::empty(size)).set(place, Cell::Solid);
            }
        }
    }
    grids
}
