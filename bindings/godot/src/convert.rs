//! The runtime's values as Godot's, and back.

use common::FlatEvent;
use godot::prelude::*;
use runtime::{Actor, Boss, Guest, Id, Team, World};

pub fn vector([x, y]: [f32; 2]) -> Vector2 {
    Vector2::new(x, y)
}

pub fn corners(rect: Rect2) -> [[f32; 2]; 2] {
    [rect.position.to_array(), rect.end().to_array()]
}

pub fn id_of(number: i64) -> Id {
    Id::from_bits(number as u64)
}

/// Returns -1 for none.
pub fn number_of(id: Option<Id>) -> i64 {
    id.map_or(-1, |id| id.to_bits() as i64)
}

pub fn team_of(is_players: bool) -> Team {
    if is_players { Team::Player } else { Team::Enemy }
}

pub fn strings(texts: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    texts.into_iter().map(|text| GString::from(&text.to_string())).collect()
}

fn count_or_minus_one(count: Option<u32>) -> i64 {
    count.map_or(-1, i64::from)
}

pub fn guest_of(fields: &VarDictionary) -> Guest {
    let number = |key: &str, default: f32| {
        fields.get(key).and_then(|value| value.try_to_relaxed().ok()).unwrap_or(default)
    };
    let point = |key: &str| {
        fields
            .get(key)
            .and_then(|value| value.try_to_relaxed().ok())
            .map(|point: Vector2| point.to_array())
    };
    let flag = |key: &str| fields.get(key).is_some_and(|value| value.booleanize());
    let guest = Guest::new(team_of(flag("is_players")), point("position").unwrap_or_default())
        .graze_radius(number("graze_radius", 0.0))
        .turned(number("turn", 0.0))
        .scaled(number("scale", 1.0))
        .mirrored(flag("is_mirrored"));
    if let Some(size) = point("hit_box") {
        guest.hit_box(size)
    } else if let Some(end) = point("capsule_end") {
        guest.hit_capsule(end, number("hit_radius", 0.0))
    } else {
        guest.hit_radius(number("hit_radius", 0.0))
    }
}

pub fn of_event(event: FlatEvent<'_>) -> VarDictionary {
    vdict! {
        "kind" => format!("{:?}", event.kind).as_str(),
        "id" => number_of(event.id),
        "by" => number_of(event.by),
        "shooter" => number_of(event.shooter),
        "name" => event.name,
        "tags" => &strings(event.tags),
        "position" => vector(event.position),
        "normal" => vector(event.normal),
        "damage" => event.damage,
        "amount" => event.amount,
    }
}

pub fn of_actor(actor: Actor) -> VarDictionary {
    vdict! {
        "id" => number_of(Some(actor.id)),
        "position" => vector(actor.position),
        "velocity" => vector(actor.velocity),
        "hit_radius" => actor.hit_radius,
        "health" => actor.health.unwrap_or(-1.0),
    }
}

pub fn of_boss(boss: Boss<'_>) -> VarDictionary {
    vdict! {
        "id" => number_of(Some(boss.id)),
        "name" => boss.name,
        "phase_name" => boss.phase_name,
        "phases_done" => boss.phases_done,
        "phase_count" => boss.phase_count,
        "health" => boss.health.unwrap_or(-1.0),
        "frames_left" => count_or_minus_one(boss.frames_left),
        "bonus" => boss.bonus,
        "is_shielded" => boss.is_shielded,
    }
}

pub fn standing_of(world: &World) -> VarDictionary {
    vdict! {
        "frame" => world.frame(),
        "score" => i64::try_from(world.score()).unwrap_or(i64::MAX),
        "bullet_count" => world.bullet_count() as i64,
        "power" => world.power(),
        "lives" => count_or_minus_one(world.lives()),
        "bombs" => count_or_minus_one(world.bombs()),
        "hit_points" => count_or_minus_one(world.hit_points().map(|[left, _]| left)),
        "full_hit_points" => count_or_minus_one(world.hit_points().map(|[_, full]| full)),
        "is_finished" => world.is_finished(),
        "is_lost" => world.is_lost(),
        "is_platformer" => world.level().is_platformer(),
    }
}
