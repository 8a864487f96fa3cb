//! What the tools and the editor read of a world, beyond what a game can.

use crate::sim::actors::enemy::Enemy;
use crate::sim::input::Input;
use crate::sim::step::inspection::Inspection;
use crate::sim::world::World;
#[cfg(feature = "editor")]
use crate::{
    math::Vec2,
    pattern::Anchor,
    sim::forces::field::FieldOwner,
    sim::ids::{Handle, Id},
    sim::script::shooter::Shooter,
    value::Pose,
};

impl World {
    /// Plays one frame, and keeps what the pipeline used on the way.
    pub(crate) fn step_inspected(&mut self, input: Input, inspection: &mut Inspection) {
        self.play_frame(input, Some(inspection), None);
    }

    /// Returns roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.stage.bytes()
            + self.bullets.bytes()
            + self.actors.bytes()
            + self.forces.bytes()
            + self.scripts.bytes()
    }

    /// Lists the enemies and parts that a shot would hurt now.
    pub(crate) fn vulnerable_enemies(&self) -> impl Iterator<Item = &Enemy> {
        let enemies = &self.actors.enemies;
        let rows = (0..enemies.all.len()).filter(|&row| !enemies.is_guarded(row, &self.level));
        rows.map(|row| &enemies.all[row]).filter(|enemy| enemy.health().is_some())
    }

    /// Returns the number of the next id. Everything that is born from now on has at least that.
    pub(crate) fn next_id(&self) -> u64 {
        self.ledger.next_id
    }
}

#[cfg(feature = "editor")]
impl World {
    /// Returns the running patterns that have force fields.
    pub(crate) fn field_owners(&self) -> &[FieldOwner] {
        &self.forces.owners
    }

    /// Returns the point from which one of the [`field_owners`](Self::field_owners) measures a
    /// force field's position, and the owner's handedness. Returns `None` once the owner is gone.
    pub(crate) fn anchor_of(&self, owner: Id, anchor: Anchor) -> Option<(Vec2, f32)> {
        let owner = self.forces.owners.iter().find(|known| known.id == owner)?;
        let shooter = self.shooter(owner.handle)?;
        Some((shooter.anchor_point(anchor, &self.actors), shooter.handedness))
    }

    /// Returns the pose of someone who fires an emitter, for the editor's gizmos.
    pub(crate) fn pose_of_shooter(&self, emitter: usize) -> Option<Pose> {
        let emitters = &self.level.program().emitters;
        let pattern = emitters.get(emitter)?.pattern;
        let handle = match emitters.iter().position(|parent| parent.children.contains(&emitter)) {
            Some(parent) => self.oldest_bullet_in_playfield(parent)?,
            None => self.first_actor_running(pattern)?,
        };
        Some(self.shooter(handle)?.pose)
    }

    fn shooter(&self, handle: Handle) -> Option<Shooter> {
        Shooter::find(handle, &self.level, &self.actors, &self.bullets.pools)
    }

    fn oldest_bullet_in_playfield(&self, emitter: usize) -> Option<Handle> {
        let pools = &self.bullets.pools;
        let candidates = pools.rows().filter(|at| {
            let pool = &pools[at.team];
            pool.emitter(at.row) == emitter && self.stage.playfield.contains(pool.positions[at.row])
        });
        let oldest = candidates.map(|at| pools.handle(at)).min_by_key(|bullet| bullet.id)?;
        Some(Handle::Bullet(oldest))
    }

    /// Returns the player if the pattern is their weapon, or else the first enemy that runs it.
    fn first_actor_running(&self, pattern: usize) -> Option<Handle> {
        let level = &self.level;
        let player = &level.map().player;
        let mut weapons = player.rules.patterns().chain([&player.weapon]);
        if weapons.any(|link| level.pattern_index(link) == Some(pattern)) {
            return Some(Handle::Player);
        }
        let enemy = self.actors.enemies.all.iter().find(|enemy| enemy.pattern == Some(pattern))?;
        Some(Handle::Enemy(enemy.id))
    }
}
