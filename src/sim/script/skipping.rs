//! Leaves out the bullets that can have no effect on a later frame.
//!
//! Of all the bullets that a pattern has fired by some frame, most have simply flown out of the field.
//! If one fires nothing, is sure to miss the player and is sure to be gone by that frame, the world there
//! is the same whether it flew or not. It still takes its id, and random numbers do not depend on
//! other bullets. Whenever there is doubt, the bullet is played.

use crate::math::Aabb;
use crate::pattern::{AtEdge, CompiledEmitter};
use crate::sim::bullets::motion::flight::Flight;
use crate::sim::bullets::pool::NewBullet;

/// A flight is looked at at least this often, since its bounds get looser the further ahead they hold.
const MAX_STRIDE_FRAMES: u32 = 256;
/// A bullet that would have to be looked at more often than this is as quickly played.
const MIN_STRIDE_FRAMES: u32 = 4;
/// The room that is left for the rounding of the collision tests.
const SPARE_PX: f32 = 1.0;

/// Decides which new bullets are left out, and counts those that would be alive.
#[derive(Debug)]
pub struct Skipping {
    /// No bullet that is left out would be alive on this frame.
    last_frame: u32,
    /// Where the player's centre stays until then.
    player_area: Aabb,
    /// The larger of the player's hit radius and graze radius.
    player_radius: f32,
    /// A bullet is removed when it leaves this.
    cull_area: Aabb,
    /// How many of those left out would be gone by each frame.
    deaths: Vec<usize>,
    alive: usize,
}

#[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor skips"))]
impl Skipping {
    pub fn new(last_frame: u32, player_area: Aabb, player_radius: f32, cull_area: Aabb) -> Self {
        let deaths = vec![0; last_frame as usize + 1];
        Self { last_frame, player_area, player_radius, cull_area, deaths, alive: 0 }
    }

    /// Returns at most how many of the bullets that were left out would be alive on a frame. It must be
    /// called for each frame in turn.
    pub fn alive_on(&mut self, frame: u32) -> usize {
        self.alive -= self.deaths[frame as usize];
        self.alive
    }
}

impl Skipping {
    /// Whether an emitter's bullets do nothing but fly, until they expire or leave the field.
    pub fn is_for(emitter: &CompiledEmitter) -> bool {
        let bullet = &emitter.spec.bullet;
        !emitter.is_scripted()
            && !bullet.is_laser()
            && !bullet.attached
            && !bullet.returns
            && matches!(bullet.at_edge, AtEdge::Leave)
    }

    /// Returns whether such a bullet, fired on `frame` with this flight, is left out.
    pub fn skips(&mut self, bullet: &NewBullet, flight: &Flight, frame: u32) -> bool {
        let Some(gone_frame) = self.frame_when_gone(bullet, flight, frame) else {
            return false;
        };
        self.deaths[gone_frame as usize] += 1;
        self.alive += 1;
        true
    }

    /// Returns a frame, up to the last, by which a bullet is gone without having touched the player.
    ///
    /// A bullet at some distance from the player cannot touch them until it has had the time to cover
    /// that distance. So the flight is followed in strides of that time.
    fn frame_when_gone(&self, bullet: &NewBullet, flight: &Flight, frame: u32) -> Option<u32> {
        let lifetime = bullet.expiry - frame;
        let most_moves = lifetime.min(self.last_frame.saturating_sub(frame));
        let touching_px = self.player_radius + bullet.radius + SPARE_PX;
        let mut moves = 0;
        let mut centre = flight.start();
        while moves < most_moves {
            let furthest = most_moves.min(moves + MAX_STRIDE_FRAMES);
            let uncertainty_px = flight.uncertainty_px(furthest);
            let nearest = centre.clamp(self.player_area.min, self.player_area.max);
            let gap_px = centre.distance(nearest) - uncertainty_px - touching_px;
            // The cast takes a negative number, and NaN, to 0.
            let stride = (gap_px / flight.top_speed(furthest)) as u32;
            if stride < MIN_STRIDE_FRAMES {
                return None;
            }
            moves = furthest.min(moves.saturating_add(stride));
            centre = flight.centre_after(moves);
            if moves == lifetime
                || !self.cull_area.grown(uncertainty_px + SPARE_PX).contains(centre)
            {
                return Some(frame + moves);
            }
        }
        None
    }
}
