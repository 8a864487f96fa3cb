//! The short runs of buttons that the search tries from each foothold.

use crate::map::Hero;
use crate::sim::{Button, Input};

/// How the hero is placed when one manoeuvre ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Standing,
    /// At full speed, with -1 for left.
    Running(i8),
    Climbing,
    Falling(i8),
}

/// Directions are -1, 0 or 1, and times are frames from its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manoeuvre {
    first: i8,
    switch_at: u32,
    then: i8,
    jump_at: u32,
    jump_frames: u32,
    /// Up or down, until any jump.
    vertical: i8,
    /// It is not over before this, even on a foothold.
    pub busy_frames: u32,
}

impl Manoeuvre {
    pub fn input(&self, frame: u32) -> Input {
        let across = if frame < self.switch_at { self.first } else { self.then };
        // After a jump it reaches for any ladder on the way.
        let vertical =
            if self.jump_frames > 0 && frame > self.jump_at { -1 } else { self.vertical };
        let held = [
            (Button::Left, across < 0),
            (Button::Right, across > 0),
            (Button::Up, vertical < 0),
            (Button::Down, vertical > 0),
            (Button::Jump, (self.jump_at..self.jump_at + self.jump_frames).contains(&frame)),
        ];
        held.into_iter()
            .fold(Input::default(), |input, (button, is_held)| input.button(button, is_held))
    }

    pub fn going(across: i8, vertical: i8) -> Self {
        Self { first: across, then: across, vertical, ..Self::default() }
    }

    fn jumping(self, jump_at: u32, jump_frames: u32) -> Self {
        Self { jump_at, jump_frames, busy_frames: jump_at + 1, ..self }
    }

    fn switching(self, switch_at: u32, then: i8) -> Self {
        Self { switch_at, then, ..self }
    }
}

/// `edge` gives the frame on which running that way leaves the ground, if that is soon.
pub fn repertoire(hero: &Hero, stance: Stance, edge: impl Fn(i8) -> Option<u32>) -> Vec<Manoeuvre> {
    let going = Manoeuvre::going;
    let full = hero.jump_frames + 1;
    let quarters = |count: u32| 1 + hero.jump_frames * count / 4;
    // The first frame lets go of the last jump.
    let jump = |across: i8, frames: u32| going(across, 0).jumping(1, frames);
    let mut all = vec![going(-1, 0), going(1, 0)];
    let ways = match stance {
        Stance::Falling(_) => return [-1, 0, 1].map(|across| going(across, -1)).into(),
        Stance::Running(way) => {
            all.extend([going(0, 0), jump(way, quarters(2)), jump(way, 1)]);
            all.extend([2, 4, 6].map(|count| jump(way, full).switching(quarters(count), 0)));
            vec![way]
        }
        Stance::Standing | Stance::Climbing => {
            all.extend([going(0, -1), going(0, 1), jump(0, full)]);
            all.push(Manoeuvre { vertical: 1, ..going(0, 0).jumping(0, 1) });
            for way in [-1, 1] {
                all.extend([2, 3].map(|count| jump(0, full).switching(quarters(count), way)));
                all.extend([jump(way, quarters(1)), jump(way, full).switching(quarters(2), -way)]);
            }
            vec![-1, 1]
        }
    };
    for way in ways {
        all.push(jump(way, full));
        let Some(edge) = edge(way) else { continue };
        let step_off = Manoeuvre { busy_frames: edge + 1, ..going(way, 0) };
        all.extend([step_off, step_off.switching(edge + 1, 0), step_off.switching(edge + 1, -way)]);
        for jump_at in [edge, edge + hero.grace_frames] {
            let leap = going(way, 0).jumping(jump_at, full);
            all.extend([leap, leap.switching(jump_at + quarters(1), -way)]);
        }
    }
    all
}
