//! What a game can read of a world.

use std::mem::MaybeUninit;

use common::{EventKind, FlatEvent};
use runtime::{Actor, Bullet, Id, Team};

use crate::border::{Buffer, CfStatus, CfText, Failure, Texts, call};
use crate::guests::{CF_TEAM_ENEMY, CF_TEAM_PLAYER};
use crate::world::{CfWorld, HeldWorld, WORLDS, ask_world, on_world};

/// The id of the level's own player.
pub const CF_PLAYER: u64 = 0;
/// Stands where there is no id.
pub const CF_NO_ID: u64 = 0x7fff_ffff_ffff_ffff;

/// An area of the map.
#[repr(C)]
pub struct CfRect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl CfRect {
    pub fn corners(&self) -> [[f32; 2]; 2] {
        [[self.left, self.top], [self.left + self.width, self.top + self.height]]
    }
}

/// Something that happened during a step. What does not apply to its kind is CF_NO_ID, 0 or empty.
#[repr(C)]
pub struct CfEvent {
    /// Whom or what it is about.
    pub id: u64,
    /// The bullet, or what else hurt the player.
    pub by: u64,
    /// Whose pattern that bullet came from.
    pub shooter: u64,
    pub kind: EventKind,
    pub amount: u32,
    pub position: [f32; 2],
    pub normal: [f32; 2],
    /// For a bullet, the name of its emitter. It lasts as long as the world.
    pub name: CfText,
    /// The tags of the bullet, one on each line.
    pub tags: CfText,
    /// The damage of the bullet.
    pub damage: f32,
}

impl CfEvent {
    fn of(event: FlatEvent<'_>, texts: &mut Texts) -> Self {
        let FlatEvent { kind, id, by, shooter, name, tags, position, normal, damage, amount } =
            event;
        let [id, by, shooter] = [id, by, shooter].map(|id| id.map_or(CF_NO_ID, Id::to_bits));
        Self {
            id,
            by,
            shooter,
            kind,
            amount,
            position,
            normal,
            name: texts.keep(name),
            tags: texts.keep_lines(tags),
            damage,
        }
    }
}

/// A live bullet, for a game that draws or reflects bullets in its own way.
#[repr(C)]
pub struct CfBullet {
    pub id: u64,
    pub position: [f32; 2],
    /// In pixels per frame.
    pub velocity: [f32; 2],
    /// The way that it points, in degrees.
    pub heading: f32,
    pub hit_radius: f32,
    /// The radius to draw.
    pub size: f32,
    /// From 0: orb, ring, rice, needle, star, diamond, arrow, petal, card, knife, bubble, butterfly, heart,
    /// crescent and cross.
    pub shape: u32,
    /// A CF_TEAM constant.
    pub team: u32,
    /// Red, green, blue and 255.
    pub colour: [u8; 4],
}

impl From<Bullet<'_>> for CfBullet {
    fn from(bullet: Bullet<'_>) -> Self {
        let [red, green, blue] = bullet.colour();
        Self {
            id: bullet.id().to_bits(),
            position: bullet.position(),
            velocity: bullet.velocity(),
            heading: bullet.heading(),
            hit_radius: bullet.hit_radius(),
            size: bullet.size(),
            shape: bullet.shape() as u32,
            team: if bullet.team() == Team::Player { CF_TEAM_PLAYER } else { CF_TEAM_ENEMY },
            colour: [red, green, blue, u8::MAX],
        }
    }
}

/// The player, an enemy, a body or a guest.
#[repr(C)]
pub struct CfActor {
    pub id: u64,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub hit_radius: f32,
    /// For an enemy that can be hurt, the share that is left of its phase's hit points. Otherwise -1.
    pub health: f32,
}

impl From<Actor> for CfActor {
    fn from(actor: Actor) -> Self {
        let Actor { position, velocity, hit_radius, health, .. } = actor;
        Self {
            id: actor.id.to_bits(),
            position,
            velocity,
            hit_radius,
            health: health.unwrap_or(-1.0),
        }
    }
}

/// How a run stands. What the level's rules do not count is -1.
#[repr(C)]
pub struct CfStanding {
    pub score: u64,
    /// The number of steps so far.
    pub frame: u32,
    pub bullet_count: u32,
    pub power: u32,
    pub lives: i32,
    pub bombs: i32,
    pub hit_points: i32,
    pub full_hit_points: i32,
    /// Whether the player has reached an exit, or the stage has ended.
    pub is_finished: u32,
    /// Whether the player has no life left.
    pub is_lost: u32,
    /// Whether the player is a hero who runs and jumps, rather than a ship.
    pub is_platformer: u32,
}

/// How the fight with a boss stands. Its texts last as long as the world.
#[repr(C)]
pub struct CfBoss {
    pub id: u64,
    pub phases_done: u32,
    pub phase_count: u32,
    /// The share that is left of the phase's hit points, or -1 if nothing hurts it.
    pub health: f32,
    /// The time that the phase has left, or -1 if it has no limit.
    pub frames_left: i32,
    /// The bonus that can still be won in this phase.
    pub bonus: u32,
    pub is_shielded: u32,
    pub name: CfText,
    pub phase_name: CfText,
}

fn count_or_minus_one(count: Option<u32>) -> i32 {
    count.map_or(-1, |count| count.try_into().unwrap_or(i32::MAX))
}

/// Copies what happened during the last step, in the order that it did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_world_events(
    world: CfWorld,
    buffer: *mut CfEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> CfStatus {
    call(|| {
        WORLDS.with(world, |HeldWorld { world, texts }| {
            // SAFETY: the header's rule for pointers.
            let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
            let events: Vec<CfEvent> =
                FlatEvent::all_of(world).map(|event| CfEvent::of(event, texts)).collect();
            buffer.fill(events.len(), events)
        })
    })
}

/// Copies all live bullets, in no promised order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_world_bullets(
    world: CfWorld,
    buffer: *mut CfBullet,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> CfStatus {
    on_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(world.bullet_count(), world.bullets().map(CfBullet::from))
    })
}

/// Copies the level's live enemies and their parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cf_world_enemies(
    world: CfWorld,
    buffer: *mut CfActor,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> CfStatus {
    on_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(world.enemies().count(), world.enemies().map(CfActor::from))
    })
}

/// Finds the player, an enemy, a body or a guest.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_actor(
    world: CfWorld,
    id: u64,
    result: Option<&mut MaybeUninit<CfActor>>,
) -> CfStatus {
    ask_world(world, result, |held| {
        let actor = held.world.actor(Id::from_bits(id));
        actor
            .map(CfActor::from)
            .ok_or_else(|| Failure::not_found(format!("there is no actor {id}")))
    })
}

/// Reads the score, the lives and the rest.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_standing(
    world: CfWorld,
    result: Option<&mut MaybeUninit<CfStanding>>,
) -> CfStatus {
    ask_world(world, result, |HeldWorld { world, .. }| {
        Ok(CfStanding {
            score: world.score(),
            frame: world.frame(),
            bullet_count: world.bullet_count() as u32,
            power: world.power(),
            lives: count_or_minus_one(world.lives()),
            bombs: count_or_minus_one(world.bombs()),
            hit_points: count_or_minus_one(world.hit_points().map(|[left, _]| left)),
            full_hit_points: count_or_minus_one(world.hit_points().map(|[_, full]| full)),
            is_finished: world.is_finished().into(),
            is_lost: world.is_lost().into(),
            is_platformer: world.level().is_platformer().into(),
        })
    })
}

/// Reads how the fight with a boss stands. While there is none, this returns CF_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_boss(
    world: CfWorld,
    result: Option<&mut MaybeUninit<CfBoss>>,
) -> CfStatus {
    ask_world(world, result, |HeldWorld { world, texts }| {
        let boss = world.boss().ok_or_else(|| Failure::not_found("there is no boss".to_owned()))?;
        Ok(CfBoss {
            id: boss.id.to_bits(),
            phases_done: boss.phases_done,
            phase_count: boss.phase_count,
            health: boss.health.unwrap_or(-1.0),
            frames_left: count_or_minus_one(boss.frames_left),
            bonus: boss.bonus,
            is_shielded: boss.is_shielded.into(),
            name: texts.keep(boss.name),
            phase_name: texts.keep(boss.phase_name),
        })
    })
}

/// Reads the part of the map that is on the screen, between the last step at `blend` 0 and this one at 1.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_camera(
    world: CfWorld,
    blend: f32,
    result: Option<&mut MaybeUninit<CfRect>>,
) -> CfStatus {
    ask_world(world, result, |held| {
        let [[left, top], [right, bottom]] = held.world.camera_at(blend);
        Ok(CfRect { left, top, width: right - left, height: bottom - top })
    })
}

/// Reads whether a flag is on.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_flag(
    world: CfWorld,
    name: CfText,
    result: Option<&mut MaybeUninit<u32>>,
) -> CfStatus {
    ask_world(world, result, |held| {
        let name = name.read("name")?;
        held.world
            .flag(name)
            .map(u32::from)
            .ok_or_else(|| Failure::not_found(format!("no flag is called {name:?}")))
    })
}

/// Reads a fingerprint of the state, for checking that two runs agree.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_state_hash(
    world: CfWorld,
    result: Option<&mut MaybeUninit<u64>>,
) -> CfStatus {
    ask_world(world, result, |held| Ok(held.world.state_hash()))
}

/// Lists what has gone wrong in the patterns so far, one on each line. The text lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn cf_world_problems(
    world: CfWorld,
    result: Option<&mut MaybeUninit<CfText>>,
) -> CfStatus {
    ask_world(world, result, |HeldWorld { world, texts }| Ok(texts.keep_lines(world.problems())))
}
