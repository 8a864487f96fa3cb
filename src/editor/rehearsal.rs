//! Changes to a document that only its preview sees.

use super::selection::Selection;
use crate::document::Document;
use crate::map::{Camera, Difficulties, Enemy, Entity, Entry, Map, Route};
use crate::math::Vec2;
use crate::value::constant;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rehearsal {
    /// The player starts here.
    From(Vec2),
    /// One phase of an enemy type plays alone, where that enemy would be.
    Phase { kind: usize, phase: usize },
}

/// With a solo, every emitter is muted that is not the solo, or its parent or child.
pub fn rehearsed(
    document: &Document,
    solo: Option<Selection>,
    rehearsal: Option<Rehearsal>,
) -> Document {
    let mut changed = document.clone();
    if let Some(Selection::Emitter(slot, solo)) = solo
        && let (Some(pattern), Some(muted)) = (document.pattern(slot), changed.pattern_mut(slot))
    {
        let tree = pattern.tree();
        let contains = |outer: usize, inner: usize| {
            (outer..outer + tree[outer].emitter.family_size()).contains(&inner)
        };
        for number in
            (0..tree.len()).filter(|&number| !contains(number, solo) && !contains(solo, number))
        {
            muted.emitter_mut(number).into_iter().for_each(|emitter| emitter.muted = true);
        }
    }
    match (rehearsal, changed.map_mut()) {
        (Some(Rehearsal::From(start)), Some(map)) => map.player.position = start.into(),
        (Some(Rehearsal::Phase { kind, phase }), Some(map)) => _ = isolate(map, kind, phase),
        _ => {}
    }
    changed
}

/// Entities keep their indices, so that the selection still holds.
fn isolate(map: &mut Map, kind: usize, phase: usize) -> Option<()> {
    let phases = &mut map.enemy_types.get_mut(kind)?.phases;
    *phases = vec![phases.get(phase)?.clone()];
    let first = map
        .entities
        .iter()
        .position(|entity| entity.enemy().is_some_and(|enemy| map.type_index(enemy) == Some(kind)));
    let screen = map.rail().map_or(map.bounds(), |rail| rail.start);
    let unplaced = Enemy {
        kind: map.enemy_types[kind].name.clone(),
        position: (screen.min + screen.size() * Vec2::new(0.5, 0.2)).into(),
        ..Enemy::default()
    };
    let placed = first.and_then(|index| map.entities[index].enemy().cloned()).unwrap_or(unplaced);
    let route = Route::of(&placed);
    let mut position = Vec2::from(placed.position)
        + route.at(route.length_px() * if route.leads_away() { 0.5 } else { 1.0 });
    if let Some(scroll_table) = map.scroll_table() {
        let rail = &scroll_table.rail;
        let arena = match placed.rides_along(&map.enemy_types[kind]) {
            true => scroll_table
                .camera_at(scroll_table.entry_clock(&placed, map.enemy_types[kind].radius)),
            false => rail.camera_at(rail.way_to(position, rail.hold_depth_px()).max(0.0)),
        };
        map.player.position = rail.start_within(arena).into();
        position += map.rail()?.start.min - arena.min;
    }
    if let Camera::Scrolling(scrolling) = &mut map.camera {
        scrolling.speed = constant(0.0);
    }
    let never = Difficulties { easy: false, normal: false, hard: false, lunatic: false };
    map.entities
        .iter_mut()
        .filter_map(Entity::enemy_mut)
        .for_each(|enemy| enemy.difficulties = never.clone());
    let alone = Entity::Enemy(Enemy {
        position: position.into(),
        entry: Entry::Frame(0),
        count: 1,
        path: Vec::new(),
        difficulties: Difficulties::default(),
        ..placed
    });
    match first {
        Some(index) => map.entities[index] = alone,
        None => map.entities.push(alone),
    }
    Some(())
}
