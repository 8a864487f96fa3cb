//! Everything that a menu, a button or a key can ask for, and doing it.

mod action;
mod availability;
mod clipboard;
mod edit;
mod keys;
mod run;
mod table;

pub use action::Action;
pub use availability::{can_run, is_on};
pub use keys::Keys;
pub use run::{Surroundings, perform};
pub use table::Command;
