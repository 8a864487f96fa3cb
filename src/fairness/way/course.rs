//! Plots a path of any length, in little memory.
//!
//! Tracing a path back takes the set of every frame, and minutes of those would not fit. So the way
//! forward keeps only the world and the set at the start of each leg, and the way back works out one
//! leg's sets again at a time.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::forecast::Forecast;
use super::lattice::{Effort, Lattice};
use super::stencil::Stencils;
use crate::math::Vec2;

/// No leg is shorter than this. Longer courses have as many legs as a leg has frames.
const MIN_LEG_FRAMES: usize = 256;

/// How far a course has been worked out.
#[derive(Clone)]
struct Front<'a> {
    forecast: Forecast<'a>,
    /// The frames since the course began.
    frame: usize,
    /// The places that the ship can be on.
    set: Bitmap,
}

/// What working out a course with one effort needs.
struct Plotter<'a> {
    lattice: &'a Lattice,
    effort: Effort,
    stencils: &'a mut Stencils,
    goes_on: &'a dyn Fn() -> bool,
}

/// Plots where the ship is to be on each of the next frames: as many as `frames.end` if it can, ending
/// near `goal`. The path is empty if none lasts for `frames.start`. Returns `None` once `goes_on` says to stop.
pub fn plot(
    forecast: &Forecast<'_>,
    frames: Range<u32>,
    goal: Vec2,
    stencils: &mut Stencils,
    goes_on: &dyn Fn() -> bool,
) -> Option<Vec<Vec2>> {
    let lattice = Lattice::around_ship(forecast, frames.end);
    let start = Front { forecast: forecast.clone(), frame: 0, set: lattice.first_set() };
    let mut plotter = Plotter { lattice: &lattice, effort: Effort::UTMOST, stencils, goes_on };
    let utmost = plotter.explore(&start, frames.end as usize)?;
    let furthest = |fronts: &[Front<'_>]| fronts.last().map_or(0, |last| last.frame);
    if furthest(&utmost) < frames.start as usize {
        return Some(Vec::new());
    }
    // A course with room to spare is more likely to survive what the forecast got wrong.
    plotter.effort = Effort::CLOSE;
    let close = plotter.explore(&start, frames.end as usize)?;
    if furthest(&close) + 1 >= furthest(&utmost) && furthest(&close) >= frames.start as usize {
        return plotter.trace(close, goal);
    }
    plotter.effort = Effort::UTMOST;
    plotter.trace(utmost, goal)
}

impl Plotter<'_> {
    /// Goes forward for up to `frames`. Returns the front at the start of each leg, and the last of all.
    fn explore<'f>(&mut self, start: &Front<'f>, frames: usize) -> Option<Vec<Front<'f>>> {
        let leg_frames = frames.isqrt().max(MIN_LEG_FRAMES);
        let mut fronts = Vec::new();
        let mut front = start.clone();
        while front.frame < frames {
            if front.frame.is_multiple_of(leg_frames) {
                fronts.push(front.clone());
            }
            let next = self.next_set(&mut front)?;
            if next.is_empty() {
                break;
            }
            front.set = next;
            front.frame += 1;
        }
        fronts.push(front);
        Some(fronts)
    }

    /// Traces a path through the fronts that [`Self::explore`] has found.
    fn trace(&mut self, mut fronts: Vec<Front<'_>>, goal: Vec2) -> Option<Vec<Vec2>> {
        let mut path = Vec::new();
        let Some(last) = fronts.pop() else { return Some(path) };
        let mut place = self.lattice.nearest(&last.set, goal);
        let mut end_frame = last.frame;
        while let Some(mut front) = fronts.pop() {
            let first_frame = front.frame;
            let mut sets = Vec::new();
            while front.frame < end_frame {
                let next = self.next_set(&mut front)?;
                sets.push(std::mem::replace(&mut front.set, next));
                front.frame += 1;
            }
            place = self.lattice.trace_back(place, &sets, first_frame, self.effort, &mut path);
            end_frame = first_frame;
        }
        path.reverse();
        Some(path)
    }

    /// Plays a front's forecast for a frame, and returns the set that follows its own.
    fn next_set(&mut self, front: &mut Front<'_>) -> Option<Bitmap> {
        if !(self.goes_on)() {
            return None;
        }
        let dangers = front.forecast.step(self.lattice.area(), self.effort.margin_px);
        Some(self.lattice.next_set(&front.set, &dangers, front.frame, self.effort, self.stencils))
    }
}
