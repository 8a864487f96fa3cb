//! Plans a flight through the bullets that another flight would meet.

use super::bitmap::{Bitmap, MOVES};
use super::stencil::Stencils;
use super::threats;
use crate::collision::Sweep;
use crate::math::{Aabb, IVec2, Vec2};
use crate::sim::{Input, World};

/// A forecast ends early once it holds this many threats, which bounds its memory.
const MAX_THREATS: usize = 4_000_000;
/// A fast threat is drawn as no more than this many circles.
const MAX_CIRCLES_PER_MOVE: f32 = 32.0;

/// No plan keeps further clear than this.
pub const MAX_MARGIN_PX: f32 = 4.0;

pub struct Forecast<'a> {
    world: &'a World,
    /// For each frame ahead, its field and its threats.
    frames: Vec<(Aabb, Vec<Sweep>)>,
    /// Of the lattice: its spacing, its first point in the field, its size and the ship's place on it.
    pitch_px: f32,
    origin: Vec2,
    size: IVec2,
    start: IVec2,
}

impl<'a> Forecast<'a> {
    /// Aimed bullets are forecast for a ship that follows `inputs`, and then stands still.
    pub fn new(world: &'a World, ship_speed: f32, inputs: &[Input], frames: u32) -> Self {
        let mut ghost = world.clone();
        let mut seen = Vec::new();
        let mut count = 0;
        let ship = world.player_state().centre() - world.stage().field.min;
        let ship_radius = world.player().hit_radius;
        ghost.protect_player(frames);
        while seen.len() < frames as usize && count < MAX_THREATS {
            ghost.step(inputs.get(seen.len()).copied().unwrap_or_default());
            // Only what the ship could have got to by then matters.
            let range = Aabb::around(
                ship,
                Vec2::splat(ship_speed * (seen.len() + 1) as f32 + ship_radius + MAX_MARGIN_PX),
            );
            let mut near = Vec::new();
            threats(&ghost)
                .filter(|threat| threat.bounds().overlaps(range))
                .for_each(|threat| near.push(threat));
            seen.push((ghost.stage().field, near));
            count += seen.last().map_or(0, |(_, threats): &(_, Vec<Sweep>)| threats.len());
        }
        let pitch_px = (ship_speed / 2.0).max(1e-3);
        let field = world.stage().field;
        let [min, max] = world.player_box().map(Vec2::from);
        let cells_in = |room: Vec2| {
            (room / pitch_px).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(2 * frames as i32))
        };
        let start = cells_in(min - field.min);
        let origin = world.player_state().centre() - field.min - start.as_vec2() * pitch_px;
        Self {
            world,
            frames: seen,
            pitch_px,
            origin,
            size: start + cells_in(field.max - max) + 1,
            start,
        }
    }

    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// The longest flight that stays `margin_px` clear. Of those, one that ends nearest to `goal`.
    pub fn plan(&self, margin_px: f32, goal: Vec2, stencils: &mut Stencils) -> Vec<Input> {
        let mut reachable = vec![Bitmap::only(self.start, self.size)];
        for (field, threats) in &self.frames {
            let mut next = reachable[reachable.len() - 1].spread();
            self.clear_walls(*field, &mut next);
            threats
                .iter()
                .for_each(|threat| self.clear_threat(threat, margin_px, &mut next, stencils));
            if next.is_empty() {
                break;
            }
            reachable.push(next);
        }
        let goal = self.on_lattice(goal).clamp(Vec2::ZERO, self.size.as_vec2()).as_ivec2();
        let ends = reachable
            .pop()
            .and_then(|last| last.places().min_by_key(|place| place.distance_squared(goal)));
        let mut place = ends.unwrap_or(self.start);
        // Tracing back by the shortest moves has the ship move early, while there is time to spare.
        let moves = reachable.iter().rev().map(|before| {
            let by = MOVES.into_iter().find(|&by| before.has(place - by)).unwrap_or_default();
            place -= by;
            if by == IVec2::ZERO {
                Input::default()
            } else {
                Input::default().stick((by.as_vec2() / 2.0).into())
            }
        });
        let mut inputs: Vec<Input> = moves.collect();
        inputs.reverse();
        inputs
    }

    fn on_lattice(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.pitch_px
    }

    fn clear_threat(
        &self,
        threat: &Sweep,
        margin_px: f32,
        free: &mut Bitmap,
        stencils: &mut Stencils,
    ) {
        let radius_px = threat.circle.radius + self.world.scene().map.player.radius + margin_px;
        let circles = (threat.velocity.length() / radius_px + 1.0).min(MAX_CIRCLES_PER_MOVE) as u32;
        for circle in 1..=circles {
            let centre = threat.circle.centre + threat.velocity * (circle as f32 / circles as f32);
            free.clear_circle(self.on_lattice(centre), radius_px / self.pitch_px, stencils);
        }
    }

    fn clear_walls(&self, field: Aabb, free: &mut Bitmap) {
        let terrain = &self.world.scene().terrain;
        let [min, max] = self.world.player_box().map(Vec2::from);
        let half_ship = (max - min) / 2.0;
        let corner = field.min + self.origin;
        let window = Aabb::between(
            corner - half_ship,
            corner + self.size.as_vec2() * self.pitch_px + half_ship,
        );
        for (place, _) in terrain
            .cells_in(window)
            .filter(|(_, cell)| cell.is_wall() || cell.harmful_part().is_some())
        {
            let cell = terrain.cell_bounds(place).moved(-field.min);
            free.clear_box(Aabb {
                min: self.on_lattice(cell.min - half_ship),
                max: self.on_lattice(cell.max + half_ship),
            });
        }
    }
}
