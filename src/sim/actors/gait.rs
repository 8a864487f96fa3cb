//! How an enemy walks: as a box on the hero's mover.

use serde::{Deserialize, Serialize};

use crate::collision::tiles::{Moved, Mover};
use crate::map::Walker;
use crate::math::{DVec2, IVec2, StateHash, Vec2, dvec2};
use crate::sim::stage::walls::Walls;

/// What a walker remembers from one frame to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gait {
    /// The centre is in double precision, so that the box rests exactly on the ground.
    centre: DVec2,
    fall_speed: f64,
    /// On each axis, the direction in which the last move was stopped, or 0.
    pub blocked: IVec2,
}

impl Gait {
    pub fn new(centre: Vec2) -> Self {
        Self { centre: centre.as_dvec2(), fall_speed: 0.0, blocked: IVec2::ZERO }
    }

    /// Makes one frame's move, as a square around a circle of this radius. `facing` is 1 or -1, and
    /// changes where the walker turns back. In the air it falls straight down.
    pub fn walk(&mut self, walker: &Walker, radius: f32, facing: &mut f32, walls: &Walls) -> Moved {
        let is_grounded = self.blocked.y > 0;
        let collision_map = &walls.collision_map;
        let mover = Mover {
            collision_map,
            half_size: Vec2::splat(radius.max(0.5))
                .min(collision_map.bounds.size() / 2.0)
                .as_dvec2(),
            nudge_px: 0.0,
            lands_on_platforms: true,
            hugs_ground: is_grounded,
            slides_vertically: false,
        };
        if !walls.moves.is_empty() {
            self.centre = mover.follow_blocks(self.centre, is_grounded, &walls.moves).centre;
        }
        let mut stride_px = 0.0;
        if is_grounded {
            self.fall_speed = 0.0;
            let ahead = f64::from(*facing);
            let is_at_ledge = |side: f64| {
                walker.turns_at_ledges && !mover.has_ground_under_end(self.centre, side)
            };
            if self.blocked.x == *facing as i32 || (is_at_ledge(ahead) && !is_at_ledge(-ahead)) {
                *facing = -*facing;
                stride_px = -ahead * f64::from(walker.speed);
            } else if !is_at_ledge(ahead) {
                stride_px = ahead * f64::from(walker.speed);
            }
        }
        let fall_before = self.fall_speed;
        self.fall_speed = (fall_before + f64::from(walker.gravity)).min(walker.fall_speed.into());
        let moved =
            mover.travel(self.centre, dvec2(stride_px, (fall_before + self.fall_speed) / 2.0));
        self.centre = moved.centre;
        self.blocked = moved.blocked;
        moved
    }

    pub fn add_to(self, hash: StateHash) -> StateHash {
        let Self { centre, fall_speed, blocked } = self;
        hash.float(centre.x).float(centre.y).float(fall_speed).vector(blocked.as_vec2())
    }
}
