//! Shapes, contacts, sweeps, broad phases and tiles. Nothing here knows of bullets.
//!
//! A query of two shapes calls them A and B, and its normal points from A to B. Lengths are in
//! pixels, and times run from 0 at the start of a frame to 1 at its end.

pub mod broad;
mod capsule;
mod circle;
mod response;
mod solid;
mod sweep;
pub mod tiles;

pub use capsule::{Capsule, Swing};
pub use circle::{Circle, Contact};
pub use response::{Ball, reflect};
pub use solid::Solid;
pub use sweep::{Detection, Impact, Sweep, Tunnelling};
