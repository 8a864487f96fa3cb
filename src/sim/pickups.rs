//! Pickups while they play.

use super::{Event, Id, World};
use crate::level::Scene;
use crate::map::{PickupKind, PlayerMover};
use crate::math::{StateHash, Vec2};

/// Past this many, a dropped pickup is collected at once rather than lost.
const MAX_PICKUPS: usize = 4000;
/// The share of its burst that a dropped pickup keeps on each frame.
const DRAG: f32 = 0.94;
/// How fast a dropped pickup sinks towards a ship's end of the screen, in pixels per frame.
const SINK_SPEED: f32 = 1.5;
const HOMING_ACCELERATION: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(super) enum Flying {
    /// It lies where it was placed.
    No,
    /// With what is left of the burst that threw it.
    Loose(Vec2),
    /// At the player, with this speed.
    Homing(f32),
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
    pub(super) flying: Flying,
    pub(super) last_move: Vec2,
}

impl Pickup {
    /// Between its last position at 0 and this one at 1.
    pub fn position_at(&self, blend: f32) -> [f32; 2] {
        super::view::blended(self.position.into(), self.last_move, blend)
    }

    pub(super) fn hash(&self) -> StateHash {
        StateHash::default()
            .word(self.id.0)
            .vector(self.position.into())
            .word(self.amount)
            .word(self.kind as u8)
    }
}

impl World {
    pub(super) fn drop_pickup(
        &mut self,
        kind: PickupKind,
        amount: u32,
        position: Vec2,
        flying: Flying,
    ) {
        let pickup = Pickup {
            id: Id(self.next_id),
            position: position.into(),
            kind,
            amount,
            flying,
            last_move: Vec2::ZERO,
        };
        self.next_id += 1;
        if self.pickups.len() < MAX_PICKUPS {
            self.pickups.push(pickup);
        } else {
            self.collect(&pickup);
        }
    }

    fn collect(&mut self, &Pickup { id, position, kind, amount, .. }: &Pickup) {
        match kind {
            PickupKind::Score => self.score += u64::from(amount),
            PickupKind::Power => self.power = self.power.saturating_add(amount),
            PickupKind::Other => {}
        }
        self.events.push(Event::Collected { pickup: id, position, kind, amount });
    }

    /// Moves them, and collects those that the player's last move came near.
    pub(super) fn tend_pickups(&mut self, scene: &Scene) {
        let player = self.player.centre();
        let reach_px = scene.map.player.pickup_radius;
        let scroll = self.progress.scroll;
        let from = player - self.player.last_move;
        let stride = self.player.last_move;
        let sink = match (&scene.map.player.mover, &scene.spawn_table.scroll_table) {
            (PlayerMover::Ship(_), Some(scroll_table)) => {
                scroll - scroll_table.rail.forward * SINK_SPEED
            }
            _ => Vec2::ZERO,
        };
        let mut pickups = std::mem::take(&mut self.pickups);
        pickups.retain_mut(|pickup| {
            let mut position = Vec2::from(pickup.position);
            match &mut pickup.flying {
                Flying::No => {}
                Flying::Loose(burst) => {
                    *burst = if burst.length_squared() < 1e-4
                        || scene.terrain.is_solid_at(position + *burst * 4.0)
                    {
                        Vec2::ZERO
                    } else {
                        *burst * DRAG
                    };
                    position += *burst + sink;
                }
                Flying::Homing(speed) => {
                    *speed += HOMING_ACCELERATION;
                    position += scroll + (player - position - scroll).clamp_length_max(*speed);
                }
            }
            pickup.last_move = position - Vec2::from(pickup.position);
            pickup.position = position.into();
            let along = if stride == Vec2::ZERO {
                0.0
            } else {
                ((position - from).dot(stride) / stride.length_squared()).clamp(0.0, 1.0)
            };
            let is_collected =
                position.distance_squared(from + stride * along) <= reach_px * reach_px + 1e-3;
            if is_collected {
                self.collect(pickup);
            }
            !is_collected && !self.is_left_behind(scene, position, 0.0)
        });
        self.pickups = pickups;
    }
}
