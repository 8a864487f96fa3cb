//! Switches the flags that a frame's events call for.

use crate::level::Level;
use crate::map::Entity;
use crate::sim::actors::enemies::Enemies;
use crate::sim::events::Event;
use crate::sim::flags::Flags;
use crate::sim::ids::Id;
use crate::sim::ledger::Ledger;
use crate::sim::script::store::Scripts;
use crate::sim::stage::Stage;

/// Switches the flag of each pickup that has been collected, each region that has been entered, and each
/// formation whose last member has been destroyed.
pub fn follow_events(
    level: &Level,
    stage: &Stage,
    enemies: &Enemies,
    ledger: &mut Ledger,
    scripts: &mut Scripts,
) {
    if level.map().flags.is_empty() {
        return;
    }
    let table = level.spawn_table();
    let is_last_member = |id: Id, entity: usize| {
        let (placed, _) = level.placement(entity);
        id.0 < table.spawns[entity].first_id + u64::from(placed.count)
            && !stage.schedule.has_queued(entity)
            && !enemies.all.iter().any(|enemy| enemy.entity == entity && enemy.mount.is_none())
    };
    for event in &ledger.events {
        let cause = match *event {
            Event::Collected { pickup: id, .. } | Event::RegionEntered { region: id } => {
                table.entity_of(id.0)
            }
            Event::EnemyDestroyed { enemy, .. } => {
                table.entity_of(enemy.0).filter(|&entity| is_last_member(enemy, entity))
            }
            _ => None,
        };
        let Some(entity) = cause.map(|index| &level.map().entities[index]) else { continue };
        if let Entity::Region(region) = entity
            && let Some(name) = &region.clears
        {
            switch(level, name, false, &mut ledger.flags, scripts);
        }
        if let Some(name) = entity.flag_set() {
            switch(level, name, true, &mut ledger.flags, scripts);
        }
    }
}

/// Switches a flag, and the parameters of its name. Returns whether there is such a flag.
pub fn switch(
    level: &Level,
    name: &str,
    is_on: bool,
    flags: &mut Flags,
    scripts: &mut Scripts,
) -> bool {
    let Some(index) = level.map().flag_index(name) else { return false };
    flags.set(level, index, is_on);
    scripts.parameters.set(level.program(), name, is_on.into());
    true
}

/// Sets every parameter that has the name of a flag to the state of that.
pub fn set_parameters(level: &Level, flags: &Flags, scripts: &mut Scripts) {
    for (index, flag) in level.map().flags.iter().enumerate().rev() {
        scripts.parameters.set(level.program(), &flag.name, flags.is_on(level, index).into());
    }
}
