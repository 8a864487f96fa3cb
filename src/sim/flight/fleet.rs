//! The flights of one pool. Most are asleep: they keep their velocity, or the lane steers them.
//!
//! A sleeping flight is out of date, and is brought up to date whenever it is asked for.

use std::borrow::Cow;

use slab::Slab;

use super::Flight;
use super::lane::Lane;
use crate::math::Vec2;
use crate::pattern::Shape;

const NOWHERE: u32 = u32::MAX;
/// The lane is searched this often for flights that no longer need it.
const SWEEP_FRAMES: u32 = 32;

/// Apart from its flight, so that finding a row reads little memory.
#[derive(Clone, Copy, Debug)]
struct Berth {
    row: u32,
    /// Its places in the lane and among the awake, or `NOWHERE`.
    in_lane: u32,
    awake_at: u32,
    /// The fleet's clock when the flight was last up to date.
    asleep_since: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Fleet {
    berths: Slab<Berth>,
    /// By key. Those of free keys are stale.
    flights: Vec<Flight>,
    awake: Vec<u32>,
    lane: Lane,
    /// Counts moves.
    clock: u32,
}

impl Fleet {
    pub fn len(&self) -> usize {
        self.berths.len()
    }

    pub fn bytes(&self) -> usize {
        self.flights.len() * (size_of::<Flight>() + size_of::<Option<Berth>>())
            + self.lane.bytes()
            + size_of_val(self.awake.as_slice())
    }

    /// Returns its key.
    pub fn insert(&mut self, row: u32, flight: Flight) -> u32 {
        let key = self.berths.insert(Berth {
            row,
            in_lane: NOWHERE,
            awake_at: self.awake.len() as u32,
            asleep_since: 0,
        });
        self.awake.push(key as u32);
        match self.flights.get_mut(key) {
            Some(stale) => *stale = flight,
            None => self.flights.push(flight),
        }
        key as u32
    }

    pub fn remove(&mut self, key: u32) {
        if self.berths.contains(key as usize) {
            self.leave_lane(key);
            self.leave_awake(key);
            self.berths.remove(key as usize);
        }
    }

    pub fn row(&self, key: u32) -> Option<usize> {
        Some(self.berths.get(key as usize)?.row as usize)
    }

    pub fn set_row(&mut self, key: u32, row: u32) {
        if let Some(berth) = self.berths.get_mut(key as usize) {
            berth.row = row;
            self.lane.rows.get_mut(berth.in_lane as usize).into_iter().for_each(|own| *own = row);
        }
    }

    pub fn get(&self, key: u32) -> Option<Cow<'_, Flight>> {
        let berth = self.berths.get(key as usize)?;
        let mut flight = Cow::Borrowed(self.flights.get(key as usize)?);
        if berth.awake_at == NOWHERE {
            catch_up(flight.to_mut(), berth, self.clock, &self.lane);
        }
        Some(flight)
    }

    /// Its moves so far and the shape that a step gave it, without the cost of [`Self::get`].
    #[inline]
    pub fn age_and_shape(&self, key: u32) -> Option<(u32, Option<Shape>)> {
        let berth = self.berths.get(key as usize)?;
        let flight = &self.flights[key as usize];
        let asleep =
            if berth.awake_at == NOWHERE { self.clock.wrapping_sub(berth.asleep_since) } else { 0 };
        Some((flight.age.saturating_add(asleep), flight.shape))
    }

    /// Whoever changes a bullet's velocity calls this too, so that its flight sets the next one anew.
    pub fn wake(&mut self, key: u32) -> Option<&mut Flight> {
        let berth = self.berths.get_mut(key as usize)?;
        let flight = self.flights.get_mut(key as usize)?;
        if berth.awake_at == NOWHERE {
            catch_up(flight, berth, self.clock, &self.lane);
            berth.awake_at = self.awake.len() as u32;
            self.awake.push(key);
        }
        Some(flight)
    }

    pub fn carry(&mut self, by: Vec2) {
        self.berths.iter().for_each(|(key, _)| self.flights[key].home += by);
    }

    /// Sets the velocities that change. `next_move` is given each flight that needs it, and its row.
    pub fn steer(
        &mut self,
        velocities: &mut [Vec2],
        mut next_move: impl FnMut(&mut Flight, usize) -> Vec2,
    ) {
        if self.clock.is_multiple_of(SWEEP_FRAMES) {
            for at in 0..self.lane.keys.len() {
                self.lane.is_idle(at).then(|| self.wake(self.lane.keys[at]));
            }
        }
        let mut awake = std::mem::take(&mut self.awake);
        let mut still_awake = 0;
        awake.retain(|&key| {
            let flight = &mut self.flights[key as usize];
            let berth = &mut self.berths[key as usize];
            let is_steady = flight.is_steady();
            if let Some(numbers) = flight.numbers().filter(|_| !is_steady) {
                if berth.in_lane == NOWHERE {
                    berth.in_lane = self.lane.push(berth.row, key) as u32;
                }
                self.lane.set(berth.in_lane as usize, numbers);
                berth.awake_at = NOWHERE;
                berth.asleep_since = self.clock;
                return false;
            }
            velocities[berth.row as usize] = next_move(flight, berth.row as usize);
            berth.awake_at = if is_steady { NOWHERE } else { still_awake };
            berth.asleep_since = self.clock.wrapping_add(1);
            still_awake += u32::from(!is_steady);
            self.leave_lane(key);
            !is_steady
        });
        self.awake = awake;
        self.lane.steer(velocities);
        self.clock = self.clock.wrapping_add(1);
    }

    fn leave_lane(&mut self, key: u32) {
        let at = std::mem::replace(&mut self.berths[key as usize].in_lane, NOWHERE);
        if at != NOWHERE
            && let Some(moved) = self.lane.remove(at as usize)
        {
            self.berths[moved as usize].in_lane = at;
        }
    }

    fn leave_awake(&mut self, key: u32) {
        let at = self.berths[key as usize].awake_at;
        if at != NOWHERE {
            self.awake.swap_remove(at as usize);
            self.awake
                .get(at as usize)
                .into_iter()
                .for_each(|&moved| self.berths[moved as usize].awake_at = at);
        }
    }
}

fn catch_up(flight: &mut Flight, berth: &Berth, clock: u32, lane: &Lane) {
    flight.catch_up(
        clock.wrapping_sub(berth.asleep_since),
        (berth.in_lane != NOWHERE).then_some((lane, berth.in_lane as usize)),
    );
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::StateHash;
    use crate::pattern::{Curl, Motion};
    use crate::sim::flight::Ramp;
    use crate::value::{FrameContext, Pose, Scope, SpawnContext, constant};

    proptest! {
                #![proptest_config(crate::testing::seeded(300))]
                #[test]
                fn a_sleeping_flight_moves_bit_for_bit_as_one_that_is_awake(
                    heading_deg in -800f32..800.0, curl in -40f32..40.0, path in 0usize..3, acceleration in prop::option::of(-0.2f32..0.2),
                    changes in prop::collection::vec((0u32..70, 0u8..5, -400f32..400.0, 0u32..50, any::<bool>(), 0u32..3), 6),
                ) {
                    let frame_context = FrameContext::default();
    let mut fleet = Fleet::default();
                    let motion = [Motion::Straight, Motion::Spiral(Curl { turn: constant(curl) }), Motion::Parabola(Default::default())][path].clone();
        let mut scope = Scope::new(&frame_context, SpawnContext::default(), Pose { heading_deg, speed: 2.0, ..Pose::default() });
                    let acceleration = acceleration.unwrap_or(0.0);
                    let mut plain = Flight { acceleration, speed_limit: 2.0 + 3f32.copysign(acceleration), ..Flight::new(&motion, 1.0, &mut scope) };
                    let key = fleet.insert(0, plain.clone());
    let mut velocities = [Vec2::ZERO];
                    let next_move = |flight: &mut Flight| flight.next_move(Vec2::ZERO, &frame_context, || Vec2::ZERO);
                    for (wait, kind, by, frames, lags, late) in changes {
                        for _ in 0..wait {
                            fleet.steer(&mut velocities, |flight, _| next_move(flight));
                            prop_assert_eq!(velocities[0], next_move(&mut plain));
                            prop_assert_eq!(fleet.get(key).unwrap().facing_deg(), plain.facing_deg());
                            prop_assert_eq!(fleet.get(key).unwrap().add_to(StateHash(0)).0, plain.add_to(StateHash(0)).0);
                        }
                        for flight in [fleet.wake(key).unwrap(), &mut plain] {
                            match (kind, Ramp { frames, lags, late }) {
                                (0, ramp) => flight.turn(by, ramp),
                                (1, ramp) => flight.change_speed(by / 100.0, ramp),
                                (2, ramp) => flight.change_drift(0, by / 100.0, ramp),
                                (3, _) => flight.rotate(by),
                            _ => flight.mirror(Vec2::X),
                            }
                        }
                    }
                }
            }
}
