//! Records the threats of the next few seconds, and plans a flight through them.
//!
//! Once the threats are fixed, all that matters about a path is where it has got to. So the planner
//! keeps, for each frame, the set of lattice points that the ship can be on without having been hit:
//! the last frame's set, spread by one move, less the walls and threats. Each point of a set is
//! one move from some point of the set before, so a flight can be traced back from any of them.

use super::bitmap::{Bitmap, MOVES};
use super::stencil::Stencils;
use super::threats::{ship_position, threats_in, walls_to_avoid};
use crate::collision::Sweep;
use crate::math::{Aabb, IVec2, Vec2};
use crate::sim::{Input, World};

/// A forecast ends early once it holds this many threats, which bounds its memory.
const MAX_THREATS: usize = 4_000_000;
/// A fast threat is drawn as a row of circles along its move, and as no more than this many.
const MAX_CIRCLES_PER_MOVE: f32 = 32.0;
/// A ship at full speed crosses this many lattice cells in a frame.
const CELLS_PER_FRAME: i32 = 2;
/// The lattice of a ship that cannot move still needs a spacing to divide by.
const MIN_PITCH_PX: f32 = 1e-3;

/// No plan keeps further clear of threats than this.
pub const MAX_MARGIN_PX: f32 = 4.0;

/// The places that a plan may put the ship: a square grid that has a point where the ship is now.
struct Lattice {
    /// The distance between neighbouring points.
    pitch_px: f32,
    /// The first point, measured from the playfield's top left.
    origin: Vec2,
    /// The number of points across and down.
    size: IVec2,
    /// The point that the ship is on.
    start: IVec2,
}

impl Lattice {
    /// Covers as much of the playfield as the ship can cross in `frames`.
    fn around_ship(world: &World, ship_speed: f32, frames: u32) -> Self {
        let pitch_px = (ship_speed / CELLS_PER_FRAME as f32).max(MIN_PITCH_PX);
        let max_cells = IVec2::splat(CELLS_PER_FRAME * frames as i32);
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
        }
    }

    /// Converts a point on the playfield to lattice cells.
    fn cells_from_px(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.pitch_px
    }
}

/// One frame of a forecast.
struct FutureFrame {
    /// Where on the map the playfield has scrolled to.
    playfield: Aabb,
    /// The threats that the ship could have got near to by then.
    threats: Vec<Sweep>,
}

/// The threats that a ship would meet on each of the frames ahead.
pub struct Forecast<'a> {
    world: &'a World,
    frames: Vec<FutureFrame>,
    lattice: Lattice,
}

impl<'a> Forecast<'a> {
    /// Plays a copy of `world` for up to `frames`, with a ship that cannot be hurt. That ship follows
    /// `inputs` and then stands still, which decides where aimed bullets go.
    pub fn new(world: &'a World, ship_speed: f32, inputs: &[Input], frames: u32) -> Self {
        let ship = ship_position(world);
        let ship_radius = world.player().hit_radius;
        let mut future = world.clone();
        future.protect_player(frames);

        let mut future_frames = Vec::new();
        let mut threat_count = 0;
        for frame in 0..frames as usize {
            future.step(inputs.get(frame).copied().unwrap_or_default());
            let range_px = ship_speed * (frame + 1) as f32 + ship_radius + MAX_MARGIN_PX;
            let near = threats_in(&future, Aabb::around(ship, Vec2::splat(range_px)));
            threat_count += near.len();
            future_frames.push(FutureFrame { playfield: future.stage().playfield, threats: near });
            if threat_count >= MAX_THREATS {
                break;
            }
        }
        let lattice = Lattice::around_ship(world, ship_speed, frames);
        Self { world, frames: future_frames, lattice }
    }

    /// How many frames the forecast covers.
    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// Plans the longest flight that stays `margin_px` clear of every threat. Of all such flights, it
    /// takes one that ends nearest to `goal`.
    pub fn plan(&self, margin_px: f32, goal: Vec2, stencils: &mut Stencils) -> Vec<Input> {
        let lattice = &self.lattice;
        let mut earlier_sets = Vec::new();
        let mut reachable = Bitmap::only(lattice.start, lattice.size);
        for frame in &self.frames {
            let mut next = reachable.spread();
            self.clear_walls(frame.playfield, &mut next);
            for threat in &frame.threats {
                self.clear_threat(threat, margin_px, &mut next, stencils);
            }
            if next.is_empty() {
                break;
            }
            earlier_sets.push(reachable);
            reachable = next;
        }

        let goal = lattice.cells_from_px(goal).clamp(Vec2::ZERO, lattice.size.as_vec2()).as_ivec2();
        let end = reachable.places().min_by_key(|place| place.distance_squared(goal));
        trace_back(end.unwrap_or(lattice.start), &earlier_sets)
    }

    /// Removes the places where the ship would be within `margin_px` of a threat during its move.
    fn clear_threat(
        &self,
        threat: &Sweep,
        margin_px: f32,
        free: &mut Bitmap,
        stencils: &mut Stencils,
    ) {
        let radius_px = threat.circle.radius + self.world.level.map().player.radius + margin_px;
        let radius = radius_px / self.lattice.pitch_px;
        // Circles that are less than a radius apart leave no gap to slip through.
        let circles = (threat.velocity.length() / radius_px + 1.0).min(MAX_CIRCLES_PER_MOVE) as u32;
        for circle in 1..=circles {
            let centre = threat.circle.centre + threat.velocity * (circle as f32 / circles as f32);
            free.clear_circle(self.lattice.cells_from_px(centre), radius, stencils);
        }
    }

    /// Removes the places where the ship's box would be in a wall or a hazard.
    fn clear_walls(&self, playfield: Aabb, free: &mut Bitmap) {
        let lattice = &self.lattice;
        let [ship_min, ship_max] = self.world.player_box().map(Vec2::from);
        let half_ship = (ship_max - ship_min) / 2.0;
        let near_corner = playfield.min + lattice.origin;
        let far_corner = near_corner + lattice.size.as_vec2() * lattice.pitch_px;
        let area_on_map = Aabb::between(near_corner - half_ship, far_corner + half_ship);
        for wall in walls_to_avoid(self.world, area_on_map) {
            let cell = wall.moved(-playfield.min);
            free.clear_box(Aabb {
                min: lattice.cells_from_px(cell.min - half_ship),
                max: lattice.cells_from_px(cell.max + half_ship),
            });
        }
    }
}

/// The inputs of a flight that passes through each of `sets` in turn, and then arrives at `end`.
///
/// Going backwards by the shortest move that will do has the ship move early, while there is time
/// to spare.
fn trace_back(end: IVec2, sets: &[Bitmap]) -> Vec<Input> {
    let mut inputs = vec![Input::default(); sets.len()];
    let mut place = end;
    for (input, set) in inputs.iter_mut().zip(sets).rev() {
        let by = MOVES.into_iter().find(|&by| set.contains(place - by)).unwrap_or_default();
        if by != IVec2::ZERO {
            let stick = by.as_vec2() / CELLS_PER_FRAME as f32;
            *input = input.stick(stick.into());
        }
        place -= by;
    }
    inputs
}
