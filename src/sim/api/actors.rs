//! What a game reads of the player, enemies, bodies and pickups, and does to them.

use crate::level::{Placed, clamp_point};
use crate::map::PlayerMover;
use crate::math::Vec2;
use crate::sim::actors::body::Body;
use crate::sim::actors::enemies::PendingDamage;
use crate::sim::actors::enemy::Enemy;
use crate::sim::actors::guests::GuestState;
use crate::sim::actors::pickups::Pickup;
use crate::sim::blend::blended;
use crate::sim::ids::Id;
use crate::sim::world::World;

/// The player, an enemy, a body or a guest, as it stands on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its name in events.
    pub id: Id,
    /// Its centre, in pixels. y points down.
    pub position: [f32; 2],
    /// In pixels per frame, as the camera sees it.
    pub velocity: [f32; 2],
    /// The radius that collides, in pixels. For a guest that is a box or a capsule, it is that of a circle around it.
    pub hit_radius: f32,
    /// For an enemy that can be hurt, the share that is left of its phase's hit points.
    pub health: Option<f32>,
    /// The playfield's own move, which `velocity` leaves out.
    scroll: Vec2,
}

impl Actor {
    fn of_enemy(enemy: &Enemy, scroll: Vec2) -> Self {
        Self {
            id: enemy.id,
            position: enemy.circle.centre.into(),
            velocity: enemy.last_move.into(),
            hit_radius: enemy.circle.radius,
            health: enemy.health(),
            scroll,
        }
    }

    fn of_body(body: &Body) -> Self {
        Self {
            id: body.id,
            position: body.ball.circle.centre.into(),
            velocity: body.ball.velocity.into(),
            hit_radius: body.ball.circle.radius,
            health: None,
            scroll: Vec2::ZERO,
        }
    }

    fn of_guest(state: &GuestState, scroll: Vec2) -> Self {
        Self {
            id: state.id,
            position: state.guest.position.into(),
            velocity: state.last_move.into(),
            hit_radius: state.guest.hit_radius,
            health: None,
            scroll,
        }
    }

    /// Between its last position at 0 and this one at 1.
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        blended(self.position.into(), Vec2::from(self.velocity) + self.scroll, blend)
    }
}

impl World {
    /// The player. In a level of bullets only, they stand at the start and nothing notices them.
    pub fn player(&self) -> Actor {
        let tuning = &self.level.map().player;
        let rides_along = matches!(tuning.mover, PlayerMover::Ship(_));
        Actor {
            id: Id::PLAYER,
            position: self.actors.player.centre().into(),
            velocity: self.actors.player.last_move.into(),
            hit_radius: tuning.radius,
            health: None,
            scroll: if rides_along { self.stage.scroll } else { Vec2::ZERO },
        }
    }

    /// The top left and bottom right corners of the player's box, which walls stop.
    pub fn player_box(&self) -> [[f32; 2]; 2] {
        let level = &self.level;
        self.actors.player.body(&level.map().player, level.collision_map()).corners()
    }

    /// Whether a hero faces left. A ship never does.
    pub fn is_player_facing_left(&self) -> bool {
        self.actors.player.facing < 0.0
    }

    /// Whether the last step ended with something under the player that stopped them.
    pub fn is_player_grounded(&self) -> bool {
        self.actors.player.blocked.y > 0
    }

    /// Whether a recent hit still keeps the player from harm.
    pub fn is_player_invulnerable(&self) -> bool {
        self.frame.saturating_add(1) < self.actors.player.safe_until
    }

    /// Puts the player here, at rest. The next step takes them out of any wall. Ignored unless finite.
    pub fn place_player(&mut self, position: [f32; 2]) {
        if let Some(position) = clamp_point(position) {
            self.actors.player.respawn(position);
        }
    }

    /// Keeps the player from harm for the next `frames` steps, in place of any respite that is left.
    pub fn protect_player(&mut self, frames: u32) {
        self.actors.player.safe_until = self.frame.saturating_add(frames).saturating_add(1);
    }

    /// The enemies that are still alive, and their parts.
    pub fn enemies(&self) -> impl Iterator<Item = Actor> {
        self.actors.enemies.all.iter().map(|enemy| Actor::of_enemy(enemy, self.stage.scroll))
    }

    /// The player, the enemy, the body or the guest that has this id, unless it is gone.
    pub fn actor(&self, id: Id) -> Option<Actor> {
        if id == Id::PLAYER {
            return Some(self.player());
        }
        if let Some(enemy) = self.actors.enemies.get(id) {
            return Some(Actor::of_enemy(enemy, self.stage.scroll));
        }
        if let Some(state) = self.actors.guests.get(id) {
            return Some(Actor::of_guest(state, self.stage.scroll));
        }
        let row = self.actors.bodies.binary_search_by_key(&id, |body| body.id).ok()?;
        Some(Actor::of_body(&self.actors.bodies[row]))
    }

    /// Takes hit points from an enemy during the next step, with the score, drops and change of phase
    /// that a shot would bring, and as little against a shield. Returns `false` if there is no such enemy, or the damage is not a
    /// finite number above 0.
    pub fn damage_enemy(&mut self, enemy: Id, damage: f32) -> bool {
        let enemies = &mut self.actors.enemies;
        let is_valid = damage > 0.0 && damage.is_finite() && enemies.get(enemy).is_some();
        if is_valid {
            enemies.pending_damage.push(PendingDamage { enemy, hit_points: damage });
        }
        is_valid
    }

    /// The free and fixed bodies.
    pub fn bodies(&self) -> impl Iterator<Item = Actor> {
        self.actors.bodies.iter().map(Actor::of_body)
    }

    /// The pickups that have yet to be collected.
    pub fn pickups(&self) -> impl Iterator<Item = Pickup> {
        self.actors.pickups.all().iter().copied()
    }

    /// The name of a live enemy's type. A part has another than the [entity](Self::entity) that it is of.
    pub fn enemy_type(&self, enemy: Id) -> Option<&str> {
        Some(&self.actors.enemies.get(enemy)?.kind(&self.level).name)
    }

    /// What the designer placed, for the id of an enemy, a body, a block, a region or a pickup that was not dropped.
    pub fn entity(&self, id: Id) -> Option<Placed<'_>> {
        let level = &self.level;
        Some(Placed { level, index: level.spawn_table().entity_of(id.0)? })
    }
}
