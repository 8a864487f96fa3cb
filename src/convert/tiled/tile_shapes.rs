//! The collision shapes that are drawn on tiles.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::properties::class_of;
use super::shapes::{MAX_MARKING_COST, colliding_outlines, kind_of_object};
use crate::collision::tiles::{Cell, Flip};
use crate::convert::common::collision_sources::{CollisionSource, Origin, SourceKey};
use crate::convert::common::draft::Draft;
use crate::convert::common::json::LooseJson;
use crate::convert::common::outline::{Outline, nearest_cell};
use crate::map::{Map, Tile};
use crate::math::{Aabb, IVec2, Vec2};
use crate::schema::Choice;

/// The shapes on one tile.
#[derive(Debug)]
pub struct TileShapes {
    outlines: Vec<Outline>,
    /// The size of the tile's image, in which they are drawn.
    size_px: Vec2,
    /// What their classes and properties say that they are.
    kind: Cell,
}

impl TileShapes {
    pub fn of(tile: &Json, size_px: Vec2) -> Option<Self> {
        let objects = tile["objectgroup"].items("objects");
        let outlines: Vec<Outline> =
            objects.iter().flat_map(|object| colliding_outlines(object, size_px)).collect();
        let kind_of = |object: &Json| {
            kind_of_object(
                object,
                &format!("{} {}", class_of(object).unwrap_or_default(), object.text("name")),
            )
        };
        let kind = objects
            .iter()
            .filter_map(kind_of)
            .max_by_key(|&kind| kind != Cell::Solid)
            .unwrap_or(Cell::Solid);
        (!outlines.is_empty()).then_some(Self { outlines, size_px, kind })
    }

    /// Its outlines when the tile is flipped so, and fills an area.
    pub fn within(&self, area: Aabb, flip: Flip) -> impl Iterator<Item = Outline> {
        let placed = move |corner: Vec2| {
            area.centre() + flip.apply_to_offset(corner / self.size_px - 0.5) * area.size()
        };
        self.outlines.iter().map(move |outline| outline.mapped(placed))
    }

    /// The kind of cell that stands for them on a tile that fills its cell, and whether it does so exactly.
    fn as_cell(&self) -> (Cell, bool) {
        let fit = nearest_cell(&self.outlines, self.size_px);
        let bounds = self.outlines.iter().map(Outline::bounds).fold(Aabb::NOTHING, Aabb::union);
        // A line along the tile covers nothing, and is a ledge.
        let is_ledge = fit.cell == Cell::Empty && bounds.size().x >= self.size_px.x / 2.0;
        (if is_ledge { Cell::OneWay } else { fit.cell }, fit.is_exact)
    }
}

/// Offers the shapes on tiles as collision, with a source for each kind that they are.
pub fn add_sources(all_shapes: &BTreeMap<Tile, TileShapes>, draft: &mut Draft) {
    let map = &draft.map;
    for kind in [Cell::Solid, Cell::OneWay, Cell::Ladder, Cell::Hazard] {
        let mut filling = BTreeMap::new();
        let mut others = BTreeMap::new();
        let mut is_approximate = false;
        for (&tile, shapes) in all_shapes.iter().filter(|(_, shapes)| shapes.kind == kind) {
            let tileset = &map.tilesets[tile.tileset().unwrap_or(0)];
            if shapes.size_px * tileset.scale == map.cell_size.into() && tileset.offset == [0.0; 2]
            {
                let (cell, is_exact) = shapes.as_cell();
                is_approximate |= !is_exact;
                filling.extend((cell != Cell::Empty).then_some((tile, cell)));
            } else {
                others.insert(tile, shapes);
            }
        }
        if filling.is_empty() && others.is_empty() {
            continue;
        }
        let name = if kind == Cell::Solid {
            "shapes".to_owned()
        } else {
            format!("{} shapes", kind.variant().label.to_lowercase())
        };
        let key = SourceKey::new(Origin::TileShapes, &name, Some(kind));
        let mut source =
            CollisionSource { is_approximate, ..CollisionSource::of_tiles(key, filling, map) };
        if !others.is_empty() && !mark_as_drawn(&others, map, &mut source) {
            draft.notes.left_out(
                "the shapes of large tiles beyond the first 500 million cells that they cover",
            );
        }
        draft.collision_sources.push(source);
    }
}

/// Marks the shapes of tiles that do not fill just their cell, where those are drawn. Returns whether all were.
fn mark_as_drawn(
    tiles: &BTreeMap<Tile, &TileShapes>,
    map: &Map,
    source: &mut CollisionSource,
) -> bool {
    let cell_size = Vec2::from(map.cell_size);
    let mut cost = 0;
    'layers: for layer in &map.layers {
        for (place, tile) in layer.tiles.0.all_occupied() {
            let Some(shapes) = tiles.get(&tile.unflipped()) else { continue };
            let tileset = &map.tilesets[tile.tileset().unwrap_or(0)];
            let size_px = tile.flip().apply_to_offset(shapes.size_px).abs() * tileset.scale;
            let foot = (place + IVec2::Y).as_vec2() * cell_size
                + Vec2::from(layer.offset)
                + Vec2::from(tileset.offset);
            for outline in shapes
                .within(Aabb::between(foot, foot + size_px * Vec2::new(1.0, -1.0)), tile.flip())
            {
                cost += outline.marking_cost(cell_size, &source.cells);
                if cost > MAX_MARKING_COST {
                    break 'layers;
                }
                outline.mark(cell_size, &mut source.cells);
                source.is_approximate |= !outline.fits(cell_size);
            }
        }
    }
    source.count = source.cells.count();
    cost <= MAX_MARKING_COST
}
