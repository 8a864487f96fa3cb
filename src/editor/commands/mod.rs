//! Everything that a menu, a button or a key can ask for, and doing it.

mod action;
mod art;
mod availability;
mod clipboard;
mod edit;
mod keys;
mod run;
mod sharing;
mod table;

pub use action::Action;
pub use availability::{can_run, is_on};
#[cfg(test)]
pub use clipboard::copy;
pub use clipboard::paste_map;
pub use keys::Keys;
pub use run::{Surroundings, perform};
pub use sharing::is_shared;
pub use table::Command;
