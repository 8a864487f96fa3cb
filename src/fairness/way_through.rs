//! Looks for a flight that takes no hit.
//!
//! Aimed bullets depend on the path, so no forecast stays true for long. The search plans far, flies
//! a little of the plan for real, and plans again. When it is hit it backs up, further each time, and
//! heads somewhere else.

use std::collections::VecDeque;

use super::forecast::{Forecast, MAX_MARGIN_PX};
use super::stencil::Stencils;
use super::{Progress, threats};
use crate::math::{RandomStream, Vec2, vec2};
use crate::sim::{Input, World};

/// Long enough to cross the default stage.
const LOOK_AHEAD_FRAMES: u32 = 180;
const STRIDE_FRAMES: usize = 20;
/// Near where it was last hit, it plans this often.
const CAREFUL_STRIDE_FRAMES: usize = 5;
/// It takes the widest that lasts.
const MARGINS_PX: [f32; 3] = [MAX_MARGIN_PX, 1.5, 0.5];
/// It gives up after this many hits without getting further.
const MAX_SETBACKS: u32 = 40;
const MAX_CHECKPOINT_BYTES: usize = 128 << 20;

#[derive(Clone, Debug)]
pub enum Verdict {
    Found {
        inputs: Vec<Input>,
        /// Where in the field the ship is on each frame, from 0.
        path: Vec<Vec2>,
        /// The least gap between the ship and a threat at the end of a frame.
        clearance_px: Option<f32>,
    },
    /// No attempt got through this frame. That is no proof that none can.
    NotFound { frame: u32 },
}

/// From frame 0 of a world whose player is a ship. It does not fire.
pub fn way_through(
    start: &World,
    ship_speed: f32,
    frames: u32,
    progress: Progress<'_>,
) -> Option<Verdict> {
    let field = start.stage().field;
    let mut dice = RandomStream::new(0);
    let mut stencils = Stencils::default();
    let home = start.player_state().centre() - field.min;
    let mut world = start.clone();
    let mut checkpoints = VecDeque::<World>::new();
    let mut flown = Vec::<Input>::new();
    let mut plan = Vec::<Input>::new();
    let mut goal = home;
    let mut last_hit = 0;
    let mut setbacks = 0;
    while world.frame() < frames {
        progress(world.frame()).then_some(())?;
        checkpoints.push_back(world.clone());
        while checkpoints.len() > 1
            && checkpoints.iter().map(World::bytes).sum::<usize>() > MAX_CHECKPOINT_BYTES
        {
            checkpoints.pop_front();
        }
        let frames_left = frames - world.frame();
        plan = best_plan(
            &Forecast::new(&world, ship_speed, &plan, LOOK_AHEAD_FRAMES.min(frames_left)),
            goal,
            &mut stencils,
        );

        let is_careful = setbacks > 0 && world.frame() + 60 > last_hit;
        let stride = if is_careful { CAREFUL_STRIDE_FRAMES } else { STRIDE_FRAMES }
            .min(frames_left as usize);
        plan.resize(plan.len().max(stride), Input::default());
        let is_hit = plan.drain(..stride).any(|input| {
            flown.push(input);
            world.step(input);
            world.totals.hits > 0
        });
        if is_hit {
            last_hit = last_hit.max(world.frame());
            setbacks = setbacks + 1;
            if setbacks > MAX_SETBACKS {
                return Some(Verdict::NotFound { frame: last_hit });
            }
            let back_to = world.frame().saturating_sub(15 << (setbacks % 5));
            checkpoints
                .truncate(checkpoints.partition_point(|kept| kept.frame() <= back_to).max(1));
            world = checkpoints.pop_back().expect("one is always kept");
            flown.truncate(world.frame() as usize);
            plan = Vec::new();
            goal = vec2(dice.draw(), dice.draw().sqrt()) * field.size();
        } else if world.frame() > last_hit + 30 {
            goal = home;
            setbacks = 0;
        }
    }
    Some(measured(start, flown))
}

fn best_plan(forecast: &Forecast<'_>, goal: Vec2, stencils: &mut Stencils) -> Vec<Input> {
    let mut best = Vec::new();
    for margin_px in MARGINS_PX {
        if best.len() < forecast.frames() {
            best = std::cmp::max_by_key(forecast.plan(margin_px, goal, stencils), best, Vec::len);
        }
    }
    best
}

fn measured(start: &World, inputs: Vec<Input>) -> Verdict {
    let mut world = start.clone();
    let mut path = vec![start.player_state().centre() - start.stage().field.min];
    let gaps = inputs.iter().filter_map(|&input| {
        world.step(input);
        let ship = world.player_state().centre() - world.stage().field.min;
        let radius = world.player().hit_radius;
        path.push(ship);
        let gaps = threats(&world)
            .map(|threat| threat.at(1.0).centre.distance(ship) - threat.circle.radius - radius);
        gaps.min_by(f32::total_cmp)
    });
    let clearance_px = gaps.min_by(f32::total_cmp).map(|gap| gap.max(0.0));
    Verdict::Found { inputs, path, clearance_px }
}
