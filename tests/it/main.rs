//! The runtime and the command line, used from outside. One binary, so that it links once.

mod allocation;
#[cfg(feature = "cli")]
mod cli;
mod collisions;
mod hero;
mod patterns;
mod steps;
mod support;
