//! The places that a plan may put the ship, and how the set of those that it can be on changes.
//!
//! Once the threats are fixed, all that matters about a path is where it has got to. So a planner
//! keeps, for each frame, the set of lattice points that the ship can be on without having been hit:
//! the last frame's set, spread by one move, less the walls and threats. Each point of a set is
//! one move from some point of the set before, so a flight can be traced back from any of them.

use super::bitmap::{Bitmap, CELLS_PER_MOVE, Moves};
use super::forecast::{Dangers, Forecast};
use super::stencil::Stencils;
use crate::collision::Sweep;
use crate::fairness::threats::ship_position;
use crate::math::{Aabb, IVec2, Vec2};

/// A fast threat is drawn as a row of circles along its move, and as no more than this many.
const MAX_CIRCLES_PER_MOVE: f32 = 32.0;
/// The lattice of a ship that cannot move still needs a spacing to divide by.
const MIN_PITCH_PX: f32 = 1e-3;
/// A lattice reaches at most this many points from the ship in each direction, which bounds its memory.
const MAX_CELLS_FROM_SHIP: u32 = 1024;
/// A hurried plan may make a wide move on one frame in this many. That brings its diagonal speed up to
/// the ship's.
const FRAMES_PER_WIDE_MOVE: usize = 4;
/// The square of the shortest move at full speed, which is the usual diagonal.
const FULL_SPEED_SQUARED: i32 = 8;

/// How much a plan asks of the ship.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The gap that it keeps from threats.
    pub margin_px: f32,
    /// Whether it counts on the ship's full speed in every direction. Keys give 8% less between two of
    /// their eight, and any other plan is slow enough for that.
    pub is_hurried: bool,
}

impl Effort {
    pub const RELAXED: Self = Self { margin_px: 4.0, is_hurried: false };
    pub const CLOSE: Self = Self { margin_px: 1.5, is_hurried: false };
    pub const UTMOST: Self = Self { margin_px: 0.3, is_hurried: true };

    fn moves_on(self, frame: usize) -> Moves {
        let is_wide = self.is_hurried && frame.is_multiple_of(FRAMES_PER_WIDE_MOVE);
        if is_wide { Moves::Wide } else { Moves::Usual }
    }
}

/// A square grid over the playfield that has a point where the ship is now.
pub struct Lattice {
    /// The distance between neighbouring points.
    pub pitch_px: f32,
    /// The first point, measured from the playfield's top left.
    origin: Vec2,
    /// The number of points across and down.
    size: IVec2,
    /// The point that the ship is on.
    start: IVec2,
    ship_radius: f32,
}

impl Lattice {
    /// Covers as much of the playfield as the ship can cross in `frames`.
    pub fn around_ship(forecast: &Forecast<'_>, frames: u32) -> Self {
        let world = &forecast.world;
        let pitch_px = (forecast.ship_speed() / CELLS_PER_MOVE as f32).max(MIN_PITCH_PX);
        let max_cells = frames.saturating_mul(CELLS_PER_MOVE as u32).min(MAX_CELLS_FROM_SHIP);
        let max_cells = IVec2::splat(max_cells as i32);
        let cells_in = |room: Vec2| (room / pitch_px).as_ivec2().clamp(IVec2::ZERO, max_cells);
        let playfield = world.stage().playfield;
        let [ship_min, ship_max] = world.player_box().map(Vec2::from);
        let cells_before = cells_in(ship_min - playfield.min);
        let cells_after = cells_in(playfield.max - ship_max);
        Self {
            pitch_px,
            origin: ship_position(world) - cells_before.as_vec2() * pitch_px,
            size: cells_before + cells_after + 1,
            start: cells_before,
            ship_radius: world.level.map().player.radius,
        }
    }

    /// The part of the playfield that it covers.
    pub fn area(&self) -> Aabb {
        Aabb { min: self.origin, max: self.point_of(self.size - 1) }
    }

    /// The set that holds only the ship's own place.
    pub fn first_set(&self) -> Bitmap {
        Bitmap::only(self.start, self.size)
    }

    /// Converts a place of the lattice to a point on the playfield.
    pub fn point_of(&self, place: IVec2) -> Vec2 {
        self.origin + place.as_vec2() * self.pitch_px
    }

    /// The place of a set that is nearest to a point on the playfield.
    pub fn nearest(&self, set: &Bitmap, point: Vec2) -> IVec2 {
        let wanted = self.cells_from_px(point).round().clamp(Vec2::ZERO, self.size.as_vec2());
        set.nearest(wanted.as_ivec2()).unwrap_or(self.start)
    }

    fn cells_from_px(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.pitch_px
    }

    /// The places that the ship can be on a frame after it was somewhere in `set`. `frame` counts from
    /// the start of the plan.
    pub fn next_set(
        &self,
        set: &Bitmap,
        dangers: &Dangers,
        frame: usize,
        effort: Effort,
        stencils: &mut Stencils,
    ) -> Bitmap {
        let mut next = set.spread(effort.moves_on(frame));
        for wall in &dangers.walls {
            next.clear_box(Aabb {
                min: self.cells_from_px(wall.min),
                max: self.cells_from_px(wall.max),
            });
        }
        for threat in &dangers.threats {
            self.clear_threat(threat, effort.margin_px, &mut next, stencils);
        }
        next
    }

    /// Removes the places where the ship would be within `margin_px` of a threat during its move.
    #[inline]
    fn clear_threat(
        &self,
        threat: &Sweep,
        margin_px: f32,
        free: &mut Bitmap,
        stencils: &mut Stencils,
    ) {
        let radius_px = (threat.circle.radius + self.ship_radius + margin_px).max(0.0);
        let radius = radius_px / self.pitch_px;
        // Circles that are less than a radius apart leave no gap to slip through.
        let circles = (threat.velocity.length() / radius_px + 1.0).min(MAX_CIRCLES_PER_MOVE) as u32;
        for circle in 1..=circles {
            let centre = threat.circle.centre + threat.velocity * (circle as f32 / circles as f32);
            free.clear_circle(self.cells_from_px(centre), radius, stencils);
        }
    }

    /// Traces a flight back from `end` through each of `sets`, the first of which is of `first_frame`.
    /// Adds its points to `reversed_path` from the last, and returns its place in the first set.
    ///
    /// Going backwards by the shortest move that will do has the ship move early, while there is time
    /// to spare. Where a hurried flight is at full speed it is kept straight, as a stick would fly it.
    pub fn trace_back(
        &self,
        end: IVec2,
        sets: &[Bitmap],
        first_frame: usize,
        effort: Effort,
        reversed_path: &mut Vec<Vec2>,
    ) -> IVec2 {
        let mut place = end;
        for (index, set) in sets.iter().enumerate().rev() {
            reversed_path.push(self.point_of(place));
            let moves = effort.moves_on(first_frame + index).offsets();
            let possible = moves.filter(|&by| set.contains(place - by));
            let preference = |&by: &IVec2| {
                if effort.is_hurried && by.length_squared() >= FULL_SPEED_SQUARED {
                    (FULL_SPEED_SQUARED, (place - by - self.start).perp_dot(end - self.start).abs())
                } else {
                    (by.length_squared(), 0)
                }
            };
            place -= possible.min_by_key(preference).unwrap_or_default();
        }
        place
    }
}
