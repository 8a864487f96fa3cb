//! One run with the ship standing unharmed at its start, which shows where the bullets go and which
//! of them come too fast to react to.

use super::Progress;
use super::threats::{is_hostile, threats};
use crate::collision::Circle;
use crate::math::{Aabb, IVec2, Vec2, ivec2};
use crate::sim::{Bullet, Input, Team, World};

/// The playfield's longer side is divided into this many cells.
const CELLS_ON_LONGER_SIDE: f32 = 40.0;
/// The time that a person needs to react: a quarter of a second.
pub const REACTION_FRAMES: u32 = 15;

/// What one run of a level showed.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The square cells that cover the playfield, row by row.
    pub cells: Vec<SurveyCell>,
    /// The unfair moments, in order. Each is a frame on which something is born that would reach the
    /// ship within [`REACTION_FRAMES`], and the place on the map to mark.
    pub unfair_moments: Vec<(u32, Vec2)>,
    /// The sum of the live bullets over all frames.
    pub bullet_frames: u64,
}

/// One cell of a survey.
#[derive(Clone, Copy, Debug)]
pub struct SurveyCell {
    /// The cell's bounds, measured from the playfield's top left.
    pub area: Aabb,
    /// The number of threats whose centre was in the cell, added up over all frames.
    pub heat: u32,
    /// Whether one of those would have hit a ship at the cell's centre.
    pub is_struck: bool,
}

/// Plays `frames` from `start`, which is at frame 0, and records what happens around the ship.
pub fn survey(start: &World, frames: u32, progress: Progress<'_>) -> Option<Survey> {
    let ship_radius = start.player().hit_radius;
    let mut heat_map = HeatMap::new(start.stage().playfield.size());
    let mut unfair_moments = Vec::new();
    // Ids only rise, so the first id of each frame tells on which frame anything was born.
    let mut first_ids = Vec::new();
    let mut world = start.clone();
    world.protect_player(frames);
    for frame in 1..=frames {
        if !progress(frame) {
            return None;
        }
        let first_id = world.next_id();
        first_ids.push(first_id);
        world.step(Input::default());

        for threat in threats(&world) {
            heat_map.add(threat.at(1.0), ship_radius);
        }
        let ship = Circle { centre: world.player_state().centre(), radius: ship_radius };
        if let Some(birth_frame) = sudden_laser(&world, ship, &first_ids) {
            // A laser goes on touching the ship for several frames.
            let moment = (birth_frame, ship.centre);
            if !unfair_moments.contains(&moment) {
                unfair_moments.push(moment);
            }
        }
        if let Some(bullet) = sudden_bullet(&world, ship, first_id) {
            unfair_moments.push((frame, bullet.position_at(0.0).into()));
        }
    }
    unfair_moments.sort_by_key(|&(frame, _)| frame);
    Some(Survey {
        cells: heat_map.cells,
        unfair_moments,
        bullet_frames: world.totals.bullet_frames,
    })
}

/// The cells of a survey while they are being filled.
struct HeatMap {
    cell_px: f32,
    size: IVec2,
    cells: Vec<SurveyCell>,
}

impl HeatMap {
    fn new(playfield_size: Vec2) -> Self {
        let cell_px = playfield_size.max_element() / CELLS_ON_LONGER_SIDE;
        let size = (playfield_size / cell_px).as_ivec2().max(IVec2::ONE);
        let mut cells = Vec::new();
        for y in 0..size.y {
            for x in 0..size.x {
                let corner = ivec2(x, y).as_vec2();
                let area = Aabb::between(corner * cell_px, (corner + 1.0) * cell_px);
                cells.push(SurveyCell { area, heat: 0, is_struck: false });
            }
        }
        Self { cell_px, size, cells }
    }

    /// Counts a threat in the cell that holds its centre, if there is one.
    fn add(&mut self, threat: Circle, ship_radius: f32) {
        let place = (threat.centre / self.cell_px).floor().as_ivec2();
        if place.cmplt(IVec2::ZERO).any() || place.cmpge(self.size).any() {
            return;
        }
        let spot = &mut self.cells[(place.y * self.size.x + place.x) as usize];
        spot.heat = spot.heat.saturating_add(1);
        spot.is_struck |= spot.area.centre().distance(threat.centre) < threat.radius + ship_radius;
    }
}

/// The first bullet born on this frame that would hit `ship` within [`REACTION_FRAMES`] if it flew
/// straight on. This frame's bullets are those with ids from `first_id`.
fn sudden_bullet(world: &World, ship: Circle, first_id: u64) -> Option<Bullet<'_>> {
    let is_new_threat = |bullet: &Bullet<'_>| {
        bullet.id().0 >= first_id && bullet.team() == Team::Enemy && bullet.is_round_threat()
    };
    let would_hit = |bullet: &Bullet<'_>| {
        let flight = Vec2::from(bullet.velocity()) * REACTION_FRAMES as f32;
        let to_ship = ship.centre - Vec2::from(bullet.position_at(0.0));
        let nearest = (to_ship.dot(flight) / flight.length_squared().max(1e-9)).clamp(0.0, 1.0);
        to_ship.distance(flight * nearest) < bullet.hit_radius() + ship.radius
    };
    world.bullets().filter(is_new_threat).filter(would_hit).min_by_key(|bullet| bullet.id())
}

/// The frame of birth of a laser that touches `ship` and is younger than [`REACTION_FRAMES`].
/// `first_ids` holds the first id of each frame so far.
fn sudden_laser(world: &World, ship: Circle, first_ids: &[u64]) -> Option<u32> {
    for laser in world.lasers().filter(|&laser| is_hostile(laser)) {
        let id = laser.bullet().id().0;
        let birth_frame = first_ids.partition_point(|&first_id| first_id <= id) as u32;
        let is_young = world.frame() - birth_frame < REACTION_FRAMES;
        if is_young && laser.state.capsules().any(|capsule| capsule.contact(ship).is_some()) {
            return Some(birth_frame);
        }
    }
    None
}
