//! The kernels of the motions that trace no figure.

use super::batch::{Batch, Kernel, SelfContained, update_lanes};
use super::ramps::{LinearRamp, Speed};
use crate::math::{Angles, LANES, Lane, ModerateAngles, Vec2, direction_within_two_turns, lane};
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
    fn from_state(state: &MotionState) -> Option<Self> {
        Some(Self {
            forward: state.forward(),
            speed: Speed::from_state(state)?,
            drift: state.drift,
            gravity: if let Path::Fall { gravity } = state.path { gravity } else { Vec2::ZERO },
        })
    }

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
    fn next_move(&mut self) -> Vec2 {
        self.drift += self.gravity;
        velocity(self.forward, self.speed.advance(), self.drift, Vec2::ZERO)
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
    fn next_move(&mut self) -> Vec2 {
        self.heading_deg.advance();
        let heading_deg = ModerateAngles::within_one_turn(self.heading_deg.value());
        let forward = direction_within_two_turns(heading_deg);
        velocity(forward, self.speed.advance(), self.drift, Vec2::ZERO)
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
    fn next_move(&mut self) -> Vec2 {
        self.heading_deg = ModerateAngles::within_one_turn(self.heading_deg + self.turn_deg);
        let forward = direction_within_two_turns(self.heading_deg);
        velocity(forward, self.speed.advance(), self.drift, Vec2::ZERO)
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

    fn write_back(self, frames: u32, state: &mut MotionState) {
        self.speed.write_back(frames, state);
        state.set_heading(self.heading_deg);
    }

    fn is_due_to_leave(self) -> bool {
        self.frames_left == 0
    }
}

impl Homing {
    #[inline(always)]
    fn turn_towards(&mut self, to_target: Vec2) {
        let homed_deg = homed_deg::<ModerateAngles>(self.heading_deg, to_target, self.max_turn_deg);
        let homed_deg = ModerateAngles::within_one_turn(homed_deg);
        self.heading_deg = if self.frames_left > 0 { homed_deg } else { self.heading_deg };
        self.frames_left = self.frames_left.saturating_sub(1);
    }

    #[inline(always)]
    fn next_move(&mut self) -> Vec2 {
        let forward = direction_within_two_turns(self.heading_deg);
        velocity(forward, self.speed.advance(), self.drift, Vec2::ZERO)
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
                let mut to_targets = <Vec2 as Lane>::Block::default();
                for (lane, member) in (0..LANES).zip(members) {
                    let position = surroundings.positions[member.row as usize];
                    ((surroundings.target_from)(position) - position).store(&mut to_targets, lane);
                }
                // The processor overlaps the passes of two short loops better than one long one's.
                for lane in 0..LANES {
                    let mut homing = Homing::load(block, lane);
                    homing.turn_towards(Vec2::load(&to_targets, lane));
                    homing.store(block, lane);
                }
                update_lanes(
                    block,
                    #[inline(always)]
                    |homing: &mut Homing, _| homing.next_move(),
                )
            },
        );
    }
}
