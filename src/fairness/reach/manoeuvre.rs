//! The short runs of buttons that the search tries from each foothold.
//!
//! A direction is -1 for left or up, 1 for right or down, and 0 for neither.

use crate::map::Hero;
use crate::sim::{Agility, Button, Input};

const LEFT: i8 = -1;
const RIGHT: i8 = 1;
const UP: i8 = -1;
const DOWN: i8 = 1;
const NEITHER: i8 = 0;

/// What the hero is doing when one manoeuvre ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Standing,
    /// The hero is running at full speed in this direction.
    Running(i8),
    Climbing,
    /// The hero is in the air, drifting in this direction.
    Falling(i8),
    /// The hero is in the air beside a wall that they can kick off.
    AtWall,
}

impl Stance {
    pub fn is_falling(self) -> bool {
        matches!(self, Self::Falling(_) | Self::AtWall)
    }
}

/// A script of buttons with at most one jump or dash, and one change of direction. Its times are frames
/// from its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manoeuvre {
    /// The horizontal direction that is held before `turn_at`.
    first_direction: i8,
    turn_at: u32,
    /// The horizontal direction that is held from `turn_at` on.
    second_direction: i8,
    jump_at: u32,
    /// How long jump is held. It is 0 for no jump.
    jump_frames: u32,
    /// When dash is pressed, if it is.
    dash_at: Option<u32>,
    /// The vertical direction that is held until any jump.
    vertical: i8,
    /// The manoeuvre lasts at least this long, even if the hero is on a foothold sooner.
    pub min_frames: u32,
}

impl Manoeuvre {
    /// The buttons that are held on one frame of the manoeuvre.
    pub fn input(&self, frame: u32) -> Input {
        let horizontal =
            if frame < self.turn_at { self.first_direction } else { self.second_direction };
        // After a jump the hero reaches for any ladder on the way.
        let has_jumped = self.jump_frames > 0 && frame > self.jump_at;
        let vertical = if has_jumped { UP } else { self.vertical };
        let holds_jump = (self.jump_at..self.jump_at + self.jump_frames).contains(&frame);
        Input::default()
            .button(Button::Left, horizontal == LEFT)
            .button(Button::Right, horizontal == RIGHT)
            .button(Button::Up, vertical == UP)
            .button(Button::Down, vertical == DOWN)
            .button(Button::Jump, holds_jump)
            .button(Button::Dash, self.dash_at == Some(frame))
    }

    /// Holds one horizontal direction throughout.
    pub fn run(direction: i8) -> Self {
        Self { first_direction: direction, second_direction: direction, ..Self::default() }
    }

    /// Jumps at once. The first frame is left for letting go of the last jump.
    fn jump(direction: i8, jump_frames: u32) -> Self {
        Self::run(direction).jumping_at(1, jump_frames)
    }

    fn holding(self, vertical: i8) -> Self {
        Self { vertical, ..self }
    }

    fn jumping_at(self, jump_at: u32, jump_frames: u32) -> Self {
        Self { jump_at, jump_frames, min_frames: jump_at + 1, ..self }
    }

    fn dashing_at(self, dash_at: u32) -> Self {
        Self { dash_at: Some(dash_at), min_frames: dash_at + 1, ..self }
    }

    fn turning_at(self, turn_at: u32, second_direction: i8) -> Self {
        Self { turn_at, second_direction, ..self }
    }
}

/// Lists the manoeuvres that are worth trying from a stance. `frames_to_edge` gives the frame on
/// which running in a direction leaves the ground, if that is soon.
pub fn manoeuvres_from(
    hero: &Hero,
    stance: Stance,
    agility: Agility,
    frames_to_edge: impl Fn(i8) -> Option<u32>,
) -> Vec<Manoeuvre> {
    // Times within a jump are in quarters of the time that it takes to rise.
    let quarters = |count: u32| 1 + hero.jump_frames * count / 4;
    let full = quarters(4);
    let mut all = vec![Manoeuvre::run(LEFT), Manoeuvre::run(RIGHT)];
    let directions = match stance {
        Stance::Falling(_) | Stance::AtWall => return manoeuvres_in_air(hero, agility),
        Stance::Running(ahead) => {
            // Stop, jump half as high, or hop.
            all.push(Manoeuvre::run(NEITHER));
            all.push(Manoeuvre::jump(ahead, quarters(2)));
            all.push(Manoeuvre::jump(ahead, 1));
            // Jump, and let go of the direction to land short.
            for count in [2, 4, 6] {
                all.push(Manoeuvre::jump(ahead, full).turning_at(quarters(count), NEITHER));
            }
            vec![ahead]
        }
        Stance::Standing | Stance::Climbing => {
            // Climb up or down, jump straight up, or drop through a platform.
            all.push(Manoeuvre::run(NEITHER).holding(UP));
            all.push(Manoeuvre::run(NEITHER).holding(DOWN));
            all.push(Manoeuvre::jump(NEITHER, full));
            all.push(Manoeuvre::run(NEITHER).holding(DOWN).jumping_at(0, 1));
            for ahead in [LEFT, RIGHT] {
                // Jump straight up, and steer onto a ledge on the way.
                for count in [2, 3] {
                    all.push(Manoeuvre::jump(NEITHER, full).turning_at(quarters(count), ahead));
                }
                // Jump low, or jump out and back around an overhang.
                all.push(Manoeuvre::jump(ahead, quarters(1)));
                all.push(Manoeuvre::jump(ahead, full).turning_at(quarters(2), -ahead));
            }
            vec![LEFT, RIGHT]
        }
    };
    for ahead in directions {
        all.push(Manoeuvre::jump(ahead, full));
        let Some(edge) = frames_to_edge(ahead) else { continue };
        // Step off the edge, and then carry on, drop straight down, or turn back beneath it.
        let step_off = Manoeuvre { min_frames: edge + 1, ..Manoeuvre::run(ahead) };
        all.push(step_off);
        all.push(step_off.turning_at(edge + 1, NEITHER));
        all.push(step_off.turning_at(edge + 1, -ahead));
        if hero.dash.is_some() {
            all.push(Manoeuvre::run(ahead).dashing_at(edge));
        }
        // Jump at the edge or as late as is allowed, and then carry on or turn back above it.
        for jump_at in [edge, edge + hero.grace_frames] {
            let leap = Manoeuvre::run(ahead).jumping_at(jump_at, full);
            all.push(leap);
            all.push(leap.turning_at(jump_at + quarters(1), -ahead));
        }
    }
    all
}

/// Lists the ways to drift, and in each direction any jump and dash that is left.
fn manoeuvres_in_air(hero: &Hero, agility: Agility) -> Vec<Manoeuvre> {
    let can_jump = agility.can_kick() || agility.air_jumps_used < hero.air_jumps;
    let mut all = Vec::new();
    for direction in [LEFT, NEITHER, RIGHT] {
        all.push(Manoeuvre::run(direction).holding(UP));
        if can_jump {
            // A wall jump may rise for longer than a jump from the ground.
            all.push(Manoeuvre::jump(direction, 4 * hero.jump_frames));
        }
        if direction != NEITHER && hero.dash.is_some() && agility.is_dash_ready() {
            all.push(Manoeuvre::run(direction).dashing_at(0));
        }
    }
    all
}
