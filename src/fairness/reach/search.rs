//! Visits footholds, the soonest first. Each keeps the hero's true state, so every route is real.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::manoeuvre::{Manoeuvre, Stance, repertoire};
use super::{Goal, Reach, Visit};
use crate::fairness::Progress;
use crate::level::Scene;
use crate::map::{Entity, Hero, OnHit, RegionKind};
use crate::math::{Aabb, IVec2, Vec2, vec2};
use crate::sim::Player;

/// In a long fall the hero may change direction after each drop of this many cells.
const FALL_CELLS: f32 = 3.0;
/// An edge is near if running reaches it within this many cells.
const NEAR_EDGE_CELLS: f32 = 1.5;
const MAX_MANOEUVRE_FRAMES: u32 = 240;
/// The share of the run speed that counts as all of it.
const FULL_SPEED: f32 = 0.99;
/// Bounds time and memory on the largest maps.
const MAX_FOOTHOLDS: usize = 1_000_000;

struct Foothold {
    hero: Player,
    stance: Stance,
    /// `None` at the start.
    visit: Option<Visit>,
    is_explored: bool,
    /// The footholds that lead here.
    sources: Vec<u32>,
    reaches_exit: bool,
    /// From here the hero can die, and so start again.
    can_respawn: bool,
    reaches_checkpoint: bool,
}

pub struct Search<'a> {
    scene: &'a Scene,
    tuning: &'a Hero,
    footholds: Vec<Foothold>,
    by_place: HashMap<(IVec2, Stance), u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    reach: Reach,
}

impl<'a> Search<'a> {
    pub fn new(scene: &'a Scene, tuning: &'a Hero) -> Self {
        let (footholds, by_place, queue) = Default::default();
        let mut search =
            Self { scene, tuning, footholds, by_place, queue, reach: Reach::nowhere(scene) };
        search.arrive(&Player::new(scene.map.player.position.into()), Stance::Falling(0), None);
        search
    }

    /// Progress is told how many footholds there are so far.
    pub fn run(mut self, progress: Progress<'_>) -> Option<Reach> {
        while let Some(Reverse((_, index))) = self.queue.pop() {
            progress(self.footholds.len() as u32).then_some(())?;
            if self.footholds.len() > MAX_FOOTHOLDS {
                self.reach.is_partial = true;
                break;
            }
            if !std::mem::replace(&mut self.footholds[index as usize].is_explored, true) {
                self.explore(index);
            }
        }
        let traps = if self.reach.is_partial { Vec::new() } else { self.traps() };
        Some(
            self.reach.finished(
                self.footholds.into_iter().map(|foothold| foothold.visit).collect(),
                traps,
            ),
        )
    }

    fn explore(&mut self, index: u32) {
        let Foothold { hero, stance, .. } = &self.footholds[index as usize];
        let top_speed = self.tuning.run_speed.max(self.tuning.climb_speed);
        let body = hero.body(&self.scene.map.player, &self.scene.terrain);
        let range = body.grown(top_speed * MAX_MANOEUVRE_FRAMES as f32);
        let is_near = |area: Aabb| area.min.x <= range.max.x && range.min.x <= area.max.x;
        let goals: Vec<usize> =
            (0..self.reach.goals.len()).filter(|&at| is_near(self.reach.goals[at].area)).collect();
        for manoeuvre in repertoire(self.tuning, *stance, |way| self.edge(hero, way)) {
            self.attempt(index, manoeuvre, &goals);
        }
    }

    fn edge(&self, from: &Player, way: i8) -> Option<u32> {
        let mut hero = from.clone();
        let mut run_up_end = from.centre().x;
        let terrain = &self.scene.terrain;
        let mut steps = (0..MAX_MANOEUVRE_FRAMES).map_while(|frame| {
            hero.walk(&self.scene.map.player, terrain, Manoeuvre::going(way, 0).input(frame));
            // A run-up counts as near for as long as it gains speed.
            run_up_end = if hero.last_move.x.abs() > FULL_SPEED * self.tuning.run_speed {
                run_up_end
            } else {
                hero.centre().x
            };
            let is_near =
                (hero.centre().x - run_up_end).abs() < NEAR_EDGE_CELLS * terrain.cell_size.x;
            (is_near && hero.blocked.x == 0).then(|| hero.blocked.y <= 0 && !hero.is_climbing())
        });
        steps.position(|is_in_air| is_in_air).map(|frame| frame as u32)
    }

    fn attempt(&mut self, from: u32, manoeuvre: Manoeuvre, goals: &[usize]) {
        let scene = self.scene;
        let source = &self.footholds[from as usize];
        let player = &scene.map.player;
        let terrain = &scene.terrain;
        let mut hero = source.hero.clone();
        let first_stance = source.stance;
        let elapsed = source.visit.map_or(0, |visit| visit.total_frames);
        let start = self.place_of(&hero, first_stance);
        let mut fork_y = hero.centre().y + FALL_CELLS * terrain.cell_size.y;
        let mut has_flown = false;
        for frame in 0..MAX_MANOEUVRE_FRAMES {
            hero.walk(player, terrain, manoeuvre.input(frame));
            let visit =
                Visit { from, manoeuvre, frames: frame + 1, total_frames: elapsed + frame + 1 };
            if hero
                .hurt_areas(player, terrain)
                .into_iter()
                .any(|area| terrain.harm_in(area).is_some())
            {
                self.footholds[from as usize].can_respawn |= player.on_hit == OnHit::Respawn;
                return;
            }
            if !self.pass(&hero, visit, goals) {
                return;
            }
            let is_flying = hero.blocked.y <= 0 && !hero.is_climbing();
            has_flown |= is_flying;
            if is_flying && (hero.centre().y >= fork_y || frame + 1 == MAX_MANOEUVRE_FRAMES) {
                fork_y = hero.centre().y + FALL_CELLS * terrain.cell_size.y;
                self.arrive(&hero, Stance::Falling(way_of(&hero)), Some(visit));
                // Carrying on as well keeps the longest leaps, which merging falls would shorten.
                if matches!(first_stance, Stance::Falling(_)) {
                    return;
                }
            } else if let Some(stance) =
                self.footing(&hero).filter(|_| frame + 1 >= manoeuvre.busy_frames)
                && (has_flown
                    || hero.last_move == Vec2::ZERO
                    || self.place_of(&hero, stance) != start)
            {
                return self.arrive(&hero, stance, Some(visit));
            } else if frame + 1 == MAX_MANOEUVRE_FRAMES {
                self.arrive(&hero, Stance::Running(way_of(&hero)), Some(visit));
            }
        }
    }

    /// `None` in the air, and while speeding up or slowing down.
    fn footing(&self, hero: &Player) -> Option<Stance> {
        match hero.last_move.x.abs() {
            _ if hero.is_climbing() => Some(Stance::Climbing),
            _ if hero.blocked.y <= 0 => None,
            speed if speed == 0.0 || hero.blocked.x != 0 => Some(Stance::Standing),
            speed => {
                (speed > FULL_SPEED * self.tuning.run_speed).then(|| Stance::Running(way_of(hero)))
            }
        }
    }

    /// Notes the cells and goals that the hero touches. Says whether play goes on.
    fn pass(&mut self, hero: &Player, visit: Visit, goals: &[usize]) -> bool {
        let player = &self.scene.map.player;
        let source = &mut self.footholds[visit.from as usize];
        let body = hero.body(player, &self.scene.terrain);
        let swept = body.union(body.moved(-hero.last_move));
        let mut goes_on = true;
        for &at in goals {
            let Goal { entity, area, visit: soonest } = &mut self.reach.goals[at];
            if !(swept.min.cmplt(area.max) & area.min.cmplt(swept.max)).all() {
                continue;
            }
            match &self.scene.map.entities[*entity] {
                Entity::Pickup(_)
                    if area.centre().distance(hero.centre()) > player.pickup_radius =>
                {
                    continue;
                }
                Entity::Region(region) if region.kind == RegionKind::Exit => {
                    (source.reaches_exit, goes_on) = (true, false)
                }
                Entity::Region(region) if region.kind == RegionKind::Kill => {
                    (source.can_respawn, goes_on) = (true, false)
                }
                Entity::Region(region) if region.kind == RegionKind::Checkpoint => {
                    source.reaches_checkpoint = true
                }
                _ => {}
            }
            *soonest =
                soonest.filter(|known| known.total_frames <= visit.total_frames).or(Some(visit));
        }
        self.reach.touch(body, visit);
        goes_on
    }

    fn place_of(&self, hero: &Player, stance: Stance) -> (IVec2, Stance) {
        (self.scene.terrain.cell_at(hero.centre()), stance)
    }

    fn arrive(&mut self, hero: &Player, stance: Stance, visit: Option<Visit>) {
        let total_of = |visit: Option<Visit>| visit.map_or(0, |visit| visit.total_frames);
        let count = self.footholds.len() as u32;
        // The start is never merged with a later fall, as that may be all that can be done there.
        let index = if visit.is_some() {
            *self.by_place.entry(self.place_of(hero, stance)).or_insert(count)
        } else {
            count
        };
        if index == count {
            let hero = hero.clone();
            let sources = Vec::new();
            self.footholds.push(Foothold {
                hero,
                stance,
                visit,
                is_explored: false,
                sources,
                reaches_exit: false,
                can_respawn: false,
                reaches_checkpoint: false,
            });
        }
        let foothold = &mut self.footholds[index as usize];
        foothold.sources.extend(
            visit.map(|visit| visit.from).filter(|from| foothold.sources.last() != Some(from)),
        );
        if index == count || (!foothold.is_explored && total_of(visit) < total_of(foothold.visit)) {
            foothold.hero = hero.clone();
            foothold.visit = visit;
            self.queue.push(Reverse((total_of(visit), index)));
        }
    }

    /// The cells to stand in from which there is no way to an exit or a respawn. Where no exit can be
    /// reached at all, the way back to the first foothold counts instead.
    fn traps(&self) -> Vec<IVec2> {
        let is_footing = |foothold: &Foothold| !matches!(foothold.stance, Stance::Falling(_));
        let has_exit = self.footholds.iter().any(|foothold| foothold.reaches_exit);
        let standing = (0..self.footholds.len()).filter(|&at| is_footing(&self.footholds[at]));
        let home = standing
            .min_by_key(|&at| self.footholds[at].visit.map(|visit| visit.total_frames))
            .filter(|_| !has_exit);
        let all = || 0..self.footholds.len();
        let sources: Vec<&[u32]> =
            self.footholds.iter().map(|foothold| foothold.sources.as_slice()).collect();
        let mut targets = vec![Vec::new(); sources.len()];
        sources.iter().zip(0..).for_each(|(sources, target)| {
            sources.iter().for_each(|&source| targets[source as usize].push(target))
        });
        let ways_out = all().filter(|&at| self.footholds[at].reaches_exit).chain(home);
        let walks_out = closure(ways_out.clone(), &sources);
        // Dying is no way out of a place that has a checkpoint of its own.
        let is_held = closure(
            all().filter(|&at| self.footholds[at].reaches_checkpoint && !walks_out[at]),
            &targets,
        );
        let is_free = closure(
            ways_out.chain(all().filter(|&at| self.footholds[at].can_respawn && !is_held[at])),
            &sources,
        );
        let stuck = self
            .footholds
            .iter()
            .zip(is_free)
            .filter(|&(foothold, is_free)| !is_free && is_footing(foothold));
        let feet = |hero: &Player| {
            let body = hero.body(&self.scene.map.player, &self.scene.terrain);
            self.scene.terrain.cell_at(vec2(body.centre().x, body.max.y - 0.01))
        };
        stuck.map(|(foothold, _)| feet(&foothold.hero)).collect()
    }
}

fn way_of(hero: &Player) -> i8 {
    i8::from(hero.last_move.x > 0.0) - i8::from(hero.last_move.x < 0.0)
}

/// For each foothold, whether the links lead to it from one of `starts`.
fn closure(starts: impl Iterator<Item = usize>, links: &[impl AsRef<[u32]>]) -> Vec<bool> {
    let (mut pending, mut is_found): (Vec<usize>, _) = (starts.collect(), vec![false; links.len()]);
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_found[at], true) {
            pending.extend(links[at].as_ref().iter().map(|&next| next as usize));
        }
    }
    is_found
}
