//! Placing entities, and acting on several at once.

use super::{Gesture, Handle, Press, Tool};
use crate::editor::links::Offer;
use crate::editor::selection::Selection;
use crate::editor::tab::Tab;
use crate::map::{
    Body, Enemy, EnemyType, Entity, Entry, Map, Marker, Phase, Pickup, PickupKind, Region,
};
use crate::math::{Aabb, Vec2};
use crate::schema::unused_name;
use crate::value::Colour;

/// A flyer that is put this near the screen of a scrolling stage enters at the playhead.
const CUE_MARGIN_PX: f32 = 64.0;

/// What the enemy tool places, or what is dragged from the library.
#[derive(Clone, Debug, PartialEq)]
pub enum Recruit {
    /// By name.
    Type(String),
    /// The type that fires just this pattern, which is made if need be.
    Pattern(Offer),
}

impl Recruit {
    pub fn title(&self) -> &str {
        match self {
            Self::Type(name) => name,
            Self::Pattern(offer) => offer.title().trim_end_matches(".ron"),
        }
    }

    /// Returns the name of its type.
    pub fn enlist(&self, map: &mut Map) -> String {
        let pattern = match self {
            Self::Type(name) if map.enemy_types.iter().any(|kind| kind.name == *name) => {
                return name.clone();
            }
            Self::Type(_) => Default::default(),
            Self::Pattern(offer) => offer.link_from(map),
        };
        if let Some(kind) = map
            .enemy_types
            .iter()
            .find(|kind| matches!(&kind.phases[..], [only] if only.pattern == pattern))
        {
            return kind.name.clone();
        }
        let name = unused_name(self.title(), map.enemy_types.iter().map(|kind| kind.name.as_str()));
        const COLOURS: [Colour; 6] = [
            Colour::RED,
            Colour::YELLOW,
            Colour::GREEN,
            Colour::VIOLET,
            Colour::CYAN,
            Colour::ORANGE,
        ];
        let colour = COLOURS[map.enemy_types.len() % COLOURS.len()];
        map.enemy_types.push(EnemyType {
            name: name.clone(),
            colour,
            phases: vec![Phase { pattern, ..Phase::default() }],
            ..EnemyType::default()
        });
        name
    }
}

impl Tab {
    /// To half a cell if snapping is on, which reaches both the middles and the edges of cells.
    /// Otherwise to whole pixels, which keep files tidy.
    pub fn snap_step(&self) -> Vec2 {
        self.document()
            .map()
            .filter(|_| self.toolbox.snaps)
            .map_or(Vec2::ONE, |map| Vec2::from(map.cell_size) / 2.0)
    }

    pub fn snapped(&self, point: Vec2) -> Vec2 {
        (point / self.snap_step()).round() * self.snap_step() + Vec2::ZERO
    }

    pub(super) fn begin_placing(&mut self, press: Press) -> Option<Gesture> {
        let position = self.snapped(press.at).into();
        let toolbox = &self.toolbox;
        let (label, entity, handle): (_, _, fn(usize, Vec2) -> Handle) = match toolbox.tool {
            Tool::Player => {
                let at = self.snapped(press.at);
                self.edit("Place the player", |document| {
                    Handle::Player.move_to(at, document).and(Some(Selection::Player))
                });
                return Some(Gesture::drag(Handle::Player, "Place the player", press, press.at));
            }
            Tool::Enemy => {
                let index = self.place_enemy(&toolbox.recruit.clone(), press.at)?;
                return Some(Gesture::drag(
                    Handle::Position(index),
                    "Place an enemy",
                    press,
                    press.at,
                ));
            }
            Tool::Body => {
                ("Place a body", Entity::Body(Body { position, ..Body::default() }), |index, _| {
                    Handle::Velocity(index)
                })
            }
            Tool::Pickup => {
                let kind = toolbox.pickup_kind;
                let amount = if toolbox.pickup_kind == PickupKind::Score {
                    Pickup::default().amount
                } else {
                    1
                };
                (
                    "Place a pickup",
                    Entity::Pickup(Pickup { position, kind, amount, ..Pickup::default() }),
                    |index, _| Handle::Position(index),
                )
            }
            Tool::Marker => (
                "Place a marker",
                Entity::Marker(Marker { position, ..Marker::default() }),
                |index, _| Handle::Position(index),
            ),
            _ => (
                "Place a region",
                Entity::Region(Region { position, kind: toolbox.region_kind, ..Region::default() }),
                |index, opposite| Handle::Corner { index, opposite },
            ),
        };
        let index = self.place(label, |_| entity)?;
        Some(Gesture::drag(handle(index, position.into()), label, press, press.at))
    }

    pub fn place_enemy(&mut self, recruit: &Recruit, at: Vec2) -> Option<usize> {
        let position = self.snapped(at);
        let progress = self.preview.snapshot.world.stage().clone();
        self.place("Place an enemy", |map| {
            let mut enemy =
                Enemy { kind: recruit.enlist(map), position: position.into(), ..Enemy::default() };
            let is_flyer = !map.type_of(&enemy).ground && !map.type_of(&enemy).holds_scroll;
            if let Some(scroll_table) = map
                .scroll_table()
                .filter(|_| is_flyer && progress.field.grown(CUE_MARGIN_PX).contains(at))
            {
                enemy.entry = Entry::Frame(progress.clock);
                enemy.position = (position
                    + (scroll_table.camera_at(progress.clock).min - progress.field.min).round())
                .into();
            }
            Entity::Enemy(enemy)
        })
    }

    /// Adds an entity and selects it. Returns its index, unless the map is full.
    fn place(&mut self, label: &str, make: impl FnOnce(&mut Map) -> Entity) -> Option<usize> {
        let index = self.document().map()?.entities.len();
        self.edit(label, |document| {
            let map = document.map_mut()?;
            let entity = make(map);
            map.entities.push(entity);
            Some(Selection::Entity(index))
        });
        self.group.clear();
        (self.selection == Selection::Entity(index)).then_some(index)
    }

    /// The selected entities, in order.
    pub fn chosen_entities(&self) -> Vec<usize> {
        match self.selection {
            Selection::Entity(index) if self.group.contains(&index) => {
                self.group.iter().copied().collect()
            }
            Selection::Entity(index) => vec![index],
            _ => Vec::new(),
        }
    }

    /// The inspector shows the last.
    pub fn choose_entities(&mut self, indices: impl IntoIterator<Item = usize>) {
        let indices: Vec<usize> = indices.into_iter().collect();
        self.selection = indices.last().map_or(Selection::Map, |&index| Selection::Entity(index));
        self.group = indices.into_iter().collect();
    }

    pub fn toggle_entity(&mut self, index: usize) {
        let mut chosen = self.chosen_entities();
        if chosen.extract_if(.., |other| *other == index).count() == 0 {
            chosen.push(index);
        }
        self.choose_entities(chosen);
    }

    pub(super) fn choose_within(&mut self, area: Aabb, adds: bool) {
        let mut chosen = if adds { self.chosen_entities() } else { Vec::new() };
        let entities = self.document().map().map_or(&[][..], |map| &map.entities);
        chosen.extend(
            (0..entities.len())
                .filter(|&index| area.contains(entities[index].position() + self.ride_of(index))),
        );
        if self.document().map().is_some() {
            self.choose_entities(chosen);
        }
    }

    /// Adds entities and selects them.
    pub fn add_entities(&mut self, label: &str, add: impl FnOnce(&mut Map)) {
        let count = |tab: &Self| tab.document().map().map_or(0, |map| map.entities.len());
        let first = count(self);
        self.edit(label, |document| document.map_mut().map(add).and(None));
        if count(self) > first {
            self.choose_entities(first..count(self));
        }
    }

    pub fn duplicate_entities(&mut self) {
        let chosen = self.chosen_entities();
        self.add_entities("Duplicate", |map| {
            for index in chosen {
                let mut copy = map.entities[index].clone();
                copy.set_position(copy.position() + Vec2::from(map.cell_size));
                map.entities.push(copy);
            }
        });
    }

    pub fn delete_entities(&mut self) {
        let chosen = self.chosen_entities();
        self.edit("Delete", |document| {
            let entities = &mut document.map_mut()?.entities;
            chosen.into_iter().rev().for_each(|index| _ = entities.remove(index));
            Some(Selection::Map)
        });
    }

    /// Across the middle of the map, or of the screen that they enter in a stage that scrolls sideways.
    pub(super) fn mirror_entities(&mut self) {
        let chosen = self.chosen_entities();
        self.edit("Mirror", |document| {
            let map = document.map_mut()?;
            let scroll_table = map.scroll_table();
            for index in chosen {
                let entity = &map.entities[index];
                let screen =
                    scroll_table.as_ref().zip(entity.enemy()).map(|(scroll_table, enemy)| {
                        scroll_table.camera_at(scroll_table.entry_clock(enemy, 0.0))
                    });
                let to = Vec2::new(
                    (2.0 * screen.unwrap_or(map.bounds()).centre().x).round() - entity.position().x,
                    entity.position().y,
                );
                map.entities[index].set_position(to);
                map.entities[index]
                    .enemy_mut()
                    .into_iter()
                    .for_each(|enemy| enemy.mirrored ^= true);
            }
            None
        });
    }

    /// How far from its place on the map an entity is shown. While a wave flies along with the
    /// screen, so do its start and its path, and they can be edited over the live enemies.
    pub fn ride_of(&self, index: usize) -> Vec2 {
        let ride = || {
            let scene = &self.level.0;
            let clock = self.preview.snapshot.world.stage().clock;
            let scroll_table = scene.spawn_table.scroll_table.as_ref()?;
            let enemy = scene.map.entities.get(index)?.enemy()?;
            let spawn_info = scene.spawn_table.spawns.get(index)?;
            let kind = Some(scene.map.enemy_type(spawn_info.kind))
                .filter(|kind| enemy.rides_along(kind))?;
            let entry = scroll_table.entry_clock(enemy, kind.radius);
            let last = entry.saturating_add(spawn_info.frames_on_stage(enemy).unwrap_or(u32::MAX));
            Some(
                scroll_table.camera_at(clock.clamp(entry, last)).min
                    - scroll_table.camera_at(entry).min,
            )
        };
        ride().unwrap_or_default()
    }
}
