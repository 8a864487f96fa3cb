//! Where a platformer hero can get to. Enemies, bodies and scrolling are left out.
//!
//! A *foothold* is a state in which the hero can begin something new: a cell of a room, a stance in it,
//! and the flags that are on. From each foothold the search plays some twenty short *manoeuvres* with
//! the real mover, and wherever one ends is another foothold. It knows nothing of jump heights or gap
//! widths, so it is right for any tuning. Arrivals in the same cell and stance are merged, which makes
//! the search finite, and also means that it can miss a jump that needs finer steering.
//!
//! Time is no part of a foothold. Near a moving block, the hero instead waits through its whole round,
//! and tries the manoeuvres again each time that it has moved by about a cell.

#[cfg(feature = "editor")]
mod cell_visits;
mod foothold;
mod goal;
mod manoeuvre;
mod pits;
mod search;
mod traveller;
mod waiting;

#[cfg(feature = "editor")]
use std::collections::BTreeMap;

#[cfg(feature = "editor")]
use cell_visits::CellVisits;
pub use goal::Goal;
use goal::GoalKind;
use manoeuvre::Manoeuvre;
pub use pits::Pit;
use search::Search;
use traveller::Traveller;

use super::Progress;
use crate::level::Level;
#[cfg(feature = "editor")]
use crate::math::Aabb;
use crate::math::Vec2;
use crate::sim::passages::Outcome;
use crate::sim::{Button, Input, World};

/// What a route from the start takes. Any without a fight is better than any with one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// The enemies that it takes to have been beaten.
    fights: u32,
    frames: u32,
}

/// The last part of a route: a wait on a foothold, and the first frames of a manoeuvre from there.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The index of the foothold.
    from: u32,
    wait_frames: u32,
    manoeuvre: Manoeuvre,
    /// How many frames of the manoeuvre were played.
    frames: u32,
    /// That of the whole route.
    cost: Cost,
}

/// Everywhere that the hero can get to, and how.
#[derive(Debug)]
pub struct Reach {
    /// The room in which the hero starts.
    start: Level,
    #[cfg(feature = "editor")]
    cell_visits: BTreeMap<usize, CellVisits>,
    /// For each foothold, the visit that leads to it. The start has none.
    foothold_visits: Vec<Option<Visit>>,
    goals: Vec<Goal>,
    /// For each room that is reached, the cells that the hero's body can touch, as horizontal runs.
    #[cfg(feature = "editor")]
    pub reachable_runs: BTreeMap<usize, Vec<Aabb>>,
    /// The indices of the rooms that no route was found to.
    pub missed_rooms: Vec<usize>,
    /// The places that the hero can get into but not out of.
    pub pits: Vec<Pit>,
    /// Whether the map was too large to search to the end. If so, no pits are reported.
    pub is_partial: bool,
}

/// A way from the start to somewhere.
#[derive(Clone, Debug)]
pub struct Route {
    pub inputs: Vec<Input>,
    /// The room that the hero is in on each frame from 0, and where.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor draws it"))]
    pub path: Vec<(usize, Vec2)>,
}

/// Explores a level from the player's start. `progress` is told the number of footholds so far.
pub fn reach(level: &Level, progress: Progress<'_>) -> Option<Reach> {
    Search::new(level).run(progress)
}

impl Reach {
    /// The goals that no route was found to, in the rooms that are reached. Kill regions are meant to be
    /// avoided.
    pub fn missed(&self) -> impl Iterator<Item = &Goal> {
        self.goals.iter().filter(|goal| {
            !goal.is_reached()
                && !matches!(goal.kind, GoalKind::Kill | GoalKind::Fight)
                && !self.missed_rooms.contains(&goal.room)
        })
    }

    /// The exit that ends the game soonest, or the first if none is reached. `None` if there is none.
    pub fn exit(&self) -> Option<&Goal> {
        let exits = self.goals.iter().filter(|goal| goal.kind == GoalKind::Exit(Outcome::Finish));
        exits.min_by_key(|goal| (!goal.is_reached(), goal.visit.map(|visit| visit.cost)))
    }

    /// The quickest route that was found to the cell at a point of a room.
    #[cfg(feature = "editor")]
    pub fn route_to(&self, room: usize, point: Vec2) -> Option<Route> {
        Some(self.route_ending_with(self.cell_visits.get(&room)?.at(point)?))
    }

    /// The quickest route that was found to a goal.
    pub fn route_to_goal(&self, goal: &Goal) -> Option<Route> {
        Some(self.route_ending_with(goal.visit?))
    }

    /// Follows the visits back to the start, and then plays them forwards.
    fn route_ending_with(&self, last: Visit) -> Route {
        let visit_before = |visit: &Visit| self.foothold_visits[visit.from as usize];
        let visits: Vec<Visit> = std::iter::successors(Some(last), visit_before).collect();
        let mut inputs = Vec::new();
        for visit in visits.iter().rev() {
            inputs.extend((0..visit.wait_frames).map(|_| Input::default()));
            inputs.extend((0..visit.frames).map(|frame| visit.manoeuvre.input(frame)));
        }

        let mut traveller = Traveller::at_start(&self.start);
        let mut path = vec![(self.start.room_index(), traveller.hero.centre())];
        for &input in &inputs {
            traveller.step(input);
            let room = traveller.level.room_index();
            let body = traveller.body();
            let swept = body.union(body.moved(-traveller.hero.last_move));
            for goal in self.goals.iter().filter(|goal| goal.room == room) {
                if goal.is_touched(&traveller, swept) {
                    goal.act_on(&mut traveller);
                }
            }
            traveller.look_across_edges();
            path.push((room, traveller.hero.centre()));
        }
        Route { inputs, path }
    }
}

impl Route {
    /// Plays a route to the exit in the real world, with its enemies, from `start`. Returns the inputs
    /// that finish: its own, or else those with fire held throughout. If neither does, the hero was sent
    /// back on the way, or needed an enemy to be beaten.
    pub fn finishing_inputs(&self, start: &World) -> Option<Vec<Input>> {
        [false, true].into_iter().find_map(|fires| {
            let inputs: Vec<Input> =
                self.inputs.iter().map(|input| input.button(Button::Fire, fires)).collect();
            let mut world = start.clone();
            for &input in &inputs {
                world.step(input);
            }
            world.is_finished().then_some(inputs)
        })
    }
}
