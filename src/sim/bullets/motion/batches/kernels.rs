//! The kernels of the motions that trace no figure.

use super::batch::{Batch, Kernel, Moves, SelfContained, move_lanes, update_lanes};
use super::ramps::{LinearRamp, Speed};
use crate::math::{
    Angles, Block, LANES, Lane, ModerateAngles, Vec2, all_within_one_turn,
    directions_within_two_turns, heading_deg, lane,
};
use crate::sim::bullets::motion::kinematics::{homed_deg, velocity};
use crate::sim::bullets::motion::path::Path;
use crate::sim::bullets::motion::state::MotionState;
use crate::sim::bullets::motion::surroundings::Surroundings;

lane! {
    /// A motion that keeps its heading, and changes its speed or falls.
    pub struct Straight {
        forward: Vec2,
        speed: Speed,
        drift: Vec2,
        gravity: Vec2,
    }
}

impl Kernel for Straight {
    #[inline]
    fn from_state(state: &MotionState) -> Option<Self> {
        Some(Self {
            forward: state.forward(),
            speed: Speed::from_state(state)?,
            drift: state.drift,
            gravity: if let Path::Fall { gravity } = state.path { gravity } else { Vec2::ZERO },
        })
    }

    #[inline]
    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        if let Path::Fall { .. } = state.path {
            state.drift = self.drift;
            state.last_move =
                velocity(self.forward, self.speed.of_last_move(), self.drift, Vec2::ZERO);
        }
    }

    fn is_due_to_leave(self) -> bool {
        self.gravity == Vec2::ZERO && self.speed.has_settled()
    }
}

impl SelfContained for Straight {
    #[inline(always)]
    fn next_moves(block: &mut Block<Self>) -> Moves {
        let speeds = Speed::advance_all(block, |it: &mut Self| &mut it.speed);
        move_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                it.drift += it.gravity;
                velocity(it.forward, speeds[lane], it.drift, Vec2::ZERO)
            },
        )
    }
}

lane! {
    /// A motion that a step is turning.
    pub struct Turning {
        heading_deg: LinearRamp,
        speed: Speed,
        drift: Vec2,
    }
}

impl Kernel for Turning {
    #[inline]
    fn from_state(state: &MotionState) -> Option<Self> {
        let turn = &state.heading_change;
        if !ModerateAngles::include(turn.from.abs() + turn.by.abs()) {
            return None;
        }
        let is_present = |deg: f32| ModerateAngles::within_one_turn(deg) == state.heading_deg;
        Some(Self {
            heading_deg: LinearRamp::new(turn, is_present)?,
            speed: Speed::from_state(state)?,
            drift: state.drift,
        })
    }

    #[inline]
    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        if let Some(heading_deg) = state.heading_change.skip(frames) {
            state.set_heading(heading_deg);
        }
    }

    fn is_due_to_leave(self) -> bool {
        self.heading_deg.is_over()
    }
}

impl SelfContained for Turning {
    #[inline(always)]
    fn next_moves(block: &mut Block<Self>) -> Moves {
        let headings_deg = update_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, _| {
                it.heading_deg.advance();
                it.heading_deg.value()
            },
        );
        let headings_deg = all_within_one_turn(headings_deg);
        let forwards = directions_within_two_turns(&headings_deg);
        let speeds = Speed::advance_all(block, |it: &mut Self| &mut it.speed);
        move_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                velocity(Vec2::load(&forwards, lane), speeds[lane], it.drift, Vec2::ZERO)
            },
        )
    }
}

lane! {
    /// A motion that turns by the same angle on every frame.
    pub struct Spiral {
        heading_deg: f32,
        turn_deg: f32,
        speed: Speed,
        drift: Vec2,
    }
}

impl Kernel for Spiral {
    #[inline]
    fn from_state(state: &MotionState) -> Option<Self> {
        let Path::Curl { turn_deg } = state.path else {
            return None;
        };
        if !ModerateAngles::include(state.heading_deg.abs() + turn_deg.abs()) {
            return None;
        }
        Some(Self {
            heading_deg: state.heading_deg,
            turn_deg: turn_deg * state.handedness,
            speed: Speed::from_state(state)?,
            drift: state.drift,
        })
    }

    #[inline]
    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        state.set_heading(self.heading_deg);
    }

    fn is_due_to_leave(self) -> bool {
        self.turn_deg == 0.0 && self.speed.has_settled()
    }
}

impl SelfContained for Spiral {
    #[inline(always)]
    fn next_moves(block: &mut Block<Self>) -> Moves {
        let headings_deg = update_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, _| it.heading_deg + it.turn_deg,
        );
        let headings_deg = all_within_one_turn(headings_deg);
        let forwards = directions_within_two_turns(&headings_deg);
        let speeds = Speed::advance_all(block, |it: &mut Self| &mut it.speed);
        move_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                it.heading_deg = headings_deg[lane];
                velocity(Vec2::load(&forwards, lane), speeds[lane], it.drift, Vec2::ZERO)
            },
        )
    }
}

lane! {
    /// A motion that turns towards its target.
    pub struct Homing {
        heading_deg: f32,
        max_turn_deg: f32,
        /// The moves that are left until it gives up.
        frames_left: u32,
        speed: Speed,
        drift: Vec2,
    }
}

impl Kernel for Homing {
    #[inline]
    fn from_state(state: &MotionState) -> Option<Self> {
        let Path::Homing { turn_deg, until_age } = state.path else {
            return None;
        };
        if !ModerateAngles::include(state.heading_deg) {
            return None;
        }
        Some(Self {
            heading_deg: state.heading_deg,
            max_turn_deg: turn_deg,
            frames_left: until_age - state.age,
            speed: Speed::from_state(state)?,
            drift: state.drift,
        })
    }

    #[inline]
    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        state.set_heading(self.heading_deg);
    }

    fn is_due_to_leave(self) -> bool {
        self.frames_left == 0
    }
}

impl Homing {
    /// Advances a block by one frame, and returns that frame's velocities.
    #[inline(always)]
    fn next_moves(block: &mut Block<Self>, to_targets: &Block<Vec2>) -> Moves {
        let mut target_headings_deg = [0.0; LANES];
        for (lane, target_deg) in target_headings_deg.iter_mut().enumerate() {
            *target_deg = heading_deg(Vec2::load(to_targets, lane));
        }
        let headings_deg = update_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                let homed_deg = homed_deg::<ModerateAngles>(
                    it.heading_deg,
                    target_headings_deg[lane],
                    it.max_turn_deg,
                );
                let homed_deg = ModerateAngles::within_one_turn(homed_deg);
                it.heading_deg = if it.frames_left > 0 { homed_deg } else { it.heading_deg };
                it.frames_left = it.frames_left.saturating_sub(1);
                it.heading_deg
            },
        );
        let forwards = directions_within_two_turns(&headings_deg);
        let speeds = Speed::advance_all(block, |it: &mut Self| &mut it.speed);
        move_lanes(
            block,
            #[inline(always)]
            |it: &mut Self, lane| {
                velocity(Vec2::load(&forwards, lane), speeds[lane], it.drift, Vec2::ZERO)
            },
        )
    }
}

impl Batch<Homing> {
    /// Advances every motion by one frame, and writes its velocity to its row.
    pub fn steer_towards_targets(
        &mut self,
        surroundings: &Surroundings<'_, impl Fn(Vec2) -> Vec2>,
        velocities: &mut [Vec2],
    ) {
        self.steer_blocks(
            velocities,
            #[inline(always)]
            |block, members| {
                let mut to_targets = Block::<Vec2>::default();
                for (lane, member) in (0..LANES).zip(members) {
                    let position = surroundings.positions[member.row as usize];
                    ((surroundings.target_from)(position) - position).store(&mut to_targets, lane);
                }
                Homing::next_moves(block, &to_targets)
            },
        );
    }
}
