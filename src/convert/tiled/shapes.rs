//! The shapes of Tiled's objects, and how those of a layer are sorted into collision sources.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{is_actor, is_wall_like, kind_of};
use crate::convert::common::outline::Outline;
use crate::map::Map;
use crate::math::{Aabb, Vec2};

/// Making an empty grid costs about as much as marking one in this many of its cells.
const CELLS_PER_UNIT_OF_COST: usize = 512;

/// Returns an object's outline, unless it has no area. `anchor` is where in its box the object's
/// position lies, from 0 to 1.
pub fn outline_of(object: &Json, anchor: Vec2) -> Option<Outline> {
    let size = object.pair("width", "height");
    let area = Aabb::between(-anchor * size, size - anchor * size);
    let corners = object.items("polygon");
    let outline = if corners.len() >= 3 {
        Outline(corners.iter().map(|corner| corner.pair("x", "y")).collect())
    } else if area.size().min_element() == 0.0 {
        return None;
    } else if object.flag("ellipse") == Some(true) {
        Outline::ellipse(area)
    } else {
        Outline::rectangle(area)
    };
    let angle_deg = object.number("rotation").unwrap_or(0.0) as f32;
    Some(outline.placed(angle_deg, object.pair("x", "y")))
}

/// An object that has an area, and so could be collision.
pub struct Shape {
    /// The index of the entity that it has become.
    pub entity: usize,
    pub outline: Outline,
    /// Its class and its name.
    pub label: String,
    /// The kind that its label or its own properties suggest.
    pub kind: Option<Cell>,
}

/// Sorts the shapes of an object layer by the source that each belongs to.
///
/// A shape whose label says something else than its layer does goes with the others of that label.
/// The rest go with the layer, except for those that seem to be actors.
pub fn group_shapes<'a>(
    shapes: &'a [Shape],
    layer_name: &'a str,
    layer_kind: Option<Cell>,
) -> BTreeMap<SourceKey<'a>, Vec<&'a Shape>> {
    // Where some are called walls, those that are called something else are not walls.
    let some_are_called_walls = shapes
        .iter()
        .any(|shape| is_wall_like(&shape.label) || kind_of(&shape.label) == Some(Cell::Solid));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for shape in shapes {
        let label = shape.label.as_str();
        let stands_apart = match shape.kind {
            Some(_) => shape.kind != layer_kind,
            None => layer_kind.is_none() && is_wall_like(label),
        };
        let could_be_wall =
            label.is_empty() || is_wall_like(label) || !(some_are_called_walls || is_actor(label));
        let key = if stands_apart {
            // "Spikes1" and "Spikes2" are one source.
            let name = if label.is_empty() { layer_name } else { label };
            SourceKey::new(Origin::Objects, name.trim_end_matches(char::is_numeric), shape.kind)
        } else if could_be_wall || shape.kind.is_some() {
            SourceKey::new(Origin::ObjectLayer, layer_name, layer_kind)
        } else {
            continue;
        };
        groups.entry(key).or_default().push(shape);
    }
    groups
}

/// Estimates how many cells [`source_of`] goes through.
pub fn marking_cost(shapes: &[&Shape], map: &Map) -> usize {
    let cell_size = Vec2::from(map.cell_size);
    let costs = shapes.iter().map(|shape| shape.outline.marking_cost(cell_size, &map.cells));
    costs.sum::<usize>() + map.cells.size().element_product() as usize / CELLS_PER_UNIT_OF_COST
}

/// Makes the source that marks the cells under these shapes.
pub fn source_of(key: SourceKey<'_>, shapes: &[&Shape], map: &Map) -> CollisionSource {
    let cell_size = Vec2::from(map.cell_size);
    let mut cells = CellGrid::empty(map.cells.size());
    for shape in shapes {
        shape.outline.mark(cell_size, &mut cells);
    }
    CollisionSource {
        is_approximate: !shapes.iter().all(|shape| shape.outline.fits(cell_size)),
        entities: shapes.iter().map(|shape| shape.entity).collect(),
        ..CollisionSource::new(key, cells)
    }
}
