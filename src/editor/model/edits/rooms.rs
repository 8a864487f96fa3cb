//! Laying out the rooms of a project.

use std::path::Path;

use crate::document::{Project, Room};
use crate::map::Link;
use crate::math::{Aabb, Vec2, vec2};
use crate::schema::unused_name;

/// Lists a room after the others, and returns its index. `areas` has what each of those covers. It goes
/// in the first free place to the right of the room `beside`, with their floors level.
pub fn add_room(
    name: &str,
    file: &Path,
    size_px: Vec2,
    beside: usize,
    areas: &[Aabb],
    project: &mut Project,
) -> usize {
    let mut area = Aabb { min: Vec2::ZERO, max: size_px };
    if let Some(neighbour) = areas.get(beside).filter(|_| !project.rooms.is_empty()) {
        area = area.moved(vec2(neighbour.max.x, neighbour.max.y - size_px.y));
        // Each round passes one room for good.
        for _ in areas {
            if let Some(other) = areas.iter().find(|other| other.overlaps_strictly(area)) {
                area = area.moved(vec2(other.max.x - area.min.x, 0.0));
            }
        }
    }
    let name = unused_name(name, project.rooms.iter().map(|room| &*room.name));
    project.rooms.push(Room {
        name,
        file: Link::to_file(file),
        position: area.min.into(),
        ..Room::default()
    });
    project.rooms.len() - 1
}

/// Where a room that is dragged to `area` comes to lie: with a side on one of another room within
/// `reach_px`, and otherwise on its own grid of cells.
pub fn snapped(
    area: Aabb,
    cell_size: Vec2,
    others: impl Iterator<Item = Aabb>,
    reach_px: f32,
) -> Vec2 {
    let mut corner = (area.min / cell_size).round() * cell_size;
    let mut nearest_px = Vec2::splat(reach_px);
    let size = area.size();
    for other in others.filter(|other| other.grown(reach_px).overlaps(area)) {
        for candidate in [other.max, other.min - size, other.min, other.max - size] {
            for axis in 0..2 {
                let distance_px = (candidate[axis] - area.min[axis]).abs();
                if distance_px < nearest_px[axis] {
                    nearest_px[axis] = distance_px;
                    corner[axis] = candidate[axis];
                }
            }
        }
    }
    // Adding zero turns -0 into 0.
    corner + Vec2::ZERO
}
