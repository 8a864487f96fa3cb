//! The flights that only turn and change speed, in blocks of numbers that vector code steers.
//!
//! It does just the arithmetic of [`Flight::next_move`], so a bullet flies the same in a lane or out.

use super::{Change, Flight, Path};
use crate::math::{Vec2, direction_within_two_turns, widest, within_one_turn};
use crate::schema::Field;

const WIDTH: usize = 32;

/// In order: heading and speed; their changes; for each of the two the frames done and in all; the speed
/// limit; the drift; and gravity. With frames in all, the first two are where a ramp starts and the changes are
/// its whole. With none, they are the present values and their changes on each frame.
const COLUMNS: usize = 13;

/// One flight's numbers.
pub type Numbers = [f32; COLUMNS];

type Block = [[f32; WIDTH]; COLUMNS];

#[derive(Clone, Debug, Default)]
pub struct Lane {
    blocks: Vec<Block>,
    /// Of each flight, its row in the pool and its key.
    pub rows: Vec<u32>,
    pub keys: Vec<u32>,
}

impl Flight {
    fn is_accelerating(&self) -> bool {
        (self.speed_limit - self.speed) * self.acceleration > 0.0
    }

    fn gravity(&self) -> Vec2 {
        if let Path::Fall { gravity } = self.path { gravity } else { Vec2::ZERO }
    }

    /// The turn on each frame, unless its path does more than that.
    fn curl_deg(&self) -> Option<f32> {
        let is_plain = !self.gliding.is_running() && !self.drifting.iter().any(Change::is_running);
        match self.path {
            Path::Straight if is_plain => Some(0.0),
            Path::Fall { .. }
                if is_plain && !self.turning.is_running() && !self.speeding.is_running() =>
            {
                Some(0.0)
            }
            Path::Homing { until_age, .. }
                if is_plain && self.age >= until_age && !self.turning.is_running() =>
            {
                Some(0.0)
            }
            Path::Curl { turn_deg } if is_plain && !self.turning.is_running() => {
                Some(turn_deg * self.handedness)
            }
            _ => None,
        }
    }

    /// Whether every move from the next one on is the same.
    pub(super) fn is_steady(&self) -> bool {
        self.curl_deg() == Some(0.0)
            && self.gravity() == Vec2::ZERO
            && !self.turning.is_running()
            && !self.speeding.is_running()
            && !self.is_accelerating()
    }

    /// `None` if a lane cannot make its moves from the next one on.
    pub(super) fn numbers(&self) -> Option<Numbers> {
        let curl_deg = self.curl_deg()?;
        let acceleration = if self.is_accelerating() { self.acceleration } else { 0.0 };
        let ramp = |change: &Change<f32>, value: f32, step: f32| match change.is_running() {
            true => [
                change.from,
                change.by,
                change.done as f32 - f32::from(change.lags),
                change.frames as f32,
            ],
            false => [value, step, 0.0, 0.0],
        };
        let [heading, turn, turn_done, turn_frames] =
            ramp(&self.turning, self.heading_deg, curl_deg);
        let [speed, by, speed_done, speed_frames] = ramp(&self.speeding, self.speed, acceleration);
        // A first move does not curl, speed up or fall.
        // A lagging ramp makes its next move with the present value, which a late start or a mirror puts off its line.
        let next_on_line = |change: &Change<f32>| {
            (change.lags && change.is_running())
                .then(|| change.from + change.by * (change.done as f32 / change.frames as f32))
        };
        let fits = next_on_line(&self.turning)
            .is_none_or(|next| within_one_turn(next) == self.heading_deg)
            && next_on_line(&self.speeding).is_none_or(|next| next == self.speed)
            && heading.abs() + turn.abs() < 720.0
            && (self.age > 0
                || (curl_deg == 0.0 && acceleration == 0.0 && self.gravity() == Vec2::ZERO))
            && curl_deg.abs() < 360.0;
        fits.then_some([
            heading,
            speed,
            turn,
            by,
            turn_done,
            turn_frames,
            speed_done,
            speed_frames,
            self.speed_limit,
            self.drift.x,
            self.drift.y,
            self.gravity().x,
            self.gravity().y,
        ])
    }

    /// Takes in the moves that it has made while asleep, in a lane or keeping its velocity.
    pub(super) fn catch_up(&mut self, frames: u32, lane: Option<(&Lane, usize)>) {
        self.age = self.age.saturating_add(frames);
        if let Some((lane, at)) = lane.filter(|_| frames > 0) {
            let [heading_deg, own_speed, .., drift_x, drift_y, _, _] = lane.get(at);
            let speed = self
                .speeding
                .skip(frames)
                .map(|speed| speed.clamp(-Field::MAX_SPEED, Field::MAX_SPEED));
            self.speed = speed.unwrap_or(own_speed);
            let curled = matches!(self.path, Path::Curl { .. }).then_some(heading_deg);
            self.turning
                .skip(frames)
                .or(curled)
                .into_iter()
                .for_each(|heading_deg| self.set_heading(heading_deg));
            if let Path::Fall { .. } = self.path {
                self.drift = Vec2::new(drift_x, drift_y);
                self.last_move = self.forward() * self.speed + self.drift;
            }
        }
    }
}

impl Lane {
    pub fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice()) + 2 * size_of_val(self.rows.as_slice())
    }

    /// Returns its place.
    pub fn push(&mut self, row: u32, key: u32) -> usize {
        self.rows.push(row);
        self.keys.push(key);
        self.blocks.resize(self.rows.len().div_ceil(WIDTH), Block::default());
        self.rows.len() - 1
    }

    pub fn set(&mut self, at: usize, numbers: Numbers) {
        self.blocks[at / WIDTH]
            .iter_mut()
            .zip(numbers)
            .for_each(|(column, number)| column[at % WIDTH] = number);
    }

    fn get(&self, at: usize) -> Numbers {
        std::array::from_fn(|column| self.blocks[at / WIDTH][column][at % WIDTH])
    }

    /// Returns the key of the flight that takes its place.
    pub fn remove(&mut self, at: usize) -> Option<u32> {
        self.set(at, self.get(self.rows.len() - 1));
        self.rows.swap_remove(at);
        self.keys.swap_remove(at);
        self.blocks.truncate(self.rows.len().div_ceil(WIDTH));
        self.keys.get(at).copied()
    }

    /// Whether it has come to keep its velocity.
    pub fn is_idle(&self, at: usize) -> bool {
        let [
            _,
            speed,
            turn,
            by,
            turn_done,
            turn_frames,
            speed_done,
            speed_frames,
            limit,
            _,
            _,
            gravity @ ..,
        ] = self.get(at);
        let has_turned = if turn_frames > 0.0 { turn_done >= turn_frames } else { turn == 0.0 };
        has_turned
            && gravity == [0.0; 2]
            && if speed_frames > 0.0 {
                speed_done >= speed_frames
            } else {
                (limit - speed) * by <= 0.0
            }
    }

    pub fn steer(&mut self, velocities: &mut [Vec2]) {
        widest(
            #[inline(always)]
            || {
                for (block, rows) in self.blocks.iter_mut().zip(self.rows.chunks(WIDTH)) {
                    let [xs, ys] = steer_block(block);
                    rows.iter()
                        .zip(xs)
                        .zip(ys)
                        .for_each(|((&row, x), y)| velocities[row as usize] = Vec2::new(x, y));
                }
            },
        );
    }
}

/// `min` and `max` would also test for NaN, which takes three instructions.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn steer_block(block: &mut Block) -> [[f32; WIDTH]; 2] {
    let [
        headings,
        speeds,
        turns,
        bys,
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
    let [mut xs, mut ys, mut used_headings, mut used_speeds] = [[0.0; WIDTH]; 4];
    // Two short loops overlap their passes better than one long one.
    for at in 0..WIDTH {
        turns_done[at] = least(turns_done[at] + 1.0, turn_frames[at]);
        speeds_done[at] = least(speeds_done[at] + 1.0, speed_frames[at]);
        let is_turning = turn_frames[at] > 0.0;
        let is_speeding = speed_frames[at] > 0.0;
        let turn_share = turns_done[at] / turn_frames[at];
        let turned = headings[at] + turns[at] * if is_turning { turn_share } else { 1.0 };
        let heading_deg =
            if is_turning | (turns[at] != 0.0) { within_one_turn(turned) } else { turned };
        headings[at] = if is_turning { headings[at] } else { heading_deg };
        let ramped = speeds[at] + bys[at] * (speeds_done[at] / speed_frames[at]);
        let ramped = -least(-least(ramped, Field::MAX_SPEED), Field::MAX_SPEED);
        let pushed = speeds[at] + bys[at];
        let pushed = if (limits[at] - pushed) * bys[at] < 0.0 { limits[at] } else { pushed };
        speeds[at] = if is_speeding { speeds[at] } else { pushed };
        used_headings[at] = heading_deg;
        used_speeds[at] = if is_speeding { ramped } else { pushed };
        (drift_xs[at], drift_ys[at]) =
            (drift_xs[at] + gravity_xs[at], drift_ys[at] + gravity_ys[at]);
    }
    for at in 0..WIDTH {
        let forward = direction_within_two_turns(used_headings[at]);
        let speed = used_speeds[at];
        (xs[at], ys[at]) = (forward.x * speed + drift_xs[at], forward.y * speed + drift_ys[at]);
    }
    [xs, ys]
}
