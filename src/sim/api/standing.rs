//! What a game shows around the playfield: lives, bombs and the boss.

use crate::sim::actors::enemy::Stance;
use crate::sim::ids::Id;
use crate::sim::world::World;

/// How the fight with a boss stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boss<'a> {
    /// Its name in events.
    pub id: Id,
    /// The name of its type.
    pub name: &'a str,
    /// The name of the phase that it is in, or about to start.
    pub phase_name: &'a str,
    /// How many of its phases are over, of those at this rank.
    pub phases_done: u32,
    /// How many phases it has at this rank.
    pub phase_count: u32,
    /// The share that is left of the phase's hit points, or `None` if nothing hurts it in this phase.
    pub health: Option<f32>,
    /// The time that is left, if the phase has a limit.
    pub frames_left: Option<u32>,
    /// The bonus that the player can still win in this phase, or 0.
    pub bonus: u32,
    /// Whether it is past its entrance and any pause.
    pub is_fighting: bool,
    /// Whether a part shields it.
    pub is_shielded: bool,
}

impl World {
    /// The first enemy that holds the scroll or makes an entrance, from the frame that it appears.
    pub fn boss(&self) -> Option<Boss<'_>> {
        let level = &self.level;
        let enemies = &self.actors.enemies;
        let row = enemies
            .all
            .iter()
            .position(|enemy| enemy.mount.is_none() && enemy.kind(level).is_boss())?;
        let enemy = &enemies.all[row];
        let kind = enemy.kind(level);
        let phase = enemy.present_phase(level);
        let played = || kind.phases_at(self.options.rank);
        let is_flawless = enemy.is_flawless(self.ledger.last_mistake_frame);
        Some(Boss {
            id: enemy.id,
            name: &kind.name,
            phase_name: phase.map_or("", |phase| &phase.name),
            phases_done: played().filter(|&index| index < enemy.phase).count() as u32,
            phase_count: played().count() as u32,
            health: enemy.health(),
            frames_left: enemy.frames_left(level),
            bonus: phase.filter(|_| is_flawless).map_or(0, |phase| phase.bonus),
            is_fighting: enemy.stance == Stance::Fighting,
            is_shielded: enemies.is_shielded(row, level),
        })
    }

    /// The lives that are left, the present one included, where the rules count them.
    pub fn lives(&self) -> Option<u32> {
        self.ledger.lives
    }

    /// Sets the [`lives`](Self::lives), as for the next stage or a continue. Ignored unless the rules
    /// count them.
    pub fn set_lives(&mut self, lives: u32) {
        if let Some(left) = &mut self.ledger.lives {
            *left = lives;
        }
    }

    /// The hits that the present life can still take, and how many it began with, where the rules count them.
    pub fn hit_points(&self) -> Option<[u32; 2]> {
        self.ledger.hit_points.map(|hit_points| [hit_points.left, hit_points.full])
    }

    /// The bombs that are left, where the rules have them.
    pub fn bombs(&self) -> Option<u32> {
        Some(self.ledger.bombs?.left)
    }

    /// Sets the [`bombs`](Self::bombs). Ignored unless the rules have them.
    pub fn set_bombs(&mut self, bombs: u32) {
        if let Some(stock) = &mut self.ledger.bombs {
            stock.left = bombs;
        }
    }

    /// Whether the player has no life left. The level then cannot be finished, but it plays on.
    pub fn is_lost(&self) -> bool {
        self.ledger.is_lost()
    }
}
