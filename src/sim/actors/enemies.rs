//! The enemies that have entered.

use serde::{Deserialize, Serialize};

use super::enemy::{Enemy, Stance};
use super::target::Target;
use crate::level::Level;
use crate::math::StateHash;
use crate::sim::ids::Id;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::sim::stage::Stage;

/// Damage that the game has dealt to an enemy, which the next step applies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PendingDamage {
    pub enemy: Id,
    pub hit_points: f32,
}

impl PendingDamage {
    fn hash(&self) -> StateHash {
        let Self { enemy, hit_points } = *self;
        StateHash::default().word(enemy.0).float(hit_points)
    }
}

/// The enemies of a world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Enemies {
    /// The enemies in order of id.
    pub all: Vec<Enemy>,
    pub pending_damage: Vec<PendingDamage>,
}

impl Enemies {
    pub fn row_of(&self, id: Id) -> Option<usize> {
        self.all.binary_search_by_key(&id, |enemy| enemy.id).ok()
    }

    pub fn get(&self, id: Id) -> Option<&Enemy> {
        Some(&self.all[self.row_of(id)?])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Enemy> {
        let row = self.row_of(id)?;
        Some(&mut self.all[row])
    }

    /// Returns the enemy that carries a part, unless that is gone.
    pub fn parent_of(&self, enemy: &Enemy) -> Option<&Enemy> {
        self.get(enemy.mount?.parent)
    }

    /// Whether the enemy in this row has a part that shields it. One that has just been shot down does
    /// so to the end of the frame.
    pub fn is_shielded(&self, row: usize, level: &Level) -> bool {
        let enemy = &self.all[row];
        let ids = level.spawn_table().part_ids(enemy.entity, enemy.id.0);
        let first = self.all.partition_point(|other| other.id.0 < ids.start);
        let mut parts = self.all[first..].iter().take_while(|part| part.id.0 < ids.end);
        parts.any(|part| {
            part.mount.is_some_and(|mount| mount.parent == enemy.id)
                && part.fitting(level).is_some_and(|fitted| fitted.spec.shields)
        })
    }

    /// Whether nothing hurts the enemy in this row for now.
    pub fn is_guarded(&self, row: usize, level: &Level) -> bool {
        self.all[row].stance != Stance::Fighting
            || (level.spawn_table().has_parts && self.is_shielded(row, level))
    }

    /// Returns each enemy as something to aim at.
    pub(super) fn targets(&self) -> impl Iterator<Item = Target> {
        self.all
            .iter()
            .map(|enemy| Target { position: enemy.circle.centre, last_move: enemy.last_move })
    }

    /// Whether any of them stops the stage's clock and its scrolling, as a boss does.
    pub fn hold_scroll(&self, level: &Level, stage: &Stage) -> bool {
        self.all.iter().any(|enemy| enemy.holds_scroll(level, stage))
    }

    /// Whether any of them is on a route that leads away.
    pub fn are_passing(&self, level: &Level) -> bool {
        self.all.iter().any(|enemy| level.spawn_table().spawns[enemy.entity].route.leads_away())
    }

    #[cfg(feature = "editor")]
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for enemy in &mut self.all {
            enemy.pattern = enemy.pattern.map(|pattern| renumbering.pattern(pattern));
        }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { all, pending_damage } = self;
        all.iter().map(Enemy::hash).chain(pending_damage.iter().map(PendingDamage::hash))
    }
}
