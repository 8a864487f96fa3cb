//! The things that a hero may want to get to, and what touching one does.

use std::collections::BTreeSet;

use super::Visit;
use super::traveller::Traveller;
use crate::level::Level;
use crate::map::{Entity, RegionKind};
use crate::math::{Aabb, Vec2};
use crate::sim::passages::{Outcome, outcome_of_exit};

/// An enemy that turns a flag on counts as beaten by a hero who comes within this many cells of it.
const FIGHT_CELLS: f32 = 5.0;

/// A marker, a pickup, a region or an enemy that turns a flag on, and whether the hero can get there.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// An index into the project's rooms, or 0.
    pub room: usize,
    /// An index into that room's entities.
    pub entity: usize,
    /// The box that the hero's body must touch.
    pub area: Aabb,
    pub(super) kind: GoalKind,
    /// Whether it switches a flag that changes where the hero can go.
    switches_flag: bool,
    /// The end of the quickest route that was found.
    pub(super) visit: Option<Visit>,
}

/// What reaching a goal means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GoalKind {
    Place,
    Pickup,
    Checkpoint,
    Exit(Outcome),
    Kill,
    Fight,
}

impl Goal {
    /// Lists the goals of every room in order, with none reached yet.
    pub(super) fn all_in(level: &Level) -> Vec<Self> {
        let mut flags_read = BTreeSet::new();
        for room in level.rooms() {
            let readers = room
                .map()
                .entities
                .iter()
                .filter(|entity| entity.enemy().is_none() || entity.flag_set().is_some());
            flags_read.extend(readers.flat_map(Entity::flags_read).cloned());
        }
        let mut goals = Vec::new();
        for room in level.rooms() {
            for (index, entity) in room.map().entities.iter().enumerate() {
                let switches_flag = entity.flags_switched().any(|name| flags_read.contains(name));
                if let Some((kind, area)) = kind_and_area(entity, &room)
                    && (kind != GoalKind::Fight || switches_flag)
                {
                    goals.push(Self {
                        room: room.room_index(),
                        entity: index,
                        area,
                        kind,
                        switches_flag,
                        visit: None,
                    });
                }
            }
        }
        goals
    }

    /// How long the quickest route there takes, if there is one.
    #[cfg(feature = "editor")]
    pub fn frames(&self) -> Option<u32> {
        self.visit.map(|visit| visit.cost.frames)
    }

    /// How many enemies that route takes to have been beaten.
    pub fn fights(&self) -> u32 {
        self.visit.map_or(0, |visit| visit.cost.fights)
    }

    /// Whether a route there was found.
    pub fn is_reached(&self) -> bool {
        self.visit.is_some()
    }

    /// Whether a traveller has just touched it. `swept` is the box around their last move.
    pub(super) fn is_touched(&self, traveller: &Traveller, swept: Aabb) -> bool {
        if !swept.overlaps_strictly(self.area) {
            return false;
        }
        let level = &traveller.level;
        match (self.kind, &level.map().entities[self.entity]) {
            (GoalKind::Pickup, _) => {
                traveller.hero.has_passed_near(self.area.centre(), level.map().player.pickup_radius)
            }
            (_, Entity::Enemy(enemy)) => {
                let is_on =
                    |name: &Option<String>| traveller.flags.is_named_on(level, name.as_ref());
                !is_on(&enemy.sets)
                    && !is_on(&enemy.unless)
                    && (enemy.waits_for.is_none() || is_on(&enemy.waits_for))
            }
            _ => true,
        }
    }

    /// Has a traveller who has touched it leave by it, or switches their flags.
    pub(super) fn act_on(&self, traveller: &mut Traveller) {
        if let GoalKind::Exit(Outcome::Pass(passage)) = self.kind
            && !traveller.is_in_doorway
        {
            traveller.leaving = Some(passage);
        }
        if !self.switches_flag {
            return;
        }
        let Traveller { level, flags, .. } = traveller;
        let entity = &level.map().entities[self.entity];
        for name in entity.flags_switched() {
            if let Some(index) = level.map().flag_index(name) {
                flags.set(level, index, entity.flag_set() == Some(name));
            }
        }
    }
}

fn kind_and_area(entity: &Entity, room: &Level) -> Option<(GoalKind, Aabb)> {
    let around = |half_size: Vec2| Aabb::around(entity.position(), half_size);
    let cell_size = room.collision_map().cell_size;
    Some(match entity {
        Entity::Region(region) => {
            let kind = match region.kind {
                RegionKind::Checkpoint => GoalKind::Checkpoint,
                RegionKind::Exit => GoalKind::Exit(outcome_of_exit(room, Some(region))),
                RegionKind::Kill => GoalKind::Kill,
                RegionKind::Other => GoalKind::Place,
            };
            (kind, region.area())
        }
        Entity::Pickup(_) => {
            (GoalKind::Pickup, around(Vec2::splat(room.map().player.pickup_radius)))
        }
        Entity::Marker(_)
            if room.map().entity_type_of(entity).is_some_and(|kind| kind.role.is_scenery()) =>
        {
            return None;
        }
        Entity::Marker(_) => (GoalKind::Place, around(cell_size / 2.0)),
        Entity::Enemy(_) => (GoalKind::Fight, around(cell_size * FIGHT_CELLS)),
        Entity::Body(_) | Entity::Block(_) => return None,
    })
}
