//! The labels of the simulation's random streams. **They are part of the replay format:** changing
//! one changes the numbers that patterns draw, and so breaks every recorded run.
//!
//! There is no shared generator. Each thing that draws numbers has a stream of its own, which
//! branches from its parent's by a label. So adding an enemy or an emitter leaves the numbers of
//! all the others as they were. Labels that count up from 0 and those that count down from
//! `u64::MAX` keep two families of children apart under one parent.
//!
//! ```text
//! seed
//! ├─ u64::MAX, clock           the scroll speed, in `Scrolling::speed_at`
//! └─ weapon | enemy | guest    a running pattern, or a bomb's
//!    ├─ part...                a part's running pattern, by its key and those of its parents
//!    ├─ HIT_POINTS             a phase's hit points
//!    ├─ MOTION                 an enemy's motion, and below it its emitters that wait for its end
//!    ├─ PATTERN_STEPS          the pattern's own steps
//!    ├─ TIMERS                 its wandering. The timers of its events draw nothing
//!    ├─ DROPS                  the bursts of an enemy's pickups
//!    ├─ force_field, frame     a force field's values
//!    └─ emitter                an emitter's thread (then frame, if it waits for a trigger)
//!       ├─ VOLLEY_LIMIT        how many volleys it fires
//!       └─ nth                 a volley
//!          ├─ LAYOUTS, nth...  a place in each of its layouts in turn
//!          └─ nth              a bullet
//!             ├─ FIGURE_START  the first point of its figure
//!             ├─ COLOUR        its colour, if chance picks that
//!             └─ MOTION        its motion and its steps
//!                ├─ emitter    a child emitter, as above
//!                └─ interrupt  a signal's routine (then nth, for a force field's)
//! ```
//!
//! A routine that is called alongside its caller takes [`RandomStream::split`], which has no label.

use super::ids::Id;
use crate::math::RandomStream;

const WEAPON: u64 = 0;
pub const MOTION: u64 = 0;
pub const FIGURE_START: u64 = 0;
pub const PATTERN_STEPS: u64 = u64::MAX;
pub const VOLLEY_LIMIT: u64 = u64::MAX;
pub const LAYOUTS: u64 = u64::MAX;
pub const DROPS: u64 = u64::MAX - 1;
/// These lie above every key, which has 32 bits.
const BOMB: u64 = 1 << 32;
pub const HIT_POINTS: u64 = 1 << 32;
pub const TIMERS: u64 = 2 << 32;
pub const COLOUR: u64 = 1 << 32;

/// Returns the stream of the player's weapon, when it starts firing after `start_frame`.
pub fn weapon(seed: u64, start_frame: u32) -> RandomStream {
    RandomStream::new(seed).branch(WEAPON).branch(frame(start_frame))
}

/// Returns the stream of a bomb that goes off after `start_frame`.
pub fn bomb(seed: u64, start_frame: u32) -> RandomStream {
    RandomStream::new(seed).branch(BOMB).branch(frame(start_frame))
}

/// Returns the stream of one phase of one member of a placed formation. It is the same whatever
/// else is on the map, and whenever the phase starts.
pub fn enemy(seed: u64, key: u32, member: u64, phase: usize) -> RandomStream {
    RandomStream::new(seed).branch(key.into()).branch(member << 32 | phase as u64)
}

/// Returns the stream of a guest's pattern, given how many the guest has started before.
pub fn guest(seed: u64, id: Id, patterns_started: u64) -> RandomStream {
    RandomStream::new(seed).branch(!id.0).branch(patterns_started)
}

/// Labels an emitter by its key.
pub fn emitter(key: u32) -> u64 {
    key.into()
}

/// Labels an enemy's part by its key.
pub fn part(key: u32) -> u64 {
    3 << 32 | u64::from(key)
}

/// Labels a force field by its place in its pattern.
pub fn force_field(index: usize) -> u64 {
    !(index as u64 + 1)
}

/// Labels what happens on a frame.
pub fn frame(frame: u32) -> u64 {
    frame.into()
}

/// Labels a routine that a signal or a force field starts on a bullet on this frame.
pub fn interrupt(frame: u32) -> u64 {
    !u64::from(frame)
}

/// Labels one of a series, counted from 0.
pub fn nth(index: u32) -> u64 {
    index.into()
}
