//! A model of a person at the keys. Its numbers are plausible guesses, not measurements of people.
//!
//! A perfect bot survives nearly anything, so the pilot is given a person's limits. It glances at
//! the screen every few frames, notices only the threats that will come nearest, misjudges where
//! they are, and acts on a glance only once it is as old as its reaction time. To choose its keys it
//! tries each of 25 moves against what it saw, expecting everything to fly straight, and takes the
//! one of least cost. A threat costs more the nearer and the sooner it would pass. The pilot then
//! holds those keys a little too long. Where it is safe to, it lines up with an enemy to shoot it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use crate::collision::Sweep;
use crate::fairness::target::firing_position;
use crate::fairness::threats::{
    NearestPass, nearest_pass, round_threats, ship_position, visible_lasers, walls_to_avoid,
};
use crate::map::Ship;
use crate::math::{Aabb, RandomStream, Vec2, direction};
use crate::sim::{Button, Input, World};

/// The limits of one pilot.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub name: &'static str,
    /// The pilot acts on what the screen showed this long ago.
    pub delay_frames: u32,
    /// The most that the pilot misjudges a position by.
    pub blur_px: f32,
    /// The pilot keeps a key down for up to this much longer than it meant to.
    pub clumsy_frames: u32,
    /// How many of the nearest threats the pilot follows.
    pub attention: usize,
}

/// The pilots that fly every trial, from the weakest.
pub const SKILLS: [Skill; 3] = [
    Skill { name: "novice", delay_frames: 24, blur_px: 6.0, clumsy_frames: 4, attention: 10 },
    Skill { name: "regular", delay_frames: 18, blur_px: 4.0, clumsy_frames: 3, attention: 16 },
    Skill { name: "expert", delay_frames: 12, blur_px: 2.0, clumsy_frames: 1, attention: 32 },
];

/// A pilot looks at the screen, and can change keys, this often.
const GLANCE_FRAMES: u32 = 3;
/// A pilot thinks this far ahead.
const FORESIGHT_FRAMES: f32 = 36.0;
/// A pilot's longest move lasts this long.
const DASH_FRAMES: f32 = 18.0;
/// The times ahead at which a pilot checks a move against the walls.
const WALL_CHECK_FRAMES: [f32; 3] = [DASH_FRAMES / 3.0, DASH_FRAMES, FORESIGHT_FRAMES];
/// A threat that passes at this gap costs nothing, and one that just touches costs 1.
const COMFORT_PX: f32 = 14.0;
/// A hit costs this much more than a touch.
const HIT_COST: f32 = 4.0;
/// A threat that is this far in the future costs half as much.
const HALF_COST_FRAMES: f32 = 8.0;
/// A move may end this far from where the pilot started at no cost.
const HOME_RADIUS_PX: f32 = 80.0;
/// Each pixel beyond that costs this much, which keeps a pilot from drifting into a corner.
const COST_PER_PX_FROM_HOME: f32 = 0.0004;
/// A pilot is content to be this far from the place that is in line with its target.
const AIM_TOLERANCE_PX: f32 = 12.0;
/// Each pixel beyond that costs this much.
const COST_PER_PX_OFF_TARGET: f32 = 0.001;

/// A plan to hold a direction for a while, and then to stand still.
#[derive(Clone, Copy, Debug)]
struct Move {
    /// A unit vector, or zero.
    direction: Vec2,
    is_focused: bool,
    frames: f32,
}

impl Move {
    const STAY: Self = Self { direction: Vec2::ZERO, is_focused: false, frames: 0.0 };

    /// Lists the moves of a pilot: to stay, or a focused tap, a tap or a dash in each of eight directions.
    fn all(skill: Skill) -> Vec<Self> {
        // A pilot knows how clumsy it is, and allows for its longest tap.
        let tap_frames = (GLANCE_FRAMES + skill.clumsy_frames) as f32;
        let mut moves = vec![Self::STAY];
        for eighth in 0..8 {
            let direction = direction(45.0 * eighth as f32);
            moves.push(Self { direction, is_focused: true, frames: tap_frames });
            moves.push(Self { direction, is_focused: false, frames: tap_frames });
            moves.push(Self { direction, is_focused: false, frames: DASH_FRAMES });
        }
        moves
    }

    /// The keys that start the move. A pilot always holds fire, and never bombs.
    fn input(self) -> Input {
        Input::default()
            .stick(self.direction.into())
            .button(Button::Focus, self.is_focused)
            .button(Button::Fire, true)
    }
}

/// What a pilot made of the screen on one frame.
struct Glance {
    frame: u32,
    /// The threats that it noticed, where it judged them to be.
    threats: Vec<Noticed>,
}

/// One threat, which takes as much attention as any other.
struct Noticed {
    /// A bullet or an enemy is one circle. A laser is those of its circles that are near.
    circles: SmallVec<[Sweep; 1]>,
    /// Whether it is a laser that does not hurt yet. A pilot crosses that, but does not stop on it.
    is_warning: bool,
}

impl Glance {
    /// Whether a pilot of this skill has had time to react to the glance by `frame`.
    fn has_sunk_in(&self, skill: Skill, frame: u32) -> bool {
        self.frame + skill.delay_frames <= frame
    }
}

/// What a pilot thinks of one move.
struct Assessment {
    cost: f32,
    looks_like_a_hit: bool,
}

impl Assessment {
    /// Adds the cost of something that would pass at `gap_px` after `in_frames`. A negative gap is a hit.
    fn add_danger(&mut self, gap_px: f32, in_frames: f32) {
        let is_hit = gap_px < 0.0;
        let nearness = (1.0 - gap_px / COMFORT_PX).clamp(0.0, 1.0);
        let hit_cost = if is_hit { HIT_COST } else { 0.0 };
        let danger = nearness * nearness + hit_cost;
        self.cost += danger * HALF_COST_FRAMES / (HALF_COST_FRAMES + in_frames);
        self.looks_like_a_hit |= is_hit;
    }
}

/// A model player that steers a ship through one run.
pub struct Pilot<'a> {
    skill: Skill,
    ship: &'a Ship,
    rng: RandomStream,
    moves: Vec<Move>,
    /// Where the ship started, measured from the playfield's top left.
    home: Vec2,
    /// Recent glances, from the oldest. The first is the one that the pilot acts on.
    glances: VecDeque<Glance>,
    held_input: Input,
    /// The frame on which the pilot next chooses a move.
    held_until: u32,
    pressure: f32,
}

impl<'a> Pilot<'a> {
    /// Makes a pilot for the world `start`, whose errors are drawn from `rng`.
    pub fn new(skill: Skill, ship: &'a Ship, start: &World, rng: RandomStream) -> Self {
        Self {
            skill,
            ship,
            rng,
            moves: Move::all(skill),
            home: ship_position(start),
            glances: VecDeque::new(),
            held_input: Input::default(),
            held_until: 0,
            pressure: 0.0,
        }
    }

    /// The share of its moves that looked like a hit when the pilot last chose one.
    pub fn pressure(&self) -> f32 {
        self.pressure
    }

    /// Gives the input for the next step. It must be called on every frame.
    pub fn steer(&mut self, world: &World) -> Input {
        let frame = world.frame();
        if frame.is_multiple_of(GLANCE_FRAMES) {
            self.glance(world);
        }
        if frame >= self.held_until {
            self.held_input = self.choose_move(world).input();
            let late_frames = self.rng.draw() * (self.skill.clumsy_frames + 1) as f32;
            self.held_until = frame + GLANCE_FRAMES + late_frames as u32;
        }
        self.held_input
    }

    /// Takes a look at the screen, and forgets the glances that a newer one has replaced.
    fn glance(&mut self, world: &World) {
        let frame = world.frame();
        let mut threats = self.noticed_threats(world);
        for threat in &mut threats {
            let error_direction = direction(360.0 * self.rng.draw());
            let error = error_direction * self.rng.draw() * self.skill.blur_px;
            for sweep in &mut threat.circles {
                sweep.circle.centre += error;
            }
        }
        self.glances.push_back(Glance { frame, threats });
        while self.glances.get(1).is_some_and(|newer| newer.has_sunk_in(self.skill, frame)) {
            self.glances.pop_front();
        }
    }

    /// The threats on the screen that will come nearest to the ship once the pilot can react.
    fn noticed_threats(&self, world: &World) -> Vec<Noticed> {
        let screen = world.stage().camera.moved(-world.stage().playfield.min);
        let ship = ship_position(world);
        let delay = self.skill.delay_frames as f32;
        let max_gap_px = self.ship.speed * DASH_FRAMES + COMFORT_PX;
        let with_gap_if_near = |sweep: Sweep| {
            let pass = nearest_pass(&sweep, ship, Vec2::ZERO, delay, delay + FORESIGHT_FRAMES);
            let is_near = pass.gap_px < max_gap_px && sweep.bounds().overlaps(screen);
            is_near.then_some((pass.gap_px, sweep))
        };
        let mut by_gap = Vec::new();
        for (gap_px, sweep) in round_threats(world).filter_map(with_gap_if_near) {
            by_gap.push((gap_px, Noticed { circles: [sweep].into(), is_warning: false }));
        }
        for (all_circles, is_warning) in visible_lasers(world) {
            let mut least_gap_px = max_gap_px;
            let mut circles = SmallVec::new();
            for (gap_px, sweep) in all_circles.filter_map(with_gap_if_near) {
                least_gap_px = least_gap_px.min(gap_px);
                circles.push(sweep);
            }
            if !circles.is_empty() {
                by_gap.push((least_gap_px, Noticed { circles, is_warning }));
            }
        }
        by_gap.sort_by(|(a_px, _), (b_px, _)| a_px.total_cmp(b_px));
        by_gap.into_iter().take(self.skill.attention).map(|(_, threat)| threat).collect()
    }

    /// Picks the first of the cheapest moves, and updates the pressure.
    fn choose_move(&mut self, world: &World) -> Move {
        let mut best_move = Move::STAY;
        let mut best_cost = f32::INFINITY;
        let mut hits = 0;
        let firing_position = firing_position(world, self.home);
        for &candidate in &self.moves {
            let assessment = self.assess(candidate, firing_position, world);
            hits += u32::from(assessment.looks_like_a_hit);
            if assessment.cost < best_cost {
                best_move = candidate;
                best_cost = assessment.cost;
            }
        }
        self.pressure = hits as f32 / self.moves.len() as f32;
        // Standing still, a pilot loses nothing by focusing its fire on the target.
        best_move.is_focused |= best_move.direction == Vec2::ZERO && firing_position.is_some();
        best_move
    }

    /// Weighs a move against the threats that the pilot has seen, the walls, and the way home or to its target.
    fn assess(&self, candidate: Move, firing_position: Option<Vec2>, world: &World) -> Assessment {
        let speed = if candidate.is_focused { self.ship.focus_speed } else { self.ship.speed };
        let from = ship_position(world);
        let unhindered = from + candidate.direction * speed * candidate.frames;
        let to = unhindered.clamp(Vec2::ZERO, world.stage().playfield.size());
        let velocity = (to - from) / candidate.frames.max(1.0);

        let cost = match firing_position {
            Some(place) => {
                (to.distance(place) - AIM_TOLERANCE_PX).max(0.0) * COST_PER_PX_OFF_TARGET
            }
            None => (to.distance(self.home) - HOME_RADIUS_PX).max(0.0) * COST_PER_PX_FROM_HOME,
        };
        let mut assessment = Assessment { cost, looks_like_a_hit: false };

        if let Some(glance) = self.glances.front()
            && glance.has_sunk_in(self.skill, world.frame())
        {
            let ship_radius = world.level.map().player.radius;
            // Times count from the start of a threat's sweep, a frame before it was seen.
            let now = (world.frame() - glance.frame + 1) as f32;
            let stop = now + candidate.frames;
            for threat in &glance.threats {
                let mut nearest = NearestPass { gap_px: f32::INFINITY, time: now };
                for sweep in &threat.circles {
                    if !threat.is_warning {
                        nearest = nearest.or_nearer(nearest_pass(sweep, from, velocity, now, stop));
                    }
                    let standing =
                        nearest_pass(sweep, to, Vec2::ZERO, stop, now + FORESIGHT_FRAMES);
                    nearest = nearest.or_nearer(standing);
                }
                assessment.add_danger(nearest.gap_px - ship_radius, nearest.time - now);
            }
        }

        if world.level.has_walls() {
            let [min, max] = world.player_box().map(Vec2::from);
            for frames in WALL_CHECK_FRAMES {
                let moved = velocity * frames.min(candidate.frames) + world.stage().scroll * frames;
                let ship_box = Aabb { min, max }.moved(moved);
                if walls_to_avoid(world, ship_box).next().is_some() {
                    assessment.add_danger(-1.0, frames);
                }
            }
        }
        assessment
    }
}
