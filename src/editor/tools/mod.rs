//! What the pointer does on the canvas. Tools take plain events and know nothing of egui.

mod handles;
mod hover;
mod knobs;
mod marquee;
mod painting;
mod placements;
mod placing;
mod raster;
mod stamp;
mod surface;
mod toolbox;
mod zones;

pub use handles::Handle;
pub use hover::draw_marks;
use painting::Stroke;
pub use placing::Recruit;
pub use raster::Block;
pub use stamp::{Mark, Stamp};
pub use surface::{Carried, Paint, Surface};
pub use toolbox::{Page, Tool, Toolbox};

use super::tab::Tab;
use crate::collision::tiles::Flip;
use crate::math::{Aabb, IVec2, Vec2};

/// A drag shorter than this is a click.
const CLICK_SLACK_PX: f32 = 4.0;

/// In world coordinates.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press(Press),
    Move { at: Vec2 },
    Release,
    Cancel,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    pub at: Vec2,
    pub is_secondary: bool,
    pub is_alt_held: bool,
    pub is_shift_held: bool,
    /// How near to something counts as on it.
    pub reach_px: f32,
}

/// What the pointer is in the middle of.
#[derive(Clone, Debug)]
pub enum Gesture {
    Paint(Stroke),
    /// Marks a block of cells, to select them or to pick them up.
    Mark {
        from: IVec2,
        to: IVec2,
        picks: bool,
    },
    /// Moves the selected cells.
    Carry {
        from: Block,
        grip: IVec2,
    },
    /// Selects the entities within.
    Band {
        from: Vec2,
        to: Vec2,
        adds: bool,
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

impl Gesture {
    /// `anchor` is the point of the document that the handle moves.
    fn drag(handle: Handle, label: &'static str, press: Press, anchor: Vec2) -> Self {
        Self::Drag {
            handle,
            label,
            pressed_at: press.at,
            slack_px: press.reach_px / 2.0,
            grip: anchor - press.at,
        }
    }
}

impl Tab {
    pub fn point(&mut self, event: Pointer) {
        self.gesture = match (self.gesture.take(), event) {
            (None, Pointer::Press(press)) => self.press(press),
            (gesture @ Some(_), Pointer::Press(_)) => gesture,
            (Some(mut gesture), Pointer::Move { at }) => {
                self.drag(&mut gesture, at);
                Some(gesture)
            }
            (Some(gesture), Pointer::Release) => {
                self.release(gesture);
                self.history.commit();
                None
            }
            (gesture, Pointer::Cancel) => {
                self.toolbox.marquee = if let Some(Gesture::Carry { from, .. }) = gesture {
                    Some(from.into())
                } else {
                    None
                };
                self.history.cancel();
                None
            }
            (None, Pointer::Move { .. } | Pointer::Release) => None,
        };
        if self.gesture.is_none() {
            self.preview.dragged_to = None;
        }
    }

    fn press(&mut self, press: Press) -> Option<Gesture> {
        self.history.commit();
        match self.toolbox.tool {
            tool if tool == Tool::Picker || (press.is_alt_held && tool.paints()) => {
                let place = self.lattice()?.nearest_cell(press.at);
                Some(Gesture::Mark { from: place, to: place, picks: true })
            }
            tool if tool.paints() => self.begin_stroke(press),
            Tool::Marquee => self.begin_marquee(press),
            _ if press.is_secondary => {
                self.remove_point(press);
                None
            }
            Tool::Select => self.grab(press),
            // The knobs of what has just been placed work without a change of tool.
            _ if self.is_on_knob(press.at, press.reach_px) => self.grab(press),
            _ => self.begin_placing(press),
        }
    }

    pub fn is_on_knob(&self, at: Vec2, reach_px: f32) -> bool {
        !self.toolbox.tool.works_on_cells()
            && self.handle_at(at, reach_px).is_some_and(|(handle, _)| {
                !matches!(
                    handle,
                    Handle::Player | Handle::Position(_) | Handle::Emitter(_) | Handle::Field(_)
                )
            })
    }

    fn drag(&mut self, gesture: &mut Gesture, at: Vec2) {
        match (gesture, self.lattice()) {
            (Gesture::Paint(stroke), _) => self.continue_stroke(stroke, at),
            (Gesture::Mark { to, .. }, Some(lattice)) => *to = lattice.nearest_cell(at),
            (Gesture::Carry { grip, .. }, Some(lattice)) => {
                let first = lattice.cell_at(at) + *grip;
                if self.marked_block().is_some_and(|block| block.first != first) {
                    self.move_marked("Move cells", first, Flip::NONE);
                }
            }
            (Gesture::Mark { .. } | Gesture::Carry { .. }, None) => {}
            (Gesture::Band { to, .. }, _) => *to = at,
            (Gesture::Drag { handle, label, pressed_at, slack_px, grip }, _) => {
                if at.distance(*pressed_at) >= *slack_px {
                    *slack_px = 0.0;
                    self.move_handle(*handle, label, at + *grip);
                }
            }
            (Gesture::Steer { grip }, _) => self.preview.dragged_to = Some(at + *grip),
        }
    }

    fn release(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Paint(stroke) => self.end_stroke(&stroke),
            Gesture::Mark { from, to, picks: true } => _ = self.pick_up(Block::between(from, to)),
            Gesture::Mark { from, to, .. } => {
                self.toolbox.marquee = Some(Block::between(from, to).into())
            }
            Gesture::Band { from, to, adds } => {
                self.choose_within(Aabb::between(from, to), adds);
                if from.distance(to) < CLICK_SLACK_PX {
                    self.watch_route_to(to);
                }
            }
            Gesture::Carry { .. } | Gesture::Drag { .. } | Gesture::Steer { .. } => {}
        }
    }
}
