//! Making, stepping and saving worlds.

use std::mem::MaybeUninit;

use common::{input_of, new_world};
use runtime::{Options, World};

use crate::border::{Buffer, CfStatus, Outcome, Texts, borrowed, call, required};
use crate::handles::Handles;
use crate::level::{CfLevel, level_of};

/// A level being played.
pub type CfWorld = u32;

/// The bits of `CfInput.buttons`.
pub const CF_BUTTON_LEFT: u32 = 1;
pub const CF_BUTTON_RIGHT: u32 = 2;
pub const CF_BUTTON_UP: u32 = 4;
pub const CF_BUTTON_DOWN: u32 = 8;
pub const CF_BUTTON_JUMP: u32 = 16;
pub const CF_BUTTON_FIRE: u32 = 32;
pub const CF_BUTTON_FOCUS: u32 = 64;
pub const CF_BUTTON_BOMB: u32 = 128;
pub const CF_BUTTON_DASH: u32 = 256;

/// What the player does during one frame. All zeros is nothing.
#[repr(C)]
pub struct CfInput {
    /// The CF_BUTTON bits of those that are held.
    pub buttons: u32,
    /// Unless both are 0, it steers in place of the direction buttons. Each axis runs from -1 to 1.
    pub stick: [f32; 2],
    /// Whether to put the player at `position` rather than steer them, as for a mouse.
    pub has_position: u32,
    pub position: [f32; 2],
}

pub struct HeldWorld {
    pub world: World,
    pub texts: Texts,
}

pub static WORLDS: Handles<HeldWorld> = Handles::new("world");

/// Runs the body of an exported function on a world.
pub fn on_world(handle: CfWorld, body: impl FnOnce(&mut World) -> Outcome) -> CfStatus {
    call(|| WORLDS.with(handle, |held| body(&mut held.world)))
}

/// Runs the body of an exported function that returns something of a world.
pub fn ask_world<T>(
    handle: CfWorld,
    result: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce(&mut HeldWorld) -> Outcome<T>,
) -> CfStatus {
    call(|| {
        required(result, "result")?.write(WORLDS.with(handle, body)?);
        Ok(())
    })
}

fn hand_out(
    result: Option<&mut MaybeUninit<CfWorld>>,
    make: impl FnOnce() -> Outcome<World>,
) -> CfStatus {
    call(|| {
        required(result, "result")?
            .write(WORLDS.add(HeldWorld { world: make()?, texts: Texts::default() })?);
        Ok(())
    })
}

/// Makes frame 0 of a level, with the seed 1, the rank 0.5 and at most 2,000,000 bullets.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_new(
    level: CfLevel,
    result: Option<&mut MaybeUninit<CfWorld>>,
) -> CfStatus {
    hand_out(result, || Ok(new_world(&level_of(level)?, Options::default())))
}

/// Makes frame 0 of a level. The rank is the difficulty: 0.25 is Easy, 0.5 Normal, 0.75 Hard and 1 Lunatic.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_with_options(
    level: CfLevel,
    seed: u64,
    rank: f32,
    max_bullets: u32,
    result: Option<&mut MaybeUninit<CfWorld>>,
) -> CfStatus {
    let options = Options::default().seed(seed).rank(rank).max_bullets(max_bullets as usize);
    hand_out(result, || Ok(new_world(&level_of(level)?, options)))
}

/// Makes a snapshot, to rewind or roll back to. It is far quicker than a save.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_clone(
    world: CfWorld,
    result: Option<&mut MaybeUninit<CfWorld>>,
) -> CfStatus {
    hand_out(result, || WORLDS.with(world, |held| Ok(held.world.clone())))
}

/// Writes the whole state, for a save game or a player who joins late. It is the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_world_to_bytes(
    world: CfWorld,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> CfStatus {
    on_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        let bytes = world.to_bytes();
        buffer.fill(bytes.len(), bytes)
    })
}

/// Makes the world that `cf_world_to_bytes` saved, in the same level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_world_from_bytes(
    level: CfLevel,
    bytes: *const u8,
    length: usize,
    result: Option<&mut MaybeUninit<CfWorld>>,
) -> CfStatus {
    hand_out(result, || {
        // SAFETY: the header's rule for pointers.
        let mut world = World::from_bytes(&level_of(level)?, unsafe { borrowed(bytes, length) }?)?;
        world.report_lifecycle(true);
        Ok(world)
    })
}

/// Plays one frame. Call it 60 times a second.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_step(world: CfWorld, input: Option<&CfInput>) -> CfStatus {
    on_world(world, |world| {
        let &CfInput { buttons, stick, has_position, position } = required(input, "input")?;
        let mut input = input_of(buttons);
        if stick != [0.0; 2] {
            input = input.stick(stick);
        }
        if has_position != 0 {
            input = input.position(position);
        }
        world.step(input);
        Ok(())
    })
}

/// Frees a world, and every text that it has handed out.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_free(world: CfWorld) -> CfStatus {
    call(|| WORLDS.remove(world))
}
