//! The moves that a player can make in one frame.

use crate::map::Ship;
use crate::math::{Vec2, ivec2};
use crate::sim::{Button, Input};

/// An input, and how it moves the ship.
#[derive(Clone, Copy)]
pub struct Move {
    pub input: Input,
    pub velocity: Vec2,
}

impl Move {
    /// Lists standing still with the input `resting`, and each of the eight directions with and without focus.
    pub fn by_keys(ship: &Ship, resting: Input) -> Vec<Self> {
        let mut moves = vec![Self { input: resting, velocity: Vec2::ZERO }];
        for (is_focused, speed) in [(false, ship.speed), (true, ship.focus_speed)] {
            for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
                let input = resting
                    .button(Button::Left, x < 0)
                    .button(Button::Right, x > 0)
                    .button(Button::Up, y < 0)
                    .button(Button::Down, y > 0)
                    .button(Button::Focus, is_focused);
                moves.push(Self { input, velocity: ivec2(x, y).as_vec2().normalize() * speed });
            }
        }
        moves
    }

    /// The move of a stick that makes as much of `way` as it can. It lets go of focus only to go further.
    pub fn by_stick(way: Vec2, ship: &Ship, resting: Input) -> Self {
        let is_focused = resting.is_held(Button::Focus) && way.length() <= ship.focus_speed;
        let speed = if is_focused { ship.focus_speed } else { ship.speed };
        let velocity = way.clamp_length_max(speed);
        let input = resting.button(Button::Focus, is_focused).stick((velocity / speed).into());
        Self { input, velocity }
    }
}
