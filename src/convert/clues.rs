//! The things in a foreign map that could be its collision, and which of them are taken for it.

use std::collections::{BTreeMap, BTreeSet};

use super::import::{Note, Notes};
use super::names::{is_wall_like, kind_of, kind_of_property, truth_of};
use crate::collision::tiles::{Cell, CellGrid};
use crate::map::{Layer, Map, Property, Tile};
use crate::math::Vec2;
use crate::schema::Choice;

/// More than this many tile properties and classes are not offered, unless their names suggest it.
const MAX_IDLE_TILE_CLUES: usize = 24;

#[derive(Clone, Debug)]
pub struct Clue {
    pub name: String,
    /// Such as "tile layer".
    pub what: &'static str,
    /// What it is taken for. Empty for nothing.
    pub kind: Cell,
    /// What it would be if it were chosen.
    pub likely_kind: Cell,
    /// It is taken only because nothing better was found.
    pub is_weak: bool,
    pub is_approximate: bool,
    /// Solid, unless a cell has a kind of its own, such as a slope.
    pub cells: CellGrid,
    pub count: usize,
    /// The tiles that will carry it.
    pub tiles: BTreeMap<Tile, Cell>,
    /// The entities that it replaces.
    pub entities: Vec<usize>,
}

impl Clue {
    pub fn new(name: &str, what: &'static str, kind: Option<Cell>, cells: CellGrid) -> Self {
        Self {
            name: name.to_owned(),
            what,
            kind: kind.unwrap_or_default(),
            likely_kind: kind.unwrap_or(Cell::Solid),
            is_weak: false,
            is_approximate: false,
            count: cells.count(),
            cells,
            tiles: BTreeMap::new(),
            entities: Vec::new(),
        }
    }

    pub fn title(&self) -> String {
        format!("{} {:?}", self.what, self.name)
    }

    /// A "Ground" that covers nearly everything is a floor seen from above.
    fn leaves_room(&self) -> bool {
        self.count * 10 <= self.cells.size().element_product() as usize * 9
    }

    fn kind_at(&self, own: Cell) -> Cell {
        if own == Cell::Solid || self.kind != self.likely_kind { self.kind } else { own }
    }
}

/// By its name, or else by a property.
pub fn kind_of_layer(name: &str, properties: &[Property]) -> Option<Cell> {
    let denies = |property: &Property| {
        kind_of(&property.name) == Some(Cell::Solid) && truth_of(&property.value) == Some(false)
    };
    let by_name =
        kind_of(name).filter(|&kind| kind != Cell::Solid || !properties.iter().any(denies));
    by_name
        .into_iter()
        .chain(
            properties
                .iter()
                .filter_map(|property| kind_of_property(&property.name, &property.value)),
        )
        .max_by_key(|&kind| kind != Cell::Solid)
}

/// Marks the cells under the tiles of a layer for which `kind` has something.
pub fn mark_layer(map: &Map, layer: &Layer, kind: impl Fn(Tile) -> Cell, cells: &mut CellGrid) {
    let own_size = map.cell_size_of(layer);
    let cell_size = Vec2::from(map.cell_size);
    for (place, tile) in layer.tiles.0.all_occupied() {
        let cell = kind(tile);
        if cell != Cell::Empty {
            cells.set(
                ((Vec2::from(layer.offset) + (place.as_vec2() + 0.5) * own_size) / cell_size)
                    .floor()
                    .as_ivec2(),
                cell,
            );
        }
    }
}

/// Of the places where any of `tiles` is painted.
pub fn of_tiles(
    map: &Map,
    name: &str,
    what: &'static str,
    kind: Option<Cell>,
    tiles: BTreeMap<Tile, Cell>,
) -> Clue {
    let mut cells = CellGrid::empty(map.cells.size());
    let kind_of_tile = |tile: Tile| {
        tiles.get(&tile.unflipped()).map_or(Cell::Empty, |cell| cell.flipped(tile.flip()))
    };
    map.layers.iter().for_each(|layer| mark_layer(map, layer, kind_of_tile, &mut cells));
    Clue { tiles, ..Clue::new(name, what, kind, cells) }
}

/// One for each tile property that is set, and for each tile class.
pub fn of_tile_marks(map: &Map) -> Vec<Clue> {
    let mut marks = BTreeMap::<(&'static str, &str, u8), BTreeMap<Tile, Cell>>::new();
    for (index, info) in map
        .tilesets
        .iter()
        .enumerate()
        .flat_map(|(index, tileset)| tileset.tiles.iter().map(move |info| (index, info)))
    {
        let properties = info.properties.iter().filter_map(|Property { name, value }| {
            let kind = kind_of_property(name, value);
            (kind.is_some()
                || (truth_of(value) == Some(true)
                    && kind_of_property(name, &crate::map::Datum::Flag(false)).is_none()))
            .then_some(("tile property", name, kind))
        });
        let classes = info.tags.iter().map(|class| {
            ("tile class", class, kind_of(class).or(is_wall_like(class).then_some(Cell::Solid)))
        });
        for (what, name, kind) in properties.chain(classes) {
            marks
                .entry((what, name, kind.unwrap_or_default() as u8))
                .or_default()
                .insert(Tile::new(index, info.place()), Cell::Solid);
        }
    }
    let mut idle = 0..MAX_IDLE_TILE_CLUES;
    let offered =
        marks.into_iter().rev().filter(|((.., kind), _)| *kind != 0 || idle.next().is_some());
    offered
        .map(|((what, name, kind), tiles)| {
            of_tiles(map, name, what, (kind != 0).then(|| Cell::ALL[kind as usize]), tiles)
        })
        .collect()
}

/// Drops the clues that mark nothing. If then none is solid, it takes those that `is_likely`.
pub fn settle(clues: &mut Vec<Clue>, is_likely: &[&dyn Fn(&Clue) -> bool]) {
    clues.retain(|clue| clue.count > 0);
    for is_likely in is_likely {
        if clues.iter().all(|clue| clue.kind != Cell::Solid) {
            clues
                .iter_mut()
                .filter(|clue| clue.kind == Cell::Empty && clue.leaves_room() && is_likely(clue))
                .for_each(|clue| (clue.kind, clue.is_weak) = (Cell::Solid, true));
        }
    }
}

/// Solid cells come first, so that a ladder or a hazard wins where both are marked.
pub fn apply(clues: &[Clue], map: &mut Map, notes: &mut Notes) {
    let mut taken: Vec<&Clue> = clues.iter().filter(|clue| clue.kind != Cell::Empty).collect();
    taken.sort_by_key(|clue| clue.kind != Cell::Solid);
    for clue in &taken {
        clue.cells.all_occupied().for_each(|(place, own)| map.cells.set(place, clue.kind_at(own)));
        for (index, tileset) in map.tilesets.iter_mut().enumerate() {
            for info in &mut tileset.tiles {
                info.collision = clue
                    .tiles
                    .get(&Tile::new(index, info.place()))
                    .map_or(info.collision, |&own| clue.kind_at(own));
            }
        }
        let doubt = if clue.is_weak { ", a weak guess" } else { "" };
        notes.add(Note::Guessed(format!(
            "{} cells are {} by the {}{doubt}",
            clue.count,
            clue.kind.variant().label.to_lowercase(),
            clue.title()
        )));
        if clue.is_approximate {
            notes.approximated(format!("the shapes of the {} do not fit the cells", clue.title()));
        }
    }
    if map.cells.is_blank() {
        notes.add(Note::Guessed("nothing collides".to_owned()));
    }
    let (replaced, mut indices): (BTreeSet<usize>, _) =
        (taken.iter().flat_map(|clue| clue.entities.iter().copied()).collect(), 0..);
    map.entities.retain(|_| indices.next().is_some_and(|index| !replaced.contains(&index)));
}
