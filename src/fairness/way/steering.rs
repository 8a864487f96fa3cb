//! Turns a planned path into the keys that a player would press.
//!
//! Keys give 17 moves, and their diagonals lie on no lattice, so a plan can only be followed roughly.
//! A beam search tries every move from each of the best few positions so far, in exact coordinates
//! against the exact threats. It prefers to stay near the plan, clear of danger, and on the same keys.

use super::forecast::Dangers;
use super::moves::Move;
use super::plan::Plan;
use crate::fairness::target::holding_fire;
use crate::fairness::threats::{nearest_pass, ship_position};
use crate::map::Ship;
use crate::math::{Aabb, Vec2};
use crate::sim::{Input, World};

/// How many positions are kept on each frame.
const BEAM_WIDTH: usize = 32;
/// Positions that are nearer to each other than this count as one.
const SAME_PLACE_PX: f32 = 0.3;
/// The search goes this far beyond the frames that are flown, so that those do not end in a corner.
const FORESIGHT_FRAMES: usize = 12;
/// Being this near to the plan costs nothing, which lets the ship rest. Beyond, the square counts.
const ON_PLAN_PX: f32 = 1.0;
const KEY_CHANGE_COST: f32 = 1.0;
/// A stick heads for where the plan is this many frames on, one move for each. The longer cuts its corners.
const STICK_AIM_FRAMES: [usize; 2] = [0, 8];
/// A threat that is nearer than this costs [`NEARNESS_COST`] times the square of the difference.
const COMFORT_PX: f32 = 2.0;
const NEARNESS_COST: f32 = 4.0;
/// A gap smaller than this may be a hit, after rounding.
const MIN_GAP_PX: f32 = 0.01;
/// A wall may only stop the ship, but where that leaves it is not known.
const WALL_COST: f32 = 1e3;
const HIT_COST: f32 = 1e5;

/// What the player steers with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controls {
    /// Eight directions and focus.
    Keys,
    /// Those, and any direction and speed besides.
    Stick,
}

/// A way that the ship can have taken up to some frame.
#[derive(Clone, Copy)]
struct Trail {
    position: Vec2,
    cost: f32,
    /// The input of its last frame.
    input: Input,
    /// An index into the beam of the frame before.
    parent: usize,
}

/// Returns the inputs of the first `frames` of a plan that starts in `world`.
pub fn follow(
    plan: &Plan,
    world: &World,
    ship: &Ship,
    controls: Controls,
    frames: usize,
) -> Vec<Input> {
    let resting = holding_fire(world);
    let key_moves = Move::by_keys(ship, resting);
    let stick_aims = if controls == Controls::Stick { &STICK_AIM_FRAMES[..] } else { &[] };
    let start = ship_position(world);
    let room = room_to_move(world);
    let ship_radius = world.level.map().player.radius;
    let reach_px = ship.speed.max(ship.focus_speed) + ship_radius + COMFORT_PX;

    let planned_on = |frame: usize| *plan.path.get(frame).or(plan.path.last()).unwrap_or(&start);
    let mut beams = vec![vec![Trail { position: start, cost: 0.0, input: resting, parent: 0 }]];
    for (frame, dangers) in plan.dangers.iter().take(frames + FORESIGHT_FRAMES).enumerate() {
        let planned = planned_on(frame);
        let beam = &beams[frame];
        let near = dangers_near(beam, reach_px, dangers);
        let mut trails = Vec::new();
        for (parent, trail) in beam.iter().enumerate() {
            let by_stick = stick_aims.iter().map(|ahead| {
                Move::by_stick(planned_on(frame + ahead) - trail.position, ship, resting)
            });
            for Move { input, velocity } in key_moves.iter().copied().chain(by_stick) {
                let position = (trail.position + velocity).clamp(room.min, room.max);
                let strayed_px = (position.distance(planned) - ON_PLAN_PX).max(0.0);
                let cost = trail.cost
                    + strayed_px * strayed_px
                    + effort_cost(trail.input, input)
                    + danger_cost(trail.position, position, ship_radius, &near);
                trails.push(Trail { position, cost, input, parent });
            }
        }
        beams.push(best_of(trails));
    }

    let mut inputs = Vec::new();
    let mut index = 0;
    for beam in beams[1..].iter().rev() {
        inputs.push(beam[index].input);
        index = beam[index].parent;
    }
    inputs.reverse();
    inputs.truncate(frames);
    inputs
}

/// Where the ship's centre can be, measured from the playfield's top left.
fn room_to_move(world: &World) -> Aabb {
    let [ship_min, ship_max] = world.player_box().map(Vec2::from);
    let half_ship = (ship_max - ship_min) / 2.0;
    let max = world.stage().playfield.size() - half_ship;
    Aabb { min: half_ship.min(max), max }
}

/// Those of a frame's dangers that come within `reach_px` of any position in a beam.
fn dangers_near(beam: &[Trail], reach_px: f32, dangers: &Dangers) -> Dangers {
    let mut area = Aabb::NOTHING;
    for trail in beam {
        area = area.union(Aabb::around(trail.position, Vec2::splat(reach_px)));
    }
    let threats = dangers.threats.iter().filter(|threat| threat.bounds().overlaps(area));
    let walls = dangers.walls.iter().filter(|wall| wall.overlaps(area));
    Dangers { threats: threats.copied().collect(), walls: walls.copied().collect() }
}

fn effort_cost(before: Input, input: Input) -> f32 {
    let is_same = input == before || (input.has_stick() && before.has_stick());
    if is_same { 0.0 } else { KEY_CHANGE_COST }
}

fn danger_cost(from: Vec2, to: Vec2, ship_radius: f32, dangers: &Dangers) -> f32 {
    let mut gap_px = COMFORT_PX;
    for threat in &dangers.threats {
        gap_px = gap_px.min(nearest_pass(threat, from, to - from, 0.0, 1.0).gap_px - ship_radius);
    }
    let mut cost = NEARNESS_COST * (COMFORT_PX - gap_px) * (COMFORT_PX - gap_px);
    if gap_px < MIN_GAP_PX {
        cost += HIT_COST;
    }
    if dangers.walls.iter().any(|wall| wall.overlaps_strictly(Aabb::between(to, to))) {
        cost += WALL_COST;
    }
    cost
}

/// The cheapest trails that end in different places, from the cheapest.
fn best_of(mut trails: Vec<Trail>) -> Vec<Trail> {
    trails.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut beam: Vec<Trail> = Vec::new();
    for trail in trails {
        let is_same_place =
            |kept: &Trail| (kept.position - trail.position).abs().max_element() < SAME_PLACE_PX;
        if !beam.iter().any(is_same_place) {
            beam.push(trail);
        }
        if beam.len() == BEAM_WIDTH {
            break;
        }
    }
    beam
}
