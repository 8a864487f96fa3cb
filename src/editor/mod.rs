//! The desktop editor.
//!
//! Each folder uses only those that are declared before it. Tools and panels change a document only
//! through a transaction of the [`model`], and never touch a `World`.

mod support;

mod model;

mod preview;

mod tools;

mod workspace;

mod commands;

mod ui;

mod app;
mod launch;
#[cfg(test)]
mod tests;
mod workbench;

pub use launch::run;
pub use workbench::{StageEdit, Workbench};
