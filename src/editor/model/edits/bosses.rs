//! What new bosses, phases, parts and power levels start with.

use super::enemy_types::add_enemy_type;
use super::links::PatternChoice;
use crate::editor::support::examples;
use crate::map::{
    Cancel, Enemy, EnemyType, Entity, Entrance, Entry, Hull, Link, Map, Part, Pause, Phase, Rules,
    Weapon,
};
use crate::math::{Aabb, Vec2, vec2};
use crate::value::{Colour, constant};

/// Where a new boss stands, as a share of the screen.
const BOSS_POSITION: Vec2 = vec2(0.5, 0.2);
/// The gap between a new part and what is beside it.
const PART_GAP_PX: f32 = 16.0;

/// Adds a type with one phase, and an enemy of it that enters on `screen` at `clock`. Returns the type's index.
pub fn add_boss(clock: u32, screen: Aabb, map: &mut Map) -> usize {
    let phase = Phase {
        pattern: embed_example("spiral", map),
        hit_points: constant(300.0),
        frames: Some(1800),
        bullets: Cancel::Pickups,
        ..Phase::default()
    };
    let boss = EnemyType {
        name: "boss".to_owned(),
        hull: Hull::Boss,
        colour: Colour::VIOLET,
        radius: 28.0,
        score: 10_000,
        holds_scroll: true,
        entrance: Some(Entrance::default()),
        phases: vec![phase],
        ..EnemyType::default()
    };
    let index = add_enemy_type(boss, map);
    // Waves are placed against the scroll at the default rank, which may not be the one on show.
    let screen = map.scroll_table().map_or(screen, |table| table.camera_at(clock));
    map.entities.push(Entity::Enemy(Enemy {
        kind: map.enemy_types[index].name.clone(),
        position: (screen.min + screen.size() * BOSS_POSITION).round().into(),
        entry: Entry::Frame(clock),
        ..Enemy::default()
    }));
    index
}

/// Gives a type another phase. A boss's is as long and as strong as the one before, after a pause.
pub fn add_phase(kind: &mut EnemyType) {
    let phase = match kind.phases.last() {
        Some(last) if kind.is_boss() => Phase {
            hit_points: last.hit_points.clone(),
            frames: last.frames,
            bullets: last.bullets,
            bonus: last.bonus,
            pause: Some(Pause::default()),
            ..Phase::default()
        },
        _ => Phase::default(),
    };
    kind.phases.push(phase);
}

/// Gives the type with this index another part. The first is of a new type, and then they come in pairs.
pub fn add_part(index: usize, map: &mut Map) {
    let parent = &map.enemy_types[index];
    let part = match parent.parts.last() {
        Some(last) if parent.parts.len() % 2 == 1 => {
            let [x, y] = last.offset;
            Part { offset: [0.0 - x, y], mirrored: !last.mirrored, ..last.clone() }
        }
        Some(last) => {
            let [x, y] = last.offset;
            let below = y + 2.0 * PART_GAP_PX;
            Part { offset: [x.abs(), below], mirrored: false, ..last.clone() }
        }
        None => first_part(parent.radius, map),
    };
    let parts = &mut map.enemy_types[index].parts;
    let keys = parts.iter().enumerate().map(|(place, part)| part.key_at(place));
    let key = keys.max().unwrap_or(0).saturating_add(1);
    parts.push(Part { key: (key as usize != parts.len() + 1).then_some(key), ..part });
}

/// Adds a row to the table of weapons. It is like the last, and takes a little more power.
pub fn add_power_level(rules: &mut Rules) {
    const POWER_STEP: u32 = 2;
    let next = match rules.weapons.last() {
        Some(last) => Weapon { power: last.power + POWER_STEP, ..last.clone() },
        None => Weapon::default(),
    };
    rules.weapons.push(next);
}

/// Gives each part the key that its place stands for, before the places change.
pub fn pin_part_keys(kind: &mut EnemyType) {
    for (place, part) in kind.parts.iter_mut().enumerate() {
        part.key = Some(part.key_at(place));
    }
}

/// Adds a turret's type, and returns a part of it beside an enemy of this radius.
fn first_part(parent_radius: f32, map: &mut Map) -> Part {
    let pattern = embed_example("aimed_shot", map);
    let turret = EnemyType {
        name: "turret".to_owned(),
        hull: Hull::Turret,
        colour: Colour::ORANGE,
        phases: vec![Phase { pattern, hit_points: constant(60.0), ..Phase::default() }],
        ..EnemyType::default()
    };
    let offset = [(parent_radius + 2.0 * PART_GAP_PX + turret.radius).round(), 0.0];
    let index = add_enemy_type(turret, map);
    Part { kind: map.enemy_types[index].name.clone(), offset, ..Part::default() }
}

fn embed_example(key: &str, map: &mut Map) -> Link {
    let choice = PatternChoice::copy_of(key, &examples::named(key).document);
    choice.map_or(Link::None, |choice| choice.link_from(map))
}
