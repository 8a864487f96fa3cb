//! Turns pointer events into gestures.

use super::paint::{marquee, stroke};
use super::state::{Gesture, Press, Tool, ToolContext};
use super::{gizmos, place, rooms, select};
use crate::editor::model::edits::raster::Block;
use crate::math::{Aabb, Vec2};

/// A drag shorter than this is a click.
const CLICK_SLACK_PX: f32 = 4.0;

/// A pointer event, in world coordinates.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press(Press),
    Move { at: Vec2 },
    Release,
    Cancel,
}

/// Gives an event to the present tool. Returns the point of a click that hit nothing on a map.
pub fn handle_pointer(context: &mut ToolContext<'_>, event: Pointer) -> Option<Vec2> {
    let mut empty_click = None;
    context.toolbox.gesture = match (context.toolbox.gesture.take(), event) {
        (None, Pointer::Press(at)) => press(context, at),
        (Some(gesture), Pointer::Press(_)) => Some(gesture),
        (Some(mut gesture), Pointer::Move { at }) => {
            drag(context, &mut gesture, at);
            Some(gesture)
        }
        (Some(gesture), Pointer::Release) => {
            if let Gesture::SelectEntities { from, to, .. } = gesture
                && from.distance(to) < CLICK_SLACK_PX
            {
                empty_click = Some(to);
            }
            release(context, gesture);
            context.editing.commit();
            None
        }
        (gesture, Pointer::Cancel) => {
            context.toolbox.marquee = match gesture {
                Some(Gesture::MoveCells { from, .. }) => Some(from.into()),
                _ => None,
            };
            context.editing.cancel();
            None
        }
        (None, Pointer::Move { .. } | Pointer::Release) => None,
    };
    if context.toolbox.gesture.is_none() {
        context.preview.dragged_to = None;
    }
    empty_click
}

fn press(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    context.editing.commit();
    match context.toolbox.tool {
        _ if context.shows_world_view() => rooms::press(context, press),
        _ if context.is_only_watching() => None,
        tool if tool == Tool::Picker || (press.is_alt_held && tool.paints()) => {
            let cell = context.grid()?.nearest_cell(press.at);
            Some(Gesture::PickCells { from: cell, to: cell })
        }
        tool if tool.paints() => stroke::begin(context, press),
        tool if tool.selects_cells() => marquee::begin(context, press),
        _ if press.is_secondary => {
            gizmos::remove_path_point(context, press);
            None
        }
        Tool::Select => select::press(context, press),
        // The gizmos of what has just been placed work without a change of tool.
        _ if gizmos::is_on_entity_gizmo(context, press.at, press.reach_px) => {
            select::press(context, press)
        }
        _ => place::begin(context, press),
    }
}

fn drag(context: &mut ToolContext<'_>, gesture: &mut Gesture, at: Vec2) {
    match gesture {
        Gesture::Paint(held) => stroke::extend(context, held, at),
        Gesture::SelectCells { to, .. } => {
            if let Some(grid) = marquee::grid(context) {
                *to = grid.nearest_cell(at);
            }
        }
        Gesture::PickCells { to, .. } => {
            if let Some(grid) = context.grid() {
                *to = grid.nearest_cell(at);
            }
        }
        Gesture::MoveCells { offset, .. } => marquee::drag(context, at, *offset),
        Gesture::SelectEntities { to, .. } => *to = at,
        Gesture::Drag { handle, label, pressed_at, slack_px, offset } => {
            if at.distance(*pressed_at) >= *slack_px {
                *slack_px = 0.0;
                gizmos::move_handle(context, *handle, label, at + *offset);
            }
        }
        Gesture::MoveRoom { index, area, press, has_moved } => {
            *has_moved |= at.distance(press.at) >= press.reach_px / 2.0;
            if *has_moved {
                rooms::drag(context, *index, *area, *press, at);
            }
        }
        Gesture::Steer { offset } => context.preview.dragged_to = Some(at + *offset),
    }
}

fn release(context: &mut ToolContext<'_>, gesture: Gesture) {
    match gesture {
        Gesture::Paint(held) => stroke::end(context, &held),
        Gesture::PickCells { from, to } => stroke::pick_up(context, Block::between(from, to)),
        Gesture::SelectCells { from, to } => marquee::select(context, Block::between(from, to)),
        Gesture::SelectEntities { from, to, adds } => {
            select::entities_within(context, Aabb::between(from, to), adds);
        }
        Gesture::MoveCells { .. }
        | Gesture::MoveRoom { .. }
        | Gesture::Drag { .. }
        | Gesture::Steer { .. } => {}
    }
}
