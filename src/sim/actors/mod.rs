//! The actor store: everything on the playfield that is not a bullet.

pub mod agility;
pub mod body;
pub mod enemies;
pub mod enemy;
mod gait;
pub mod guests;
mod hero;
#[cfg(feature = "editor")]
pub mod jump_arc;
pub mod pickups;
pub mod player;
pub mod target;
mod target_tree;

use serde::{Deserialize, Serialize};

use body::Body;
use enemies::Enemies;
use guests::Guests;
use pickups::Pickups;
use player::Player;
use target::Target;
use target_tree::TargetTree;

use super::footprint::Footprint;
use super::ids::{Id, Team};
use crate::level::Level;
use crate::map::Entity;
use crate::math::{StateHash, Vec2};

/// With nothing to aim at, a shooter aims at a point this far ahead.
const NO_TARGET_DISTANCE_PX: f32 = 1e4;
/// With fewer targets than this, or fewer who may aim, comparing them all is quicker than a tree.
const MIN_COUNT_FOR_TREE: usize = 24;

/// The player, and the enemies, bodies, pickups and guests of a world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actors {
    pub player: Player,
    pub enemies: Enemies,
    pub bodies: Vec<Body>,
    pub pickups: Pickups,
    pub guests: Guests,
    /// For each team, what it can aim at. These are empty unless a pass has asked for them.
    #[serde(skip)]
    target_trees: [TargetTree; 2],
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
                Entity::Enemy(_) | Entity::Marker(_) | Entity::Region(_) | Entity::Block(_) => {}
            }
        }
        Self {
            player: Player::new(level.map().player.position.into()),
            enemies: Enemies::default(),
            bodies,
            pickups,
            guests: Guests::default(),
            target_trees: Default::default(),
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
        if team == Team::Enemy
            && let Some(target) = self.guests.forced_target()
        {
            return target;
        }
        let nearest = self.target_trees[team as usize].nearest(from);
        nearest.or_else(|| Target::nearest(self.targets(level, team), from)).unwrap_or_else(|| {
            let ahead = if team == Team::Enemy { Vec2::Y } else { Vec2::NEG_Y };
            Target { position: from + ahead * NO_TARGET_DISTANCE_PX, last_move: Vec2::ZERO }
        })
    }

    /// Lists what a team can aim at, in the order that settles ties.
    fn targets(&self, level: &Level, team: Team) -> impl Iterator<Item = Target> {
        let player = (team == Team::Enemy && level.has_player()).then(|| self.player.as_target());
        let enemies = (team == Team::Player).then(|| self.enemies.targets());
        let opponents = if team == Team::Enemy { Team::Player } else { Team::Enemy };
        let guests = self.guests.targets(opponents);
        player.into_iter().chain(enemies.into_iter().flatten()).chain(guests)
    }

    /// Makes [`Self::target`] quick among many targets, for a pass in which no actor moves.
    /// `shooter_count` estimates how many of a team will aim. The pass must end with
    /// [`Self::forget_target_index`].
    pub fn index_targets(&mut self, level: &Level, shooter_count: impl Fn(Team) -> usize) {
        let target_count = self.enemies.all.len() + self.guests.all().len();
        for team in Team::ALL {
            if shooter_count(team).min(target_count) >= MIN_COUNT_FOR_TREE {
                let mut tree = std::mem::take(&mut self.target_trees[team as usize]);
                tree.rebuild(self.targets(level, team));
                self.target_trees[team as usize] = tree;
            }
        }
    }

    pub fn forget_target_index(&mut self) {
        for tree in &mut self.target_trees {
            tree.clear();
        }
    }

    /// Notes what the player and the pickups are about to depend on.
    pub fn add_to_footprint(&self, level: &Level, footprint: &mut Footprint) {
        footprint.add(self.player.body(&level.map().player, level.collision_map()));
        footprint.has_fired |= self.player.firing.is_some();
        self.pickups.add_to_footprint(footprint);
    }

    /// Returns a hash for each actor, and for each order that the game has left for the next step.
    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self { player, enemies, bodies, pickups, guests, target_trees: _ } = self;
        std::iter::once(player.hash())
            .chain(enemies.hashes())
            .chain(bodies.iter().map(Body::hash))
            .chain(pickups.hashes())
            .chain(guests.hashes())
    }

    /// Returns the heap memory that a clone takes.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        let Self { player: _, enemies, bodies, pickups, guests, target_trees: _ } = self;
        size_of_val(enemies.all.as_slice())
            + size_of_val(bodies.as_slice())
            + size_of_val(pickups.all())
            + size_of_val(guests.all())
    }
}
