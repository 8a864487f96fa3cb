//! The tools, and what they are loaded with.

use super::marquee::Marquee;
use super::placing::Recruit;
use super::stamp::Stamp;
use super::surface::Surface;
use crate::collision::tiles::Cell;
use crate::editor::examples;
use crate::editor::links::Offer;
use crate::map::{PickupKind, RegionKind, Tile};
use crate::math::IVec2;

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

#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    pub page: Page,
    pub surface: Surface,
    /// For the collision grid, and for layers.
    pub(super) stamps: [Stamp; 2],
    /// The one that the palette shows.
    pub tileset: usize,
    /// In cells.
    pub brush_size: u32,
    pub is_random: bool,
    pub mirrors: [bool; 2],
    /// Seeds the random choices of the next stroke.
    pub(super) strokes: u64,
    pub marquee: Option<Marquee>,
    pub snaps: bool,
    pub recruit: Recruit,
    pub pickup_kind: PickupKind,
    pub region_kind: RegionKind,
    /// The side that stays when the map is resized: on each axis 0, 1 or 2 for the start, the middle or the end.
    pub anchor: Option<IVec2>,
}

impl Toolbox {
    pub const MAX_BRUSH_SIZE: u32 = 64;

    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.page = if tool.works_on_cells() { Page::Layers } else { Page::Entities };
        }
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        let fan = Offer::copy_of("fan", &examples::named("fan").document);
        Self {
            tool: Tool::Select,
            page: Page::Entities,
            surface: Surface::Collision,
            stamps: [Stamp::single(Cell::Solid), Stamp::single(Tile::new(0, IVec2::ZERO))],
            tileset: 0,
            brush_size: 1,
            is_random: false,
            mirrors: [false; 2],
            strokes: 0,
            marquee: None,
            snaps: false,
            recruit: fan.map_or(Recruit::Type("enemy".to_owned()), Recruit::Pattern),
            pickup_kind: PickupKind::Score,
            region_kind: RegionKind::Checkpoint,
            anchor: None,
        }
    }
}
