//! The handles of an entity: an enemy's path, a body's size and velocity, and a region's corners.

use super::rounded;
use crate::editor::tools::state::Handle;
use crate::map::{Body, Enemy, EnemyType, Entity, EntityType, Map, Route};
use crate::math::{Aabb, Polyline, Vec2, direction, vec2};
use crate::schema::Field;

/// A velocity's arrow shows the way that this many frames would take.
const VELOCITY_ARROW_FRAMES: f32 = 15.0;
/// How far beyond the end of a path, or the rim of an enemy, the handle for its next point is.
const NEXT_POINT_PX: f32 = 28.0;
/// The size that pickups and markers are taken to have.
const SMALL_RADIUS_PX: f32 = 7.0;

/// The box around what stands for an entity on the canvas.
pub fn extent(entity: &Entity, map: &Map) -> Aabb {
    let type_index = entity.enemy().and_then(|enemy| map.type_index(enemy));
    extent_with_type(entity, map.enemy_type(type_index), map.entity_type_of(entity))
}

/// The same box, for an entity that has this enemy type if it is an enemy, and this entity type.
pub fn extent_with_type(
    entity: &Entity,
    kind: &EnemyType,
    entity_type: Option<&EntityType>,
) -> Aabb {
    let radius = match entity {
        Entity::Pickup(_) | Entity::Marker(_) if let Some(own) = entity_type => {
            return Aabb::around(entity.position(), Vec2::from(own.size) / 2.0);
        }
        Entity::Enemy(_) => kind.radius,
        Entity::Body(body) => body.radius,
        Entity::Pickup(_) | Entity::Marker(_) => SMALL_RADIUS_PX,
        Entity::Region(region) => return region.area(),
    };
    Aabb::around(entity.position(), Vec2::splat(radius))
}

/// The handles of the entity with this index, and where on the map they are.
pub(super) fn gizmos(map: &Map, index: usize) -> Vec<(Handle, Vec2)> {
    match map.entities.get(index) {
        Some(Entity::Enemy(enemy)) => path_gizmos(index, enemy, map.type_of(enemy).radius),
        Some(Entity::Body(body)) => body_gizmos(index, body),
        Some(Entity::Region(region)) => {
            let Aabb { min, max } = region.area();
            let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
            corners
                .map(|corner| (Handle::Corner { index, opposite: min + max - corner }, corner))
                .into()
        }
        _ => Vec::new(),
    }
}

fn body_gizmos(index: usize, body: &Body) -> Vec<(Handle, Vec2)> {
    let centre = Vec2::from(body.position);
    let velocity = Vec2::from(body.velocity);
    let mut gizmos = vec![(Handle::Radius(index), centre + direction(-45.0) * body.radius)];
    // A resting body's arrow would lie on its centre, where a drag should move it.
    if !body.fixed && velocity != Vec2::ZERO {
        gizmos.push((Handle::Velocity(index), centre + velocity * VELOCITY_ARROW_FRAMES));
    }
    gizmos
}

/// One for each point, one to insert a point in the middle of each span, and one to add a point at the end.
fn path_gizmos(index: usize, enemy: &Enemy, radius: f32) -> Vec<(Handle, Vec2)> {
    let line: Vec<Vec2> = Route::of(enemy).points().collect();
    let start = Vec2::from(enemy.position);
    let point_count = enemy.path.len();
    let span_count = line.len() / Polyline::PIECES;
    let mut gizmos = Vec::new();
    for point in 0..point_count {
        gizmos.push((Handle::Point(index, point), start + line[(point + 1) * Polyline::PIECES]));
    }
    for span in 0..span_count {
        gizmos.push((
            Handle::NewPoint(index, span),
            start + line[span * Polyline::PIECES + Polyline::PIECES / 2],
        ));
    }
    // A loop has one more span, which leads back to its start, and so has no end.
    if span_count == point_count {
        let next = match line[..] {
            [.., before, end] => end + (end - before).normalize_or(Vec2::Y) * NEXT_POINT_PX,
            _ => Vec2::Y * (radius + NEXT_POINT_PX),
        };
        gizmos.push((Handle::NewPoint(index, point_count), start + next));
    }
    gizmos
}

pub(super) fn move_to(handle: Handle, at: Vec2, entity: &mut Entity) {
    let from_centre = at - entity.position();
    match (handle, entity) {
        (Handle::Position(_), entity) => entity.set_position(at),
        (Handle::Radius(_), Entity::Body(body)) => {
            body.radius = from_centre.length().round().clamp(1.0, Field::MAX_LENGTH_PX);
        }
        (Handle::Velocity(_), Entity::Body(body)) => {
            let velocity = (from_centre / VELOCITY_ARROW_FRAMES).clamp_length_max(Field::MAX_SPEED);
            body.velocity = (rounded(velocity * 10.0) / 10.0).into();
        }
        (Handle::Corner { opposite, .. }, Entity::Region(region)) => {
            let area = Aabb::between(opposite, at);
            region.position = area.centre().into();
            region.size = area.size().max(Vec2::ONE).into();
        }
        (Handle::Point(_, point), Entity::Enemy(enemy)) if point < enemy.path.len() => {
            enemy.path[point] = path_offset(enemy, from_centre);
        }
        (Handle::NewPoint(_, point), Entity::Enemy(enemy)) => {
            enemy.path.insert(point, path_offset(enemy, from_centre));
        }
        _ => {}
    }
}

/// An offset on the map, as the path of an enemy that may be mirrored holds it.
fn path_offset(enemy: &Enemy, from_centre: Vec2) -> [f32; 2] {
    (from_centre * vec2(enemy.handedness(), 1.0) + Vec2::ZERO).into()
}
