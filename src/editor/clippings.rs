//! Cells and entities as the RON text of a small map, so that they can be pasted in any other.

use super::tab::Tab;
use super::tilesets::adopt;
use super::tools::{Block, Paint, Stamp, Surface, Tool};
use crate::collision::tiles::CellGrid;
use crate::document::Document;
use crate::map::{Layer, Map};
use crate::math::{Aabb, IVec2, Vec2};

impl Tab {
    /// Of the marked cells, or else of the selected entities.
    pub fn clipping(&self) -> Option<String> {
        let map = self.document().map()?;
        let clipping = match self.marked_block() {
            Some(block) => of_cells(map, self.toolbox.surface, block),
            None => of_entities(map, &self.chosen_entities())?,
        };
        Some(Document::Map(clipping.into()).to_ron())
    }

    /// Entities land around `at`, or beside the originals. Cells become the brush. Returns what to
    /// tell the designer.
    pub fn paste_clipping(&mut self, clipping: &Map, at: Option<Vec2>) -> Option<&'static str> {
        if !clipping.entities.is_empty() {
            let area = clipping.entities.iter().fold(Aabb::NOTHING, |area, entity| {
                area.union(Aabb::between(entity.position(), entity.position()))
            });
            let by = self.snapped(at.map_or(clipping.cell_size.into(), |at| at - area.centre()));
            self.add_entities("Paste", |map| add_entities(clipping, by, map));
            return None;
        }
        let source =
            if clipping.layers.is_empty() { Surface::Collision } else { Surface::Layer(0) };
        let mut stamp = source.copy(clipping, source.lattice(clipping).whole());
        if source == Surface::Collision {
            self.toolbox.surface = source;
        } else if self.toolbox.surface == Surface::Collision {
            return Some("Those are tiles. Choose an art layer, then paste again.");
        }
        self.edit("Add a tileset", |document| {
            let map = document.map_mut()?;
            let tilesets: Vec<_> =
                (0..clipping.tilesets.len()).map(|index| adopt(clipping, index, map)).collect();
            stamp.marks = stamp
                .marks
                .iter()
                .map(|mark| super::tools::Mark {
                    tile: mark
                        .tile
                        .moved_to(mark.tile.tileset().and_then(|own| *tilesets.get(own)?)),
                    ..*mark
                })
                .collect();
            None
        });
        self.toolbox.load(stamp);
        self.toolbox.take_up(Tool::Brush);
        self.toolbox.is_random = false;
        Some("Click to put it down. X and Y flip it, and Z turns it.")
    }
}

fn of_cells(map: &Map, surface: Surface, block: Block) -> Map {
    let mut clipping = Map { cells: CellGrid::empty(block.size), ..Map::default() };
    let mut stamp: Stamp = surface.copy(map, block);
    let used: std::collections::BTreeSet<usize> =
        stamp.marks.iter().filter_map(|mark| mark.tile.tileset()).collect();
    let tilesets: std::collections::BTreeMap<usize, Option<usize>> =
        used.into_iter().map(|index| (index, adopt(map, index, &mut clipping))).collect();
    if let Surface::Layer(_) = surface {
        stamp.marks = stamp
            .marks
            .iter()
            .map(|mark| {
                mark.tile.moved_to(mark.tile.tileset().and_then(|own| tilesets[&own])).into()
            })
            .collect();
        clipping.layers.push(Layer::default());
    }
    let target = if clipping.layers.is_empty() { Surface::Collision } else { Surface::Layer(0) };
    Paint::plain(target, Some(stamp), IVec2::ZERO)
        .apply(&Block { first: IVec2::ZERO, ..block }.runs().collect::<Vec<_>>(), &mut clipping);
    clipping
}

fn of_entities(map: &Map, chosen: &[usize]) -> Option<Map> {
    let source = Map {
        entities: chosen.iter().map(|&index| map.entities[index].clone()).collect(),
        ..map.clone()
    };
    let mut clipping =
        Map { cells: CellGrid::empty(IVec2::ONE), cell_size: map.cell_size, ..Map::default() };
    add_entities(&source, Vec2::ZERO, &mut clipping);
    (!chosen.is_empty()).then_some(clipping)
}

/// With the types and embedded patterns that they need. A type that the map has by name stays as it is.
fn add_entities(source: &Map, by: Vec2, map: &mut Map) {
    for entity in &source.entities {
        if let Some(kind) = entity
            .enemy()
            .filter(|enemy| map.type_index(enemy).is_none())
            .and_then(|enemy| source.type_index(enemy))
        {
            let mut kind = source.enemy_types[kind].clone();
            for phase in &mut kind.phases {
                if let Some(pattern) = source.embedded(&phase.pattern.0) {
                    phase.pattern = map.embed(&phase.pattern.0, pattern.clone());
                }
            }
            if let Some(sprite) = &mut kind.sprite
                && let Some(png) = source.embedded_image(&sprite.image.0)
            {
                sprite.image = map.embed_image(&sprite.image.0, png.clone());
            }
            map.enemy_types.push(kind);
        }
        map.entities.push_mut(entity.clone()).set_position(entity.position() + by);
    }
}
