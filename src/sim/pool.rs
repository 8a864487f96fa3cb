//! One team's bullets, in dense parallel arrays.
//!
//! All bullets move in one loop of additions. Those that can do more also own a [`Flight`], which sets
//! their velocity beforehand, so straight bullets pay nothing for curved ones. A row's place means
//! nothing: the last row fills the hole that a removed one leaves.

use std::borrow::Cow;
use std::ops::Range;

use super::flight::{Fleet, Flight};
use super::script::Owner;
use super::{Id, Team};
use crate::collision::Sweep;
use crate::math::{Aabb, Bits, StateHash, Vec2, widest};
use crate::pattern::Shape;
use crate::value::Colour;

/// The expiry of a bullet without a lifetime.
pub const NEVER: u32 = u32::MAX;
const NO_FLIGHT: u32 = u32::MAX;
/// Rows are tested this many at a time.
const RUN: usize = u32::BITS as usize;

/// What the per-frame loops do not read.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub id: Id,
    /// An index into the program's emitters.
    pub emitter: u32,
    /// The id of the enemy or player whose pattern it is part of.
    pub source: u32,
    pub size: f32,
    /// Which way it points while it stands still.
    pub heading_deg: f32,
    pub damage: f32,
    pub colour: Colour,
    pub flags: Flags,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flags(u8);

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Grazed,
    /// It is removed at the end of this stage or frame.
    Doomed,
    /// It met a wall in this frame, so its path is not one straight leg.
    Deflected,
    /// Its colour comes from its emitter's palette and its age.
    ColouredByAge,
    /// It collides as its ray, not as a circle.
    Laser,
}

impl Flags {
    pub fn has(self, flag: Flag) -> bool {
        self.0 & (1 << flag as u8) != 0
    }

    pub fn set(&mut self, flag: Flag, is_set: bool) {
        self.0 = self.0 & !(1 << flag as u8) | (u8::from(is_set) << flag as u8);
    }
}

#[derive(Clone, Debug)]
pub struct Newborn {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// The first frame on which it is not seen.
    pub expiry: u32,
    pub detail: Detail,
    pub flight: Option<Flight>,
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub positions: Vec<Vec2>,
    /// The move of the current frame.
    pub velocities: Vec<Vec2>,
    pub radii: Vec<f32>,
    pub expiries: Vec<u32>,
    pub details: Vec<Detail>,
    flight_keys: Vec<u32>,
    flights: Fleet,
    /// No bullet expires before this frame.
    next_expiry: u32,
    doomed_rows: Vec<u32>,
}

impl Pool {
    const BYTES_PER_ROW: usize = 2 * size_of::<Vec2>() + 3 * size_of::<u32>() + size_of::<Detail>();

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// The memory that a clone would take.
    pub fn bytes(&self) -> usize {
        self.len() * Self::BYTES_PER_ROW + self.flights.bytes()
    }

    pub fn spawn(&mut self, bullet: Newborn) {
        let row = self.len() as u32;
        self.positions.push(bullet.position);
        self.velocities.push(bullet.velocity);
        self.radii.push(bullet.radius);
        self.expiries.push(bullet.expiry);
        self.details.push(bullet.detail);
        self.flight_keys
            .push(bullet.flight.map_or(NO_FLIGHT, |flight| self.flights.insert(row, flight)));
        self.next_expiry = self.next_expiry.min(bullet.expiry);
    }

    /// Removes a bullet between frames, when no other is doomed.
    pub fn take(&mut self, row: usize) -> Newborn {
        let bullet = Newborn {
            position: self.positions[row],
            velocity: self.velocities[row],
            radius: self.radii[row],
            expiry: self.expiries[row],
            detail: self.details[row],
            flight: self.flight(row).map(Cow::into_owned),
        };
        self.doom(row);
        self.remove_doomed();
        bullet
    }

    pub fn flight(&self, row: usize) -> Option<Cow<'_, Flight>> {
        self.flights.get(self.flight_keys[row])
    }

    /// Whoever changes a velocity must call this too.
    pub fn flight_mut(&mut self, row: usize) -> Option<&mut Flight> {
        self.flights.wake(self.flight_keys[row])
    }

    /// Its moves so far, and the shape that a step gave it. Only a bullet with a flight has them.
    #[inline]
    pub fn age_and_shape(&self, row: usize) -> Option<(u32, Option<Shape>)> {
        self.flights.age_and_shape(self.flight_keys[row])
    }

    pub fn flight_count(&self) -> usize {
        self.flights.len()
    }

    /// A handle to a bullet that has a flight.
    pub fn owner(&self, team: Team, row: usize) -> Owner {
        Owner { id: self.details[row].id, flight: Some((team, self.flight_keys[row])) }
    }

    /// `None` once the bullet is gone, even if another has its key.
    pub fn row_of(&self, flight_key: u32, id: Id) -> Option<usize> {
        self.flights.row(flight_key).filter(|&row| self.details[row].id == id)
    }

    /// Sets the velocity of each bullet that has a flight, given also its position.
    pub fn steer(&mut self, mut next_move: impl FnMut(&mut Flight, Vec2, &Detail) -> Vec2) {
        self.flights.steer(&mut self.velocities, |flight, row| {
            next_move(flight, self.positions[row], &self.details[row])
        });
    }

    /// Takes every bullet along with a scrolling field.
    pub fn carry(&mut self, by: Vec2) {
        self.positions.iter_mut().for_each(|position| *position += by);
        self.flights.carry(by);
    }

    /// Moves every bullet by one frame, through whatever is in the way.
    pub fn advance(&mut self) {
        let moves = self.positions.iter_mut().zip(&self.velocities);
        widest(
            #[inline(always)]
            || moves.for_each(|(position, velocity)| *position += *velocity),
        );
    }

    /// The move that [`Self::advance`] has just made.
    pub fn leg(&self, row: usize) -> Sweep {
        Sweep::whole_frame(
            self.positions[row] - self.velocities[row],
            self.radii[row],
            self.velocities[row],
        )
    }

    /// Calls `visit` with each row whose last move touched `area`.
    pub fn scan(&self, area: Aabb, mut visit: impl FnMut(usize)) {
        // Looser than the leg's own box, and cheaper. The margin covers rounding.
        let is_near = |position: Vec2, velocity: Vec2, radius: f32| {
            Aabb::around(position, velocity.abs() + (radius + 1.0)).overlaps(area)
        };
        widest(
            #[inline(always)]
            || {
                for first in (0..self.len()).step_by(RUN) {
                    let near = rows_where(
                        first,
                        self.len(),
                        #[inline(always)]
                        |run| {
                            let moves = self.positions[run.clone()]
                                .iter()
                                .zip(&self.velocities[run.clone()])
                                .zip(&self.radii[run]);
                            moves.map(|((&position, &velocity), &radius)| {
                                is_near(position, velocity, radius)
                            })
                        },
                    );
                    near.for_each(&mut visit);
                }
            },
        );
    }

    /// Marks a bullet for [`Self::remove_doomed`], and says whether that is news. Rows hold still
    /// until then.
    pub fn doom(&mut self, row: usize) -> bool {
        let is_news = !self.details[row].flags.has(Flag::Doomed);
        self.details[row].flags.set(Flag::Doomed, true);
        self.doomed_rows.extend(is_news.then_some(row as u32));
        is_news
    }

    /// Returns how many bullets are now doomed.
    pub fn doom_expired(&mut self, frame: u32) -> usize {
        if frame >= self.next_expiry {
            widest(
                #[inline(always)]
                || {
                    let later = self
                        .expiries
                        .iter()
                        .map(|&expiry| if expiry > frame { expiry } else { NEVER });
                    self.next_expiry = later.fold(NEVER, u32::min);
                    for first in (0..self.len()).step_by(RUN) {
                        let expired = rows_where(
                            first,
                            self.len(),
                            #[inline(always)]
                            |run| self.expiries[run].iter().map(|&expiry| expiry <= frame),
                        );
                        expired.for_each(|row| _ = self.doom(row));
                    }
                },
            );
        }
        self.doomed_rows.len()
    }

    pub fn doomed_row(&self, at: usize) -> usize {
        self.doomed_rows[at] as usize
    }

    /// Dooms the bullets outside `area`, except those that `is_spared`.
    pub fn doom_outside(&mut self, area: Aabb, is_spared: impl Fn(Vec2, &Detail) -> bool) {
        widest(
            #[inline(always)]
            || {
                for first in (0..self.len()).step_by(RUN) {
                    let outside = rows_where(
                        first,
                        self.len(),
                        #[inline(always)]
                        |run| self.positions[run].iter().map(|&position| !area.contains(position)),
                    );
                    for row in outside {
                        if !is_spared(self.positions[row], &self.details[row]) {
                            self.doom(row);
                        }
                    }
                }
            },
        );
    }

    /// Returns how many were removed.
    pub fn remove_doomed(&mut self) -> usize {
        let count = self.doomed_rows.len();
        // From the last row down, so that the row that fills a hole is never a doomed one.
        self.doomed_rows.sort_unstable();
        while let Some(row) = self.doomed_rows.pop() {
            let at = row as usize;
            self.positions.swap_remove(at);
            self.velocities.swap_remove(at);
            self.radii.swap_remove(at);
            self.expiries.swap_remove(at);
            self.details.swap_remove(at);
            self.flights.remove(self.flight_keys.swap_remove(at));
            self.flight_keys
                .get(at)
                .into_iter()
                .for_each(|&moved| self.flights.set_row(moved, row));
        }
        count
    }

    pub fn hashes(&self) -> impl Iterator<Item = StateHash> {
        (0..self.len()).map(|row| {
            let detail = &self.details[row];
            let hash = StateHash::default()
                .word(detail.id.0)
                .vector(self.positions[row])
                .vector(self.velocities[row])
                .float(self.radii[row])
                .word(self.expiries[row])
                .float(detail.damage)
                .word(detail.flags.has(Flag::Grazed));
            self.flight(row).map_or(hash, |flight| flight.add_to(hash))
        })
    }
}

/// Tests a whole run without a branch, which makes vector code, and then gives the few rows that pass.
#[inline(always)]
fn rows_where<Tests: Iterator<Item = bool>>(
    first: usize,
    rows: usize,
    test: impl Fn(Range<usize>) -> Tests,
) -> Bits {
    #[inline(always)]
    fn mask_of(tests: impl Iterator<Item = bool>) -> u32 {
        tests.enumerate().fold(0, |mask, (bit, passes)| mask | u32::from(passes) << bit)
    }
    // Spelt out, so that the compiler knows the length of a whole run.
    let mask = if first + RUN <= rows {
        mask_of(test(first..first + RUN))
    } else {
        mask_of(test(first..rows))
    };
    Bits { mask, first }
}
