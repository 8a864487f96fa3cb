//! One run with the ship standing unharmed at its start, which shows where the bullets go.

use super::Progress;
use super::threats::threats;
use crate::collision::Circle;
use crate::math::{Aabb, IVec2, Vec2, ivec2};
use crate::sim::{Input, World};

/// The playfield's longer side is divided into this many cells.
const CELLS_ON_LONGER_SIDE: f32 = 40.0;

/// What one run of a level showed.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The square cells that cover the playfield, row by row.
    pub cells: Vec<SurveyCell>,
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
    let mut world = start.clone();
    world.protect_player(frames);
    for frame in 1..=frames {
        if !progress(frame) {
            return None;
        }
        world.step(Input::default());
        for threat in threats(&world) {
            heat_map.add(threat.at(1.0), ship_radius);
        }
    }
    Some(Survey { cells: heat_map.cells, bullet_frames: world.totals.bullet_frames })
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
