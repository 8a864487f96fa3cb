//! Looks for a flight that takes no hit.
//!
//! Aimed bullets depend on the path, so no forecast stays true for long. The search plans far, flies
//! a little of the plan in the real simulation, and plans again. When it is hit it backs up to a
//! checkpoint, by a different distance each time, and heads somewhere else. Only inputs that were
//! really flown are kept, so a flight that is found is certain, however rough the forecasts were.

use std::collections::VecDeque;

use super::Progress;
use super::forecast::{Forecast, MAX_MARGIN_PX};
use super::stencil::Stencils;
use super::threats::{ship_position, threats};
use crate::math::{RandomStream, Vec2, vec2};
use crate::sim::{Input, World};

/// The length of a forecast, which is enough to cross the default arena.
const LOOK_AHEAD_FRAMES: u32 = 180;
/// The search flies this much of a plan before it plans again.
const STRIDE_FRAMES: usize = 20;
/// It flies only this much when it comes within [`CAREFUL_FRAMES`] of its furthest hit.
const CAREFUL_STRIDE_FRAMES: usize = 5;
const CAREFUL_FRAMES: u32 = 60;
/// A difficult part is over once the search is this far past its furthest hit.
const RECOVERY_FRAMES: u32 = 30;
/// The gaps that a plan tries to keep from threats, in order of preference.
const MARGINS_PX: [f32; 3] = [MAX_MARGIN_PX, 1.5, 0.5];
/// How far the search backs up after a hit. Successive hits go round this list.
const BACK_UP_FRAMES: [u32; 5] = [30, 60, 120, 240, 15];
/// The search gives up after this many hits in one difficult part.
const MAX_SETBACKS: usize = 40;
/// The oldest checkpoints are dropped to keep within this much memory.
const MAX_CHECKPOINT_BYTES: usize = 128 << 20;

/// The result of a search for a way through.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// These inputs take no hit.
    Found {
        inputs: Vec<Input>,
        /// Where on the playfield the ship is on each frame, from 0.
        #[cfg_attr(
            not(feature = "editor"),
            expect(dead_code, reason = "only the editor draws it")
        )]
        path: Vec<Vec2>,
        /// The least gap between the ship and a threat at the end of a frame, if there was any threat.
        clearance_px: Option<f32>,
    },
    /// No attempt got through this frame. That is no proof that none can.
    NotFound { frame: u32 },
}

/// Looks for `frames` of input that take no hit, and do not fire. `start` is frame 0 of a world
/// whose player is a ship.
pub fn way_through(
    start: &World,
    ship_speed: f32,
    frames: u32,
    progress: Progress<'_>,
) -> Option<Verdict> {
    let home = ship_position(start);
    let mut flight = Flight::new(start);
    let mut rng = RandomStream::new(0);
    let mut stencils = Stencils::default();
    // The part of the last plan that has not been flown yet.
    let mut plan = Vec::new();
    let mut goal = home;
    let mut furthest_hit = 0;
    let mut setbacks = 0;
    while flight.frame() < frames {
        if !progress(flight.frame()) {
            return None;
        }
        flight.save_checkpoint();
        let frames_left = frames - flight.frame();
        let look_ahead = LOOK_AHEAD_FRAMES.min(frames_left);
        let forecast = Forecast::new(&flight.world, ship_speed, &plan, look_ahead);
        plan = best_plan(&forecast, goal, &mut stencils);

        let is_careful = setbacks > 0 && flight.frame() + CAREFUL_FRAMES > furthest_hit;
        let stride = if is_careful { CAREFUL_STRIDE_FRAMES } else { STRIDE_FRAMES };
        let stride = stride.min(frames_left as usize);
        if plan.len() < stride {
            plan.resize(stride, Input::default());
        }
        flight.fly_until_hit(plan.drain(..stride));

        if flight.is_hit() {
            furthest_hit = furthest_hit.max(flight.frame());
            if setbacks == MAX_SETBACKS {
                return Some(Verdict::NotFound { frame: furthest_hit });
            }
            flight.back_up(BACK_UP_FRAMES[setbacks % BACK_UP_FRAMES.len()]);
            setbacks += 1;
            plan.clear();
            // The square root favours the bottom of the playfield, away from most enemies.
            goal = vec2(rng.draw(), rng.draw().sqrt()) * start.stage().playfield.size();
        } else if flight.frame() > furthest_hit + RECOVERY_FRAMES {
            goal = home;
            setbacks = 0;
        }
    }
    Some(measure(start, flight.inputs))
}

/// A flight in the real simulation, which can be taken back to an earlier frame.
struct Flight {
    world: World,
    /// The input of each frame so far.
    inputs: Vec<Input>,
    /// Copies of the world on earlier frames, from the oldest.
    checkpoints: VecDeque<World>,
}

impl Flight {
    fn new(start: &World) -> Self {
        Self { world: start.clone(), inputs: Vec::new(), checkpoints: VecDeque::new() }
    }

    fn frame(&self) -> u32 {
        self.world.frame()
    }

    fn is_hit(&self) -> bool {
        self.world.totals.hits > 0
    }

    fn fly_until_hit(&mut self, inputs: impl Iterator<Item = Input>) {
        for input in inputs {
            self.inputs.push(input);
            self.world.step(input);
            if self.is_hit() {
                return;
            }
        }
    }

    fn save_checkpoint(&mut self) {
        self.checkpoints.push_back(self.world.clone());
        while self.checkpoints.len() > 1 && self.checkpoint_bytes() > MAX_CHECKPOINT_BYTES {
            self.checkpoints.pop_front();
        }
    }

    fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(World::bytes).sum()
    }

    /// Returns to the newest checkpoint that is at least `frames` ago, or else to the oldest.
    fn back_up(&mut self, frames: u32) {
        let latest = self.frame().saturating_sub(frames);
        let old_enough = self.checkpoints.partition_point(|saved| saved.frame() <= latest);
        self.checkpoints.truncate(old_enough.max(1));
        self.world = self.checkpoints.pop_back().expect("a checkpoint is saved before each stride");
        self.inputs.truncate(self.frame() as usize);
    }
}

/// The longest plan at any of the margins. Of equally long ones, it is that with the widest margin.
fn best_plan(forecast: &Forecast<'_>, goal: Vec2, stencils: &mut Stencils) -> Vec<Input> {
    let mut best = Vec::new();
    for margin_px in MARGINS_PX {
        let plan = forecast.plan(margin_px, goal, stencils);
        if plan.len() > best.len() {
            best = plan;
        }
        if best.len() == forecast.frames() {
            break;
        }
    }
    best
}

/// Replays a flight that takes no hit, to find its path and its clearance.
fn measure(start: &World, inputs: Vec<Input>) -> Verdict {
    let mut world = start.clone();
    let mut path = vec![ship_position(start)];
    let mut gaps_px = Vec::new();
    for &input in &inputs {
        world.step(input);
        path.push(ship_position(&world));
        gaps_px.extend(least_gap_px(&world));
    }
    let clearance_px = gaps_px.into_iter().min_by(f32::total_cmp).map(|gap_px| gap_px.max(0.0));
    Verdict::Found { inputs, path, clearance_px }
}

/// The gap between the ship and the nearest threat, if there is one.
fn least_gap_px(world: &World) -> Option<f32> {
    let ship = ship_position(world);
    let ship_radius = world.player().hit_radius;
    threats(world)
        .map(|threat| threat.at(1.0).centre.distance(ship) - threat.circle.radius - ship_radius)
        .min_by(f32::total_cmp)
}
