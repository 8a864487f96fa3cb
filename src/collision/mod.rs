//! Shapes, contacts, sweeps, broad phases and tiles. Nothing here knows of bullets.

pub mod broad;
mod capsule;
mod circle;
mod response;
mod sweep;
pub mod tiles;

pub use capsule::{Capsule, Swing};
pub use circle::{Circle, Contact};
pub use response::{Ball, reflect};
pub use sweep::{Detection, Impact, Sweep, Tunnelling};
