//! Plans the next few seconds of a flight.

use super::forecast::{Dangers, Forecast};
use super::lattice::{Effort, Lattice};
use super::stencil::Stencils;
use crate::math::Vec2;

/// A plan ends early once its forecast holds this many threats and walls, which bounds its memory.
const MAX_DANGERS: usize = 4_000_000;
/// A plan that ends within this many lattice cells of a waypoint has reached it.
const WAYPOINT_CELLS: f32 = 1.5;
/// A gap may lie between the lattice's points. The last resort finds it by shrinking every threat by
/// this share of a cell, and leaves it to the steering to find out whether it is real.
const SQUEEZE_CELLS: f32 = 0.5;

/// Where a plan should end, measured from the playfield's top left.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// As near to this as is comfortable.
    Near(Vec2),
    /// On this point of a course, however close to threats that takes the ship.
    Waypoint(Vec2),
}

/// A path through the dangers of the frames ahead.
pub struct Plan {
    /// Where the ship is to be after each frame. It stops short where every place is hit.
    pub path: Vec<Vec2>,
    /// The dangers of each frame.
    pub dangers: Vec<Dangers>,
    /// Whether there is no sure way to the end of those.
    pub is_dead_end: bool,
}

impl Plan {
    /// Plans up to `frames` with the least effort that reaches the goal, or else as far as can be.
    /// Returns `None` once `goes_on` says to stop.
    pub fn new(
        mut forecast: Forecast<'_>,
        frames: u32,
        goal: Goal,
        stencils: &mut Stencils,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let lattice = Lattice::around_ship(&forecast, frames);
        let mut dangers = Vec::new();
        let mut count = 0;
        while dangers.len() < frames as usize && count < MAX_DANGERS {
            if !goes_on() {
                return None;
            }
            let next = forecast.step(lattice.area(), Effort::RELAXED.margin_px);
            count += next.threats.len() + next.walls.len();
            dangers.push(next);
        }

        let (Goal::Near(point) | Goal::Waypoint(point)) = goal;
        let miss_px = |path: &[Vec2]| path.last().map_or(f32::MAX, |end| end.distance(point));
        let mut path = Vec::new();
        for effort in [Effort::RELAXED, Effort::CLOSE, Effort::UTMOST] {
            let other = longest_path(&lattice, &dangers, effort, point, stencils, goes_on)?;
            let is_nearer = other.len() == dangers.len() && miss_px(&other) < miss_px(&path);
            if other.len() > path.len() || is_nearer {
                path = other;
            }
            let is_at_goal = matches!(goal, Goal::Near(_))
                || miss_px(&path) <= WAYPOINT_CELLS * lattice.pitch_px;
            if path.len() == dangers.len() && is_at_goal {
                break;
            }
        }
        let is_dead_end = path.len() < dangers.len();
        if is_dead_end {
            let squeeze = Effort { margin_px: -SQUEEZE_CELLS * lattice.pitch_px, ..Effort::UTMOST };
            let other = longest_path(&lattice, &dangers, squeeze, point, stencils, goes_on)?;
            if other.len() > path.len() {
                path = other;
            }
        }
        Some(Self { path, dangers, is_dead_end })
    }
}

/// Of the longest paths that an effort allows, finds one that ends nearest to `goal`.
fn longest_path(
    lattice: &Lattice,
    dangers: &[Dangers],
    effort: Effort,
    goal: Vec2,
    stencils: &mut Stencils,
    goes_on: &dyn Fn() -> bool,
) -> Option<Vec<Vec2>> {
    let mut earlier_sets = Vec::new();
    let mut set = lattice.first_set();
    for (frame, dangers) in dangers.iter().enumerate() {
        if !goes_on() {
            return None;
        }
        let next = lattice.next_set(&set, dangers, frame, effort, stencils);
        if next.is_empty() {
            break;
        }
        earlier_sets.push(std::mem::replace(&mut set, next));
    }
    let mut path = Vec::new();
    lattice.trace_back(lattice.nearest(&set, goal), &earlier_sets, 0, effort, &mut path);
    path.reverse();
    Some(path)
}
