//! Parts of a map as the RON text of a small one, so that they can be pasted in any other.

use super::adoption::{Adopter, OnClash};
use super::cell_selection::CellSelection;
use super::paint::put_down;
use super::piece::{Piece, PiecePart};
use super::raster::Block;
use super::stamp::Stamp;
use super::surface::Surface;
use super::tilesets::insert_layer;
use super::waves;
use crate::collision::tiles::CellGrid;
use crate::document::Document;
use crate::editor::model::Item;
use crate::file::to_ron;
use crate::map::{Layer, Map};
use crate::math::{Aabb, IVec2, Vec2};
use crate::schema::NameKind;

fn empty_like(map: &Map, size: IVec2) -> Map {
    Map { cells: CellGrid::empty(size), cell_size: map.cell_size, ..Map::default() }
}

fn text_of(copied: Map) -> String {
    to_ron(&Document::Map(Box::new(copied)))
}

/// The text of a piece of a map, with the tilesets, terrains and types that it uses. Each of its
/// layers starts at its own offset.
pub fn copy_piece(map: &Map, piece: &Piece) -> String {
    let size = (piece.selection.area().size() / Vec2::from(map.cell_size)).ceil().as_ivec2();
    let mut copied = empty_like(map, size.clamp(IVec2::ONE, map.cells.size()));
    let mut adopter = Adopter::new(map, OnClash::KeepBoth);
    let mut last_layer = None;
    for part in &piece.parts {
        if let Some(index) = part.surface.layer()
            && last_layer.replace(index) != Some(index)
        {
            let blank = adopter.blank_layer(&map.layers[index], &mut copied);
            copied.layers.push(Layer { offset: part.corner.into(), ..blank });
        }
        let stamp = adopter.stamp(&part.stamp, &mut copied);
        let index = copied.layers.len().saturating_sub(1);
        let surface = match part.surface {
            Surface::Collision => Surface::Collision,
            Surface::Layer(_) => Surface::Layer(index),
            Surface::Terrain(_) => {
                put_down(Surface::Collision, &stamp, IVec2::ZERO, false, &mut copied);
                Surface::Terrain(index)
            }
        };
        put_down(surface, &stamp, IVec2::ZERO, false, &mut copied);
    }
    for (_, entity) in &piece.entities {
        let entity = adopter.entity(entity, &mut copied);
        copied.entities.push(entity);
    }
    text_of(copied)
}

/// Whether an item is one that [`copy_items`] can copy.
pub fn can_copy(item: Item) -> bool {
    matches!(
        item,
        Item::Entity(_)
            | Item::EnemyType(_)
            | Item::EntityType(_)
            | Item::Tileset(_)
            | Item::Terrain(_)
    )
}

/// The text of some entities, types, tilesets or terrains, with all that they need.
pub fn copy_items(map: &Map, items: &[Item]) -> String {
    let mut copied = empty_like(map, IVec2::ONE);
    let mut adopter = Adopter::new(map, OnClash::KeepBoth);
    for &item in items {
        match item {
            Item::Entity(index) => {
                let entity = adopter.entity(&map.entities[index], &mut copied);
                copied.entities.push(entity);
                None
            }
            Item::EnemyType(index) => adopter.enemy_type(index, &mut copied),
            Item::EntityType(index) => adopter.entity_type(index, &mut copied),
            Item::Tileset(index) => adopter.tileset(index, &mut copied),
            Item::Terrain(index) => adopter.terrain(index, &mut copied),
            _ => None,
        };
    }
    waves::put_on_one_screen(&mut copied, map);
    text_of(copied)
}

/// Lists the surfaces of a copied map that have anything on them.
pub fn filled_surfaces(copied: &Map) -> Vec<Surface> {
    let mut surfaces = Vec::new();
    if !copied.cells.is_blank() {
        surfaces.push(Surface::Collision);
    }
    for (index, layer) in copied.layers.iter().enumerate() {
        if layer.terrain.as_ref().is_some_and(|terrain| !terrain.cells.0.is_blank()) {
            surfaces.push(Surface::Terrain(index));
        }
        if !layer.tiles.0.is_blank() {
            surfaces.push(Surface::Layer(index));
        }
    }
    surfaces
}

/// Lists the things of a copied map whose names `map` has given to different ones.
pub fn clashes(copied: &Map, map: &Map) -> Vec<(NameKind, String)> {
    let mut adopter = Adopter::new(copied, OnClash::KeepBoth);
    adopter.all_definitions(&mut map.clone());
    adopter.clashes
}

/// Adds a copied map's tilesets, terrains and types. Returns the one that was copied for its own sake,
/// which is the last of those that need the others.
pub fn paste_definitions(adopter: &mut Adopter<'_>, copied: &Map, map: &mut Map) -> Option<Item> {
    adopter.all_definitions(map);
    let last = |count: usize| count.checked_sub(1);
    if let Some(index) = last(copied.entity_types.len()) {
        adopter.entity_type(index, map).map(Item::EntityType)
    } else if let Some(index) = last(copied.enemy_types.len()) {
        adopter.enemy_type(index, map).map(Item::EnemyType)
    } else if let Some(index) = last(copied.terrains.len()) {
        adopter.terrain(index, map).map(Item::Terrain)
    } else {
        adopter.tileset(last(copied.tilesets.len())?, map).map(Item::Tileset)
    }
}

/// One surface of a copied map as a stamp for `map`.
pub fn paste_stamp(
    adopter: &mut Adopter<'_>,
    copied: &Map,
    surface: Surface,
    map: &mut Map,
) -> Stamp {
    adopter.stamp(&surface.copy(copied, surface.grid(copied).whole()), map)
}

/// Makes a copied map a piece for `map`, with its middle at `centre`. The map gets the layers and the
/// entities that this needs, but the piece is not put on it yet.
pub fn paste_piece(adopter: &mut Adopter<'_>, copied: &Map, centre: Vec2, map: &mut Map) -> Piece {
    let grid = Surface::Collision.grid(map);
    let size = copied.cells.size();
    let first =
        Block::around(grid.cell_at(centre), size).first.min(grid.size - size).max(IVec2::ZERO);
    let selection = CellSelection::of_block(grid, Block { first, size }, true);
    let stretch = grid.cell_size / Vec2::from(copied.cell_size);

    let mut piece = Piece { selection, parts: Vec::new(), entities: Vec::new(), start: None };
    let mut last_layer: Option<[usize; 2]> = None;
    for source in filled_surfaces(copied) {
        let mut surface = Surface::Collision;
        if let Some(index) = source.layer() {
            let target = match last_layer {
                Some([from, to]) if from == index => to,
                _ => find_or_add_layer(adopter, &copied.layers[index], map),
            };
            last_layer = Some([index, target]);
            surface = if source == Surface::Terrain(index) {
                Surface::Terrain(target)
            } else {
                Surface::Layer(target)
            };
        }
        let stamp = paste_stamp(adopter, copied, source, map);
        let corner = source.grid(copied).origin * stretch;
        piece.parts.push(PiecePart { surface, grid: surface.grid(map), corner, stamp });
    }
    for entity in &copied.entities {
        let mut entity = adopter.entity(entity, map);
        entity.set_position(entity.position() * stretch);
        piece.entities.push((map.entities.len(), entity.clone()));
        map.entities.push(entity);
    }
    piece
}

/// Returns the index of the layer of the same name that can take a copied one's contents. Terrains
/// will go on any terrain layer. Failing that, a layer is added at the front.
fn find_or_add_layer(adopter: &mut Adopter<'_>, copied: &Layer, map: &mut Map) -> usize {
    let has_terrain = copied.terrain.as_ref().is_some_and(|terrain| !terrain.cells.0.is_blank());
    let fits = |index: &usize| {
        let own = &map.layers[*index];
        let takes_terrain = Surface::of_layer(map, *index) == Surface::Terrain(*index);
        own.image.is_none() && own.cell_size == copied.cell_size && (takes_terrain || !has_terrain)
    };
    let mut fitting = (0..map.layers.len()).filter(fits);
    let namesake = fitting.clone().find(|&index| map.layers[index].name == copied.name);
    match namesake.or_else(|| fitting.next().filter(|_| has_terrain)) {
        Some(index) => index,
        None => {
            let layer = adopter.blank_layer(copied, map);
            insert_layer(layer, map.layers.len(), map)
        }
    }
}

/// The middle of the entities of a copied map.
pub fn centre_of_entities(copied: &Map) -> Vec2 {
    let mut area = Aabb::NOTHING;
    for entity in &copied.entities {
        area = area.union(Aabb::between(entity.position(), entity.position()));
    }
    area.centre()
}

/// Adds the entities of a copied map, moved by `offset`.
pub fn paste_entities(adopter: &mut Adopter<'_>, copied: &Map, offset: Vec2, map: &mut Map) {
    for entity in &copied.entities {
        let adopted = adopter.entity(entity, map);
        map.entities.push_mut(adopted).set_position(entity.position() + offset);
    }
}
