//! What the tools are loaded with.

use super::{Gesture, Marquee, Tool};
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::cell_selection::CellSelection;
use crate::editor::model::edits::entities::EntityChoice;
use crate::editor::model::edits::links::PatternChoice;
use crate::editor::model::edits::stamp::{CellContents, Stamp};
use crate::editor::model::edits::surface::Surface;
use crate::editor::model::edits::terrains::{main_slots, terrain_layers};
use crate::editor::support::examples;
use crate::map::{Joins, Map, PickupKind, RegionKind, Slot, TerrainId, TerrainSource, Tile};
use crate::math::IVec2;
use crate::sim::{ContactReport, Id};

/// Something in the simulation whose numbers are shown on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Bullet(Id),
    Contact(ContactReport),
    /// The hit of the player on this frame, until the preview has got there and found its contact.
    Hit {
        frame: u32,
    },
}

/// The two halves of a map that the left panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Layers,
    Entities,
}

/// The tool in hand, what it is loaded with, and what it is in the middle of.
#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    pub page: Page,
    pub gesture: Option<Gesture>,
    pub pick: Option<Pick>,
    pub surface: Surface,
    collision_stamp: Stamp,
    tile_stamp: Stamp,
    terrain_stamp: Stamp,
    /// The slot of the selected terrain's diagram that a click on the sheet fills.
    pub slot: Slot,
    /// The size of a tile in the palette, in points. Without one, the sheet fits the palette's width.
    pub palette_tile_side: Option<f32>,
    /// Whether a new selection takes in every layer and the entities.
    pub selects_all_layers: bool,
    /// The tileset that the palette shows.
    pub tileset: usize,
    /// The side of the brush, in cells.
    pub brush_size: u32,
    pub is_random: bool,
    /// Whether strokes are mirrored left to right, and top to bottom.
    pub mirrors: [bool; 2],
    /// Seeds the random choices of the next stroke.
    pub stroke_count: u64,
    pub marquee: Option<Marquee>,
    pub snaps: bool,
    /// Whether the tab of a project shows the game in place of its world view.
    pub shows_game: bool,
    pub enemy: EntityChoice,
    pub pickup_kind: PickupKind,
    pub region_kind: RegionKind,
    /// The selected item that the page and the tool last followed.
    followed: Item,
}

impl Toolbox {
    pub const MAX_BRUSH_SIZE: u32 = 64;

    pub fn new(selected: Item) -> Self {
        let shot = PatternChoice::copy_of("aimed_shot", &examples::named("aimed_shot").document);
        Self {
            tool: Tool::Select,
            page: Page::Entities,
            gesture: None,
            pick: None,
            surface: Surface::Collision,
            collision_stamp: Stamp::single(Cell::Solid),
            tile_stamp: Stamp::single(Tile::new(0, IVec2::ZERO)),
            terrain_stamp: Stamp::single(Cell::Solid),
            slot: Slot::Full(Joins::ALL),
            palette_tile_side: None,
            selects_all_layers: true,
            tileset: 0,
            brush_size: 1,
            is_random: false,
            mirrors: [false; 2],
            stroke_count: 0,
            marquee: None,
            snaps: false,
            shows_game: false,
            enemy: shot.map_or(EntityChoice::Type("enemy".to_owned()), EntityChoice::Pattern),
            pickup_kind: PickupKind::Score,
            region_kind: RegionKind::Checkpoint,
            followed: selected,
        }
    }

    /// Changes the tool, and turns to the page that goes with it.
    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.page = if tool.works_on_cells() { Page::Layers } else { Page::Entities };
        }
    }

    /// Keeps to what the document has, and turns to what has just been selected.
    pub fn follow(&mut self, selected: Item, document: &Document) {
        let Some(map) = document.map() else { return };
        if self.followed != selected {
            self.followed = selected;
            self.turn_to(selected, map);
        }
        self.keep_within(map);
    }

    /// Leaves a layer or a terrain that is gone, or can no longer be painted as it was.
    fn keep_within(&mut self, map: &Map) {
        match self.surface {
            Surface::Layer(index) | Surface::Terrain(index) if index >= map.layers.len() => {
                self.surface = Surface::Collision;
            }
            Surface::Terrain(index) => self.surface = Surface::of_layer(map, index),
            Surface::Collision | Surface::Layer(_) => {}
        }
        let Surface::Terrain(index) = self.surface else { return };
        let source = TerrainSource::of(map, &map.layers[index]);
        let shows_there = |contents: &CellContents| {
            source.terrain(contents.terrain).is_some()
                || (contents.terrain == TerrainId::NONE
                    && (source.walls == Some(TerrainId::NONE)
                        || map.terrains.is_empty()
                        || contents.cell == Cell::Empty))
        };
        if !self.terrain_stamp.cells.iter().all(shows_there) {
            let first = if map.terrains.is_empty() { TerrainId::NONE } else { TerrainId::new(0) };
            self.load_terrain(source.walls.unwrap_or(first), map);
        }
    }

    /// Loads a terrain with its own collision, or with none the walls that a tileset dresses.
    pub fn load_terrain(&mut self, terrain: TerrainId, map: &Map) {
        let cell = terrain
            .index()
            .and_then(|index| map.terrains.get(index))
            .map_or(Cell::Solid, |own| own.collision);
        self.terrain_stamp = Stamp::single(CellContents { cell, terrain, ..CellContents::NONE });
    }

    /// Readies the brush for a terrain, and the palette for its diagram.
    fn turn_to_terrain(&mut self, index: usize, map: &Map) {
        let Some(terrain) = map.terrains.get(index) else { return };
        if !matches!(self.surface, Surface::Terrain(_))
            && let Some(layer) = terrain_layers(map).next()
        {
            self.surface = Surface::Terrain(layer);
        }
        self.load_terrain(TerrainId::new(index), map);
        let slots = &terrain.diagram.0;
        let own_tileset = slots.values().find_map(|variants| variants.first().tileset());
        self.tileset = own_tileset.unwrap_or(map.tilesets.len().saturating_sub(1));
        self.slot =
            main_slots().find(|slot| !slots.contains_key(slot)).unwrap_or(Slot::Full(Joins::ALL));
        if !self.tool.paints() {
            self.tool = Tool::Brush;
        }
    }

    fn turn_to(&mut self, selected: Item, map: &Map) {
        match selected {
            Item::Map => {}
            Item::Layer(index) | Item::Rule(index, _) => {
                self.page = Page::Layers;
                if index < map.layers.len() {
                    self.surface = Surface::of_layer(map, index);
                }
            }
            Item::Group(_) => self.page = Page::Layers,
            Item::Terrain(index) => {
                self.page = Page::Layers;
                self.turn_to_terrain(index, map);
            }
            Item::Stamp(index) => {
                self.page = Page::Layers;
                if let Some(saved) = map.stamps.get(index) {
                    self.choose_tiles(Stamp::of_tiles(&saved.tiles), map);
                }
            }
            Item::Tileset(index) | Item::Tile(index, _) => {
                self.page = Page::Layers;
                self.tileset = index;
            }
            _ => {
                self.page = Page::Entities;
                if self.tool.works_on_cells() {
                    self.tool = Tool::Select;
                }
            }
        }
    }

    /// The cells that the marquee holds, while that is the tool.
    pub fn selected_cells(&self) -> Option<&CellSelection> {
        Some(&self.marquee.as_ref().filter(|_| self.tool.selects_cells())?.selection)
    }

    /// What the brush lays down on the present surface.
    pub fn stamp(&self) -> &Stamp {
        match self.surface {
            Surface::Collision => &self.collision_stamp,
            Surface::Layer(_) => &self.tile_stamp,
            Surface::Terrain(_) => &self.terrain_stamp,
        }
    }

    pub fn tile_stamp(&self) -> &Stamp {
        &self.tile_stamp
    }

    pub fn load(&mut self, stamp: Stamp) {
        match self.surface {
            Surface::Collision => self.collision_stamp = stamp,
            Surface::Layer(_) => self.tile_stamp = stamp,
            Surface::Terrain(_) => self.terrain_stamp = stamp,
        }
    }

    /// Loads a stamp, and takes up a tool that lays it down.
    pub fn choose(&mut self, stamp: Stamp) {
        self.load(stamp);
        if !self.tool.paints() || self.tool == Tool::Eraser {
            self.take_up(Tool::Brush);
        }
    }

    /// Chooses tiles. They cannot go on the collision grid or an image, so from there it turns to the
    /// front layer.
    pub fn choose_tiles(&mut self, stamp: Stamp, map: &Map) {
        if stamp.cells.is_empty() {
            return;
        }
        let takes_tiles =
            |&index: &usize| map.layers.get(index).is_some_and(|layer| layer.image.is_none());
        let layer =
            self.surface.layer().into_iter().chain((0..map.layers.len()).rev()).find(takes_tiles);
        match layer {
            Some(index) => {
                self.surface = Surface::Layer(index);
                self.choose(stamp);
            }
            None => self.tile_stamp = stamp,
        }
    }
}
