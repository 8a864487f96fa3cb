//! The shapes of Tiled's objects, and how those of a layer are sorted into collision sources.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::properties::properties_of;
use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::json::LooseJson;
use crate::convert::common::names::{is_actor, is_wall_like, kind_of, kind_of_property};
use crate::convert::common::outline::Outline;
use crate::map::Map;
use crate::math::{Aabb, Vec2};

/// How many cells all the shapes of a map's objects, or of its tiles, may cover together.
pub const MAX_MARKING_COST: usize = 500_000_000;
/// Making an empty grid costs about as much as marking one in this many of its cells.
const CELLS_PER_UNIT_OF_COST: usize = 512;

/// The box of an object before it is turned and moved. `anchor` is where in it the object's position
/// lies, from 0 to 1.
pub fn box_of(size: Vec2, anchor: Vec2) -> Aabb {
    Aabb::between(-anchor * size, size - anchor * size)
}

/// Turns and moves an outline from an object's own coordinates to those of its layer.
pub fn placed(outline: Outline, object: &Json) -> Outline {
    outline.placed(object.number("rotation").unwrap_or(0.0) as f32, object.pair("x", "y"))
}

pub fn points_of(object: &Json, key: &str) -> Vec<Vec2> {
    object.items(key).iter().map(|point| point.pair("x", "y")).collect()
}

/// Returns the outline of an object that shows no tile, unless it has no area.
pub fn outline_of(object: &Json) -> Option<Outline> {
    let area = box_of(object.pair("width", "height"), Vec2::ZERO);
    let corners = points_of(object, "polygon");
    let outline = if corners.len() >= 3 {
        Outline(corners)
    } else if area.size().min_element() == 0.0 || object["text"].is_object() {
        return None;
    } else if object.flag("ellipse") == Some(true) {
        Outline::ellipse(area)
    } else if object.flag("capsule") == Some(true) {
        Outline::capsule(area)
    } else {
        Outline::rectangle(area)
    };
    Some(placed(outline, object))
}

/// Returns the outlines that such an object collides with: its own, or those along its line.
pub fn colliding_outlines(object: &Json, cell_size: Vec2) -> Vec<Outline> {
    let line = placed(Outline(points_of(object, "polyline")), object);
    outline_of(object).into_iter().chain(Outline::along_line(&line.0, cell_size)).collect()
}

/// Guesses what an object collides as. The properties of its tile do not count: they are about that
/// tile in a layer, and as an object it is more likely a crate than a wall.
pub fn kind_of_object(object: &Json, label: &str) -> Option<Cell> {
    kind_of(label).or_else(|| {
        let properties = properties_of(object);
        let kinds = properties
            .iter()
            .filter_map(|property| kind_of_property(&property.name, &property.value));
        kinds.max_by_key(|&kind| kind != Cell::Solid)
    })
}

/// An object that has an area, and so could be collision.
pub struct Shape {
    /// The index of the entity that it has become, if that says no more than its cells would.
    pub entity: Option<usize>,
    pub outlines: Vec<Outline>,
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
    let costs = shapes
        .iter()
        .flat_map(|shape| &shape.outlines)
        .map(|outline| outline.marking_cost(cell_size, &map.cells));
    costs.sum::<usize>() + map.cells.size().element_product() as usize / CELLS_PER_UNIT_OF_COST
}

/// Makes the source that marks the cells under these shapes.
pub fn source_of(key: SourceKey<'_>, shapes: &[&Shape], map: &Map) -> CollisionSource {
    let cell_size = Vec2::from(map.cell_size);
    let mut cells = CellGrid::empty(map.cells.size());
    let outlines = || shapes.iter().flat_map(|shape| &shape.outlines);
    for outline in outlines() {
        outline.mark(cell_size, &mut cells);
    }
    CollisionSource {
        is_approximate: !outlines().all(|outline| outline.fits(cell_size)),
        entities: shapes.iter().filter_map(|shape| shape.entity).collect(),
        ..CollisionSource::new(key, cells)
    }
}
