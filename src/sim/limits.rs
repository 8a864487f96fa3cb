//! The bounds that keep a frame's time, memory and arithmetic finite, whatever a level or a game
//! asks for. A run that reaches one depends on its value, so they are part of the replay format.

use crate::schema::Field;

/// The most script threads at once, which bounds emitters and signals that multiply without end.
pub const MAX_THREADS: usize = 250_000;
/// An emitter whose bullets run scripts fires none while this many bullets have a motion state.
pub const MAX_SCRIPTED_BULLETS: usize = MAX_THREADS;
/// The most volleys that may wait to be fired.
pub const MAX_PENDING_VOLLEYS: usize = MAX_THREADS;
/// The most instructions run and bullets fired, by all scripts together, in one frame.
pub const MAX_WORK_PER_FRAME: u64 = 4_000_000;
/// A thread that runs this many instructions without waiting is taken to be stuck.
pub const MAX_OPS_WITHOUT_WAIT: u32 = 100_000;
/// Once a thread has got stuck, others of its emitter or pattern that are in an endless loop get
/// only this many.
pub const MAX_OPS_WITHOUT_WAIT_ONCE_STUCK: u32 = 500;
/// The most lasers at once, which bounds the memory of ribbons.
pub const MAX_LASERS: usize = 10_000;
/// Past this many pickups, a dropped one is collected at once rather than lost.
pub const MAX_PICKUPS: usize = 4000;
/// A body resolves this many hits with larger ones in a frame, the earliest first. No more than
/// six fit around it, so this only bounds the work when thousands lie on top of each other.
pub const MAX_HITS_PER_BODY: usize = 12;
/// The most deflected bodies that a frame sweeps again. Each costs a test against every body.
pub const MAX_SECOND_SWEEPS: u32 = 256;
/// No force field or collision moves anything faster than this, in pixels per frame.
pub const MAX_PUSHED_SPEED: f32 = 2.0 * Field::MAX_SPEED;
/// Beyond this coordinate a position is rounded by 1/256 px or more with each move, which adds up to
/// over a pixel in five seconds. Firing there gets a warning.
pub const MAX_PRECISE_PX: f32 = 65_536.0;
/// Bullets are removed this far outside the playfield.
pub const CULL_MARGIN_PX: f32 = 50.0;
/// Bullets that are marked to return, or are attached, are removed this far outside it.
pub const RETURN_MARGIN_PX: f32 = 2000.0;
