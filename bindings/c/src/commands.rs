//! What a game can do to a world between steps.

use std::mem::MaybeUninit;

use runtime::Id;

use crate::border::{CfStatus, CfText, found, required};
use crate::guests::{check_parameter, team_of};
use crate::reading::CfRect;
use crate::world::{CfWorld, ask_world, on_world};

/// Changes the difficulty, which runs from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_rank(world: CfWorld, rank: f32) -> CfStatus {
    on_world(world, |world| {
        world.set_rank(rank);
        Ok(())
    })
}

/// Sets every pattern's parameter of this name.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_parameter(world: CfWorld, name: CfText, value: f32) -> CfStatus {
    on_world(world, |world| {
        let name = name.read("name")?;
        check_parameter(world, name, value)?;
        world.set_parameter(name, value);
        Ok(())
    })
}

/// Switches a flag. Doors follow in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_flag(world: CfWorld, name: CfText, is_on: u32) -> CfStatus {
    on_world(world, |world| {
        let name = name.read("name")?;
        found(world.set_flag(name, is_on != 0), || format!("no flag is called \"{name}\""))
    })
}

/// Sets the player's power.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_power(world: CfWorld, power: u32) -> CfStatus {
    on_world(world, |world| {
        world.set_power(power);
        Ok(())
    })
}

/// Sets the player's lives, where the level's rules count them.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_lives(world: CfWorld, lives: u32) -> CfStatus {
    on_world(world, |world| {
        world.set_lives(lives);
        Ok(())
    })
}

/// Sets the player's bombs, where the level's rules have them.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_bombs(world: CfWorld, bombs: u32) -> CfStatus {
    on_world(world, |world| {
        world.set_bombs(bombs);
        Ok(())
    })
}

/// Puts the player here, at rest.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_place_player(world: CfWorld, x: f32, y: f32) -> CfStatus {
    on_world(world, |world| {
        world.place_player([x, y]);
        Ok(())
    })
}

/// Keeps the player from harm for the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_protect_player(world: CfWorld, frames: u32) -> CfStatus {
    on_world(world, |world| {
        world.protect_player(frames);
        Ok(())
    })
}

/// Takes hit points from an enemy during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_damage_enemy(world: CfWorld, enemy: u64, damage: f32) -> CfStatus {
    on_world(world, |world| {
        found(world.damage_enemy(Id::from_bits(enemy), damage), || {
            format!("there is no enemy {enemy}, or {damage} is not above 0")
        })
    })
}

/// Says which part of a level of bullets only is on the screen. Bullets that leave it are removed.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_field(world: CfWorld, field: Option<&CfRect>) -> CfStatus {
    on_world(world, |world| {
        world.set_field(required(field, "field")?.corners());
        Ok(())
    })
}

/// Has enemy patterns aim at this point. With NaN they aim at the nearest opponent again.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_set_target(world: CfWorld, x: f32, y: f32) -> CfStatus {
    on_world(world, |world| {
        world.set_target(Some([x, y]));
        Ok(())
    })
}

/// Removes a team's bullets that touch a circle, and counts them. An infinite radius clears all.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_clear_bullets(
    world: CfWorld,
    team: u32,
    x: f32,
    y: f32,
    radius: f32,
    result: Option<&mut MaybeUninit<u32>>,
) -> CfStatus {
    ask_world(world, result, |held| {
        Ok(held.world.clear_bullets(team_of(team)?, [x, y], radius) as u32)
    })
}

/// Bounces a bullet off a mirror with this normal, and puts it on a team.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_reflect_bullet(
    world: CfWorld,
    bullet: u64,
    normal_x: f32,
    normal_y: f32,
    team: u32,
) -> CfStatus {
    on_world(world, |world| {
        let is_reflected =
            world.reflect_bullet(Id::from_bits(bullet), [normal_x, normal_y], team_of(team)?);
        found(is_reflected, || {
            format!("there is no bullet {bullet}, or the normal has no direction")
        })
    })
}

/// Has each bullet with a tag run a routine of its pattern in the next step, and counts them.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_signal(
    world: CfWorld,
    tag: CfText,
    routine: CfText,
    result: Option<&mut MaybeUninit<u32>>,
) -> CfStatus {
    ask_world(world, result, |held| {
        Ok(held.world.signal(tag.read("tag")?, routine.read("routine")?) as u32)
    })
}

/// Removes a guest with its patterns, or a bullet.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_remove(world: CfWorld, id: u64) -> CfStatus {
    on_world(world, |world| {
        found(world.remove(Id::from_bits(id)), || format!("there is no guest or bullet {id}"))
    })
}
