//! The ids and indices that things have after an edit of their level.

use super::ids::{BulletHandle, Handle, Id};
use crate::level::Comparison;
use crate::pattern::SourceRef;

/// The new index of anything in a pattern that was changed, which no world that follows the edit has.
const CHANGED: usize = usize::MAX;

/// Translates the numbers of a world in one level to those that it would have in an edited one.
///
/// All patterns are compiled into one program, so a change to one moves those after it. Likewise the
/// ids of bullets start after those of the entities.
pub struct Renumbering {
    /// The new index for each old one.
    patterns: Vec<usize>,
    emitters: Vec<usize>,
    addresses: Vec<usize>,
    old_id_count: u64,
    new_id_count: u64,
    /// Whether every number stays as it is.
    pub is_identity: bool,
}

impl Renumbering {
    pub fn new(comparison: &Comparison) -> Self {
        let old = comparison.old.program();
        let new = comparison.new.program();
        let old_id_count = comparison.old.spawn_table().id_count;
        let new_id_count = comparison.new.spawn_table().id_count;
        let mut renumbering = Self {
            patterns: vec![CHANGED; old.patterns.len()],
            emitters: vec![CHANGED; old.emitters.len()],
            addresses: vec![CHANGED; old.ops.len()],
            old_id_count,
            new_id_count,
            is_identity: old_id_count == new_id_count && old.cues == new.cues,
        };
        for (old_index, &new_index) in comparison.patterns.iter().enumerate() {
            let Some(new_index) = new_index else { continue };
            let before = &old.patterns[old_index];
            let after = &new.patterns[new_index];
            renumbering.patterns[old_index] = new_index;
            for (from, to) in before.emitters.clone().zip(after.emitters.clone()) {
                renumbering.emitters[from] = to;
            }
            for (from, to) in before.ops.clone().zip(after.ops.clone()) {
                renumbering.addresses[from] = to;
            }
            renumbering.is_identity &= old_index == new_index
                && before.emitters == after.emitters
                && before.ops == after.ops;
        }
        renumbering
    }

    pub fn pattern(&self, index: usize) -> usize {
        self.patterns[index]
    }

    pub fn emitter(&self, index: usize) -> usize {
        self.emitters[index]
    }

    pub fn address(&self, address: usize) -> usize {
        self.addresses[address]
    }

    pub fn source(&self, source: SourceRef) -> SourceRef {
        match source {
            SourceRef::Emitter(index) => SourceRef::Emitter(self.emitter(index)),
            SourceRef::Pattern(index) => SourceRef::Pattern(self.pattern(index)),
        }
    }

    /// Translates an id. An entity that is in a world keeps its own.
    pub fn id(&self, id: Id) -> Id {
        match id.0.checked_sub(self.old_id_count) {
            Some(serial) => Id(self.new_id_count + serial),
            None => id,
        }
    }

    pub fn handle(&self, handle: Handle) -> Handle {
        match handle {
            Handle::Player | Handle::Bomb | Handle::Enemy(_) => handle,
            Handle::Guest(id) => Handle::Guest(self.id(id)),
            Handle::Bullet(bullet) => {
                Handle::Bullet(BulletHandle { id: self.id(bullet.id), ..bullet })
            }
        }
    }
}
