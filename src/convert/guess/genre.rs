//! Tells from its levels what kind of game a foreign map is for.
//!
//! A level that is seen from above looks as likely upside down. One with gravity does not: its things
//! stand on floors and do not hang under ceilings, and it has ground below and sky above.

use crate::collision::tiles::{Cell, CellGrid};
use crate::convert::common::names::{best_start, is_like};
use crate::map::{Entity, Map};
use crate::math::{IVec2, Vec2, ivec2};

/// A thing stands on a floor that is no further below its lower edge than this.
const STANDING_CELLS: f32 = 1.5;
/// A stage is at least this many times as high as it is wide, and has no more columns than that.
const STAGE_TALLNESS: f32 = 2.5;
const MAX_STAGE_COLUMNS: i32 = 48;
/// Only so many rows and columns of a huge map are looked at.
const MAX_SIDE_CELLS: i32 = 512;
/// A ladder says this much more than a ledge, which may be any thin shape.
const LADDER_WEIGHT: f32 = 8.0;
/// The weight of evidence from which on a game is taken for a platformer.
const ENOUGH: f32 = 1.0;

/// The kind of game that a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    TopDown,
    Stage,
    Platformer,
}

impl Genre {
    /// Guesses it for all the rooms of a game together. They have their collision already.
    pub fn of(maps: &[Map], file_name: &str) -> Self {
        let mut evidence = Evidence::default();
        for map in maps {
            evidence.add(map, file_name);
        }
        let without_gravity = Self::without_gravity(maps);
        // A ship starts at the bottom of a stage, which is no sign of gravity.
        let needed = if without_gravity == Self::Stage { 2.0 * ENOUGH } else { ENOUGH };
        if evidence.for_gravity() >= needed { Self::Platformer } else { without_gravity }
    }

    /// What a game is if its player is a ship.
    pub fn without_gravity(maps: &[Map]) -> Self {
        let is_stage = |map: &Map| {
            let size = map.bounds().size();
            size.y >= STAGE_TALLNESS * size.x && map.cells.size().x <= MAX_STAGE_COLUMNS
        };
        if maps.iter().all(is_stage) { Self::Stage } else { Self::TopDown }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::TopDown => "the player is a ship, which moves in all directions",
            Self::Stage => "the player is a ship, and the map a scrolling stage",
            Self::Platformer => "the player is a platformer hero",
        }
    }
}

/// Counts of one thing that speak for gravity, and of its opposite.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    pro: f32,
    contra: f32,
}

impl Tally {
    fn add(&mut self, is_pro: bool, is_contra: bool) {
        self.pro += f32::from(is_pro);
        self.contra += f32::from(is_contra);
    }

    /// From -1 to 1. Counts that are small beside `doubt` say little.
    fn lead(self, doubt: f32) -> f32 {
        (self.pro - self.contra) / (self.pro + self.contra + doubt)
    }
}

#[derive(Debug, Default)]
struct Evidence {
    /// Starts and other things over a floor, against those under a ceiling.
    starts: Tally,
    things: Tally,
    /// Ladders, ledges and slopes of floors, against slopes of ceilings.
    furniture: Tally,
    /// Columns that are closed below and open above, against the reverse.
    ground: Tally,
    /// Flat ground that floats with room above and below, against such walls with room on both sides.
    platforms: Tally,
    /// Maps that are long and low, against those that are not.
    shape: Tally,
    names: Tally,
    /// Walls in the lower half of the map, against those in the upper.
    mass: Tally,
}

/// Whether there is something to stand on within a few cells of a point, in a direction.
fn has_support(map: &Map, point: Vec2, half_height_px: f32, sign: i32) -> bool {
    let cell_size = Vec2::from(map.cell_size);
    let place = (point / cell_size).floor().as_ivec2();
    let steps = (half_height_px / cell_size.y + STANDING_CELLS).min(8.0) as i32;
    (1..=steps)
        .map(|step| map.cells.get(place.saturating_add(IVec2::Y * sign * step)))
        .any(|cell| cell.is_wall() || cell == Cell::OneWay)
}

fn add_support(map: &Map, entity: &Entity, tally: &mut Tally) {
    let size = entity.size().or(map.entity_type_of(entity).map(|kind| kind.size));
    let half_height_px = size.map_or(map.cell_size[1], |size| size[1]) / 2.0;
    let [below, above] =
        [1, -1].map(|sign| has_support(map, entity.position(), half_height_px, sign));
    if map.cells.get((entity.position() / Vec2::from(map.cell_size)).floor().as_ivec2()).is_wall() {
        return;
    }
    // Hardly anything hangs under a ceiling, and most things are in the open when seen from above.
    match (below, above) {
        (true, false) => tally.pro += 1.0,
        (false, true) => tally.contra += 2.0,
        (false, false) => tally.contra += 0.25,
        (true, true) => {}
    }
}

impl Evidence {
    fn add(&mut self, map: &Map, file_name: &str) {
        if let Some(start) = best_start(&map.entities) {
            add_support(map, start, &mut self.starts);
        }
        // Plain pictures hang on walls and in the sky.
        let is_picture = |entity: &&Entity| matches!(entity, Entity::Marker(marker) if marker.layer.is_some() && marker.name.is_empty() && marker.tags.len() == 1);
        for entity in map.entities.iter().filter(|entity| !is_picture(entity)) {
            add_support(map, entity, &mut self.things);
        }
        if !map.cells.is_blank() {
            self.add_cells(&map.cells);
            let size = map.bounds().size();
            self.shape.add(size.x >= 3.0 * size.y, size.x < 1.2 * size.y);
        }
        let layers = map.layers.iter().map(|layer| layer.name.as_str());
        let tags = map.entities.iter().flat_map(Entity::tags).map(String::as_str);
        let names: Vec<&str> = layers.chain(tags).chain([map.name.as_str(), file_name]).collect();
        let has_name = |stems: &[&str]| names.iter().any(|name| is_like(name, stems));
        self.names.add(
            has_name(&["platform", "platformer", "sky", "parallax", "cloud"]),
            has_name(&["topdown", "under", "roof", "road", "aboveplayer", "overhead", "furniture"]),
        );
    }

    fn add_cells(&mut self, cells: &CellGrid) {
        let size = cells.size();
        let is_wall = |x: i32, y: i32| cells.get(ivec2(x, y)).is_wall();
        for x in 0..size.x.min(MAX_SIDE_CELLS) {
            let rim = 1 + size.y / 8;
            let top = (0..rim).any(|y| is_wall(x, y));
            let bottom = (size.y - rim..size.y).any(|y| is_wall(x, y));
            self.ground.add(bottom && !top, top && !bottom);
        }
        let first = (size - MAX_SIDE_CELLS).max(IVec2::ZERO) * IVec2::Y;
        for (place, cell) in cells.occupied(first, (first + MAX_SIDE_CELLS).min(size) - 1) {
            self.mass.add(
                cell.is_wall() && 2 * place.y >= size.y,
                cell.is_wall() && 2 * place.y + 1 < size.y,
            );
            self.furniture.pro += LADDER_WEIGHT * f32::from(cell == Cell::Ladder);
            let slope_side = cell.slope().map_or(0, |slope| slope.corner.y);
            self.furniture.add(cell == Cell::OneWay || slope_side > 0, slope_side < 0);
            let is_open =
                |step: IVec2| cells.contains(place + step) && !cells.get(place + step).is_wall();
            let is_thin = |axis: IVec2| is_open(-axis) && (is_open(axis) || is_open(2 * axis));
            let [is_flat, is_upright] = [IVec2::Y, IVec2::X].map(is_thin);
            self.platforms.add(
                cell.is_wall() && is_flat && !is_upright,
                cell.is_wall() && is_upright && !is_flat,
            );
        }
    }

    fn for_gravity(&self) -> f32 {
        self.starts.lead(0.5)
            + 2.5 * self.things.lead(3.0)
            + 2.5 * self.furniture.lead(8.0)
            + 1.5 * self.ground.lead(3.0)
            + 1.5 * self.platforms.lead(8.0)
            + self.mass.lead(8.0)
            + self.shape.lead(0.5)
            + 1.5 * self.names.lead(0.1)
    }
}
