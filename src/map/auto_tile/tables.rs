//! The tiles of each slot, from a terrain's diagram or a tileset's block.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::collision::tiles::{Cell, Flip};
use crate::map::{AutoSet, AutoTiles, Diagram, Joins, Map, Slot, Terrain, Tile, Tileset, Variants};
use crate::math::{IVec2, Vec2, ivec2};

/// The tiles of a slot and how they are flipped, unless it has none.
type Entry<'a> = Option<(Cow<'a, Variants>, Flip)>;

/// What each slot gives, with the empty ones filled from their fallbacks.
#[derive(Debug)]
pub(super) struct SlotTable<'a> {
    source: Source<'a>,
    /// The entry of each slot by its number, worked out when it is first asked for.
    entries: Vec<OnceLock<Entry<'a>>>,
}

#[derive(Debug)]
enum Source<'a> {
    Diagram(&'a Diagram),
    /// A tileset with its index, if the map has it.
    Tileset(Option<(usize, &'a Tileset)>),
}

impl<'a> SlotTable<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, entries: (0..Slot::COUNT).map(|_| OnceLock::new()).collect() }
    }

    pub fn of_terrain(terrain: &'a Terrain) -> Self {
        Self::new(Source::Diagram(&terrain.diagram))
    }

    /// The table of the tileset with this name. A full cell gets a tile of its block. Without a block,
    /// and for a shape, it is the first tile that carries that kind of collision.
    pub fn of_tileset(map: &'a Map, name: Option<&str>) -> Self {
        let mut tilesets = map.tilesets.iter().enumerate();
        Self::new(Source::Tileset(tilesets.find(|(_, tileset)| Some(&*tileset.name) == name)))
    }

    fn look_up(&self, slot: Slot) -> Entry<'a> {
        let (index, tileset) = match self.source {
            Source::Diagram(diagram) => {
                return diagram
                    .tiles_for(slot)
                    .map(|(variants, flip)| (Cow::Borrowed(variants), flip));
            }
            Source::Tileset(found) => found?,
        };
        let (place, flip) = match (slot, &tileset.auto) {
            (Slot::Full(joins), Some(auto)) => (place_in_block(auto, joins), Flip::NONE),
            (Slot::Full(_), None) => tile_carrying(Cell::Solid, tileset)?,
            (Slot::Shape(cell), _) => tile_carrying(cell, tileset)?,
        };
        Some((Cow::Owned(Variants::only(Tile::new(index, place))), flip))
    }

    /// Picks a tile for a slot. `draw` is called only if that has variants.
    #[inline]
    pub fn pick(&self, slot: Slot, draw: impl FnOnce() -> f32) -> Tile {
        match self.entries[slot.number()].get_or_init(|| self.look_up(slot)) {
            Some((variants, Flip::NONE)) => variants.pick(draw),
            Some((variants, flip)) => variants.pick(draw).flipped(*flip),
            None => Tile::NONE,
        }
    }
}

/// The place of the first tile that carries this kind of collision, and the flip that it needs for that.
fn tile_carrying(cell: Cell, tileset: &Tileset) -> Option<(IVec2, Flip)> {
    Flip::all().find_map(|flip| {
        let info = tileset.tiles.iter().find(|info| info.collision.flipped(flip) == cell)?;
        Some((info.place(), flip))
    })
}

/// The column and row in the tileset of the auto-tile with these joins.
fn place_in_block(auto: &AutoTiles, joins: Joins) -> IVec2 {
    let without_inner_corners =
        Joins::from_fn(|step| (step.x != 0 && step.y != 0) || joins.has(step));
    let fits = |&place: &IVec2| match auto.set {
        AutoSet::FortySeven => Joins::in_block_of_47(place) == Some(joins),
        AutoSet::Sixteen => place.x < 4 && Joins::in_block_of_16(place) == without_inner_corners,
    };
    let size = Joins::BLOCK_OF_47_SIZE;
    let mut places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
    let within_block = places.find(fits).unwrap_or_default();
    (Vec2::from(auto.first).as_ivec2() + within_block).min(IVec2::splat(Tile::MAX_SIDE - 1))
}
