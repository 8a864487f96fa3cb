//! Changes to a document that only its preview sees. They never reach a file or an export.

use crate::document::{Document, PatternSlot};
use crate::editor::model::Item;
use crate::map::{
    Camera, Difficulties, Enemy, EnemyType, Entity, Entrance, Entry, Map, Phase, Route,
};
use crate::math::{Vec2, vec2};
use crate::pattern::Pattern;
use crate::value::constant;

/// Where an enemy type that is placed nowhere stands, as a share of the screen.
const UNPLACED_POSITION: Vec2 = vec2(0.5, 0.2);

/// A part of a map that plays in place of the whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excerpt {
    /// The player starts here.
    From(Vec2),
    /// One phase of an enemy type plays alone, where that enemy would be.
    Phase { kind: usize, phase: usize },
}

/// An emitter that alone fires, with its parents and children.
///
/// It is known by the keys of its line of parents, which stay the same when emitters are added,
/// removed or reordered.
#[derive(Clone, Debug, PartialEq)]
struct Solo {
    slot: PatternSlot,
    keys: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PreviewOverrides {
    solo: Option<Solo>,
    pub excerpt: Option<Excerpt>,
    /// The power with which a phase is previewed, in place of the rules' starting power.
    power: Option<u32>,
}

/// The keys of an emitter and of its parents, from itself upwards.
fn keys_of(tree: &[crate::pattern::EmitterNode<'_>], number: usize) -> Vec<u32> {
    let line = std::iter::successors(tree.get(number), |branch| tree.get(branch.parent?));
    line.map(|branch| branch.emitter.key.unwrap_or(branch.place as u32 + 1)).collect()
}

impl PreviewOverrides {
    pub fn is_empty(&self) -> bool {
        self.solo.is_none() && self.excerpt.is_none()
    }

    /// Returns the power with which a phase of this map is previewed.
    pub fn power(&self, map: &Map) -> u32 {
        self.power.unwrap_or(map.player.rules.power)
    }

    pub fn set_power(&mut self, power: u32) {
        self.power = Some(power);
    }

    /// The emitter that alone fires, if it still exists.
    pub fn solo(&self, document: &Document) -> Option<Item> {
        let Solo { slot, keys } = self.solo.as_ref()?;
        let tree = document.pattern(*slot)?.tree();
        let number = (0..tree.len()).find(|&number| keys_of(&tree, number) == *keys)?;
        Some(Item::Emitter(*slot, number))
    }

    /// Makes an emitter the solo, or ends the solo if it is that already.
    pub fn toggle_solo(&mut self, item: Item, document: &Document) {
        let was_solo = self.solo(document) == Some(item);
        self.solo = None;
        if let Item::Emitter(slot, number) = item
            && let Some(pattern) = document.pattern(slot)
            && !was_solo
        {
            self.solo = Some(Solo { slot, keys: keys_of(&pattern.tree(), number) });
        }
    }

    /// Ends those that no longer point at what they were set for. `before` is the document when they last did.
    pub(super) fn keep_within(&mut self, document: &Document, before: &Document) {
        let counts = |document: &Document| {
            document.map().map(|map| (map.patterns.len(), map.enemy_types.len()))
        };
        let has_lost_entries = matches!((counts(document), counts(before)), (Some(now), Some(then)) if now.0 < then.0 || now.1 < then.1);
        if has_lost_entries {
            *self = Self::default();
        } else if self.solo(document).is_none() {
            self.solo = None;
        }
    }

    /// The document that the preview plays.
    pub(super) fn applied_to(&self, document: &Document) -> Document {
        let mut changed = document.clone();
        if let Some(Item::Emitter(slot, number)) = self.solo(document)
            && let Some(pattern) = changed.pattern_mut(slot)
        {
            mute_all_but(number, pattern);
        }
        match (self.excerpt, changed.map_mut()) {
            (Some(Excerpt::From(start)), Some(map)) => map.player.position = start.into(),
            (Some(Excerpt::Phase { kind, phase }), Some(map)) => {
                isolate_phase(map, kind, phase);
                map.player.rules.power = self.power(map);
            }
            _ => {}
        }
        changed
    }
}

/// Mutes every emitter that is not `solo`, or its parent or child.
fn mute_all_but(solo: usize, pattern: &mut Pattern) {
    // An emitter's descendants follow it directly in the tree.
    let families: Vec<_> = pattern
        .tree()
        .iter()
        .enumerate()
        .map(|(number, branch)| number..number + branch.emitter.family_size())
        .collect();
    for (number, family) in families.iter().enumerate() {
        let is_related = family.contains(&solo) || families[solo].contains(&number);
        if !is_related && let Some(emitter) = pattern.emitter_mut(number) {
            emitter.muted = true;
        }
    }
}

/// Leaves one enemy of a type, with one phase, standing still from the first frame. The other
/// enemies stay in the list and never appear, so that the selection still holds.
fn isolate_phase(map: &mut Map, kind: usize, phase: usize) {
    let Some(moved) = map.enemy_types.get_mut(kind).and_then(|kind| keep_one_phase(kind, phase))
    else {
        return;
    };

    let is_of_kind =
        |entity: &Entity| entity.enemy().is_some_and(|enemy| map.type_index(enemy) == Some(kind));
    let first = map.entities.iter().position(is_of_kind);
    let placed = match first.and_then(|index| map.entities[index].enemy()) {
        Some(enemy) => enemy.clone(),
        None => unplaced_enemy(map, kind),
    };
    let position = hold_camera_on(&placed, kind, map) + moved * vec2(placed.handedness(), 1.0);

    for enemy in map.entities.iter_mut().filter_map(Entity::enemy_mut) {
        enemy.difficulties =
            Difficulties { easy: false, normal: false, hard: false, lunatic: false };
    }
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
}

/// Leaves a type one phase, which starts at once, and the parts of that. Returns how far the pauses up to
/// it would have moved the enemy.
fn keep_one_phase(kind: &mut EnemyType, index: usize) -> Option<Vec2> {
    let so_far = kind.phases.get(..=index)?;
    let moved = so_far.iter().rev().find_map(|phase| phase.pause.as_ref()?.move_to);
    kind.phases = vec![Phase { pause: None, only_on: None, ..so_far[index].clone() }];
    kind.entrance = kind.entrance.as_ref().map(|_| Entrance { frames: 0, from: [0.0; 2] });
    kind.parts.retain(|part| part.belongs_to(index));
    for part in &mut kind.parts {
        part.first_phase = 1;
    }
    Some(moved.unwrap_or_default().into())
}

fn unplaced_enemy(map: &Map, kind: usize) -> Enemy {
    let screen = map.rail().map_or(map.bounds(), |rail| rail.start);
    Enemy {
        kind: map.enemy_types[kind].name.clone(),
        position: (screen.min + screen.size() * UNPLACED_POSITION).into(),
        ..Enemy::default()
    }
}

/// Starts a scrolling stage on the screen where an enemy fights, and stops the scroll. Returns where
/// the enemy should stand: at the end of its path, or halfway along one that leads away.
fn hold_camera_on(enemy: &Enemy, kind: usize, map: &mut Map) -> Vec2 {
    let route = Route::of(enemy);
    let share_of_route = if route.leads_away() { 0.5 } else { 1.0 };
    let mut position = Vec2::from(enemy.position) + route.at(route.length_px() * share_of_route);
    if let Some(table) = map.scroll_table() {
        let kind = &map.enemy_types[kind];
        let rail = &table.rail;
        let screen = if enemy.rides_along(kind) {
            table.camera_at(table.entry_clock(enemy, kind.radius))
        } else {
            rail.camera_at(rail.distance_to(position, rail.hold_depth_px()).max(0.0))
        };
        // The camera starts where the player does.
        map.player.position = rail.start_within(screen).into();
        position += map.rail().map_or(Vec2::ZERO, |moved| moved.start.min - screen.min);
    }
    if let Camera::Scrolling(scrolling) = &mut map.camera {
        scrolling.speed = constant(0.0);
    }
    position
}
