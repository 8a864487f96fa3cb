//! The things that the player collects.

use serde::{Deserialize, Serialize};

use super::player::Player;
use crate::collision::tiles::CollisionMap;
use crate::level::Level;
use crate::map::{self, PickupKind, PlayerMover};
use crate::math::{Aabb, StateHash, Vec2};
use crate::sim::blend::blended;
use crate::sim::events::Event;
use crate::sim::footprint::Footprint;
use crate::sim::ids::Id;
use crate::sim::ledger::Ledger;
use crate::sim::limits::MAX_PICKUPS;
#[cfg(feature = "editor")]
use crate::sim::renumbering::Renumbering;
use crate::sim::stage::{Stage, rail_of};

/// The share of its burst that a dropped pickup keeps on each frame.
const DRAG: f32 = 0.94;
/// A burst stops when the square of its speed falls below this.
const MIN_BURST_SPEED_SQUARED: f32 = 1e-4;
/// A burst stops when it would be inside a wall this many frames on.
const WALL_LOOKAHEAD_FRAMES: f32 = 4.0;
/// How fast a dropped pickup sinks towards a ship's end of the screen, in pixels per frame.
const SINK_SPEED: f32 = 1.5;
/// How much faster a homing pickup gets on each frame.
const HOMING_ACCELERATION: f32 = 0.35;

/// How a pickup moves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum PickupMotion {
    /// It lies where it was placed.
    Still,
    /// It was dropped, and has this much left of the burst that threw it.
    Loose { burst: Vec2 },
    /// It flies at the player.
    Homing { speed: f32 },
}

/// Something for the player to collect, as it lies on this frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pickup {
    /// Its name in events.
    pub id: Id,
    /// Its centre, in pixels. y points down.
    pub position: [f32; 2],
    /// What it gives.
    pub kind: PickupKind,
    /// How much of that.
    pub amount: u32,
    motion: PickupMotion,
    last_move: Vec2,
}

impl Pickup {
    /// Between its last position at 0 and this one at 1.
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        blended(self.position.into(), self.last_move, blend)
    }

    /// Moves by one frame. `sink` is added to the move of a loose pickup.
    fn advance(&mut self, collision_map: &CollisionMap, player: Vec2, scroll: Vec2, sink: Vec2) {
        let from = Vec2::from(self.position);
        let mut position = from;
        match &mut self.motion {
            PickupMotion::Still => {}
            PickupMotion::Loose { burst } => {
                let stops = burst.length_squared() < MIN_BURST_SPEED_SQUARED
                    || collision_map.is_solid_at(from + *burst * WALL_LOOKAHEAD_FRAMES);
                *burst = if stops { Vec2::ZERO } else { *burst * DRAG };
                position += *burst + sink;
            }
            PickupMotion::Homing { speed } => {
                *speed += HOMING_ACCELERATION;
                position += scroll + (player - from - scroll).clamp_length_max(*speed);
            }
        }
        self.last_move = position - from;
        self.position = position.into();
    }

    /// Gives the player what it holds.
    fn collect(&self, ledger: &mut Ledger) {
        let Self { id, position, kind, amount, .. } = *self;
        match kind {
            PickupKind::Score => ledger.score += u64::from(amount),
            PickupKind::Power => ledger.power = ledger.power.saturating_add(amount),
            PickupKind::Life if let Some(lives @ 1..) = &mut ledger.lives => {
                *lives = lives.saturating_add(amount);
            }
            PickupKind::Bomb if let Some(stock) = &mut ledger.bombs => {
                stock.left = stock.left.saturating_add(amount);
            }
            PickupKind::Health if let Some(hit_points) = &mut ledger.hit_points => {
                hit_points.left = hit_points.left.saturating_add(amount).min(hit_points.full);
            }
            PickupKind::Life | PickupKind::Bomb | PickupKind::Health | PickupKind::Other => {}
        }
        ledger.events.push(Event::Collected { pickup: id, position, kind, amount });
    }

    fn hash(&self) -> StateHash {
        let Self { id, position, kind, amount, motion: _, last_move: _ } = *self;
        StateHash::default().word(id.0).vector(position.into()).word(amount).word(kind as u8)
    }
}

/// The pickups that have yet to be collected.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<SavedPickup>", into = "Vec<SavedPickup>")]
pub struct Pickups(Vec<Pickup>);

/// A [`Pickup`] as a saved world has it. Deriving on the public type would promise this form to games.
#[derive(Serialize, Deserialize)]
struct SavedPickup {
    id: Id,
    position: [f32; 2],
    kind: PickupKind,
    amount: u32,
    motion: PickupMotion,
    last_move: Vec2,
}

impl From<Pickups> for Vec<SavedPickup> {
    fn from(pickups: Pickups) -> Self {
        let save = |Pickup { id, position, kind, amount, motion, last_move }| SavedPickup {
            id,
            position,
            kind,
            amount,
            motion,
            last_move,
        };
        pickups.0.into_iter().map(save).collect()
    }
}

impl From<Vec<SavedPickup>> for Pickups {
    fn from(saved: Vec<SavedPickup>) -> Self {
        let restore = |SavedPickup { id, position, kind, amount, motion, last_move }| Pickup {
            id,
            position,
            kind,
            amount,
            motion,
            last_move,
        };
        Self(saved.into_iter().map(restore).collect())
    }
}

impl Pickups {
    pub fn all(&self) -> &[Pickup] {
        &self.0
    }

    /// Adds a pickup that the designer placed.
    pub(super) fn place(&mut self, id: Id, placed: &map::Pickup) {
        let map::Pickup { position, kind, amount, .. } = *placed;
        let motion = PickupMotion::Still;
        self.0.push(Pickup { id, position, kind, amount, motion, last_move: Vec2::ZERO });
    }

    /// Removes those that were collected on an earlier visit to the room.
    pub fn remove_if(&mut self, is_collected: impl Fn(Id) -> bool) {
        self.0.retain(|pickup| !is_collected(pickup.id));
    }

    /// Lists the ids of the pickups that were placed in a level and are no longer here.
    pub fn gone(&self, level: &Level) -> impl Iterator<Item = Id> {
        let entities = level.map().entities.iter().zip(&level.spawn_table().spawns);
        let placed = entities.filter(|(entity, _)| matches!(entity, map::Entity::Pickup(_)));
        // They are in order of id.
        placed
            .map(|(_, spawn)| Id(spawn.first_id))
            .filter(|id| self.0.binary_search_by_key(id, |pickup| pickup.id).is_err())
    }

    /// Adds a pickup that was dropped. If there is no room, the player collects it at once.
    pub fn spawn(
        &mut self,
        kind: PickupKind,
        amount: u32,
        position: Vec2,
        motion: PickupMotion,
        ledger: &mut Ledger,
    ) {
        let id = ledger.new_id();
        let position = position.into();
        let pickup = Pickup { id, position, kind, amount, motion, last_move: Vec2::ZERO };
        if self.0.len() < MAX_PICKUPS {
            self.0.push(pickup);
        } else {
            pickup.collect(ledger);
        }
    }

    /// Moves the pickups, collects those that the player's last move came near, and removes those
    /// that have been scrolled past.
    pub fn update(&mut self, level: &Level, stage: &Stage, player: &Player, ledger: &mut Ledger) {
        let tuning = &level.map().player;
        let centre = player.centre();
        let sink = match (&tuning.mover, rail_of(level)) {
            (PlayerMover::Ship(_), Some(rail)) => stage.scroll - rail.forward * SINK_SPEED,
            _ => Vec2::ZERO,
        };
        self.0.retain_mut(|pickup| {
            pickup.advance(&stage.walls.collision_map, centre, stage.scroll, sink);
            if player.has_passed_near(pickup.position.into(), tuning.pickup_radius) {
                pickup.collect(ledger);
                return false;
            }
            !stage.is_left_behind(level, pickup.position.into(), 0.0)
        });
    }

    /// Notes how many there are, and where the next update looks for walls.
    pub(super) fn add_to_footprint(&self, footprint: &mut Footprint) {
        footprint.peak_pickups = footprint.peak_pickups.max(self.0.len());
        for pickup in &self.0 {
            if let PickupMotion::Loose { burst } = pickup.motion {
                let ahead = Vec2::from(pickup.position) + burst * WALL_LOOKAHEAD_FRAMES;
                footprint.add(Aabb::between(ahead, ahead));
            }
        }
    }

    /// Swaps some placed pickups for others, and gives the dropped ones their new ids. `removed` is
    /// sorted.
    #[cfg(feature = "editor")]
    pub fn follow_edit(
        &mut self,
        removed: &[Id],
        added: &[(Id, map::Pickup)],
        renumbering: &Renumbering,
    ) {
        self.0.retain(|pickup| removed.binary_search(&pickup.id).is_err());
        for pickup in &mut self.0 {
            pickup.id = renumbering.id(pickup.id);
        }
        for (id, placed) in added {
            self.place(*id, placed);
        }
        self.0.sort_by_key(|pickup| pickup.id);
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = StateHash> {
        let Self(pickups) = self;
        pickups.iter().map(Pickup::hash)
    }
}
