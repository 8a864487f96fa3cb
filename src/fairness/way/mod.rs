//! Looks for a flight that takes no hit.
//!
//! Only inputs that were really flown are kept, so a flight that is found is certain, however rough
//! the forecasts were.

mod bitmap;
mod course;
mod flight;
mod forecast;
mod lattice;
mod moves;
mod plan;
mod search;
mod steering;
mod stencil;
#[cfg(test)]
mod tests;

use search::Search;
use steering::Controls;

use super::Progress;
use super::threats::{ship_position, threats};
use crate::map::Ship;
use crate::math::Vec2;
use crate::sim::{Input, World};

/// The result of a search for a way through.
#[derive(Clone, Debug)]
pub enum Verdict {
    Found(Way),
    /// No attempt got through this frame. That is no proof that none can.
    NotFound {
        frame: u32,
    },
}

/// A flight that takes no hit.
#[derive(Clone, Debug)]
pub struct Way {
    pub inputs: Vec<Input>,
    /// Where on the playfield the ship is on each frame, from 0.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor draws it"))]
    pub path: Vec<Vec2>,
    /// The least gap between the ship and a threat at the end of a frame, if there was any threat.
    pub clearance_px: Option<f32>,
    /// If it steers with an analogue stick, the frame that no attempt with keys got through.
    pub needs_stick_at: Option<u32>,
    /// The frame on which it finishes the level, if it does.
    pub finish_frame: Option<u32>,
}

/// Looks for `frames` of input that take no hit. It holds fire, and steers with eight directions and
/// focus unless that fails. `start` is frame 0 of a world whose player is this ship.
pub fn way_through(
    start: &World,
    ship: &Ship,
    frames: u32,
    progress: Progress<'_>,
) -> Option<Verdict> {
    let mut search = Search::new(start, ship, frames, progress);
    let mut needs_stick_at = None;
    if !search.run(Controls::Keys)? {
        needs_stick_at = Some(search.furthest_hit);
        if !search.run(Controls::Stick)? {
            return Some(Verdict::NotFound { frame: search.furthest_hit });
        }
    }
    let inputs = search.flight.inputs;
    // The second search may have got through with keys after all.
    let needs_stick_at = needs_stick_at.filter(|_| inputs.iter().any(|input| input.has_stick()));
    let way = Way { needs_stick_at, ..measure(start, inputs, progress)? };
    Some(Verdict::Found(way))
}

/// Replays a flight that takes no hit, to find its path, its clearance and its finish.
fn measure(start: &World, inputs: Vec<Input>, progress: Progress<'_>) -> Option<Way> {
    let mut world = start.clone();
    let mut path = vec![ship_position(start)];
    let mut gaps_px = Vec::new();
    let mut finish_frame = None;
    for &input in &inputs {
        if !progress(inputs.len() as u32) {
            return None;
        }
        world.step(input);
        path.push(ship_position(&world));
        gaps_px.extend(least_gap_px(&world));
        if world.is_finished() {
            finish_frame.get_or_insert(world.frame());
        }
    }
    let clearance_px = gaps_px.into_iter().min_by(f32::total_cmp).map(|gap_px| gap_px.max(0.0));
    Some(Way { inputs, path, clearance_px, needs_stick_at: None, finish_frame })
}

/// The gap between the ship and the nearest threat, if there is one.
fn least_gap_px(world: &World) -> Option<f32> {
    let ship = ship_position(world);
    let ship_radius = world.player().hit_radius;
    threats(world)
        .map(|threat| threat.at(1.0).centre.distance(ship) - threat.circle.radius - ship_radius)
        .min_by(f32::total_cmp)
}
