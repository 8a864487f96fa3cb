//! The actor store: everything on the playfield that is not a bullet.

pub mod body;
pub mod enemies;
pub mod guests;
mod hero;
pub mod pickups;
pub mod player;
pub mod target;

use body::Body;
use enemies::Enemies;
use guests::Guests;
use pickups::Pickups;
use player::Player;
use target::Target;

use super::ids::{Id, Team};
use crate::level::Level;
use crate::map::Entity;
use crate::math::{StateHash, Vec2};

/// With nothing to aim at, a shooter aims at a point this far ahead.
const NO_TARGET_DISTANCE_PX: f32 = 1e4;

/// The player, and the enemies, bodies, pickups and guests of a world.
#[derive(Clone, Debug)]
pub struct Actors {
    pub player: Player,
    pub enemies: Enemies,
    pub bodies: Vec<Body>,
    pub pickups: Pickups,
    pub guests: Guests,
}

impl Actors {
    /// Places the player, and the map's bodies and pickups. Enemies enter by the stage's schedule.
    pub fn new(level: &Level) -> Self {
        let mut bodies = Vec::new();
        let mut pickups = Pickups::default();
        for (entity, spawn_info) in level.map().entities.iter().zip(&level.spawn_table().spawns) {
            let id = Id(spawn_info.first_id);
            match entity {
                Entity::Body(body) => bodies.push(Body::new(id, body)),
                Entity::Pickup(pickup) => pickups.place(id, pickup),
                Entity::Enemy(_) | Entity::Marker(_) | Entity::Region(_) => {}
            }
        }
        Self {
            player: Player::new(level.map().player.position.into()),
            enemies: Enemies::default(),
            bodies,
            pickups,
            guests: Guests::default(),
        }
    }

    /// Returns what a shooter of this team aims at from `from`.
    #[inline]
    pub fn target(&self, level: &Level, team: Team, from: Vec2) -> Target {
        let is_player_the_only_choice = team == Team::Enemy
            && level.has_player()
            && self.guests.all().is_empty()
            && self.guests.forced_target().is_none();
        if is_player_the_only_choice {
            self.player.as_target()
        } else {
            self.choose_target(level, team, from)
        }
    }

    /// Returns the game's own target, or the nearest of the other team, or else a point far ahead.
    fn choose_target(&self, level: &Level, team: Team, from: Vec2) -> Target {
        let far_towards = |ahead: Vec2| Target {
            position: from + ahead * NO_TARGET_DISTANCE_PX,
            last_move: Vec2::ZERO,
        };
        match team {
            Team::Enemy => {
                if let Some(target) = self.guests.forced_target() {
                    return target;
                }
                let player = level.has_player().then(|| self.player.as_target());
                let choices = player.into_iter().chain(self.guests.targets(Team::Player));
                Target::nearest(choices, from).unwrap_or(far_towards(Vec2::Y))
            }
            Team::Player => {
                let choices = self.enemies.targets().chain(self.guests.targets(Team::Enemy));
                Target::nearest(choices, from).unwrap_or(far_towards(Vec2::NEG_Y))
            }
        }
    }

    /// Returns a hash for each actor, and for each order that the game has left for the next step.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { player, enemies, bodies, pickups, guests } = self;
        std::iter::once(player.hash())
            .chain(enemies.hashes())
            .chain(bodies.iter().map(Body::hash))
            .chain(pickups.hashes())
            .chain(guests.hashes())
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        let Self { player: _, enemies, bodies, pickups, guests } = self;
        size_of_val(enemies.all.as_slice())
            + size_of_val(bodies.as_slice())
            + size_of_val(pickups.all())
            + size_of_val(guests.all())
    }
}
