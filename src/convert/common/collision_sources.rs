//! The things in a foreign map that could be its collision, and which of them are taken for it.
//!
//! Neither Tiled nor LDtk says what collides: each game has its own convention, such as a layer
//! called "Walls" or a tile property `solid`. So an importer lists every candidate, each with the
//! cells that it would mark and a kind that is guessed from its name. The designer may change the
//! kinds, and only then does [`apply`] write the collision grid. The file is never read twice.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{denies_collision, is_wall_like, kind_of, kind_of_property, truth_of};
use super::notes::Notes;
use crate::collision::tiles::{Cell, CellGrid};
use crate::map::{Datum, Layer, Map, Property, Tile};
use crate::math::Vec2;
use crate::schema::Choice;

/// At most this many tile properties and classes are offered whose names do not suggest collision.
const MAX_UNLIKELY_TILE_SOURCES: usize = 24;

/// The part of a foreign file that a collision source is. Sources are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    IntGridValue,
    ObjectLayer,
    /// The objects of one name or class in a layer.
    Objects,
    TileClass,
    TileLayer,
    TileProperty,
    /// The tiles that have collision shapes.
    TileShapes,
}

/// What the cells of one source have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceKey<'a> {
    pub origin: Origin,
    pub name: &'a str,
    /// The guessed kind as an index into [`Cell::ALL`], since cells have no order.
    kind_index: usize,
}

impl<'a> SourceKey<'a> {
    /// `kind` is `None` if the name suggests no collision.
    pub fn new(origin: Origin, name: &'a str, kind: Option<Cell>) -> Self {
        Self { origin, name, kind_index: kind.unwrap_or(Cell::Empty) as usize }
    }

    fn kind(self) -> Option<Cell> {
        match Cell::ALL[self.kind_index] {
            Cell::Empty => None,
            kind => Some(kind),
        }
    }
}

/// One thing in a foreign map that could be collision.
#[derive(Clone, Debug)]
pub struct CollisionSource {
    pub name: String,
    pub origin: Origin,
    /// The kind of cell that it is taken for. With [`Cell::Empty`] it is not used.
    pub kind: Cell,
    /// The kind that it gets if it is chosen by name alone.
    pub likely_kind: Cell,
    /// Whether it is the first to be tried if nothing is plainly solid.
    pub is_fallback: bool,
    /// Whether it is taken only because nothing better was found.
    pub is_weak: bool,
    /// Whether its shapes do not fit the cells exactly.
    pub is_approximate: bool,
    /// The cells that it marks. They are solid, unless they have a kind of their own such as a slope.
    pub cells: CellGrid,
    /// The number of cells that it marks.
    pub count: usize,
    /// The tiles that will have this collision when the designer paints with them.
    pub tiles: BTreeMap<Tile, Cell>,
    /// The indices of the entities that it replaces.
    pub entities: Vec<usize>,
}

impl CollisionSource {
    pub fn new(key: SourceKey<'_>, cells: CellGrid) -> Self {
        Self {
            name: key.name.to_owned(),
            origin: key.origin,
            kind: key.kind().unwrap_or(Cell::Empty),
            likely_kind: key.kind().unwrap_or(Cell::Solid),
            is_fallback: false,
            is_weak: false,
            is_approximate: false,
            count: cells.count(),
            cells,
            tiles: BTreeMap::new(),
            entities: Vec::new(),
        }
    }

    /// Makes the source that marks each place where one of `tiles` is painted.
    pub fn of_tiles(key: SourceKey<'_>, tiles: BTreeMap<Tile, Cell>, map: &Map) -> Self {
        let mut cells = CellGrid::empty(map.cells.size());
        let kind_of_tile = |tile: Tile| {
            tiles.get(&tile.unflipped()).map_or(Cell::Empty, |cell| cell.flipped(tile.flip()))
        };
        for layer in &map.layers {
            mark_layer(map, layer, kind_of_tile, &mut cells);
        }
        Self { tiles, ..Self::new(key, cells) }
    }

    /// Describes it for a report, as in `tile layer "Walls"`.
    pub fn title(&self) -> String {
        let origin = match self.origin {
            Origin::IntGridValue => "IntGrid value",
            Origin::ObjectLayer => "object layer",
            Origin::Objects => "objects",
            Origin::TileClass => "tile class",
            Origin::TileLayer => "tile layer",
            Origin::TileProperty => "tile property",
            Origin::TileShapes => "tiles with",
        };
        format!("{origin} {:?}", self.name)
    }

    /// Whether a tenth of the map stays free. A "Ground" that covers more is a floor seen from above.
    fn leaves_room(&self) -> bool {
        self.count * 10 <= self.cells.size().element_product() as usize * 9
    }

    /// Returns what a marked cell becomes. A slope stays one, unless the designer chose another kind.
    fn final_kind(&self, marked: Cell) -> Cell {
        if marked == Cell::Solid || self.kind != self.likely_kind { self.kind } else { marked }
    }

    fn write_to(&self, map: &mut Map) {
        for (place, marked) in self.cells.all_occupied() {
            map.cells.set(place, self.final_kind(marked));
        }
        for (index, tileset) in map.tilesets.iter_mut().enumerate() {
            for info in &mut tileset.tiles {
                if let Some(&marked) = self.tiles.get(&Tile::new(index, info.place())) {
                    info.collision = self.final_kind(marked);
                }
            }
        }
    }

    fn report(&self, notes: &mut Notes) {
        let title = self.title();
        let kind = self.kind.variant().label.to_lowercase();
        let doubt = if self.is_weak { ", a weak guess" } else { "" };
        notes.guessed(format!("{} cells are {kind} by the {title}{doubt}", self.count));
        if self.is_approximate {
            notes.approximated(format!("the shapes of the {title} do not fit the cells"));
        }
    }
}

/// Guesses a layer's kind from its name and its properties. Any other kind says more than solid does,
/// and so wins over it.
pub fn kind_of_layer(name: &str, properties: &[Property]) -> Option<Cell> {
    let by_name = match kind_of(name) {
        Some(Cell::Solid) if denies_collision(properties) => None,
        kind => kind,
    };
    let by_properties =
        properties.iter().filter_map(|property| kind_of_property(&property.name, &property.value));
    by_name.into_iter().chain(by_properties).max_by_key(|&kind| kind != Cell::Solid)
}

/// Marks the cell under the middle of each tile of a layer, with the kind that `kind_of_tile` gives.
pub fn mark_layer(
    map: &Map,
    layer: &Layer,
    kind_of_tile: impl Fn(Tile) -> Cell,
    cells: &mut CellGrid,
) {
    let layer_cell_size = map.cell_size_of(layer);
    let map_cell_size = Vec2::from(map.cell_size);
    for (place, tile) in layer.tiles.0.all_occupied() {
        let kind = kind_of_tile(tile);
        if kind != Cell::Empty {
            let centre_px = Vec2::from(layer.offset) + (place.as_vec2() + 0.5) * layer_cell_size;
            cells.set((centre_px / map_cell_size).floor().as_ivec2(), kind);
        }
    }
}

/// Makes a source for each tile property that is set, and for each tile class.
pub fn from_tile_metadata(map: &Map) -> Vec<CollisionSource> {
    let mut groups = BTreeMap::<SourceKey<'_>, BTreeMap<Tile, Cell>>::new();
    for (index, tileset) in map.tilesets.iter().enumerate() {
        for info in &tileset.tiles {
            let properties = info.properties.iter().filter_map(key_of_property);
            let classes = info.tags.iter().map(|class| key_of_class(class));
            for key in properties.chain(classes) {
                groups.entry(key).or_default().insert(Tile::new(index, info.place()), Cell::Solid);
            }
        }
    }

    let mut sources = Vec::new();
    let mut unlikely = 0;
    for (key, tiles) in groups.into_iter().rev() {
        if key.kind().is_none() {
            if unlikely == MAX_UNLIKELY_TILE_SOURCES {
                continue;
            }
            unlikely += 1;
        }
        sources.push(CollisionSource::of_tiles(key, tiles, map));
    }
    sources
}

/// Any property that is true could mean collision, except one like `walkable` that says the opposite.
fn key_of_property(Property { name, value }: &Property) -> Option<SourceKey<'_>> {
    let kind = kind_of_property(name, value);
    let collides_when_false = kind_of_property(name, &Datum::Flag(false)).is_some();
    let could_collide = kind.is_some() || (truth_of(value) == Some(true) && !collides_when_false);
    could_collide.then(|| SourceKey::new(Origin::TileProperty, name, kind))
}

fn key_of_class(class: &str) -> SourceKey<'_> {
    let kind = match kind_of(class) {
        None if is_wall_like(class) => Some(Cell::Solid),
        kind => kind,
    };
    SourceKey::new(Origin::TileClass, class, kind)
}

/// Drops the sources that mark no cell.
pub fn remove_empty(sources: &mut Vec<CollisionSource>) {
    sources.retain(|source| source.count > 0);
}

/// If no source is solid yet, takes the unused ones that are `is_likely` for solid, as a weak guess.
pub fn fall_back_on(sources: &mut [CollisionSource], is_likely: impl Fn(&CollisionSource) -> bool) {
    if sources.iter().any(|source| source.kind == Cell::Solid) {
        return;
    }
    for source in sources {
        if source.kind == Cell::Empty && source.leaves_room() && is_likely(source) {
            source.kind = Cell::Solid;
            source.is_weak = true;
        }
    }
}

/// Writes the sources that are in use into the map, and removes the entities that they replace.
pub fn apply(sources: &[CollisionSource], map: &mut Map, notes: &mut Notes) {
    let mut used: Vec<&CollisionSource> =
        sources.iter().filter(|source| source.kind != Cell::Empty).collect();
    // Solid cells come first, so that a ladder or a hazard wins where both are marked.
    used.sort_by_key(|source| source.kind != Cell::Solid);
    let mut replaced = BTreeSet::<usize>::new();
    for source in used {
        source.write_to(map);
        source.report(notes);
        replaced.extend(&source.entities);
    }
    if map.cells.is_blank() {
        notes.guessed("nothing collides");
    }
    for (index, entity) in std::mem::take(&mut map.entities).into_iter().enumerate() {
        if !replaced.contains(&index) {
            map.entities.push(entity);
        }
    }
}
