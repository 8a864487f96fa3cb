//! Whether a level can be dodged, how hard it is, and where a hero can get to.
//!
//! For a ship, a [`Study`] looks for a flight that takes no hit, records where the bullets go, finds
//! places to stand still, and has the model pilots of a [`Trial`] fly the level. For a platformer
//! hero, [`reach()`] explores the map.
//!
//! A ship's positions are measured from the playfield's top left corner, so that they hold still
//! while a stage scrolls. Work is bounded by counts and never by a clock, so no result depends on
//! the machine's speed.

mod moment;
mod reach;
mod safe_spots;
mod study;
mod survey;
mod target;
mod threats;
mod trial;
mod way;

pub use reach::reach;
pub use study::Study;
pub use trial::{
    ByDifficulty, Cause, Change, Estimate, PRESSURE_FRAMES, Peak, RANKS, SKILLS, SectionKind, Trial,
};
pub use way::Verdict;
#[cfg(feature = "editor")]
pub use {
    moment::{Fight, Moment, leading_enemy},
    reach::{Pit, Reach, Route},
    survey::Survey,
    trial::REACTION_FRAMES,
    way::Way,
};

/// A callback that is told the frame that an analysis has reached, and says whether to go on.
/// A ship's analysis asks on every frame that it plays, and returns `None` once it is told to stop.
pub type Progress<'a> = &'a dyn Fn(u32) -> bool;

/// Expresses `done` tasks out of `total` as the same share of `frames`, for a [`Progress`].
fn progress_frame(done: usize, total: usize, frames: u32) -> u32 {
    (u64::from(frames) * done as u64 / total as u64) as u32
}
