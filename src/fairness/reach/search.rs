//! Explores the footholds in order of how soon the hero can be there, as Dijkstra's algorithm does.
//!
//! A foothold keeps the hero's exact state from its quickest arrival, and that is never replaced
//! once the foothold has been explored. Every manoeuvre therefore starts just where the one before
//! it ended, and every route plays back in the real game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::ControlFlow;

use super::foothold::Foothold;
use super::manoeuvre::{Manoeuvre, Stance, manoeuvres_from};
use super::pits::pits;
use super::{CellVisits, Goal, Reach, Visit};
use crate::fairness::Progress;
use crate::level::Level;
use crate::map::{Entity, Hero, OnHit, RegionKind};
use crate::math::{IVec2, Vec2};
use crate::sim::Player;

/// In a long fall the hero may change direction after each drop of this many cells.
const FALL_CELLS: f32 = 3.0;
/// An edge is near if running at full speed reaches it within this many cells.
const NEAR_EDGE_CELLS: f32 = 1.5;
/// A manoeuvre that has come to no foothold after this long ends wherever the hero is.
const MAX_MANOEUVRE_FRAMES: u32 = 240;
/// The share of the run speed that counts as all of it.
const FULL_SPEED: f32 = 0.99;
/// The search stops at this many footholds, which bounds time and memory on the largest maps.
const MAX_FOOTHOLDS: usize = 1_000_000;

/// What two arrivals must share to count as one foothold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FootholdKey {
    cell: IVec2,
    stance: Stance,
}

/// A foothold that waits to be explored. The order of the fields is the order of exploring.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    total_frames: u32,
    index: u32,
}

/// The state of a search in progress.
pub struct Search<'a> {
    level: &'a Level,
    tuning: &'a Hero,
    footholds: Vec<Foothold>,
    index_by_key: HashMap<FootholdKey, u32>,
    /// A foothold is queued again when a quicker way to it is found, so entries may be stale.
    queue: BinaryHeap<Reverse<Queued>>,
    goals: Vec<Goal>,
    cell_visits: CellVisits,
}

impl<'a> Search<'a> {
    /// Begins a search with the player's start as its only foothold.
    pub fn new(level: &'a Level, tuning: &'a Hero) -> Self {
        // The start has no key, so it is never merged with a later fall through the same cell.
        let hero = Player::new(level.map().player.position.into());
        Self {
            level,
            tuning,
            footholds: vec![Foothold::new(hero, Stance::Falling(0), None)],
            index_by_key: HashMap::new(),
            queue: BinaryHeap::from([Reverse(Queued { total_frames: 0, index: 0 })]),
            goals: Goal::all_in(level),
            cell_visits: CellVisits::new(level.collision_map()),
        }
    }

    /// Explores until no foothold is left. `progress` is told how many have been found so far.
    pub fn run(mut self, progress: Progress<'_>) -> Option<Reach> {
        let mut is_partial = false;
        while let Some(Reverse(Queued { index, .. })) = self.queue.pop() {
            if !progress(self.footholds.len() as u32) {
                return None;
            }
            if self.footholds.len() > MAX_FOOTHOLDS {
                is_partial = true;
                break;
            }
            let foothold = &mut self.footholds[index as usize];
            if !foothold.is_explored {
                foothold.is_explored = true;
                self.explore(index);
            }
        }
        Some(Reach {
            pits: if is_partial { Vec::new() } else { pits(&self.footholds, self.level) },
            foothold_visits: self.footholds.into_iter().map(|foothold| foothold.visit).collect(),
            goals: self.goals,
            #[cfg(feature = "editor")]
            reachable_runs: self.cell_visits.runs(),
            #[cfg(feature = "editor")]
            cell_visits: self.cell_visits,
            is_partial,
        })
    }

    /// Tries every manoeuvre from one foothold.
    fn explore(&mut self, index: u32) {
        let Foothold { hero, stance, .. } = &self.footholds[index as usize];
        let near_goals = self.goals_near(hero);
        let frames_to_edge = |direction: i8| self.frames_to_edge(hero, direction);
        for manoeuvre in manoeuvres_from(self.tuning, *stance, frames_to_edge) {
            self.attempt(index, manoeuvre, &near_goals);
        }
    }

    /// The indices of the goals that are no further to either side than one manoeuvre can go.
    fn goals_near(&self, hero: &Player) -> Vec<usize> {
        let top_speed = self.tuning.run_speed.max(self.tuning.climb_speed);
        let body = hero.body(&self.level.map().player, self.level.collision_map());
        let range = body.grown(top_speed * MAX_MANOEUVRE_FRAMES as f32);
        let is_near =
            |goal: &Goal| goal.area.min.x <= range.max.x && range.min.x <= goal.area.max.x;
        (0..self.goals.len()).filter(|&index| is_near(&self.goals[index])).collect()
    }

    /// The frame on which running in `direction` leaves the ground, if an edge is near that way.
    fn frames_to_edge(&self, from: &Player, direction: i8) -> Option<u32> {
        let collision_map = self.level.collision_map();
        let run = Manoeuvre::run(direction);
        let mut hero = from.clone();
        let mut run_up_end_x = from.centre().x;
        for frame in 0..MAX_MANOEUVRE_FRAMES {
            hero.walk(&self.level.map().player, collision_map, run.input(frame));
            // A run-up has no footholds, so the distance counts only from its end.
            if !self.is_at_full_speed(&hero) {
                run_up_end_x = hero.centre().x;
            }
            let run_px = (hero.centre().x - run_up_end_x).abs();
            if run_px >= NEAR_EDGE_CELLS * collision_map.cell_size.x || hero.blocked.x != 0 {
                return None;
            }
            if is_in_air(&hero) {
                return Some(frame);
            }
        }
        None
    }

    /// Plays one manoeuvre from the foothold `from`, until the hero is on another or the game ends.
    fn attempt(&mut self, from: u32, manoeuvre: Manoeuvre, near_goals: &[usize]) {
        let player = &self.level.map().player;
        let collision_map = self.level.collision_map();
        let source = &self.footholds[from as usize];
        let start_key = self.key_of(&source.hero, source.stance);
        let start_frames = source.total_frames();
        let mut hero = source.hero.clone();
        let fall_px = FALL_CELLS * collision_map.cell_size.y;
        let mut next_fall_y = hero.centre().y + fall_px;
        let mut has_been_in_air = false;
        for frame in 0..MAX_MANOEUVRE_FRAMES {
            hero.walk(player, collision_map, manoeuvre.input(frame));
            let frames = frame + 1;
            let visit = Visit { from, manoeuvre, frames, total_frames: start_frames + frames };
            if self.is_hurt(&hero) {
                self.footholds[from as usize].can_respawn |= player.on_hit == OnHit::Respawn;
                return;
            }
            if self.record_touches(&hero, visit, near_goals).is_break() {
                return;
            }

            let is_last_frame = frames == MAX_MANOEUVRE_FRAMES;
            if is_in_air(&hero) {
                has_been_in_air = true;
                if hero.centre().y >= next_fall_y || is_last_frame {
                    next_fall_y = hero.centre().y + fall_px;
                    self.arrive(&hero, Stance::Falling(direction_of(&hero)), visit);
                    // A jump carries on as well: merging it with other falls would shorten the
                    // longest leaps.
                    if start_key.stance.is_falling() {
                        return;
                    }
                }
                continue;
            }

            if frames >= manoeuvre.min_frames
                && let Some(stance) = self.stance_on_ground(&hero)
            {
                let has_stopped = hero.last_move == Vec2::ZERO;
                if has_been_in_air || has_stopped || self.key_of(&hero, stance) != start_key {
                    self.arrive(&hero, stance, visit);
                    return;
                }
            }
            if is_last_frame {
                self.arrive(&hero, Stance::Running(direction_of(&hero)), visit);
            }
        }
    }

    /// Whether the hero's last move met a hazard or spikes.
    fn is_hurt(&self, hero: &Player) -> bool {
        let collision_map = self.level.collision_map();
        let areas = hero.hurt_areas(&self.level.map().player, collision_map);
        areas.into_iter().any(|area| collision_map.harm_in(area).is_some())
    }

    fn is_at_full_speed(&self, hero: &Player) -> bool {
        hero.last_move.x.abs() > FULL_SPEED * self.tuning.run_speed
    }

    /// The stance of a hero who is not in the air. There is none while it speeds up or slows down.
    fn stance_on_ground(&self, hero: &Player) -> Option<Stance> {
        if hero.is_climbing() {
            Some(Stance::Climbing)
        } else if hero.last_move.x == 0.0 || hero.blocked.x != 0 {
            Some(Stance::Standing)
        } else if self.is_at_full_speed(hero) {
            Some(Stance::Running(direction_of(hero)))
        } else {
            None
        }
    }

    /// Records the cells and goals that the hero touches. Breaks if an exit or a kill region is among them.
    fn record_touches(
        &mut self,
        hero: &Player,
        visit: Visit,
        near_goals: &[usize],
    ) -> ControlFlow<()> {
        let player = &self.level.map().player;
        let source = &mut self.footholds[visit.from as usize];
        let body = hero.body(player, self.level.collision_map());
        let swept = body.union(body.moved(-hero.last_move));
        let mut flow = ControlFlow::Continue(());
        for &index in near_goals {
            let goal = &mut self.goals[index];
            if !swept.overlaps_strictly(goal.area) {
                continue;
            }
            match &self.level.map().entities[goal.entity] {
                // A pickup's range is a circle within its box.
                Entity::Pickup(_)
                    if goal.area.centre().distance(hero.centre()) > player.pickup_radius =>
                {
                    continue;
                }
                Entity::Region(region) if region.kind == RegionKind::Exit => {
                    source.reaches_exit = true;
                    flow = ControlFlow::Break(());
                }
                Entity::Region(region) if region.kind == RegionKind::Kill => {
                    source.can_respawn = true;
                    flow = ControlFlow::Break(());
                }
                Entity::Region(region) if region.kind == RegionKind::Checkpoint => {
                    source.reaches_checkpoint = true;
                }
                _ => {}
            }
            if goal.frames().is_none_or(|known| visit.total_frames < known) {
                goal.visit = Some(visit);
            }
        }
        self.cell_visits.record(body, visit);
        flow
    }

    fn key_of(&self, hero: &Player, stance: Stance) -> FootholdKey {
        FootholdKey { cell: self.level.collision_map().cell_at(hero.centre()), stance }
    }

    /// Records that `visit` ends on a foothold, and queues that if it is new or the visit is quicker.
    fn arrive(&mut self, hero: &Player, stance: Stance, visit: Visit) {
        let key = self.key_of(hero, stance);
        let new_index = self.footholds.len() as u32;
        let index = *self.index_by_key.entry(key).or_insert(new_index);
        let is_new = index == new_index;
        if is_new {
            self.footholds.push(Foothold::new(hero.clone(), stance, Some(visit)));
        }

        let foothold = &mut self.footholds[index as usize];
        // A source makes all its attempts together, so a repeat can only be the last entry.
        if foothold.sources.last() != Some(&visit.from) {
            foothold.sources.push(visit.from);
        }
        let is_quicker = !foothold.is_explored && visit.total_frames < foothold.total_frames();
        if is_quicker {
            foothold.hero = hero.clone();
            foothold.visit = Some(visit);
        }
        if is_new || is_quicker {
            self.queue.push(Reverse(Queued { total_frames: visit.total_frames, index }));
        }
    }
}

fn is_in_air(hero: &Player) -> bool {
    hero.blocked.y <= 0 && !hero.is_climbing()
}

/// The horizontal direction of the hero's last move: -1, 0 or 1.
fn direction_of(hero: &Player) -> i8 {
    i8::from(hero.last_move.x > 0.0) - i8::from(hero.last_move.x < 0.0)
}
