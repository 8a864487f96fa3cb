//! What a game reads from a [`World`].

use super::pool::{Flag, Pool};
use super::{Id, Pickup, World};
use crate::level::Placed;
use crate::map::PlayerMover;
use crate::math::{Vec2, direction, heading_deg};
use crate::pattern::{CompiledEmitter, Shape};

/// Whose side a bullet is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Team {
    /// It hurts the player.
    Enemy,
    /// It hurts enemies.
    Player,
}

impl Team {
    pub(crate) const ALL: [Self; 2] = [Self::Enemy, Self::Player];
}

/// A live bullet.
#[derive(Clone, Copy)]
pub struct Bullet<'a> {
    pub(super) world: &'a World,
    pool: &'a Pool,
    team: Team,
    row: usize,
}

impl Bullet<'_> {
    /// Its name for as long as it lives.
    #[inline]
    pub fn id(&self) -> Id {
        self.pool.details[self.row].id
    }

    /// Whose side it is on.
    #[inline]
    pub fn team(&self) -> Team {
        self.team
    }

    /// Its centre, in pixels. y points down.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.pool.positions[self.row].into()
    }

    /// Between its last position at 0 and this one at 1, for a display that is not 60 Hz.
    #[inline]
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        blended(
            self.pool.positions[self.row],
            self.pool.velocities[self.row] + self.world.progress.scroll,
            blend,
        )
    }

    /// In pixels per frame, as the camera sees it.
    #[inline]
    pub fn velocity(&self) -> [f32; 2] {
        self.pool.velocities[self.row].into()
    }

    /// The way that it points, in degrees from -180 to 180: 0 is right and 90 is down.
    #[inline]
    pub fn heading(&self) -> f32 {
        heading_deg(self.forward())
    }

    /// The radius that collides, in pixels.
    #[inline]
    pub fn hit_radius(&self) -> f32 {
        self.pool.radii[self.row]
    }

    /// The radius to draw, in pixels.
    #[inline]
    pub fn size(&self) -> f32 {
        self.pool.details[self.row].size
    }

    /// The shape to draw.
    #[inline]
    pub fn shape(&self) -> Shape {
        let changed = self.pool.age_and_shape(self.row).and_then(|(_, shape)| shape);
        changed.unwrap_or(self.compiled().spec.bullet.shape)
    }

    /// Red, green and blue, in sRGB.
    #[inline]
    pub fn colour(&self) -> [u8; 3] {
        let detail = &self.pool.details[self.row];
        let by_age = || {
            let palette = self.compiled().spec.bullet.palette.as_ref()?;
            palette.colour_at(self.pool.age_and_shape(self.row)?.0.saturating_sub(1), 1)
        };
        detail.flags.has(Flag::ColouredByAge).then(by_age).flatten().unwrap_or(detail.colour).0
    }

    #[inline]
    pub(crate) fn forward(&self) -> Vec2 {
        self.pool.velocities[self.row].try_normalize().unwrap_or_else(|| {
            let flight = self.pool.flight(self.row);
            direction(
                flight
                    .map_or(self.pool.details[self.row].heading_deg, |flight| flight.heading_deg()),
            )
        })
    }

    /// The name of the emitter that fired it.
    #[inline]
    pub fn emitter_name(&self) -> &str {
        &self.compiled().spec.name
    }

    /// Whether its designer gave it this tag.
    #[inline]
    pub fn has_tag(&self, tag: &str) -> bool {
        self.compiled().spec.bullet.tags.iter().any(|own| own == tag)
    }

    /// Whether it is only for show, and hits nobody.
    #[inline]
    pub fn is_harmless(&self) -> bool {
        self.compiled().spec.bullet.harmless
    }

    /// Whether it is the root or the head of one of the [`lasers`](World::lasers), and collides only as that.
    #[inline]
    pub fn is_laser(&self) -> bool {
        self.pool.details[self.row].flags.has(Flag::Laser)
    }

    /// Whether its own circle hurts.
    #[inline]
    pub(crate) fn is_round_threat(&self) -> bool {
        !self.is_laser() && !self.is_harmless()
    }

    #[inline]
    pub(super) fn compiled(&self) -> &CompiledEmitter {
        &self.world.level.0.program.emitters[self.emitter()]
    }

    /// An index into the program's emitters.
    #[inline]
    pub(crate) fn emitter(&self) -> usize {
        self.pool.details[self.row].emitter as usize
    }

    /// The first frame on which it will not be seen.
    #[inline]
    pub(crate) fn expiry(&self) -> u32 {
        self.pool.expiries[self.row]
    }
}

impl std::fmt::Debug for Bullet<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Bullet");
        fields.field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}

/// The player, an enemy or a body, as it stands on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its name in events.
    pub id: Id,
    /// Its centre, in pixels. y points down.
    pub position: [f32; 2],
    /// In pixels per frame, as the camera sees it.
    pub velocity: [f32; 2],
    /// The radius that collides, in pixels.
    pub hit_radius: f32,
    /// For an enemy that can be hurt, the share that is left of its phase's hit points.
    pub health: Option<f32>,
    /// The field's own move, which `velocity` leaves out.
    scroll: Vec2,
}

impl Actor {
    /// Between its last position at 0 and this one at 1.
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        blended(self.position.into(), Vec2::from(self.velocity) + self.scroll, blend)
    }
}

pub(super) fn blended(position: Vec2, last_move: Vec2, blend: f32) -> [f32; 2] {
    (position - last_move * (1.0 - blend)).into()
}

impl World {
    /// The live bullets of both teams, in no promised order.
    pub fn bullets(&self) -> impl Iterator<Item = Bullet<'_>> {
        Team::ALL.into_iter().zip(&self.pools).flat_map(move |(team, pool)| {
            (0..pool.len()).map(move |row| Bullet { world: self, pool, team, row })
        })
    }

    pub(super) fn bullet(&self, team: Team, row: usize) -> Bullet<'_> {
        Bullet { world: self, pool: &self.pools[team as usize], team, row }
    }

    /// The number of live bullets of both teams.
    pub fn bullet_count(&self) -> usize {
        self.pools.iter().map(Pool::len).sum()
    }

    /// The player. In a level of bullets only, they stand at the start and nothing notices them.
    pub fn player(&self) -> Actor {
        Actor {
            id: Id::PLAYER,
            position: self.player.centre().into(),
            velocity: self.player.last_move.into(),
            hit_radius: self.level.0.map.player.radius,
            health: None,
            scroll: if matches!(self.level.0.map.player.mover, PlayerMover::Ship(_)) {
                self.progress.scroll
            } else {
                Vec2::ZERO
            },
        }
    }

    /// The top left and bottom right corners of the player's box, which walls stop.
    pub fn player_box(&self) -> [[f32; 2]; 2] {
        self.player.body(&self.scene().map.player, &self.scene().terrain).corners()
    }

    /// Whether a hero faces left. A ship never does.
    pub fn is_player_facing_left(&self) -> bool {
        self.player.facing < 0.0
    }

    /// Whether the last step ended with something under the player that stopped them.
    pub fn is_player_grounded(&self) -> bool {
        self.player.blocked.y > 0
    }

    /// Whether a recent hit still keeps the player from harm.
    pub fn is_player_invulnerable(&self) -> bool {
        self.frame.saturating_add(1) < self.player.safe_until
    }

    /// The enemies that are still alive.
    pub fn enemies(&self) -> impl Iterator<Item = Actor> {
        self.enemies.iter().map(|enemy| Actor {
            id: enemy.id,
            position: enemy.circle.centre.into(),
            velocity: enemy.last_move.into(),
            hit_radius: enemy.circle.radius,
            health: enemy
                .full_hit_points
                .is_finite()
                .then(|| enemy.hit_points / enemy.full_hit_points),
            scroll: self.progress.scroll,
        })
    }

    /// The pickups that have yet to be collected.
    pub fn pickups(&self) -> impl Iterator<Item = Pickup> {
        self.pickups.iter().copied()
    }

    /// The top left and bottom right corners of the part of the map that is on the screen.
    pub fn camera(&self) -> [[f32; 2]; 2] {
        self.progress.camera.corners()
    }

    /// Between the last camera at 0 and this one at 1.
    pub fn camera_at(&self, blend: f32) -> [[f32; 2]; 2] {
        let last = self.progress.last_camera;
        let now = self.progress.camera;
        [blended(now.min, now.min - last.min, blend), blended(now.max, now.max - last.max, blend)]
    }

    /// What the designer placed, for the id of an enemy, a body, a region or a pickup that was not dropped.
    pub fn entity(&self, id: Id) -> Option<Placed<'_>> {
        Some(Placed(&self.scene().map.entities[self.scene().spawn_table.entity_of(id.0)?]))
    }

    /// The free and fixed bodies.
    pub fn bodies(&self) -> impl Iterator<Item = Actor> {
        self.bodies.iter().map(|body| Actor {
            id: body.id,
            position: body.ball.circle.centre.into(),
            velocity: body.ball.velocity.into(),
            hit_radius: body.ball.circle.radius,
            health: None,
            scroll: Vec2::ZERO,
        })
    }
}
