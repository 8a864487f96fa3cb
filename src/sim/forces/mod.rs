//! The force field store: the running patterns that have force fields, and those that are on.

pub mod crossing;
pub mod field;

use serde::{Deserialize, Serialize};

use field::{ActiveField, FieldOwner};

use super::ids::Handle;
#[cfg(feature = "editor")]
use super::renumbering::Renumbering;
use crate::math::StateHash;

/// The force fields of a world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ForceFields {
    /// The patterns that have force fields, in the order that they were started.
    pub owners: Vec<FieldOwner>,
    /// The force fields that were on in the last step, in the order of [`Self::sort_active`].
    pub active: Vec<ActiveField>,
}

impl ForceFields {
    /// Forgets the force fields of all of an actor's patterns.
    pub fn remove_owner(&mut self, handle: Handle) {
        self.owners.retain(|owner| owner.handle != handle);
    }

    /// Sorts the active force fields by source, pattern and index. Where a guest runs one pattern
    /// twice, each force field acts once: that of the earlier start is kept.
    pub fn sort_active(&mut self) {
        let identity = |active: &ActiveField| (active.source, active.pattern, active.index);
        self.active.sort_unstable_by_key(|active| (identity(active), active.owner_index));
        self.active.dedup_by_key(|active| identity(active));
    }

    /// Returns the active force fields of one source's pattern. `source` is as a bullet holds it.
    pub fn active_of(
        &self,
        source: u32,
        pattern: usize,
    ) -> impl Iterator<Item = &ActiveField> + Clone {
        let wanted = (source, pattern);
        let key = |active: &ActiveField| (active.source.0 as u32, active.pattern);
        let first = self.active.partition_point(|active| key(active) < wanted);
        self.active[first..].iter().take_while(move |active| key(active) == wanted)
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        let Self { owners, active } = self;
        for owner in owners {
            owner.pattern = renumbering.pattern(owner.pattern);
        }
        // The next step lists them anew.
        active.clear();
    }

    /// Returns a hash for each owner. The active force fields are worked out anew on each frame.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { owners, active: _ } = self;
        owners.iter().map(FieldOwner::hash)
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        let Self { owners, active } = self;
        size_of_val(owners.as_slice()) + size_of_val(active.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::field::Force;
    use super::*;
    use crate::math::Vec2;
    use crate::pattern::Area;
    use crate::sim::ids::Id;

    #[test]
    fn of_a_pattern_that_runs_many_times_the_first_start_is_kept() {
        let mut forces = ForceFields::default();
        // Short lists would be sorted stably in any case.
        for owner_index in 0..40 {
            for index in 0..3 {
                forces.active.push(ActiveField {
                    source: Id(7),
                    pattern: 0,
                    index,
                    owner_index,
                    centre: Vec2::ZERO,
                    area: Area::Circle(1.0),
                    force: Force::Erase,
                    is_new: false,
                });
            }
        }
        forces.sort_active();
        let kept: Vec<_> =
            forces.active.iter().map(|active| (active.index, active.owner_index)).collect();
        assert_eq!(kept, [(0, 0), (1, 0), (2, 0)]);
    }
}
