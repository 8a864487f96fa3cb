//! Keeps the parts of enemies in step with their parents.

use super::phases::{Arrival, Phases};
use crate::math::vec2;
use crate::sim::actors::enemies::Enemies;
use crate::sim::actors::enemy::{Enemy, Mount, Stance};
use crate::sim::events::Event;
use crate::sim::ids::Id;

/// Removes the parts whose parent or whose time is gone, brings in those that are due, and has each
/// fight just while its parent does.
pub fn update(enemies: &mut Enemies, phases: &mut Phases<'_, '_>, events: &mut Vec<Event>) {
    if !phases.env().level.spawn_table().has_parts {
        return;
    }
    // A parent comes before its parts, so one pass in order settles them at any depth.
    let mut gone: Vec<Id> = Vec::new();
    for row in 0..enemies.all.len() {
        let part = &enemies.all[row];
        let Some(fitted) = part.fitting(phases.env().level) else { continue };
        match enemies.parent_of(part) {
            Some(parent)
                if fitted.spec.belongs_to(parent.phase)
                    && gone.binary_search(&parent.id).is_err() =>
            {
                let stance = parent.stance;
                take_after(stance, &mut enemies.all[row], phases);
            }
            _ => {
                events.push(part.exit_event());
                gone.push(part.id);
            }
        }
    }
    enemies.all.retain(|enemy| gone.binary_search(&enemy.id).is_err());

    // The loop also comes to the parts that it has added, which may have parts of their own.
    let count_before = enemies.all.len();
    let mut row = 0;
    while row < enemies.all.len() {
        add_due_parts(row, &mut enemies.all, phases);
        row += 1;
    }
    if enemies.all.len() > count_before {
        events.extend(enemies.all[count_before..].iter().map(Enemy::entry_event));
        enemies.all.sort_unstable_by_key(|enemy| enemy.id);
    }
}

/// Has a part fight or hold its fire, as its parent does.
fn take_after(parent: Stance, part: &mut Enemy, phases: &mut Phases<'_, '_>) {
    if parent == Stance::Fighting {
        phases.fight(part);
    } else if part.stance == Stance::Fighting {
        phases.cease_fire(part);
    }
}

/// Appends those parts of the enemy in this row that belong to its phase, and have yet to appear.
fn add_due_parts(row: usize, enemies: &mut Vec<Enemy>, phases: &mut Phases<'_, '_>) {
    let level = phases.env().level;
    let Enemy { id, entity, mount, phase, stance, circle, .. } = enemies[row];
    let own_place = mount.map(|mount| mount.part);
    for (place, fitted) in level.spawn_table().parts(entity).iter().enumerate() {
        let bit = 1 << place;
        let has_entered = enemies[row].parts_entered & bit != 0;
        if has_entered || fitted.parent != own_place || !fitted.spec.belongs_to(phase) {
            continue;
        }
        enemies[row].parts_entered |= bit;
        let (placed, _) = level.placement(entity);
        let arrival = Arrival {
            id: Id(level.spawn_table().part_ids(entity, id.0).start + place as u64),
            entity,
            mount: Some(Mount { parent: id, part: place }),
            centre: circle.centre + fitted.offset * vec2(placed.handedness(), 1.0),
            handedness: fitted.handedness * placed.handedness(),
        };
        if let Some(mut part) = phases.enter(arrival) {
            take_after(stance, &mut part, phases);
            enemies.push(part);
        }
    }
}
