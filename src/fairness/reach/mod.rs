//! Where a platformer hero can get to, by the real mover. Enemies, bodies and scrolling are left out.

mod manoeuvre;
mod search;

use std::collections::BTreeSet;

use manoeuvre::Manoeuvre;
use search::Search;

use super::Progress;
use crate::collision::tiles::Terrain;
use crate::level::Scene;
use crate::map::{Entity, Hero, RegionKind};
use crate::math::{Aabb, IVec2, Vec2, ivec2};
use crate::sim::{Input, Player};

/// A body that overlaps a cell by less than this only touches it.
const SKIN_PX: f32 = 0.05;

/// How the hero got somewhere: part of a manoeuvre from a foothold.
#[derive(Clone, Copy, Debug)]
struct Visit {
    from: u32,
    manoeuvre: Manoeuvre,
    frames: u32,
    total_frames: u32,
}

/// A marker, a pickup or a region.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// An index into the map's entities.
    pub entity: usize,
    pub area: Aabb,
    visit: Option<Visit>,
}

impl Goal {
    /// How long the way there takes.
    pub fn frames(&self) -> Option<u32> {
        self.visit.map(|visit| visit.total_frames)
    }

    pub fn is_reached(&self) -> bool {
        self.visit.is_some()
    }
}

#[derive(Debug)]
pub struct Reach {
    terrain: Terrain,
    /// For each cell, row by row, 0 or else one more than the index of its soonest visit.
    visit_numbers: Vec<u32>,
    visits: Vec<Visit>,
    /// How each foothold was got to.
    footholds: Vec<Option<Visit>>,
    pub goals: Vec<Goal>,
    /// Runs of the cells that the hero's body can touch.
    pub shaded: Vec<Aabb>,
    /// Each with the cells to stand in there.
    pub pits: Vec<Vec<Aabb>>,
    /// The map was too large to search to the end.
    pub is_partial: bool,
}

/// A way from the start, with where the hero is on each frame from 0.
#[derive(Clone, Debug)]
pub struct Route {
    pub inputs: Vec<Input>,
    pub path: Vec<Vec2>,
}

pub fn reach(scene: &Scene, hero: &Hero, progress: Progress<'_>) -> Option<Reach> {
    Search::new(scene, hero).run(progress)
}

impl Reach {
    fn nowhere(scene: &Scene) -> Self {
        let goals = scene.map.entities.iter().enumerate().filter_map(|(entity, placed)| {
            let area = match placed {
                Entity::Region(region) => region.area(),
                Entity::Pickup(_) => {
                    Aabb::around(placed.position(), Vec2::splat(scene.map.player.pickup_radius))
                }
                Entity::Marker(_) => Aabb::around(placed.position(), scene.terrain.cell_size / 2.0),
                Entity::Enemy(_) | Entity::Body(_) => return None,
            };
            Some(Goal { entity, area, visit: None })
        });
        Self {
            terrain: scene.terrain.clone(),
            visit_numbers: vec![0; scene.terrain.cells.size().element_product() as usize],
            visits: Vec::new(),
            footholds: Vec::new(),
            goals: goals.collect(),
            shaded: Vec::new(),
            pits: Vec::new(),
            is_partial: false,
        }
    }

    fn touch(&mut self, body: Aabb, visit: Visit) {
        let size = self.terrain.cells.size();
        let [first, last] = [body.min + SKIN_PX, body.max - SKIN_PX].map(|corner| {
            (corner / self.terrain.cell_size).as_ivec2().clamp(IVec2::ZERO, size - 1)
        });
        for y in first.y..=last.y {
            for number in self.visit_numbers[(y * size.x) as usize..]
                .iter_mut()
                .take(last.x as usize + 1)
                .skip(first.x as usize)
            {
                match self.visits.get_mut((*number as usize).wrapping_sub(1)) {
                    Some(known) if known.total_frames <= visit.total_frames => {}
                    Some(known) => *known = visit,
                    None => {
                        self.visits.push(visit);
                        *number = self.visits.len() as u32;
                    }
                }
            }
        }
    }

    fn finished(self, footholds: Vec<Option<Visit>>, traps: Vec<IVec2>) -> Self {
        let mut shaded = Vec::new();
        for (row, y) in self.visit_numbers.chunks(self.terrain.cells.size().x as usize).zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let [first, last] =
                    [x, x + run.len() as i32 - 1].map(|x| self.terrain.cell_bounds(ivec2(x, y)));
                shaded.extend((run[0] != 0).then(|| first.union(last)));
                x += run.len() as i32;
            }
        }
        let pits = groups_of(traps)
            .into_iter()
            .map(|pit| pit.into_iter().map(|place| self.terrain.cell_bounds(place)).collect());
        Self { footholds, shaded, pits: pits.collect(), ..self }
    }

    /// Those that the hero should get to, and no route was found to.
    pub fn missed<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Goal> {
        self.goals.iter().filter(|goal| {
            !goal.is_reached() && !matches!(&scene.map.entities[goal.entity], Entity::Region(region) if region.kind == RegionKind::Kill)
        })
    }

    /// The soonest reached of the exits, unless the map has none.
    pub fn exit<'a>(&'a self, scene: &'a Scene) -> Option<&'a Goal> {
        let is_exit = |goal: &&Goal| matches!(&scene.map.entities[goal.entity], Entity::Region(region) if region.kind == RegionKind::Exit);
        self.goals.iter().filter(is_exit).min_by_key(|goal| goal.frames().unwrap_or(u32::MAX))
    }

    /// To the cell at this point.
    pub fn route_to(&self, point: Vec2, scene: &Scene) -> Option<Route> {
        let place = self.terrain.cell_at(point);
        let size = self.terrain.cells.size();
        (place.cmpge(IVec2::ZERO).all() && place.cmplt(size).all()).then_some(())?;
        let number = self.visit_numbers[(place.y * size.x + place.x) as usize];
        Some(self.route_of(self.visits[number.checked_sub(1)? as usize], scene))
    }

    pub fn route_to_goal(&self, goal: &Goal, scene: &Scene) -> Option<Route> {
        Some(self.route_of(goal.visit?, scene))
    }

    fn route_of(&self, last: Visit, scene: &Scene) -> Route {
        let visits: Vec<Visit> =
            std::iter::successors(Some(last), |visit| self.footholds[visit.from as usize])
                .collect();
        let inputs: Vec<Input> = visits
            .iter()
            .rev()
            .flat_map(|visit| (0..visit.frames).map(|frame| visit.manoeuvre.input(frame)))
            .collect();
        let mut hero = Player::new(scene.map.player.position.into());
        let mut path = vec![hero.centre()];
        for &input in &inputs {
            hero.walk(&scene.map.player, &scene.terrain, input);
            path.push(hero.centre());
        }
        Route { inputs, path }
    }
}

/// Joins cells that are within two of each other, as footholds may skip one.
fn groups_of(cells: Vec<IVec2>) -> Vec<Vec<IVec2>> {
    let mut left: BTreeSet<[i32; 2]> = cells.into_iter().map(Into::into).collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut group = vec![IVec2::from(first)];
        let mut done = 0;
        while let Some(&cell) = group.get(done) {
            let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| cell + ivec2(x, y)));
            group.extend(around.filter(|near| left.remove(&near.to_array())));
            done += 1;
        }
        groups.push(group);
    }
    groups
}
