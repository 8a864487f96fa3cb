//! The fingerprint by which a save knows its level. **It is part of the save format.**
//!
//! A state refers to its level by indices and addresses. The outline covers what those count through, and
//! no value and no art. So a save still opens once a game has been given faster bullets or new tiles.

use crate::level::Level;
use crate::map::{Entity, PlayerMover};
use crate::math::StateHash;
use crate::pattern::{Motion, Op, Program};

/// Returns the same number for each room of a project.
pub fn of(level: &Level) -> u64 {
    level.rooms().fold(StateHash::default(), |hash, room| add_room(hash, &room)).0
}

fn add_room(hash: StateHash, room: &Level) -> StateHash {
    let map = room.map();
    let table = room.spawn_table();
    let mut hash = add_program(hash, room.program())
        .word(room.has_player())
        .word(matches!(map.player.mover, PlayerMover::Ship(_)))
        .word(table.scroll_table.is_some())
        .word(table.id_count);
    for &(_, entity) in &table.timed {
        hash = hash.word(entity as u64);
    }
    for &(_, entity) in &table.waiting {
        hash = hash.word(entity as u64);
    }
    for (entity, spawn) in map.entities.iter().zip(&table.spawns) {
        hash = hash.word(entity_number(entity)).word(spawn.first_id).word(number_of(spawn.kind));
    }
    for (patterns, assembly) in table.patterns.iter().zip(&table.assemblies) {
        let parts = assembly.parts.iter().map(|part| part.kind);
        hash = hash.word(patterns.len() as u64);
        for index in patterns.iter().copied().chain(parts) {
            hash = hash.word(number_of(index));
        }
    }
    hash
}

fn add_program(mut hash: StateHash, program: &Program) -> StateHash {
    for op in &program.ops {
        hash = hash.word(op_number(op));
    }
    for emitter in &program.emitters {
        hash = hash
            .bytes(emitter.spec.name.as_bytes())
            .word(motion_number(&emitter.spec.bullet.motion));
    }
    for pattern in &program.patterns {
        hash = hash.word(motion_number(&pattern.motion)).word(pattern.fields.len() as u64);
    }
    for parameter in &program.parameters {
        hash = hash.bytes(parameter.name.as_bytes());
    }
    hash
}

fn number_of(index: Option<usize>) -> u64 {
    index.map_or(0, |index| index as u64 + 1)
}

fn entity_number(entity: &Entity) -> u8 {
    match entity {
        Entity::Enemy(_) => 0,
        Entity::Body(_) => 1,
        Entity::Pickup(_) => 2,
        Entity::Marker(_) => 3,
        Entity::Region(_) => 4,
        Entity::Block(_) => 5,
    }
}

/// Tells apart the motions of which a state keeps a part in the level.
fn motion_number(motion: &Motion) -> u8 {
    match motion {
        Motion::Drawn(_) => 1,
        Motion::Formula(_) => 2,
        _ => 0,
    }
}

/// Tells apart the instructions that a thread's stack and addresses depend on.
fn op_number(op: &Op) -> u8 {
    match op {
        Op::Repeat { .. } => 1,
        Op::Next(_) => 2,
        Op::Call { .. } => 3,
        Op::Return => 4,
        Op::Fire(_) => 5,
        Op::Until(_) => 6,
        Op::Look(_) => 7,
        _ => 0,
    }
}
