//! Lets a world go on in an edited level, if it would have come to the same state there.
//!
//! A [`Comparison`] lists what plays differently: entities, cells and the weapon. A world that has
//! met none of those has run just as it would have in the new level, but for the numbers that things
//! are known by. Those are translated, and whatever is still to come is taken from the new level.
//! Where it is hard to tell whether something has been met, it is taken to have been.

use super::env::Env;
use super::ids::Id;
use super::limits::MAX_PICKUPS;
use super::renumbering::Renumbering;
use super::script::parameters::Parameters;
use super::stage::rail_of;
use super::step::switching;
use super::world::World;
use crate::collision::tiles::CELLS_READ_BEYOND_A_MOVE;
use crate::level::{Comparison, Level};
use crate::map::{self, Entity, Entry};
use crate::math::Aabb;

/// Two levels, as a world that plays the first needs to know them.
pub struct LevelEdit {
    comparison: Comparison,
    renumbering: Renumbering,
    /// The ids that the changed pickups had, in order.
    removed_pickups: Vec<Id>,
    added_pickups: Vec<(Id, map::Pickup)>,
    /// Whether an emitter that plays the same has another colour or size.
    restyles_bullets: bool,
}

impl LevelEdit {
    /// Returns `None` if the two may differ from the very start.
    pub fn between(old: &Level, new: &Level) -> Option<Self> {
        let comparison = Comparison::of(old, new)?;
        let changed = &comparison.changed_entities;
        Some(Self {
            renumbering: Renumbering::new(&comparison),
            removed_pickups: pickups_among(changed, old).map(|(id, _)| id).collect(),
            added_pickups: pickups_among(changed, new).collect(),
            restyles_bullets: comparison.restyles_bullets(),
            comparison,
        })
    }

    /// Whether everything that a world keeps has the same id and index as before.
    pub fn keeps_numbers(&self) -> bool {
        self.renumbering.is_identity
    }

    /// Returns the new index of an emitter that has fired in a world that follows the edit.
    pub fn emitter(&self, index: u32) -> u32 {
        self.renumbering.emitter(index as usize) as u32
    }

    /// Returns the new address of an instruction that has run in such a world.
    pub fn address(&self, address: u32) -> u32 {
        self.renumbering.address(address as usize) as u32
    }

    /// Makes a world of the old level what it would be in the new, and returns whether that can be
    /// done. It must have had no guests and no parameters set. Unless the edit keeps the numbers,
    /// the events and force fields of its last step are lost.
    #[must_use]
    pub fn apply(&self, world: &mut World) -> bool {
        if self.may_have_touched(world) {
            return false;
        }
        let Comparison { old, new, changed_entities, .. } = &self.comparison;
        let renumbering = &self.renumbering;
        world.level = new.clone();
        world.stage.walls.follow_edit(new);
        world.scripts.parameters = Parameters::new(new.program());
        switching::set_parameters(new, &world.ledger.flags, &mut world.scripts);
        world.problems.follow_edit(&Env::new(new, &world.options, world.frame), renumbering);
        if !changed_entities.is_empty() {
            world.stage.schedule.follow_edit(old, new, changed_entities);
            let pickups = &mut world.actors.pickups;
            pickups.follow_edit(&self.removed_pickups, &self.added_pickups, renumbering);
            world.totals.footprint.peak_pickups += self.added_pickups.len();
            world.totals.footprint.peak_pickups =
                world.totals.footprint.peak_pickups.saturating_sub(self.removed_pickups.len());
        }
        if !renumbering.is_identity {
            world.bullets.renumber(renumbering);
            world.scripts.renumber(renumbering);
            world.forces.renumber(renumbering);
            world.actors.enemies.renumber(renumbering);
            world.ledger.next_id = renumbering.id(Id(world.ledger.next_id)).0;
            world.ledger.events.clear();
        }
        if self.restyles_bullets {
            world.bullets.restyle(new.program());
        }
        true
    }

    fn may_have_touched(&self, world: &World) -> bool {
        let Comparison { old, new, changed_entities, changed_cells, has_same_weapon, .. } =
            &self.comparison;
        let footprint = &world.totals.footprint;
        let has_met_cells = changed_cells.is_some_and(|area| {
            let margin_px = old.collision_map().cell_size.max_element() * CELLS_READ_BEYOND_A_MOVE;
            !world.actors.bodies.is_empty() || area.grown(margin_px).overlaps(footprint.area)
        });
        let changes_pickups = !(self.added_pickups.is_empty() && self.removed_pickups.is_empty());
        let may_reach_pickup_limit =
            changes_pickups && footprint.peak_pickups + self.added_pickups.len() >= MAX_PICKUPS;
        has_met_cells
            || world.journey.passages > 0
            || world.stage.leaving.is_some()
            || may_reach_pickup_limit
            || (footprint.has_fired && !has_same_weapon)
            || self.may_move_the_end(world)
            || changed_entities
                .iter()
                .any(|&entity| may_have_met(world, old, entity) || may_have_met(world, new, entity))
    }

    /// Whether a stage at the end of its rail has a wave to wait for in only one of the levels.
    fn may_move_the_end(&self, world: &World) -> bool {
        let Comparison { old, new, .. } = &self.comparison;
        let has_wave_to_come = |level: &Level| {
            level.spawn_table().timed.last().is_some_and(|&(clock, _)| clock > world.stage.clock)
        };
        rail_of(old).is_some_and(|rail| world.stage.has_reached(rail.length_px))
            && has_wave_to_come(old) != has_wave_to_come(new)
    }
}

/// Whether the entity with this index in `level`, if there is one, may have had a part in the run.
fn may_have_met(world: &World, level: &Level, index: usize) -> bool {
    let stage = &world.stage;
    let footprint = world.totals.footprint.area;
    match level.map().entities.get(index) {
        None | Some(Entity::Marker(_)) => false,
        Some(Entity::Body(_) | Entity::Block(_)) => true,
        Some(Entity::Region(region)) => region.area().overlaps(footprint),
        Some(Entity::Pickup(pickup)) => {
            let position = pickup.position.into();
            // The extra pixel covers rounding.
            let reach =
                Aabb::between(position, position).grown(level.map().player.pickup_radius + 1.0);
            reach.overlaps(footprint) || stage.is_left_behind(level, position, 0.0)
        }
        Some(Entity::Enemy(enemy)) => match enemy.entry {
            Entry::Frame(clock) => clock <= stage.clock,
            Entry::InView => rail_of(level).is_none_or(|rail| {
                let (_, kind) = level.placement(index);
                stage.has_reached(rail.distance_to(enemy.position.into(), -kind.radius))
            }),
        },
    }
}

/// Lists those of these entities of a level that are pickups, with their ids.
fn pickups_among(indices: &[usize], level: &Level) -> impl Iterator<Item = (Id, map::Pickup)> {
    indices.iter().filter_map(|&index| match level.map().entities.get(index)? {
        Entity::Pickup(pickup) => {
            Some((Id(level.spawn_table().spawns[index].first_id), pickup.clone()))
        }
        _ => None,
    })
}
