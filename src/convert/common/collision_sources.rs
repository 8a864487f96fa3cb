//! The things in a foreign map that could be its collision, and which of them are taken for it.
//!
//! Neither Tiled nor LDtk says what collides: each game has its own convention, such as a layer
//! called "Walls" or a tile property `solid`. So an importer lists every candidate, each with the
//! cells that it would mark and a kind that is guessed from its name. The designer may change the
//! kinds, and only then does [`apply`] write the collision grid. The file is never read twice.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{denies_collision, is_like, is_wall_like, kind_of, kind_of_property, truth_of};
use super::notes::Notes;
use crate::collision::tiles::{Cell, CellGrid};
use crate::map::{Datum, Layer, Map, Property, Tile};
use crate::math::Vec2;
use crate::schema::Choice;

/// At most this many tile properties and classes are offered whose names do not suggest collision.
const MAX_UNLIKELY_TILE_SOURCES: usize = 24;
/// With less than one solid cell for so many columns, there is too little to stand on.
const COLUMNS_PER_SOLID_CELL: usize = 4;

/// The part of a foreign file that a collision source is. Sources are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    IntGridValue,
    /// The placements of one of LDtk's entities.
    Entities,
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
    /// Whether it is tried, whatever its name, if too little is plainly solid.
    pub is_fallback: bool,
    /// Whether it is taken only because nothing better was found.
    pub is_weak: bool,
    /// Whether its shapes do not fit the cells exactly.
    pub is_approximate: bool,
    /// The cells that it marks. They are solid, unless they have a kind of their own such as a slope.
    pub cells: CellGrid,
    /// The number of cells that it marks.
    pub count: usize,
    /// The number of cells of the maps that it is in.
    pub area: usize,
    /// The index of the terrain that it is, which will have this collision.
    pub terrain: Option<usize>,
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
            area: cells.size().element_product() as usize,
            terrain: None,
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
            Origin::Entities => "entities",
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
        self.count * 10 <= self.area * 9
    }

    /// Returns what a marked cell becomes. A slope stays one, unless the source is taken for another kind.
    fn final_kind(&self, marked: Cell) -> Cell {
        if self.kind == Cell::Solid { marked } else { self.kind }
    }

    /// Whether another room's source is the same thing, so that one choice serves both.
    fn is_like(&self, other: &Self) -> bool {
        self.origin == other.origin
            && self.name == other.name
            && self.likely_kind == other.likely_kind
    }

    fn write_to(&self, map: &mut Map) {
        for (place, marked) in self.cells.all_occupied() {
            // A ledge of one source makes no hole in the wall of another.
            if self.kind != Cell::Solid || map.cells.get(place) != Cell::Solid {
                map.cells.set(place, self.final_kind(marked));
            }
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
        let cells = if self.count == 1 { "cell is" } else { "cells are" };
        notes.guessed(format!("{} {cells} {kind} by the {title}{doubt}", self.count));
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

    let mut sources = Vec::from_iter(unwalkable_source(map));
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

/// Where some tiles say that they are walkable and none denies it, makes a source of the cells that have
/// only other tiles.
fn unwalkable_source(map: &Map) -> Option<CollisionSource> {
    let mut walkable = BTreeSet::new();
    for (index, tileset) in map.tilesets.iter().enumerate() {
        for info in &tileset.tiles {
            for property in info.properties.iter().filter(|property| means_free(&property.name)) {
                truth_of(&property.value).filter(|&is_true| is_true)?;
                walkable.insert(Tile::new(index, info.place()));
            }
        }
    }
    walkable.first()?;
    let mut cells = CellGrid::empty(map.cells.size());
    let mut free = cells.clone();
    for layer in &map.layers {
        mark_layer(map, layer, |_| Cell::Solid, &mut cells);
        mark_layer(
            map,
            layer,
            |tile| if walkable.contains(&tile.unflipped()) { Cell::Solid } else { Cell::Empty },
            &mut free,
        );
    }
    for (place, _) in free.all_occupied() {
        cells.set(place, Cell::Empty);
    }
    Some(CollisionSource::new(
        SourceKey::new(Origin::TileProperty, "not walkable", Some(Cell::Solid)),
        cells,
    ))
}

/// Whether a property is like `walkable`, and so says the opposite of collision.
fn means_free(name: &str) -> bool {
    kind_of_property(name, &Datum::Flag(false)).is_some()
}

/// Any property that is true could mean collision, except one like `walkable` that says the opposite.
fn key_of_property(Property { name, value }: &Property) -> Option<SourceKey<'_>> {
    let kind = kind_of_property(name, value);
    let could_collide = kind.is_some() || (truth_of(value) == Some(true) && !means_free(name));
    could_collide.then(|| SourceKey::new(Origin::TileProperty, name, kind))
}

fn key_of_class(class: &str) -> SourceKey<'_> {
    let kind = match kind_of(class) {
        None if is_wall_like(class) => Some(Cell::Solid),
        kind => kind,
    };
    SourceKey::new(Origin::TileClass, class, kind)
}

/// Lists the sources of all the rooms, with those that are the same thing as one. That has the first
/// one's cells, and the count of all. Those that mark no cell anywhere are left out.
pub fn merged<'a>(sources: impl Iterator<Item = &'a CollisionSource>) -> Vec<CollisionSource> {
    let mut merged: Vec<CollisionSource> = Vec::new();
    let mut indices = BTreeMap::new();
    for source in sources {
        let key = SourceKey::new(source.origin, &source.name, Some(source.likely_kind));
        let index = *indices.entry(key).or_insert(merged.len());
        match merged.get_mut(index) {
            Some(known) => {
                known.count += source.count;
                known.area += source.area;
                known.is_approximate |= source.is_approximate;
                known.is_fallback |= source.is_fallback;
            }
            None => merged.push(source.clone()),
        }
    }
    merged.retain(|source| source.count > 0);
    merged
}

/// If too little is solid to stand on, takes the likeliest of the other sources for solid, as a weak guess.
pub fn fall_back(sources: &mut [CollisionSource]) {
    let tiers: [fn(&CollisionSource) -> bool; 3] = [
        |source| source.is_fallback && source.origin == Origin::IntGridValue,
        |source| is_wall_like(&source.name) && source.origin != Origin::Entities,
        |source| source.is_fallback,
    ];
    let columns = sources.iter().map(|source| source.cells.size().x as usize).max().unwrap_or(0);
    for is_likely in tiers {
        let solid = sources.iter().filter(|source| source.kind == Cell::Solid);
        if solid.map(|source| source.count).sum::<usize>() * COLUMNS_PER_SOLID_CELL >= columns {
            return;
        }
        for source in &mut *sources {
            if source.kind == Cell::Empty && source.leaves_room() && is_likely(source) {
                source.kind = Cell::Solid;
                source.is_weak = true;
            }
        }
    }
}

/// Takes a few solid cells that are called platforms, beside many that are not, for ledges to jump through.
pub fn find_ledges(sources: &mut [CollisionSource]) {
    const WALLS_PER_LEDGE: usize = 4;
    let is_platform = |source: &CollisionSource| {
        is_like(&source.name, &["platform"]) && kind_of(&source.name).is_none()
    };
    let walls = sources.iter().filter(|source| source.kind == Cell::Solid && !is_platform(source));
    let wall_count: usize = walls.map(|source| source.count).sum();
    for source in sources {
        if source.kind == Cell::Solid
            && is_platform(source)
            && source.count * WALLS_PER_LEDGE <= wall_count
        {
            source.kind = Cell::OneWay;
            source.is_weak = true;
        }
    }
}

/// Says what collides, and names the candidates that were passed over.
pub fn report(choices: &[CollisionSource], notes: &mut Notes) {
    const MAX_NAMED: usize = 12;
    let (used, mut passed): (Vec<&CollisionSource>, Vec<_>) =
        choices.iter().partition(|source| source.kind != Cell::Empty);
    if used.is_empty() {
        notes.guessed("nothing collides");
    }
    for source in used {
        source.report(notes);
    }
    // Any entity can be named, but few are candidates.
    passed.retain(|source| source.origin != Origin::Entities || is_wall_like(&source.name));
    let mut titles: Vec<String> =
        passed.iter().take(MAX_NAMED).map(|source| source.title()).collect();
    if passed.len() > MAX_NAMED {
        titles.push(format!("{} more", passed.len() - MAX_NAMED));
    }
    if !titles.is_empty() {
        notes.guessed(format!("these do not collide: {}", titles.join(", ")));
    }
}

/// Writes a room's sources into its map with the kinds that have been chosen, and removes the entities
/// that they replace.
pub fn apply(sources: &[CollisionSource], choices: &[CollisionSource], map: &mut Map) {
    let mut used = Vec::new();
    for source in sources {
        let Some(choice) = choices.iter().find(|choice| choice.is_like(source)) else { continue };
        if let Some(index) = source.terrain {
            map.terrains[index].collision = choice.kind;
        }
        if choice.kind != Cell::Empty {
            used.push(CollisionSource { kind: choice.kind, ..source.clone() });
        }
    }
    // A ladder or a hazard wins where a cell is also solid, but must not change how a terrain's walls look.
    used.sort_by_key(|source| {
        if source.kind == Cell::Solid { 2 * u8::from(source.terrain.is_some()) } else { 1 }
    });
    let mut replaced = BTreeSet::<usize>::new();
    for source in &used {
        source.write_to(map);
        replaced.extend(&source.entities);
    }
    for (index, entity) in std::mem::take(&mut map.entities).into_iter().enumerate() {
        if !replaced.contains(&index) || entity.id() != 0 {
            map.entities.push(entity);
        }
    }
}
