//! The vector path: motions that only turn, change speed or fall, in columns of numbers.
//!
//! It does the arithmetic of [`MotionState::next_move`] in the same order, so a bullet moves bit
//! for bit the same in the batch or out of it. Every branch there is a choice between two finished
//! results here, which lets the compiler steer several bullets with each instruction.

use super::change::Change;
use super::path::Path;
use super::state::MotionState;
use crate::math::{Vec2, direction_within_two_turns, widest, within_one_turn};
use crate::schema::Field;

/// The number of motions in a block.
const WIDTH: usize = 32;
const COLUMNS: usize = 13;

/// One motion's numbers, a value for each column. In order, they are:
///
/// | Columns | Meaning |
/// |---|---|
/// | 0, 1 | The heading and the speed |
/// | 2, 3 | The change of each |
/// | 4, 5 | The frames of the heading's ramp that are done, and its frames in all |
/// | 6, 7 | The same for the speed's ramp |
/// | 8 | The speed limit |
/// | 9, 10 | The drift |
/// | 11, 12 | The gravity |
///
/// With a ramp, the value is the one at the ramp's start, and the change is its whole. Without
/// one, the frames in all are 0, the value is the present one, and the change is that of a frame.
pub type Entry = [f32; COLUMNS];

type Column = [f32; WIDTH];
type Block = [Column; COLUMNS];

/// The motions that the vector code steers. The last fills the place of one that is removed.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    blocks: Vec<Block>,
    /// For each place, the bullet's row in the pool.
    pub rows: Vec<u32>,
    /// For each place, the key of the motion state.
    pub keys: Vec<u32>,
}

impl Batch {
    /// Adds a place, whose entry must then be set, and returns it.
    pub fn push(&mut self, row: u32, key: u32) -> usize {
        self.rows.push(row);
        self.keys.push(key);
        self.blocks.resize(self.rows.len().div_ceil(WIDTH), Block::default());
        self.rows.len() - 1
    }

    pub fn set(&mut self, place: usize, entry: Entry) {
        for (column, number) in self.blocks[place / WIDTH].iter_mut().zip(entry) {
            column[place % WIDTH] = number;
        }
    }

    fn get(&self, place: usize) -> Entry {
        std::array::from_fn(|column| self.blocks[place / WIDTH][column][place % WIDTH])
    }

    /// Removes a motion, and returns the key of the one that takes its place.
    pub fn remove(&mut self, place: usize) -> Option<u32> {
        self.set(place, self.get(self.rows.len() - 1));
        self.rows.swap_remove(place);
        self.keys.swap_remove(place);
        self.blocks.truncate(self.rows.len().div_ceil(WIDTH));
        self.keys.get(place).copied()
    }

    /// Whether the motion in this place has come to keep its velocity.
    pub fn is_idle(&self, place: usize) -> bool {
        let [
            _heading_deg,
            speed,
            turn_deg,
            speed_change,
            turn_done,
            turn_frames,
            speed_done,
            speed_frames,
            speed_limit,
            _drift_x,
            _drift_y,
            gravity @ ..,
        ] = self.get(place);
        let has_turned = if turn_frames > 0.0 { turn_done >= turn_frames } else { turn_deg == 0.0 };
        let has_reached_speed = if speed_frames > 0.0 {
            speed_done >= speed_frames
        } else {
            (speed_limit - speed) * speed_change <= 0.0
        };
        has_turned && gravity == [0.0; 2] && has_reached_speed
    }

    /// Brings a state up to date with the `frames` moves that this place has made for it.
    pub fn write_back(&self, place: usize, frames: u32, state: &mut MotionState) {
        let [heading_deg, speed, .., drift_x, drift_y, _gravity_x, _gravity_y] = self.get(place);
        state.speed = match state.speed_change.skip(frames) {
            Some(ramped) => ramped.clamp(-Field::MAX_SPEED, Field::MAX_SPEED),
            None => speed,
        };
        if let Some(ramped_deg) = state.heading_change.skip(frames) {
            state.set_heading(ramped_deg);
        } else if let Path::Curl { .. } = state.path {
            state.set_heading(heading_deg);
        }
        if let Path::Fall { .. } = state.path {
            state.drift = Vec2::new(drift_x, drift_y);
            state.last_move = state.forward() * state.speed + state.drift;
        }
    }

    /// Advances every motion by one frame, and writes its velocity to its row.
    pub fn steer(&mut self, velocities: &mut [Vec2]) {
        widest(
            #[inline(always)]
            || {
                for (block, rows) in self.blocks.iter_mut().zip(self.rows.chunks(WIDTH)) {
                    let [xs, ys] = steer_block(block);
                    for ((&row, &x), &y) in rows.iter().zip(&xs).zip(&ys) {
                        velocities[row as usize] = Vec2::new(x, y);
                    }
                }
            },
        );
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice())
            + size_of_val(self.rows.as_slice())
            + size_of_val(self.keys.as_slice())
    }
}

/// Returns a state's numbers, if the batch can make all its moves from the next one on.
pub fn entry_of(state: &MotionState) -> Option<Entry> {
    let curl_deg = state.constant_turn_deg()?;
    let acceleration = if state.is_accelerating() { state.acceleration } else { 0.0 };
    let gravity = state.gravity();
    let turn = Channel::new(&state.heading_change, state.heading_deg, curl_deg);
    let speed = Channel::new(&state.speed_change, state.speed, acceleration);

    // A lagging ramp makes its next move with the present value. The batch would take that from
    // the ramp's line, which a late start or a mirror may have left.
    let is_on_its_ramps = lagging_value(&state.heading_change)
        .is_none_or(|heading_deg| within_one_turn(heading_deg) == state.heading_deg)
        && lagging_value(&state.speed_change).is_none_or(|speed| speed == state.speed);
    // The batch's trigonometry and wrapping hold for two turns either way.
    let has_small_angles = turn.value.abs() + turn.change.abs() < 720.0 && curl_deg.abs() < 360.0;
    // A first move does not curl, speed up or fall, and the batch cannot tell it from the others.
    let is_like_later_moves =
        state.age > 0 || (curl_deg == 0.0 && acceleration == 0.0 && gravity == Vec2::ZERO);
    if !(is_on_its_ramps && has_small_angles && is_like_later_moves) {
        return None;
    }
    Some([
        turn.value,
        speed.value,
        turn.change,
        speed.change,
        turn.done,
        turn.frames,
        speed.done,
        speed.frames,
        state.speed_limit,
        state.drift.x,
        state.drift.y,
        gravity.x,
        gravity.y,
    ])
}

/// The four numbers of an [`Entry`] that describe the heading, or the speed.
struct Channel {
    value: f32,
    change: f32,
    done: f32,
    frames: f32,
}

impl Channel {
    /// Describes the ramp if it is running, and otherwise `value` changing by `per_frame`.
    fn new(ramp: &Change<f32>, value: f32, per_frame: f32) -> Self {
        if !ramp.is_running() {
            return Self { value, change: per_frame, done: 0.0, frames: 0.0 };
        }
        // The batch advances before each move, so a lagging ramp starts a frame further back.
        let done = ramp.done as f32 - f32::from(ramp.lags);
        Self { value: ramp.from, change: ramp.by, done, frames: ramp.frames as f32 }
    }
}

/// Returns the value on the line of a running, lagging ramp that the batch would move with next.
fn lagging_value(ramp: &Change<f32>) -> Option<f32> {
    if !(ramp.lags && ramp.is_running()) {
        return None;
    }
    Some(ramp.from + ramp.by * (ramp.done as f32 / ramp.frames as f32))
}

/// Returns the lesser number in one instruction. `f32::min` takes three, to test for NaN.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Advances a block by one frame, and returns the x and the y of its velocities. Unused places
/// are worked out too, and ignored.
#[inline(always)]
fn steer_block(block: &mut Block) -> [Column; 2] {
    let [
        headings,
        speeds,
        turns,
        speed_changes,
        turns_done,
        turn_frames,
        speeds_done,
        speed_frames,
        limits,
        drift_xs,
        drift_ys,
        gravity_xs,
        gravity_ys,
    ] = block;
    // The processor overlaps the passes of two short loops better than those of one long one.
    let mut move_headings = [0.0; WIDTH];
    let mut move_speeds = [0.0; WIDTH];
    for at in 0..WIDTH {
        turns_done[at] = least(turns_done[at] + 1.0, turn_frames[at]);
        speeds_done[at] = least(speeds_done[at] + 1.0, speed_frames[at]);
        let has_turn_ramp = turn_frames[at] > 0.0;
        let has_speed_ramp = speed_frames[at] > 0.0;

        let turn_share = turns_done[at] / turn_frames[at];
        let turned = headings[at] + turns[at] * if has_turn_ramp { turn_share } else { 1.0 };
        let heading_deg =
            if has_turn_ramp | (turns[at] != 0.0) { within_one_turn(turned) } else { turned };
        headings[at] = if has_turn_ramp { headings[at] } else { heading_deg };

        let ramped = speeds[at] + speed_changes[at] * (speeds_done[at] / speed_frames[at]);
        let ramped = -least(-least(ramped, Field::MAX_SPEED), Field::MAX_SPEED);
        let accelerated = speeds[at] + speed_changes[at];
        let is_past_limit = (limits[at] - accelerated) * speed_changes[at] < 0.0;
        let accelerated = if is_past_limit { limits[at] } else { accelerated };
        speeds[at] = if has_speed_ramp { speeds[at] } else { accelerated };

        move_headings[at] = heading_deg;
        move_speeds[at] = if has_speed_ramp { ramped } else { accelerated };
        drift_xs[at] += gravity_xs[at];
        drift_ys[at] += gravity_ys[at];
    }
    let mut xs = [0.0; WIDTH];
    let mut ys = [0.0; WIDTH];
    for at in 0..WIDTH {
        let forward = direction_within_two_turns(move_headings[at]);
        xs[at] = forward.x * move_speeds[at] + drift_xs[at];
        ys[at] = forward.y * move_speeds[at] + drift_ys[at];
    }
    [xs, ys]
}
