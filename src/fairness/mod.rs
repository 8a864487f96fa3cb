//! Whether a level can be dodged, how hard it is, and where a hero can get to.
//!
//! For a ship, [`way_through()`] looks for a flight that takes no hit, [`survey()`] records where
//! the bullets go, [`safe_spots()`] finds places to stand still, and a [`Trial`] has model pilots
//! fly the level. For a platformer hero, [`reach()`] explores the map.
//!
//! A ship's positions are measured from the playfield's top left corner, so that they hold still
//! while a stage scrolls. Work is bounded by counts and never by a clock, so no result depends on
//! the machine's speed.

mod bitmap;
mod difficulty;
mod forecast;
mod pilot;
mod reach;
mod safe_spots;
mod stencil;
mod survey;
mod threats;
mod way_through;

pub use difficulty::{PRESSURE_FRAMES, RANKS, Trial, affordable_runs};
pub use pilot::SKILLS;
pub use reach::reach;
pub use safe_spots::safe_spots;
pub use survey::survey;
pub use way_through::{Verdict, way_through};
#[cfg(feature = "editor")]
pub use {
    difficulty::Difficulty,
    reach::{Pit, Reach, Route},
    survey::{REACTION_FRAMES, Survey},
};

/// A callback that is told the frame that an analysis has reached, and says whether to go on.
/// An analysis that is told to stop returns `None`.
pub type Progress<'a> = &'a dyn Fn(u32) -> bool;

/// Expresses `done` tasks out of `total` as the same share of `frames`, for a [`Progress`].
fn progress_frame(done: usize, total: usize, frames: u32) -> u32 {
    (u64::from(frames) * done as u64 / total as u64) as u32
}
