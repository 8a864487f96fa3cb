//! A piece of a level: the cells, tiles, terrains and entities within a selection, apart from their map.

use super::cell_selection::CellSelection;
use super::paint::{Paint, put_down};
use super::stamp::{CellContents, Stamp};
use super::surface::{Surface, SurfaceGrid};
use crate::collision::tiles::Flip;
use crate::map::{Datum, Entity, Map, PlacedLayer, Viewpoint};
use crate::math::{Aabb, IVec2, Vec2, vec2};

/// Its positions are measured from the top left corner of the selection.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it is now.
    pub selection: CellSelection,
    pub parts: Vec<PiecePart>,
    /// Each entity, with its index on the map.
    pub entities: Vec<(usize, Entity)>,
    /// The player's start, if that is within it.
    pub start: Option<Vec2>,
}

/// What a piece has of one surface.
#[derive(Clone, Debug)]
pub struct PiecePart {
    pub surface: Surface,
    /// The surface's grid, where the selection was made.
    pub grid: SurfaceGrid,
    /// The top left corner of its first cell.
    pub corner: Vec2,
    pub stamp: Stamp,
}

/// What a selection acts on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    /// What the tools paint on, which counts unless the selection spans all layers.
    pub surface: Surface,
    pub viewpoint: Viewpoint,
}

impl Scope {
    /// Lists the surfaces with their grids. Of all layers, those that are locked or that move are left out.
    fn surfaces(self, selection: &CellSelection, map: &Map) -> Vec<(Surface, SurfaceGrid)> {
        let mut surfaces = Vec::new();
        if selection.spans_layers {
            surfaces.push(Surface::Collision);
            for (index, layer) in map.layers.iter().enumerate() {
                let placed = PlacedLayer::new(map, layer);
                if placed.is_locked() || !placed.is_fixed() {
                    continue;
                }
                if layer.terrain.is_some() && !layer.follows_another() {
                    surfaces.push(Surface::Terrain(index));
                }
                if !layer.tiles.0.is_blank() {
                    surfaces.push(Surface::Layer(index));
                }
            }
        } else if let Surface::Terrain(index) = self.surface {
            surfaces.extend([self.surface, Surface::Layer(index)]);
        } else {
            surfaces.push(self.surface);
        }
        surfaces
            .into_iter()
            .map(|surface| (surface, surface.grid_seen_from(map, self.viewpoint)))
            .collect()
    }

    /// Empties the selected cells. Entities stay.
    pub fn erase(self, selection: &CellSelection, map: &mut Map) {
        for (surface, grid) in self.surfaces(selection, map) {
            let eraser = Paint {
                carries: !selection.spans_layers,
                ..Paint::plain(surface, None, IVec2::ZERO)
            };
            eraser.apply(&selection.runs_in(grid), map);
        }
    }
}

/// Lists the indices of the entities in a selection. A wave that flies with a scrolling screen
/// belongs to a time, and not to the ground under its start.
pub fn entities_within(selection: &CellSelection, map: &Map) -> Vec<usize> {
    if !selection.spans_layers {
        return Vec::new();
    }
    let is_wave = |entity: &Entity| {
        map.scrolling().is_some()
            && entity.enemy().is_some_and(|enemy| enemy.rides_along(map.type_of(enemy)))
    };
    let is_within = |entity: &Entity| selection.contains(entity.position()) && !is_wave(entity);
    (0..map.entities.len()).filter(|&index| is_within(&map.entities[index])).collect()
}

impl Piece {
    /// Copies what is selected.
    pub fn of(selection: &CellSelection, scope: Scope, map: &Map) -> Self {
        let origin = selection.area().min;
        let mut parts = Vec::new();
        for (surface, grid) in scope.surfaces(selection, map) {
            let block = selection.block_in(grid);
            let mut cells = vec![CellContents::NONE; block.size.element_product() as usize];
            for run in selection.runs_in(grid) {
                let within = run.first - block.first;
                let start = (within.y * block.size.x + within.x) as usize;
                cells[start..][..run.length as usize].copy_from_slice(&surface.read(map, run));
            }
            let stamp = Stamp { size: block.size, cells: cells.into() };
            if !stamp.is_blank() {
                parts.push(PiecePart {
                    surface,
                    grid,
                    corner: grid.area_of(block).min - origin,
                    stamp,
                });
            }
        }
        let lifted = |index: usize| {
            let mut entity = map.entities[index].clone();
            entity.set_position(entity.position() - origin);
            (index, entity)
        };
        let start = Vec2::from(map.player.position);
        let has_start = selection.spans_layers && selection.contains(start);
        Self {
            selection: selection.clone(),
            parts,
            entities: entities_within(selection, map).into_iter().map(lifted).collect(),
            start: has_start.then(|| start - origin),
        }
    }

    /// Flips or turns it about its middle.
    pub fn flip(&mut self, flip: Flip) {
        let old_size = self.selection.area().size();
        self.selection = self.selection.flipped(flip);
        let new_size = self.selection.area().size();
        // Turning stretches a piece whose cells are not square.
        let stretch = new_size / flip.apply_to_offset(old_size).abs();
        let moved =
            |point: Vec2| flip.apply_to_offset(point - old_size / 2.0) * stretch + new_size / 2.0;
        for part in &mut self.parts {
            let far_corner = part.corner + part.stamp.size.as_vec2() * part.grid.cell_size;
            part.corner = Aabb::between(moved(part.corner), moved(far_corner)).min;
            part.stamp = part.stamp.flipped(flip);
        }
        for (_, entity) in &mut self.entities {
            entity.set_position(moved(entity.position()));
            flip_entity(entity, flip);
        }
        self.start = self.start.map(moved);
    }

    /// Puts it on a map that has its layers and its entities. Its empty cells leave the map as it is.
    pub fn put_on(&self, map: &mut Map) {
        let origin = self.selection.area().min;
        for PiecePart { surface, grid, corner, stamp } in &self.parts {
            let first = ((origin + *corner - grid.origin) / grid.cell_size).round().as_ivec2();
            put_down(*surface, stamp, first, !self.selection.spans_layers, map);
        }
        for (index, entity) in &self.entities {
            map.entities[*index].clone_from(entity);
            map.entities[*index].set_position(origin + entity.position());
        }
        if let Some(start) = self.start {
            map.player.position = (origin + start).into();
        }
    }
}

/// Flips all of an entity that is measured from its position.
fn flip_entity(entity: &mut Entity, flip: Flip) {
    // Adding zero turns -0 into 0.
    let flipped =
        |offset: [f32; 2]| <[f32; 2]>::from(flip.apply_to_offset(offset.into()) + Vec2::ZERO);
    let is_mirror = flip == Flip::HORIZONTAL;
    match entity {
        Entity::Enemy(enemy) if is_mirror => enemy.mirrored = !enemy.mirrored,
        Entity::Enemy(enemy) => {
            let handedness = vec2(enemy.handedness(), 1.0);
            for point in &mut enemy.path {
                *point = (flip.apply_to_offset(Vec2::from(*point) * handedness) * handedness
                    + Vec2::ZERO)
                    .into();
            }
        }
        Entity::Body(body) => body.velocity = flipped(body.velocity),
        Entity::Region(region) => region.size = flipped(region.size).map(f32::abs),
        Entity::Block(block) => {
            block.size = flipped(block.size).map(f32::abs);
            block.path = block.path.iter().copied().map(flipped).collect();
        }
        Entity::Marker(marker) if is_mirror && marker.entity_type.is_some() => {
            marker.mirrored = !marker.mirrored;
            marker.rotation = 0.0 - marker.rotation;
        }
        Entity::Marker(_) | Entity::Pickup(_) => {}
    }
    for property in entity.properties_mut() {
        match &mut property.value {
            Datum::Point(point) => *point = flipped(*point),
            Datum::Path(points) => *points = points.iter().copied().map(flipped).collect(),
            _ => {}
        }
    }
}
