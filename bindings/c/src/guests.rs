//! The game's own ships and enemies.

use std::mem::MaybeUninit;

use runtime::{Guest, Id, Team, World};

use crate::border::{CfStatus, CfText, Failure, Outcome, found, required};
use crate::world::{CfWorld, ask_world, on_world};

/// Whose side a guest or a bullet is on. Bullets hit the other side.
pub const CF_TEAM_ENEMY: u32 = 0;
pub const CF_TEAM_PLAYER: u32 = 1;

/// Something of the game's own that fires patterns, is aimed at, or is hit. Start from all zeros, which is
/// an enemy's muzzle that nothing hits.
#[repr(C)]
pub struct CfGuest {
    /// A CF_TEAM constant.
    pub team: u32,
    pub position: [f32; 2],
    /// The radius of its circle, or of its capsule.
    pub hit_radius: f32,
    /// Unless it is 0, the width and height of an upright box that takes the circle's place.
    pub hit_box: [f32; 2],
    /// Unless it is 0, the circle is drawn out into a capsule, from this offset to its opposite.
    pub capsule_end: [f32; 2],
    pub graze_radius: f32,
    /// How far its patterns are turned, clockwise and in degrees.
    pub turn: f32,
    /// The factor on every length and speed in its patterns. 0 counts as 1.
    pub scale: f32,
    /// Whether left and right are swapped in its patterns.
    pub is_mirrored: u32,
}

pub fn team_of(number: u32) -> Outcome<Team> {
    match number {
        CF_TEAM_ENEMY => Ok(Team::Enemy),
        CF_TEAM_PLAYER => Ok(Team::Player),
        _ => Err(Failure::new(CfStatus::BadArgument, format!("{number} is not a team"))),
    }
}

fn guest_of(given: Option<&CfGuest>) -> Outcome<Guest> {
    let given = required(given, "guest")?;
    let guest = Guest::new(team_of(given.team)?, given.position)
        .graze_radius(given.graze_radius)
        .turned(given.turn)
        .scaled(if given.scale == 0.0 { 1.0 } else { given.scale })
        .mirrored(given.is_mirrored != 0);
    Ok(if given.hit_box != [0.0; 2] {
        guest.hit_box(given.hit_box)
    } else if given.capsule_end != [0.0; 2] {
        guest.hit_capsule(given.capsule_end, given.hit_radius)
    } else {
        guest.hit_radius(given.hit_radius)
    })
}

/// Fails unless the level has this parameter, and the value is a number.
pub fn check_parameter(world: &World, name: &str, value: f32) -> Outcome {
    if value.is_nan() {
        return Err(Failure::new(CfStatus::BadArgument, format!("the value for {name:?} is NaN")));
    }
    let names = || world.level().parameters().map(|parameter| parameter.name);
    found(names().any(|known| known == name), || {
        format!("no parameter is called {name:?}: the level has {:?}", Vec::from_iter(names()))
    })
}

fn no_guest(id: u64) -> String {
    format!("there is no guest {id}")
}

/// Adds a guest, and gives its id. It stays until `cf_world_remove`.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_add(
    world: CfWorld,
    guest: Option<&CfGuest>,
    result: Option<&mut MaybeUninit<u64>>,
) -> CfStatus {
    ask_world(world, result, |held| Ok(held.world.add_guest(guest_of(guest)?).to_bits()))
}

/// Changes all of a guest at once, as for a respawn. It keeps its id and its patterns.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_replace(world: CfWorld, id: u64, guest: Option<&CfGuest>) -> CfStatus {
    on_world(world, |world| {
        found(world.replace_guest(Id::from_bits(id), guest_of(guest)?), || no_guest(id))
    })
}

/// Has a guest travel to this point during the next step, meeting every bullet on the way.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_move(world: CfWorld, id: u64, x: f32, y: f32) -> CfStatus {
    on_world(world, |world| {
        found(world.move_guest(Id::from_bits(id), [x, y]), || {
            no_guest(id) + ", or the point is not finite"
        })
    })
}

/// Sets how far a guest's patterns are turned, as for a twin-stick gun.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_turn(world: CfWorld, id: u64, degrees: f32) -> CfStatus {
    on_world(world, |world| found(world.turn_guest(Id::from_bits(id), degrees), || no_guest(id)))
}

/// Has bullets pass through a guest for the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_protect(world: CfWorld, id: u64, frames: u32) -> CfStatus {
    on_world(world, |world| found(world.protect_guest(Id::from_bits(id), frames), || no_guest(id)))
}

/// Gives one guest its own value of a parameter.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_set_parameter(
    world: CfWorld,
    id: u64,
    name: CfText,
    value: f32,
) -> CfStatus {
    on_world(world, |world| {
        let name = name.read("name")?;
        check_parameter(world, name, value)?;
        found(world.set_guest_parameter(Id::from_bits(id), name, value), || no_guest(id))
    })
}

/// Starts a pattern on a guest, by its Name in the editor, beside any that it runs already.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_start_pattern(world: CfWorld, id: u64, name: CfText) -> CfStatus {
    on_world(world, |world| {
        let name = name.read("name")?;
        let names: Vec<&str> = world.level().pattern_names().collect();
        found(names.contains(&name), || {
            format!("no pattern is called {name:?}: the level has {names:?}")
        })?;
        found(world.start_pattern(Id::from_bits(id), name), || no_guest(id))
    })
}

/// Stops all of a guest's patterns. Their bullets fly on.
#[unsafe(no_mangle)]
pub extern "C" fn cf_guest_stop_patterns(world: CfWorld, id: u64) -> CfStatus {
    on_world(world, |world| found(world.stop_patterns(Id::from_bits(id)), || no_guest(id)))
}
