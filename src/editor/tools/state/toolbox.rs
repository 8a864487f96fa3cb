//! The tools, and what they are loaded with.

use super::{Gesture, Marquee};
use crate::collision::tiles::Cell;
use crate::document::Document;
use crate::editor::model::Item;
use crate::editor::model::edits::entities::EnemyChoice;
use crate::editor::model::edits::links::PatternChoice;
use crate::editor::model::edits::raster::Block;
use crate::editor::model::edits::stamp::Stamp;
use crate::editor::model::edits::surface::Surface;
use crate::editor::support::examples;
use crate::map::{Map, PickupKind, RegionKind, Tile};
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

/// What the pointer does on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Marquee,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Picker,
    Player,
    Enemy,
    Body,
    Pickup,
    Marker,
    Region,
}

impl Tool {
    pub const ALL: [Self; 15] = [
        Self::Select,
        Self::Marquee,
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Picker,
        Self::Player,
        Self::Enemy,
        Self::Body,
        Self::Pickup,
        Self::Marker,
        Self::Region,
    ];

    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Eraser | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill
        )
    }

    pub fn works_on_cells(self) -> bool {
        self.paints() || matches!(self, Self::Marquee | Self::Picker)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Drag a handle, the player or an enemy. Click a bullet or a contact for its numbers. Wheel zooms, Space-drag pans."
            }
            Self::Marquee => {
                "Drag to select cells, then drag them to move. X and Y flip, Z turns, and copy and paste make a brush."
            }
            Self::Brush => {
                "Left paints, right erases, Alt-drag picks. X and Y flip, Z turns. Escape cancels a stroke."
            }
            Self::Eraser => "Drag to erase. Escape cancels a stroke.",
            Self::Line | Self::Rectangle | Self::Ellipse => {
                "Drag out the shape. Right erases, Escape cancels."
            }
            Self::Fill => "Click to fill an area of like cells. Right erases it.",
            Self::Picker => "Click a cell, or drag over several, to paint with them.",
            Self::Player => "Click where the player starts.",
            Self::Enemy => "Click to place the enemy that is chosen in the library.",
            Self::Body => "Click to place a body. Drag from there to give it a velocity.",
            Self::Pickup => "Click to place a pickup.",
            Self::Marker => "Click to mark a point for the game.",
            Self::Region => {
                "Drag out a checkpoint, an exit, a kill region or one of the game's own."
            }
        }
    }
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
    pub enemy: EnemyChoice,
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
            tileset: 0,
            brush_size: 1,
            is_random: false,
            mirrors: [false; 2],
            stroke_count: 0,
            marquee: None,
            snaps: false,
            enemy: shot.map_or(EnemyChoice::Type("enemy".to_owned()), EnemyChoice::Pattern),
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
        if matches!(self.surface, Surface::Layer(index) if !Item::Layer(index).exists_in(document))
        {
            self.surface = Surface::Collision;
        }
        if self.followed == selected {
            return;
        }
        self.followed = selected;
        match selected {
            Item::Map => {}
            Item::Layer(index) => {
                self.page = Page::Layers;
                self.surface = Surface::Layer(index);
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

    /// The block that the marquee holds, while that is the tool.
    pub fn selected_cells(&self) -> Option<Block> {
        if self.tool != Tool::Marquee {
            return None;
        }
        Some(self.marquee.as_ref()?.block)
    }

    /// What the brush lays down on the present surface.
    pub fn stamp(&self) -> &Stamp {
        match self.surface {
            Surface::Collision => &self.collision_stamp,
            Surface::Layer(_) => &self.tile_stamp,
        }
    }

    pub fn tile_stamp(&self) -> &Stamp {
        &self.tile_stamp
    }

    pub fn load(&mut self, stamp: Stamp) {
        match self.surface {
            Surface::Collision => self.collision_stamp = stamp,
            Surface::Layer(_) => self.tile_stamp = stamp,
        }
    }

    /// Loads a stamp, and takes up a tool that lays it down.
    pub fn choose(&mut self, stamp: Stamp) {
        self.load(stamp);
        if !self.tool.paints() || self.tool == Tool::Eraser {
            self.take_up(Tool::Brush);
        }
    }

    /// Chooses tiles. They cannot go on the collision grid, so from there it turns to the front layer.
    pub fn choose_tiles(&mut self, stamp: Stamp, map: &Map) {
        if self.surface == Surface::Collision {
            let Some(front) = map.layers.len().checked_sub(1) else {
                self.tile_stamp = stamp;
                return;
            };
            self.surface = Surface::Layer(front);
        }
        self.choose(stamp);
    }
}
