//! Where a platformer hero can get to. Enemies, bodies and scrolling are left out.
//!
//! A *foothold* is a state in which the hero can begin something new: a cell, and a stance in it.
//! From each foothold the search plays some twenty short *manoeuvres* with the real mover, and
//! wherever one ends is another foothold. It knows nothing of jump heights or gap widths, so it is
//! right for any tuning. Arrivals in the same cell and stance are merged, which makes the search
//! finite, and also means that it can miss a jump that needs finer steering.

mod foothold;
mod manoeuvre;
mod pits;
mod search;

use manoeuvre::Manoeuvre;
use search::Search;

use super::Progress;
use crate::collision::tiles::CollisionMap;
use crate::level::Level;
use crate::map::{Entity, Hero, RegionKind};
use crate::math::{Aabb, IVec2, Vec2};
use crate::sim::{Input, Player};

/// A body that overlaps a cell by less than this only touches it.
const SKIN_PX: f32 = 0.05;

/// The last part of a route: the first frames of a manoeuvre from a foothold.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The index of the foothold.
    from: u32,
    manoeuvre: Manoeuvre,
    /// How many frames of the manoeuvre were played.
    frames: u32,
    /// The length of the whole route from the start.
    total_frames: u32,
}

/// A marker, a pickup or a region, and whether the hero can get there.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// An index into the map's entities.
    pub entity: usize,
    /// The box that the hero's body must touch.
    pub area: Aabb,
    /// The end of the quickest route that was found.
    visit: Option<Visit>,
}

impl Goal {
    /// Lists the goals of a map, with none reached yet.
    fn all_in(level: &Level) -> Vec<Self> {
        let mut goals = Vec::new();
        for (index, entity) in level.map().entities.iter().enumerate() {
            let area = match entity {
                Entity::Region(region) => region.area(),
                Entity::Pickup(_) => {
                    Aabb::around(entity.position(), Vec2::splat(level.map().player.pickup_radius))
                }
                Entity::Marker(_) => {
                    Aabb::around(entity.position(), level.collision_map().cell_size / 2.0)
                }
                Entity::Enemy(_) | Entity::Body(_) | Entity::Block(_) => continue,
            };
            goals.push(Self { entity: index, area, visit: None });
        }
        goals
    }

    /// How long the quickest route there takes, if there is one.
    pub fn frames(&self) -> Option<u32> {
        self.visit.map(|visit| visit.total_frames)
    }

    /// Whether a route there was found.
    pub fn is_reached(&self) -> bool {
        self.visit.is_some()
    }

    fn is_region(&self, kind: RegionKind, level: &Level) -> bool {
        matches!(&level.map().entities[self.entity], Entity::Region(region) if region.kind == kind)
    }
}

/// The quickest known visit to each cell of the map.
#[derive(Debug)]
struct CellVisits {
    collision_map: CollisionMap,
    /// For each cell, row by row, 0 if it is unvisited, or else one more than its index in `visits`.
    /// A large map has millions of cells, and few of them are ever visited.
    numbers: Vec<u32>,
    visits: Vec<Visit>,
}

impl CellVisits {
    fn new(collision_map: &CollisionMap) -> Self {
        let cell_count = collision_map.cells.size().element_product() as usize;
        Self {
            collision_map: collision_map.clone(),
            numbers: vec![0; cell_count],
            visits: Vec::new(),
        }
    }

    /// Records `visit` for each cell under `body` that has no visit as quick.
    fn record(&mut self, body: Aabb, visit: Visit) {
        let size = self.collision_map.cells.size();
        let cell_at = |point: Vec2| {
            (point / self.collision_map.cell_size).as_ivec2().clamp(IVec2::ZERO, size - 1)
        };
        let first = cell_at(body.min + SKIN_PX);
        let last = cell_at(body.max - SKIN_PX);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let number = &mut self.numbers[(y * size.x + x) as usize];
                if *number == 0 {
                    self.visits.push(visit);
                    *number = self.visits.len() as u32;
                    continue;
                }
                let known = &mut self.visits[*number as usize - 1];
                if visit.total_frames < known.total_frames {
                    *known = visit;
                }
            }
        }
    }

    /// The quickest visit to the cell at `point`, if there was any.
    #[cfg(feature = "editor")]
    fn at(&self, point: Vec2) -> Option<Visit> {
        let place = self.collision_map.cell_at(point);
        if !self.collision_map.cells.contains(place) {
            return None;
        }
        let number = self.numbers[(place.y * self.collision_map.cells.size().x + place.x) as usize];
        let index = number.checked_sub(1)?;
        Some(self.visits[index as usize])
    }

    /// The bounds of each horizontal run of visited cells.
    #[cfg(feature = "editor")]
    fn runs(&self) -> Vec<Aabb> {
        let columns = self.collision_map.cells.size().x as usize;
        let mut runs = Vec::new();
        for (y, row) in (0..).zip(self.numbers.chunks(columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let end = x + run.len() as i32;
                if run[0] != 0 {
                    let first = self.collision_map.cell_bounds(IVec2::new(x, y));
                    let last = self.collision_map.cell_bounds(IVec2::new(end - 1, y));
                    runs.push(first.union(last));
                }
                x = end;
            }
        }
        runs
    }
}

/// Everywhere that the hero can get to, and how.
#[derive(Debug)]
pub struct Reach {
    #[cfg(feature = "editor")]
    cell_visits: CellVisits,
    /// For each foothold, the visit that leads to it. The start has none.
    foothold_visits: Vec<Option<Visit>>,
    /// Every marker, pickup and region of the map.
    pub goals: Vec<Goal>,
    /// The cells that the hero's body can touch, as horizontal runs.
    #[cfg(feature = "editor")]
    pub reachable_runs: Vec<Aabb>,
    /// The places that the hero can get into but not out of, each as the cells to stand in there.
    pub pits: Vec<Vec<Aabb>>,
    /// Whether the map was too large to search to the end. If so, no pits are reported.
    pub is_partial: bool,
}

/// A way from the start to somewhere.
#[derive(Clone, Debug)]
pub struct Route {
    pub inputs: Vec<Input>,
    /// Where the hero is on each frame, from 0.
    pub path: Vec<Vec2>,
}

/// Explores the map from the player's start. `progress` is told the number of footholds so far.
pub fn reach(level: &Level, hero: &Hero, progress: Progress<'_>) -> Option<Reach> {
    Search::new(level, hero).run(progress)
}

impl Reach {
    /// The goals that no route was found to, other than kill regions, which are meant to be avoided.
    pub fn missed<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Goal> {
        self.goals
            .iter()
            .filter(|goal| !goal.is_reached() && !goal.is_region(RegionKind::Kill, level))
    }

    /// The exit that is reached soonest, or the first if none is reached. `None` if the map has no exit.
    pub fn exit<'a>(&'a self, level: &'a Level) -> Option<&'a Goal> {
        self.goals
            .iter()
            .filter(|goal| goal.is_region(RegionKind::Exit, level))
            .min_by_key(|goal| goal.frames().unwrap_or(u32::MAX))
    }

    /// The quickest route that was found to the cell at `point`.
    #[cfg(feature = "editor")]
    pub fn route_to(&self, point: Vec2, level: &Level) -> Option<Route> {
        let visit = self.cell_visits.at(point)?;
        Some(self.route_ending_with(visit, level))
    }

    /// The quickest route that was found to a goal.
    pub fn route_to_goal(&self, goal: &Goal, level: &Level) -> Option<Route> {
        let visit = goal.visit?;
        Some(self.route_ending_with(visit, level))
    }

    /// Follows the visits back to the start, and then plays them forwards.
    fn route_ending_with(&self, last: Visit, level: &Level) -> Route {
        let visit_before = |visit: &Visit| self.foothold_visits[visit.from as usize];
        let visits: Vec<Visit> = std::iter::successors(Some(last), visit_before).collect();

        let mut hero = Player::new(level.map().player.position.into());
        let mut route = Route { inputs: Vec::new(), path: vec![hero.centre()] };
        for visit in visits.iter().rev() {
            for frame in 0..visit.frames {
                let input = visit.manoeuvre.input(frame);
                hero.walk(&level.map().player, level.collision_map(), input);
                route.inputs.push(input);
                route.path.push(hero.centre());
            }
        }
        route
    }
}
