//! The tools.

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
    Wand,
    Replace,
    Player,
    Enemy,
    Body,
    Pickup,
    Marker,
    Region,
    Block,
}

impl Tool {
    pub const ALL: [Self; 18] = [
        Self::Select,
        Self::Marquee,
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Picker,
        Self::Wand,
        Self::Replace,
        Self::Player,
        Self::Enemy,
        Self::Body,
        Self::Pickup,
        Self::Marker,
        Self::Region,
        Self::Block,
    ];

    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush
                | Self::Eraser
                | Self::Line
                | Self::Rectangle
                | Self::Ellipse
                | Self::Fill
                | Self::Replace
        )
    }

    pub fn works_on_cells(self) -> bool {
        self.paints() || self.selects_cells() || self == Self::Picker
    }

    pub fn selects_cells(self) -> bool {
        matches!(self, Self::Marquee | Self::Wand)
    }

    /// The tool in the strip that it is, or is another way of using.
    pub fn main(self) -> Self {
        Self::ALL.into_iter().find(|tool| tool.variation() == Some(self)).unwrap_or(self)
    }

    /// The other way of using it, which has a switch above the canvas.
    pub fn variation(self) -> Option<Self> {
        match self {
            Self::Marquee => Some(Self::Wand),
            Self::Fill => Some(Self::Replace),
            _ => None,
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Drag a handle, the player or an enemy. Click a bullet or a contact for its numbers. Wheel zooms, Space-drag pans."
            }
            Self::Marquee => {
                "Drag to select a piece of the level, then drag that to move it. X and Y flip, Z turns, Delete clears."
            }
            Self::Wand => {
                "Click a cell to select all like it on this layer. Then drag, copy or delete them."
            }
            Self::Replace => {
                "Click a tile to put the brush in its place, on every layer. Right erases it everywhere."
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
            Self::Enemy => "Click to place what is chosen in the library.",
            Self::Body => "Click to place a body. Drag from there to give it a velocity.",
            Self::Pickup => "Click to place a pickup.",
            Self::Marker => "Click to mark a point for the game.",
            Self::Block => {
                "Drag out a block. Then drag its + to make it a moving platform, or give it a flag to make it a door."
            }
            Self::Region => {
                "Drag out a checkpoint, an exit, a kill region or one of the game's own."
            }
        }
    }
}
