//! The handles of an entity: paths, corners, a body's size and velocity, and a walker's pace.

use super::rounded;
use crate::editor::tools::state::Handle;
use crate::map::{Block, BlockEnd, Body, Enemy, EnemyType, Entity, EntityType, Map, Route};
use crate::math::{Aabb, Polyline, Vec2, direction, vec2};
use crate::schema::Field;

/// A velocity's arrow shows the way that this many frames would take.
const VELOCITY_ARROW_FRAMES: f32 = 15.0;
/// A walker is slow, so its arrow shows the way that it goes in a second.
const PACE_ARROW_FRAMES: f32 = 60.0;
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
        Entity::Marker(marker) if let Some(own) = entity_type => {
            return marker.extent(own.size.into());
        }
        Entity::Pickup(_) if let Some(own) = entity_type => {
            return Aabb::around(entity.position(), Vec2::from(own.size) / 2.0);
        }
        Entity::Enemy(_) => kind.radius,
        Entity::Body(body) => body.radius,
        Entity::Pickup(_) | Entity::Marker(_) => SMALL_RADIUS_PX,
        Entity::Region(region) => return region.area(),
        Entity::Block(block) => return block.area(),
    };
    Aabb::around(entity.position(), Vec2::splat(radius))
}

/// The handles of the entity with this index, and where on the map they are.
pub(super) fn gizmos(map: &Map, index: usize) -> Vec<(Handle, Vec2)> {
    match map.entities.get(index) {
        Some(Entity::Enemy(enemy)) if let Some(walker) = &map.type_of(enemy).walker => {
            let length_px = map.type_of(enemy).radius + walker.speed * PACE_ARROW_FRAMES;
            vec![(
                Handle::Pace(index),
                Vec2::from(enemy.position) + Vec2::X * enemy.handedness() * length_px,
            )]
        }
        Some(Entity::Enemy(enemy)) => path_gizmos(index, enemy, map.type_of(enemy).radius),
        Some(Entity::Body(body)) => body_gizmos(index, body),
        Some(Entity::Region(region)) => corner_gizmos(index, region.area()),
        Some(Entity::Block(block)) => block_gizmos(index, block),
        _ => Vec::new(),
    }
}

fn corner_gizmos(index: usize, Aabb { min, max }: Aabb) -> Vec<(Handle, Vec2)> {
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    corners.map(|corner| (Handle::Corner { index, opposite: min + max - corner }, corner)).into()
}

/// Its corners, each point of its path, and a new point in the middle of each span and beyond the end.
fn block_gizmos(index: usize, block: &Block) -> Vec<(Handle, Vec2)> {
    let start = Vec2::from(block.position);
    let mut line = vec![start];
    line.extend(block.path.iter().map(|&offset| start + Vec2::from(offset)));
    let mut gizmos = corner_gizmos(index, block.area());
    for (point, ends) in line.windows(2).enumerate() {
        gizmos.push((Handle::Point(index, point), ends[1]));
        gizmos.push((Handle::NewPoint(index, point), ends[0].midpoint(ends[1])));
    }
    let next = match line[..] {
        [_, _, .., end] if block.at_end == BlockEnd::Loop => end.midpoint(start),
        [.., before, end] => end + (end - before).normalize_or(Vec2::X) * NEXT_POINT_PX,
        _ => start + Vec2::X * (block.size[0] + NEXT_POINT_PX) / 2.0,
    };
    gizmos.push((Handle::NewPoint(index, block.path.len()), next));
    gizmos
}

/// Has a walker set out towards `at`, and gives its type the speed that would take it there.
pub(super) fn set_pace(index: usize, at: Vec2, map: &mut Map) {
    let Some(enemy) = map.entities.get_mut(index).and_then(Entity::enemy_mut) else { return };
    let ahead_px = at.x - enemy.position[0];
    enemy.mirrored = ahead_px < 0.0;
    if let Some(kind) = map.enemy_types.iter_mut().find(|kind| kind.name == enemy.kind)
        && let Some(walker) = &mut kind.walker
    {
        let speed =
            ((ahead_px.abs() - kind.radius) / PACE_ARROW_FRAMES).clamp(0.0, Field::MAX_SPEED);
        walker.speed = (speed * 20.0).round() / 20.0;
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
        (Handle::Corner { opposite, .. }, entity) => {
            let area = Aabb::between(opposite, at);
            entity.set_position(area.centre());
            entity.set_size(area.size().max(Vec2::ONE));
        }
        (Handle::Point(_, point), Entity::Block(block)) if point < block.path.len() => {
            block.path[point] = straightened(block, point, from_centre);
        }
        (Handle::NewPoint(_, point), Entity::Block(block)) => {
            block.path.insert(point, straightened(block, point, from_centre));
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

/// A point of a block's path. One that is nearly level with the point before, or above it, is made exactly so.
fn straightened(block: &Block, point: usize, offset: Vec2) -> [f32; 2] {
    const SLACK_PX: f32 = 4.0;
    let before = point.checked_sub(1).map_or(Vec2::ZERO, |index| block.path[index].into());
    Vec2::select((offset - before).abs().cmple(Vec2::splat(SLACK_PX)), before, offset).into()
}
