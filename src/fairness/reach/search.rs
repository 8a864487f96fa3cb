//! Explores the footholds in order of how soon the hero can be there, as Dijkstra's algorithm does.
//!
//! A foothold keeps the hero's exact state from its quickest arrival, and that is never replaced
//! once the foothold has been explored. Every manoeuvre therefore starts just where the one before
//! it ended, and every route plays back in the real game.

use std::cmp::Reverse;
#[cfg(feature = "editor")]
use std::collections::BTreeMap;
use std::collections::{BinaryHeap, HashMap};
use std::ops::ControlFlow;

#[cfg(feature = "editor")]
use super::cell_visits::CellVisits;
use super::foothold::{Foothold, FootholdKey};
use super::goal::{Goal, GoalKind};
use super::manoeuvre::{Manoeuvre, Stance, manoeuvres_from};
use super::pits::pits;
use super::traveller::{Harm, Traveller};
use super::waiting::Wait;
use super::{Cost, Reach, Visit};
use crate::fairness::Progress;
use crate::level::Level;
use crate::map::{Hero, OnHit};
use crate::math::{Aabb, IVec2, Vec2};
use crate::sim::Input;
use crate::sim::passages::Outcome;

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
/// The goals are listed that lie within this many cells of the hero.
const NEAR_GOAL_CELLS: f32 = 24.0;

/// A foothold that waits to be explored. The order of the fields is the order of exploring.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    cost: Cost,
    index: u32,
}

/// The goals of one part of one room, so that a step need not look at all of them.
#[derive(Default)]
struct NearGoals {
    room: usize,
    area: Option<Aabb>,
    indices: Vec<usize>,
}

/// The state of a search in progress.
pub struct Search<'a> {
    level: &'a Level,
    footholds: Vec<Foothold>,
    index_by_key: HashMap<FootholdKey, u32>,
    /// A foothold is queued again when a quicker way to it is found, so entries may be stale.
    queue: BinaryHeap<Reverse<Queued>>,
    goals: Vec<Goal>,
    near_goals: NearGoals,
    is_room_reached: Vec<bool>,
    #[cfg(feature = "editor")]
    cell_visits: BTreeMap<usize, CellVisits>,
}

impl<'a> Search<'a> {
    /// Begins a search with the player's start as its only foothold.
    pub fn new(level: &'a Level) -> Self {
        // The start has no key, so it is never merged with a later fall through the same cell.
        Self {
            level,
            footholds: vec![Foothold::new(&Traveller::at_start(level), Stance::Falling(0), None)],
            index_by_key: HashMap::new(),
            queue: BinaryHeap::from([Reverse(Queued { cost: Cost::default(), index: 0 })]),
            goals: Goal::all_in(level),
            near_goals: NearGoals::default(),
            is_room_reached: level
                .rooms()
                .map(|room| room.room_index() == level.room_index())
                .collect(),
            #[cfg(feature = "editor")]
            cell_visits: BTreeMap::new(),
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
            if let Some(traveller) = self.footholds[index as usize].traveller.take() {
                self.explore(index, *traveller);
            }
        }
        Some(Reach {
            start: self.level.clone(),
            pits: if is_partial { Vec::new() } else { pits(&self.footholds, self.level) },
            foothold_visits: self.footholds.into_iter().map(|foothold| foothold.visit).collect(),
            goals: self.goals,
            missed_rooms: (0..self.is_room_reached.len())
                .filter(|&room| !self.is_room_reached[room])
                .collect(),
            #[cfg(feature = "editor")]
            reachable_runs: self
                .cell_visits
                .iter()
                .map(|(&room, visits)| (room, visits.runs()))
                .collect(),
            #[cfg(feature = "editor")]
            cell_visits: self.cell_visits,
            is_partial,
        })
    }

    /// Tries every manoeuvre from one foothold, at once and after each wait for a moving block.
    fn explore(&mut self, index: u32, mut traveller: Traveller) {
        let Some(tuning) = traveller.tuning().cloned() else { return };
        let foothold = &self.footholds[index as usize];
        let stance = foothold.stance;
        let mut visit = Visit {
            from: index,
            wait_frames: 0,
            manoeuvre: Manoeuvre::default(),
            frames: 0,
            cost: foothold.cost(),
        };
        self.try_all(&traveller, &tuning, stance, visit);
        if !matches!(stance, Stance::Standing | Stance::Climbing) {
            return;
        }
        let Some(Wait { gap_frames, looks }) = Wait::for_blocks(&traveller, &tuning) else {
            return;
        };
        let key = FootholdKey::of(&traveller, stance);
        for _ in 0..looks {
            for _ in 0..gap_frames {
                visit.wait_frames += 1;
                if self.step(&mut traveller, Input::default(), &mut visit).is_break() {
                    return;
                }
            }
            if traveller.is_in_air() {
                self.arrive(&traveller, Stance::Falling(0), visit);
                return;
            }
            // A block may have pushed the hero on, or taken them to a switch.
            if FootholdKey::of(&traveller, stance) != key {
                self.arrive(&traveller, stance, visit);
            }
            self.try_all(&traveller, &tuning, stance, visit);
        }
    }

    fn try_all(&mut self, traveller: &Traveller, tuning: &Hero, stance: Stance, visit: Visit) {
        let frames_to_edge = |direction: i8| frames_to_edge(traveller, tuning, direction);
        for manoeuvre in manoeuvres_from(tuning, stance, traveller.hero.agility(), frames_to_edge) {
            self.attempt(traveller.clone(), tuning, stance, Visit { manoeuvre, ..visit });
        }
    }

    /// Plays the manoeuvre of `visit`, until the hero is on another foothold or the game ends.
    fn attempt(
        &mut self,
        mut traveller: Traveller,
        tuning: &Hero,
        start_stance: Stance,
        mut visit: Visit,
    ) {
        let start_key = FootholdKey::of(&traveller, start_stance);
        let fall_px = FALL_CELLS * traveller.cell_size().y;
        let mut next_fall_y = traveller.hero.centre().y + fall_px;
        let mut last_cell_in_air = IVec2::MIN;
        let mut has_been_in_air = false;
        while visit.frames < MAX_MANOEUVRE_FRAMES {
            let is_changing_room = traveller.leaving.is_some();
            let input = visit.manoeuvre.input(visit.frames);
            visit.frames += 1;
            if self.step(&mut traveller, input, &mut visit).is_break() {
                return;
            }
            let y = traveller.hero.centre().y;
            if is_changing_room {
                next_fall_y = y + fall_px;
            }
            let is_last_frame = visit.frames == MAX_MANOEUVRE_FRAMES;
            if traveller.leaving.is_some()
                || (traveller.hero.agility().has_lost_control() && !is_last_frame)
            {
                continue;
            }

            if traveller.is_in_air() {
                has_been_in_air = true;
                let has_fallen = y >= next_fall_y || is_last_frame;
                let has_choice = has_choice_in_air(&traveller, tuning, &mut last_cell_in_air);
                if has_fallen || has_choice {
                    let is_at_wall = traveller.hero.agility().can_kick();
                    let stance = if is_at_wall {
                        Stance::AtWall
                    } else {
                        Stance::Falling(traveller.direction())
                    };
                    self.arrive(&traveller, stance, visit);
                }
                // A jump carries on as well: merging it with other falls would shorten the longest leaps.
                if has_fallen && start_stance.is_falling() {
                    return;
                } else if has_fallen {
                    next_fall_y = y + fall_px;
                }
                continue;
            }

            if visit.frames >= visit.manoeuvre.min_frames
                && let Some(stance) = stance_on_ground(&traveller, tuning)
            {
                let has_stopped = traveller.hero.own_move == Vec2::ZERO;
                if has_been_in_air
                    || has_stopped
                    || FootholdKey::of(&traveller, stance) != start_key
                {
                    self.arrive(&traveller, stance, visit);
                    return;
                }
            }
            if is_last_frame {
                self.arrive(&traveller, Stance::Running(traveller.direction()), visit);
            }
        }
    }

    /// Plays one frame, and records the cells and goals that the hero touches. Breaks if the hero is hurt,
    /// or the game ends.
    fn step(
        &mut self,
        traveller: &mut Traveller,
        input: Input,
        visit: &mut Visit,
    ) -> ControlFlow<()> {
        let harm = traveller.step(input);
        visit.cost.frames += 1;
        if harm != Harm::None {
            let player = &traveller.level.map().player;
            self.footholds[visit.from as usize].can_respawn |= harm == Harm::Crushed
                || player.on_hit == OnHit::Respawn
                || player.rules.hit_points.is_some();
            return ControlFlow::Break(());
        }
        let room = traveller.level.room_index();
        self.is_room_reached[room] = true;
        let body = traveller.body();
        let swept = body.union(body.moved(-traveller.hero.last_move));
        self.find_goals_near(swept, traveller);

        let source = &mut self.footholds[visit.from as usize];
        let mut flow = ControlFlow::Continue(());
        for &index in &self.near_goals.indices {
            let goal = &mut self.goals[index];
            if !goal.is_touched(traveller, swept) {
                continue;
            }
            goal.act_on(traveller);
            match goal.kind {
                GoalKind::Exit(Outcome::Finish) => {
                    source.reaches_exit = true;
                    flow = ControlFlow::Break(());
                }
                GoalKind::Kill => {
                    source.can_respawn = true;
                    flow = ControlFlow::Break(());
                }
                GoalKind::Checkpoint => source.reaches_checkpoint = true,
                GoalKind::Fight => visit.cost.fights += 1,
                GoalKind::Place | GoalKind::Pickup | GoalKind::Exit(_) => {}
            }
            if goal.visit.is_none_or(|known| visit.cost < known.cost) {
                goal.visit = Some(*visit);
            }
        }
        traveller.look_across_edges();
        #[cfg(feature = "editor")]
        self.cell_visits
            .entry(room)
            .or_insert_with(|| CellVisits::new(traveller.level.collision_map()))
            .record(body, *visit);
        flow
    }

    /// Makes sure that the near goals include all that `swept` can touch.
    fn find_goals_near(&mut self, swept: Aabb, traveller: &Traveller) {
        let room = traveller.level.room_index();
        let near = &mut self.near_goals;
        if near.room == room
            && near.area.is_some_and(|area| area.contains(swept.min) && area.contains(swept.max))
        {
            return;
        }
        let area = swept.grown(NEAR_GOAL_CELLS * traveller.cell_size().max_element());
        let first = self.goals.partition_point(|goal| goal.room < room);
        let of_room = (first..self.goals.len()).take_while(|&index| self.goals[index].room == room);
        let indices = of_room.filter(|&index| self.goals[index].area.overlaps(area)).collect();
        *near = NearGoals { room, area: Some(area), indices };
    }

    /// Records that `visit` ends on a foothold, and queues that if it is new or the visit is quicker.
    fn arrive(&mut self, traveller: &Traveller, stance: Stance, visit: Visit) {
        let new_index = self.footholds.len() as u32;
        let index =
            *self.index_by_key.entry(FootholdKey::of(traveller, stance)).or_insert(new_index);
        let is_new = index == new_index;
        if is_new {
            self.footholds.push(Foothold::new(traveller, stance, Some(visit)));
        }

        let source_room = self.footholds[visit.from as usize].room;
        let foothold = &mut self.footholds[index as usize];
        // The hero respawns where they came into a room.
        foothold.reaches_checkpoint |= foothold.room != source_room;
        // A source makes all its attempts together, so a repeat can only be the last entry.
        if foothold.sources.last() != Some(&visit.from) {
            foothold.sources.push(visit.from);
        }
        let is_quicker = foothold.traveller.is_some() && visit.cost < foothold.cost();
        if is_quicker {
            foothold.traveller = Some(Box::new(traveller.clone()));
            foothold.visit = Some(visit);
        }
        if is_new || is_quicker {
            self.queue.push(Reverse(Queued { cost: visit.cost, index }));
        }
    }
}

/// The frame on which running in `direction` leaves the ground, if an edge is near that way.
fn frames_to_edge(from: &Traveller, tuning: &Hero, direction: i8) -> Option<u32> {
    let run = Manoeuvre::run(direction);
    let mut traveller = from.clone();
    let mut run_px = 0.0;
    for frame in 0..MAX_MANOEUVRE_FRAMES {
        traveller.step(run.input(frame));
        // A run-up has no footholds, so the distance counts only from its end.
        run_px = if is_at_full_speed(&traveller, tuning) {
            run_px + traveller.hero.own_move.x.abs()
        } else {
            0.0
        };
        if run_px >= NEAR_EDGE_CELLS * traveller.cell_size().x || traveller.hero.blocked.x != 0 {
            return None;
        }
        if traveller.is_in_air() {
            return Some(frame);
        }
    }
    None
}

fn is_at_full_speed(traveller: &Traveller, tuning: &Hero) -> bool {
    traveller.hero.own_move.x.abs() > FULL_SPEED * tuning.run_speed
}

/// The stance of a hero who is not in the air. There is none while it speeds up or slows down.
fn stance_on_ground(traveller: &Traveller, tuning: &Hero) -> Option<Stance> {
    let hero = &traveller.hero;
    if hero.is_climbing() {
        Some(Stance::Climbing)
    } else if hero.own_move.x == 0.0 || hero.blocked.x != 0 {
        Some(Stance::Standing)
    } else if is_at_full_speed(traveller, tuning) {
        Some(Stance::Running(traveller.direction()))
    } else {
        None
    }
}

/// Whether a hero who is past the top of a rise has a move left, and is in another cell than when that
/// was last so, which is `last_cell`.
fn has_choice_in_air(traveller: &Traveller, tuning: &Hero, last_cell: &mut IVec2) -> bool {
    let agility = traveller.hero.agility();
    let has_move = agility.can_kick()
        || agility.air_jumps_used < tuning.air_jumps
        || (tuning.dash.is_some() && agility.is_dash_ready());
    if !has_move || traveller.hero.own_move.y < 0.0 {
        return false;
    }
    let cell = traveller.walls.collision_map.cell_at(traveller.hero.centre());
    std::mem::replace(last_cell, cell) != cell
}
