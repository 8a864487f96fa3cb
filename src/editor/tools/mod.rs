//! What the pointer does on the canvas. Tools take plain events and know nothing of egui.

mod handles;
mod hover;
mod knobs;
mod raster;

pub use handles::Handle;
use handles::snapped;
pub use hover::draw_marks;

use super::examples;
use super::links::Offer;
use super::selection::Selection;
use super::tab::Tab;
use crate::collision::tiles::{Cell, CellGrid};
use crate::map::{Body, Enemy, Entity, PatternLink};
use crate::math::{IVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Player,
    Enemy,
    Body,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Brush,
        Self::Eraser,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Player,
        Self::Enemy,
        Self::Body,
    ];

    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Fill)
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Drag a handle, the player or an enemy. Click a bullet or a contact for its numbers. Wheel zooms, Space-drag pans."
            }
            Self::Brush => {
                "Left paints, right erases, Alt-click picks a kind of cell. Escape cancels a stroke."
            }
            Self::Eraser => "Drag to erase cells. Escape cancels a stroke.",
            Self::Line => "Drag a line of cells. Right erases, Escape cancels.",
            Self::Rectangle => "Drag a rectangle of cells. Right erases, Escape cancels.",
            Self::Fill => "Click to fill an area of like cells. Right erases it.",
            Self::Player => "Click where the player starts.",
            Self::Enemy => {
                "Click to place an enemy with the pattern that is chosen in the library."
            }
            Self::Body => "Click to place a body. Drag from there to give it a velocity.",
        }
    }
}

/// The chosen tool, and what it is loaded with.
#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    pub cell: Cell,
    pub enemy_pattern: Offer,
}

impl Default for Toolbox {
    fn default() -> Self {
        let fan = Offer::copy_of("fan", &examples::named("fan").document);
        Self {
            tool: Tool::Select,
            cell: Cell::Solid,
            enemy_pattern: fan.unwrap_or(Offer::Link(PatternLink::default())),
        }
    }
}

/// In world coordinates.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    /// `reach_px` is how near to something counts as on it.
    Press {
        at: Vec2,
        is_secondary: bool,
        is_alt_held: bool,
        reach_px: f32,
    },
    Move {
        at: Vec2,
    },
    Release,
    Cancel,
}

/// What the pointer is in the middle of.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Stroke {
        last: IVec2,
        cell: Cell,
    },
    Shape {
        tool: Tool,
        from: IVec2,
        to: IVec2,
        cell: Cell,
    },
    /// Nothing moves until the pointer has left the `slack_px` around `pressed_at`.
    Drag {
        handle: Handle,
        label: &'static str,
        pressed_at: Vec2,
        slack_px: f32,
        grip: Vec2,
    },
    /// The player follows the pointer, and that is recorded.
    Steer {
        grip: Vec2,
    },
}

impl Tab {
    pub fn point(&mut self, event: Pointer) {
        self.gesture = match (self.gesture.take(), event) {
            (None, Pointer::Press { at, is_secondary, is_alt_held, reach_px }) => {
                self.press(at, is_secondary, is_alt_held, reach_px)
            }
            (gesture @ Some(_), Pointer::Press { .. }) => gesture,
            (Some(gesture), Pointer::Move { at }) => Some(self.drag(gesture, at)),
            (Some(gesture), Pointer::Release) => {
                if let Gesture::Shape { tool, from, to, cell } = gesture {
                    self.paint(cell, |grid| match tool {
                        Tool::Line => {
                            raster::line(from, to).for_each(|place| grid.set(place, cell))
                        }
                        _ => raster::fill_rectangle(grid, from, to, cell),
                    });
                }
                self.history.commit();
                None
            }
            (_, Pointer::Cancel) => {
                self.history.cancel();
                None
            }
            (None, Pointer::Move { .. } | Pointer::Release) => None,
        };
        if self.gesture.is_none() {
            self.preview.dragged_to = None;
        }
    }

    /// Kept near the grid, so that a stroke from far outside it is not long.
    fn cell_under(&self, at: Vec2) -> IVec2 {
        let terrain = &self.level.0.terrain;
        terrain.cell_at(at).clamp(IVec2::splat(-1000), terrain.cells.size() + 1000)
    }

    fn press(
        &mut self,
        at: Vec2,
        is_secondary: bool,
        is_alt_held: bool,
        reach_px: f32,
    ) -> Option<Gesture> {
        self.history.commit();
        let (tool, place) = (self.toolbox.tool, self.cell_under(at));
        let cell =
            if is_secondary || tool == Tool::Eraser { Cell::Empty } else { self.toolbox.cell };
        let drag = |handle: Handle, label: &'static str| Gesture::Drag {
            handle,
            label,
            pressed_at: at,
            slack_px: reach_px / 2.0,
            grip: Vec2::ZERO,
        };
        let position = snapped(at).into();
        match tool {
            _ if is_alt_held && tool.paints() => {
                let picked = self.level.0.terrain.cells.get(place);
                self.toolbox.cell = if picked == Cell::Empty { self.toolbox.cell } else { picked };
                None
            }
            Tool::Brush | Tool::Eraser => {
                Some(self.drag(Gesture::Stroke { last: place, cell }, at))
            }
            Tool::Line | Tool::Rectangle => {
                Some(Gesture::Shape { tool, from: place, to: place, cell })
            }
            Tool::Fill => {
                self.paint(cell, |grid| raster::flood(grid, place, cell));
                None
            }
            _ if is_secondary => None,
            Tool::Select => self.grab(at, reach_px),
            Tool::Player => {
                self.edit("Place the player", |document| {
                    Handle::Player.move_to(at, document).and(Some(Selection::Player))
                });
                Some(drag(Handle::Player, "Place the player"))
            }
            Tool::Enemy => {
                let offer = self.toolbox.enemy_pattern.clone();
                let index = self.place("Place an enemy", |map| {
                    Entity::Enemy(Enemy {
                        position,
                        pattern: offer.link_from(map),
                        ..Enemy::default()
                    })
                })?;
                Some(drag(Handle::Position(index), "Place an enemy"))
            }
            Tool::Body => {
                let index = self.place("Place a body", |_| {
                    Entity::Body(Body { position, ..Body::default() })
                })?;
                Some(drag(Handle::Velocity(index), "Place a body"))
            }
        }
    }

    fn drag(&mut self, gesture: Gesture, at: Vec2) -> Gesture {
        let place = self.cell_under(at);
        match gesture {
            Gesture::Stroke { last, cell } => {
                self.paint(cell, |grid| {
                    raster::line(last, place).for_each(|place| grid.set(place, cell))
                });
                Gesture::Stroke { last: place, cell }
            }
            Gesture::Shape { tool, from, cell, .. } => {
                Gesture::Shape { tool, from, to: place, cell }
            }
            Gesture::Drag { pressed_at, slack_px, .. } if at.distance(pressed_at) < slack_px => {
                gesture
            }
            Gesture::Drag { handle, label, pressed_at, grip, .. } => {
                // A knob measures from where it was taken, so each move starts from the document then.
                if let Handle::Emitter(_) = handle {
                    self.edit_afresh(label, |document| {
                        handle.move_to(at + grip, document).and(None)
                    });
                } else {
                    self.edit(label, |document| handle.move_to(at + grip, document).and(None));
                }
                Gesture::Drag { handle, label, pressed_at, slack_px: 0.0, grip }
            }
            Gesture::Steer { grip } => {
                self.preview.dragged_to = Some(at + grip);
                gesture
            }
        }
    }

    fn paint(&mut self, cell: Cell, change: impl FnOnce(&mut CellGrid)) {
        self.edit(if cell == Cell::Empty { "Erase" } else { "Paint" }, |document| {
            change(&mut document.map_mut()?.cells);
            None
        });
    }

    /// Adds an entity and selects it. Returns its index, unless the map is full.
    fn place(
        &mut self,
        label: &str,
        make: impl FnOnce(&mut crate::map::Map) -> Entity,
    ) -> Option<usize> {
        let index = self.document().map()?.entities.len();
        self.edit(label, |document| {
            let map = document.map_mut()?;
            let entity = make(map);
            map.entities.push(entity);
            Some(Selection::Entity(index))
        });
        (self.selection == Selection::Entity(index)).then_some(index)
    }
}
