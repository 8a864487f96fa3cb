//! Selecting and dragging the rooms of a project in its world view.

use super::state::{Gesture, Press, ToolContext};
use crate::editor::model::Item;
use crate::editor::model::edits::rooms::snapped;
use crate::level::Atlas;
use crate::math::{Aabb, Vec2};

/// The index of the topmost room at a point of the world.
pub fn room_at(atlas: &Atlas, point: Vec2) -> Option<usize> {
    atlas.rooms[..atlas.project.rooms.len()].iter().rposition(|room| room.area.contains(point))
}

pub(super) fn press(context: &mut ToolContext<'_>, press: Press) -> Option<Gesture> {
    let atlas = context.live.level.atlas()?;
    let index = room_at(atlas, press.at);
    context.editing.select_all(index.map(Item::Room));
    let index = index.filter(|_| !press.is_secondary)?;
    Some(Gesture::MoveRoom { index, press, area: atlas.rooms[index].area, has_moved: false })
}

/// Moves a room that was at `area` when it was pressed on, by as much as the pointer has moved.
pub(super) fn drag(
    context: &mut ToolContext<'_>,
    index: usize,
    area: Aabb,
    press: Press,
    at: Vec2,
) {
    let Some(atlas) = context.live.level.atlas() else { return };
    let Some(room) = atlas.rooms.get(index) else { return };
    let others = atlas
        .rooms
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != index)
        .map(|(_, other)| other.area);
    let corner = snapped(
        area.moved(at - press.at),
        room.level.map().cell_size.into(),
        others,
        press.reach_px,
    );
    context.editing.edit("Move a room", |draft| {
        if let Some(room) = draft.project_mut().and_then(|project| project.rooms.get_mut(index)) {
            room.position = corner.into();
        }
    });
}
