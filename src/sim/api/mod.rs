//! Every public function of [`World`](super::world::World), and the views that they return.
//!
//! These check a game's arguments and call a store. The rules of the game are not here.

pub mod actors;
pub mod blocks;
pub mod box_mover;
pub mod bullets;
pub mod debug;
pub mod effects;
mod guests;
#[cfg(feature = "cli")]
mod inspect;
mod run;
pub mod sprites;
pub mod standing;
mod states;
